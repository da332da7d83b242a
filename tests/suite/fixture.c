/* A suite that misbehaves to order. How is said by its file name, so that copies can differ. */
#define _GNU_SOURCE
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
    if (is("twice")) lsimd_bench_suite_add(suite, "plain", work, &count, NULL);
    if (is("null")) lsimd_bench_suite_add(suite, "null", NULL, NULL, NULL);
    int status = lsimd_bench_suite_main(suite, argc, argv);
    lsimd_bench_suite_free(suite);
    return status;
}
