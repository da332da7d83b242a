/* Lime's 32-byte call on every backend. */
#define _GNU_SOURCE
#include "check.h"

#ifndef _WIN32
#include <sys/mman.h>
#include <unistd.h>
#endif

static void check_block(const char *input, size_t offset) {
    CharClassVector got = get_classify_func()(input, offset);
    CHECK(got.is_alpha_mask == plain_mask(input + offset, 32, 0));
    CHECK(got.is_digit_mask == plain_mask(input + offset, 32, 1));
    CHECK(got.is_space_mask == plain_mask(input + offset, 32, 2));
    CHECK(got.is_high_byte_mask == plain_mask(input + offset, 32, 3));
}

static void every_value_in_every_lane(void) {
    char buffer[64];
    for (int value = 0; value < 256; value++) {
        for (size_t lane = 0; lane < 32; lane++) {
            size_t offset = (size_t)value % 33;
            memset(buffer, "a7 \x80;"[(value + lane) % 5], sizeof buffer);
            buffer[offset + lane] = (char)value;
            check_block(buffer, offset);
        }
    }
}

#ifndef _WIN32
static void against_guard_pages(void) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    char *pages = mmap(NULL, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANON, -1, 0);
    CHECK(pages != MAP_FAILED && mprotect(pages + page, page, PROT_READ | PROT_WRITE) == 0);
    for (size_t i = 0; i < page; i++) pages[page + i] = (char)(i * 7);
    check_block(pages, page);
    check_block(pages, 2 * page - 32);
    munmap(pages, 3 * page);
}
#endif

int main(void) {
    CHECK(sizeof(CharClassVector) == 16);
    CHECK(offsetof(struct CharClassVector, is_alpha_mask) == 0);
    CHECK(offsetof(struct CharClassVector, is_digit_mask) == 4);
    CHECK(offsetof(struct CharClassVector, is_space_mask) == 8);
    CHECK(offsetof(struct CharClassVector, is_high_byte_mask) == 12);
    on_every_backend(every_value_in_every_lane);
#ifndef _WIN32
    on_every_backend(against_guard_pages);
#endif
}
