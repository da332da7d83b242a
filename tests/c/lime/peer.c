/* A token table that holds no words. With the adapter, it makes a library that --peer takes. */
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

#include "token_table.h"

TokenTable *create_token_table(uint32_t capacity) { return malloc(capacity); }

void destroy_token_table(TokenTable *table) { free(table); }

bool add_token(TokenTable *table, const char *word, int code, uint32_t extension) {
    return table && word && code && !extension;
}

int lookup_token(TokenTable *table, const char *text, size_t length) {
    (void)table, (void)text, (void)length;
    return -1;
}
