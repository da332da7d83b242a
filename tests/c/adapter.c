/* The adapter, against a keyword table that counts its look-ups. */
#include "../../adapter/lime_tokenize.c"
#include "check.h"

struct TokenTable {
    char keyword;
    int code, lookups;
};

int lookup_token(TokenTable *table, const char *text, size_t length) {
    table->lookups++;
    return length == 1 && *text == table->keyword ? table->code : -1;
}

static bool is_at(const Tokenizer *tok, size_t position, uint32_t line, uint32_t column) {
    return tokenizer_position(tok) == position && tokenizer_line(tok) == line &&
           tokenizer_column(tok) == column;
}

static void keywords_change_in_mid_stream(void) {
    TokenTable table = {'z', 0, 0};
    Tokenizer *tok = tokenizer_create(&table, "a a a 1 z", 9);
    Token token;
    CHECK(tokenizer_next(tok, &token) && token.type == TK_IDENTIFIER);
    CHECK(tokenizer_peek(tok, &token) && token.type == TK_IDENTIFIER);
    table.keyword = 'a', table.code = 5;
    CHECK(tokenizer_peek(tok, &token) && token.type == TK_IDENTIFIER);
    CHECK(tokenizer_next(tok, &token) && token.type == TK_IDENTIFIER);
    CHECK(tokenizer_next(tok, &token) && token.type == 5);
    CHECK(tokenizer_next(tok, &token) && token.type == LSIMD_TOKEN_INTEGER);
    table.keyword = 'z', table.code = 0;
    CHECK(tokenizer_next(tok, &token) && token.type == 0 && token.length == 1);
    CHECK(table.lookups == 4);
    tokenizer_destroy(tok);
}

static void the_position_follows_what_is_consumed(void) {
    Tokenizer *tok = tokenizer_create(NULL, " 'a\nb' c -- d\n ", 15);
    Token token;
    CHECK(tokenizer_peek(tok, &token) && token.column == 2 && is_at(tok, 0, 1, 1));
    CHECK(tokenizer_next(tok, &token) && is_at(tok, 6, 2, 3));
    CHECK(tokenizer_next(tok, &token) && is_at(tok, 8, 2, 5));
    CHECK(!tokenizer_peek(tok, &token) && token.type == TK_EOF && is_at(tok, 8, 2, 5));
    for (int again = 0; again < 3; again++)
        CHECK(!tokenizer_next(tok, &token) && token.type == TK_EOF && token.line == 3 &&
              is_at(tok, 15, 3, 2));
    tokenizer_destroy(tok);
}

static void across_batches(void) {
    static char input[2 * (3 * BATCH + 1)];
    for (size_t i = 0; i < sizeof input; i++) input[i] = "a\n"[i % 2];
    TokenTable table = {'a', 0, 0};
    Tokenizer *tok = tokenizer_create(&table, input, sizeof input);
    Token token;
    for (uint32_t line = 1; line <= sizeof input / 2; line++) {
        table.code = (int)line;
        if (line % 511 == 1) CHECK(tokenizer_peek(tok, &token) && token.line == line);
        CHECK(tokenizer_next(tok, &token) && token.type == (int)line &&
              is_at(tok, 2 * line - 1, line, 2));
    }
    CHECK(!tokenizer_next(tok, &token) && table.lookups == sizeof input / 2);
    tokenizer_destroy(tok);
}

int main(void) {
    on_every_backend(keywords_change_in_mid_stream);
    on_every_backend(the_position_follows_what_is_consumed);
    on_every_backend(across_batches);

    Token token;
    Tokenizer *empty = tokenizer_create(NULL, NULL, 0);
    CHECK(!tokenizer_next(empty, &token) && is_at(empty, 0, 1, 1));
    tokenizer_destroy(empty);
    tokenizer_destroy(NULL);
}
