/* Which of two functions is faster? Each call gets fresh input, and both sides get the same. */
#include <lime_simd.h>

#include "sorts.h"

static void by_radix(void *input) { radix_sort(KEYS(input), COUNT(input)); }
static void by_quicksort(void *input) { quicksort(KEYS(input), COUNT(input)); }

int main(void) {
    LsimdBenchOptions fresh = {.make_input = random_keys, .input_size = 128, .item_bytes = 4};
    LsimdBenchComparison result;
    if (lsimd_bench_paired(by_radix, NULL, by_quicksort, NULL, &fresh, &result) != LSIMD_OK)
        return fprintf(stderr, "%s\n", lsimd_last_error()), 1;
    return lsimd_bench_paired_report(&result, "radix sort", "quicksort", stdout);
}
