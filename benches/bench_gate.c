/* The suite that gate.sh runs against copies of itself. What follows the last - in a copy's file
 * name says how it differs. The job "twins" is a loop and its twin at another address. */
#define _GNU_SOURCE
#include <pthread.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "../c_examples/sorts.h"
#include "steps.h"

static const char *program;
static size_t percent = 100;
static unsigned char text[8400];

static bool is(const char *kind) {
    return strrchr(program, '-') && strcmp(strrchr(program, '-') + 1, kind) == 0;
}

static void pause_for(long milliseconds) {
    nanosleep(&(struct timespec){0, milliseconds * 1000000}, NULL);
}

/* True in only one process. */
static bool claims_mark(void) {
    char path[4096];
    snprintf(path, sizeof path, "%s.mark", program);
    return remove(path) == 0;
}

static void uneven(void *unused) {
    static size_t steps, calls, period;
    (void)unused;
    if (steps == 0) {
        /* An address is as good as a random number, and differs from one process to the next. */
        unsigned lot =
            (unsigned)((((uint64_t)getpid() ^ (uintptr_t)&steps) * 0x9E3779B97F4A7C15u) >> 40);
        bool is_slow = is("third")  ? lot % 3 == 0
                       : is("half") ? lot % 2 == 0
                                    : is("once") && claims_mark();
        steps = is_slow ? 2400 : 800;
        period = is("rare") ? 100000 : SIZE_MAX;
    }
    if (++calls == period) pause_for(115), calls = 0;
    take_steps(steps);
}

static void slow_at_first(void *unused) {
    static bool has_run;
    (void)unused;
    if (!has_run) pause_for(100);
    has_run = true;
}

static void *one_worker(void *unused) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    if (is("locked")) pthread_mutex_lock(&lock);
    take_steps(500000);
    if (is("locked")) pthread_mutex_unlock(&lock);
    return unused;
}

static void two_workers(void *unused) {
    pthread_t other;
    if (pthread_create(&other, NULL, one_worker, unused) != 0) abort();
    one_worker(unused);
    pthread_join(other, NULL);
}

static void chain(void *unused) { (void)unused, take_steps(20 * percent); }

static void search(void *unused) {
    (void)unused;
    for (size_t i = 0; i < percent; i++) lsimd_bench_keep(memchr(text + i % 2, 0, 1000));
}

static void sort(void *input) {
    for (size_t i = 0; i < percent; i++) insertion_sort(KEYS(input) + 8 * i, 8);
}

#define DEFINE_BYTE_LOOP(NAME, WANTED)                                                             \
    static __attribute__((aligned(64))) void NAME(void *unused) {                                  \
        const volatile unsigned char *bytes = text;                                                \
        size_t found = (uintptr_t)unused;                                                          \
        for (size_t i = 0, length = 20 * percent; i < length; i++) found += bytes[i] == WANTED;    \
        lsimd_bench_keep_int(found);                                                               \
    }
DEFINE_BYTE_LOOP(count, ',')
DEFINE_BYTE_LOOP(count_twin, ';')

int main(int argc, char **argv) {
    program = argv[0];
    percent = is("five") ? 105 : is("two") ? 102 : 100;
    memset(text, 'x', sizeof text);
    LsimdBenchOptions keys = {.make_input = random_keys, .input_size = 8 * 105, .item_bytes = 4};
    LsimdBenchSuite *suite = lsimd_bench_suite_new();
    lsimd_bench_suite_add(suite, "gated chain", chain, NULL, NULL);
    lsimd_bench_suite_add(suite, "gated search", search, NULL, NULL);
    lsimd_bench_suite_add(suite, "gated sort", sort, NULL, &keys);
    lsimd_bench_suite_add(suite, "gated count", count, NULL, NULL);
    lsimd_bench_suite_add(suite, "uneven", uneven, NULL, NULL);
    lsimd_bench_suite_add(suite, "set-up", chain, NULL,
                          &(LsimdBenchOptions){.setup = slow_at_first});
    lsimd_bench_suite_add(suite, "threads", two_workers, NULL, NULL);
    lsimd_bench_suite_add_variant(suite, "twins", "first", count, NULL, NULL, 0, NULL);
    lsimd_bench_suite_add_variant(suite, "twins", "second", count_twin, NULL, NULL, 0, NULL);
    int status = lsimd_bench_suite_main(suite, argc, argv);
    lsimd_bench_suite_free(suite);
    return status;
}
