/* Prints the SQL tokens of a file or a pipe of any size.
 * Exit status: 0, or 1 if any token is illegal, or 2 on any other error. */
#include "sql_input.h"

static const char usage[] =
    "usage: sql_tokens --dialect DIALECT [OPTION]... "
    "[FILE]\n" SQL_INPUT_USAGE "  --comments         print comments too\n"
    "  --tsv              print type, byte offset, length, line and column as numbers\n";

enum { MOST_COMPLAINTS = 10 };

static SqlInput input;

static void print_readably(const LsimdToken *token) {
    printf("%5lu:%-4lu %-11s ", (unsigned long)token->line, (unsigned long)token->column,
           lsimd_token_type_name(token->type));
    print_escaped(stdout, token->start, token->length);
    if (token->type == LSIMD_TOKEN_ILLEGAL) printf("  (%s)", lsimd_cause_message(token->cause));
    putchar('\n');
}

static void print_numbers(const LsimdToken *token, uint64_t offset) {
    int number = -token->type;
    char type[] = {'-', (char)('0' + number / 10), (char)('0' + number % 10), '\0'};
    if (number < 10) type[1] = '-';
    print_tsv(type + (number < 10), (uint64_t[]){offset, token->length, token->line, token->column},
              4);
}

/* A wrong encoding is named once, and a binary file does not fill the screen. */
static void complain(const LsimdToken *token) {
    static bool has_named[LSIMD_CAUSE_INVALID_UTF8 + 1];
    static unsigned complaints;
    bool is_encoding = token->cause == LSIMD_CAUSE_NUL || token->cause == LSIMD_CAUSE_INVALID_UTF8;
    if (complaints > MOST_COMPLAINTS || (is_encoding && has_named[token->cause])) return;
    if (is_encoding) has_named[token->cause] = true;

    print_place(&input, token->line);
    bool is_one_too_many = ++complaints > MOST_COMPLAINTS;
    fprintf(stderr, "%lu: %s", (unsigned long)token->column,
            is_one_too_many ? "more illegal tokens follow" : lsimd_cause_message(token->cause));
    if (!is_one_too_many && token->cause == LSIMD_CAUSE_UNEXPECTED_CHARACTER) {
        fputc(' ', stderr);
        print_escaped(stderr, token->start, token->length);
    }
    fputc('\n', stderr);
}

int main(int argc, char **argv) {
    bool as_tsv = false, has_illegal = false;
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--tsv") == 0) as_tsv = true;
        else if (strcmp(argv[i], "--comments") == 0) input.flags |= LSIMD_SQL_COMMENTS;
        else take_argument(&input, argv, &i, usage);
    }
    open_input(&input, usage);
    LsimdTokenizer *tokenizer = allocated(lsimd_tokenizer_new_stream(input.dialect, NULL));
    check(lsimd_tokenizer_set_flags(tokenizer, input.flags));
    check(lsimd_tokenizer_set_mode(tokenizer, input.mode));

    LsimdStatus status;
    while ((status = lsimd_tokenizer_status(tokenizer)) == LSIMD_NEED_MORE) {
        size_t length = read_chunk(&input);
        check(length > 0 ? lsimd_tokenizer_push(tokenizer, input.chunk, length)
                         : lsimd_tokenizer_finish(tokenizer));
        LsimdToken tokens[256];
        for (size_t count; (count = lsimd_tokenizer_read(tokenizer, tokens, 256)) > 0;) {
            for (const LsimdToken *token = tokens; token < tokens + count; token++) {
                if (token->cause == LSIMD_CAUSE_FAILED) break;
                if (as_tsv) print_numbers(token, lsimd_tokenizer_offset(tokenizer, token));
                else print_readably(token);
                if (token->type == LSIMD_TOKEN_ILLEGAL) complain(token), has_illegal = true;
            }
        }
    }
    finish_output();
    if (status != LSIMD_END) check(status);
    lsimd_tokenizer_free(tokenizer);
    fclose(input.file);
    return has_illegal;
}
