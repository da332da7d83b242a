/* Counts a file's words, numbers and lines from the masks, 64 bytes at a time.
 * A run of letters, digits, underscores and non-ASCII bytes is a number if it starts with a digit,
 * and otherwise a word. LF, CRLF and CR each end a line.
 * usage: count_words [FILE] */
#include "support.h"

enum { BLOCKS = 256 };

typedef struct Counts {
    unsigned long long words, numbers, lines;
    uint64_t after_run, after_cr; /* 1 if the last block ended so */
} Counts;

static unsigned count_bits(uint64_t mask) {
    unsigned count = 0;
    for (; mask != 0; mask &= mask - 1) count++;
    return count;
}

static void count_chunk(Counts *counts, const char *text, size_t length) {
    LsimdMasks masks[BLOCKS];
    uint64_t lf[BLOCKS], cr[BLOCKS];
    LsimdByteSet lf_set, cr_set;
    check(lsimd_byteset_init(&lf_set, "\n", 1));
    check(lsimd_byteset_init(&cr_set, "\r", 1));
    check(lsimd_classify(text, length, masks, BLOCKS));
    check(lsimd_match(&lf_set, text, length, lf, BLOCKS));
    check(lsimd_match(&cr_set, text, length, cr, BLOCKS));

    for (size_t i = 0; i * 64 < length; i++) {
        uint64_t run = masks[i].alpha | masks[i].digit | masks[i].high;
        uint64_t starts = run & ~(run << 1 | counts->after_run);
        counts->numbers += count_bits(starts & masks[i].digit);
        counts->words += count_bits(starts & ~masks[i].digit);
        counts->lines += count_bits(cr[i] | (lf[i] & ~(cr[i] << 1 | counts->after_cr)));
        counts->after_run = run >> 63;
        counts->after_cr = cr[i] >> 63;
    }
}

int main(int argc, char **argv) {
    if (argc > 2) die("usage: count_words [FILE]");
    const char *path = argc > 1 ? argv[1] : "standard input";
    FILE *file = argc > 1 ? fopen(path, "rb") : stdin;
    if (file == NULL) die("cannot open %s: %s", path, strerror(errno));

    static char chunk[BLOCKS * 64];
    size_t length = fread(chunk, 1, 3, file);
    if (length >= 2 && (memcmp(chunk, "\xFF\xFE", 2) == 0 || memcmp(chunk, "\xFE\xFF", 2) == 0))
        die("%s is UTF-16; save it as UTF-8", path);
    if (length == 3 && memcmp(chunk, "\xEF\xBB\xBF", 3) == 0) length = 0;

    Counts counts = {0};
    char last = '\n';
    for (; (length += fread(chunk + length, 1, sizeof chunk - length, file)) > 0; length = 0) {
        count_chunk(&counts, chunk, length);
        last = chunk[length - 1];
    }
    if (ferror(file)) die("cannot read %s: %s", path, strerror(errno));
    fclose(file);

    counts.lines += last != '\n' && last != '\r';
    printf("%llu words, %llu numbers, %llu lines\n", counts.words, counts.numbers, counts.lines);
    finish_output();
}
