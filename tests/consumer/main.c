/* A program from outside the project. It fails unless the classifier that it got is ours. */
#include <lime_simd.h>

static void nothing(void *context) { lsimd_bench_keep(context); }

int main(void) {
    const char block[32] = "a1";
    /* Only our get_classify_func follows lsimd_set_backend. */
    bool had_simd = lsimd_usable_backend(1) != NULL;
    if ((get_classify_func() != classify_scalar) != had_simd) return 1;
    if (get_classify_func()(block, 0).is_digit_mask != 2) return 2;
    if (lsimd_set_backend("scalar") != LSIMD_OK || get_classify_func() != classify_scalar) return 3;

    /* This brings in most of the library, and so shows any missing system library. */
    LsimdBenchComparison comparison;
    if (lsimd_bench_paired(nothing, NULL, nothing, NULL, NULL, &comparison) != LSIMD_OK) return 4;
    printf("linked lime-simd %s\n", lsimd_version());
    return 0;
}
