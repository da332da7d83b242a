/* A token table with one chain. With the adapter, it makes a library that --peer takes. */
#include <stdlib.h>
#include <string.h>

#include "token_table.h"

enum { MOST_WORDS = 256 };

typedef struct OneChain {
    TokenTable table;
    TokenDefinition tokens[MOST_WORDS];
    uint32_t head;
} OneChain;

TokenTable *create_token_table(uint32_t capacity) {
    (void)capacity;
    OneChain *chain = calloc(1, sizeof *chain);
    if (chain == NULL) return NULL;
    chain->head = INVALID_INDEX;
    chain->table.tokens = chain->tokens;
    chain->table.hash_table = &chain->head;
    chain->table.hash_capacity = 1;
    pthread_rwlock_init(&chain->table.lock, NULL);
    return &chain->table;
}

void destroy_token_table(TokenTable *table) { free(table); }

/* The word is not copied. It hides any earlier entry for the same word. */
bool add_token(TokenTable *table, const char *word, int code, uint32_t extension) {
    (void)extension;
    if (table->ntokens == MOST_WORDS) return false;
    table->tokens[table->ntokens] = (TokenDefinition){word, strlen(word), code, *table->hash_table};
    *table->hash_table = table->ntokens++;
    table->version++;
    return true;
}
