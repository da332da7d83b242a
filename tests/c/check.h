/* What the C tests share. A failed check ends the program. */
#ifndef CHECK_H
#define CHECK_H

#include <stdlib.h>
#include <string.h>

#include <lime_simd.h>

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: failed: %s\n  backend: %s\n  last error: %s\n", __FILE__,      \
                    __LINE__, #condition, lsimd_backend(), lsimd_last_error());                    \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

#define CHECK_OK(call) CHECK((call) == LSIMD_OK)

/* The call gives this status, with a message that holds these words. */
#define CHECK_FAILS(call, status, words)                                                           \
    CHECK((call) == (status) && strstr(lsimd_last_error(), words))

static inline void on_every_backend(void (*test)(void)) {
    const char *name;
    for (size_t i = 0; (name = lsimd_usable_backend(i)) != NULL; i++) {
        CHECK_OK(lsimd_set_backend(name));
        test();
    }
}

/* Alpha, digit, space and high, as bits 0 to 3. */
static inline unsigned plain_classes(unsigned char c) {
    return ((c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z') || c == '_') |
           (c >= '0' && c <= '9') << 1 | (c == ' ' || c == '\t' || c == '\n' || c == '\r') << 2 |
           (c >= 0x80) << 3;
}

static inline uint64_t plain_mask(const char *bytes, size_t count, int class_index) {
    uint64_t mask = 0;
    for (size_t i = 0; i < count; i++)
        mask |= (uint64_t)(plain_classes((unsigned char)bytes[i]) >> class_index & 1) << i;
    return mask;
}

#endif
