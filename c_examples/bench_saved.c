/* Reports and compares saved runs, ours or bench.py's. */
#include "support.h"

static const char usage[] =
    "usage: bench_saved FILE.json           report each run, and compare it with the first\n"
    "       bench_saved OLD.json NEW.json   compare the runs that share a label";

typedef struct Saved {
    LsimdBenchResult **results;
    size_t count;
} Saved;

static Saved load(const char *path) {
    Saved saved;
    check(lsimd_bench_load(path, &saved.results, &saved.count));
    printf("%s: %zu results\n", path, saved.count);
    if (saved.count > 0) check(lsimd_bench_environment(saved.results[0], stdout));
    return saved;
}

static void report(const char *heading, const LsimdBenchResult *result) {
    printf("\n%s", heading);
    check(lsimd_bench_report(result, stdout));
}

static void compare(const LsimdBenchResult *a, const LsimdBenchResult *b) {
    printf("\n");
    check(lsimd_bench_compare_report(a, b, stdout));
}

/* Takes the first result with this label out of `saved`, so that each is paired once. */
static LsimdBenchResult *take_labelled(Saved saved, const char *label) {
    for (size_t i = 0; i < saved.count; i++) {
        LsimdBenchResult *result = saved.results[i];
        if (result != NULL && strcmp(lsimd_bench_label(result), label) == 0) {
            saved.results[i] = NULL;
            return result;
        }
    }
    return NULL;
}

static void compare_files(Saved old, Saved new) {
    for (size_t i = 0; i < old.count; i++) {
        LsimdBenchResult *match = take_labelled(new, lsimd_bench_label(old.results[i]));
        if (match != NULL) compare(old.results[i], match);
        else report("Only in the old file:\n", old.results[i]);
        lsimd_bench_result_free(match);
    }
    for (size_t i = 0; i < new.count; i++)
        if (new.results[i] != NULL) report("Only in the new file:\n", new.results[i]);
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--help") == 0) return puts(usage) < 0;
    if (argc < 2 || argc > 3) die("give one or two files\n%s", usage);
    Saved first = load(argv[1]);
    if (argc == 3) {
        Saved second = load(argv[2]);
        compare_files(first, second);
        lsimd_bench_results_free(second.results, second.count);
    } else if (first.count == 1) {
        report("", first.results[0]);
    } else {
        for (size_t i = 1; i < first.count; i++) compare(first.results[0], first.results[i]);
    }
    lsimd_bench_results_free(first.results, first.count);
}
