/* The tokenizer through its C API. Buffers are of exact size, so that valgrind sees a stray byte.
 */
#include "check.h"

static const char query[] =
    "Select 1.5, 'caf\xC3\xA9' <> x -- why\r\n/* a\n b */ FROM \"t\" WHERE n = 0x1F; 'open\nend";

static void tokens_of_a_query(void) {
    static const struct {
        int type;
        const char *text;
        uint32_t line, column;
    } expected[] = {
        {0, "Select", 1, 1},
        {LSIMD_TOKEN_FLOAT, "1.5", 1, 8},
        {LSIMD_TOKEN_COMMA, ",", 1, 11},
        {LSIMD_TOKEN_STRING, "'caf\xC3\xA9'", 1, 13},
        {LSIMD_TOKEN_NE, "<>", 1, 20},
        {LSIMD_TOKEN_IDENTIFIER, "x", 1, 23},
        {7, "FROM", 3, 7},
        {LSIMD_TOKEN_DQUOTE_ID, "\"t\"", 3, 12},
        {LSIMD_TOKEN_IDENTIFIER, "WHERE", 3, 16},
        {LSIMD_TOKEN_IDENTIFIER, "n", 3, 22},
        {LSIMD_TOKEN_EQ, "=", 3, 24},
        {LSIMD_TOKEN_INTEGER, "0x1F", 3, 26},
        {LSIMD_TOKEN_SEMICOLON, ";", 3, 30},
        {LSIMD_TOKEN_ILLEGAL, "'open\nend", 3, 32},
    };
    LsimdKeywords *keywords = lsimd_keywords_new();
    CHECK_OK(lsimd_keywords_add(keywords, "SELECT", 6, 0));
    CHECK_OK(lsimd_keywords_add(keywords, "fromage", 4, 7));
    LsimdTokenizer *tokenizer = lsimd_tokenizer_new(keywords, query, strlen(query));
    LsimdToken tokens[20], end;
    CHECK_FAILS(lsimd_tokenizer_end(tokenizer, &end), LSIMD_INVALID_ARGUMENT, "not reached");
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 3) == 3);
    CHECK(lsimd_tokenizer_read(tokenizer, tokens + 3, 17) == 11);
    CHECK(lsimd_tokenizer_read(tokenizer, &end, 1) == 0);
    for (size_t i = 0; i < 14; i++) {
        CHECK(tokens[i].type == expected[i].type && tokens[i].length == strlen(expected[i].text));
        CHECK(memcmp(tokens[i].start, expected[i].text, tokens[i].length) == 0);
        CHECK(tokens[i].line == expected[i].line && tokens[i].column == expected[i].column);
        CHECK(tokens[i].cause == (i == 13 ? LSIMD_CAUSE_OPEN_STRING : LSIMD_CAUSE_NONE));
    }
    uint32_t line, column;
    CHECK_OK(lsimd_token_end(&tokens[3], &line, &column));
    CHECK(line == 1 && column == 19);
    CHECK_OK(lsimd_tokenizer_end(tokenizer, &end));
    CHECK(end.type == LSIMD_TOKEN_EOF && end.start == query + strlen(query) && end.line == 4 &&
          end.column == 4);
    lsimd_tokenizer_free(tokenizer);
    lsimd_keywords_free(keywords);
}

static void every_length(void) {
    LsimdTokenizer *tokenizer = lsimd_tokenizer_new(NULL, NULL, 0);
    CHECK(tokenizer != NULL);
    for (size_t length = 1; length <= 260; length++) {
        size_t count = (length + 2) / 3;
        char *input = malloc(length);
        LsimdToken *tokens = malloc(count * sizeof *tokens);
        CHECK(input && tokens);
        for (size_t i = 0; i < length; i++) input[i] = "ab "[i % 3];
        CHECK_OK(lsimd_tokenizer_reset(tokenizer, input, length));
        CHECK(lsimd_tokenizer_read(tokenizer, tokens, count) == count);
        for (size_t i = 0; i < count; i++)
            CHECK(tokens[i].start == input + 3 * i && tokens[i].column == 3 * i + 1);
        CHECK(lsimd_tokenizer_read(tokenizer, tokens, count) == 0);
        free(input), free(tokens);
    }
    lsimd_tokenizer_free(tokenizer);
}

static void names_and_bad_arguments(void) {
    CHECK(strcmp(lsimd_token_type_name(LSIMD_TOKEN_IDENTIFIER), "IDENTIFIER") == 0);
    CHECK(strcmp(lsimd_token_type_name(LSIMD_TOKEN_ILLEGAL), "ILLEGAL") == 0);
    CHECK(strcmp(lsimd_token_type_name(INT32_MAX), "KEYWORD") == 0);
    CHECK(strcmp(lsimd_token_type_name(INT32_MIN), "UNKNOWN") == 0);
    CHECK(strstr(lsimd_cause_message(LSIMD_CAUSE_UTF16), "UTF-16") &&
          *lsimd_cause_message(99) == '\0');

    LsimdKeywords *keywords = lsimd_keywords_new();
    CHECK_OK(lsimd_keywords_add(keywords, "as", 2, 1));
    CHECK_FAILS(lsimd_keywords_add(keywords, "AS", 2, 2), LSIMD_DUPLICATE, "\"AS\"");
    CHECK_FAILS(lsimd_keywords_add(keywords, "by", 2, -2), LSIMD_INVALID_ARGUMENT, "-2");
    CHECK_FAILS(lsimd_keywords_add(keywords, NULL, 0, 2), LSIMD_INVALID_ARGUMENT, "empty");
    CHECK_FAILS(lsimd_keywords_add(NULL, "by", 2, 2), LSIMD_INVALID_ARGUMENT, "keywords is NULL");
    lsimd_keywords_free(keywords);

    LsimdToken token;
    LsimdTokenizer *tokenizer = lsimd_tokenizer_new(NULL, "a", 1);
    CHECK_FAILS(lsimd_tokenizer_new(NULL, NULL, 1), NULL, "input is NULL");
    CHECK_FAILS(lsimd_tokenizer_read(NULL, &token, 1), 0, "tokenizer is NULL");
    CHECK_FAILS(lsimd_tokenizer_read(tokenizer, NULL, 1), 0, "out is NULL");
    CHECK_FAILS(lsimd_tokenizer_reset(tokenizer, NULL, 1), LSIMD_INVALID_ARGUMENT, "input is NULL");
    CHECK(lsimd_tokenizer_read(tokenizer, NULL, 0) == 0 &&
          lsimd_tokenizer_read(tokenizer, &token, 1) == 1);
    lsimd_tokenizer_free(tokenizer);
    lsimd_tokenizer_free(NULL);
    lsimd_keywords_free(NULL);
}

int main(void) {
    on_every_backend(tokens_of_a_query);
    on_every_backend(every_length);
    names_and_bad_arguments();
}
