#!/bin/sh
# The headers, and what the built libraries export and weigh.
# usage: tests/libraries.sh BUILD_DIR
set -eu
. tests/shell.sh
build=$1
: "${CC:=cc}"

for header in include/*.h; do
    for standard in c99 c11; do
        printf '#include <%s>\nbool b; size_t s; uint32_t u;\n' "${header#include/}" |
            $CC -x c -std=$standard -Wall -Wextra -pedantic -Werror -Iinclude -fsyntax-only -
    done
done

# Each of the adapter's functions must meet Lime's prototype for it.
$CC -std=c99 -Wall -Wextra -pedantic -Wmissing-prototypes -Werror -Iinclude -Itests/c/lime \
    -fsyntax-only adapter/lime_tokenize.c tests/c/lime/peer.c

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
$CC -E -P include/lime_simd.h | grep -oE '(lsimd_|classify_|get_classify_)[a-z0-9_]*\(' | tr -d '(' |
    LC_ALL=C sort -u | diff "$scratch/expected" - || fail "the headers declare other functions than are exported"
nm=$($CC -print-prog-name=nm)
check_exports() {
    "$nm" --defined-only "$@" |
        awk 'NF == 3 && $3 != "_init" && $3 != "_fini" { print $3 }' | LC_ALL=C sort |
        diff "$scratch/expected" - || fail "the exports: $*"
}
check_exports -D "$build/liblime_simd.so"
check_exports -g "$build/liblime_simd.a"
expect 0 'soname: \[liblime_simd.so.1\]' readelf -d "$build/liblime_simd.so"
[ "$(wc -c <"$build/liblime_simd.so")" -lt 2500000 ] || fail "the shared library is over 2.5 MB"

# weigh BODY LIBRARY: builds a main with no linker flags, and prints its size.
weigh() {
    printf '#include <lime_simd.h>\nint main(int n, char **v) { %s; }\n' "$1" >"$scratch/main.c"
    # shellcheck disable=SC2086 # A list.
    $CC -O2 -Iinclude "$scratch/main.c" "$2" -o "$scratch/main" $system_libraries
    case $($CC -dumpmachine) in
    x86_64*) wc -c <"$scratch/main" ;;
    # Other linkers may pad the file to 64 KB pages, so only what is loaded counts.
    *) size "$scratch/main" | awk 'NR == 2 { print $4 }' ;;
    esac
}
grows_by_under() { # bytes, name, body
    size=$(weigh "$3" "$build/liblime_simd.a")
    echo "  a program that $2 grows by $((size - empty)) bytes"
    [ $((size - empty)) -lt "$1" ] || fail "that is not under $1"
}
links_none_of() {
    "$nm" "$scratch/main" >"$scratch/symbols"
    grep -q lsimd_backend "$scratch/symbols" || fail "nm does not show what is linked"
    if grep -E "$1" "$scratch/symbols"; then fail "it links code that it does not call"; fi
    if grep -q '<!DOCTYPE html>' "$scratch/main"; then fail "it links the harness's page of charts"; fi
}
harness='lsimd_bench_|lime_simd5bench|serde_json'
sql='lsimd_tokenizer_|lime_simd3sql'

system_libraries=
empty=$(weigh 'return v[n] != 0' "$build/liblime_simd.a")
grows_by_under 40000 'classifies a block' 'return get_classify_func()(*v, n).is_alpha_mask + *lsimd_backend()'
links_none_of "$harness|$sql"
grows_by_under 40000 'classifies a buffer' 'LsimdMasks m; return lsimd_classify(*v, n, &m, 1)'
grows_by_under 80000 'finds spans' 'LsimdByteSet s; lsimd_byteset_init(&s, *v, n); return lsimd_span(&s, *v, n)'

# Rust's runtime needs these before glibc 2.34.
system_libraries='-lpthread -ldl'
grows_by_under 1500000 tokenizes 'return !lsimd_tokenizer_new(LSIMD_DIALECT_LIME, NULL, *v, n)'
links_none_of "$harness"
grows_by_under 2000000 benchmarks 'lsimd_bench_keep(v); return n'
grep -q '<!DOCTYPE html>' "$scratch/main" || fail "the check for charts would not see them"
echo "libraries: ok"
