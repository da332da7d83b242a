/* The adapter, against a stand-in for Lime's keyword table. */
#define _POSIX_C_SOURCE 200809L
#include "../../adapter/lime_tokenize.c"
#include "check.h"
#include "lime/peer.c"

static bool is_at(const Tokenizer *tok, size_t position, uint32_t line, uint32_t column) {
    return tokenizer_position(tok) == position && tokenizer_line(tok) == line &&
           tokenizer_column(tok) == column;
}

static void keywords_change_in_mid_stream(void) {
    TokenTable *table = create_token_table(1);
    Tokenizer *tok = tokenizer_create(table, "a a A 1 a z", 11);
    Token token;
    CHECK(tokenizer_next(tok, &token) && token.type == TK_IDENTIFIER);
    CHECK(tokenizer_peek(tok, &token) && token.type == TK_IDENTIFIER);
    CHECK(add_token(table, "a", 5, 0) && add_token(table, "1", 6, 0));
    CHECK(tokenizer_peek(tok, &token) && token.type == TK_IDENTIFIER);
    CHECK(tokenizer_next(tok, &token) && token.type == TK_IDENTIFIER);
    CHECK(tokenizer_next(tok, &token) && token.type == 5);
    CHECK(tokenizer_next(tok, &token) && token.type == LSIMD_TOKEN_INTEGER);
    CHECK(add_token(table, "a", -7, 0) && add_token(table, "Z", 0, 0));
    CHECK(tokenizer_next(tok, &token) && token.type == TK_IDENTIFIER);
    CHECK(tokenizer_next(tok, &token) && token.type == 0 && token.length == 1);
    tokenizer_destroy(tok);
    destroy_token_table(table);
}

/* The hashes are FNV-1a's published values for "a" and "foobar". */
static void words_are_in_the_chains_of_their_hashes(void) {
    static uint32_t chains[101];
    for (uint32_t i = 0; i < 101; i++) chains[i] = i;
    TokenTable table = {.hash_table = chains, .hash_capacity = 101};
    CHECK(chain_of(&table, "A", 1) == 0xE40C292Cu % 101);
    CHECK(chain_of(&table, "fooBAR", 6) == 0xBF9CF968u % 101);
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

static void across_batches(size_t lines) {
    static char input[2 * (3 * BATCH + 1)];
    for (size_t i = 0; i < sizeof input; i++) input[i] = "a\n"[i % 2];
    TokenTable *table = create_token_table(1);
    CHECK(add_token(table, "a", 0, 0));
    Tokenizer *tok = tokenizer_create(table, input, 2 * lines);
    Token token;
    for (uint32_t line = 1; line <= lines; line++) {
        if (line % 100 == 0) CHECK(add_token(table, "a", (int)line / 100, 0));
        if (line % 511 == 1) CHECK(tokenizer_peek(tok, &token) && token.line == line);
        CHECK(tokenizer_next(tok, &token) && token.type == (int)line / 100 &&
              is_at(tok, 2 * line - 1, line, 2));
    }
    CHECK(!tokenizer_next(tok, &token) && token.type == TK_EOF && token.line == lines + 1);
    tokenizer_destroy(tok);
    destroy_token_table(table);
}

static void across_batches_of_both_sizes(void) {
    for (size_t extra = 0; extra < 2; extra++) {
        across_batches(3 * SMALL_BATCH + extra);
        across_batches(3 * BATCH + extra);
    }
}

int main(void) {
    on_every_backend(keywords_change_in_mid_stream);
    on_every_backend(the_position_follows_what_is_consumed);
    on_every_backend(across_batches_of_both_sizes);
    words_are_in_the_chains_of_their_hashes();

    Token token;
    Tokenizer *empty = tokenizer_create(NULL, NULL, 0);
    CHECK(!tokenizer_next(empty, &token) && is_at(empty, 0, 1, 1));
    tokenizer_destroy(empty);
    tokenizer_destroy(NULL);
}
