#!/bin/sh
# The headers compile alone, and declare no name but ours.
set -eu
. tests/shell.sh
: "${CC:=cc}"

for header in include/*.h; do
    for standard in c99 c11; do
        printf '#include <%s>\nbool b; size_t s; uint32_t u;\n' "${header#include/}" |
            $CC -x c -std=$standard -Wall -Wextra -pedantic -Werror -Iinclude -fsyntax-only -
    done
done

# Each of the adapter's functions must meet Lime's prototype for it.
$CC -std=c11 -D_POSIX_C_SOURCE=200809L -Wall -Wextra -pedantic -Wmissing-prototypes -Werror -Iinclude -Itests/c/lime \
    -fsyntax-only adapter/lime_tokenize.c tests/c/lime/peer.c

words() { grep -oE '\b[A-Za-z][A-Za-z0-9_]*' | LC_ALL=C sort -u; }

# A program may use any word of the headers for a type, a constant or a macro's name of its own,
# unless the word has our prefix, is Lime's, or is C's.
check_names() { # include directory
    { echo auto break case char const continue default 'do' double else enum extern float for goto if \
        inline int long register restrict return short signed sizeof static struct switch typedef \
        union unsigned void volatile while defined &&
        printf '#include <%s.h>\n' stdbool stddef stdint stdio | $CC -std=c99 -E -P -dD -x c -; } | words >"$scratch/c"
    cat "$1"/*.h | words | LC_ALL=C comm -23 - "$scratch/c" | grep -vE '^(lsimd_|Lsimd|LSIMD_)' |
        grep -vxE 'TOKENIZE_SIMD_H|CharClassVector|ClassifyFunc|get_classify_func|classify_(scalar|simd_(avx2|neon|rvv))' |
        awk 'BEGIN { print "#include <lime_simd.h>" }
             { printf "#ifdef %s\n#error %s is a macro\n#endif\nenum %s { %s };\n", $1, $1, $1, $1 }' |
        $CC -x c -std=c99 -Werror -I"$1" -fsyntax-only -
}
check_names include || fail "the headers declare a name that is not ours"

for stray in 'typedef struct Stray Stray;' 'struct Stray;' 'enum { Stray };' 'int Stray(void);' '#define Stray'; do
    rm -rf "$scratch/include" && cp -R include "$scratch"
    echo "$stray" >>"$scratch/include/lime_simd_sql.h"
    expect 1 Stray check_names "$scratch/include"
done
echo "headers: ok"
