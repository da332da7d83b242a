/* Times tokens and statements on each backend, beside any peers that it is given. */
#define _GNU_SOURCE
#include "sql_forms.h"
#include "sql_peers.h"

static const char usage[] =
    "bench_sql also takes:\n"
    "  FILE.sql ...         texts to time. One with postgres, regress or mysql in its name is in\n"
    "                       that dialect, and any other in SQLite's. A dump has a - in its name.\n"
    "  --peer LIB.so        Lime's tokenizer_* and token table functions\n"
    "  --swapped LIB.so     the same, on our classifier, for the short query\n"
    "  --adapter LIB.so     the same, on our adapter\n"
    "  --sqlite LIB.so      SQLite, with sqlite3GetToken visible\n"
    "  --postgresql LIB.so  libpg_query, with core_yylex visible\n"
    "  --earlier LIB.so     an earlier release of this library\n"
    "  --bytes N            the length of each made-up text: 1048576\n\n";

static const char *const words[] = {
    "SELECT", "FROM",    "WHERE", "AND",    "OR",     "NOT",   "AS",   "IN",    "IS",      "NULL",
    "LIKE",   "BETWEEN", "JOIN",  "ON",     "GROUP",  "ORDER", "BY",   "LIMIT", "INSERT",  "INTO",
    "VALUES", "UPDATE",  "SET",   "DELETE", "CREATE", "TABLE", "VIEW", "INDEX", "PRIMARY", "KEY",
    "CASE",   "WHEN",    "THEN",  "ELSE",   "END",    "CAST",  NULL};
static const char short_query[] =
    "SELECT id, name FROM users WHERE age >= 21 AND city = 'Oslo' LIMIT 10;";

/* Lime reads up to 32 bytes past its input. */
enum { PADDING = 64, CHUNK = 64 << 10 };

typedef struct Job {
    Text text;
    LsimdDialect dialect;
    const LsimdKeywords *keywords;
    const char *backend;
    const void *peer;
    uint32_t flags;
} Job;

static LsimdBenchSuite *suite;
static LsimdKeywords *keywords;
static const Lime *lime, *swapped, *adapter;
static const Release *earlier, *present;
static const Sqlite *sqlite;
static const Postgresql *postgresql;

static size_t read_all(LsimdTokenizer *tokenizer) {
    LsimdToken tokens[256];
    size_t total = 0;
    for (size_t count; (count = lsimd_tokenizer_read(tokenizer, tokens, COUNT_OF(tokens))) > 0;)
        total += count;
    return total;
}

static size_t chunk_at(Text text, size_t at) {
    return text.length - at < CHUNK ? text.length - at : CHUNK;
}

static void our_tokens(void *context) {
    const Job *job = context;
    use_backend(job->backend);
    LsimdTokenizer *tokenizer = allocated(
        lsimd_tokenizer_new(job->dialect, job->keywords, job->text.bytes, job->text.length));
    if (job->flags != 0) check(lsimd_tokenizer_set_flags(tokenizer, job->flags));
    read_all(tokenizer);
    lsimd_tokenizer_free(tokenizer);
}

static void our_columns(void *context) {
    const Job *job = context;
    use_backend(job->backend);
    LsimdTokenizer *tokenizer = allocated(
        lsimd_tokenizer_new(job->dialect, job->keywords, job->text.bytes, job->text.length));
    if (job->flags != 0) check(lsimd_tokenizer_set_flags(tokenizer, job->flags));
    for (LsimdColumns columns; lsimd_tokenizer_read_columns(tokenizer, &columns) > 0;) continue;
    lsimd_tokenizer_free(tokenizer);
}

static void our_tokens_in_chunks(void *context) {
    const Job *job = context;
    use_backend(job->backend);
    LsimdTokenizer *tokenizer = allocated(lsimd_tokenizer_new_stream(job->dialect, job->keywords));
    for (size_t at = 0; at < job->text.length; at += CHUNK) {
        check(lsimd_tokenizer_push(tokenizer, job->text.bytes + at, chunk_at(job->text, at)));
        read_all(tokenizer);
    }
    check(lsimd_tokenizer_finish(tokenizer));
    read_all(tokenizer);
    lsimd_tokenizer_free(tokenizer);
}

static void split_all(LsimdSplitter *splitter) {
    for (LsimdPiece piece; lsimd_splitter_next(splitter, &piece) == LSIMD_OK;) continue;
}

static void our_statements(void *context) {
    const Job *job = context;
    use_backend(job->backend);
    LsimdSplitter *splitter =
        allocated(lsimd_splitter_new(job->dialect, job->text.bytes, job->text.length));
    split_all(splitter);
    lsimd_splitter_free(splitter);
}

static void statements_in_chunks(const Job *job, uint64_t part_size) {
    use_backend(job->backend);
    LsimdSplitter *splitter = allocated(lsimd_splitter_new_stream(job->dialect));
    check(lsimd_splitter_set_part_size(splitter, part_size));
    for (size_t at = 0; at < job->text.length; at += CHUNK) {
        check(lsimd_splitter_push(splitter, job->text.bytes + at, chunk_at(job->text, at)));
        split_all(splitter);
    }
    check(lsimd_splitter_finish(splitter));
    split_all(splitter);
    lsimd_splitter_free(splitter);
}

static void our_statements_in_chunks(void *job) { statements_in_chunks(job, UINT64_MAX); }
static void our_statements_in_parts(void *job) { statements_in_chunks(job, 0); }

static void limes_tokens(void *context) {
    const Job *job = context;
    use_backend(job->backend);
    lsimd_bench_keep_int(lime_tokens(job->peer, job->keywords != NULL, job->text));
}

static void releases_tokens(void *context) {
    const Job *job = context;
    use_backend(job->backend);
    release_tokens(job->peer, job->dialect, job->keywords != NULL, job->text);
}

static void releases_statements(void *context) {
    const Job *job = context;
    use_backend(job->backend);
    release_statements(job->peer, job->dialect, job->text);
}

static void sqlites_tokens(void *job) {
    lsimd_bench_keep_int(sqlite_tokens(sqlite, ((Job *)job)->text));
}
static void sqlites_statements(void *job) { sqlite->complete(((Job *)job)->text.bytes); }
static void postgresqls_tokens(void *job) { postgresql_tokens(postgresql, ((Job *)job)->text); }
static void postgresqls_statements(void *job) {
    postgresql_splits(postgresql, ((Job *)job)->text.bytes);
}

static void add(const char *title, const char *name, const char *variant, LsimdBenchFn function,
                Job job) {
    char full[300];
    snprintf(full, sizeof full, "%s: %.200s", title, name);
    if (job.backend == NULL) job.backend = lsimd_usable_backend(0);
    Job *context = memcpy(lasting(sizeof job), &job, sizeof job);
    LsimdBenchOptions options = {.bytes_per_call = job.text.length};
    lsimd_bench_suite_add_variant(suite, full, variant, function, context, NULL, 0, &options);
}

static void add_backends(const char *title, const char *name, LsimdBenchFn function, Job job) {
    for (size_t i = 0; (job.backend = lsimd_usable_backend(i)) != NULL; i++)
        add(title, name, job.backend, function, job);
}

static void add_lime(const char *title, const char *name, const char *variant, const Lime *peer,
                     Job job) {
    job.peer = peer;
    if (peer != NULL) add(title, name, variant, limes_tokens, job);
}

/* The backend is the one that LIME_SIMD_BACKEND chooses, which both libraries read. */
static void add_releases(const char *title, const char *name, LsimdBenchFn function, Job job) {
    if (earlier == NULL) return;
    job.backend = lsimd_backend();
    job.peer = earlier;
    add(title, name, "earlier", function, job);
    job.peer = present;
    add(title, name, "present", function, job);
}

static void add_against_lime(const char *name, Text text, const Lime *peer) {
    for (int with_keywords = 0; with_keywords <= 1; with_keywords++) {
        Job job = {.text = text,
                   .dialect = LSIMD_DIALECT_LIME,
                   .keywords = with_keywords ? keywords : NULL};
        const char *title = with_keywords ? "keywords" : "tokens";
        add_lime(title, name, "Lime", peer, job);
        add_backends(title, name, our_tokens, job);
        add_lime(title, name, "adapter", adapter, job);
        add_releases(with_keywords ? "earlier keywords" : "earlier tokens", name, releases_tokens,
                     job);
        if (with_keywords) break;
        add_lime("columns", name, "Lime", peer, job);
        add_backends("columns", name, our_columns, job);
    }
}

/* A script's statements, with their comments, less any that PostgreSQL's scanner refuses. */
static Text for_postgresql(Text script) {
    Text text = {lasting(2 * script.length + PADDING), 0};
    LsimdSplitter *splitter =
        allocated(lsimd_splitter_new(LSIMD_DIALECT_POSTGRESQL, script.bytes, script.length));
    size_t from = 0;
    for (LsimdPiece piece; lsimd_splitter_next(splitter, &piece) == LSIMD_OK;) {
        size_t end = (size_t)piece.offset + piece.length;
        if (piece.kind == LSIMD_PIECE_SQL && end > from) {
            char *copy = memcpy(text.bytes + text.length, script.bytes + from, end - from);
            strcpy(copy + end - from, ";");
            if (postgresql_splits(postgresql, copy)) text.length += end - from + 1;
        }
        from = end + strspn(script.bytes + end, piece.kind == LSIMD_PIECE_DATA ? "\\." : ";");
    }
    text.bytes[text.length] = '\0';
    lsimd_splitter_free(splitter);
    return text;
}

static void add_file(const char *path) {
    Text file = read_file(path, PTRDIFF_MAX);
    Job job = {
        .text = {memcpy(lasting(file.length + PADDING), file.bytes, file.length), file.length}};
    free(file.bytes);
    const char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    bool is_postgresql = strstr(name, "postgres") || strstr(name, "regress"),
         is_dump = strchr(name, '-');
    job.dialect = is_postgresql           ? LSIMD_DIALECT_POSTGRESQL
                  : strstr(name, "mysql") ? LSIMD_DIALECT_MYSQL
                                          : LSIMD_DIALECT_SQLITE;

    add_lime("statements", name, "Lime's tokens", lime, job);
    if (sqlite && job.dialect == LSIMD_DIALECT_SQLITE)
        add("statements", name, "sqlite3_complete", sqlites_statements, job);
    if (postgresql && job.dialect != LSIMD_DIALECT_MYSQL && !is_dump &&
        postgresql_splits(postgresql, job.text.bytes))
        add("statements", name, "libpg_query", postgresqls_statements, job);
    add_backends("statements", name, our_statements, job);
    add_releases("earlier statements", name, releases_statements, job);
    add("chunked statements", name, "whole", our_statements, job);
    add("chunked statements", name, "64 KiB", our_statements_in_chunks, job);
    add("chunked statements", name, "64 KiB, in parts", our_statements_in_parts, job);
    add("chunked tokens", name, "whole", our_tokens, job);
    add("chunked tokens", name, "64 KiB", our_tokens_in_chunks, job);
    if (is_dump) return;

    add_against_lime(name, job.text, lime);
    if (sqlite && job.dialect == LSIMD_DIALECT_SQLITE) {
        job.keywords = sqlite->keywords;
        add("sqlite", name, "SQLite", sqlites_tokens, job);
        add_backends("sqlite", name, our_columns, job);
    }
    if (postgresql) {
        job = (Job){.text = for_postgresql(job.text),
                    .dialect = LSIMD_DIALECT_POSTGRESQL,
                    .flags = LSIMD_SQL_NO_CLIENT_RULES,
                    .keywords = postgresql->keywords};
        add("postgresql", name, "PostgreSQL", postgresqls_tokens, job);
        add_backends("postgresql", name, our_columns, job);
    }
}

/* The texts of one job have the same length, so that a ratio is one of cost for each byte. */
static void add_forms(size_t length) {
    Job job = {.text = made_up(ordinary, length), .dialect = LSIMD_DIALECT_LIME};
    add_against_lime("made-up SQL", job.text, lime);
    add("cost", "worst", "ordinary", our_tokens, job);
    for (size_t i = 0; i < COUNT_OF(worst_forms); i++) {
        Job worst = {.text = made_up(worst_forms[i].form, length),
                     .dialect = worst_forms[i].dialect};
        add("cost", "worst", worst_forms[i].form.name, our_tokens, worst);
    }
    for (size_t i = 0; i < COUNT_OF(limes_forms); i++) {
        job.text = made_up(limes_forms[i], length);
        add_lime("form", limes_forms[i].name, "Lime", lime, job);
        add_backends("form", limes_forms[i].name, our_tokens, job);
    }
    job.dialect = LSIMD_DIALECT_POSTGRESQL;
    for (size_t i = 0; i < COUNT_OF(postgresqls_forms); i++) {
        job.text = made_up(postgresqls_forms[i], length);
        add("cost", "PostgreSQL", postgresqls_forms[i].name, our_tokens, job);
    }
}

int main(int argc, char **argv) {
    static const char *const options[] = {"--peer",       "--swapped", "--adapter", "--sqlite",
                                          "--postgresql", "--bytes",   "--earlier", NULL};
    Arguments given = part_arguments(argc, argv, options, usage);
    lime = load_lime(own_option(given, "--peer"), words);
    swapped = load_lime(own_option(given, "--swapped"), words);
    adapter = load_lime(own_option(given, "--adapter"), words);
    sqlite = load_sqlite(own_option(given, "--sqlite"));
    postgresql = load_postgresql(own_option(given, "--postgresql"));
    keywords = allocated(lsimd_keywords_new());
    for (int i = 0; words[i] != NULL; i++)
        check(lsimd_keywords_add(keywords, words[i], strlen(words[i]), i + 1));

    const char *earlier_path = own_option(given, "--earlier");
    if (earlier_path != NULL) {
        earlier = load_release(open_peer(earlier_path), words);
        present = load_release(dlopen(NULL, RTLD_NOW), words);
    }

    suite = lsimd_bench_suite_new();
    for (int i = 0; i < given.own_count; i++) {
        if (given.own[i][0] == '-') i++;
        else add_file(given.own[i]);
    }
    const char *bytes = own_option(given, "--bytes");
    add_forms(bytes ? parse_count("--bytes", bytes, 1, 1 << 30) : 1 << 20);
    Text query = {strcpy(lasting(sizeof short_query + PADDING), short_query), strlen(short_query)};
    add_against_lime("70-byte query", query, swapped ? swapped : lime);

    int status = lsimd_bench_suite_main(suite, given.count, given.words);
    lsimd_bench_suite_free(suite);
    lsimd_keywords_free(keywords);
    free(given.words);
    return status;
}
