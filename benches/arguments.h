/* Parts a benchmark's own arguments from the suite runner's, and switches backends. */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include "../c_examples/bench_support.h"

typedef struct Arguments {
    int count, own_count;
    char *
        *words; /* for the runner: its own, then "--", then ours for each process that it starts */
    char **own;
} Arguments;

static inline bool is_among(const char *word, const char *const *words) {
    while (*words != NULL && strcmp(word, *words) != 0) words++;
    return *words != NULL;
}

/* Ours are the `options`, which all take a value, and any word that names a file. */
static inline Arguments part_arguments(int argc, char **argv, const char *const *options,
                                       const char *usage) {
    static const char *const flags[] = {"--list", "--help", "--show-output", NULL};
    Arguments parted = {.words = allocated(calloc(2 * (size_t)argc + 3, sizeof *argv))};
    parted.own = parted.words + argc + 2;
    parted.words[parted.count++] = argv[0];
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--") == 0) continue;
        if (strcmp(argv[i], "--help") == 0) fputs(usage, stdout);
        bool is_option = argv[i][0] == '-';
        bool is_own = is_option ? is_among(argv[i], options) : access(argv[i], R_OK) == 0;
        char **list = is_own ? parted.own : parted.words;
        int *count = is_own ? &parted.own_count : &parted.count;
        list[(*count)++] = argv[i];
        if (is_option && argv[i][1] == '-' && !is_among(argv[i], flags) && !strchr(argv[i], '='))
            list[(*count)++] = (char *)option_value(argv, &i);
    }
    parted.words[parted.count++] = "--";
    for (int i = 0; i < parted.own_count; i++) parted.words[parted.count++] = parted.own[i];
    return parted;
}

/* The value of one of our options, or NULL. */
static inline const char *own_option(Arguments parted, const char *option) {
    for (int i = 0; i + 1 < parted.own_count; i++)
        if (strcmp(parted.own[i], option) == 0) return parted.own[i + 1];
    return NULL;
}

static inline const char *file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

/* Variants take turns in one process, so each names its backend. NULL leaves it as it is. */
static inline void use_backend(const char *name) {
    static const char *current;
    if (name != current && name != NULL) check(lsimd_set_backend(current = name));
}

/* Memory that is wanted until the program ends. Keeping it on a list tells leak checkers so. */
static inline void *lasting(size_t bytes) {
    static void *volatile last;
    void **memory = allocated(calloc(bytes + 128, 1));
    *memory = last;
    last = memory;
    return (char *)memory + 64 + -(uintptr_t)memory % 64;
}

#endif
