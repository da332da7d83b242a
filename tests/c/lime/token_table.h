/* A stand-in for Lime's header of this name: only what the adapter uses. */
#include <stddef.h>

typedef struct TokenTable TokenTable;

int lookup_token(TokenTable *table, const char *text, size_t length);
