/* What the examples share: errors, arguments and files. Errors exit with status 2. */
#ifndef SUPPORT_H
#define SUPPORT_H

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include <lime_simd.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#ifdef __GNUC__
__attribute__((noreturn))
#endif
static inline void
die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(2);
}

static inline void check(LsimdStatus status) {
    if (status != LSIMD_OK) die("%s", lsimd_last_error());
}

static inline void *allocated(void *memory) {
    if (memory == NULL) die("out of memory");
    return memory;
}

static inline void finish_output(void) {
    if (fflush(stdout) != 0 || ferror(stdout)) die("cannot write the output: %s", strerror(errno));
}

static inline size_t parse_count(const char *name, const char *text, size_t least, size_t most) {
    /* An overflow gives ULLONG_MAX, which is out of range too. */
    unsigned long long value = strtoull(text, NULL, 10);
    if (*text == '\0' || text[strspn(text, "0123456789")] != '\0' || value < least || value > most)
        die("%s must be a whole number from %zu to %zu, not '%s'", name, least, most, text);
    return (size_t)value;
}

/* The argument after the option at argv[*index]. */
static inline const char *option_value(char **argv, int *index) {
    if (argv[*index + 1] == NULL) die("%s needs a value", argv[*index]);
    return argv[++*index];
}

typedef struct Text {
    char *bytes;
    size_t length;
} Text;

/* Reads up to `most` bytes of a file, or of standard input for "-", into a buffer of exact size. */
static inline Text read_file(const char *path, size_t most) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    if (file == NULL) die("cannot open %s: %s", path, strerror(errno));
    Text text = {NULL, 0};
    for (size_t capacity = 0; text.length == capacity && capacity < most;) {
        size_t growth = capacity + 65536;
        capacity = growth < most - capacity ? capacity + growth : most;
        text.bytes = allocated(realloc(text.bytes, capacity));
        text.length += fread(text.bytes + text.length, 1, capacity - text.length, file);
    }
    if (ferror(file)) die("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    text.bytes = allocated(realloc(text.bytes, text.length > 0 ? text.length : 1));
    return text;
}

#endif
