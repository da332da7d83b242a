/* Digests, keywords and placeholders, as C sees them. */
#include "check.h"

static void digests(void) {
    const char query[] = "select -1 /* a */ from t, u where b = :b";
    LsimdDigester *digester = lsimd_digester_new(LSIMD_DIALECT_POSTGRESQL);
    LsimdDigest plain, full;
    CHECK(lsimd_digest(digester, NULL, 0, &plain) == LSIMD_OK && plain.length == 0 && !*plain.text);
    CHECK_OK(lsimd_digester_set_flags(digester, LSIMD_DIGEST_PLACEHOLDERS));
    CHECK(lsimd_digest(digester, query, strlen(query), &plain) == LSIMD_OK);
    CHECK(strcmp(plain.text, "select ? from t, u where b = :b") == 0 && !plain.is_broken);
    CHECK(!*plain.summary && !*plain.operation && plain.table_count + plain.span_count == 0);

    uint32_t all = LSIMD_DIGEST_PLACEHOLDERS | LSIMD_DIGEST_SUMMARY | LSIMD_DIGEST_SPANS;
    CHECK_OK(lsimd_digester_set_flags(digester, all));
    CHECK_OK(lsimd_digester_set_limit(digester, 8));
    CHECK(lsimd_digest(digester, query, strlen(query), &full) == LSIMD_OK);
    CHECK(strcmp(full.text, "select ?") == 0 && full.length == 8 && full.is_shortened);
    CHECK(full.fingerprint == plain.fingerprint && strcmp(full.summary, "select t u") == 0);
    CHECK(full.table_count == 2 && strcmp(full.tables[1], "u") == 0);
    CHECK(full.span_count == 2 && full.spans[1].kind == LSIMD_SPAN_COMMENT);
    CHECK(full.spans[0].offset == 7 && full.spans[0].length == 2);

    const char pinned[] = "SELECT * FROM t WHERE a IN (1, -2);";
    CHECK_OK(lsimd_digest(digester, pinned, strlen(pinned), &full));
    CHECK(full.fingerprint == 0x4D96E58F1500E872u);

    CHECK(lsimd_digester_set_flags(digester, 16) == LSIMD_INVALID_ARGUMENT);
    CHECK(lsimd_digester_set_mode(digester, LSIMD_MODE_ANSI_QUOTES) == LSIMD_INVALID_ARGUMENT);
    CHECK(lsimd_digest(digester, NULL, 1, &full) != LSIMD_OK);
    CHECK(lsimd_digest(digester, query, 1, NULL) != LSIMD_OK);
    CHECK(lsimd_digest(NULL, query, 1, &full) != LSIMD_OK);
    CHECK(lsimd_digester_new((LsimdDialect)0) == NULL && strstr(lsimd_last_error(), "dialect"));
    lsimd_digester_free(digester);
    lsimd_digester_free(NULL);
}

static void groups_and_tables(void) {
    const char first[] = "begin; update S.\"Log_12\" set a = null",
               second[] = "BEGIN; UPDATE s.\"Log_34\" SET a = 1;";
    LsimdDigester *digester = lsimd_digester_new(LSIMD_DIALECT_POSTGRESQL);
    LsimdDigest one, other;
    LsimdTable table;
    CHECK(lsimd_digester_table(digester, 0, &table) == LSIMD_INVALID_ARGUMENT);
    CHECK_OK(lsimd_digest(digester, first, strlen(first), &one));
    CHECK(one.group == 0 && one.statement_count == 2 && LSIMD_DIGEST_GROUP == 8);
    CHECK_OK(lsimd_digester_set_flags(digester, LSIMD_DIGEST_GROUP));
    CHECK_OK(lsimd_digest(digester, second, strlen(second), &other));
    CHECK(other.table_count == 0 && !*other.summary);
    CHECK_OK(lsimd_digester_set_flags(digester, LSIMD_DIGEST_GROUP | LSIMD_DIGEST_SUMMARY));
    CHECK_OK(lsimd_digest(digester, first, strlen(first), &one));
    CHECK(one.group == other.group && one.fingerprint != other.fingerprint);

    CHECK_OK(lsimd_digester_table(digester, 0, &table));
    CHECK(table.database == NULL && strcmp(table.schema, "s") == 0 &&
          strcmp(table.name, "Log_12") == 0);
    CHECK(strcmp(one.tables[0], "S.\"Log_12\"") == 0);
    CHECK(lsimd_digester_table(digester, 1, &table) != LSIMD_OK &&
          strstr(lsimd_last_error(), "no such table"));
    CHECK(lsimd_digester_table(digester, 0, NULL) != LSIMD_OK &&
          strstr(lsimd_last_error(), "table"));
    CHECK(lsimd_digester_table(NULL, 0, &table) != LSIMD_OK);
    lsimd_digester_free(digester);
}

static void keywords_and_classes(void) {
    LsimdKeyword keyword;
    CHECK(lsimd_keyword_at(LSIMD_DIALECT_SQLITE, 0, &keyword) && keyword.length == 5);
    CHECK(memcmp(keyword.word, "ABORT", 5) == 0 && !keyword.is_reserved);
    CHECK(!lsimd_keyword_at(LSIMD_DIALECT_SQLITE, SIZE_MAX, &keyword));
    CHECK(lsimd_keyword_find(LSIMD_DIALECT_MYSQL, "from", 4, &keyword) && keyword.is_reserved);

    const LsimdTokenClass wanted[] = {LSIMD_TOKEN_IS_KEYWORD, LSIMD_TOKEN_IS_NAME,
                                      LSIMD_TOKEN_IS_OPERATOR, LSIMD_TOKEN_IS_VALUE};
    LsimdToken tokens[5];
    LsimdTokenizer *tokenizer = lsimd_tokenizer_new(LSIMD_DIALECT_POSTGRESQL, NULL, "or c=?", 6);
    CHECK_OK(lsimd_tokenizer_set_flags(tokenizer, LSIMD_SQL_PLACEHOLDERS));
    CHECK(lsimd_tokenizer_read(tokenizer, tokens, 5) == 4);
    for (int i = 0; i < 4; i++)
        CHECK(lsimd_token_class(LSIMD_DIALECT_POSTGRESQL, tokens[i].type, tokens[i].start,
                                tokens[i].length) == wanted[i]);
    lsimd_tokenizer_free(tokenizer);
}

int main(void) {
    digests();
    groups_and_tables();
    keywords_and_classes();
    return 0;
}
