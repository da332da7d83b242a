/* A stand-in for Lime's header of this name: only what the adapter uses and defines. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "token_table.h"

typedef struct Tokenizer Tokenizer;

typedef struct Token {
    int type;
    const char *start;
    size_t length;
    uint32_t line, column;
} Token;

enum { TK_EOF = 0, TK_IDENTIFIER = -1 };

Tokenizer *tokenizer_create(TokenTable *table, const char *input, size_t length);
void tokenizer_destroy(Tokenizer *tok);
bool tokenizer_next(Tokenizer *tok, Token *out);
bool tokenizer_peek(Tokenizer *tok, Token *out);
size_t tokenizer_position(const Tokenizer *tok);
uint32_t tokenizer_line(const Tokenizer *tok);
uint32_t tokenizer_column(const Tokenizer *tok);
