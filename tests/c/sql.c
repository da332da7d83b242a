/* The tokenizer through its C API. Buffers are of exact size, so that valgrind sees a stray byte.
 */
#include "check.h"

static const char query[] =
    "Select 1.5, 'caf\xC3\xA9' <> x -- why\r\n/* a\n b */ FROM \"t\" WHERE n = 0x1F; 'open\nend";

static void tokens_of_a_query(void) {
    static const struct {
        int type;
        const char *text;
        uint32_t line, column;
    } expected[] = {
        {0, "Select", 1, 1},
        {LSIMD_TOKEN_FLOAT, "1.5", 1, 8},
        {LSIMD_TOKEN_COMMA, ",", 1, 11},
        {LSIMD_TOKEN_STRING, "'caf\xC3\xA9'", 1, 13},
        {LSIMD_TOKEN_NE, "<>", 1, 20},
        {LSIMD_TOKEN_IDENTIFIER, "x", 1, 23},
        {7, "FROM", 3, 7},
        {LSIMD_TOKEN_DQUOTE_ID, "\"t\"", 3, 12},
        {LSIMD_TOKEN_IDENTIFIER, "WHERE", 3, 16},
        {LSIMD_TOKEN_IDENTIFIER, "n", 3, 22},
        {LSIMD_TOKEN_EQ, "=", 3, 24},
        {LSIMD_TOKEN_INTEGER, "0x1F", 3, 26},
        {LSIMD_TOKEN_SEMICOLON, ";", 3, 30},
        {LSIMD_TOKEN_ILLEGAL, "'open\nend", 3, 32},
    };
    LsimdKeywords *keywords = lsimd_keywords_new();
    CHECK_OK(lsimd_keywords_add(keywords, "SELECT", 6, 0));
    CHECK_OK(lsimd_keywords_add(keywords, "fromage", 4, 7));
    LsimdTokenizer *tokenizer =
        lsimd_tokenizer_new(LSIMD_DIALECT_LIME, keywords, query, strlen(query));
    LsimdToken tokens[20], end;
    CHECK_FAILS(lsimd_tokenizer_end(tokenizer, &end), LSIMD_INVALID_ARGUMENT, "not reached");
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 3) == 3);
    CHECK(lsimd_tokenizer_read(tokenizer, tokens + 3, 17) == 11);
    CHECK(lsimd_tokenizer_read(tokenizer, &end, 1) == 0);
    for (size_t i = 0; i < 14; i++) {
        CHECK(tokens[i].type == expected[i].type && tokens[i].length == strlen(expected[i].text));
        CHECK(memcmp(tokens[i].start, expected[i].text, tokens[i].length) == 0);
        CHECK(tokens[i].line == expected[i].line && tokens[i].column == expected[i].column);
        CHECK(tokens[i].cause == (i == 13 ? LSIMD_CAUSE_OPEN_STRING : LSIMD_CAUSE_NONE));
    }
    uint32_t line, column;
    CHECK_OK(lsimd_token_end(&tokens[3], &line, &column));
    CHECK(line == 1 && column == 19);
    CHECK_OK(lsimd_tokenizer_end(tokenizer, &end));
    CHECK(end.type == LSIMD_TOKEN_EOF && end.start == query + strlen(query) && end.line == 4 &&
          end.column == 4);
    lsimd_tokenizer_free(tokenizer);
    lsimd_keywords_free(keywords);
}

static void every_length(void) {
    LsimdTokenizer *tokenizer = lsimd_tokenizer_new(LSIMD_DIALECT_LIME, NULL, NULL, 0);
    CHECK(tokenizer != NULL);
    for (size_t length = 1; length <= 260; length++) {
        size_t count = (length + 2) / 3;
        char *input = malloc(length);
        LsimdToken *tokens = malloc(count * sizeof *tokens);
        CHECK(input && tokens);
        for (size_t i = 0; i < length; i++) input[i] = "ab "[i % 3];
        CHECK_OK(lsimd_tokenizer_reset(tokenizer, input, length));
        CHECK(lsimd_tokenizer_read(tokenizer, tokens, count) == count);
        for (size_t i = 0; i < count; i++)
            CHECK(tokens[i].start == input + 3 * i && tokens[i].column == 3 * i + 1);
        CHECK(lsimd_tokenizer_read(tokenizer, tokens, count) == 0);
        free(input), free(tokens);
    }
    lsimd_tokenizer_free(tokenizer);
}

static void names_and_bad_arguments(void) {
    CHECK(strcmp(lsimd_token_type_name(LSIMD_TOKEN_IDENTIFIER), "IDENTIFIER") == 0);
    CHECK(strcmp(lsimd_token_type_name(LSIMD_TOKEN_ILLEGAL), "ILLEGAL") == 0);
    CHECK(strcmp(lsimd_token_type_name(LSIMD_TOKEN_EOF), "EOF") == 0);
    CHECK(strcmp(lsimd_token_name(&(LsimdToken){.length = 1}), "KEYWORD") == 0);
    CHECK(strcmp(lsimd_token_name(&(LsimdToken){.length = 0}), "EOF") == 0);
    CHECK(strcmp(lsimd_token_type_name(INT32_MAX), "KEYWORD") == 0);
    CHECK(strcmp(lsimd_token_type_name(INT32_MIN), "UNKNOWN") == 0);
    CHECK(strstr(lsimd_cause_message(LSIMD_CAUSE_UTF16), "UTF-16") &&
          *lsimd_cause_message(99) == '\0');

    LsimdKeywords *keywords = lsimd_keywords_new();
    CHECK_OK(lsimd_keywords_add(keywords, "as", 2, 1));
    CHECK_FAILS(lsimd_keywords_add(keywords, "AS", 2, 2), LSIMD_DUPLICATE, "\"AS\"");
    CHECK_FAILS(lsimd_keywords_add(keywords, "by", 2, -2), LSIMD_INVALID_ARGUMENT, "-2");
    CHECK_FAILS(lsimd_keywords_add(keywords, NULL, 0, 2), LSIMD_INVALID_ARGUMENT, "empty");
    CHECK_FAILS(lsimd_keywords_add(NULL, "by", 2, 2), LSIMD_INVALID_ARGUMENT, "keywords is NULL");
    lsimd_keywords_free(keywords);

    LsimdToken token;
    LsimdTokenizer *tokenizer = lsimd_tokenizer_new(LSIMD_DIALECT_LIME, NULL, "a", 1);
    CHECK_FAILS(lsimd_tokenizer_new(LSIMD_DIALECT_LIME, NULL, NULL, 1), NULL, "input is NULL");
    CHECK_FAILS(lsimd_tokenizer_read(NULL, &token, 1), 0, "tokenizer is NULL");
    CHECK_FAILS(lsimd_tokenizer_read(tokenizer, NULL, 1), 0, "out is NULL");
    CHECK_FAILS(lsimd_tokenizer_reset(tokenizer, NULL, 1), LSIMD_INVALID_ARGUMENT, "input is NULL");
    CHECK(lsimd_tokenizer_read(tokenizer, NULL, 0) == 0 &&
          lsimd_tokenizer_read(tokenizer, &token, 1) == 1);
    lsimd_tokenizer_free(tokenizer);
    lsimd_tokenizer_free(NULL);
    lsimd_keywords_free(NULL);
}

static void a_failure_is_not_the_end(void) {
    LsimdToken tokens[8];
    CHECK_FAILS(lsimd_tokenizer_new((LsimdDialect)0, NULL, "", 0), NULL, "dialect");
    CHECK_FAILS(lsimd_splitter_new_stream((LsimdDialect)5), NULL, "dialect");
    CHECK_FAILS(lsimd_tokenizer_status(NULL), LSIMD_INVALID_ARGUMENT, "NULL");
    LsimdTokenizer *tokenizer = lsimd_tokenizer_new(LSIMD_DIALECT_SQLITE, NULL, NULL, 0);
    CHECK_FAILS(lsimd_tokenizer_set_flags(tokenizer, 4), LSIMD_INVALID_ARGUMENT, "unknown flag");
    CHECK_OK(lsimd_tokenizer_set_limit(tokenizer, 5));
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 8) == 0 &&
          lsimd_tokenizer_status(tokenizer) == LSIMD_END);
    CHECK(lsimd_tokenizer_end(tokenizer, tokens) == LSIMD_OK && *tokens->start == '\0');
    CHECK_FAILS(lsimd_tokenizer_set_flags(tokenizer, 0), LSIMD_INVALID_ARGUMENT, "begun");

    CHECK_OK(lsimd_tokenizer_reset(tokenizer, "a\n 'long' b", 11));
    CHECK(lsimd_tokenizer_read(tokenizer, NULL, 8) == 0);
    CHECK_FAILS(lsimd_tokenizer_status(tokenizer), LSIMD_INVALID_ARGUMENT, "out is NULL");
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 8) == 2 && tokens[1].type == LSIMD_TOKEN_ILLEGAL);
    CHECK(tokens[1].cause == LSIMD_CAUSE_FAILED &&
          lsimd_tokenizer_offset(tokenizer, &tokens[1]) == 3);
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 8) == 0);
    CHECK_FAILS(lsimd_tokenizer_status(tokenizer), LSIMD_LIMIT_EXCEEDED,
                "line 2, column 2 (byte 3)");
    CHECK_FAILS(lsimd_tokenizer_end(tokenizer, tokens), LSIMD_LIMIT_EXCEEDED, "5 bytes");
    lsimd_tokenizer_free(tokenizer);
}

/* Tokens stay within the capacity, and do not depend on it. */
static void every_capacity(void) {
    enum { LENGTH = 5000 };
    static LsimdToken all[LENGTH];
    static char input[LENGTH];
    static const char text[] =
        "a.b<=@v,1.5e3 x'2A'=-0x1F/*\n*/'\xC3\xA9' --\n((((((((((((((((((((((((((((((((;";
    for (size_t i = 0; i < LENGTH; i++) input[i] = text[i % (sizeof text - 1)];
    for (size_t capacity = 1; capacity < 80; capacity += 1 + capacity / 8) {
        LsimdDialect dialect = (LsimdDialect)(1 + capacity % 4);
        size_t length = capacity % 3 ? LENGTH : 400, at = 0;
        LsimdTokenizer *tokenizer =
            lsimd_tokenizer_new(dialect, NULL, input, capacity % 5 ? length : 1);
        CHECK_OK(lsimd_tokenizer_reset(tokenizer, input, length));
        size_t total = lsimd_tokenizer_read(tokenizer, all, LENGTH);
        LsimdToken *tokens = malloc(capacity * sizeof *tokens);
        CHECK(tokens && total > length / 2 &&
              lsimd_tokenizer_reset(tokenizer, input, length) == LSIMD_OK);
        for (size_t count; (count = lsimd_tokenizer_read(tokenizer, tokens, capacity)) > 0;
             at += count)
            CHECK((count == capacity || at + count == total) &&
                  !memcmp(tokens, all + at, count * sizeof *all));
        CHECK(at == total);
        free(tokens);
        lsimd_tokenizer_free(tokenizer);
    }
}

static char *copy_of(const char *text) { return memcpy(malloc(strlen(text)), text, strlen(text)); }

static void a_stream_of_tokens(void) {
    LsimdTokenizer *tokenizer = lsimd_tokenizer_new_stream(LSIMD_DIALECT_POSTGRESQL, NULL);
    CHECK_OK(lsimd_tokenizer_set_flags(tokenizer, LSIMD_SQL_COMMENTS));
    LsimdToken tokens[8];
    char *chunk = copy_of("a; $t$x$");
    CHECK_OK(lsimd_tokenizer_push(tokenizer, chunk, 8));
    CHECK_FAILS(lsimd_tokenizer_push(tokenizer, "", 0), LSIMD_INVALID_ARGUMENT, "not been read");
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 8) == 2 && tokens[1].start == chunk + 1);
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 8) == 0);
    free(chunk);
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 8) == 0 &&
          lsimd_tokenizer_status(tokenizer) == LSIMD_NEED_MORE);
    CHECK_OK(lsimd_tokenizer_push(tokenizer, "t$--c", 5));
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 8) == 1 && !memcmp(tokens->start, "$t$x$t$", 7));
    CHECK(lsimd_tokenizer_offset(tokenizer, tokens) == 3 &&
          lsimd_tokenizer_read(tokenizer, tokens, 8) == 0);
    CHECK_OK(lsimd_tokenizer_finish(tokenizer));
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 8) == 1 && tokens->type == LSIMD_TOKEN_COMMENT);
    CHECK(lsimd_tokenizer_status(tokenizer) == LSIMD_END);
    CHECK_FAILS(lsimd_tokenizer_push(tokenizer, "", 0), LSIMD_INVALID_ARGUMENT, "has ended");
    lsimd_tokenizer_free(tokenizer);
}

/* A read with no room gives 0 too, and the header then lets the caller free the chunk. */
static void a_chunk_is_free_once_a_read_gives_0(void) {
    LsimdTokenizer *tokenizer = lsimd_tokenizer_new_stream(LSIMD_DIALECT_SQLITE, NULL);
    LsimdToken tokens[8];
    char *chunk = copy_of("a b c d e");
    CHECK_OK(lsimd_tokenizer_push(tokenizer, chunk, 9));
    for (size_t n = 0, count; (count = lsimd_tokenizer_read(tokenizer, tokens + n, 2 - n)) > 0;)
        n += count;
    memset(chunk, '!', 9), free(chunk);
    CHECK_OK(lsimd_tokenizer_finish(tokenizer));
    size_t total = 0;
    for (; lsimd_tokenizer_read(tokenizer, tokens, 1) == 1; total++)
        CHECK(*tokens->start == "cde"[total]);
    CHECK(total == 3 && lsimd_tokenizer_status(tokenizer) == LSIMD_END);
    lsimd_tokenizer_free(tokenizer);
}

static void columns_of_a_query(void) {
    LsimdKeywords *keywords = lsimd_keywords_new();
    CHECK_OK(lsimd_keywords_add(keywords, "FROM", 4, 7));
    LsimdTokenizer *tokenizer =
        lsimd_tokenizer_new(LSIMD_DIALECT_LIME, keywords, query, strlen(query));
    LsimdToken tokens[20], *token = tokens;
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 20) == 14 && tokens[6].type == 7);
    CHECK_OK(lsimd_tokenizer_reset(tokenizer, query, strlen(query)));
    LsimdColumns columns;
    uint64_t line, column;
    for (size_t count; (count = lsimd_tokenizer_read_columns(tokenizer, &columns)) > 0;) {
        CHECK(columns.text == query + columns.offset);
        for (size_t i = 0; i < count; i++, token++) {
            CHECK(columns.text + columns.starts[i] == token->start);
            CHECK(columns.ends[i] - columns.starts[i] == token->length);
            CHECK(columns.codes[i] == token->type && columns.causes[i] == token->cause);
            CHECK(columns.types[i] == (token->type < 0 ? token->type : LSIMD_TOKEN_IDENTIFIER));
            CHECK_OK(lsimd_tokenizer_locate(tokenizer, i, &line, &column));
            CHECK(line == token->line && column == token->column);
        }
        CHECK_FAILS(lsimd_tokenizer_locate(tokenizer, count, &line, &column),
                    LSIMD_INVALID_ARGUMENT, "no such token");
    }
    CHECK(token == tokens + 14 && lsimd_tokenizer_status(tokenizer) == LSIMD_END);
    CHECK_FAILS(lsimd_tokenizer_read_columns(tokenizer, NULL), 0, "out is NULL");
    lsimd_tokenizer_free(tokenizer);
    lsimd_keywords_free(keywords);
}

static void the_table_of_a_piece(void) {
    static const char script[] = "COPY Public.\"Logs\" (id, \"A\") FROM stdin;\n1\tann@exa";
    LsimdSplitter *splitter = lsimd_splitter_new_stream(LSIMD_DIALECT_POSTGRESQL);
    LsimdPiece piece;
    LsimdTable table, named;
    LsimdField field;
    char names[16];
    CHECK_OK(lsimd_splitter_set_flags(splitter, LSIMD_SQL_TABLES));
    CHECK_OK(lsimd_splitter_set_part_size(splitter, 4));
    CHECK_FAILS(lsimd_splitter_table(splitter, &table), LSIMD_INVALID_ARGUMENT, "no piece");
    CHECK_OK(lsimd_splitter_push(splitter, script, strlen(script)));
    CHECK_OK(lsimd_splitter_next(splitter, &piece));
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_OK && piece.ends_in_row);
    CHECK_OK(lsimd_copy_field(piece.mode, piece.text + 2, piece.length - 2, names, 16, &field));
    CHECK(field.is_cut);
    CHECK_OK(lsimd_splitter_table(splitter, &table));
    CHECK(table.target == LSIMD_TARGET_ONE && table.format == LSIMD_DATA_FORMAT_TEXT);
    CHECK(table.database == NULL && !strcmp(table.schema, "public") && !strcmp(table.name, "Logs"));
    CHECK(table.column_count == 2 && !strcmp(table.columns[0], "id") &&
          !strcmp(table.columns[1], "A"));

    CHECK_OK(lsimd_table_named(LSIMD_DIALECT_POSTGRESQL, 0, "LOGS", 4, names, 7, &named));
    CHECK(named.schema == NULL && !strcmp(named.name, "logs") && named.columns == NULL);
    CHECK_FAILS(lsimd_table_named(LSIMD_DIALECT_POSTGRESQL, 0, "LOGS", 4, names, 6, &named),
                LSIMD_BUFFER_TOO_SMALL, "longer");
    lsimd_splitter_free(splitter);

    splitter = lsimd_splitter_new(LSIMD_DIALECT_MYSQL, "a", 1);
    CHECK_OK(lsimd_splitter_next(splitter, &piece));
    CHECK_FAILS(lsimd_splitter_table(splitter, &table), LSIMD_INVALID_ARGUMENT, "LSIMD_SQL_TABLES");
    lsimd_splitter_free(splitter);
}

static void a_stream_of_pieces(void) {
    LsimdSplitter *splitter = lsimd_splitter_new_stream(LSIMD_DIALECT_MYSQL);
    CHECK_OK(lsimd_splitter_set_part_size(splitter, 4));
    LsimdPiece piece;
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_NEED_MORE);
    char *chunk = copy_of("a;\nb 'ccc");
    CHECK_OK(lsimd_splitter_push(splitter, chunk, 9));
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_OK && piece.is_last && piece.length == 1);
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_OK && !piece.is_last && piece.length == 6);
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_NEED_MORE);
    free(chunk);
    CHECK_OK(lsimd_splitter_push(splitter, "' ;\n`d", 6));
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_OK && piece.is_last &&
          *piece.text == '\'');
    CHECK(piece.kind == LSIMD_PIECE_SQL && piece.offset == 3 && piece.total_length == 7 &&
          piece.line == 2);
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_NEED_MORE);
    CHECK_OK(lsimd_splitter_finish(splitter));
    CHECK_FAILS(lsimd_splitter_next(splitter, NULL), LSIMD_INVALID_ARGUMENT, "piece is NULL");
    CHECK_FAILS(lsimd_splitter_next(splitter, &piece), LSIMD_BAD_SQL, "line 3 (byte 13)");
    CHECK(piece.cause == LSIMD_CAUSE_OPEN_IDENTIFIER && piece.offset == 13);
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_BAD_SQL);
    lsimd_splitter_free(splitter);
    lsimd_splitter_free(NULL);
}

static void modes_and_values(void) {
    static const char script[] = "'\\'; set sql_mode = ''; '\\n'";
    LsimdTokenizer *tokenizer =
        lsimd_tokenizer_new(LSIMD_DIALECT_MYSQL, NULL, script, strlen(script));
    CHECK_FAILS(lsimd_tokenizer_set_mode(tokenizer, LSIMD_MODE_SJIS | LSIMD_MODE_GBK),
                LSIMD_INVALID_ARGUMENT, "contradict");
    CHECK_OK(lsimd_tokenizer_set_mode(tokenizer, LSIMD_MODE_NO_BACKSLASH_ESCAPES));
    LsimdToken tokens[20];
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 20) == 8);
    char out[8];
    size_t length;
    for (const LsimdToken *token = tokens; token < tokens + 8; token += 7) {
        CHECK_OK(lsimd_value(LSIMD_DIALECT_MYSQL, token->mode, token->start, token->length, out,
                             sizeof out, &length));
        CHECK(length == 1 && *out == (token == tokens ? '\\' : '\n'));
    }
    CHECK_FAILS(lsimd_value(LSIMD_DIALECT_SQLITE, 0, "'ab'", 4, out, 1, &length),
                LSIMD_BUFFER_TOO_SMALL, "longer");
    lsimd_tokenizer_free(tokenizer);

    LsimdField field;
    CHECK_OK(lsimd_copy_field(0, "a\\tb\t\\N\n", 8, out, sizeof out, &field));
    CHECK(field.length == 3 && field.used == 5 && !field.is_last && !memcmp(out, "a\tb", 3));
    CHECK(lsimd_copy_field(0, "\\N\n", 3, NULL, 0, &field) == LSIMD_OK && field.is_null &&
          field.is_last);
}

static void a_splitter_for_a_prompt(void) {
    LsimdSplitter *splitter = lsimd_splitter_new_stream(LSIMD_DIALECT_POSTGRESQL);
    CHECK_FAILS(lsimd_splitter_set_mode(splitter, LSIMD_MODE_ANSI_QUOTES), LSIMD_INVALID_ARGUMENT,
                "no such mode");
    CHECK_OK(lsimd_splitter_set_flags(splitter, LSIMD_SQL_NEED_TERMINATOR));
    LsimdPiece piece;
    char *chunk = copy_of("select 'a\n");
    CHECK_OK(lsimd_splitter_push(splitter, chunk, 10));
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_NEED_MORE);
    free(chunk);
    CHECK(lsimd_splitter_pending(splitter) == LSIMD_PENDING_QUOTE);
    CHECK_OK(lsimd_splitter_reset_stream(splitter));
    CHECK(lsimd_splitter_pending(splitter) == LSIMD_PENDING_NOTHING);

    uint64_t offset, line, column;
    CHECK_OK(lsimd_splitter_reset(splitter, " a \\q\nb; c", 10));
    CHECK_FAILS(lsimd_splitter_locate(splitter, 0, &offset, &line, &column), LSIMD_INVALID_ARGUMENT,
                "no piece");
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_OK && piece.flow == LSIMD_FLOW_QUITS);
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_OK && piece.column == 2 &&
          piece.ending == LSIMD_ENDING_TERMINATOR);
    CHECK_OK(lsimd_splitter_locate(splitter, piece.length - 1, &offset, &line, &column));
    CHECK(offset == 6 && line == 2 && column == 1);
    CHECK_FAILS(lsimd_splitter_next(splitter, &piece), LSIMD_BAD_SQL, "no terminator");
    CHECK_OK(lsimd_splitter_reset(splitter, "d;", 2));
    CHECK(lsimd_splitter_next(splitter, &piece) == LSIMD_OK && *piece.text == 'd');
    lsimd_splitter_free(splitter);
}

int main(void) {
    on_every_backend(tokens_of_a_query);
    on_every_backend(every_length);
    on_every_backend(every_capacity);
    on_every_backend(a_stream_of_tokens);
    on_every_backend(a_chunk_is_free_once_a_read_gives_0);
    on_every_backend(columns_of_a_query);
    on_every_backend(a_stream_of_pieces);
    the_table_of_a_piece();
    modes_and_values();
    a_splitter_for_a_prompt();
    names_and_bad_arguments();
    a_failure_is_not_the_end();
}
