/* The harness through its C API. The argument is a directory to write in. */
#define _GNU_SOURCE
#include <math.h>

#include "check.h"

#ifdef __linux__
#include <glob.h>
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>
#endif

typedef struct Counts {
    size_t calls, setups;
} Counts;

static void count_call(void *counts) { ((Counts *)counts)->calls++; }

static void count_setup(void *counts) { ((Counts *)counts)->setups++; }

static LsimdBenchResult *ramp(const char *label, uint64_t first, size_t count) {
    uint64_t samples[100];
    LsimdBenchResult *result;
    for (size_t i = 0; i < count; i++) samples[i] = first + count - 1 - i;
    CHECK_OK(lsimd_bench_from_samples(label, samples, count, &result));
    return result;
}

static void options_are_followed(void) {
    Counts a = {0}, b = {0};
    LsimdBenchResult *result;
    LsimdBenchStats stats;
    LsimdBenchOptions options = {
        .samples = 20, .warmup = 3, .calls_per_sample = 5, .bytes_per_call = 9};
    CHECK_OK(lsimd_bench_measure("m", count_call, &a, &options, &result));
    CHECK_OK(lsimd_bench_stats(result, &stats));
    CHECK(a.calls == 103 && stats.count == 20 && stats.calls_per_sample == 5 &&
          stats.bytes_per_call == 9);
    lsimd_bench_result_free(result);

    a.calls = 0;
    LsimdBenchComparison comparison;
    options = (LsimdBenchOptions){
        .samples = 5, .skip_warmup = true, .setup = count_setup, .max_seconds = INFINITY};
    CHECK_OK(lsimd_bench_paired(count_call, &a, count_call, &b, &options, &comparison));
    CHECK(a.calls == 5 && a.setups == 5 && b.calls == 5 && b.setups == 5);
    CHECK(comparison.samples == 5 && comparison.verdict == LSIMD_VERDICT_INCONCLUSIVE);
    char text[2000];
    CHECK_OK(lsimd_bench_paired_report_text(&comparison, "old", "new", text, sizeof text, NULL));
    CHECK(strstr(text, "new against old"));
    comparison.a_is_empty = comparison.b_is_empty = false;
    CHECK_OK(lsimd_bench_paired_report_text(&comparison, "old", "new", text, sizeof text, NULL));
    CHECK(strstr(text, "new against old is inconclusive") && strstr(text, "too few pairs"));
    memset(&comparison.timed_out, 2, 1);
    CHECK_FAILS(lsimd_bench_paired_report(&comparison, "", "", stdout), LSIMD_INVALID_ARGUMENT,
                "timed_out");
    comparison.verdict = (LsimdVerdict)4;
    CHECK_FAILS(lsimd_bench_paired_report(&comparison, "", "", stdout), LSIMD_INVALID_ARGUMENT,
                "4 is no LsimdVerdict");

    CHECK_OK(lsimd_bench_measure("defaults", count_call, &a, NULL, &result));
    CHECK(lsimd_bench_stats(result, &stats) == LSIMD_OK && stats.count == 1000);
    lsimd_bench_result_free(result);
}

typedef struct Seen {
    uint64_t seeds[60];
    size_t count;
    void *first_data;
} Seen;

static void fill_with_seed(LsimdBenchInput *input) {
    CHECK(input->size == 500 && (uintptr_t)input->data % 64 == 0);
    for (size_t i = 0; i < input->size; i++) ((uint64_t *)input->data)[i] = input->seed;
}

static void use_input_up(void *argument) {
    LsimdBenchInput *input = argument;
    Seen *seen = input->context;
    uint64_t *items = input->data;
    CHECK(seen->count < 60 && items[0] == input->seed && items[499] == input->seed);
    if (seen->count == 0) seen->first_data = items;
    seen->seeds[seen->count++] = input->seed;
    memset(items, 0, 500 * sizeof *items);
}

static void each_call_has_its_own_input(void) {
    Seen a = {0}, b = {0};
    LsimdBenchComparison comparison;
    LsimdBenchOptions options = {.samples = 6,
                                 .skip_warmup = true,
                                 .calls_per_sample = 10,
                                 .make_input = fill_with_seed,
                                 .input_size = 500,
                                 .item_bytes = sizeof(uint64_t)};
    CHECK_OK(lsimd_bench_paired(use_input_up, &a, use_input_up, &b, &options, &comparison));
    CHECK(a.count == 60 && memcmp(&a, &b, sizeof a) == 0 && comparison.bytes_per_call == 4000);
    for (size_t i = 1; i < a.count; i++) CHECK(a.seeds[i] != a.seeds[i - 1]);
    options.input_size = SIZE_MAX / 2;
    CHECK_FAILS(lsimd_bench_paired(use_input_up, &a, use_input_up, &b, &options, &comparison),
                LSIMD_LIMIT_EXCEEDED, "larger");
    options.item_bytes = 2;
    CHECK_FAILS(lsimd_bench_paired(use_input_up, &a, use_input_up, &b, &options, &comparison),
                LSIMD_OUT_OF_MEMORY, "memory");
}

static void queries_and_reports(void) {
    LsimdBenchResult *a = ramp("a", 1, 100), *b = ramp("b", 1001, 100);
    double ns, low, high;
    const uint64_t *samples;
    size_t count, needed;
    CHECK(lsimd_bench_percentile(a, 7, &ns) == LSIMD_OK && ns == 7);
    CHECK(lsimd_bench_median_ci(a, 100, 95, 1, &low, &high) == LSIMD_OK && low < 50 && high > 51);
    CHECK(lsimd_bench_samples(a, &samples, &count) == LSIMD_OK && count == 100 &&
          samples[0] == 100);
    LsimdBenchComparison comparison;
    CHECK(lsimd_bench_compare(a, b, &comparison) == LSIMD_OK &&
          comparison.verdict == LSIMD_VERDICT_SLOWER);
    CHECK(comparison.ratio == 21);

    char text[4000] = "untouched";
    CHECK_FAILS(lsimd_bench_report_text(a, NULL, 0, &needed), LSIMD_BUFFER_TOO_SMALL, "needs");
    CHECK_FAILS(lsimd_bench_report_text(a, text, needed - 1, NULL), LSIMD_BUFFER_TOO_SMALL,
                "needs");
    CHECK(strcmp(text, "untouched") == 0);
    CHECK(lsimd_bench_report_text(a, text, needed, NULL) == LSIMD_OK && strlen(text) == needed - 1);
    CHECK_OK(lsimd_bench_compare_report_text(a, a, text, sizeof text, NULL));
    CHECK(strstr(text, "no measurable difference"));
    CHECK(lsimd_bench_environment_text(a, text, sizeof text, NULL) == LSIMD_OK &&
          strstr(text, lsimd_backend()));
    lsimd_bench_result_free(a), lsimd_bench_result_free(b);
}

static void bad_arguments(void) {
    LsimdBenchResult *a = ramp("a", 1, 3), *out = NULL;
    LsimdBenchComparison comparison;
    uint64_t sample = 1;
    double ns = -1;
    const LsimdStatus invalid = LSIMD_INVALID_ARGUMENT, limit = LSIMD_LIMIT_EXCEEDED;
    CHECK_FAILS(lsimd_bench_measure(NULL, count_call, NULL, NULL, &out), invalid, "label is NULL");
    CHECK_FAILS(lsimd_bench_measure("", NULL, NULL, NULL, &out), invalid, "fn is NULL");
    CHECK_FAILS(lsimd_bench_measure("", count_call, NULL, NULL, NULL), invalid, "out is NULL");
    LsimdBenchOptions options = {.samples = 100000001};
    CHECK_FAILS(lsimd_bench_measure("", count_call, NULL, &options, &out), limit, "100 million");
    options = (LsimdBenchOptions){.max_seconds = NAN};
    CHECK_FAILS(lsimd_bench_measure("", count_call, NULL, &options, &out), invalid, "max_seconds");
    options = (LsimdBenchOptions){.margin = -1};
    CHECK_FAILS(lsimd_bench_paired(count_call, NULL, count_call, NULL, &options, &comparison),
                invalid, "margin");
    CHECK_FAILS(lsimd_bench_paired(count_call, NULL, NULL, NULL, NULL, &comparison), invalid,
                "b is NULL");
    CHECK_FAILS(lsimd_bench_from_samples("", NULL, 0, &out), invalid, "no samples");
    CHECK_FAILS(lsimd_bench_from_samples("", NULL, 1, &out), invalid, "samples_ns is NULL");
    CHECK_FAILS(lsimd_bench_from_samples("", &sample, 100000001, &out), limit, "100 million");
    CHECK_FAILS(lsimd_bench_percentile(NULL, 50, &ns), invalid, "result is NULL");
    CHECK_FAILS(lsimd_bench_percentile(a, 100.5, &ns), invalid, "100.5");
    CHECK_FAILS(lsimd_bench_percentile(a, NAN, &ns), invalid, "NaN");
    CHECK_FAILS(lsimd_bench_median_ci(a, 10, 100, 0, &ns, &ns), invalid, "confidence");
    CHECK_FAILS(lsimd_bench_median_ci(a, 10, NAN, 0, &ns, &ns), invalid, "NaN");
    CHECK_FAILS(lsimd_bench_median_ci(a, 0, 95, 0, &ns, &ns), invalid, "iteration");
    CHECK_FAILS(lsimd_bench_median_ci(a, UINT32_MAX, 95, 0, &ns, &ns), limit, "iterations");
    CHECK_FAILS(lsimd_bench_report(a, NULL), invalid, "stream is NULL");
    CHECK_FAILS(lsimd_bench_save(NULL, &a, 1), invalid, "path is NULL");
    CHECK_FAILS(lsimd_bench_save("unused", &out, 1), invalid, "results is NULL");
    CHECK(out == NULL && ns == -1);
    lsimd_bench_result_free(a);
    lsimd_bench_result_free(NULL);
    lsimd_bench_results_free(NULL, 0);
}

#ifdef __linux__
static void a_full_disk(const char *path, LsimdBenchResult *result) {
    FILE *full = fopen("/dev/full", "w");
    CHECK(full != NULL);
    CHECK_FAILS(lsimd_bench_report(result, full), LSIMD_IO_ERROR, "No space");
    fclose(full);

    struct rlimit old, tiny;
    CHECK(getrlimit(RLIMIT_FSIZE, &old) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    tiny = old, tiny.rlim_cur = 50;
    CHECK(setrlimit(RLIMIT_FSIZE, &tiny) == 0);
    LsimdStatus status = lsimd_bench_save(path, &result, 1);
    CHECK(setrlimit(RLIMIT_FSIZE, &old) == 0);
    CHECK_FAILS(status, LSIMD_IO_ERROR, "too large");

    char drafts[4200];
    glob_t found;
    snprintf(drafts, sizeof drafts, "%.*s/.*.tmp", (int)(strrchr(path, '/') - path), path);
    CHECK(glob(drafts, 0, NULL, &found) == GLOB_NOMATCH);
    globfree(&found);
}
#endif

static void files(const char *directory) {
    char path[4096];
    snprintf(path, sizeof path, "%s/results.json", directory);
    const char *label = "caf\xE9 \"1\"\n";
    LsimdBenchResult *saved[] = {ramp(label, 1, 100), ramp("", 5, 1)}, **loaded;
    size_t count;
    CHECK_OK(lsimd_bench_save(path, saved, 2));
#ifdef __linux__
    a_full_disk(path, saved[0]);
#endif
    CHECK_OK(lsimd_bench_load(path, &loaded, &count));
    CHECK(count == 2 && strcmp(lsimd_bench_label(loaded[0]), label) == 0);
    lsimd_bench_results_free(loaded, count);

    CHECK(lsimd_bench_save(path, NULL, 0) == LSIMD_OK &&
          lsimd_bench_load(path, &loaded, &count) == LSIMD_OK);
    CHECK(count == 0 && remove(path) == 0);
    lsimd_bench_results_free(loaded, count);
    CHECK_FAILS(lsimd_bench_load(path, &loaded, &count), LSIMD_IO_ERROR, path);
    CHECK_FAILS(lsimd_bench_save(strcat(path, "/x"), saved, 2), LSIMD_IO_ERROR, path);
    lsimd_bench_result_free(saved[0]), lsimd_bench_result_free(saved[1]);
}

#ifdef __linux__
static void *load_and_show(void *path) {
    static char text[1024];
    LsimdBenchResult **loaded;
    size_t count;
    CHECK_OK(lsimd_bench_load(path, &loaded, &count));
    CHECK_OK(lsimd_bench_environment_text(loaded[0], text, sizeof text, NULL));
    CHECK(strstr(text, "\"k\\u009b\": [[[") && strstr(text, "\"\\u202e\\u007f\""));
    lsimd_bench_results_free(loaded, count);
    return NULL;
}

static void the_deepest_file_on_a_small_stack(char *path) {
    FILE *file = fopen(path, "w");
    CHECK(file != NULL);
    fputs("[{\"label\": \"\", \"samples_ns\": [1], \"env\": {\"k\xC2\x9B\": ", file);
    for (int i = 0; i < 29; i++) fputc('[', file);
    fprintf(file, "\"\xE2\x80%c\x7F\"", 0xAE);
    for (int i = 0; i < 29; i++) fputc(']', file);
    CHECK(fputs("}}]", file) >= 0 && fclose(file) == 0);

    pthread_attr_t small;
    pthread_t thread;
    long least = sysconf(_SC_THREAD_STACK_MIN);
    CHECK(pthread_attr_init(&small) == 0);
    CHECK(pthread_attr_setstacksize(&small, least > 32768 ? (size_t)least : 32768) == 0);
    CHECK(pthread_create(&thread, &small, load_and_show, path) == 0);
    CHECK(pthread_join(thread, NULL) == 0 && pthread_attr_destroy(&small) == 0);
}

static void a_save_to_redirected_stdout(const char *path) {
    int original = dup(STDOUT_FILENO);
    FILE *file = fopen(path, "w+");
    CHECK(file != NULL && fflush(stdout) == 0 && dup2(fileno(file), STDOUT_FILENO) >= 0);
    fputs("before ", stdout);
    CHECK_OK(lsimd_bench_save("/dev/stdout", NULL, 0));
    puts("after");
    CHECK(fflush(stdout) == 0 && dup2(original, STDOUT_FILENO) >= 0 && close(original) == 0);

    char text[64] = "";
    rewind(file);
    CHECK(fread(text, 1, sizeof text - 1, file) > 0 && strcmp(text, "before []\nafter\n") == 0);
    fclose(file);
}
#endif

int main(int argc, char **argv) {
    CHECK(argc == 2);
    options_are_followed();
    each_call_has_its_own_input();
    queries_and_reports();
    bad_arguments();
    files(argv[1]);
#ifdef __linux__
    char path[4096];
    snprintf(path, sizeof path, "%s/guest.json", argv[1]);
    the_deepest_file_on_a_small_stack(path);
    a_save_to_redirected_stdout(path);
    CHECK(remove(path) == 0);
#endif
}
