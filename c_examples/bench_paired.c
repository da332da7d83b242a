/* An honest comparison of two functions. They share their input. */
#include <lime_simd.h>
#include <string.h>

static void with_memchr(void *text) { lsimd_bench_keep(memchr(text, ';', 4095)); }
static void with_strpbrk(void *text) { lsimd_bench_keep(strpbrk(text, ";\n")); }

int main(void) {
    static char text[4096];
    memset(text, 'x', 4095);
    LsimdBenchComparison result;
    if (lsimd_bench_paired(with_memchr, text, with_strpbrk, text, NULL, &result) != LSIMD_OK)
        return fprintf(stderr, "%s\n", lsimd_last_error()), 1;
    return lsimd_bench_paired_report(&result, "memchr", "strpbrk", stdout);
}
