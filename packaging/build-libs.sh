#!/bin/sh
# Builds the shared library, the sealed object and the static archive into OUT_DIR.
# The Makefile, Meson and CMake all call this. It writes nowhere else.
#
# usage: [TARGET=rust-triple] [CC=cc] [CARGO=cargo] [CARGO_FLAGS=...] build-libs.sh OUT_DIR
set -eu

root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
mkdir -p -- "$1"
out=$(CDPATH='' cd -- "$1" && pwd)
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")
major=${version%%.*}
: "${CC:=cc}" "${CARGO:=cargo}" "${TARGET:=}" "${CARGO_FLAGS:=}"

if ! CARGO=$(command -v "$CARGO"); then
    echo "lime-simd: building needs Rust's cargo on PATH; see https://rustup.rs" >&2
    exit 1
fi
triple=${TARGET:-$("$CARGO" -vV | sed -n 's/^host: //p')}
built=$out/cargo/$triple/release

# Where the linker happens to put the classifier's loop changes its speed by a fifth on Zen 3.
# LLVM makes no promise to keep the option that pins it, so it is looked for first.
option=x86-experimental-pref-innermost-loop-alignment
align_loops=
if PATH=$(dirname -- "$CARGO"):$PATH rustc -C llvm-args=--help-hidden 2>&1 | grep -q -- "--$option="; then
    align_loops="-C llvm-args=--$option=6"
fi

# Arguments go to rustc. Leaving the rlib out lets cargo apply LTO.
compile() {
    # shellcheck disable=SC2086 # CARGO_FLAGS and align_loops are lists.
    "$CARGO" rustc --manifest-path "$root/Cargo.toml" --locked --release --lib $CARGO_FLAGS \
        --crate-type cdylib,staticlib --target "$triple" --target-dir "$out/cargo" \
        -- --cfg c_library $align_loops ${TARGET:+-C "linker=$CC"} "$@"
}

# Runs the binutils program that goes with CC.
tool() {
    program=$($CC "-print-prog-name=$1")
    shift
    "$program" "$@"
}

# A running program may have the old library mapped, so it is replaced and not overwritten.
place_shared() { # built file, full name, name with the major version, bare name
    rm -f "$2"
    tool strip -x -o "$2" "$1"
    ln -sf "$2" "$3"
    ln -sf "$3" "$4"
}

archive() {
    rm -f liblime_simd.a
    tool ar rcs liblime_simd.a lime_simd.o
}

# Cargo's own archive exports thousands of symbols, replaces parts of the host's libm, and clashes
# with other Rust archives. Sealing merges it into one object whose only globals are our exports.
build_elf() {
    compile
    cd "$out"
    place_shared "$built/liblime_simd.so" \
        "liblime_simd.so.$version" "liblime_simd.so.$major" liblime_simd.so
    tool nm -D --defined-only liblime_simd.so | awk '$2 == "T" && $3 !~ /^_/ { print $3 }' >exports
    # No --gc-sections: LTO has dropped the dead code, and on RISC-V it corrupts .eh_frame.
    # shellcheck disable=SC2046 # One option for each export.
    $CC -r -nostdlib -fno-lto $(sed 's/^/-Wl,-u,/' exports) \
        -o merged.o "$built/liblime_simd.a"
    tool objcopy --keep-global-symbols=exports --strip-debug \
        -R .llvmbc -R .llvmcmd -R .group merged.o lime_simd.o
    rm merged.o exports
    archive
}

build_macos() {
    compile -C "link-arg=-Wl,-install_name,@rpath/liblime_simd.$major.dylib"
    cd "$out"
    place_shared "$built/liblime_simd.dylib" \
        "liblime_simd.$version.dylib" "liblime_simd.$major.dylib" liblime_simd.dylib
    tool nm -gUj liblime_simd.dylib >exports
    # shellcheck disable=SC2046 # One option for each export.
    $CC -r -nostdlib -Wl,-exported_symbols_list,exports $(sed 's/^/-Wl,-u,/' exports) \
        -o lime_simd.o "$built/liblime_simd.a"
    rm exports
    archive
}

# COFF objects cannot be sealed this way, so Windows gets cargo's archive.
build_mingw() {
    compile
    cp "$built/lime_simd.dll" "$built/liblime_simd.dll.a" "$built/liblime_simd.a" "$out"
}

case $triple in
*-apple-*) build_macos ;;
*-windows-gnu*) build_mingw ;;
*-windows-*)
    echo "lime-simd: with MSVC, run 'cargo build --release'; see docs/platforms.md" >&2
    exit 1
    ;;
# Rust links musl statically by default, and would make no shared library.
*-musl*) RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=-crt-static" && export RUSTFLAGS && build_elf ;;
*) build_elf ;;
esac
