/* Tells a database server's log from SQL, by the first bytes of a file. */
#ifndef SERVER_LOGS_H
#define SERVER_LOGS_H

#include <ctype.h>

#include "support.h"

/* In a pattern, 9 stands for any digit. */
static inline bool starts_as(const char *text, const char *pattern) {
    for (; *pattern != '\0'; text++, pattern++)
        if (*pattern == '9' ? !isdigit((unsigned char)*text) : *text != *pattern) return false;
    return true;
}

/* Whether a line has one of these patterns before any quote or comment. */
static inline bool has_any(const char *line, const char *const *patterns) {
    for (; !strchr("\n'#", *line) && !starts_as(line, "--") && !starts_as(line, "/*"); line++)
        for (const char *const *pattern = patterns; *pattern != NULL; pattern++)
            if (starts_as(line, *pattern)) return true;
    return false;
}

/* For a line that is not the rest of an earlier entry. */
static inline const char *log_that_has(const char *line) {
    static const char *const postgresql[] = {
        "LOG:  ",     "STATEMENT:  ", "ERROR:  ", "FATAL:  ", "DETAIL:  ",
        "WARNING:  ", ",LOG,99999,",  ",ERROR,9", NULL};
    static const char *const mysql[] = {", Version: 9", "9 Query\t", "9 Connect\t", "9 Quit\t",
                                        "9 Execute\t",  "9 [Note] ", "9 [System] ", NULL};
    if (has_any(line, postgresql) || starts_as(line, "{\"timestamp\":\"9999-"))
        return "a PostgreSQL server's log";
    return has_any(line, mysql) ? "a MySQL or MariaDB server's log" : NULL;
}

/* What kind of log a text is, or NULL. A script may quote a log, so most marks count only on the
 * first line. The second counts too if it starts with a date, since the first may have been cut. */
static inline const char *kind_of_log(const char *text) {
    text += starts_as(text, "\xEF\xBB\xBF") ? 3 : 0;
    if (starts_as(text, "# Time: 9999") || starts_as(text, "# User@Host: ") ||
        strstr(text, "\n# User@Host: ") != NULL)
        return "a MySQL or MariaDB slow log";
    const char *line = text + strspn(text, "\r\n"), *kind = log_that_has(line);
    if (kind != NULL) return kind;
    if (starts_as(line, "9999-99-99")) return "a server's log";
    if (starts_as(line, "/*") || has_any(line, (const char *const[]){"stdin;", "STDIN;", NULL}))
        return NULL;
    /* PostgreSQL starts each later line of an entry with a tab. */
    while ((line = strchr(line, '\n')) != NULL && *++line == '\t') continue;
    return line != NULL && starts_as(line, "9999-99-99") ? log_that_has(line) : NULL;
}

#endif
