/* Lime's driver, with the speedup that $SPEEDUP names, so that each verdict runs on any CPU. */
#define _GNU_SOURCE
#include <lime_simd.h>
#include <stdlib.h>

/* The driver times scalar first. */
static LsimdStatus scripted_stats(const LsimdBenchResult *result, LsimdBenchStats *stats) {
    static int calls;
    LsimdStatus status = lsimd_bench_stats(result, stats);
    stats->median_ns = calls++ == 0 ? atof(getenv("SPEEDUP")) : 1;
    return status;
}

static CharClassVector pretend_simd(const char *input, size_t offset) {
    return classify_scalar(input, offset);
}

static ClassifyFunc get_pretend_simd(void) { return pretend_simd; }

#define lsimd_bench_stats scripted_stats
#define get_classify_func get_pretend_simd
#include "../../../c_examples/bench_simd_classify.c"
