/* The harness on one pair that differs hugely and on one that is the same.
 * usage: bench_demo [FILE.json]   saves the separate runs there */
#include "support.h"

enum { LENGTH = 5000 };

typedef struct Table {
    int sorted[LENGTH];
    int wanted;
} Table;

static int compare_ints(const void *a, const void *b) {
    return (*(const int *)a > *(const int *)b) - (*(const int *)a < *(const int *)b);
}

static void linear_search(void *context) {
    const Table *table = context;
    const int *found = table->sorted;
    while (*found != table->wanted) found++;
    lsimd_bench_keep(found);
}

static void binary_search(void *context) {
    const Table *table = context;
    lsimd_bench_keep(bsearch(&table->wanted, table->sorted, LENGTH, sizeof(int), compare_ints));
}

static void sum(void *context) {
    const Table *table = context;
    long total = 0;
    for (int i = 0; i < LENGTH; i++) total += table->sorted[i];
    lsimd_bench_keep_int((uint64_t)total);
}

/* Judges the pair, then times each side by itself into results[0] and results[1]. */
static void show(const char *a_label, LsimdBenchFn a, const char *b_label, LsimdBenchFn b,
                 Table *table, LsimdBenchResult **results) {
    LsimdBenchComparison comparison;
    check(lsimd_bench_paired(a, table, b, table, NULL, &comparison));
    check(lsimd_bench_paired_report(&comparison, a_label, b_label, stdout));
    printf("\n");
    check(lsimd_bench_measure(a_label, a, table, NULL, &results[0]));
    check(lsimd_bench_measure(b_label, b, table, NULL, &results[1]));
    check(lsimd_bench_compare_report(results[0], results[1], stdout));
}

int main(int argc, char **argv) {
    static Table table;
    for (int i = 0; i < LENGTH; i++) table.sorted[i] = table.wanted = 3 * i;
    LsimdBenchResult *results[4];

    printf("environment: ");
    check(lsimd_bench_environment(NULL, stdout));
    printf("\n=== Two functions that differ hugely ===\n");
    show("linear search", linear_search, "binary search", binary_search, &table, &results[0]);
    printf("\n=== Two that are the same ===\n");
    show("sum A", sum, "sum B", sum, &table, &results[2]);

    if (argc > 1) check(lsimd_bench_save(argv[1], results, COUNT_OF(results)));
    for (size_t i = 0; i < COUNT_OF(results); i++) lsimd_bench_result_free(results[i]);
}
