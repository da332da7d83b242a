/* Made-up SQL. Its numbers and lengths are random, so that no branch predictor learns it. */
#ifndef SQL_FORMS_H
#define SQL_FORMS_H

#include "arguments.h"

/* In a pattern, %d is a number, %x some pairs of hex digits, %w a word, %u a word that is not
 * ASCII, and %t a text of 40 to 350 bytes. The text is made of patterns picked at random. */
typedef struct Form {
    const char *name;
    const char *patterns[4];
} Form;

static const Form ordinary = {
    "ordinary",
    {"SELECT o.id, c.%w, sum(o.%w) AS revenue\nFROM orders AS o\n  JOIN %w AS c ON c.id = "
     "o.%w\nWHERE o.placed >= %d AND c.region IN ('%w', '%w')\nGROUP BY o.id;\n",
     "INSERT INTO %w (id, %w, price) VALUES (%d, '%u at ten o''clock', %d.99);\n",
     "-- Step %d: keep %w current.\nUPDATE \"%w\" SET %w = %w - %d WHERE closed IS NULL;\n",
     "/* Revision %d,\n   %w. */\nCREATE INDEX %w ON %w (owner_id, %w);\n"}};

static const Form limes_forms[] = {
    {"exponents", {"(%d.%de-%d, %de%d, .%d),\n", "(%d.%de+%d, %d.%dE%d),\n"}},
    {"hex and blobs", {"(0x%x, X'%x%x', x'%x'),\n", "(X'%x', 0x%x),\n"}},
    {"non-ASCII names", {"SELECT %u, %u FROM %u;\n", "SELECT %u.%u FROM %u WHERE %u = %d;\n"}},
    {"long strings", {"(%d, '%t'),\n"}},
    {"long comments", {"/* %t */ SELECT %d;\n", "-- %t\nSELECT %w;\n"}},
    {"quoted names",
     {"SELECT \"%w\".\"%w\", \"%w\" FROM \"%w\";\n", "SELECT [%w].[%w] FROM `%w`;\n"}},
};

static const Form postgresqls_forms[] = {
    {"plain forms", {"SELECT '%w %w', %w + %d, %w = %w;\n", "SELECT %w, '%w' FROM %w;\n"}},
    {"escapes", {"SELECT E'%w\\'%w\\n', %w + %d, %w = %w;\n", "SELECT %w, E'\\\\%w' FROM %w;\n"}},
    {"dollar quotes", {"SELECT $a$%w %w$a$, %w + %d, %w = %w;\n", "SELECT %w, $$%w$$ FROM %w;\n"}},
    {"two-byte operators",
     {"SELECT '%w %w'||%w, %w + %d, %w<=%w;\n", "SELECT %w||%w, '%w' FROM %w;\n"}},
    {"casts", {"SELECT '%w %w'::%w, %w + %d, %w::%w;\n", "SELECT %w::%w, '%w' FROM %w;\n"}},
    {"parameters", {"SELECT $1, %w + $2, %w = $13;\n", "SELECT %w, $1 FROM %w;\n"}},
    {"long operators",
     {"SELECT '%w %w', %w ->> %d, %w @> %w;\n", "SELECT %w !~~* '%w' FROM %w;\n"}},
};

/* The costliest texts that we know, byte for byte. */
static const struct {
    LsimdDialect dialect;
    Form form;
} worst_forms[] = {
    {LSIMD_DIALECT_LIME, {"ill-formed UTF-8", {"\xE9\xFF\xC0\x80"}}},
    {LSIMD_DIALECT_LIME, {"one-byte tokens", {"(,);"}}},
    {LSIMD_DIALECT_LIME, {"refused operators", {"<!,"}}},
    {LSIMD_DIALECT_LIME, {"junk after numbers", {"1z,"}}},
    {LSIMD_DIALECT_LIME, {"empty brackets", {"[],"}}},
    {LSIMD_DIALECT_POSTGRESQL, {"signs", {"+-"}}},
    {LSIMD_DIALECT_POSTGRESQL, {"dollar openers", {"$a$ "}}},
    {LSIMD_DIALECT_POSTGRESQL, {"nested comments", {"/*"}}},
    {LSIMD_DIALECT_MYSQL, {"variables", {"@@a,"}}},
    {LSIMD_DIALECT_SQLITE, {"bare sigils", {":,"}}},
};

static inline uint32_t random_below(uint32_t bound) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(state >> 33) % bound;
}

static inline char *fill_in(char *out, char kind) {
    static const char *const foreign[] = {"\xC3\xA9", "\xD0\xB6", "\xE5\x90\x8D", "\xCE\xB1", "a"};
    uint32_t count = kind == 'd'   ? 1 + random_below(5)
                     : kind == 'x' ? 2 + 2 * random_below(6)
                     : kind == 't' ? 40 + random_below(311)
                                   : 2 + random_below(9);
    for (uint32_t i = 0; i < count; i++) {
        if (kind == 'd') *out++ = (char)('0' + random_below(10));
        else if (kind == 'x') *out++ = "0123456789ABCDEF"[random_below(16)];
        else if (kind == 'u') out += sprintf(out, "%s", foreign[random_below(5)]);
        else if (kind == 't' && random_below(6) == 0) *out++ = ' ';
        else *out++ = (char)('a' + random_below(26));
    }
    return out;
}

/* At least `length` bytes, with NULs after them. */
static inline Text made_up(Form form, size_t length) {
    uint32_t patterns = 1;
    while (patterns < COUNT_OF(form.patterns) && form.patterns[patterns] != NULL) patterns++;
    char *text = lasting(length + 4096), *out = text;
    while (out < text + length)
        for (const char *in = form.patterns[random_below(patterns)]; *in != '\0'; in++) {
            if (*in == '%') out = fill_in(out, *++in);
            else *out++ = *in;
        }
    return (Text){text, (size_t)(out - text)};
}

#endif
