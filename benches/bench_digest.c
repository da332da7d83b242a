/* Times digests of real queries, beside any peers. */
#define _GNU_SOURCE
#include <strings.h>

#include "arguments.h"

static const char usage[] =
    "bench_digest also takes:\n"
    "  SET.nul ...          queries that each end in a NUL. One with mysql in its name is in that\n"
    "                       dialect, one with sqlite in that, and any other in PostgreSQL's. One\n"
    "                       with driver in its name has placeholders.\n"
    "  FILE.sql ...         a script, named in the same way, whose statements are the queries\n"
    "  --postgresql LIB.so  libpg_query, for pg_query_normalize\n"
    "  --peer LIB.so        a library with digest_all(queries, lengths, count), named by its "
    "file.\n"
    "                       It may be given again.\n"
    "  --earlier LIB.so     an earlier release of this library\n"
    "A variant that is not named after a backend uses the one that LIME_SIMD_BACKEND chooses.\n\n";

typedef struct Queries {
    const char **texts;
    size_t *lengths, count, bytes;
    LsimdDialect dialect;
} Queries;

typedef void (*DigestAll)(const char **queries, const size_t *lengths, size_t count);

typedef struct Job {
    Queries queries;
    const char *backend;
    LsimdDigester *digester;
    __typeof__(lsimd_digest) *digest;
    DigestAll digest_all;
} Job;

typedef struct Normalized {
    char *text;
    void *error;
} Normalized;

static Normalized (*normalize)(const char *);
static void (*free_normalized)(Normalized);
static LsimdBenchSuite *suite;
static const char *chosen_backend;

/* Each gets a NUL after it. */
static void add_query(Queries *queries, const char *text, size_t length) {
    queries->texts[queries->count] = memcpy(lasting(length + 1), text, length);
    queries->bytes += queries->lengths[queries->count++] = length;
}

static Queries empty_queries(size_t most, LsimdDialect dialect) {
    return (Queries){lasting(most * sizeof(char *)), lasting(most * sizeof(size_t)), 0, 0, dialect};
}

static Queries read_queries(const char *path, const char *name) {
    LsimdDialect dialect = strstr(name, "mysql")    ? LSIMD_DIALECT_MYSQL
                           : strstr(name, "sqlite") ? LSIMD_DIALECT_SQLITE
                                                    : LSIMD_DIALECT_POSTGRESQL;
    Text file = read_file(path, PTRDIFF_MAX);
    Queries queries = empty_queries(file.length + 1, dialect);
    if (strstr(name, ".nul") != NULL) {
        for (size_t at = 0, length; at < file.length; at += length + 1)
            add_query(&queries, file.bytes + at,
                      length = strnlen(file.bytes + at, file.length - at));
    } else {
        LsimdSplitter *splitter = allocated(lsimd_splitter_new(dialect, file.bytes, file.length));
        for (LsimdPiece piece; lsimd_splitter_next(splitter, &piece) == LSIMD_OK;)
            if (piece.kind == LSIMD_PIECE_SQL) add_query(&queries, piece.text, piece.length);
        lsimd_splitter_free(splitter);
    }
    free(file.bytes);
    if (queries.count == 0) die("%s has no query", path);
    return queries;
}

/* The rows of an INSERT, from the first opener to the last closer. Empty for another statement. */
static Text rows_of(const char *text, size_t length, LsimdDialect dialect) {
    Text rows = {NULL, 0};
    if (strncasecmp(text, "insert", 6) != 0) return rows;
    LsimdTokenizer *tokenizer = allocated(lsimd_tokenizer_new(dialect, NULL, text, length));
    LsimdToken token;
    while (lsimd_tokenizer_read(tokenizer, &token, 1) == 1 &&
           !(token.length == 6 && strncasecmp(token.start, "values", 6) == 0))
        continue;
    for (int depth = 0; lsimd_tokenizer_read(tokenizer, &token, 1) == 1;) {
        depth += token.type == LSIMD_TOKEN_LPAREN;
        if (depth == 0 && token.type != LSIMD_TOKEN_COMMA) break;
        if (rows.bytes == NULL) rows.bytes = (char *)token.start;
        rows.length = (size_t)(token.start + token.length - rows.bytes);
        depth -= token.type == LSIMD_TOKEN_RPAREN;
    }
    lsimd_tokenizer_free(tokenizer);
    return rows;
}

/* The INSERT with the most bytes of rows, which are repeated up to 1 MB. None if there is no such.
 */
static Queries long_insert(Queries queries) {
    Queries made = empty_queries(1, queries.dialect);
    Text most = {NULL, 0};
    const char *head = NULL;
    for (size_t i = 0; i < queries.count; i++) {
        Text rows = rows_of(queries.texts[i], queries.lengths[i], queries.dialect);
        if (rows.length > most.length) most = rows, head = queries.texts[i];
    }
    if (head == NULL) return made;
    size_t length = (size_t)(most.bytes - head) + most.length;
    char *text = memcpy(allocated(malloc((1 << 20) + length + 1)), head, length);
    for (; length < 1 << 20; length += 1 + most.length) {
        text[length] = ',';
        memcpy(text + length + 1, most.bytes, most.length);
    }
    add_query(&made, text, length);
    free(text);
    return made;
}

static void ours(void *context) {
    const Job *job = context;
    use_backend(job->backend);
    LsimdDigest digest;
    for (size_t i = 0; i < job->queries.count; i++)
        check(job->digest(job->digester, job->queries.texts[i], job->queries.lengths[i], &digest));
}

static void our_columns(void *context) {
    const Job *job = context;
    use_backend(job->backend);
    LsimdTokenizer *tokenizer = allocated(lsimd_tokenizer_new(
        job->queries.dialect, NULL, job->queries.texts[0], job->queries.lengths[0]));
    for (LsimdColumns columns; lsimd_tokenizer_read_columns(tokenizer, &columns) > 0;) continue;
    lsimd_tokenizer_free(tokenizer);
}

static void libpg_querys(void *context) {
    const Job *job = context;
    for (size_t i = 0; i < job->queries.count; i++) {
        Normalized result = normalize(job->queries.texts[i]);
        if (result.error != NULL) die("libpg_query refuses %s", job->queries.texts[i]);
        free_normalized(result);
    }
}

static void peers(void *context) {
    const Job *job = context;
    job->digest_all(job->queries.texts, job->queries.lengths, job->queries.count);
}

static void add(const char *title, const char *name, const char *variant, LsimdBenchFn function,
                Job job) {
    char full[300];
    snprintf(full, sizeof full, "%s: %.200s", title, name);
    LsimdBenchOptions options = {.bytes_per_call = job.queries.bytes};
    Job *context = memcpy(lasting(sizeof job), &job, sizeof job);
    lsimd_bench_suite_add_variant(suite, full, variant, function, context, NULL, 0, &options);
}

/* A digester keeps the backend that it was made on. */
static void add_ours(const char *title, const char *name, const char *variant, uint32_t flags,
                     Job job) {
    use_backend(job.backend);
    job.digester = allocated(lsimd_digester_new(job.queries.dialect));
    check(lsimd_digester_set_flags(job.digester, flags));
    add(title, name, variant, ours, job);
}

static void add_earlier(const char *name, const char *path, uint32_t flags, Job job) {
    void *library = open_peer(path);
    job.digest = (__typeof__(lsimd_digest) *)peer_function(library, "lsimd_digest");
    job.digester = allocated(((__typeof__(lsimd_digester_new) *)peer_function(
        library, "lsimd_digester_new"))(job.queries.dialect));
    check(((__typeof__(lsimd_digester_set_flags) *)peer_function(
        library, "lsimd_digester_set_flags"))(job.digester, flags));
    add("earlier digests", name, "earlier", ours, job);
}

static void add_all(const char *name, Queries queries, Arguments given) {
    Job job = {.queries = queries, .backend = chosen_backend, .digest = lsimd_digest};
    uint32_t flags = strstr(name, "driver") != NULL ? LSIMD_DIGEST_PLACEHOLDERS : 0;
    /* It would refuse the others. */
    if (normalize != NULL && queries.dialect == LSIMD_DIALECT_POSTGRESQL && flags == 0) {
        add("libpg_query", name, "pg_query_normalize", libpg_querys, job);
        add_ours("libpg_query", name, "digest", 0, job);
        add_ours("libpg_query", name, "with summary and group",
                 LSIMD_DIGEST_SUMMARY | LSIMD_DIGEST_GROUP, job);
    }
    if (own_option(given, "--peer") != NULL)
        add_ours("digest peers", name, "lime-simd", flags, job);
    for (int i = 0; i + 1 < given.own_count; i++) {
        if (strcmp(given.own[i], "--peer") != 0) continue;
        const char *path = given.own[i + 1];
        char *peer = strcpy(lasting(strlen(path) + 1), file_name(path));
        peer[strcspn(peer, ".")] = '\0';
        job.digest_all = (DigestAll)peer_function(open_peer(path), "digest_all");
        add("digest peers", name, peer, peers, job);
    }
    if (own_option(given, "--earlier") != NULL) {
        add_earlier(name, own_option(given, "--earlier"), flags, job);
        add_ours("earlier digests", name, "this", flags, job);
    }
    add_ours("digest options", name, "none", 0, job);
    add_ours("digest options", name, "placeholders", LSIMD_DIGEST_PLACEHOLDERS, job);
    add_ours("digest options", name, "summary", flags | LSIMD_DIGEST_SUMMARY, job);
    add_ours("digest options", name, "summary and group",
             flags | LSIMD_DIGEST_SUMMARY | LSIMD_DIGEST_GROUP, job);
    Job each = job;
    for (size_t i = 0; (each.backend = lsimd_usable_backend(i)) != NULL; i++)
        add_ours("digest backends", name, each.backend, flags, each);
    if ((job.queries = long_insert(queries)).count == 0) return;
    add("1 MB INSERT", name, "columns", our_columns, job);
    add_ours("1 MB INSERT", name, "digest", flags, job);
}

int main(int argc, char **argv) {
    static const char *const options[] = {"--postgresql", "--peer", "--earlier", NULL};
    Arguments given = part_arguments(argc, argv, options, usage);
    const char *path = own_option(given, "--postgresql");
    if (path != NULL) {
        void *library = open_peer(path);
        normalize = (Normalized(*)(const char *))peer_function(library, "pg_query_normalize");
        free_normalized =
            (void (*)(Normalized))peer_function(library, "pg_query_free_normalize_result");
    }
    suite = lsimd_bench_suite_new();
    chosen_backend = lsimd_backend();
    bool has_queries = false;
    for (int i = 0; i < given.own_count; i += 1 + is_among(given.own[i], options)) {
        if (is_among(given.own[i], options)) continue;
        char *name = strcpy(lasting(strlen(given.own[i]) + 1), file_name(given.own[i]));
        Queries queries = read_queries(given.own[i], name);
        if (strstr(name, ".nul") != NULL) *strstr(name, ".nul") = '\0';
        add_all(name, queries, given);
        has_queries = true;
    }
    if (!has_queries && !is_among("--help", (const char *const *)argv))
        die("no queries were given\n%s", usage);
    int status = lsimd_bench_suite_main(suite, given.count, given.words);
    lsimd_bench_suite_free(suite);
    free(given.words);
    return status;
}
