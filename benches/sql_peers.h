/* Other scanners, each from a shared library that has the functions named here. */
#ifndef SQL_PEERS_H
#define SQL_PEERS_H

#include "arguments.h"

/* Gives a field the library's function of this name. */
#define BIND(field, library, name)                                                                 \
    memcpy(&(field), &(AnyFunction){peer_function(library, name)}, sizeof(field))

typedef struct LimeToken {
    int type;
    const char *start;
    size_t length;
    uint32_t line, column;
} LimeToken;

typedef struct Lime {
    void *table;
    void *(*create)(void *table, const char *input, size_t length);
    bool (*next)(void *tokenizer, LimeToken *out);
    void (*destroy)(void *tokenizer);
} Lime;

#if defined(__ELF__) && !RTLD_DEEPBIND
#include <link.h>

/* Without RTLD_DEEPBIND, a library's calls go to our functions unless it is marked symbolic. */
static inline bool calls_its_own(void *library) {
    struct link_map *map;
    if (dlinfo(library, RTLD_DI_LINKMAP, &map) != 0) return false;
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == DT_SYMBOLIC ||
            (entry->d_tag == DT_FLAGS && (entry->d_un.d_val & DF_SYMBOLIC)))
            return true;
    return false;
}
#else
static inline bool calls_its_own(void *library) { return library != NULL; }
#endif

static inline Lime *load_lime(const char *path, const char *const *words) {
    if (path == NULL) return NULL;
    void *library = open_peer(path), *(*create_table)(uint32_t);
    bool (*add)(void *, const char *, int, uint32_t);
    Lime *lime = lasting(sizeof *lime);
    if (!calls_its_own(library))
        die("%s could call our classifier in place of its own: link it with -Wl,-Bsymbolic", path);
    if (dlsym(library, "get_classify_func") != NULL) peer_classifier(library);
    BIND(lime->create, library, "tokenizer_create");
    BIND(lime->next, library, "tokenizer_next");
    BIND(lime->destroy, library, "tokenizer_destroy");
    BIND(create_table, library, "create_token_table");
    BIND(add, library, "add_token");
    lime->table = allocated(create_table(64));
    for (int i = 0; words[i] != NULL; i++)
        if (!add(lime->table, words[i], i + 1, 0)) die("%s refuses the keyword %s", path, words[i]);
    return lime;
}

static inline size_t lime_tokens(const Lime *peer, bool with_keywords, Text text) {
    const Lime lime = *peer;
    void *tokenizer =
        allocated(lime.create(with_keywords ? lime.table : NULL, text.bytes, text.length));
    LimeToken token;
    size_t total = 0;
    while (lime.next(tokenizer, &token)) total++;
    lime.destroy(tokenizer);
    return total;
}

/* A release of this library. */
typedef struct Release {
    const char *version;
    LsimdTokenizer *(*new_tokenizer)(LsimdDialect, const LsimdKeywords *, const char *, size_t);
    size_t (*read)(LsimdTokenizer *, LsimdToken *, size_t);
    size_t (*read_columns)(LsimdTokenizer *, LsimdColumns *); /* NULL before 1.1 */
    void (*free_tokenizer)(LsimdTokenizer *);
    LsimdSplitter *(*new_splitter)(LsimdDialect, const char *, size_t);
    LsimdStatus (*next)(LsimdSplitter *, LsimdPiece *);
    void (*free_splitter)(LsimdSplitter *);
} Release;

static inline Release *load_release(void *library) {
    Release *release = lasting(sizeof *release);
    const char *(*version)(void);
    BIND(version, library, "lsimd_version");
    release->version = version();
    if (dlsym(library, "lsimd_tokenizer_read_columns") != NULL)
        BIND(release->read_columns, library, "lsimd_tokenizer_read_columns");
    BIND(release->new_tokenizer, library, "lsimd_tokenizer_new");
    BIND(release->read, library, "lsimd_tokenizer_read");
    BIND(release->free_tokenizer, library, "lsimd_tokenizer_free");
    BIND(release->new_splitter, library, "lsimd_splitter_new");
    BIND(release->next, library, "lsimd_splitter_next");
    BIND(release->free_splitter, library, "lsimd_splitter_free");
    return release;
}

static inline void release_tokens(const Release *release, LsimdDialect dialect, Text text) {
    LsimdTokenizer *tokenizer =
        allocated(release->new_tokenizer(dialect, NULL, text.bytes, text.length));
    for (LsimdToken tokens[256]; release->read(tokenizer, tokens, COUNT_OF(tokens)) > 0;) continue;
    release->free_tokenizer(tokenizer);
}

static inline void release_columns(const Release *release, LsimdDialect dialect, Text text) {
    LsimdTokenizer *tokenizer =
        allocated(release->new_tokenizer(dialect, NULL, text.bytes, text.length));
    for (LsimdColumns columns; release->read_columns(tokenizer, &columns) > 0;) continue;
    release->free_tokenizer(tokenizer);
}

static inline void release_statements(const Release *release, LsimdDialect dialect, Text text) {
    LsimdSplitter *splitter = allocated(release->new_splitter(dialect, text.bytes, text.length));
    for (LsimdPiece piece; release->next(splitter, &piece) == LSIMD_OK;) continue;
    release->free_splitter(splitter);
}

/* benches/rust_api.rs */
typedef struct Rust {
    const void *keywords;
    void (*tokens)(LsimdDialect, const void *keywords, const Text *queries, size_t count);
    void (*columns)(LsimdDialect, const void *keywords, const Text *queries, size_t count,
                    bool is_reused);
} Rust;

static inline Rust *load_rust(const char *path, const char *const *words) {
    if (path == NULL) return NULL;
    void *library = open_peer(path), *(*new_keywords)(const Text *, size_t);
    Rust *rust = lasting(sizeof *rust);
    BIND(rust->tokens, library, "rust_tokens");
    BIND(rust->columns, library, "rust_columns");
    BIND(new_keywords, library, "rust_keywords");
    size_t count = 0;
    while (words[count] != NULL) count++;
    Text *texts = lasting(count * sizeof *texts);
    for (size_t i = 0; i < count; i++) texts[i] = (Text){(char *)words[i], strlen(words[i])};
    rust->keywords = new_keywords(texts, count);
    return rust;
}

typedef struct Sqlite {
    LsimdKeywords *keywords;
    int64_t (*get_token)(const char *text, int *type);
    int (*complete)(const char *text);
} Sqlite;

static inline Sqlite *load_sqlite(const char *path) {
    if (path == NULL) return NULL;
    void *library = open_peer(path);
    Sqlite *sqlite = lasting(sizeof *sqlite);
    int (*keyword)(int, const char **, int *), length;
    BIND(sqlite->get_token, library, "sqlite3GetToken");
    BIND(sqlite->complete, library, "sqlite3_complete");
    BIND(keyword, library, "sqlite3_keyword_name");
    sqlite->keywords = allocated(lsimd_keywords_new());
    const char *word;
    for (int i = 0; keyword(i, &word, &length) == 0; i++)
        check(lsimd_keywords_add(sqlite->keywords, word, (size_t)length, i));
    return sqlite;
}

static inline size_t sqlite_tokens(const Sqlite *sqlite, Text text) {
    int64_t (*get_token)(const char *, int *) = sqlite->get_token;
    size_t total = 0;
    int type;
    for (const char *at = text.bytes; *at != '\0'; total++) at += get_token(at, &type);
    return total;
}

typedef struct PgSplit {
    void *statements;
    int count;
    char *messages;
    void *error;
} PgSplit;

typedef struct PgKeywords {
    const char *text;
    const uint16_t *offsets;
    AnyFunction hash;
    int count, longest;
} PgKeywords;

/* libpg_query, with its internal functions visible. */
typedef struct Postgresql {
    LsimdKeywords *keywords;
    const PgKeywords *words;
    const void *codes;
    void *(*enter)(void), (*leave)(void *context);
    void *(*start)(const char *text, void *extra, const PgKeywords *words, const void *codes);
    int (*next)(void *value, int *place, void *scanner);
    PgSplit (*split)(const char *text);
    void (*free_split)(PgSplit split);
} Postgresql;

static inline Postgresql *load_postgresql(const char *path) {
    if (path == NULL) return NULL;
    void *library = open_peer(path);
    Postgresql *pg = lasting(sizeof *pg);
    pg->words = (const void *)(uintptr_t)peer_function(library, "ScanKeywords");
    pg->codes = (const void *)(uintptr_t)peer_function(library, "ScanKeywordTokens");
    BIND(pg->enter, library, "pg_query_enter_memory_context");
    BIND(pg->leave, library, "pg_query_exit_memory_context");
    BIND(pg->start, library, "scanner_init");
    BIND(pg->next, library, "core_yylex");
    BIND(pg->split, library, "pg_query_split_with_scanner");
    BIND(pg->free_split, library, "pg_query_free_split_result");
    pg->keywords = allocated(lsimd_keywords_new());
    for (int i = 0; i < pg->words->count; i++) {
        const char *word = pg->words->text + pg->words->offsets[i];
        check(lsimd_keywords_add(pg->keywords, word, strlen(word), i));
    }
    return pg;
}

/* False if the scanner refuses the text, which would end the program in postgresql_tokens. */
static inline bool postgresql_splits(const Postgresql *pg, const char *text) {
    PgSplit split = pg->split(text);
    pg->free_split(split);
    return split.error == NULL;
}

static inline size_t postgresql_tokens(const Postgresql *pg, Text text) {
    void *context = pg->enter(), *extra[64] = {0}, *value[4];
    void *scanner = pg->start(text.bytes, extra, pg->words, pg->codes);
    size_t total = 0;
    for (int place; pg->next(value, &place, scanner) != 0;) total++;
    pg->leave(context);
    return total;
}

#endif
