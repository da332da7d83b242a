/* Whole buffers and byte sets. Buffers are of exact size, so that valgrind sees a stray byte. */
#include "check.h"

static void every_length(void) {
    LsimdByteSet digits, others;
    CHECK_OK(lsimd_byteset_init(&digits, NULL, 0));
    CHECK_OK(lsimd_byteset_add_range(&digits, '0', '9'));
    others = digits;
    CHECK_OK(lsimd_byteset_complement(&others));

    for (size_t length = 1; length <= 260; length++) {
        size_t blocks = (length + 63) / 64;
        char *input = malloc(length);
        LsimdMasks *masks = malloc(blocks * sizeof *masks);
        uint64_t *members = malloc(blocks * sizeof *members);
        CHECK(input && masks && members);
        for (size_t i = 0; i < length; i++) input[i] = (char)(i * 37 + length);
        CHECK_OK(lsimd_classify(input, length, masks, blocks));
        CHECK_OK(lsimd_match(&digits, input, length, members, blocks));
        for (size_t i = 0; i < blocks; i++) {
            const char *block = input + i * 64;
            size_t count = i + 1 < blocks ? 64 : length - i * 64;
            CHECK(masks[i].alpha == plain_mask(block, count, 0) &&
                  masks[i].digit == plain_mask(block, count, 1));
            CHECK(masks[i].space == plain_mask(block, count, 2) &&
                  masks[i].high == plain_mask(block, count, 3));
            CHECK(members[i] == masks[i].digit);
        }

        memset(input, '7', length);
        CHECK(lsimd_span(&digits, input, length) == length &&
              lsimd_cspan(&others, input, length) == length);
        input[length - 1] = '\0';
        CHECK(lsimd_span(&digits, input, length) == length - 1);
        CHECK(lsimd_cspan(&others, input, length) == length - 1);
        free(input), free(masks), free(members);
    }
}

static void bad_arguments(void) {
    LsimdByteSet set;
    LsimdMasks masks = {1, 2, 3, 4};
    uint64_t members = 5;
    char input[65] = "a";
    CHECK_OK(lsimd_byteset_init(&set, "\0\xFF", 2));
    CHECK(lsimd_span(&set, "\xFF\0a", 3) == 2);

    CHECK_OK(lsimd_classify(NULL, 0, NULL, 0));
    CHECK_OK(lsimd_match(&set, NULL, 0, NULL, 0));
    CHECK(lsimd_span(&set, NULL, 0) == 0 && lsimd_cspan(&set, NULL, 0) == 0);
    CHECK(lsimd_span(NULL, input, 1) == 0 && lsimd_cspan(&set, NULL, 1) == 0);
    CHECK_FAILS(lsimd_classify(input, 65, &masks, 1), LSIMD_BUFFER_TOO_SMALL, "64 bytes");
    CHECK_FAILS(lsimd_match(&set, input, 65, &members, 1), LSIMD_BUFFER_TOO_SMALL, "64 bytes");
    CHECK_FAILS(lsimd_classify(NULL, 1, &masks, 1), LSIMD_INVALID_ARGUMENT, "input is NULL");
    CHECK_FAILS(lsimd_classify(input, 1, NULL, 1), LSIMD_INVALID_ARGUMENT, "out is NULL");
    CHECK_FAILS(lsimd_classify(input, (size_t)-1, &masks, 1), LSIMD_LIMIT_EXCEEDED, "length");
    CHECK_FAILS(lsimd_match(NULL, input, 1, &members, 1), LSIMD_INVALID_ARGUMENT, "set is NULL");
    CHECK_FAILS(lsimd_byteset_init(&set, NULL, 1), LSIMD_INVALID_ARGUMENT, "members is NULL");
    CHECK_FAILS(lsimd_byteset_add_range(&set, 'z', 'a'), LSIMD_INVALID_ARGUMENT, "range");
    CHECK_FAILS(lsimd_byteset_complement(NULL), LSIMD_INVALID_ARGUMENT, "set is NULL");
    CHECK(masks.alpha == 1 && masks.high == 4 && members == 5);
}

int main(void) {
    on_every_backend(every_length);
    bad_arguments();
}
