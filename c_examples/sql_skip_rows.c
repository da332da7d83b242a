/* Copies a dump from standard input without the rows of some tables, and byte for byte otherwise.
 * Exit status: 0, or 1 if the dump is cut off, cannot be filtered or has no rows for one of the
 * tables, or 2 on any other error. Unless it is 0, the output must not be used. */
#include "sql_input.h"

static const char usage[] =
    "usage: sql_skip_rows --dialect DIALECT --table NAME... [OPTION]... [FILE]\n" SQL_INPUT_USAGE
    "  --table NAME       a table as SQL spells it: logs, public.\"Logs\" or `my-db`.logs\n";

typedef struct Skipped {
    const char *spelling;
    char *names;
    LsimdTable table;
    bool has_matched;
} Skipped;

static SqlInput input;
static Skipped *skipped;

static bool stop_at(const LsimdPiece *piece, const char *why) {
    uint64_t offset, line, column;
    check(lsimd_splitter_locate(input.splitter, (size_t)piece->lead, &offset, &line, &column));
    print_place(&input, line);
    fprintf(stderr, " %s\n", why);
    return false;
}

static bool differ(const char *a, const char *b) { return a && b && strcmp(a, b) != 0; }

static bool copy_piece(const LsimdPiece *piece) {
    LsimdTable table;
    check(lsimd_splitter_table(input.splitter, &table));
    if (table.target == LSIMD_TARGET_SEVERAL)
        return stop_at(piece, "rows stand together with other statements or commands here");
    if (table.target == LSIMD_TARGET_UNKNOWN)
        return stop_at(piece, "the text does not say which table these rows go to");
    if (piece->flow == LSIMD_FLOW_DIVERTS)
        return stop_at(piece, "a client's command here changes what runs");

    bool is_skipped = false;
    for (Skipped *each = skipped; table.name != NULL && each->spelling != NULL; each++) {
        const LsimdTable *named = &each->table;
        if (differ(named->name, table.name) || differ(named->schema, table.schema) ||
            differ(named->database, table.database))
            continue;
        if ((named->schema && !table.schema) || (named->database && !table.database))
            return stop_at(piece, "the text does not say which schema or database this table is "
                                  "in; leave that out of --table");
        is_skipped = each->has_matched = true;
    }
    /* Without its statement, psql's \g would run the one before again. */
    if (is_skipped && table.format == LSIMD_DATA_FORMAT_NONE &&
        piece->ending == LSIMD_ENDING_COMMAND)
        return stop_at(piece, "a client's command depends on this statement");
    if (is_skipped && table.format == LSIMD_DATA_FORMAT_BINARY)
        return stop_at(piece, "binary data cannot be left out");

    /* A statement that holds rows goes with its terminator. Data leaves its COPY, header and end
     * mark. */
    bool is_data = piece->kind == LSIMD_PIECE_DATA;
    size_t from = (size_t)piece->lead, to = piece->length - (is_data ? (size_t)piece->trail : 0);
    if (!is_skipped || (!is_data && table.format != LSIMD_DATA_FORMAT_NONE)) from = to;
    if (table.has_header && piece->total_length == piece->length)
        while (from < to && piece->text[from++] != '\n') continue;
    fwrite(piece->text, 1, from, stdout);
    fwrite(piece->text + to, 1, piece->length - to, stdout);
    return true;
}

int main(int argc, char **argv) {
    Skipped *end = skipped = allocated(calloc((size_t)argc, sizeof *skipped));
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--table") == 0) end++->spelling = option_value(argv, &i);
        else take_argument(&input, argv, &i, usage);
    }
    if (end == skipped) die("--table is needed\n%s", usage);
    open_input(&input, usage);
    for (Skipped *each = skipped; each < end; each++) {
        size_t length = strlen(each->spelling);
        each->names = allocated(malloc(length + 3));
        if (lsimd_table_named(input.dialect, input.mode, each->spelling, length, each->names,
                              length + 3, &each->table) != LSIMD_OK)
            die("--table %s: %s", each->spelling, lsimd_last_error());
    }
    input.flags |= LSIMD_SQL_COMMENTS | LSIMD_SQL_TABLES;
    int status = split_input(&input, 1 << 20, copy_piece);
    bool is_read = status == 0;
    for (Skipped *each = skipped; each < end; each++) {
        if (is_read && !each->has_matched) {
            fprintf(stderr,
                    "--table %s matched no rows. Is it misspelt or empty, or are its rows in "
                    "partitions?\n",
                    each->spelling);
            status = 1;
        }
        free(each->names);
    }
    free(skipped);
    return status;
}
