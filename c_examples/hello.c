#include <lime_simd.h>

int main(void) {
    const char block[32] = "SELECT 42 FROM t";
    CharClassVector classes = get_classify_func()(block, 0);
    printf("digits: %#x, by %s\n", (unsigned)classes.is_digit_mask, lsimd_backend());
}
