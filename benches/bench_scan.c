/* Times the whole-buffer calls on each backend, beside the C library, a plain loop and the memory
 * limit: a loop that only reads and writes as many bytes as lsimd_classify does. */
#define _GNU_SOURCE
#include "../c_examples/bench_support.h"

static const char usage[] =
    "usage: bench_scan [MAX_SIZE] [--input FILE] [--peer LIB.so]\n"
    "  MAX_SIZE  the largest buffer, in bytes: 268435456\n"
    "  --input   source text for the short runs, in place of the built-in text\n"
    "  --peer    also time a loop over another library's 32-byte classifier\n";

static const char identifier_bytes[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
static const size_t sizes[] = {16, 64, 256, 4 << 10, 64 << 10, 1 << 20, 16 << 20, 256 << 20};
static const char *const size_names[] = {"16 B",   "64 B",  "256 B",  "4 KiB",
                                         "64 KiB", "1 MiB", "16 MiB", "256 MiB"};

typedef struct Job {
    char *input;
    size_t length;
    void *output;
    LsimdByteSet set;
    bool is_member[256];
    ClassifyFunc peer;
    const size_t *gaps; /* the bytes before each run */
    size_t run_count;
} Job;

static void classify(void *context) {
    Job *job = context;
    lsimd_classify(job->input, job->length, job->output, (job->length + 63) / 64);
}

static void match(void *context) {
    Job *job = context;
    lsimd_match(&job->set, job->input, job->length, job->output, (job->length + 63) / 64);
}

static void peer_loop(void *context) {
    Job *job = context;
    ClassifyFunc peer = job->peer;
    const char *input = job->input;
    char *output = job->output;
    for (size_t at = 0, length = job->length; at < length; at += 32) {
        CharClassVector classes = peer(input, at);
        memcpy(output + at / 2, &classes, sizeof classes);
    }
}

static void memory_limit(void *context) {
    typedef uint64_t Half __attribute__((vector_size(32), aligned(1), may_alias));
    Job *job = context;
    const Half *input = (const Half *)job->input;
    Half *output = job->output;
    for (size_t i = 0, blocks = (job->length + 63) / 64; i < blocks; i++)
        output[i] = input[2 * i] ^ input[2 * i + 1];
}

static inline size_t our_span(const Job *job, size_t at) {
    return lsimd_span(&job->set, job->input + at, job->length - at);
}

static inline size_t libc_span(const Job *job, size_t at) {
    return strspn(job->input + at, identifier_bytes);
}

static inline size_t plain_span(const Job *job, size_t at) {
    size_t end = at;
    while (end < job->length && job->is_member[(unsigned char)job->input[end]]) end++;
    return end - at;
}

/* NAME_long spans the whole buffer. NAME_short spans each run, and waits for one's length before
 * it starts the next, as a scanner does. */
#define DEFINE_SPAN_JOBS(NAME)                                                                     \
    static void NAME##_long(void *context) {                                                       \
        size_t length = NAME(context, 0);                                                          \
        lsimd_bench_keep(&length);                                                                 \
    }                                                                                              \
    static void NAME##_short(void *context) {                                                      \
        const Job *job = context;                                                                  \
        size_t at = 0;                                                                             \
        for (size_t i = 0; i < job->run_count; i++) {                                              \
            at += job->gaps[i];                                                                    \
            at += NAME(job, at);                                                                   \
        }                                                                                          \
        lsimd_bench_keep(job->input + at);                                                         \
    }
DEFINE_SPAN_JOBS(our_span)
DEFINE_SPAN_JOBS(libc_span)
DEFINE_SPAN_JOBS(plain_span)

static double time_job(LsimdBenchFn function, Job *job) {
    double seconds = job->length > 16 << 20 ? 0.4 : 0.05;
    return median_ns(function, job, (LsimdBenchOptions){.samples = 301, .max_seconds = seconds});
}

/* `job` holds the aligned buffer and its full length. */
static void print_row(const char *name, LsimdBenchFn function, Job job) {
    size_t most = job.length;
    for (int offset = 0; offset <= 1; offset++, job.input++) {
        printf("  %-13s %-4s", offset ? "" : name, offset ? "+1" : "");
        for (size_t i = 0; i < COUNT_OF(sizes) && sizes[i] <= most; i++) {
            job.length = sizes[i];
            char covered = job.input[job.length];
            job.input[job.length] = '\0'; /* for strspn */
            printf(" %7.2f", (double)job.length / time_job(function, &job));
            job.input[job.length] = covered;
        }
        printf("\n");
        fflush(stdout);
    }
}

static void print_table(const char *title, LsimdBenchFn function, Job job) {
    printf("\n%s, GB/s (+1: one byte off alignment)\n%20s", title, "");
    for (size_t i = 0; i < COUNT_OF(sizes) && sizes[i] <= job.length; i++)
        printf(" %7s", size_names[i]);
    printf("\n");
    const char *chosen = lsimd_backend(), *name;
    for (size_t i = 0; (name = lsimd_usable_backend(i)) != NULL; i++) {
        check(lsimd_set_backend(name));
        print_row(name, function, job);
    }
    check(lsimd_set_backend(chosen));
}

static void print_race(const char *what, const char *rival, LsimdBenchFn theirs, LsimdBenchFn ours,
                       Job job, size_t length) {
    if (length > job.length) return;
    job.length = length;
    char covered = job.input[length];
    job.input[length] = '\0';
    LsimdBenchComparison c = race(theirs, &job, ours, &job, (LsimdBenchOptions){.max_seconds = 2});
    job.input[length] = covered;
    printf("  paired, %s: %s is %.2fx [%.2f to %.2f] the speed of %s\n", what, lsimd_backend(),
           1 / c.ratio, 1 / c.ratio_high, 1 / c.ratio_low, rival);
}

static void time_short_runs(Job job, Text text) {
    job.input = allocated(realloc(text.bytes, text.length + 1));
    job.input[job.length = text.length] = '\0';
    size_t *gaps = allocated(malloc((job.length / 2 + 1) * sizeof *gaps)), in_runs = 0;
    for (size_t at = 0, gap;
         at + (gap = lsimd_cspan(&job.set, job.input + at, job.length - at)) < job.length;) {
        size_t run = our_span(&job, at + gap);
        gaps[job.run_count++] = gap;
        in_runs += run;
        at += gap + run;
    }
    if (job.run_count == 0) die("the input has no identifier characters");
    job.gaps = gaps;

    double runs = (double)job.run_count;
    printf("\nlsimd_span over %zu runs of %.1f bytes on average, ns a run\n", job.run_count,
           (double)in_runs / runs);
    const char *chosen = lsimd_backend(), *name;
    for (size_t i = 0; (name = lsimd_usable_backend(i)) != NULL; i++) {
        check(lsimd_set_backend(name));
        printf("  %-18s %7.2f\n", name, time_job(our_span_short, &job) / runs);
    }
    check(lsimd_set_backend(chosen));
    printf("  %-18s %7.2f\n", "strspn", time_job(libc_span_short, &job) / runs);
    printf("  %-18s %7.2f\n", "plain loop", time_job(plain_span_short, &job) / runs);
    print_race("short runs", "the plain loop", plain_span_short, our_span_short, job, job.length);
    free(gaps);
    free(job.input);
}

static char *aligned(char *memory) { return memory + -(uintptr_t)memory % 64; }

int main(int argc, char **argv) {
    Job job = {.length = 256 << 20};
    const char *input_path = NULL;
    void *peer = NULL;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) return fputs(usage, stdout) < 0;
        else if (strcmp(argv[i], "--input") == 0) input_path = option_value(argv, &i);
        else if (strcmp(argv[i], "--peer") == 0) peer = open_peer(option_value(argv, &i));
        else if (strncmp(argv[i], "--", 2) == 0)
            die("unexpected argument '%s'\n%s", argv[i], usage);
        else job.length = parse_count("size", argv[i], 16, 256 << 20);
    }
    job.peer = peer ? peer_classifier(peer) : NULL;
    Text source = input_path ? read_file(input_path, 256 << 20)
                             : corpus_text(job.length < 1 << 18 ? job.length : 1 << 18);

    /* The slack is for alignment, and for the rivals that read whole blocks. */
    char *input = allocated(calloc(job.length + 256, 1));
    char *output = allocated(calloc(job.length / 2 + 256, 1));
    job.input = aligned(input);
    job.output = aligned(output);
    check(lsimd_byteset_init(&job.set, identifier_bytes, strlen(identifier_bytes)));
    for (const char *byte = identifier_bytes; *byte; byte++)
        job.is_member[(unsigned char)*byte] = true;

    fill_with_corpus(job.input, job.length + 1);
    print_table("lsimd_classify", classify, job);
    if (peer) print_row("peer's loop", peer_loop, job);
    print_row("memory limit", memory_limit, job);
    if (peer) print_race("64 KiB", "the peer's loop", peer_loop, classify, job, 64 << 10);
    print_race("256 MiB", "the memory limit", memory_limit, classify, job, 256 << 20);
    print_table("lsimd_match", match, job);

    for (size_t i = 0; i <= job.length; i++) job.input[i] = identifier_bytes[i * 11 % 63];
    print_table("lsimd_span over one run", our_span_long, job);
    print_row("strspn", libc_span_long, job);
    print_row("plain loop", plain_span_long, job);
    print_race("64 KiB", "strspn", libc_span_long, our_span_long, job, 64 << 10);
    time_short_runs(job, source);

    if (peer) dlclose(peer);
    free(input);
    free(output);
    finish_output();
}
