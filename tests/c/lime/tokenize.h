/* A stand-in for Lime's header of this name: only what the adapter uses. */
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Tokenizer Tokenizer;

typedef struct Token {
    int type;
    const char *start;
    size_t length;
    uint32_t line, column;
} Token;

enum { TK_EOF = 0, TK_IDENTIFIER = -1 };
