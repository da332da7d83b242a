/* Four sorts over six sizes, as a benchmark suite. Run it with --help. */
#include <lime_simd.h>

#include "sorts.h"

static void by_qsort(void *input) { library_sort(KEYS(input), COUNT(input)); }
static void by_quicksort(void *input) { quicksort(KEYS(input), COUNT(input)); }
static void by_radix(void *input) { radix_sort(KEYS(input), COUNT(input)); }
static void by_insertion(void *input) { insertion_sort(KEYS(input), COUNT(input)); }

int main(int argc, char **argv) {
    const size_t sizes[] = {8, 32, 128, 512, 2048, MOST_KEYS};
    LsimdBenchOptions fresh = {.make_input = random_keys, .item_bytes = sizeof(uint32_t)};
    LsimdBenchSuite *suite = lsimd_bench_suite_new();
    lsimd_bench_suite_add_variant(suite, "sort", "qsort", by_qsort, NULL, sizes, 6, &fresh);
    lsimd_bench_suite_add_variant(suite, "sort", "quick", by_quicksort, NULL, sizes, 6, &fresh);
    lsimd_bench_suite_add_variant(suite, "sort", "radix", by_radix, NULL, sizes, 6, &fresh);
    lsimd_bench_suite_add_variant(suite, "sort", "insertion", by_insertion, NULL, sizes, 6, &fresh);
    int status = lsimd_bench_suite_main(suite, argc, argv);
    lsimd_bench_suite_free(suite);
    return status;
}
