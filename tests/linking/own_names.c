/* A program that happens to define two of our public names. The library must not call them. */
#include <lime_simd.h>

static int calls;

const char *lsimd_last_error(void) { return calls++, "read-only"; }
const char *lsimd_backend(void) { return calls++, NULL; }

int main(void) {
    LsimdToken tokens[4];
    LsimdTokenizer *tokenizer = lsimd_tokenizer_new(LSIMD_DIALECT_SQLITE, NULL, "a, b", 4);
    size_t count = lsimd_tokenizer_read(tokenizer, tokens, 4);
    lsimd_tokenizer_free(tokenizer);
    bool all_failed = lsimd_tokenizer_new(LSIMD_DIALECT_SQLITE, NULL, NULL, 1) == NULL &&
                      lsimd_byteset_complement(NULL) != LSIMD_OK &&
                      lsimd_bench_paired(NULL, NULL, NULL, NULL, NULL, NULL) != LSIMD_OK;
    return !(count == 3 && all_failed && calls == 0);
}
