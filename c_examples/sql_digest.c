/* Prints the fingerprint of each query and its text with every value hidden, or the groups by
 * count. Exit status: 0, or 1 if the script is cut off or is no SQL, or 2 on any other error. */
#include "server_logs.h"
#include "sql_input.h"

static const char usage[] =
    "usage: sql_digest --dialect DIALECT [OPTION]... [FILE]\n" SQL_INPUT_USAGE
    "  --lines            the input is no script: each line is a query, which may be cut short\n"
    "  -0, --null         the same, with a NUL after each query, as sql_split -0 writes them\n"
    "  --placeholders     the text may have a driver's ?, :name, %s and %(name)s\n"
    "  --summary          print the operations and their tables in place of the text\n"
    "  --json             print all that is known of a query as one line of JSON\n"
    "  --top              print each group once, after its count, the commonest first\n";

typedef struct Group {
    uint64_t hash, count;
    char *line; /* describes the group's first query */
} Group;

static SqlInput input;
static LsimdDigester *digester;
static bool wants_top, wants_summary, wants_json;
/* A hash table that is at most half full. A count of 0 marks a free slot. */
static Group *groups;
static size_t group_count, capacity;

static Group *slot_of(uint64_t hash) {
    size_t at = hash % capacity;
    while (groups[at].count != 0 && groups[at].hash != hash) at = (at + 1) % capacity;
    return &groups[at];
}

static Group *counted(uint64_t hash) {
    if (2 * group_count >= capacity) {
        Group *old = groups;
        size_t old_capacity = capacity;
        groups = allocated(calloc(capacity = 2 * capacity + 64, sizeof *groups));
        for (size_t i = 0; i < old_capacity; i++)
            if (old[i].count != 0) *slot_of(old[i].hash) = old[i];
        free(old);
    }
    Group *group = slot_of(hash);
    group->hash = hash;
    group_count += group->count++ == 0;
    return group;
}

static int commonest_first(const void *left, const void *right) {
    const Group *a = left, *b = right;
    if (a->count != b->count) return a->count > b->count ? -1 : 1;
    return a->count == 0 ? 0 : strcmp(a->line, b->line);
}

/* A digest's texts are UTF-8 with no control character, so only two bytes need an escape. */
static char *add_json_string(char *end, const char *before, const char *text) {
    end += sprintf(end, "%s\"", before);
    for (; *text != '\0'; *end++ = *text++)
        if (*text == '"' || *text == '\\') *end++ = '\\';
    *end++ = '"';
    return end;
}

/* All of an object but its opening brace. A hash is a string, since few readers keep 64 bits. */
static char *described_in_json(const LsimdDigest *digest) {
    size_t room = 256 + 2 * (digest->length + strlen(digest->operation) + strlen(digest->summary));
    for (size_t i = 0; i < digest->table_count; i++) room += 3 + 2 * strlen(digest->tables[i]);
    char *line = allocated(malloc(room)), *end = line;
    end += sprintf(end, "\"fingerprint\":\"%016llx\",\"group\":\"%016llx\"",
                   (unsigned long long)digest->fingerprint, (unsigned long long)digest->group);
    end = add_json_string(end, ",\"text\":", digest->text);
    end = add_json_string(end, ",\"operation\":", digest->operation);
    end = add_json_string(end, ",\"summary\":", digest->summary);
    end += sprintf(end, ",\"tables\":[");
    for (size_t i = 0; i < digest->table_count; i++)
        end = add_json_string(end, i == 0 ? "" : ",", digest->tables[i]);
    sprintf(end, "],\"statement_count\":%llu,\"is_broken\":%s}",
            (unsigned long long)digest->statement_count, digest->is_broken ? "true" : "false");
    return line;
}

static char *described(const LsimdDigest *digest) {
    if (wants_json) return described_in_json(digest);
    const char *text = wants_summary ? digest->summary : digest->text;
    char *line = allocated(malloc(strlen(text) + 32));
    sprintf(line, "%016llx  %s%s",
            (unsigned long long)(wants_top ? digest->group : digest->fingerprint), text,
            digest->is_broken ? " -- broken" : "");
    return line;
}

static void refuse_nul(void) {
    die("%s has a NUL: is it UTF-16, or did you mean --null?", input.path);
}

static void take_query(const char *query, size_t length) {
    LsimdDigest digest;
    check(lsimd_digest(digester, query, length, &digest));
    /* A string may hold one, but then the query is not broken. */
    if (digest.is_broken && memchr(query, '\0', length) != NULL) refuse_nul();
    if (digest.length == 0) return;
    if (wants_top) {
        Group *group = counted(digest.group);
        if (group->line == NULL) group->line = described(&digest);
        return;
    }
    char *line = described(&digest);
    printf("%s%s\n", wants_json ? "{" : "", line);
    free(line);
}

static bool take_piece(const LsimdPiece *piece) {
    if (piece->kind != LSIMD_PIECE_SQL) return true;
    /* The script may have changed it. */
    check(lsimd_digester_set_mode(digester, piece->mode));
    take_query(piece->text, piece->length);
    return true;
}

/* Takes queries that each end in this byte, or at the end of the input. */
static void take_queries(char terminator) {
    char *query = NULL;
    size_t length = 0, room = 0;
    check(lsimd_digester_set_mode(digester, input.mode));
    for (size_t count; (count = read_chunk(&input)) > 0;) {
        if (length + count > room) query = allocated(realloc(query, room = 2 * (length + count)));
        for (size_t i = 0; i < count; i++) {
            char byte = input.chunk[i];
            if (byte == terminator) take_query(query, length), length = 0;
            else if (byte == '\0') refuse_nul();
            else if (terminator == '\n' && length > 0 && query[length - 1] == '\r')
                die("%s has a bare CR; convert its line ends to LF", input.path);
            else query[length++] = byte;
        }
    }
    take_query(query, length);
    free(query);
}

/* Any bytes have a digest, so a file that is no SQL would otherwise give nonsense. */
static void refuse_other_files(char terminator) {
    static char start[sizeof input.chunk + 1];
    input.unread = read_chunk(&input);
    memcpy(start, input.chunk, input.unread);
    bool is_wide = starts_as(start, "\xFF\xFE") || starts_as(start, "\xFE\xFF") ||
                   (input.unread > 3 && start[1] == '\0' && start[3] == '\0');
    if (terminator == '\0' && is_wide) die("%s is UTF-16; convert it to UTF-8", input.path);
    const char *log = kind_of_log(start, input.dialect, input.mode);
    if (log == NULL) return;
    print_place(&input, 1);
    fprintf(stderr, " this is %s, not SQL; take its queries out, and use --lines or --null\n", log);
    exit(1);
}

int main(int argc, char **argv) {
    char terminator = ';';
    uint32_t flags = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--lines") == 0) terminator = '\n';
        else if (strcmp(argv[i], "-0") == 0 || strcmp(argv[i], "--null") == 0) terminator = '\0';
        else if (strcmp(argv[i], "--placeholders") == 0) flags |= LSIMD_DIGEST_PLACEHOLDERS;
        else if (strcmp(argv[i], "--summary") == 0) wants_summary = true;
        else if (strcmp(argv[i], "--json") == 0) wants_json = true;
        else if (strcmp(argv[i], "--top") == 0) wants_top = true;
        else take_argument(&input, argv, &i, usage);
    }
    open_input(&input, usage);
    refuse_other_files(terminator);
    digester = allocated(lsimd_digester_new(input.dialect));
    if (wants_summary || wants_json) flags |= LSIMD_DIGEST_SUMMARY;
    if (wants_top || wants_json) flags |= LSIMD_DIGEST_GROUP;
    check(lsimd_digester_set_flags(digester, flags));
    int status = 0;
    if (terminator == ';') status = split_input(&input, UINT64_MAX, take_piece);
    else take_queries(terminator);

    if (groups != NULL) qsort(groups, capacity, sizeof *groups, commonest_first);
    for (size_t i = 0; i < group_count; i++) {
        printf(wants_json ? "{\"count\":%llu,%s\n" : "%8llu  %s\n",
               (unsigned long long)groups[i].count, groups[i].line);
        free(groups[i].line);
    }
    free(groups);
    lsimd_digester_free(digester);
    finish_output();
    return status;
}
