/* A suite with fixtures: it packs real files, and appends rows to a temporary one.
 * usage: bench_files [OPTIONS] -- FILE... */
#include "support.h"

typedef struct Packing {
    Text file;
    unsigned char *packed;
    size_t packed_length;
} Packing;

static const char *open_file(LsimdBenchCase *bench) {
    FILE *file = fopen(bench->input, "rb");
    if (file == NULL) return strerror(errno);
    fclose(file);
    Packing *packing = bench->context = allocated(calloc(1, sizeof(Packing)));
    packing->file = read_file(bench->input, 1 << 30);
    packing->packed = allocated(malloc(2 * packing->file.length + 1));
    bench->bytes_per_call = packing->file.length;
    return NULL;
}

static void close_file(LsimdBenchCase *bench) {
    Packing *packing = bench->context;
    if (packing->packed_length > 0)
        bench->counters[0] = (LsimdBenchCounter){"ratio", (double)packing->file.length /
                                                              (double)packing->packed_length};
    free(packing->file.bytes);
    free(packing->packed);
    free(packing);
}

/* Each run of one byte becomes its length and that byte. */
static void pack_runs(void *context) {
    Packing *packing = context;
    const char *bytes = packing->file.bytes;
    unsigned char *out = packing->packed;
    for (size_t at = 0, run; at < packing->file.length; at += run) {
        for (run = 1; run < 255 && at + run < packing->file.length && bytes[at + run] == bytes[at];)
            run++;
        *out++ = (unsigned char)run, *out++ = (unsigned char)bytes[at];
    }
    packing->packed_length = (size_t)(out - packing->packed);
}

/* Before each eight bytes, a bit for each that the byte before it has predicted. Those are left
 * out. */
static void pack_by_guess(void *context) {
    Packing *packing = context;
    unsigned char guesses[256] = {0}, last = 0, *out = packing->packed, *hits = out;
    for (size_t at = 0; at < packing->file.length; at++) {
        unsigned char byte = (unsigned char)packing->file.bytes[at];
        if (at % 8 == 0) *(hits = out++) = 0;
        if (guesses[last] == byte) *hits |= (unsigned char)(1 << at % 8);
        else *out++ = guesses[last] = byte;
        last = byte;
    }
    packing->packed_length = (size_t)(out - packing->packed);
}

static const char *open_table(LsimdBenchCase *bench) {
    char path[4096];
    snprintf(path, sizeof path, "%s/rows.csv", bench->directory);
    return (bench->context = fopen(path, "w")) != NULL ? NULL : strerror(errno);
}

static void close_table(LsimdBenchCase *bench) { fclose(bench->context); }

static void write_rows(void *argument) {
    const LsimdBenchInput *input = argument;
    rewind(input->context);
    for (size_t row = 0; row < input->size; row++)
        fprintf(input->context, "%lu,item\n", (unsigned long)row);
}

int main(int argc, char **argv) {
    int first = 1;
    while (first < argc && strcmp(argv[first++], "--") != 0) continue;
    LsimdBenchSuite *suite = lsimd_bench_suite_new();
    lsimd_bench_suite_set_title(suite, "Packing and writing");

    LsimdBenchmark pack = {.job = "pack",
                           .inputs = (const char **)argv + first,
                           .input_count = (size_t)(argc - first),
                           .begin = open_file,
                           .end = close_file};
    if (pack.input_count > 0) {
        pack.variant = "runs", pack.fn = pack_runs;
        lsimd_bench_suite_add_benchmark(suite, &pack);
        pack.variant = "guesses", pack.fn = pack_by_guess;
        lsimd_bench_suite_add_benchmark(suite, &pack);
    }
    /* A disk is less steady than a CPU, so this one has a limit of its own. */
    LsimdBenchmark write = {.job = "write",
                            .fn = write_rows,
                            .sizes = (size_t[]){10, 1000},
                            .size_count = 2,
                            .unit = "rows",
                            .begin = open_table,
                            .end = close_table,
                            .fail_above = 10};
    lsimd_bench_suite_add_benchmark(suite, &write);

    int status = lsimd_bench_suite_main(suite, argc, argv);
    lsimd_bench_suite_free(suite);
    return status;
}
