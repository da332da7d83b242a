/* Prints the SQL tokens of a file.
 * Exit status: 0, or 1 for an open quote or comment or a wrong encoding, or 2 on any other error.
 */
#include "support.h"

static const char usage[] =
    "usage: sql_tokens [--tsv] [FILE]\n"
    "  FILE   standard input if missing or -\n"
    "  --tsv  print type, byte offset, length, line and column as numbers\n";

/* Keeps a token on one line, and keeps its bytes from steering the terminal. */
static void print_escaped(const LsimdToken *token) {
    bool is_text = token->cause != LSIMD_CAUSE_INVALID_UTF8 && token->cause != LSIMD_CAUSE_UTF16;
    for (size_t i = 0; i < token->length; i++) {
        unsigned char byte = (unsigned char)token->start[i];
        if (byte == '\n') fputs("\\n", stdout);
        else if (byte == '\r') fputs("\\r", stdout);
        else if (byte == '\t') fputs("\\t", stdout);
        else if (byte == '\\') fputs("\\\\", stdout);
        else if (byte < ' ' || byte == 0x7F || (byte > 0x7F && !is_text)) printf("\\x%02X", byte);
        else putchar(byte);
    }
}

static void print_readably(const LsimdToken *token) {
    printf("%5lu:%-4lu %-11s ", (unsigned long)token->line, (unsigned long)token->column,
           lsimd_token_type_name(token->type));
    print_escaped(token);
    if (token->type == LSIMD_TOKEN_ILLEGAL) printf("  (%s)", lsimd_cause_message(token->cause));
    putchar('\n');
}

/* A stray character is no fault of the file: `:`, `$` and `?` are part of many dialects. A NUL in
 * every other byte is a wrong encoding, and is reported once. */
static bool is_fault(const LsimdToken *token, const char *text_end, bool has_fault) {
    if (token->cause == LSIMD_CAUSE_NUL)
        return !has_fault && text_end - token->start > 2 && token->start[1] && !token->start[2];
    return token->cause != LSIMD_CAUSE_NONE && token->cause != LSIMD_CAUSE_UNEXPECTED_CHARACTER;
}

int main(int argc, char **argv) {
    bool as_tsv = false, has_fault = false;
    const char *path = NULL;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0) return fputs(usage, stdout) < 0;
        else if (strcmp(argv[i], "--tsv") == 0) as_tsv = true;
        else if (path == NULL && strncmp(argv[i], "--", 2) != 0) path = argv[i];
        else die("unexpected argument '%s'\n%s", argv[i], usage);
    }
    if (path == NULL) path = "-";
    Text text = read_file(path, PTRDIFF_MAX);

    LsimdTokenizer *tokenizer = allocated(lsimd_tokenizer_new(NULL, text.bytes, text.length));
    LsimdToken tokens[256];
    for (size_t count; (count = lsimd_tokenizer_read(tokenizer, tokens, COUNT_OF(tokens))) > 0;) {
        for (const LsimdToken *token = tokens; token < tokens + count; token++) {
            unsigned long line = token->line, column = token->column;
            size_t offset = (size_t)(token->start - text.bytes);
            if (as_tsv)
                printf("%d\t%zu\t%zu\t%lu\t%lu\n", token->type, offset, token->length, line,
                       column);
            else print_readably(token);
            if (is_fault(token, text.bytes + text.length, has_fault)) {
                fflush(stdout);
                fprintf(stderr, "%s:%lu:%lu: %s\n", strcmp(path, "-") == 0 ? "<stdin>" : path, line,
                        column, lsimd_cause_message(token->cause));
                has_fault = true;
            }
        }
    }
    lsimd_tokenizer_free(tokenizer);
    free(text.bytes);
    finish_output();
    return has_fault;
}
