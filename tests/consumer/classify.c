/* A program that only classifies, as Lime's do. */
#include <tokenize_simd.h>

int main(void) {
    const char block[32] = "a1";
    return get_classify_func()(block, 0).is_digit_mask != 2;
}
