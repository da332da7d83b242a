/* The suite that gate.sh runs against copies of itself. Each copy does as much work as its file
 * name says: 5% more if that ends in "more". The last job is a loop and its twin at another
 * address. */
#include <string.h>

#include "../c_examples/sorts.h"
#include "steps.h"

static size_t percent = 100;
static unsigned char text[8400];

static void chain(void *unused) { (void)unused, take_steps(20 * percent); }

static void search(void *unused) {
    (void)unused;
    for (size_t i = 0; i < percent; i++) lsimd_bench_keep(memchr(text + i % 2, 0, 1000));
}

static void sort(void *input) {
    for (size_t i = 0; i < percent / 5; i++) insertion_sort(KEYS(input) + 16 * i, 16);
}

#define DEFINE_BYTE_LOOP(NAME, WANTED)                                                             \
    static __attribute__((aligned(64))) void NAME(void *unused) {                                  \
        const volatile unsigned char *bytes = text;                                                \
        size_t found = (uintptr_t)unused;                                                          \
        for (size_t i = 0, length = 20 * percent; i < length; i++) found += bytes[i] == WANTED;    \
        lsimd_bench_keep_int(found);                                                               \
    }
DEFINE_BYTE_LOOP(count, ',')
DEFINE_BYTE_LOOP(count_twin, ';')

int main(int argc, char **argv) {
    const char *dash = strrchr(argv[0], '-');
    if (dash != NULL && strcmp(dash, "-more") == 0) percent = 105;
    memset(text, 'x', sizeof text);
    LsimdBenchOptions keys = {.make_input = random_keys, .input_size = 16 * 21, .item_bytes = 4};
    LsimdBenchSuite *suite = lsimd_bench_suite_new();
    lsimd_bench_suite_add(suite, "gated chain", chain, NULL, NULL);
    lsimd_bench_suite_add(suite, "gated search", search, NULL, NULL);
    lsimd_bench_suite_add(suite, "gated sort", sort, NULL, &keys);
    lsimd_bench_suite_add(suite, "gated count", count, NULL, NULL);
    lsimd_bench_suite_add_variant(suite, "twins", "first", count, NULL, NULL, 0, NULL);
    lsimd_bench_suite_add_variant(suite, "twins", "second", count_twin, NULL, NULL, 0, NULL);
    int status = lsimd_bench_suite_main(suite, argc, argv);
    lsimd_bench_suite_free(suite);
    return status;
}
