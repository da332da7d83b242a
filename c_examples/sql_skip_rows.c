/* Copies a dump from standard input without the rows of some tables, and byte for byte otherwise.
 * Exit status: 0, or 1 if the dump is cut off or cannot be read, or 2 on any other error. */
#include "sql_input.h"

#include <ctype.h>

static const char usage[] =
    "usage: sql_skip_rows --dialect DIALECT --table NAME... [OPTION]... [FILE]\n" SQL_INPUT_USAGE
    "  --table NAME       a table, with its schema or without, as the dump spells it\n";

static SqlInput input;
static const char **tables;

static bool is_word(const LsimdToken *token, const char *word) {
    size_t same = 0;
    while (same < token->length && toupper((unsigned char)token->start[same]) == word[same]) same++;
    return same == token->length && word[same] == '\0';
}

/* Whether the statement is an INSERT, a REPLACE or a COPY for one of the tables. */
static bool is_for_tables(const LsimdPiece *piece) {

    LsimdToken tokens[12] = {0}, *token = tokens;
    LsimdTokenizer *tokenizer = allocated(lsimd_tokenizer_new(
        input.dialect, NULL, piece->text + piece->lead, piece->length - (size_t)piece->lead));
    check(lsimd_tokenizer_set_mode(tokenizer, piece->mode));
    lsimd_tokenizer_read(tokenizer, tokens, 8);
    lsimd_tokenizer_free(tokenizer);
    if (is_word(token, "INSERT") || is_word(token, "REPLACE"))
        while (token < tokens + 4 && !is_word(token, "INTO")) token++;
    else if (!is_word(token, "COPY")) return false;

    char name[1024];
    size_t length = 0, table = 0, part;
    do {
        token++;
        if (token->length >= sizeof name - length) return false;
        table = length;
        if (token->type == LSIMD_TOKEN_IDENTIFIER)
            memcpy(name + length, token->start, part = token->length);
        else if (lsimd_value(input.dialect, token->mode, token->start, token->length, name + length,
                             token->length, &part) != LSIMD_OK)
            return false;
        length += part;
        name[length++] = '.';
    } while ((++token)->type == LSIMD_TOKEN_DOT);
    name[length - 1] = '\0';
    for (const char **each = tables; *each != NULL; each++)
        if (strcmp(*each, name) == 0 || strcmp(*each, name + table) == 0) return true;
    return false;
}

/* An INSERT goes with its terminator. A COPY stays, with its end mark, and loses only its rows. */
static bool copy_piece(const LsimdPiece *piece) {
    static bool is_skipped, is_copy;
    size_t lead = (size_t)piece->lead, trail = (size_t)piece->trail;
    if (piece->kind == LSIMD_PIECE_SQL && piece->total_length == piece->length) {
        is_skipped = is_for_tables(piece);
        is_copy = toupper((unsigned char)piece->text[lead]) == 'C';
    }
    bool goes = is_skipped && piece->kind == (is_copy ? LSIMD_PIECE_DATA : LSIMD_PIECE_SQL);
    fwrite(piece->text, 1, goes ? lead : piece->length, stdout);
    if (goes && is_copy) fwrite(piece->text + piece->length - trail, 1, trail, stdout);
    if (goes && piece->is_last) is_skipped = false;
    return true;
}

int main(int argc, char **argv) {
    const char **next = tables = allocated(calloc((size_t)argc, sizeof *tables));
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--table") == 0) *next++ = option_value(argv, &i);
        else take_argument(&input, argv, &i, usage);
    }
    if (next == tables) die("--table is needed\n%s", usage);
    open_input(&input, usage);
    input.flags |= LSIMD_SQL_COMMENTS;
    int status = split_input(&input, 1 << 20, copy_piece);
    free(tables);
    return status;
}
