/* Splits a script or a dump of any size into statements, as the database's client would.
 * Exit status: 0, or 1 if the script is cut off or is UTF-16, or 2 on any other error. */
#include "sql_input.h"

static const char usage[] =
    "usage: sql_split --dialect DIALECT [--tsv | --null] [--all] [--no-client-rules] "
    "[FILE]\n" SQL_INPUT_USAGE
    "  --tsv              print sql, data or command, then byte offset, length and line\n"
    "  -0, --null         write each statement's text, and a NUL after it\n"
    "  --all              with --null, write data blocks and commands too\n";

static const char *const kinds[] = {
    [LSIMD_PIECE_SQL] = "sql", [LSIMD_PIECE_DATA] = "data", [LSIMD_PIECE_COMMAND] = "command"};

static void print_numbers(const LsimdPiece *piece) {
    uint64_t numbers[] = {piece->offset, piece->total_length, piece->line};
    if (piece->is_last) print_tsv(kinds[piece->kind], numbers, COUNT_OF(numbers));
}

static void write_text(const LsimdPiece *piece) {
    fwrite(piece->text, 1, piece->length, stdout);
    if (piece->is_last) putchar('\0');
}

static void write_statement(const LsimdPiece *piece) {
    if (piece->kind == LSIMD_PIECE_SQL) write_text(piece);
}

/* Shows how each piece starts. A command may come between two parts of a statement. */
static void print_readably(const LsimdPiece *piece) {
    static struct {
        char text[70];
        size_t length;
    } starts[COUNT_OF(kinds)], *start;
    start = &starts[piece->kind];
    size_t room = sizeof start->text - start->length,
           taken = piece->length < room ? piece->length : room;
    memcpy(start->text + start->length, piece->text, taken);
    start->length += taken;
    if (!piece->is_last) return;

    bool is_whole = start->length < sizeof start->text;
    size_t shown = start->length - !is_whole;
    while (!is_whole && shown + 4 > start->length && (start->text[shown] & 0xC0) == 0x80) shown--;
    printf("%7llu  %-7s  ", (unsigned long long)piece->line, kinds[piece->kind]);
    print_escaped(stdout, start->text, shown);
    if (!is_whole) printf("... (%llu bytes)", (unsigned long long)piece->total_length);
    putchar('\n');
    start->length = 0;
}

int main(int argc, char **argv) {
    static SqlInput input;
    void (*print)(const LsimdPiece *) = print_readably;
    bool writes_all = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--tsv") == 0) print = print_numbers;
        else if (strcmp(argv[i], "--null") == 0 || strcmp(argv[i], "-0") == 0)
            print = write_statement;
        else if (strcmp(argv[i], "--all") == 0) writes_all = true;
        else take_argument(&input, argv, &i, usage);
    }
    open_input(&input, usage);
    LsimdSplitter *splitter = allocated(lsimd_splitter_new_stream(input.dialect));
    check(lsimd_splitter_set_flags(splitter, input.flags));
    /* Text is held back up to 4 MiB, so that a usual statement that is cut off is never written. */
    check(lsimd_splitter_set_part_size(splitter, print == write_statement ? 4 << 20 : 0));
    if (print == write_statement && writes_all) print = write_text;

    LsimdPiece piece;
    LsimdStatus status;
    while ((status = lsimd_splitter_next(splitter, &piece)) == LSIMD_OK ||
           status == LSIMD_NEED_MORE) {
        size_t length;
        if (status == LSIMD_OK) print(&piece);
        else if ((length = read_chunk(&input)) > 0)
            check(lsimd_splitter_push(splitter, input.chunk, length));
        else check(lsimd_splitter_finish(splitter));
    }
    finish_output();
    if (status == LSIMD_BAD_SQL) {
        print_place(&input, piece.line);
        fprintf(stderr, " %s (it begins at byte %llu)\n", lsimd_cause_message(piece.cause),
                (unsigned long long)piece.offset);
    } else if (status != LSIMD_END) {
        check(status);
    }
    lsimd_splitter_free(splitter);
    fclose(input.file);
    return status == LSIMD_BAD_SQL;
}
