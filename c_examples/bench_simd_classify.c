/* Times the 32-byte SIMD classifier against the scalar one, as Lime's benchmark of this name does.
 * Exit status: 0, or 1 on FAIL, or 2 on a bad argument or file. */
#define _GNU_SOURCE
#include <ctype.h>

#include "bench_support.h"

#define MAX_SIZE ((size_t)1 << 30)
#define MAX_ITERATIONS 100000000

static const char usage[] =
    "usage: bench_simd_classify [SIZE [ITERATIONS]] [--input FILE] [--peer LIB.so] [--json FILE]\n"
    "  SIZE        bytes of text: 65536, or the whole of --input\n"
    "  ITERATIONS  timed passes over it: 2000\n"
    "  --input     time this file, not the built-in text\n"
    "  --peer      also time another library with Lime's ABI\n"
    "  --json      save the raw samples\n";

typedef struct Arguments {
    size_t size, iterations;
    const char *input, *peer, *json;
} Arguments;

typedef struct Run {
    Text text;
    size_t iterations;
    LsimdBenchResult *results[5];
    size_t result_count;
} Run;

static Arguments parse_arguments(int argc, char **argv) {
    Arguments given = {.iterations = 2000};
    for (int i = 1, position = 0; i < argc; i++) {
        const char *argument = argv[i];
        if (strcmp(argument, "--help") == 0) fputs(usage, stdout), exit(0);
        else if (strcmp(argument, "--input") == 0) given.input = option_value(argv, &i);
        else if (strcmp(argument, "--peer") == 0) given.peer = option_value(argv, &i);
        else if (strcmp(argument, "--json") == 0) given.json = option_value(argv, &i);
        else if (strncmp(argument, "--", 2) == 0 || position == 2)
            die("unexpected argument '%s'\n%s", argument, usage);
        else if (position++ == 0) given.size = parse_count("size", argument, 32, MAX_SIZE);
        else given.iterations = parse_count("iterations", argument, 1, MAX_ITERATIONS);
    }
    return given;
}

static Text load_text(const Arguments *given) {
    if (given->input == NULL) return corpus_text(given->size ? given->size : 65536);
    Text text = read_file(given->input, given->size ? given->size : MAX_SIZE + 1);
    if (text.length > MAX_SIZE)
        die("%s is over 1 GiB: give a size to time its start", given->input);
    if (text.length < 32) die("the size of %s is under 32 bytes", given->input);
    return text;
}

static void require_agreement(const char *name, ClassifyFunc classify, Text text) {
    for (size_t offset = 0; offset + 32 <= text.length; offset += 32) {
        CharClassVector expected = classify_scalar(text.bytes, offset);
        CharClassVector got = classify(text.bytes, offset);
        if (memcmp(&expected, &got, sizeof got) != 0) {
            printf("  [FAIL] %s and scalar disagree on the block at byte %zu.\n", name, offset);
            exit(1);
        }
    }
}

static void require_all_backends_agree(Text text) {
    const char *chosen = lsimd_backend(), *name;
    for (size_t i = 0; (name = lsimd_usable_backend(i)) != NULL; i++) {
        check(lsimd_set_backend(name));
        require_agreement(name, get_classify_func(), text);
    }
    check(lsimd_set_backend(chosen));
}

/* The name of the kernel, which under the avx512 backend is still the AVX2 one. */
static const char *kernel_name(ClassifyFunc classify) {
    static char upper[16];
    if (classify == classify_scalar) return "scalar (no SIMD in use)";
#ifdef LSIMD_ARCH_X86
    if (classify == classify_simd_avx2) return "AVX2";
#endif
    const char *name = lsimd_backend();
    for (size_t i = 0; name[i] != '\0' && i + 1 < sizeof upper; i++)
        upper[i] = (char)toupper(name[i]);
    return upper;
}

typedef struct ClassifyPass {
    ClassifyFunc classify;
    Text text;
} ClassifyPass;

/* One call for each whole 32-byte block. */
static void classify_pass(void *context) {
    const ClassifyPass pass = *(const ClassifyPass *)context;
    uint32_t folded = 0;
    for (size_t offset = 0, end = pass.text.length / 32 * 32; offset < end; offset += 32) {
        CharClassVector classes = pass.classify(pass.text.bytes, offset);
        folded ^= classes.is_alpha_mask ^ classes.is_digit_mask ^ classes.is_space_mask;
    }
    uint32_t result = folded;
    lsimd_bench_keep(&result);
}

/* Prints a classifier's lines, and gives its median time for a block. */
static double time_classifier(Run *run, const char *name, ClassifyFunc classify) {
    size_t blocks = run->text.length / 32;
    ClassifyPass pass = {classify, run->text};
    LsimdBenchOptions options = {.samples = run->iterations,
                                 .warmup = run->iterations < 100 ? run->iterations : 100,
                                 .bytes_per_call = blocks * 32,
                                 .progress = show_progress,
                                 .progress_context = (void *)name};
    LsimdBenchResult *result;
    LsimdBenchStats stats;
    fflush(stdout);
    check(lsimd_bench_measure(name, classify_pass, &pass, &options, &result));
    check(lsimd_bench_stats(result, &stats));
    clear_progress();
    run->results[run->result_count++] = result;

    double n = (double)blocks;
    printf("  %-7s: %7.2f ns / 32-byte block\n", name, stats.median_ns / n);
    printf("           p50 %.2f  p95 %.2f  p99 %.2f  max %.2f  [median 95%% CI %.2f to %.2f]",
           stats.median_ns / n, percentile(result, 95) / n, percentile(result, 99) / n,
           percentile(result, 100) / n, stats.median_low_ns / n, stats.median_high_ns / n);
    if (stats.calls_per_sample > 1)
        printf("  batched: %u passes", (unsigned)stats.calls_per_sample);
    printf("\n");
    return stats.median_ns / n;
}

static void race_classifiers(Text text, const char *a_name, ClassifyFunc a, const char *b_name,
                             ClassifyFunc b) {
    ClassifyPass a_pass = {a, text}, b_pass = {b, text};
    LsimdBenchOptions options = {.bytes_per_call = text.length / 32 * 32};
    LsimdBenchComparison comparison = race(classify_pass, &a_pass, classify_pass, &b_pass, options);
    check(lsimd_bench_paired_report(&comparison, a_name, b_name, stdout));
}

static void call_dispatch(void *function) { (*(ClassifyFunc(**)(void))function)(); }

static void race_dispatch(void *peer) {
    ClassifyFunc (*ours)(void) = get_classify_func;
    ClassifyFunc (*theirs)(void) = (ClassifyFunc(*)(void))peer_function(peer, "get_classify_func");
    LsimdBenchComparison comparison =
        race(call_dispatch, &theirs, call_dispatch, &ours, (LsimdBenchOptions){0});
    check(lsimd_bench_paired_report(&comparison, "peer dispatch", "get_classify_func", stdout));
}

/* Lime's thresholds. False on FAIL. */
static bool print_verdict(bool has_simd, double speedup) {
    printf("\n=== Verdict ===\n");
    if (!has_simd) printf("  [INFO] No SIMD backend is in use, so scalar was timed twice.\n");
    else if (speedup >= 1.5) printf("  [PASS] SIMD path delivers >=1.5x measurable speedup.\n");
    else if (speedup >= 1.05) printf("  [WARN] SIMD path is faster but below 1.5x.\n");
    else printf("  [FAIL] SIMD path is not faster than scalar.\n");
    return !has_simd || speedup >= 1.05;
}

int main(int argc, char **argv) {
    Arguments given = parse_arguments(argc, argv);
    void *peer = given.peer ? open_peer(given.peer) : NULL;
    ClassifyFunc peer_best = peer ? peer_classifier(peer) : NULL;
    ClassifyFunc peer_scalar = peer ? (ClassifyFunc)peer_function(peer, "classify_scalar") : NULL;
    Run run = {.text = load_text(&given), .iterations = given.iterations};
    ClassifyFunc best = get_classify_func();
    const char *name = kernel_name(best);

    printf("Lime SIMD vs scalar character-classification benchmark\n");
    printf("======================================================\n");
    printf("Corpus: %zu bytes,   Iterations: %zu\n", run.text.length, run.iterations);
    printf("Library: lime-simd %s,   Backend: %s\n\n", lsimd_version(), lsimd_backend());
    require_all_backends_agree(run.text);
    if (peer) require_agreement("the peer", peer_best, run.text);
    if (peer) require_agreement("the peer's scalar", peer_scalar, run.text);

    double scalar_ns = time_classifier(&run, "scalar", classify_scalar);
    double speedup = scalar_ns / time_classifier(&run, name, best);
    time_classifier(&run, "floor", lsimd_bench_empty_classifier);
    printf("           (the floor is a call that does nothing)\n");
    if (peer) time_classifier(&run, "peer", peer_best);
    if (peer) time_classifier(&run, "peer scalar", peer_scalar);
    printf("\n  speedup: %.2fx (SIMD vs scalar)\n", speedup);

    printf("\n=== Paired comparisons ===\n");
    race_classifiers(run.text, "scalar", classify_scalar, name, best);
    if (peer) {
        race_classifiers(run.text, "peer", peer_best, name, best);
        race_classifiers(run.text, "peer scalar", peer_scalar, "scalar", classify_scalar);
        race_dispatch(peer);
        dlclose(peer);
    }
    bool is_ok = print_verdict(best != classify_scalar, speedup);
    finish_output();

    if (given.json) check(lsimd_bench_save(given.json, run.results, run.result_count));
    for (size_t i = 0; i < run.result_count; i++) lsimd_bench_result_free(run.results[i]);
    free(run.text.bytes);
    return is_ok ? 0 : 1;
}
