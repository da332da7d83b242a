/* Lime's tokenizer API on lime-simd's tokenizer. Compile it in place of Lime's tokenize.c. */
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

/* A short input gets a small batch, since glibc allocates up to 1 KiB three times as quickly. */
enum { BATCH = 256, SMALL_BATCH = 28, SHORT_INPUT = 256 };

struct Tokenizer {
    LsimdToken *next, *end; /* the tokens not yet consumed; next[-1] is the last one that was */
    atomic_uint_fast32_t *table_version;
    uint_fast32_t batch_version; /* the table's version when the batch's names were looked up */
    TokenTable *table;
    const LsimdToken *peeked;
    LsimdTokenizer *source;
    const char *input;
    size_t capacity;
    bool has_read_all;
    LsimdToken tokens[]; /* one that was consumed, then a batch */
};

Tokenizer *tokenizer_create(TokenTable *table, const char *input, size_t length) {
    static atomic_uint_fast32_t never_changes;
    if (input == NULL && length == 0) input = "";
    size_t capacity = length < SHORT_INPUT ? SMALL_BATCH : BATCH;
    Tokenizer *tok = malloc(sizeof *tok + (1 + capacity) * sizeof(LsimdToken));
    if (tok == NULL) return NULL;
    tok->source = lsimd_tokenizer_new(LSIMD_DIALECT_LIME, NULL, input, length);
    if (tok->source == NULL) {
        free(tok);
        return NULL;
    }
    tok->tokens[0] = (LsimdToken){.start = input, .line = 1, .column = 1};
    tok->next = tok->end = tok->tokens + 1;
    tok->table_version = table != NULL ? &table->version : &never_changes;
    tok->batch_version = 0;
    tok->table = table;
    tok->peeked = NULL;
    tok->input = input;
    tok->capacity = capacity;
    tok->has_read_all = false;
    return tok;
}

void tokenizer_destroy(Tokenizer *tok) {
    if (tok != NULL) lsimd_tokenizer_free(tok->source);
    free(tok);
}

static inline unsigned char lower(char byte) {
    return (unsigned char)(byte + ((unsigned char)(byte - 'A') < 26 ? 'a' - 'A' : 0));
}

/* The first entry of a word's chain. Lime's table is keyed by FNV-1a of the word in lower case. */
static inline uint32_t chain_of(const TokenTable *table, const char *word, size_t length) {
    uint32_t hash = 2166136261u;
    for (size_t i = 0; i < length; i++) hash = (hash ^ lower(word[i])) * 16777619u;
    return table->hash_table[hash % table->hash_capacity];
}

/* lookup_token, for a caller that holds the table's lock. */
static inline int code_in(const TokenTable *table, const char *word, size_t length) {
    for (uint32_t at = chain_of(table, word, length); at != INVALID_INDEX;) {
        const TokenDefinition *entry = &table->tokens[at];
        if (entry->lexeme_len == length) {
            size_t same = 0;
            while (same < length && lower(entry->lexeme[same]) == lower(word[same])) same++;
            if (same == length) return entry->token_code;
        }
        at = entry->next_in_chain;
    }
    return -1;
}

/* Gives keywords their codes from `first` to the batch's end. The table is locked once for them
   all, since lookup_token spends most of its time on the lock. */
static NOINLINE void look_up_names(Tokenizer *tok, LsimdToken *first) {
    TokenTable *table = tok->table;
    pthread_rwlock_rdlock(&table->lock);
    tok->batch_version = atomic_load_explicit(&table->version, memory_order_relaxed);
    for (LsimdToken *token = first; token < tok->end; token++) {
        if (token->type < TK_IDENTIFIER) continue;
        int code = code_in(table, token->start, token->length);
        token->type = code >= 0 ? code : TK_IDENTIFIER;
    }
    LIME_RWLOCK_RDUNLOCK(&table->lock);
}

/* Lime's keywords can change in mid-stream. */
static inline bool is_batch_current(const Tokenizer *tok) {
    return atomic_load_explicit(tok->table_version, memory_order_acquire) == tok->batch_version;
}

/* False at the input's end, where `next` is the end token. A failed read gives an illegal token. */
static inline bool prepare_next(Tokenizer *tok) {
    if (tok->next < tok->end) {
        /* A token keeps the type that it had when it was peeked at. */
        if (!is_batch_current(tok)) look_up_names(tok, tok->next + (tok->next == tok->peeked));
        return true;
    }
    if (tok->next > tok->tokens + 1) tok->tokens[0] = tok->next[-1];
    tok->next = tok->tokens + 1;
    size_t count =
        tok->has_read_all ? 0 : lsimd_tokenizer_read(tok->source, tok->next, tok->capacity);
    tok->end = tok->next + count;
    tok->has_read_all = count < tok->capacity;
    tok->peeked = NULL;
    if (count == 0) {
        *tok->next = (LsimdToken){.start = tok->input};
        lsimd_tokenizer_end(tok->source, tok->next);
    } else if (tok->table != NULL) {
        look_up_names(tok, tok->next);
    }
    return count > 0;
}

/* Volatile keeps the loads apart. One that spans two recent stores waits for both. */
static inline void copy(const volatile LsimdToken *token, Token *out) {
    *out = (Token){token->type, token->start, token->length, token->line, token->column};
}

static NOINLINE bool next_with_care(Tokenizer *tok, Token *out) {
    bool has_token = prepare_next(tok);
    copy(tok->next++, out);
    if (!has_token) tok->end = tok->next;
    return has_token;
}

/* The common case calls nothing, and so saves no registers. */
bool tokenizer_next(Tokenizer *tok, Token *out) {
    LsimdToken *token = tok->next;
    if (LIKELY(token != tok->end) && LIKELY(is_batch_current(tok))) {
        tok->next = token + 1;
        copy(token, out);
        return true;
    }
    return next_with_care(tok, out);
}

bool tokenizer_peek(Tokenizer *tok, Token *out) {
    bool has_token = prepare_next(tok);
    tok->peeked = tok->next;
    copy(tok->next, out);
    return has_token;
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
