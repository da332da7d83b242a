#!/bin/sh
# What the built libraries export, how their parts link, and what each adds to a program.
# usage: tests/libraries.sh BUILD_DIR
set -eu
. tests/shell.sh
build=$1
: "${CC:=cc}"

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
check_exports() { # expected names, then nm's arguments
    LC_ALL=C sort "$1" >"$scratch/sorted" && shift
    "$nm" --defined-only "$@" |
        awk 'NF == 3 && $3 != "_init" && $3 != "_fini" { print $3 }' | LC_ALL=C sort |
        diff "$scratch/sorted" - || fail "the exports: $*"
}
check_exports "$scratch/expected" -D "$build/liblime_simd.so"
printf 'lsimd_private_%s\n' backend message query_new query_read query_free table_named | cat - "$scratch/expected" >"$scratch/with_state"
check_exports "$scratch/with_state" -g "$build/liblime_simd.a"
grep -v ^lsimd_ "$scratch/expected" >"$scratch/limes"
check_exports "$scratch/limes" -g "$build/lime_simd_classifier.o"
expect 0 'soname: \[liblime_simd.so.1\]' readelf -d "$build/liblime_simd.so"

if "$nm" -u "$build/liblime_simd.a" | grep -wFf "$scratch/expected"; then fail "a part calls another by a public name"; fi
for object in classifier lime scan match; do
    "$nm" "$build/lime_simd_$object.o" >"$scratch/symbols"
    if grep -E 'panic|alloc|unwind|personality|3std|3fmt' "$scratch/symbols"; then fail "$object holds Rust's runtime"; fi
done
[ "$(wc -c <"$build/lime_simd_classifier.o")" -lt 60000 ] || fail "the classifier is not under 60 KB"

# Each program fails unless its own definitions stayed its own.
links_and_runs() {
    $CC -Iinclude "$@" -o "$scratch/main" -lpthread -ldl
    ${RUNNER:-} "$scratch/main" || fail "linked with $*"
}
links_and_runs tests/linking/own_names.c "$build/liblime_simd.a"
links_and_runs tests/linking/own_names.c -L"$build" -llime_simd -Wl,-rpath,"$(cd "$build" && pwd)"
for source in tests/linking/host.c tests/c/lime/wrong_classifier.c; do
    $CC -Iinclude -c "$source" -o "$scratch/$(basename "$source").o"
done
"$($CC -print-prog-name=ar)" rcs "$scratch/libhost.a" "$scratch"/*.c.o
links_and_runs tests/linking/beside_host.c "$scratch/libhost.a" "$build/liblime_simd.a"
links_and_runs tests/linking/beside_host.c "$build/liblime_simd.a" "$scratch/libhost.a"
links_and_runs tests/consumer/classify.c "$build/lime_simd_classifier.o"

# Two builds of a suite, each with a library of its own.
if [ -z "${RUNNER:-}" ]; then
    for name in old new; do
        mkdir -p "$scratch/$name/own"
        echo "void library_work(void *p) { for (volatile int i = sizeof \"$name$name\"; i < 999; i += 1 + !p) {} } char $name;" |
            $CC -shared -fPIC -x c - -o "$scratch/$name/own/libwork.so"
        $CC -Iinclude -DWITH_LIBRARY tests/suite/fixture.c -L"$scratch/$name/own" -lwork "$build/liblime_simd.a" \
            -Wl,--enable-new-dtags,-rpath,"\$ORIGIN/own" -lpthread -ldl -o "$scratch/$name/suite"
    done
    cp -R "$scratch/new" "$scratch/copy"
    against() { env ${2:+"LD_LIBRARY_PATH=$scratch/$2/own"} "$scratch/new/suite" plain --baseline "$scratch/$1/suite" --fail-above 1000000 --processes 6 --seconds 0; }
    expect 0 'The gate passed' against old
    expect 0 'The gate passed' against copy new
    expect 2 'could not be judged: .*the baseline .* has its own' against old new
    expect 2 'could not be judged: .*this build has its own' against old old
else
    echo "SKIPPED: two builds that run one library, since an emulator cannot start them"
fi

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
    grep -q lsimd_private_backend "$scratch/symbols" || fail "nm does not show what is linked"
    if grep -E "$1" "$scratch/symbols"; then fail "it links code that it does not call"; fi
    if grep -q '<!DOCTYPE html>' "$scratch/main"; then fail "it links the harness's page of charts"; fi
}
harness=lsimd_bench_
sql=lsimd_tokenizer_

system_libraries=
empty=$(weigh 'return v[n] != 0' "$build/liblime_simd.a")
grows_by_under 40000 'classifies a block' 'return get_classify_func()(*v, n).is_alpha_mask + *lsimd_backend()'
links_none_of "$harness|$sql"
grows_by_under 40000 'classifies a buffer' 'LsimdMasks m; return lsimd_classify(*v, n, &m, 1)'
grows_by_under 80000 'finds spans' 'LsimdByteSet s; lsimd_byteset_init(&s, *v, n); return lsimd_span(&s, *v, n)'

# Rust's runtime needs these before glibc 2.34.
system_libraries='-lpthread -ldl'
weigh 'return !lsimd_tokenizer_new(LSIMD_DIALECT_LIME, NULL, *v, n)' "$build/liblime_simd.a" >/dev/null
links_none_of "$harness|classify_scalar|lsimd_digest"
if grep -q AUTOINCREMENT "$scratch/main"; then fail "a program that does not digest links the keywords"; fi
weigh 'LsimdKeyword k; return lsimd_keyword_at(n, v[n] != 0, &k)' "$build/liblime_simd.a" >/dev/null
grep -q AUTOINCREMENT "$scratch/main" || fail "the check for keywords would not see them"
weigh 'lsimd_bench_keep(v); return n' "$build/liblime_simd.a" >/dev/null
if "$nm" "$scratch/main" | grep -E "$sql|classify_scalar"; then fail "the harness links code that it does not call"; fi
grep -q '<!DOCTYPE html>' "$scratch/main" || fail "the check for charts would not see them"
echo "libraries: ok"
