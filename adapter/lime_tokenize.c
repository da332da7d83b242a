/* Lime's tokenizer API on lime-simd's tokenizer. Compile it in place of Lime's tokenize.c. */
#include <limits.h>
#include <stdlib.h>

#include <lime_simd.h>

#include "token_table.h"
#include "tokenize.h"

#ifdef __GNUC__
#define NOINLINE __attribute__((noinline))
#define LIKELY(condition) __builtin_expect(condition, 1)
#else
#define NOINLINE
#define LIKELY(condition) (condition)
#endif

enum { BATCH = 256 };

struct Tokenizer {
    LsimdToken *next, *end; /* the tokens not yet consumed; next[-1] is the last one that was */
    TokenTable *table;
    int type_to_look_up; /* TK_IDENTIFIER, or without a table a type that no token has */
    const LsimdToken *peeked;
    int peeked_type;
    LsimdTokenizer *source;
    const char *input;
    LsimdToken tokens[1 + BATCH]; /* one that was consumed, then a batch */
};

Tokenizer *tokenizer_create(TokenTable *table, const char *input, size_t length) {
    if (input == NULL && length == 0) input = "";
    Tokenizer *tok = malloc(sizeof *tok);
    if (tok == NULL) return NULL;
    tok->source = lsimd_tokenizer_new(LSIMD_DIALECT_LIME, NULL, input, length);
    if (tok->source == NULL) {
        free(tok);
        return NULL;
    }
    tok->tokens[0] = (LsimdToken){.start = input, .line = 1, .column = 1};
    tok->next = tok->end = tok->tokens + 1;
    tok->table = table;
    tok->type_to_look_up = table != NULL ? TK_IDENTIFIER : INT_MIN;
    tok->peeked = NULL;
    tok->input = input;
    return tok;
}

void tokenizer_destroy(Tokenizer *tok) {
    if (tok != NULL) lsimd_tokenizer_free(tok->source);
    free(tok);
}

/* Past the input's end, the batch is one end token. A failed read gives an illegal token first. */
static NOINLINE void refill(Tokenizer *tok) {
    tok->tokens[0] = tok->next[-1];
    tok->next = tok->tokens + 1;
    size_t count = lsimd_tokenizer_read(tok->source, tok->next, BATCH);
    if (count == 0) {
        tok->next[count++] = (LsimdToken){.start = tok->input};
        lsimd_tokenizer_end(tok->source, tok->next);
    }
    tok->end = tok->next + count;
    tok->peeked = NULL;
}

static inline int type_of_name(TokenTable *table, const char *start, size_t length) {
    int code = lookup_token(table, start, length);
    return code >= 0 ? code : TK_IDENTIFIER;
}

/* Lime's keywords can change in mid-stream, so a name is looked up when it is first delivered. */
static inline int type_of_next(Tokenizer *tok) {
    if (tok->next == tok->end) refill(tok);
    const LsimdToken *token = tok->next;
    if (token->type != tok->type_to_look_up) return token->type;
    if (tok->peeked == token) return tok->peeked_type;
    return type_of_name(tok->table, token->start, token->length);
}

static inline bool deliver(const LsimdToken *token, int type, Token *out) {
    *out = (Token){type, token->start, token->length, token->line, token->column};
    return token->type != LSIMD_TOKEN_EOF;
}

static NOINLINE bool next_with_care(Tokenizer *tok, Token *out) {
    int type = type_of_next(tok);
    return deliver(tok->next++, type, out);
}

static NOINLINE bool next_name(Tokenizer *tok, Token *out) {
    deliver(tok->next++, TK_IDENTIFIER, out);
    out->type = type_of_name(tok->table, out->start, out->length);
    return true;
}

/* The common case calls nothing, and so saves no registers. */
bool tokenizer_next(Tokenizer *tok, Token *out) {
    LsimdToken *token = tok->next;
    if (LIKELY(token != tok->end) && LIKELY(token->type != tok->type_to_look_up)) {
        tok->next = token + 1;
        return deliver(token, token->type, out);
    }
    if (LIKELY(token != tok->end && token != tok->peeked)) return next_name(tok, out);
    return next_with_care(tok, out);
}

bool tokenizer_peek(Tokenizer *tok, Token *out) {
    tok->peeked_type = type_of_next(tok);
    tok->peeked = tok->next;
    return deliver(tok->next, tok->peeked_type, out);
}

size_t tokenizer_position(const Tokenizer *tok) {
    return (size_t)(tok->next[-1].start - tok->input) + tok->next[-1].length;
}

uint32_t tokenizer_line(const Tokenizer *tok) {
    uint32_t line = 0, column = 0;
    lsimd_token_end(&tok->next[-1], &line, &column);
    return line;
}

uint32_t tokenizer_column(const Tokenizer *tok) {
    uint32_t line = 0, column = 0;
    lsimd_token_end(&tok->next[-1], &line, &column);
    return column;
}
