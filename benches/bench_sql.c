/* Times tokens and statements on each backend, beside any peers that it is given. */
#define _GNU_SOURCE
#include <strings.h>

#include "sql_forms.h"
#include "sql_jobs.h"

static const char usage[] =
    "bench_sql also takes:\n"
    "  FILE.sql ...         texts to time. One with postgres, regress or mysql in its name is in\n"
    "                       that dialect, and any other in SQLite's. A dump has a - in its name.\n"
    "  SET.nul ...          queries that each end in a NUL, named in the same way. They are timed\n"
    "                       one at a time, and joined as a script.\n"
    "  --peer LIB.so        Lime's tokenizer_* and token table functions\n"
    "  --adapter LIB.so     the same, on our adapter\n"
    "  --rust LIB.so        benches/rust_api.rs\n"
    "  --sqlite LIB.so      SQLite, with sqlite3GetToken visible\n"
    "  --postgresql LIB.so  libpg_query, with core_yylex visible\n"
    "  --earlier LIB.so     an earlier release of this library. It may be given again.\n"
    "  --bytes N            the length of each made-up text: 1048576\n"
    "A variant that is not named after a backend uses the one that LIME_SIMD_BACKEND chooses.\n\n";

static const char *const words[] = {
    "SELECT", "FROM",    "WHERE", "AND",    "OR",     "NOT",   "AS",   "IN",    "IS",      "NULL",
    "LIKE",   "BETWEEN", "JOIN",  "ON",     "GROUP",  "ORDER", "BY",   "LIMIT", "INSERT",  "INTO",
    "VALUES", "UPDATE",  "SET",   "DELETE", "CREATE", "TABLE", "VIEW", "INDEX", "PRIMARY", "KEY",
    "CASE",   "WHEN",    "THEN",  "ELSE",   "END",    "CAST",  NULL};

/* Lime reads up to 32 bytes past its input. */
enum { PADDING = 64, MOST_RELEASES = 8 };

static LsimdBenchSuite *suite;
static LsimdKeywords *keywords;
static const char *chosen_backend;
static const Lime *lime, *adapter;
static const Rust *rust;
static const Sqlite *sqlite;
static const Postgresql *postgresql;
static const Release *releases[MOST_RELEASES + 2]; /* the earlier ones, this one, and NULL */

static Job job_of(Text text, LsimdDialect dialect) {
    const Text *texts = memcpy(lasting(sizeof text), &text, sizeof text);
    return (Job){.texts = texts, .count = 1, .dialect = dialect};
}

static void add(const char *title, const char *name, const char *variant, LsimdBenchFn function,
                Job job) {
    char full[300];
    snprintf(full, sizeof full, "%s: %.200s", title, name);
    if (job.backend == NULL) job.backend = chosen_backend;
    Job *context = memcpy(lasting(sizeof job), &job, sizeof job);
    LsimdBenchOptions options = {0};
    for (size_t i = 0; i < job.count; i++) options.bytes_per_call += job.texts[i].length;
    lsimd_bench_suite_add_variant(suite, full, variant, function, context, NULL, 0, &options);
}

static void add_backends(const char *title, const char *name, LsimdBenchFn function, Job job) {
    for (size_t i = 0; (job.backend = lsimd_usable_backend(i)) != NULL; i++)
        add(title, name, job.backend, function, job);
}

/* It adds nothing for a peer that was not given. */
static void add_peer(const char *title, const char *name, const char *variant,
                     LsimdBenchFn function, const void *peer, Job job) {
    job.peer = peer;
    if (peer != NULL) add(title, name, variant, function, job);
}

static void add_lime(const char *title, const char *name, Job job) {
    add_peer(title, name, "Lime", limes_tokens, lime, job);
}

static void add_releases(const char *title, const char *name, LsimdBenchFn function, Job job) {
    for (const Release **each = releases; *each != NULL; each++)
        if (function != releases_columns || (*each)->read_columns != NULL)
            add_peer(title, name, (*each)->version, function, *each, job);
}

static void add_against_lime(const char *name, Job job) {
    add_lime("columns", name, job);
    add_backends("columns", name, our_columns, job);
    add_releases("earlier columns", name, releases_columns, job);
    add_releases("earlier tokens", name, releases_tokens, job);
    for (int has_keywords = 0; has_keywords <= 1; has_keywords++) {
        const char *title = has_keywords ? "keywords" : "tokens";
        job.keywords = has_keywords ? keywords : NULL;
        add_lime(title, name, job);
        add_backends(title, name, our_tokens, job);
        add_peer(title, name, "adapter", limes_tokens, adapter, job);
    }
}

static void add_interfaces(const char *title, const char *name, Job job) {
    add_lime(title, name, job);
    add(title, name, "structs", our_tokens, job);
    add(title, name, "columns", our_columns, job);
    if (!job.is_reused) {
        add_peer(title, name, "adapter", limes_tokens, adapter, job);
        add_peer(title, name, "Rust tokens", rusts_tokens, rust, job);
    }
    add_peer(title, name, "Rust columns", rusts_columns, rust, job);
}

/* Gives the queries joined as a script. */
static Text add_queries(const char *name, Text set, LsimdDialect dialect) {
    Text *queries = lasting((set.length + 1) * sizeof *queries);
    Text script = {lasting(6 * (set.length + 1) + PADDING), 0};
    Job job = {.texts = queries, .dialect = dialect};
    for (char *at = set.bytes; at < set.bytes + set.length; at += strlen(at) + 1) {
        size_t length = strlen(at);
        queries[job.count++] = (Text){at, length};
        while (length > 0 && strchr("; \n", at[length - 1])) length--;
        /* Without a mark, the rest of the script would be read as COPY's rows. */
        const char *end = strncasecmp(at, "copy ", 5) == 0 ? ";\n\\.\n" : ";\n";
        script.length +=
            (size_t)sprintf(script.bytes + script.length, "%.*s%s", (int)length, at, end);
    }
    add_interfaces("queries", name, job);
    add_lime("query backends", name, job);
    add_backends("query backends", name, our_tokens, job);
    add_releases("earlier query tokens", name, releases_tokens, job);
    add_releases("earlier query columns", name, releases_columns, job);
    job.is_reused = true;
    add_interfaces("reused queries", name, job);
    job.is_reused = false, job.keywords = keywords;
    add_interfaces("queries with keywords", name, job);
    return script;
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

static void add_statements(const char *name, Job job, bool is_dump) {
    add_peer("statements", name, "Lime's tokens", limes_tokens, lime, job);
    if (job.dialect == LSIMD_DIALECT_SQLITE)
        add_peer("statements", name, "sqlite3_complete", sqlites_statements, sqlite, job);
    if (postgresql && job.dialect != LSIMD_DIALECT_MYSQL && !is_dump &&
        postgresql_splits(postgresql, job.texts->bytes))
        add_peer("statements", name, "libpg_query", postgresqls_statements, postgresql, job);
    add_backends("statements", name, our_statements, job);
    add_releases("earlier statements", name, releases_statements, job);
    add("chunked statements", name, "whole", our_statements, job);
    add("chunked statements", name, "64 KiB", our_statements_in_chunks, job);
    add("chunked statements", name, "64 KiB, in parts", our_statements_in_parts, job);
    add("chunked tokens", name, "whole", our_tokens, job);
    add("chunked tokens", name, "64 KiB", our_tokens_in_chunks, job);
}

static void add_against_databases(const char *name, Job job) {
    if (sqlite && job.dialect == LSIMD_DIALECT_SQLITE) {
        job.keywords = sqlite->keywords;
        add_peer("sqlite", name, "SQLite", sqlites_tokens, sqlite, job);
        add_backends("sqlite", name, our_columns, job);
    }
    if (postgresql) {
        job = job_of(for_postgresql(*job.texts), LSIMD_DIALECT_POSTGRESQL);
        job.flags = LSIMD_SQL_NO_CLIENT_RULES, job.keywords = postgresql->keywords;
        add_peer("postgresql", name, "PostgreSQL", postgresqls_tokens, postgresql, job);
        add_backends("postgresql", name, our_columns, job);
    }
}

static void add_file(const char *path) {
    Text file = read_file(path, PTRDIFF_MAX);
    Text text = {memcpy(lasting(file.length + PADDING), file.bytes, file.length), file.length};
    free(file.bytes);
    const char *name = file_name(path);
    const char *suffix = strstr(name, ".nul");
    bool is_postgresql = strstr(name, "postgres") || strstr(name, "regress"),
         is_dump = suffix == NULL && strchr(name, '-');
    LsimdDialect dialect = is_postgresql           ? LSIMD_DIALECT_POSTGRESQL
                           : strstr(name, "mysql") ? LSIMD_DIALECT_MYSQL
                                                   : LSIMD_DIALECT_SQLITE;
    char label[200];
    if (suffix != NULL) {
        snprintf(label, sizeof label, "%.*s", (int)(suffix - name), name);
        text = add_queries(label, text, dialect);
        snprintf(label, sizeof label, "%.*s joined", (int)(suffix - name), name);
        name = label;
    }
    Job job = job_of(text, dialect);
    add_statements(name, job, is_dump);
    if (!is_dump) add_against_lime(name, job);
    if (!is_dump && suffix == NULL) add_against_databases(name, job);
}

/* The texts of one job have the same length, so that a ratio is one of cost for each byte. */
static void add_forms(size_t length) {
    Job job = job_of(made_up(ordinary, length), LSIMD_DIALECT_LIME);
    add_against_lime("made-up SQL", job);
    add("cost", "worst", "ordinary", our_tokens, job);
    for (size_t i = 0; i < COUNT_OF(worst_forms); i++) {
        job = job_of(made_up(worst_forms[i].form, length), worst_forms[i].dialect);
        add("cost", "worst", worst_forms[i].form.name, our_tokens, job);
    }
    for (size_t i = 0; i < COUNT_OF(limes_forms); i++) {
        job = job_of(made_up(limes_forms[i], length), LSIMD_DIALECT_LIME);
        add_lime("form", limes_forms[i].name, job);
        add("form", limes_forms[i].name, "structs", our_tokens, job);
        add("form", limes_forms[i].name, "columns", our_columns, job);
    }
    for (size_t i = 0; i < COUNT_OF(postgresqls_forms); i++) {
        job = job_of(made_up(postgresqls_forms[i], length), LSIMD_DIALECT_POSTGRESQL);
        add("cost", "PostgreSQL", postgresqls_forms[i].name, our_tokens, job);
    }
}

static void load_releases(Arguments given) {
    size_t count = 0;
    for (int i = 0; i + 1 < given.own_count; i++) {
        if (strcmp(given.own[i], "--earlier") != 0) continue;
        if (count == MOST_RELEASES) die("--earlier is given over %d times", MOST_RELEASES);
        releases[count++] = load_release(open_peer(given.own[++i]));
    }
    if (count > 0) releases[count] = load_release(dlopen(NULL, RTLD_NOW));
}

int main(int argc, char **argv) {
    static const char *const options[] = {"--peer",       "--adapter", "--rust",    "--sqlite",
                                          "--postgresql", "--bytes",   "--earlier", NULL};
    Arguments given = part_arguments(argc, argv, options, usage);
    chosen_backend = lsimd_backend();
    lime = load_lime(own_option(given, "--peer"), words);
    adapter = load_lime(own_option(given, "--adapter"), words);
    rust = load_rust(own_option(given, "--rust"), words);
    sqlite = load_sqlite(own_option(given, "--sqlite"));
    postgresql = load_postgresql(own_option(given, "--postgresql"));
    load_releases(given);
    keywords = allocated(lsimd_keywords_new());
    for (int i = 0; words[i] != NULL; i++)
        check(lsimd_keywords_add(keywords, words[i], strlen(words[i]), i + 1));

    suite = lsimd_bench_suite_new();
    for (int i = 0; i < given.own_count; i++) {
        if (given.own[i][0] == '-') i++;
        else add_file(given.own[i]);
    }
    const char *bytes = own_option(given, "--bytes");
    add_forms(bytes ? parse_count("--bytes", bytes, 1, 1 << 30) : 1 << 20);

    int status = lsimd_bench_suite_main(suite, given.count, given.words);
    lsimd_bench_suite_free(suite);
    lsimd_keywords_free(keywords);
    free(given.words);
    return status;
}
