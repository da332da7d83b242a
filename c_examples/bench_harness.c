/* Measures the harness itself: how often its verdicts are wrong, and how fast its interval is.
 * usage: bench_harness [TRIALS] */
#define _GNU_SOURCE
#include "bench_support.h"

enum { STEPS = 2500 };

typedef struct Work {
    const unsigned char *input;
    size_t steps;
} Work;

/* Each step waits for the last, so 2% more steps take 2% more time. */
static void hash(void *context) {
    const Work *work = context;
    uint64_t state = 0;
    for (size_t i = 0; i < work->steps; i++) state = (state ^ work->input[i]) * 0x100000001B3;
    uint64_t result = state;
    lsimd_bench_keep(&result);
}

static LsimdVerdict paired(Work *a, Work *b, uint64_t seed) {
    LsimdBenchComparison comparison;
    check(lsimd_bench_paired(hash, a, hash, b, &(LsimdBenchOptions){.seed = seed}, &comparison));
    return comparison.verdict;
}

static LsimdVerdict one_then_the_other(Work *a, Work *b) {
    LsimdBenchResult *first, *second;
    LsimdBenchComparison comparison;
    check(lsimd_bench_measure("a", hash, a, NULL, &first));
    check(lsimd_bench_measure("b", hash, b, NULL, &second));
    check(lsimd_bench_compare(first, second, &comparison));
    lsimd_bench_result_free(first);
    lsimd_bench_result_free(second);
    return comparison.verdict;
}

static void print_row(const char *name, const size_t verdicts[4]) {
    printf("%-28s %7zu %7zu %11zu %13zu\n", name, verdicts[LSIMD_VERDICT_FASTER],
           verdicts[LSIMD_VERDICT_SLOWER], verdicts[LSIMD_VERDICT_EQUIVALENT],
           verdicts[LSIMD_VERDICT_INCONCLUSIVE]);
}

static void count_verdicts(size_t trials) {
    static unsigned char input[2 * STEPS];
    Work a = {input, STEPS}, same = a, longer = {input, STEPS + STEPS / 50};
    size_t identical[4] = {0}, two_percent[4] = {0}, unpaired[4] = {0};
    for (size_t trial = 0; trial < trials; trial++) {
        identical[paired(&a, &same, trial)]++;
        two_percent[paired(&a, &longer, trial)]++;
        unpaired[one_then_the_other(&a, &same)]++;
    }
    size_t false_alarms = identical[LSIMD_VERDICT_FASTER] + identical[LSIMD_VERDICT_SLOWER];
    printf("%-28s  faster  slower  equivalent  inconclusive\n", "verdicts");
    print_row("paired, identical work", identical);
    print_row("paired, 2% more work", two_percent);
    print_row("A then B, identical work", unpaired);
    printf("\npaired: %zu of %zu false alarms; a true 2%% found in %zu of %zu\n\n", false_alarms,
           trials, two_percent[LSIMD_VERDICT_SLOWER], trials);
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
    size_t trials = argc > 1 ? parse_count("trials", argv[1], 1, 1000000) : 200;
    count_verdicts(trials);
    /* A short run keeps to the quick sizes. */
    for (size_t count = 1000; count <= (trials < 200 ? 1000 : 100000); count *= 10)
        time_interval(count);
}
