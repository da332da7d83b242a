/* What the benchmarks share: peer libraries, progress, timing, and Lime's corpus.
 * Define _GNU_SOURCE before any header. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <unistd.h>

#include "support.h"

#ifdef _WIN32
#include <windows.h>
#define dlopen(path, flags) LoadLibraryA(path)
#define dlsym(library, name) GetProcAddress(library, name)
#define dlclose(library) FreeLibrary(library)
#define dlerror() "LoadLibrary failed"
#else
#include <dlfcn.h>
#endif
#ifndef RTLD_DEEPBIND
#define RTLD_DEEPBIND 0
#endif

typedef void (*AnyFunction)(void);

static inline AnyFunction peer_function(void *peer, const char *name) {
    /* ISO C has no cast from an object pointer to a function pointer. */
    AnyFunction function = (AnyFunction)(uintptr_t)dlsym(peer, name);
    if (function == NULL) die("the peer library has no function %s", name);
    return function;
}

/* A peer exports the same names as we do. Without RTLD_DEEPBIND it would bind to our functions. */
static inline void *open_peer(const char *path) {
    /* A bare name would be looked for among the system's libraries. */
    char *local = allocated(malloc(strlen(path) + 3));
    sprintf(local, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *peer = dlopen(local, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
    free(local);
    if (peer == NULL) die("cannot load the peer %s: %s", path, dlerror());
    return peer;
}

static inline ClassifyFunc peer_classifier(void *peer) {
    ClassifyFunc theirs = ((ClassifyFunc(*)(void))peer_function(peer, "get_classify_func"))();
    bool is_ours = theirs == get_classify_func() || theirs == classify_scalar;
#ifdef LSIMD_ARCH_X86
    is_ours = is_ours || theirs == classify_simd_avx2;
#elif defined(LSIMD_ARCH_NEON)
    is_ours = is_ours || theirs == classify_simd_neon;
#elif defined(LSIMD_ARCH_RVV)
    is_ours = is_ours || theirs == classify_simd_rvv;
#endif
    if (is_ours) die("the peer's classifier is ours, so it would be timed against itself");
    return theirs;
}

static inline void show_progress(double fraction, void *label) {
    if (isatty(STDERR_FILENO))
        fprintf(stderr, "\r\033[K  timing %s: %.0f%%\r", (char *)label, fraction * 100);
}

static inline void clear_progress(void) {
    if (isatty(STDERR_FILENO)) fputs("\033[K", stderr);
}

static inline double percentile(const LsimdBenchResult *result, double q) {
    double ns;
    check(lsimd_bench_percentile(result, q, &ns));
    return ns;
}

static inline double median_ns(LsimdBenchFn function, void *context, LsimdBenchOptions options) {
    LsimdBenchResult *result;
    check(lsimd_bench_measure("", function, context, &options, &result));
    double ns = percentile(result, 50);
    lsimd_bench_result_free(result);
    return ns;
}

/* A paired comparison of b against a. Of the options, only progress is filled in here. */
static inline LsimdBenchComparison race(LsimdBenchFn a, void *a_context, LsimdBenchFn b,
                                        void *b_context, LsimdBenchOptions options) {
    LsimdBenchComparison comparison;
    options.progress = show_progress;
    options.progress_context = (void *)"pairs";
    fflush(stdout);
    check(lsimd_bench_paired(a, a_context, b, b_context, &options, &comparison));
    clear_progress();
    return comparison;
}

/* The text of Lime's benchmark: SQL fragments in a fixed pseudo-random order. */
static inline void fill_with_corpus(char *bytes, size_t length) {
    static const char *const fragments[16] = {
        "SELECT * FROM ", "WHERE id = ",    "JOIN users ON ", "GROUP BY name",
        " AND active=1 ", "INSERT INTO ",   "UPDATE t SET ",  "DELETE FROM t",
        "ORDER BY ",      "LIMIT 100 OFF ", "CREATE TABLE ",  "DROP INDEX ",
        " PRIMARY KEY ",  " VARCHAR(255) ", " 12345 67890 ",  " 0xCAFEBABE ",
    };
    uint32_t state = 0xC001D00D;
    const char *rest = "";
    for (size_t i = 0; i < length; i++) {
        if (*rest == '\0') {
            state = state * 1103515245u + 12345u;
            rest = fragments[state >> 28];
        }
        bytes[i] = *rest++;
    }
}

static inline Text corpus_text(size_t length) {
    Text text = {allocated(malloc(length)), length};
    fill_with_corpus(text.bytes, length);
    return text;
}

#endif
