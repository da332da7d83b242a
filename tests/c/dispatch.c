/* The choice of backend: a first call from many threads at once, addresses, and forcing. */
#define _GNU_SOURCE
#include <pthread.h>

#include "check.h"

enum { THREADS = 32 };

static pthread_rwlock_t gate = PTHREAD_RWLOCK_INITIALIZER;

static void *first_call(void *chosen) {
    pthread_rwlock_rdlock(&gate);
    *(ClassifyFunc *)chosen = get_classify_func();
    pthread_rwlock_unlock(&gate);
    return NULL;
}

static void threads_agree_on_the_first_call(void) {
    pthread_t threads[THREADS];
    ClassifyFunc chosen[THREADS];
    pthread_rwlock_wrlock(&gate);
    for (int i = 0; i < THREADS; i++)
        CHECK(pthread_create(&threads[i], NULL, first_call, &chosen[i]) == 0);
    pthread_rwlock_unlock(&gate);
    for (int i = 0; i < THREADS; i++) CHECK(pthread_join(threads[i], NULL) == 0);
    for (int i = 0; i < THREADS; i++) CHECK(chosen[i] == get_classify_func());
}

static bool backend_is(const char *name) { return strcmp(lsimd_backend(), name) == 0; }

static void the_function_is_the_backends(void) {
    CHECK((get_classify_func() == classify_scalar) == backend_is("scalar"));
#if defined(LSIMD_ARCH_X86)
    CHECK((get_classify_func() == classify_simd_avx2) ==
          (backend_is("avx2") || backend_is("avx512")));
#elif defined(LSIMD_ARCH_NEON)
    CHECK((get_classify_func() == classify_simd_neon) == backend_is("neon"));
#elif defined(LSIMD_ARCH_RVV)
    CHECK((get_classify_func() == classify_simd_rvv) == backend_is("rvv"));
#endif
}

int main(void) {
    threads_agree_on_the_first_call();

    const char *asked = getenv("LIME_SIMD_BACKEND"), *wanted = lsimd_usable_backend(0), *name;
    char usable[100] = "";
    for (size_t i = 0; (name = lsimd_usable_backend(i)) != NULL; i++) {
        if (asked != NULL && strcmp(asked, name) == 0) wanted = name;
        strcat(strcat(usable, i ? "," : ""), name);
    }
    printf("  usable: %s\n", usable);
    const char *expected = getenv("LSIMD_EXPECT_BACKENDS");
    CHECK(expected == NULL || strcmp(usable, expected) == 0);
    CHECK(backend_is(wanted));

    on_every_backend(the_function_is_the_backends);
    CHECK(backend_is("scalar"));
    const char *all[] = {"ssse3", "avx2", "avx512", "neon", "rvv", "nonsense"};
    for (size_t i = 0; i < sizeof all / sizeof *all; i++)
        if (!strstr(usable, all[i]))
            CHECK_FAILS(lsimd_set_backend(all[i]), LSIMD_UNSUPPORTED, "no backend");
    CHECK_FAILS(lsimd_set_backend(NULL), LSIMD_INVALID_ARGUMENT, "NULL");
    CHECK(backend_is("scalar"));
    CHECK(strcmp(lsimd_version(), LSIMD_VERSION) == 0);
}
