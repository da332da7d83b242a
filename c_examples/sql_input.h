/* The arguments that the SQL examples share, and their input. */
#ifndef SQL_INPUT_H
#define SQL_INPUT_H

#include "printing.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#define SQL_INPUT_USAGE                                                                            \
    "  DIALECT            lime, postgresql, mysql or sqlite\n"                                     \
    "  FILE               standard input if missing or -\n"                                        \
    "  --no-client-rules  the text goes straight to a server, and has no commands or COPY data\n"  \
    "  --mode MODE        what the text starts under: backslash-escapes, no-backslash-escapes "    \
    "or\n"                                                                                         \
    "                     ansi-quotes. It may be given twice.\n"                                   \
    "  --encoding NAME    sjis, big5, gbk, gb18030 or johab. Others, such as utf8, need no "       \
    "option.\n"

typedef struct SqlInput {
    LsimdDialect dialect;
    uint32_t flags, mode;
    const char *path;
    FILE *file;
    LsimdSplitter *splitter;
    char chunk[1 << 16];
    size_t unread; /* the length of a chunk that read_chunk is to give again */
} SqlInput;

static inline LsimdDialect dialect_named(const char *name) {
    if (strcmp(name, "lime") == 0) return LSIMD_DIALECT_LIME;
    if (strcmp(name, "postgresql") == 0) return LSIMD_DIALECT_POSTGRESQL;
    if (strcmp(name, "mysql") == 0) return LSIMD_DIALECT_MYSQL;
    if (strcmp(name, "sqlite") == 0) return LSIMD_DIALECT_SQLITE;
    die("the dialect must be lime, postgresql, mysql or sqlite, not '%s'", name);
    return LSIMD_DIALECT_LIME;
}

static inline uint32_t mode_named(const char *name, bool is_encoding) {
    static const struct {
        const char *name;
        uint32_t mode;
    } modes[] = {{"backslash-escapes", LSIMD_MODE_BACKSLASH_ESCAPES},
                 {"no-backslash-escapes", LSIMD_MODE_NO_BACKSLASH_ESCAPES},
                 {"ansi-quotes", LSIMD_MODE_ANSI_QUOTES},
                 {"sjis", LSIMD_MODE_SJIS},
                 {"cp932", LSIMD_MODE_SJIS},
                 {"big5", LSIMD_MODE_BIG5},
                 {"gbk", LSIMD_MODE_GBK},
                 {"gb18030", LSIMD_MODE_GBK},
                 {"johab", LSIMD_MODE_JOHAB},
                 {"utf8", 0},
                 {"latin1", 0}};
    for (size_t i = is_encoding ? 3 : 0; i < (is_encoding ? COUNT_OF(modes) : 3); i++)
        if (strcmp(name, modes[i].name) == 0) return modes[i].mode;
    die("there is no %s '%s'; see --help", is_encoding ? "encoding" : "mode", name);
    return 0;
}

/* Takes argv[*index], which the program itself did not know. */
static inline void take_argument(SqlInput *input, char **argv, int *index, const char *usage) {
    const char *argument = argv[*index];
    if (strcmp(argument, "--help") == 0) fputs(usage, stdout), finish_output(), exit(0);
    else if (strcmp(argument, "--dialect") == 0)
        input->dialect = dialect_named(option_value(argv, index));
    else if (strncmp(argument, "--dialect=", 10) == 0)
        input->dialect = dialect_named(argument + 10);
    else if (strcmp(argument, "--no-client-rules") == 0) input->flags |= LSIMD_SQL_NO_CLIENT_RULES;
    else if (strcmp(argument, "--mode") == 0)
        input->mode |= mode_named(option_value(argv, index), false);
    else if (strcmp(argument, "--encoding") == 0)
        input->mode |= mode_named(option_value(argv, index), true);
    else if (input->path == NULL && (argument[0] != '-' || argument[1] == '\0'))
        input->path = argument;
    else die("unexpected argument '%s'\n%s", argument, usage);
}

static inline void open_input(SqlInput *input, const char *usage) {
    if (input->dialect == 0)
        die("--dialect is needed, since a wrong guess would be silent\n%s", usage);
    bool is_standard = input->path == NULL || strcmp(input->path, "-") == 0;
    input->file = is_standard ? stdin : fopen(input->path, "rb");
    if (input->file == NULL) die("cannot open %s: %s", input->path, strerror(errno));
    if (is_standard) input->path = "<stdin>";
#ifdef _WIN32
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    static char output[1 << 16];
    setvbuf(stdout, output, _IOFBF, sizeof output);
}

/* The length of the next chunk, which is 0 at the end. */
static inline size_t read_chunk(SqlInput *input) {
    if (ferror(stdout)) finish_output();
    size_t length = input->unread;
    if (length == 0) length = fread(input->chunk, 1, sizeof input->chunk, input->file);
    input->unread = 0;
    if (ferror(input->file)) die("cannot read %s: %s", input->path, strerror(errno));
    return length;
}

/* Starts a message on standard error with the input's name and a line. */
static inline void print_place(const SqlInput *input, uint64_t line) {
    fflush(stdout);
    print_escaped(stderr, input->path, strlen(input->path));
    fprintf(stderr, ":%llu:", (unsigned long long)line);
}

/* Gives each piece of the input to take, until that gives false. Returns the exit status. */
static inline int split_input(SqlInput *input, uint64_t part_size,
                              bool (*take)(const LsimdPiece *)) {
    LsimdSplitter *splitter = input->splitter =
        allocated(lsimd_splitter_new_stream(input->dialect));
    check(lsimd_splitter_set_flags(splitter, input->flags));
    check(lsimd_splitter_set_mode(splitter, input->mode));
    check(lsimd_splitter_set_part_size(splitter, part_size));
    LsimdPiece piece;
    LsimdStatus status;
    while ((status = lsimd_splitter_next(splitter, &piece)) == LSIMD_NEED_MORE ||
           (status == LSIMD_OK && take(&piece))) {
        if (status == LSIMD_OK) continue;
        size_t length = read_chunk(input);
        check(length > 0 ? lsimd_splitter_push(splitter, input->chunk, length)
                         : lsimd_splitter_finish(splitter));
    }
    finish_output();
    if (status == LSIMD_BAD_SQL) {
        /* The message has the place, a colon, and the cause. */
        print_place(input, piece.line);
        fprintf(stderr, "%s (it begins at byte %llu)\n", strchr(lsimd_last_error(), ':') + 1,
                (unsigned long long)piece.offset);
    } else if (status != LSIMD_END) {
        check(status);
    }
    lsimd_splitter_free(splitter);
    fclose(input->file);
    return status != LSIMD_END;
}

#endif
