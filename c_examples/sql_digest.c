/* Prints the fingerprint of each query and its text with every value hidden, or the shapes by
 * count. Exit status: 0, or 1 if the script is cut off or cannot be read, or 2 on any other error.
 */
#include "sql_input.h"

static const char usage[] =
    "usage: sql_digest --dialect DIALECT [OPTION]... [FILE]\n" SQL_INPUT_USAGE
    "  --lines            each line is one query, which may be cut short, and not part of a "
    "script\n"
    "  --placeholders     the text may have a driver's ?, :name, %s and %(name)s\n"
    "  --summary          print the operations and their tables in place of the text\n"
    "  --top              print each shape once, after its count, the commonest first\n";

typedef struct Shape {
    uint64_t fingerprint, count;
    char *text;
} Shape;

static SqlInput input;
static LsimdDigester *digester;
static bool wants_top, wants_summary;
/* A hash table that is at most half full. A count of 0 marks a free slot. */
static Shape *shapes;
static size_t shape_count, capacity;

static Shape *slot_of(uint64_t fingerprint) {
    size_t at = fingerprint % capacity;
    while (shapes[at].count != 0 && shapes[at].fingerprint != fingerprint) at = (at + 1) % capacity;
    return &shapes[at];
}

static void count_shape(uint64_t fingerprint, const char *text) {
    if (2 * shape_count >= capacity) {
        Shape *old = shapes;
        size_t old_capacity = capacity;
        shapes = allocated(calloc(capacity = 2 * capacity + 64, sizeof *shapes));
        for (size_t i = 0; i < old_capacity; i++)
            if (old[i].count != 0) *slot_of(old[i].fingerprint) = old[i];
        free(old);
    }
    Shape *shape = slot_of(fingerprint);
    if (shape->count++ != 0) return;
    shape->fingerprint = fingerprint;
    shape->text = strcpy(allocated(malloc(strlen(text) + 1)), text);
    shape_count++;
}

static int commonest_first(const void *left, const void *right) {
    const Shape *a = left, *b = right;
    if (a->count != b->count) return a->count > b->count ? -1 : 1;
    return a->count == 0 ? 0 : strcmp(a->text, b->text);
}

static void take_query(const char *query, size_t length) {
    LsimdDigest digest;
    check(lsimd_digest(digester, query, length, &digest));
    const char *text = wants_summary ? digest.summary : digest.text;
    if (digest.length == 0) return;
    if (wants_top) count_shape(digest.fingerprint, text);
    else
        printf("%016llx  %s%s\n", (unsigned long long)digest.fingerprint, text,
               digest.is_broken ? " -- broken" : "");
}

static bool take_piece(const LsimdPiece *piece) {
    if (piece->kind != LSIMD_PIECE_SQL) return true;
    /* The script may have changed it. */
    check(lsimd_digester_set_mode(digester, piece->mode));
    take_query(piece->text, piece->length);
    return true;
}

static void take_lines(void) {
    char *line = NULL;
    size_t length = 0, room = 0;
    check(lsimd_digester_set_mode(digester, input.mode));
    for (size_t count; (count = read_chunk(&input)) > 0;) {
        if (length + count > room) line = allocated(realloc(line, room = 2 * (length + count)));
        for (size_t i = 0; i < count; i++) {
            if (input.chunk[i] == '\0') die("%s has a NUL: is it UTF-16, or not text?", input.path);
            if (length > 0 && line[length - 1] == '\r' && input.chunk[i] != '\n')
                die("%s has a bare CR; convert its line ends to LF", input.path);
            if (input.chunk[i] != '\n') line[length++] = input.chunk[i];
            else take_query(line, length), length = 0;
        }
    }
    take_query(line, length);
    free(line);
}

int main(int argc, char **argv) {
    bool has_lines = false;
    uint32_t flags = 0;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--lines") == 0) has_lines = true;
        else if (strcmp(argv[i], "--placeholders") == 0) flags |= LSIMD_DIGEST_PLACEHOLDERS;
        else if (strcmp(argv[i], "--summary") == 0) wants_summary = true;
        else if (strcmp(argv[i], "--top") == 0) wants_top = true;
        else take_argument(&input, argv, &i, usage);
    }
    open_input(&input, usage);
    digester = allocated(lsimd_digester_new(input.dialect));
    check(lsimd_digester_set_flags(digester, flags | (wants_summary ? LSIMD_DIGEST_SUMMARY : 0)));
    int status = 0;
    if (has_lines) take_lines();
    else status = split_input(&input, UINT64_MAX, take_piece);

    if (shapes != NULL) qsort(shapes, capacity, sizeof *shapes, commonest_first);
    for (size_t i = 0; i < shape_count; i++) {
        printf("%8llu  %016llx  %s\n", (unsigned long long)shapes[i].count,
               (unsigned long long)shapes[i].fingerprint, shapes[i].text);
        free(shapes[i].text);
    }
    free(shapes);
    lsimd_digester_free(digester);
    finish_output();
    return status;
}
