/* Printing for the SQL examples: any bytes as harmless text, and numbers quickly. */
#ifndef PRINTING_H
#define PRINTING_H

#include "support.h"

/* The length of the UTF-8 character at `text`, which goes to `code`. 0 if it is ill-formed. */
static inline size_t decode(const char *text, size_t length, uint32_t *code) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char first = (unsigned char)text[0];
    size_t size = first < 0x80 ? 1 : first < 0xC0 ? 0 : first < 0xE0 ? 2 : first < 0xF0 ? 3 : 4;
    if (size == 0 || size > length || first > 0xF4) return 0;
    *code = size == 1 ? first : first & 0x7Fu >> size;
    for (size_t i = 1; i < size; i++) {
        if ((text[i] & 0xC0) != 0x80) return 0;
        *code = *code << 6 | (text[i] & 0x3F);
    }
    return *code >= least[size] && *code <= 0x10FFFF && *code >> 11 != 0x1B ? size : 0;
}

/* Controls, spaces but the plain one, and characters that have no shape or reorder others. */
static inline bool is_invisible(uint32_t code) {
    static const uint32_t ranges[][2] = {
        {0, 0x1F},        {0x7F, 0xA0},     {0xAD, 0xAD},       {0x34F, 0x34F},
        {0x61C, 0x61C},   {0x115F, 0x1160}, {0x1680, 0x1680},   {0x17B4, 0x17B5},
        {0x180B, 0x180F}, {0x2000, 0x200F}, {0x2028, 0x202F},   {0x205F, 0x206F},
        {0x3000, 0x3000}, {0x3164, 0x3164}, {0xFE00, 0xFE0F},   {0xFEFF, 0xFEFF},
        {0xFFA0, 0xFFA0}, {0xFFF0, 0xFFFB}, {0x1D173, 0x1D17A}, {0xE0000, 0xE0FFF},
    };
    for (size_t i = 0; i < COUNT_OF(ranges) && code >= ranges[i][0]; i++)
        if (code <= ranges[i][1]) return true;
    return false;
}

/* Keeps text on one line, and keeps it from steering the terminal. */
static inline void print_escaped(FILE *out, const char *text, size_t length) {
    for (size_t at = 0, size; at < length; at += size ? size : 1) {
        uint32_t code = 0;
        size = decode(text + at, length - at, &code);
        if (size == 0) fprintf(out, "\\x%02X", (unsigned char)text[at]);
        else if (code == '\n') fputs("\\n", out);
        else if (code == '\r') fputs("\\r", out);
        else if (code == '\t') fputs("\\t", out);
        else if (code == '\\') fputs("\\\\", out);
        else if (is_invisible(code)) fprintf(out, "<U+%04lX>", (unsigned long)code);
        else fwrite(text + at, 1, size, out);
    }
}

/* Prints a word and some numbers with tabs between them. printf would take most of the time. */
static inline void print_tsv(const char *word, const uint64_t *numbers, size_t count) {
    char line[160], *end = line + sizeof line, *start = end;
    *--start = '\n';
    while (count-- > 0) {
        uint64_t number = numbers[count];
        do *--start = (char)('0' + number % 10);
        while ((number /= 10) > 0);
        *--start = '\t';
    }
    start -= strlen(word);
    memcpy(start, word, strlen(word));
    fwrite(start, 1, (size_t)(end - start), stdout);
}

#endif
