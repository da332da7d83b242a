#!/bin/sh
# Builds the shared library, the sealed objects and the static archive into OUT_DIR.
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

if ! CARGO=$(command -v "$CARGO"); then
    echo "lime-simd: building needs Rust's cargo on PATH; see https://rustup.rs" >&2
    exit 1
fi
rustc=$(PATH=$(dirname -- "$CARGO"):$PATH command -v "${RUSTC:-rustc}")
host=$("$CARGO" -vV | sed -n 's/^host: //p')
triple=${TARGET:-$host}
built=$out/cargo/$triple/release

# Where the linker happens to put the classifier's loop changes its speed by a fifth on Zen 3.
# LLVM makes no promise to keep the option that pins it, so it is looked for first.
option=x86-experimental-pref-innermost-loop-alignment
align_loops=
if "$rustc" -C llvm-args=--help-hidden 2>&1 | grep -q -- "--$option="; then
    align_loops="-C llvm-args=--$option=6"
fi

# compile CRATE_TYPES RUSTC_ARGUMENTS... Leaving the rlib out lets cargo apply LTO. Branches are
# predicted better than a jump table's one jump, which cost the scalar tokenizer a tenth.
compile() {
    types=$1
    shift
    # shellcheck disable=SC2086 # CARGO_FLAGS and align_loops are lists.
    (cd "$caller" && "$CARGO" rustc --manifest-path "$root/Cargo.toml" --locked --release --lib $CARGO_FLAGS \
        --crate-type "$types" --target "$triple" --target-dir "$out/cargo" \
        -- --cfg c_library -C jump-tables=no $align_loops "$@")
}

# The scanners cannot panic, and speed matters little in the harness's own code.
compile_part() {
    case $1 in
    scan | match) tuning=-Cpanic=abort ;;
    bench) tuning=-Copt-level=s ;;
    *) tuning= ;;
    esac
    # A standard library that cargo builds from source has no runtime for panic=abort.
    [ -z "${CARGO_UNSTABLE_BUILD_STD:-}" ] || tuning=${tuning#-Cpanic=abort}
    compile staticlib --cfg is_part --cfg "part=\"$1\"" ${tuning:+"$tuning"}
}

# Runs the binutils program that goes with CC.
tool() {
    program=$($CC "-print-prog-name=$1")
    shift
    "$program" "$@"
}

parts='scan match sql bench'
objects='lime_simd_scan.o lime_simd_match.o lime_simd_sql.o lime_simd_bench.o'
raw=$built/liblime_simd.a

# A running program may have the old library mapped, so it is replaced and not overwritten.
place_shared() { # full name, name with the major version, bare name
    tool strip -x linked
    mv -f linked "$1"
    ln -sf "$1" "$2"
    ln -sf "$2" "$3"
}

archive() {
    rm -f liblime_simd.a exports merged.o
    # shellcheck disable=SC2086 # A list.
    tool ar rcs liblime_simd.a $objects
}

# Lists what a part defines of the C API, each name after this prefix.
list_exports() {
    tool nm -g "$raw" 2>/dev/null |
        awk -v names="^$1(lsimd_|classify_|get_classify_func)" '$2 == "T" && $3 ~ names { print $3 }' >exports
    [ -s exports ] || { echo "lime-simd: nm found no exports in $raw" >&2 && exit 1; }
}

# Cargo's own archive exports thousands of symbols, replaces parts of the host's libm, and clashes
# with other Rust archives. Sealing merges it into one object whose only globals are our exports.
build_elf() {
    for part in $parts; do
        compile_part "$part"
        list_exports ''
        # shellcheck disable=SC2046 # One option for each export.
        $CC -r -nostdlib -fno-lto $(sed 's/^/-Wl,-u,/' exports) -o merged.o "$raw"
        case $part in scan | match) drop_runtime ;; esac
        tool objcopy --keep-global-symbols=exports --strip-debug \
            -R .llvmbc -R .llvmcmd -R .group merged.o "lime_simd_$part.o"
    done
    # shellcheck disable=SC2086 # A list.
    $CC -shared -o linked $objects -Wl,-soname,"liblime_simd.so.$major" \
        -Wl,--gc-sections,-z,relro,-z,now,-z,noexecstack,--as-needed -lpthread -ldl ${LDFLAGS:-}
    place_shared "liblime_simd.so.$version" "liblime_simd.so.$major" liblime_simd.so
    archive
}

# The scanners use none of Rust's runtime, which is 300 KB, but rustc keeps it all the same.
drop_runtime() {
    # On RISC-V the linker would corrupt the unwind tables, and nothing here unwinds.
    case $triple in riscv*) tool objcopy -R .eh_frame merged.o ;; esac
    tool objcopy --strip-debug -R '.init_array*' merged.o
    # shellcheck disable=SC2046 # One option for each export.
    $CC -r -nostdlib -fno-lto -Wl,--gc-sections $(sed 's/^/-Wl,-u,/' exports) -o linked merged.o
    tool objcopy --strip-unneeded linked merged.o
}

# Apple's linker needs the personality routine to be global. With a name of its own for each part,
# it clashes with no other Rust archive.
build_macos() {
    rename=$("$rustc" --print sysroot)/lib/rustlib/$host/bin/rust-objcopy
    [ -x "$rename" ] || rename=llvm-objcopy
    : >all_exports
    for part in $parts; do
        compile_part "$part"
        list_exports _
        cat exports >>all_exports
        echo _rust_eh_personality >>exports
        # shellcheck disable=SC2046 # One option for each export.
        $CC -r -nostdlib -Wl,-exported_symbols_list,exports $(sed 's/^/-Wl,-u,/' exports) -o merged.o "$raw"
        "$rename" --redefine-sym "_rust_eh_personality=_lsimd_${part}_personality" merged.o "lime_simd_$part.o"
    done
    # The padding leaves room for the name that `make install` gives it.
    # shellcheck disable=SC2086 # A list.
    $CC -dynamiclib -o linked $objects -Wl,-install_name,"@rpath/liblime_simd.$major.dylib" \
        -Wl,-dead_strip,-headerpad_max_install_names,-exported_symbols_list,all_exports ${LDFLAGS:-}
    rm all_exports
    place_shared "liblime_simd.$version.dylib" "liblime_simd.$major.dylib" liblime_simd.dylib
    archive
}

# COFF objects cannot be sealed this way, so Windows gets cargo's libraries, in one part.
build_mingw() {
    # rustc takes only a program's name, and CC may have arguments.
    printf '#!/bin/sh\nexec %s "$@"\n' "$CC" >linker-gcc
    chmod +x linker-gcc
    compile cdylib,staticlib ${TARGET:+-C "linker=$out/linker-gcc"}
    cp "$built/lime_simd.dll" "$built/liblime_simd.dll.a" "$raw" .
}

cd "$out"
case $triple in
*-apple-*) build_macos ;;
*-windows-gnu*) build_mingw ;;
*-windows-*)
    echo "lime-simd: with MSVC, run 'cargo build --release'; see docs/platforms.md" >&2
    exit 1
    ;;
*) build_elf ;;
esac
