#!/bin/sh
# The headers, and what the built libraries export and weigh.
# usage: tests/libraries.sh BUILD_DIR
set -eu
. tests/shell.sh
build=$1
: "${CC:=cc}"

for header in lime_simd.h tokenize_simd.h; do
    for standard in c99 c11; do
        printf '#include <%s>\nbool b; size_t s; uint32_t u;\n' $header |
            $CC -x c -std=$standard -Wall -Wextra -pedantic -Werror -Iinclude -fsyntax-only -
    done
done

if [ ! -f "$build/liblime_simd.so" ]; then
    echo "SKIPPED: the checks of symbols and sizes, which are for ELF systems"
    exit 0
fi

case $($CC -dumpmachine) in
x86_64* | i?86*) kernel=classify_simd_avx2 ;;
aarch64-*) kernel=classify_simd_neon ;;
riscv64*) kernel=classify_simd_rvv ;;
*) kernel= ;;
esac
{ cat tests/data/exports.txt && echo "$kernel"; } | grep . | LC_ALL=C sort >"$scratch/expected"
check_exports() {
    "$($CC -print-prog-name=nm)" --defined-only "$@" |
        awk 'NF == 3 && $3 != "_init" && $3 != "_fini" { print $3 }' | LC_ALL=C sort |
        diff "$scratch/expected" - || fail "the exports: $*"
}
check_exports -D "$build/liblime_simd.so"
check_exports -g "$build/liblime_simd.a"
expect 0 'soname: \[liblime_simd.so.1\]' readelf -d "$build/liblime_simd.so"
[ "$(wc -c <"$build/liblime_simd.so")" -lt 2500000 ] || fail "the shared library is over 2.5 MB"

stripped_size() { # a main's body, then libraries
    printf '#include <lime_simd.h>\nint main(int n, char **v) { %s; }\n' "$1" >"$scratch/main.c"
    shift
    $CC -O2 -s -Iinclude "$scratch/main.c" -Wl,--gc-sections -o "$scratch/main" "$@" -lpthread -ldl
    wc -c <"$scratch/main"
}
empty=$(stripped_size 'return v[n] != 0')
for body in \
    'return get_classify_func()(*v, n).is_alpha_mask + *lsimd_backend()' \
    'LsimdMasks m; return lsimd_classify(*v, n, &m, 1)' \
    'LsimdByteSet s; lsimd_byteset_init(&s, *v, n); return lsimd_span(&s, *v, n)'; do
    size=$(stripped_size "$body" "$build/liblime_simd.a")
    [ $((size - empty)) -lt 40000 ] || fail "a program grows by $((size - empty)) bytes for: $body"
done
echo "libraries: ok"
