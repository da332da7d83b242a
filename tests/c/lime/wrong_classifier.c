/* Lime's ABI with wrong answers: it shows whose classifier a program ended up with. */
#include <tokenize_simd.h>

CharClassVector classify_scalar(const char *input, size_t offset) {
    (void)input, (void)offset;
    return (CharClassVector){0, 0, 0, 0};
}

ClassifyFunc get_classify_func(void) { return classify_scalar; }
