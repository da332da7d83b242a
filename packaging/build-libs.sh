#!/bin/sh
# Builds the objects, the shared library and the static archive into OUT_DIR.
# The Makefile, Meson and CMake all call this. It writes nowhere else.
#
# usage: [TARGET=rust-triple] [CC=cc] [CARGO=cargo] [CARGO_FLAGS=...] build-libs.sh OUT_DIR
set -eu

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
caller=$PWD
mkdir -p -- "$1"
out=$(CDPATH='' cd -- "$1" && pwd)
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")
major=${version%%.*}
: "${CC:=cc}" "${CARGO:=cargo}" "${TARGET:=}" "${CARGO_FLAGS:=}"

# Make's job server does not reach this script, and cargo would warn of it.
unset MAKEFLAGS MFLAGS
if ! CARGO=$(command -v "$CARGO"); then
    echo "lime-simd: building needs Rust's cargo on PATH; see https://rustup.rs" >&2
    exit 1
fi
rustc=$(PATH=$(dirname -- "$CARGO"):$PATH command -v "${RUSTC:-rustc}")
host=$("$CARGO" -vV | sed -n 's/^host: //p')
triple=${TARGET:-$host}
sysroot=$("$rustc" --print sysroot)
export root caller out version rustc host triple sysroot CC CARGO CARGO_FLAGS

# Runs the binutils program that goes with CC.
tool() {
    program=$($CC "-print-prog-name=$1")
    shift
    "$program" "$@"
}

# The slowest parts come first, and the others are made one by one beside them.
build_parts() {
    printf '%s\n' "$@" | xargs -n 1 -P 3 sh "$root/packaging/build-part.sh"
    objects=$(printf 'lime_simd_%s.o ' "$@")
}

# list_exports PREFIX FILE...: the C API's names, which have that prefix in the files.
list_exports() {
    prefix=$1
    shift
    tool nm -g "$@" 2>/dev/null | grep -v lsimd_private_ |
        awk -v names="^$prefix(lsimd_|classify_|get_classify_func)" '$2 == "T" && $3 ~ names { print $3 }'
}

# A running program may have the old library mapped, so it is replaced and not overwritten.
place_shared() { # full name, name with the major version, bare name
    tool strip -S linked
    mv -f linked "$1"
    ln -sf "$1" "$2"
    ln -sf "$2" "$3"
}

# shellcheck disable=SC2086 # Lists.
build_unix() {
    build_parts sql bench digest match scan lime state
    case $triple in
    *-apple-*)
        list_exports _ $objects >exports
        # The padding leaves room for the name that `make install` gives it.
        $CC -dynamiclib -o linked $objects -Wl,-install_name,"@rpath/liblime_simd.$major.dylib" \
            -Wl,-dead_strip,-headerpad_max_install_names,-exported_symbols_list,exports ${LDFLAGS:-}
        rm exports
        place_shared "liblime_simd.$version.dylib" "liblime_simd.$major.dylib" liblime_simd.dylib
        ;;
    *)
        $CC -shared -o linked $objects -Wl,-soname,"liblime_simd.so.$major" \
            -Wl,--gc-sections,-z,relro,-z,now,-z,noexecstack,--as-needed -lpthread -ldl ${LDFLAGS:-}
        place_shared "liblime_simd.so.$version" "liblime_simd.so.$major" liblime_simd.so
        ;;
    esac
    tool ar rcs archive $objects
}

# COFF objects cannot be sealed, so Windows gets cargo's archive. Only Lime's names stand apart.
# shellcheck disable=SC2086 # A list.
build_mingw() {
    build_parts windows lime
    cp "cargo/windows/$triple/release/liblime_simd.a" archive
    tool ar rs archive lime_simd_lime.o
    { echo EXPORTS && list_exports '' archive; } >exports.def
    $CC -shared -static-libgcc -o lime_simd.dll exports.def -Wl,--out-implib,liblime_simd.dll.a archive \
        -Wl,--gc-sections -lkernel32 -lntdll -luserenv -lws2_32 -ldbghelp ${LDFLAGS:-}
    rm exports.def
}

cd "$out"
rm -f archive rust-notices.html
case $triple in
*-windows-gnu*) build_mingw ;;
*-windows-*)
    echo "lime-simd: with MSVC, run 'cargo build --release'; see docs/platforms.md" >&2
    exit 1
    ;;
*) build_unix ;;
esac
# The notices of the standard library that went in. A distribution's Rust may keep them elsewhere.
notices=$sysroot/share/doc/rust/COPYRIGHT-library.html
[ ! -f "$notices" ] || cp "$notices" rust-notices.html
mv -f archive liblime_simd.a
touch liblime_simd.a
