#!/bin/sh
# make install, uninstall and clean, in a copy of the tree whose library build is only a copy.
# usage: tests/install.sh BUILD_DIR
set -eu
. tests/shell.sh
BUILT=$(cd "$1" && pwd)
export BUILT
: "${CC:=cc}"
unset MAKEFLAGS MFLAGS MAKELEVEL PREFIX LIBDIR INCLUDEDIR DESTDIR

# The first name is the shared library's own file.
# An earlier version's library may lie beside this one's.
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
for shared in "$BUILT/liblime_simd.so.$version" "$BUILT/liblime_simd.$version.dylib" ''; do
    [ ! -f "$shared" ] || break
done
if [ -z "$shared" ]; then
    echo "SKIPPED: the checks of make install, which are for Unix systems"
    exit 0
fi
shared=${shared##*/}

mkdir -p "$scratch/tree/src"
cp -R Makefile Cargo.toml Cargo.lock build.rs LICENSE-MIT UNLICENSE THIRD-PARTY.yml adapter include packaging "$scratch/tree"
cd "$scratch/tree"
cat >packaging/build-libs.sh <<'END'
echo "building for '$TARGET'"
[ -n "${BUILD_NOTHING:-}" ] || cp -RP "$BUILT"/liblime_simd.* "$1"
END
run_make() { "${MAKE:-make}" -s "CC=$CC" "$@"; }
with() { (export "${1?}" && shift && "$@"); }
exists() { [ -e "$1" ] || fail "$1 is missing"; }

expect 0 "building for ''" with TARGET=theirs run_make lib
expect 0 "building for 'ours'" run_make lib TARGET=ours BUILD=out

mkdir one two theirs
touch theirs/file
with BUILD=theirs run_make clean
[ ! -e build ] || fail "make clean left build"
expect 2 'no space' run_make clean 'BUILD=one two'
expect 2 'no space' run_make clean BUILD=
run_make clean 'BUILD=t*'
run_make lib BUILD=theirs >/dev/null
expect 2 'not removing theirs' run_make clean BUILD=theirs
for kept in one two theirs/file; do exists $kept; done
run_make clean BUILD=out
[ ! -e out ] || fail "make clean left a directory that make created"

run_make install "DESTDIR=$scratch/gnu" prefix=/p libdir=/p/lib64 includedir=/p/inc >/dev/null
exists "$scratch/gnu/p/lib64/liblime_simd.a"
exists "$scratch/gnu/p/share/lime_simd/lime_tokenize.c"
exists "$scratch/gnu/p/share/doc/lime_simd/THIRD-PARTY.yml"
diff -r include "$scratch/gnu/p/inc" || fail "the installed headers"

odd="$scratch/it's R&D"
run_make install "PREFIX=$odd" 'INCLUDEDIR=a&b|c'
expect 0 '^includedir=.*/a&b|c$' cat "$odd/lib/pkgconfig/lime_simd.pc"

rm "build/$shared"
expect 2 'nothing was installed' with BUILD_NOTHING=1 run_make install "PREFIX=$odd"
exists "$odd/lib/$shared"
expect 0 building run_make install "PREFIX=$odd" 'INCLUDEDIR=a&b|c'
run_make uninstall "PREFIX=$odd" 'INCLUDEDIR=a&b|c'
[ -z "$(find "$odd" ! -type d)" ] || fail "uninstall left files"

# On macOS the dylib is named for where it will be, which is not where it is staged.
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
dylib=liblime_simd.$version.dylib
echo old >"build/$dylib"
install_on_macos() {
    run_make -o build/liblime_simd.a install SYSTEM=arm64-apple-darwin "DESTDIR=$scratch/mac" PREFIX=/p \
        "INSTALL_NAME_TOOL=$1"
}
expect 0 "^-id /p/lib/liblime_simd.${version%%.*}.dylib $scratch/mac/p/lib/" install_on_macos echo
echo new >"build/$dylib"
expect 2 Error install_on_macos false
[ "$(cat "$scratch/mac/p/lib/$dylib"*)" = old ] || fail "a failed install changed the installed dylib"
echo "install: ok"
