/* Something to time: four sorts of 32-bit keys, and fresh keys for them. */
#ifndef SORTS_H
#define SORTS_H

#include <stdlib.h>

#include <lime_simd.h>

enum { MOST_KEYS = 8192 };

#define KEYS(input) ((uint32_t *)((LsimdBenchInput *)(input))->data)
#define COUNT(input) (((LsimdBenchInput *)(input))->size)

static inline void random_keys(LsimdBenchInput *input) {
    uint64_t state = input->seed;
    for (size_t i = 0; i < input->size; i++) {
        state = state * 6364136223846793005u + 1;
        KEYS(input)[i] = (uint32_t)(state >> 32);
    }
}

static inline int compare_keys(const void *a, const void *b) {
    uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
    return (x > y) - (x < y);
}

static inline void library_sort(uint32_t *keys, size_t count) {
    qsort(keys, count, sizeof *keys, compare_keys);
}

static inline void insertion_sort(uint32_t *keys, size_t count) {
    for (size_t i = 1; i < count; i++) {
        uint32_t key = keys[i];
        size_t at = i;
        for (; at > 0 && keys[at - 1] > key; at--) keys[at] = keys[at - 1];
        keys[at] = key;
    }
}

static inline void quicksort(uint32_t *keys, size_t count) {
    if (count < 2) return;
    uint32_t pivot = keys[count / 2];
    size_t low = 0, high = count - 1;
    for (;; low++, high--) {
        while (keys[low] < pivot) low++;
        while (keys[high] > pivot) high--;
        if (low >= high) break;
        uint32_t key = keys[low];
        keys[low] = keys[high];
        keys[high] = key;
    }
    quicksort(keys, low);
    quicksort(keys + low, count - low);
}

static inline void radix_sort(uint32_t *keys, size_t count) {
    static uint32_t spare[MOST_KEYS];
    uint32_t *from = keys, *to = spare;
    for (int shift = 0; shift < 32; shift += 8) {
        uint32_t starts[257] = {0}, *filled = to;
        for (size_t i = 0; i < count; i++) starts[(from[i] >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++) starts[digit + 1] += starts[digit];
        for (size_t i = 0; i < count; i++) to[starts[from[i] >> shift & 255]++] = from[i];
        to = from, from = filled;
    }
}

#endif
