/* Times digests of queries that vary, so that no branch is learned, beside any peers. */
#define _GNU_SOURCE
#include "arguments.h"

static const char usage[] = "bench_digest also takes:\n"
                            "  --postgresql LIB.so  libpg_query, for pg_query_normalize\n"
                            "  --peer LIB.so        a library with digest_all(queries, lengths, "
                            "count), named by its file.\n"
                            "                       It may be given several times.\n"
                            "  --queries N          how many of each length: 2000\n\n";

typedef struct Queries {
    const char **texts;
    size_t *lengths, count, bytes;
} Queries;

typedef void (*DigestAll)(const char **queries, const size_t *lengths, size_t count);

typedef struct Job {
    Queries queries;
    const char *backend;
    LsimdDigester *digester;
    DigestAll digest_all;
} Job;

typedef struct Normalized {
    char *text;
    void *error;
} Normalized;

static Normalized (*normalize)(const char *);
static void (*free_normalized)(Normalized);
static LsimdBenchSuite *suite;

static unsigned below(unsigned bound) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (unsigned)(state >> 33) % bound;
}

#define PICK(choices) choices[below(COUNT_OF(choices))]

/* In a form, C is a column, T a table, V a value, L a list of values and W a condition, each after
 * a %. Both PostgreSQL and MySQL take the result. */
static char *expand(char *end, const char *form) {
    static const char *const columns[] = {
        "id",           "user_id", "name",        "email",
        "created_at",   "status",  "total_cents", "o.shipping_address_id",
        "u.last_login", "sku",     "tenant_id",   "deleted_at"};
    static const char *const tables[] = {"users", "orders", "order_items", "app.sessions",
                                         "events"};
    static const char *const strings[] = {"'active'",
                                          "'2024-05-17 10:00:00'",
                                          "'O''Neill'",
                                          "'ann@example.com'",
                                          "'6f1c2a9e-77b0-4c55-9d3e-0a4be1f3c2d8'",
                                          "'%phone%'",
                                          "12.50"};
    static const char *const conditions[] = {"%C = %V",
                                             "%C = %V",
                                             "%C >= %V",
                                             "%C IN (%L)",
                                             "%C IS NULL",
                                             "%C BETWEEN %V AND %V",
                                             "(%C <> %V OR %C = %C)",
                                             "lower(%C) LIKE %V"};
    for (; *form != '\0'; form++) {
        if (*form != '%') *end++ = *form;
        else if (*++form == 'C') end += sprintf(end, "%s", PICK(columns));
        else if (*form == 'T') end += sprintf(end, "%s", PICK(tables));
        else if (*form == 'W') end = expand(end, PICK(conditions));
        else if (*form == 'L') end = expand(end, below(4) == 0 ? "%V" : "%V, %L");
        else if (below(2) == 0) end += sprintf(end, "%s", PICK(strings));
        else end += sprintf(end, "%u", below(10u << below(20)));
    }
    return end;
}

static char *short_query(char *end) {
    static const char *const forms[] = {"SELECT %C, %C FROM %T WHERE %W AND %W LIMIT 10",
                                        "SELECT count(*) FROM %T WHERE %W AND %W",
                                        "UPDATE %T SET name = %V, status = %V WHERE %W",
                                        "INSERT INTO %T (id, name, status) VALUES (%V, %V, %V)",
                                        "DELETE FROM %T WHERE %W AND %W",
                                        "SELECT * FROM %T WHERE %W ORDER BY %C DESC LIMIT 50"};
    return expand(end, PICK(forms));
}

static char *long_query(char *start) {
    static const char *const outputs[] = {", %C", ", %C", ", %C AS label", ", coalesce(%C, %V)"};
    char *end = expand(start, "SELECT %C"), *goal = start + 1000 + below(900);
    for (unsigned i = 5 + below(20); i > 0; i--) end = expand(end, PICK(outputs));
    end = expand(end, "\nFROM %T u");
    for (unsigned i = 1 + below(4); i > 0; i--) end = expand(end, "\n  LEFT JOIN %T o ON %C = %C");
    for (end = expand(end, "\nWHERE %W"); end < goal;) end = expand(end, "\n  AND %W");
    return expand(end, "\nORDER BY %C LIMIT 100");
}

static char *many_rows(char *start) {
    char *end = expand(start, "INSERT INTO %T VALUES (%V, %V, %V, %V, %V)");
    while (end < start + (1 << 20)) end = expand(end, ",\n(%V, %V, %V, %V, %V)");
    return end;
}

static Queries made_by(char *(*write)(char *), size_t count) {
    Queries made = {lasting(count * sizeof(char *)), lasting(count * sizeof(size_t)), count, 0};
    char *text = lasting(4096 * count + (2 << 20));
    for (size_t i = 0; i < count; i++) {
        made.texts[i] = text;
        made.bytes += made.lengths[i] = (size_t)(write(text) - text);
        text += made.lengths[i] + 1;
    }
    return made;
}

static void ours(void *context) {
    const Job *job = context;
    use_backend(job->backend);
    LsimdDigest digest;
    for (size_t i = 0; i < job->queries.count; i++)
        check(lsimd_digest(job->digester, job->queries.texts[i], job->queries.lengths[i], &digest));
}

static void our_columns(void *context) {
    const Job *job = context;
    use_backend(job->backend);
    LsimdTokenizer *tokenizer = allocated(lsimd_tokenizer_new(
        LSIMD_DIALECT_POSTGRESQL, NULL, job->queries.texts[0], job->queries.lengths[0]));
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

static void add(const char *name, const char *variant, LsimdBenchFn function, Job job) {
    LsimdBenchOptions options = {.bytes_per_call = job.queries.bytes};
    Job *context = memcpy(lasting(sizeof job), &job, sizeof job);
    lsimd_bench_suite_add_variant(suite, name, variant, function, context, NULL, 0, &options);
}

/* A digester keeps the backend that it was made on. */
static void add_ours(const char *name, const char *variant, uint32_t flags, Job job) {
    use_backend(job.backend);
    job.digester = allocated(lsimd_digester_new(LSIMD_DIALECT_POSTGRESQL));
    check(lsimd_digester_set_flags(job.digester, flags));
    add(name, variant, ours, job);
}

static void add_all(const char *name, Queries queries, Arguments given) {
    Job job = {.queries = queries};
    if (normalize != NULL) add(name, "libpg_query", libpg_querys, job);
    for (int i = 0; i + 1 < given.own_count; i++) {
        if (strcmp(given.own[i], "--peer") != 0) continue;
        const char *path = given.own[i + 1], *slash = strrchr(path, '/');
        job.digest_all = (DigestAll)peer_function(open_peer(path), "digest_all");
        add(name, slash ? slash + 1 : path, peers, job);
    }
    for (size_t i = 0; (job.backend = lsimd_usable_backend(i)) != NULL; i++)
        add_ours(name, job.backend, 0, job);
    job.backend = lsimd_usable_backend(0);
    add_ours(name, "with the summary", LSIMD_DIGEST_SUMMARY, job);
    add_ours(name, "with placeholders", LSIMD_DIGEST_PLACEHOLDERS, job);
}

int main(int argc, char **argv) {
    static const char *const options[] = {"--postgresql", "--peer", "--queries", NULL};
    Arguments given = part_arguments(argc, argv, options, usage);
    const char *path = own_option(given, "--postgresql"), *text = own_option(given, "--queries");
    size_t count = text ? parse_count("--queries", text, 1, 100000) : 2000;
    if (path != NULL) {
        void *library = open_peer(path);
        normalize = (Normalized(*)(const char *))peer_function(library, "pg_query_normalize");
        free_normalized =
            (void (*)(Normalized))peer_function(library, "pg_query_free_normalize_result");
    }
    suite = lsimd_bench_suite_new();
    add_all("digests: 100 bytes", made_by(short_query, count), given);
    add_all("digests: 1 to 2 KB", made_by(long_query, count), given);
    Job rows = {.queries = made_by(many_rows, 1), .backend = lsimd_usable_backend(0)};
    add("rows: 1 MB INSERT", "columns", our_columns, rows);
    add_ours("rows: 1 MB INSERT", "digest", 0, rows);
    int status = lsimd_bench_suite_main(suite, given.count, given.words);
    lsimd_bench_suite_free(suite);
    free(given.words);
    return status;
}
