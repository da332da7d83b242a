/* Stands for Lime's tokenizer, in an archive whose own classifier finds no digit. */
#include <tokenize_simd.h>

uint32_t host_digits(void) {
    const char block[32] = "123";
    return get_classify_func()(block, 0).is_digit_mask;
}
