/* Work of a known cost. Each step waits for the last, so 2% more steps take 2% more time. */
#ifndef STEPS_H
#define STEPS_H

#include <stddef.h>
#include <stdint.h>

static inline void take_steps(size_t steps) {
    static volatile uint64_t carried;
    uint64_t state = carried;
    for (size_t i = 0; i < steps; i++) {
        state = state * 6364136223846793005u + i;
        __asm__("" : "+r"(state)); /* or a few steps would be folded into one */
    }
    carried = state;
}

#endif
