/* Splits a script or a dump of any size into statements, as the database's client would.
 * Exit status: 0, or 1 if the script is cut off or cannot be read, or 2 on any other error. */
#include "sql_input.h"

static const char usage[] =
    "usage: sql_split --dialect DIALECT [OPTION]... [FILE]\n" SQL_INPUT_USAGE
    "  --tsv              print sql, data, command or gap, then byte offset, length and line\n"
    "  -0, --null         write each statement's text, and a NUL after it\n"
    "  --all              with --null, write data blocks and commands too\n"
    "  --comments         keep every byte: each piece has its leading comments and its terminator\n"
    "  --excerpt          the script is cut short on purpose\n"
    "  --need-terminator  the last statement must have one too\n";

static const char *const kinds[] = {[LSIMD_PIECE_SQL] = "sql",
                                    [LSIMD_PIECE_DATA] = "data",
                                    [LSIMD_PIECE_COMMAND] = "command",
                                    [LSIMD_PIECE_GAP] = "gap"};

static SqlInput input;

static bool print_numbers(const LsimdPiece *piece) {
    uint64_t numbers[] = {piece->offset, piece->total_length, piece->line};
    if (piece->is_last) print_tsv(kinds[piece->kind], numbers, COUNT_OF(numbers));
    return true;
}

static bool write_text(const LsimdPiece *piece) {
    fwrite(piece->text, 1, piece->length, stdout);
    if (piece->is_last) putchar('\0');
    return true;
}

/* Whoever reads these statements must not run what the client would not, or miss what it would. */
static bool write_statement(const LsimdPiece *piece) {
    static uint64_t line_of_quit;
    bool is_sql = piece->kind == LSIMD_PIECE_SQL;
    if (piece->flow == LSIMD_FLOW_QUITS && line_of_quit == 0) line_of_quit = piece->line;
    if (piece->flow == LSIMD_FLOW_DIVERTS || (is_sql && line_of_quit != 0)) {
        print_place(&input, line_of_quit != 0 ? line_of_quit : piece->line);
        fputs(line_of_quit != 0 ? " the client quits here, before more statements"
                                : " a client's command here changes what runs",
              stderr);
        fputs(", and --null would hide it; --all shows it\n", stderr);
        return false;
    }
    return !is_sql || write_text(piece);
}

/* Shows how each piece starts. A command may come between two parts of a statement. */
static bool print_readably(const LsimdPiece *piece) {
    static struct {
        char text[70];
        size_t length;
    } starts[COUNT_OF(kinds)], *start;
    start = &starts[piece->kind];
    size_t room = sizeof start->text - start->length,
           taken = piece->length < room ? piece->length : room;
    memcpy(start->text + start->length, piece->text, taken);
    start->length += taken;
    if (!piece->is_last) return true;

    bool is_whole = start->length < sizeof start->text;
    size_t shown = start->length - !is_whole;
    while (!is_whole && shown + 4 > start->length && (start->text[shown] & 0xC0) == 0x80) shown--;
    printf("%7llu  %-7s  ", (unsigned long long)piece->line, kinds[piece->kind]);
    print_escaped(stdout, start->text, shown);
    if (!is_whole) printf("... (%llu bytes)", (unsigned long long)piece->total_length);
    putchar('\n');
    start->length = 0;
    return true;
}

int main(int argc, char **argv) {
    bool (*print)(const LsimdPiece *) = print_readably;
    bool writes_all = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--tsv") == 0) print = print_numbers;
        else if (strcmp(argv[i], "--null") == 0 || strcmp(argv[i], "-0") == 0)
            print = write_statement;
        else if (strcmp(argv[i], "--all") == 0) writes_all = true;
        else if (strcmp(argv[i], "--comments") == 0) input.flags |= LSIMD_SQL_COMMENTS;
        else if (strcmp(argv[i], "--excerpt") == 0) input.flags |= LSIMD_SQL_EXCERPT;
        else if (strcmp(argv[i], "--need-terminator") == 0)
            input.flags |= LSIMD_SQL_NEED_TERMINATOR;
        else take_argument(&input, argv, &i, usage);
    }
    open_input(&input, usage);
    /* Text is held back up to 4 MiB, so that a usual statement that is cut off is never written. */
    uint64_t part_size = print == write_statement ? 4 << 20 : 0;
    return split_input(&input, part_size,
                       print == write_statement && writes_all ? write_text : print);
}
