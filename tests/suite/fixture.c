/* A suite that misbehaves to order. How is said by its file name, so that copies can differ. */
#define _GNU_SOURCE
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <lime_simd.h>

static const char *program;

static bool is(const char *kind) { return strstr(program, kind) != NULL; }

static void spin(void *count) {
    for (size_t i = 0; i < *(size_t *)count; i++) lsimd_bench_keep_double((double)i);
}

static void spin_by_size(void *input) { spin(&((LsimdBenchInput *)input)->size); }

static void chatter(void *count) {
    printf("{\"Ok\": 1}\nlime-simd worker %d", getchar());
    fflush(stdout);
    fputs("chatter", stderr);
    spin(count);
}

static void crash(void *unused) { (void)unused, abort(); }

static void hang(void *unused) {
    (void)unused;
#ifdef __linux__
    if (fork() < 0) abort();
#endif
    for (;;) sleep(1);
}

/* Each leaves a file in its directory, and one in LEFTOVERS until it ends. */
static char leftover[4096];

static const char *begin(LsimdBenchCase *bench) {
    char path[4096];
    if (strcmp(bench->input, "missing") == 0) return "no such input";
    snprintf(path, sizeof path, "%s/file", bench->directory);
    snprintf(leftover, sizeof leftover, "%s/%d", getenv("LEFTOVERS"), (int)getpid());
    if (fclose(fopen(path, "w")) != 0 || fclose(fopen(leftover, "w")) != 0) abort();
    if (strcmp(bench->input, "crash") == 0) remove(leftover), abort();
    bench->context = &bench->size;
    return NULL;
}

static void spin_by_context(void *input) { spin(((LsimdBenchInput *)input)->context); }

static void end(LsimdBenchCase *bench) {
    remove(leftover);
    bench->counters[3] = (LsimdBenchCounter){"<ratio>", is("renamed") ? 2 : 2.5};
}

#ifdef __linux__
static void on_signal(int number, siginfo_t *info, void *context) {
    (void)number, (void)info, (void)context;
}

/* Runs the suite with two signals handled and two left alone. No action may change. */
static int with_handlers(LsimdBenchSuite *suite, int argc, char **argv) {
    static const int signals[] = {SIGINT, SIGPIPE, SIGTERM, SIGHUP};
    struct sigaction own = {.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO}, before[4], after;
    sigfillset(&own.sa_mask);
    for (int i = 0; i < 4; i++) {
        if (i == 2) own.sa_handler = SIG_DFL;
        sigaction(signals[i], &own, NULL);
        sigaction(signals[i], NULL, &before[i]);
    }
    int status = lsimd_bench_suite_main(suite, argc, argv);
    for (int i = 0; i < 4; i++) {
        sigaction(signals[i], NULL, &after);
        if (after.sa_handler != before[i].sa_handler || after.sa_flags != before[i].sa_flags ||
            !sigismember(&after.sa_mask, SIGUSR1))
            abort();
    }
    return status;
}
#define lsimd_bench_suite_main (is("handling") ? with_handlers : lsimd_bench_suite_main)
#endif

#ifdef WITH_LIBRARY
void library_work(void *count);
#define spin library_work
#endif

int main(int argc, char **argv) {
    program = argv[0] + strlen(argv[0]);
    while (program > argv[0] && !strchr("/\\", program[-1])) program--;
    if (is("chatty")) printf("starting, with no line end");
    size_t count = 500, sizes[] = {100, 1000};
    LsimdBenchFn work = is("chatty")     ? chatter
                        : is("crashing") ? crash
                        : is("hanging")  ? hang
                                         : spin;
    LsimdBenchSuite *suite = lsimd_bench_suite_new();
    lsimd_bench_suite_add(suite, is("renamed") ? "other" : "plain", work, &count, NULL);
    lsimd_bench_suite_add_variant(suite, "sized", "a", spin_by_size, NULL, sizes, 2, NULL);
    lsimd_bench_suite_add_variant(suite, "sized", "b", spin_by_size, NULL, sizes, 2, NULL);
    const char *inputs[] = {"one", "missing", "crash"};
    LsimdBenchmark rows = {.job = "rows",
                           .fn = spin_by_context,
                           .inputs = inputs,
                           .input_count = is("crashing") ? 3 : 1,
                           .sizes = sizes,
                           .size_count = 2,
                           .begin = begin,
                           .end = end,
                           .unit = "rows",
                           .fail_above = 900000};
    if (getenv("LEFTOVERS") != NULL) lsimd_bench_suite_add_benchmark(suite, &rows);
    if (is("twice")) lsimd_bench_suite_add(suite, "plain", work, &count, NULL);
    if (is("null")) lsimd_bench_suite_add(suite, "null", NULL, NULL, NULL);
    int status = lsimd_bench_suite_main(suite, argc, argv);
    lsimd_bench_suite_free(suite);
    return status;
}
