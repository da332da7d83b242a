#include <lime_simd.h>
#include <string.h>

int main(void) {
    const char *query = "SELECT * FROM users WHERE email = 'ann@example.com' AND plan IN (1, 2)";
    LsimdDigester *digester = lsimd_digester_new(LSIMD_DIALECT_POSTGRESQL);
    LsimdDigest digest;
    if (lsimd_digest(digester, query, strlen(query), &digest) != LSIMD_OK) return 1;
    printf("%016llx  %s\n", (unsigned long long)digest.fingerprint, digest.text);
    lsimd_digester_free(digester);
}
