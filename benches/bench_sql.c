/* Times the SQL tokenizer on each backend, with keywords and without, on files and on one short
 * query. With a peer, each figure comes from a paired run beside it. */
#define _GNU_SOURCE
#include "../c_examples/bench_support.h"

static const char usage[] =
    "usage: bench_sql [FILE.sql ...] [--peer LIB.so] [--adapter LIB.so] [--seconds N]\n"
    "  FILE.sql   the text to time; without any, some is made up\n"
    "  --peer     a library with Lime's tokenizer_* and token table functions\n"
    "  --adapter  another such library, timed against the peer as a backend is\n"
    "  --seconds  the longest time for one figure: 1; 0 takes a single sample\n";

static const char *const words[] = {
    "SELECT", "FROM",    "WHERE",   "AND",    "OR",   "NOT",    "AS",     "IN",    "IS",
    "NULL",   "LIKE",    "BETWEEN", "JOIN",   "ON",   "GROUP",  "ORDER",  "BY",    "LIMIT",
    "INSERT", "INTO",    "VALUES",  "UPDATE", "SET",  "DELETE", "CREATE", "TABLE", "VIEW",
    "INDEX",  "PRIMARY", "KEY",     "CASE",   "WHEN", "THEN",   "ELSE",   "END",   "CAST",
};
static const char short_query[] =
    "SELECT id, name FROM users WHERE age >= 21 AND city = 'Oslo' LIMIT 10;";

/* Lime reads up to 32 bytes past its input. */
enum { PEER_PADDING = 64 };

typedef struct LimeToken {
    int type;
    const char *start;
    size_t length;
    uint32_t line, column;
} LimeToken;

typedef struct Peer {
    void *library, *table;
    void *(*create)(void *table, const char *input, size_t length);
    bool (*next)(void *tokenizer, LimeToken *out);
    void (*destroy)(void *tokenizer);
} Peer;

typedef struct Job {
    Text text;
    bool with_keywords;
    const LsimdKeywords *keywords;
    const Peer *peer; /* NULL for ours */
    size_t tokens;    /* counted by the last run */
} Job;

typedef struct Setup {
    LsimdKeywords *keywords;
    Peer peer, adapter;
    LsimdBenchOptions options;
} Setup;

static Peer load_peer(const char *path) {
    Peer peer = {.library = open_peer(path)};
    peer.create =
        (void *(*)(void *, const char *, size_t))peer_function(peer.library, "tokenizer_create");
    peer.next = (bool (*)(void *, LimeToken *))peer_function(peer.library, "tokenizer_next");
    peer.destroy = (void (*)(void *))peer_function(peer.library, "tokenizer_destroy");
    void *(*create_table)(uint32_t) =
        (void *(*)(uint32_t))peer_function(peer.library, "create_token_table");
    bool (*add)(void *, const char *, int, uint32_t) =
        (bool (*)(void *, const char *, int, uint32_t))peer_function(peer.library, "add_token");
    peer.table = allocated(create_table(64));
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (!add(peer.table, words[i], (int)i + 1, 0))
            die("%s refuses the keyword %s", path, words[i]);
    return peer;
}

static void unload_peer(Peer peer) {
    if (peer.library == NULL) return;
    ((void (*)(void *))peer_function(peer.library, "destroy_token_table"))(peer.table);
    dlclose(peer.library);
}

static void run_ours(void *context) {
    Job *job = context;
    const LsimdKeywords *keywords = job->with_keywords ? job->keywords : NULL;
    LsimdTokenizer *tokenizer = allocated(
        lsimd_tokenizer_new(LSIMD_DIALECT_LIME, keywords, job->text.bytes, job->text.length));
    LsimdToken tokens[256];
    size_t total = 0;
    for (size_t count; (count = lsimd_tokenizer_read(tokenizer, tokens, COUNT_OF(tokens))) > 0;)
        total += count;
    lsimd_tokenizer_free(tokenizer);
    job->tokens = total;
}

static void run_peer(void *context) {
    Job *job = context;
    const Peer peer = *job->peer;
    void *tokenizer = allocated(
        peer.create(job->with_keywords ? peer.table : NULL, job->text.bytes, job->text.length));
    LimeToken token;
    size_t total = 0;
    while (peer.next(tokenizer, &token)) total++;
    peer.destroy(tokenizer);
    job->tokens = total;
}

static void print_time(const Job *job, double ns) {
    if (job->text.length < 1000) printf("%7.0f ns  ", ns);
    else printf("%7.0f MB/s", (double)job->text.length / ns * 1e3);
}

static void print_row(const Setup *setup, const char *name, Job job) {
    LsimdBenchFn run = job.peer ? run_peer : run_ours;
    printf("  %-8s %-9s", name, job.with_keywords ? "keywords" : "none");
    if (setup->peer.library == NULL) {
        print_time(&job, median_ns(run, &job, setup->options));
        printf("  %zu tokens\n", job.tokens);
        return;
    }
    Job theirs = job;
    theirs.peer = &setup->peer;
    LsimdBenchComparison c = race(run_peer, &theirs, run, &job, setup->options);
    print_time(&job, c.b_ns);
    printf("   peer");
    print_time(&job, c.a_ns);
    printf("  %6.2fx [%.2f to %.2f]", 1 / c.ratio, 1 / c.ratio_high, 1 / c.ratio_low);
    if (job.tokens != theirs.tokens)
        printf("  (%zu tokens, but the peer gives %zu)", job.tokens, theirs.tokens);
    printf("\n");
}

/* Takes `text` over. */
static void time_text(const Setup *setup, const char *title, Text text) {
    text.bytes = allocated(realloc(text.bytes, text.length + PEER_PADDING));
    memset(text.bytes + text.length, 0, PEER_PADDING);
    printf("%s: %zu bytes\n", title, text.length);
    const char *name;
    for (int with_keywords = 0; with_keywords <= 1; with_keywords++) {
        Job job = {.text = text, .with_keywords = with_keywords, .keywords = setup->keywords};
        for (size_t i = 0; (name = lsimd_usable_backend(i)) != NULL; i++) {
            check(lsimd_set_backend(name));
            print_row(setup, name, job);
        }
        check(lsimd_set_backend(lsimd_usable_backend(0)));
        job.peer = &setup->adapter;
        if (setup->adapter.library) print_row(setup, "adapter", job);
    }
    free(text.bytes);
}

static Text made_up_sql(void) {
    static const char *const forms[] = {
        "SELECT o.id, c.name, sum(o.total_%u) AS revenue\nFROM orders AS o\n  JOIN customers AS c "
        "ON c.id = o.customer_id\nWHERE o.placed >= %u AND c.region IN ('north', 'east')\nGROUP BY "
        "o.id, c.name;\n",
        "INSERT INTO tracks (id, title, price) VALUES (%u, 'Caf\xC3\xA9 at ten o''clock', "
        "%u.99);\n",
        "-- Step %u: keep the totals current.\nUPDATE \"accounts\" SET balance = balance - %u "
        "WHERE closed IS NULL;\n",
        "/* Revision %u,\n   reviewed. */\nCREATE INDEX by_owner_%u ON documents (owner_id, "
        "created_at);\n",
    };
    enum { LENGTH = 1 << 18, LONGEST = 512 };
    Text text = {allocated(malloc(LENGTH + LONGEST)), 0};
    for (uint32_t state = 1; text.length < LENGTH;) {
        state = state * 1103515245u + 12345u;
        unsigned number = (state >> 8 & 0xFFFFF) >> (state >> 26 & 15);
        text.length += (size_t)snprintf(text.bytes + text.length, LONGEST, forms[state >> 30],
                                        number, number / 7);
    }
    return text;
}

int main(int argc, char **argv) {
    Setup setup = {.keywords = allocated(lsimd_keywords_new()), .options = {.max_seconds = 1}};
    int files = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) fputs(usage, stdout), exit(0);
        else if (strcmp(argv[i], "--peer") == 0) setup.peer = load_peer(option_value(argv, &i));
        else if (strcmp(argv[i], "--adapter") == 0)
            setup.adapter = load_peer(option_value(argv, &i));
        else if (strcmp(argv[i], "--seconds") == 0)
            setup.options.max_seconds =
                1e-9 + (double)parse_count("seconds", option_value(argv, &i), 0, 3600);
        else if (strncmp(argv[i], "--", 2) == 0)
            die("unexpected argument '%s'\n%s", argv[i], usage);
        else argv[files++] = argv[i];
    }
    for (size_t i = 0; i < COUNT_OF(words); i++)
        check(lsimd_keywords_add(setup.keywords, words[i], strlen(words[i]), (int)i + 1));

    for (int i = 0; i < files; i++) time_text(&setup, argv[i], read_file(argv[i], PTRDIFF_MAX));
    if (files == 0) time_text(&setup, "made-up SQL", made_up_sql());
    Text query = {allocated(strdup(short_query)), strlen(short_query)};
    time_text(&setup, "one query, set-up included", query);

    unload_peer(setup.peer);
    unload_peer(setup.adapter);
    lsimd_keywords_free(setup.keywords);
    finish_output();
}
