/* Reports and compares saved runs, ours or bench.py's. */
#include "support.h"

static const char usage[] =
    "usage: bench_saved FILE.json           report each run, and compare it with the first\n"
    "       bench_saved OLD.json NEW.json   compare the runs that share a label";

typedef struct Saved {
    LsimdBenchResult **results;
    size_t count;
} Saved;

static Saved load(const char *role, const char *path) {
    Saved saved;
    check(lsimd_bench_load(path, &saved.results, &saved.count));
    printf("%s%s: %zu results\n", role, path, saved.count);
    if (saved.count > 0) check(lsimd_bench_environment(saved.results[0], stdout));
    return saved;
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--help") == 0) return puts(usage) < 0;
    if (argc < 2 || argc > 3) die("give one or two files\n%s", usage);
    Saved first = load(argc == 3 ? "old: " : "", argv[1]);
    if (argc == 3) {
        Saved second = load("new: ", argv[2]);
        printf("\n");
        fflush(stdout);
        check(lsimd_bench_old_and_new_report(first.results, first.count, second.results,
                                             second.count, stdout));
        lsimd_bench_results_free(second.results, second.count);
    } else if (first.count == 1) {
        check(lsimd_bench_report(first.results[0], stdout));
    } else {
        for (size_t i = 1; i < first.count; i++) {
            printf("\n");
            check(lsimd_bench_compare_report(first.results[0], first.results[i], stdout));
        }
    }
    lsimd_bench_results_free(first.results, first.count);
}
