/* Tells a database server's log from SQL, by the first bytes of a file. */
#ifndef SERVER_LOGS_H
#define SERVER_LOGS_H

#include <ctype.h>
#include <lime_simd_sql.h>

#include "support.h"

/* In a pattern, 9 stands for any digit. */
static inline bool starts_as(const char *text, const char *pattern) {
    for (; *pattern != '\0'; text++, pattern++)
        if (*pattern == '9' ? !isdigit((unsigned char)*text) : *text != *pattern) return false;
    return true;
}

/* Whether a line has one of these patterns before anything that may start a string or a comment. */
static inline bool has_any(const char *line, const char *const *patterns) {
    for (; !strchr("\n'\"`$#", *line) && !starts_as(line, "--") && !starts_as(line, "/*"); line++)
        for (const char *const *pattern = patterns; *pattern != NULL; pattern++)
            if (starts_as(line, *pattern)) return true;
    return false;
}

#define HAS_ANY(line, ...) has_any(line, (const char *const[]){__VA_ARGS__, NULL})

/* A query that has lost its start may show a time, or a mark such as `ERROR:  `. So one of those is
 * enough only on the first line. */
static inline const char *log_that_has(const char *line, bool is_first) {
    bool has_time = HAS_ANY(line, "9:99:99"), is_likely = has_time || is_first;
    if (starts_as(line, "# User@Host: ")) return "a MySQL or MariaDB slow log";
    if (starts_as(line, "{\"timestamp\":\"9999-") ||
        (is_likely && HAS_ANY(line, "LOG:  ", "STATEMENT:  ", "ERROR:  ", "FATAL:  ", "DETAIL:  ")))
        return "a PostgreSQL server's log";
    if ((is_likely || starts_as(line, "9")) &&
        HAS_ANY(line, "9 Query\t", "9 Connect\t", "9 Prepare\t", "9 Execute\t", "9 [Note] "))
        return "a MySQL or MariaDB server's log";
    bool is_audit = starts_as(line, "{\"audit_record\"") || starts_as(line, "<AUDIT");
    return (has_time && is_first) || is_audit ? "a server's log" : NULL;
}

/* What kind of log a text is, or NULL. A script may quote a log, so only a line that starts outside
 * any string, comment, client's command or row of COPY counts. */
static inline const char *kind_of_log(const char *text, LsimdDialect dialect, uint32_t mode) {
    text += starts_as(text, "\xEF\xBB\xBF") ? 3 : 0;
    LsimdTokenizer *tokenizer = allocated(lsimd_tokenizer_new(dialect, NULL, text, strlen(text)));
    check(lsimd_tokenizer_set_flags(tokenizer, LSIMD_SQL_COMMENTS));
    check(lsimd_tokenizer_set_mode(tokenizer, mode));
    const char *kind = NULL, *last_end = text;
    LsimdColumns tokens;
    for (size_t count; !kind && (count = lsimd_tokenizer_read_columns(tokenizer, &tokens)) > 0;)
        for (size_t i = 0; !kind && i < count; i++) {
            const char *start = text + tokens.offset + tokens.starts[i];
            bool is_first = last_end == text;
            if ((is_first || memchr(last_end, '\n', (size_t)(start - last_end)) != NULL) &&
                tokens.types[i] != LSIMD_TOKEN_COMMAND && tokens.types[i] != LSIMD_TOKEN_DATA)
                kind = log_that_has(start, is_first);
            last_end = text + tokens.offset + tokens.ends[i];
        }
    lsimd_tokenizer_free(tokenizer);
    return kind;
}

#endif
