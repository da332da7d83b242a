/* What bench_sql times. Each function reads all of a job's texts, one at a time. */
#ifndef SQL_JOBS_H
#define SQL_JOBS_H

#include "sql_peers.h"

enum { CHUNK = 64 << 10 };

/* One file, or many queries. */
typedef struct Job {
    const Text *texts;
    size_t count;
    LsimdDialect dialect;
    const LsimdKeywords *keywords;
    uint32_t flags;
    bool is_reused; /* whether one tokenizer reads all the texts */
    const char *backend;
    const void *peer;
} Job;

/* The head of a function's loop over its job's texts. */
#define FOR_EACH_TEXT(context)                                                                     \
    const Job *job = context;                                                                      \
    use_backend(job->backend);                                                                     \
    for (const Text *text = job->texts; text < job->texts + job->count; text++)

/* Gives a tokenizer for a text. It is the last one, if the job reuses that. */
static inline LsimdTokenizer *begin_text(const Job *job, const Text *text, LsimdTokenizer *last) {
    if (last != NULL) {
        check(lsimd_tokenizer_reset(last, text->bytes, text->length));
        return last;
    }
    last = allocated(lsimd_tokenizer_new(job->dialect, job->keywords, text->bytes, text->length));
    if (job->flags != 0) check(lsimd_tokenizer_set_flags(last, job->flags));
    return last;
}

/* Gives the tokenizer back if the next text will use it. */
static inline LsimdTokenizer *end_text(const Job *job, const Text *text, LsimdTokenizer *used) {
    if (job->is_reused && text + 1 < job->texts + job->count) return used;
    lsimd_tokenizer_free(used);
    return NULL;
}

static inline void read_all(LsimdTokenizer *tokenizer) {
    LsimdToken tokens[256];
    while (lsimd_tokenizer_read(tokenizer, tokens, COUNT_OF(tokens)) > 0) continue;
}

static inline void our_tokens(void *context) {
    LsimdTokenizer *tokenizer = NULL;
    FOR_EACH_TEXT(context) {
        tokenizer = begin_text(job, text, tokenizer);
        read_all(tokenizer);
        tokenizer = end_text(job, text, tokenizer);
    }
}

static inline void our_columns(void *context) {
    LsimdTokenizer *tokenizer = NULL;
    FOR_EACH_TEXT(context) {
        tokenizer = begin_text(job, text, tokenizer);
        for (LsimdColumns columns; lsimd_tokenizer_read_columns(tokenizer, &columns) > 0;) continue;
        tokenizer = end_text(job, text, tokenizer);
    }
}

static inline size_t chunk_at(const Text *text, size_t at) {
    return text->length - at < CHUNK ? text->length - at : CHUNK;
}

static inline void our_tokens_in_chunks(void *context) {
    FOR_EACH_TEXT(context) {
        LsimdTokenizer *tokenizer =
            allocated(lsimd_tokenizer_new_stream(job->dialect, job->keywords));
        for (size_t at = 0; at < text->length; at += CHUNK) {
            check(lsimd_tokenizer_push(tokenizer, text->bytes + at, chunk_at(text, at)));
            read_all(tokenizer);
        }
        check(lsimd_tokenizer_finish(tokenizer));
        read_all(tokenizer);
        lsimd_tokenizer_free(tokenizer);
    }
}

static inline void split_all(LsimdSplitter *splitter) {
    for (LsimdPiece piece; lsimd_splitter_next(splitter, &piece) == LSIMD_OK;) continue;
}

static inline void our_statements(void *context) {
    FOR_EACH_TEXT(context) {
        LsimdSplitter *splitter =
            allocated(lsimd_splitter_new(job->dialect, text->bytes, text->length));
        split_all(splitter);
        lsimd_splitter_free(splitter);
    }
}

static inline void statements_in_chunks(void *context, uint64_t part_size) {
    FOR_EACH_TEXT(context) {
        LsimdSplitter *splitter = allocated(lsimd_splitter_new_stream(job->dialect));
        check(lsimd_splitter_set_part_size(splitter, part_size));
        for (size_t at = 0; at < text->length; at += CHUNK) {
            check(lsimd_splitter_push(splitter, text->bytes + at, chunk_at(text, at)));
            split_all(splitter);
        }
        check(lsimd_splitter_finish(splitter));
        split_all(splitter);
        lsimd_splitter_free(splitter);
    }
}

static inline void our_statements_in_chunks(void *job) { statements_in_chunks(job, UINT64_MAX); }
static inline void our_statements_in_parts(void *job) { statements_in_chunks(job, 0); }

static inline void rusts_tokens(void *context) {
    const Job *job = context;
    const Rust *rust = job->peer;
    rust->tokens(job->dialect, job->keywords ? rust->keywords : NULL, job->texts, job->count);
}

static inline void rusts_columns(void *context) {
    const Job *job = context;
    const Rust *rust = job->peer;
    rust->columns(job->dialect, job->keywords ? rust->keywords : NULL, job->texts, job->count,
                  job->is_reused);
}

static inline void limes_tokens(void *context) {
    FOR_EACH_TEXT(context) lime_tokens(job->peer, job->keywords != NULL, *text);
}

static inline void releases_tokens(void *context) {
    FOR_EACH_TEXT(context) release_tokens(job->peer, job->dialect, *text);
}

static inline void releases_columns(void *context) {
    FOR_EACH_TEXT(context) release_columns(job->peer, job->dialect, *text);
}

static inline void releases_statements(void *context) {
    FOR_EACH_TEXT(context) release_statements(job->peer, job->dialect, *text);
}

static inline void sqlites_tokens(void *context) {
    FOR_EACH_TEXT(context) lsimd_bench_keep_int(sqlite_tokens(job->peer, *text));
}

static inline void sqlites_statements(void *context) {
    const Sqlite *sqlite = ((Job *)context)->peer;
    FOR_EACH_TEXT(context) sqlite->complete(text->bytes);
}

static inline void postgresqls_tokens(void *context) {
    FOR_EACH_TEXT(context) postgresql_tokens(job->peer, *text);
}

static inline void postgresqls_statements(void *context) {
    FOR_EACH_TEXT(context) postgresql_splits(job->peer, text->bytes);
}

#endif
