/* Times the scanners on each backend, beside the C library, plain loops and a peer. */
#define _GNU_SOURCE
#include "arguments.h"

#ifndef _WIN32
#include <sys/mman.h>
#endif

static const char usage[] =
    "bench_scan also takes:\n"
    "  --input FILE   source text for the short runs, in place of the built-in text\n"
    "  --peer LIB.so  also time a loop over another library's 32-byte classifier\n"
    "  --most BYTES   the largest buffer: 1048576. Try 268435456 for the speed of memory.\n\n";

static const char identifier_bytes[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

typedef struct Job {
    const char *backend, *input;
    size_t length;
    ClassifyFunc classify;
} Job;

static LsimdBenchSuite *suite;
static void *output;
static LsimdByteSet names, csv[3];
static bool is_member[256];
static size_t *gaps, run_count; /* the bytes before each run */

static inline const Job *start(void *context) {
    use_backend(((const Job *)context)->backend);
    return context;
}

static void classify(void *context) {
    const Job *job = start(context);
    lsimd_classify(job->input, job->length, output, SIZE_MAX);
}

static void match(void *context) {
    const Job *job = start(context);
    lsimd_match(&names, job->input, job->length, output, SIZE_MAX);
}

static void three_calls(void *context) {
    const Job *job = start(context);
    for (size_t i = 0, blocks = (job->length + 63) / 64; i < 3; i++)
        lsimd_match(&csv[i], job->input, job->length, (uint64_t *)output + i * blocks, blocks);
}

static void one_pass(void *context) {
    const Job *job = start(context);
    lsimd_match_sets(csv, 3, job->input, job->length, output, SIZE_MAX);
}

static void padded_call(void *context) {
    const Job *job = start(context);
    *(CharClassVector *)output = job->classify(job->input, 0);
}

static void loop_over_calls(void *context) {
    const Job job = *start(context);
    CharClassVector *out = output;
    for (size_t at = 0; at < job.length; at += 32) *out++ = job.classify(job.input, at);
}

/* It only reads and writes as many bytes as lsimd_classify does. */
static void memory_limit(void *context) {
    typedef uint64_t Half __attribute__((vector_size(32), aligned(1), may_alias));
    const Job job = *start(context);
    const Half *input = (const Half *)job.input;
    Half *out = output;
    for (size_t i = 0; i < job.length / 64; i++) out[i] = input[2 * i] ^ input[2 * i + 1];
}

static inline size_t our_span(const Job *job, size_t at) {
    return lsimd_span(&names, job->input + at, job->length - at);
}

static inline size_t libc_span(const Job *job, size_t at) {
    return strspn(job->input + at, identifier_bytes);
}

static inline size_t plain_span(const Job *job, size_t at) {
    size_t end = at;
    while (end < job->length && is_member[(unsigned char)job->input[end]]) end++;
    return end - at;
}

/* NAME_long spans the whole buffer. NAME_short spans each run, and waits for one's length before
 * it starts the next, as a scanner does. */
#define DEFINE_SPAN_JOBS(NAME)                                                                     \
    static void NAME##_long(void *context) { lsimd_bench_keep_int(NAME(start(context), 0)); }      \
    static void NAME##_short(void *context) {                                                      \
        const Job *job = start(context);                                                           \
        size_t at = 0;                                                                             \
        for (size_t i = 0; i < run_count; i++) {                                                   \
            at += gaps[i];                                                                         \
            at += NAME(job, at);                                                                   \
        }                                                                                          \
        lsimd_bench_keep_int(at);                                                                  \
    }
DEFINE_SPAN_JOBS(our_span)
DEFINE_SPAN_JOBS(libc_span)
DEFINE_SPAN_JOBS(plain_span)

static void add(const char *title, const char *variant, LsimdBenchFn function, Job job) {
    char name[80];
    snprintf(name, sizeof name, "%s, %zu bytes", title, job.length);
    Job *context = memcpy(lasting(sizeof job), &job, sizeof job);
    LsimdBenchOptions options = {.bytes_per_call = job.length};
    lsimd_bench_suite_add_variant(suite, name, variant, function, context, NULL, 0, &options);
}

static void add_backends(const char *title, LsimdBenchFn function, Job job) {
    for (size_t i = 0; (job.backend = lsimd_usable_backend(i)) != NULL; i++)
        add(title, job.backend, function, job);
}

static void add_short_inputs(Job job) {
    static const size_t lengths[] = {1, 7, 20, 47, 64};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        job.length = lengths[i];
        add("short", "32-byte call", padded_call, job);
        add("short", "lsimd_classify", classify, job);
        add("short", "lsimd_match", match, job);
    }
#ifndef _WIN32
    enum { PAGES = 1 << 16 };
    char *pages = mmap(NULL, 2 * PAGES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    if (pages == MAP_FAILED) die("out of memory");
    job.input = memset(pages, 'a', PAGES), job.length = 20;
    add("page", "in the middle", classify, job);
    job.input += PAGES - job.length;
    add("page", "before an untouched one", classify, job);
#endif
}

static void add_short_runs(Text text) {
    Job job = {.input = memcpy(lasting(text.length + 1), text.bytes, text.length),
               .length = text.length};
    free(text.bytes);
    gaps = lasting((job.length / 2 + 1) * sizeof *gaps);
    for (size_t at = 0, gap;
         at + (gap = lsimd_cspan(&names, job.input + at, job.length - at)) < job.length;) {
        gaps[run_count++] = gap;
        at += gap + our_span(&job, at + gap);
    }
    if (run_count == 0) die("the input has no identifier characters");
    add("short runs", "plain loop", plain_span_short, job);
    add("short runs", "strspn", libc_span_short, job);
    add_backends("short runs", our_span_short, job);
}

int main(int argc, char **argv) {
    static const char *const options[] = {"--input", "--peer", "--most", NULL};
    Arguments given = part_arguments(argc, argv, options, usage);
    const char *input = own_option(given, "--input"), *peer = own_option(given, "--peer");
    const char *limit = own_option(given, "--most");
    size_t most = limit ? parse_count("--most", limit, 256, 256 << 20) : 1 << 20;
    check(lsimd_byteset_init(&names, identifier_bytes, strlen(identifier_bytes)));
    for (int i = 0; i < 3; i++) check(lsimd_byteset_init(&csv[i], &"\",\n"[i], 1));
    for (const char *byte = identifier_bytes; *byte; byte++) is_member[(unsigned char)*byte] = true;
    char *text = lasting(most), *run = lasting(most + 1);
    output = lasting(most / 2);
    fill_with_corpus(text, most);
    for (size_t i = 0; i < most; i++) run[i] = identifier_bytes[i * 11 % 63];

    suite = lsimd_bench_suite_new();
    Job job = {.backend = lsimd_backend(), .input = text, .classify = get_classify_func()};
    add_short_inputs(job);
    if (peer) job.classify = peer_classifier(open_peer(peer));
    const size_t lengths[] = {256, 64 << 10, most};
    for (size_t i = 0; i < COUNT_OF(lengths) && (i == 0 || lengths[i - 1] < most); i++) {
        job.input = text, job.length = lengths[i] < most ? lengths[i] : most;
        add("classify", peer ? "peer's loop" : "32-byte calls", loop_over_calls, job);
        add("classify", "memory limit", memory_limit, job);
        add_backends("classify", classify, job);
        add_backends("match", match, job);
        add("three sets", "three calls", three_calls, job);
        add("three sets", "one pass", one_pass, job);
        job.input = run + most - job.length;
        add("long span", "strspn", libc_span_long, job);
        add("long span", "plain loop", plain_span_long, job);
        add_backends("long span", our_span_long, job);
    }
    add_short_runs(input ? read_file(input, 256 << 20)
                         : corpus_text(most < 1 << 18 ? most : 1 << 18));

    int status = lsimd_bench_suite_main(suite, given.count, given.words);
    lsimd_bench_suite_free(suite);
    free(given.words);
    return status;
}
