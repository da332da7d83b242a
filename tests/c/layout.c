/* The layout of each struct that callers allocate. A change here needs a new major version. */
#include "check.h"

#define CHECK_AT(type, field, offset) CHECK(offsetof(type, field) == (offset))

int main(void) {
    CHECK(sizeof(CharClassVector) == 16 && sizeof(LsimdMasks) == 32 && sizeof(LsimdByteSet) == 384);
    CHECK_AT(CharClassVector, is_high_byte_mask, 12);
    CHECK_AT(LsimdMasks, high, 24);
    CHECK(sizeof(LsimdToken) == 16 + 2 * sizeof(void *));
    CHECK_AT(LsimdToken, cause, 4);
    CHECK_AT(LsimdToken, start, 8);
    CHECK_AT(LsimdToken, length, 8 + sizeof(void *));
    CHECK_AT(LsimdToken, column, 12 + 2 * sizeof(void *));
    if (sizeof(void *) < 8) {
        puts("SKIPPED: the layouts that differ between 32-bit systems");
        return 0;
    }

    CHECK(sizeof(LsimdColumns) == 88);
    CHECK_AT(LsimdColumns, types, 24);
    CHECK_AT(LsimdColumns, codes, 32);
    CHECK_AT(LsimdColumns, causes, 40);
    CHECK_AT(LsimdColumns, offset, 48);
    CHECK_AT(LsimdColumns, mode, 56);

    CHECK(sizeof(LsimdPiece) == 88);
    CHECK_AT(LsimdPiece, cause, 4);
    CHECK_AT(LsimdPiece, text, 8);
    CHECK_AT(LsimdPiece, length, 16);
    CHECK_AT(LsimdPiece, offset, 24);
    CHECK_AT(LsimdPiece, total_length, 32);
    CHECK_AT(LsimdPiece, line, 40);
    CHECK_AT(LsimdPiece, is_last, 48);
    CHECK_AT(LsimdPiece, mode, 50);
    CHECK_AT(LsimdPiece, column, 56);
    CHECK_AT(LsimdPiece, trail, 72);
    CHECK_AT(LsimdPiece, flow, 80);
    CHECK_AT(LsimdPiece, ends_in_row, 81);
    CHECK(sizeof(LsimdTable) == 88);
    CHECK_AT(LsimdTable, database, 8);
    CHECK_AT(LsimdTable, column_count, 40);
    CHECK(sizeof(LsimdField) == 40);
    CHECK_AT(LsimdField, is_cut, 18);

    CHECK(sizeof(LsimdBenchInput) == 32);
    CHECK_AT(LsimdBenchInput, size, 8);
    CHECK_AT(LsimdBenchInput, seed, 16);
    CHECK_AT(LsimdBenchInput, context, 24);

    CHECK(sizeof(LsimdBenchOptions) == 168);
    CHECK_AT(LsimdBenchOptions, warmup, 8);
    CHECK_AT(LsimdBenchOptions, skip_warmup, 16);
    CHECK_AT(LsimdBenchOptions, calls_per_sample, 20);
    CHECK_AT(LsimdBenchOptions, bytes_per_call, 24);
    CHECK_AT(LsimdBenchOptions, max_seconds, 32);
    CHECK_AT(LsimdBenchOptions, margin, 40);
    CHECK_AT(LsimdBenchOptions, seed, 48);
    CHECK_AT(LsimdBenchOptions, setup, 56);
    CHECK_AT(LsimdBenchOptions, progress, 64);
    CHECK_AT(LsimdBenchOptions, progress_context, 72);
    CHECK_AT(LsimdBenchOptions, make_input, 80);
    CHECK_AT(LsimdBenchOptions, input_size, 88);
    CHECK_AT(LsimdBenchOptions, item_bytes, 96);
    CHECK_AT(LsimdBenchOptions, reserved, 104);

    CHECK(sizeof(LsimdDigest) == 128 && sizeof(LsimdKeyword) == 32 && sizeof(LsimdSpan) == 12);
    CHECK_AT(LsimdDigest, length, 8);
    CHECK_AT(LsimdDigest, fingerprint, 16);
    CHECK_AT(LsimdDigest, group, 80);
    CHECK_AT(LsimdDigest, reserved, 96);

    CHECK(sizeof(LsimdBenchComparison) == 184);
    CHECK_AT(LsimdBenchComparison, ratio, 8);
    CHECK_AT(LsimdBenchComparison, ratio_low, 16);
    CHECK_AT(LsimdBenchComparison, ratio_high, 24);
    CHECK_AT(LsimdBenchComparison, margin, 32);
    CHECK_AT(LsimdBenchComparison, a_ns, 40);
    CHECK_AT(LsimdBenchComparison, b_ns, 48);
    CHECK_AT(LsimdBenchComparison, samples, 56);
    CHECK_AT(LsimdBenchComparison, a_calls_per_sample, 64);
    CHECK_AT(LsimdBenchComparison, b_calls_per_sample, 68);
    CHECK_AT(LsimdBenchComparison, bytes_per_call, 72);
    CHECK_AT(LsimdBenchComparison, loadavg_1m, 80);
    CHECK_AT(LsimdBenchComparison, cpu_count, 88);
    CHECK_AT(LsimdBenchComparison, timed_out, 96);
    CHECK_AT(LsimdBenchComparison, a_is_empty, 97);
    CHECK_AT(LsimdBenchComparison, b_is_empty, 98);
    CHECK_AT(LsimdBenchComparison, a_mean_ns, 104);
    CHECK_AT(LsimdBenchComparison, b_mean_ns, 112);
    CHECK_AT(LsimdBenchComparison, reserved, 120);

    CHECK(sizeof(LsimdBenchStats) == 152);
    CHECK_AT(LsimdBenchStats, calls_per_sample, 8);
    CHECK_AT(LsimdBenchStats, bytes_per_call, 16);
    CHECK_AT(LsimdBenchStats, median_ns, 24);
    CHECK_AT(LsimdBenchStats, median_low_ns, 32);
    CHECK_AT(LsimdBenchStats, median_high_ns, 40);
    CHECK_AT(LsimdBenchStats, mean_ns, 48);
    CHECK_AT(LsimdBenchStats, stdev_ns, 56);
    CHECK_AT(LsimdBenchStats, ops_per_second, 64);
    CHECK_AT(LsimdBenchStats, bytes_per_second, 72);
    CHECK_AT(LsimdBenchStats, timed_out, 80);
    CHECK_AT(LsimdBenchStats, is_empty, 81);
    CHECK_AT(LsimdBenchStats, reserved, 88);
}
