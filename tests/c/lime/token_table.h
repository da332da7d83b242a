/* A stand-in for Lime's header of this name: only what the adapter and the benchmarks use. */
#ifndef TOKEN_TABLE_H
#define TOKEN_TABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct TokenTable TokenTable;

TokenTable *create_token_table(uint32_t capacity);
void destroy_token_table(TokenTable *table);
bool add_token(TokenTable *table, const char *word, int code, uint32_t extension);
int lookup_token(TokenTable *table, const char *text, size_t length);

#endif
