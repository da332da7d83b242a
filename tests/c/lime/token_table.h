/* A stand-in for Lime's header of this name: only what the adapter and the benchmarks use. */
#ifndef TOKEN_TABLE_H
#define TOKEN_TABLE_H

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INVALID_INDEX UINT32_MAX
#define LIME_RWLOCK_RDUNLOCK pthread_rwlock_unlock

typedef struct TokenDefinition {
    const char *lexeme;
    size_t lexeme_len;
    int token_code;
    uint32_t next_in_chain;
} TokenDefinition;

typedef struct TokenTable {
    TokenDefinition *tokens;
    uint32_t ntokens;
    uint32_t *hash_table;
    uint32_t hash_capacity;
    atomic_uint_fast32_t version;
    pthread_rwlock_t lock;
} TokenTable;

TokenTable *create_token_table(uint32_t capacity);
void destroy_token_table(TokenTable *table);
bool add_token(TokenTable *table, const char *word, int code, uint32_t extension);

#endif
