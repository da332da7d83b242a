/* Counts the records and fields of a CSV file from masks. Blank lines are no records.
 * usage: count_fields [FILE] */
#include "support.h"

enum { CHUNK = 1 << 16, QUOTES = 0, COMMAS, LINE_ENDS, SETS };

int main(int argc, char **argv) {
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : stdin;
    if (file == NULL) die("cannot open %s: %s", argv[1], strerror(errno));
    LsimdByteSet sets[SETS];
    check(lsimd_byteset_init(&sets[QUOTES], "\"", 1));
    check(lsimd_byteset_init(&sets[COMMAS], ",", 1));
    check(lsimd_byteset_init(&sets[LINE_ENDS], "\r\n", 2));

    static char chunk[CHUNK];
    static uint64_t masks[SETS * CHUNK / 64];
    unsigned long long records = 0, commas = 0;
    uint64_t after_line_end = 1;
    bool is_quoted = false, is_first = true;
    for (size_t length; (length = fread(chunk, 1, CHUNK, file)) > 0; is_first = false) {
        if (is_first && (memcmp(chunk, "\xFF\xFE", 2) == 0 || memcmp(chunk, "\xFE\xFF", 2) == 0))
            die("the file is UTF-16; save it as UTF-8");
        if (is_first && memcmp(chunk, "\xEF\xBB\xBF", 3) == 0) memset(chunk, '\n', 3);
        size_t blocks = (length + 63) / 64;
        memset(chunk + length, '\n', blocks * 64 - length);
        check(lsimd_match_sets(sets, SETS, chunk, blocks * 64, masks, COUNT_OF(masks)));
        check(lsimd_mark_quoted(masks + QUOTES * blocks, blocks, &is_quoted));
        for (size_t i = 0; i < blocks; i++) {
            uint64_t bare = ~masks[QUOTES * blocks + i];
            uint64_t line_ends = masks[LINE_ENDS * blocks + i] & bare;
            commas += (unsigned)__builtin_popcountll(masks[COMMAS * blocks + i] & bare);
            records +=
                (unsigned)__builtin_popcountll((line_ends << 1 | after_line_end) & ~line_ends);
            after_line_end = line_ends >> 63;
        }
    }
    if (ferror(file)) die("cannot read the input: %s", strerror(errno));
    if (is_quoted) die("a quote is never closed");
    printf("%llu records, %llu fields\n", records, records + commas);
    fclose(file);
    finish_output();
}
