/* Measures the harness itself: its verdicts on workloads that mislead, under the default options,
 * and the speed of its bootstrap.
 * usage: bench_harness [TRIALS [FILTER]] */
#define _GNU_SOURCE
#include <time.h>

#include "../c_examples/bench_support.h"
#include "../c_examples/sorts.h"
#include "steps.h"

#define NOINLINE __attribute__((noinline))

typedef struct Steps {
    size_t usual, period, rare, calls;
} Steps;

static void step(void *context) {
    Steps *steps = context;
    bool is_rare = steps->period > 0 && ++steps->calls == steps->period;
    if (is_rare) steps->calls = 0;
    take_steps(is_rare ? steps->rare : steps->usual);
}

static void four_steps(void *unused) { (void)unused, take_steps(4); }
static void twelve_steps(void *unused) { (void)unused, take_steps(12); }
static void nothing(void *unused) { (void)unused; }

static unsigned char text[4096];

static void hash_unused(void *unused) {
    uint64_t state = (uintptr_t)unused;
    for (size_t i = 0; i < 2000; i++) state = (state ^ text[i]) * 0x100000001B3;
}

typedef struct Vector {
    size_t growth, length, capacity; /* a growth of 0 doubles */
    int *items;
} Vector;

/* It copies when it grows, and starts over at 256 KiB. */
static void push(void *context) {
    Vector *vector = context;
    if (vector->length == 1 << 16) vector->length = vector->capacity = 0;
    if (vector->length == vector->capacity) {
        vector->capacity += vector->growth ? vector->growth : vector->capacity + 64;
        int *larger = allocated(malloc(vector->capacity * sizeof *larger));
        if (vector->length > 0) memcpy(larger, vector->items, vector->length * sizeof *larger);
        free(vector->items);
        vector->items = larger;
    }
    vector->items[vector->length++] = 1;
    take_steps(4);
}

static NOINLINE void copy_to_stack(void) {
    char copy[2048];
    void *(*volatile library_copy)(void *, const void *, size_t) = memcpy;
    lsimd_bench_keep(library_copy(copy, text, sizeof copy));
}

static void copy_deeper(void *depth) {
    char padding[*(size_t *)depth];
    padding[0] = 0;
    lsimd_bench_keep(padding);
    copy_to_stack();
    lsimd_bench_keep(padding);
}

enum { LINES = 4096 };
static struct Line {
    struct Line *next;
    char rest[64 - sizeof(void *)];
} lines[LINES];

static void chase(void *unused) {
    const struct Line *line = &lines[(uintptr_t)unused];
    for (int i = 0; i < LINES; i++) line = line->next;
    lsimd_bench_keep(line);
}

static void sweep(void *unused) {
    static volatile char large[4 << 20];
    for (size_t i = (uintptr_t)unused; i < sizeof large; i += 64) large[i]++;
}

static void by_radix(void *input) { radix_sort(KEYS(input), COUNT(input)); }
static void by_quicksort(void *input) { quicksort(KEYS(input), COUNT(input)); }
static void by_insertion(void *input) { insertion_sort(KEYS(input), COUNT(input)); }
static void restore(void *input) {
    ((LsimdBenchInput *)input)->seed++;
    random_keys(input);
}

typedef struct Case {
    const char *name, *truth;
    LsimdBenchFn a, b;
    void *a_context, *b_context;
    LsimdBenchOptions options;
} Case;

static double seconds(void) {
#ifdef _WIN32
    return (double)clock() / CLOCKS_PER_SEC; /* Windows counts elapsed time here. */
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
#endif
}

static void count_verdicts(Case test, size_t trials) {
    size_t verdicts[4] = {0}, empty = 0;
    double least = 1e99, most = 0, longest = 0;
    for (test.options.seed = 0; test.options.seed < trials; test.options.seed++) {
        double start = seconds();
        LsimdBenchComparison c = race(test.a, test.a_context, test.b, test.b_context, test.options);
        double spent = seconds() - start;
        if (spent > longest) longest = spent;
        if (c.ratio < least) least = c.ratio;
        if (c.ratio > most) most = c.ratio;
        if (c.a_is_empty || c.b_is_empty) empty++;
        else verdicts[c.verdict]++;
    }
    printf("%-34s %-7s %6zu %6zu %5zu %9zu %7zu  %7.3f to %-7.3f %5.2f s\n", test.name, test.truth,
           verdicts[LSIMD_VERDICT_FASTER], verdicts[LSIMD_VERDICT_SLOWER],
           verdicts[LSIMD_VERDICT_EQUIVALENT], verdicts[LSIMD_VERDICT_INCONCLUSIVE], empty, least,
           most, longest);
}

static void interval(void *result) {
    double low, high;
    check(lsimd_bench_median_ci(result, 2000, 95, 0, &low, &high));
}

static void time_interval(size_t count) {
    uint64_t *samples = allocated(malloc(count * sizeof *samples));
    for (size_t i = 0; i < count; i++) samples[i] = 1000 + i * 7919 % 1009;
    LsimdBenchResult *result;
    LsimdBenchOptions options = {.samples = 9, .skip_warmup = true, .max_seconds = 1};
    check(lsimd_bench_from_samples("samples", samples, count, &result));
    double ns = median_ns(interval, result, options);
    printf("bootstrap interval on %6zu samples: %8.2f ms\n", count, ns / 1e6);
    lsimd_bench_result_free(result);
    free(samples);
}

int main(int argc, char **argv) {
    size_t trials = argc > 1 ? parse_count("trials", argv[1], 1, 1000000) : 20;
    const char *filter = argc > 2 ? argv[2] : "";
    /* A full-period generator, so that the lines form one loop. */
    for (size_t i = 0; i < LINES; i++) lines[i].next = &lines[(i * 1237 + 1) % LINES];
    char chase_truth[16] = "";
    if (strstr("a chase beside a sweep", filter)) {
        LsimdBenchOptions alone = {.max_seconds = 0.5};
        double ratio = median_ns(chase, NULL, alone) / median_ns(sweep, NULL, alone);
        snprintf(chase_truth, sizeof chase_truth, "%.2fx", ratio);
    }
    static uint32_t keys[256];
    LsimdBenchInput restored = {.data = keys, .size = COUNT_OF(keys)};
    Vector doubling = {0}, by_64 = {.growth = 64};
    size_t shallow = 16, deep = 32;

#define STEPS(...) (&(Steps){__VA_ARGS__, 0})
#define STEADY(steps) STEPS(steps, 0, 0)
    const Case cases[] = {
        {"identical work", "1x", step, step, STEADY(2000), STEADY(2000), {0}},
        {"2% more work", "1.02x", step, step, STEADY(2000), STEADY(2040), {0}},
        {"1 slow call in 4", "1.93x", step, step, STEADY(1100), STEPS(990, 4, 5500), {0}},
        {"1 slow call in 4, short calls",
         "1.93x",
         step,
         step,
         STEADY(300),
         STEPS(270, 4, 1500),
         {0}},
        {"1 slow call in 64", "1.9x", step, step, STEADY(1100), STEPS(990, 64, 71390), {0}},
        {"1 slow call in 1,000", "1.9x", step, step, STEADY(1100), STEPS(990, 1000, 1100990), {0}},
        {"the same slow calls on both sides",
         "1x",
         step,
         step,
         STEPS(990, 64, 71390),
         STEPS(990, 64, 71390),
         {0}},
        {"a vector that grows by 64", "slower", push, push, &doubling, &by_64, {0}},
        {"16 bytes deeper in the stack", "1x", copy_deeper, copy_deeper, &shallow, &deep, {0}},
        {"a chase beside a sweep", chase_truth, sweep, chase, NULL, NULL, {0}},
        {"quicksort on fresh keys",
         "slower",
         by_radix,
         by_quicksort,
         NULL,
         NULL,
         {.make_input = random_keys, .input_size = 128, .item_bytes = 4}},
        {"insertion sort, set-up and batches",
         "slower",
         by_radix,
         by_insertion,
         &restored,
         &restored,
         {.setup = restore, .calls_per_sample = 100, .max_seconds = 1}},
        {"4 steps against 12, with set-up",
         "slower",
         four_steps,
         twelve_steps,
         NULL,
         NULL,
         {.setup = nothing}},
        {"a hash that is compiled away", "no work", step, hash_unused, STEADY(2000), NULL, {0}},
    };
    printf("%-34s truth   faster slower  same undecided no work    ratios           longest\n",
           "b against a");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        if (strstr(cases[i].name, filter)) count_verdicts(cases[i], trials);
    for (size_t count = 1000; strstr("bootstrap", filter) && count <= 100000; count *= 10)
        time_interval(count);
    free(doubling.items);
    free(by_64.items);
    finish_output();
}
