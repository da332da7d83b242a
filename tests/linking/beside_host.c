/* Times a library that has a classifier of its own. Ours must not take that one's place. */
#include <lime_simd.h>

uint32_t host_digits(void);

static void work(void *context) { *(uint32_t *)context |= host_digits(); }

int main(void) {
    uint32_t digits = 0;
    LsimdBenchOptions options = {.samples = 10};
    LsimdBenchComparison comparison;
    if (lsimd_bench_paired(work, &digits, work, &digits, &options, &comparison) != LSIMD_OK)
        return puts(lsimd_last_error()), 1;
    return digits != 0 || lsimd_backend() == NULL;
}
