#!/bin/sh
# Builds lime_simd_PART.o in the current directory, from the features of that part alone.
# build-libs.sh calls this, and sets the variables.
#
# usage: build-part.sh PART
set -eu
: "${root:?}" "${caller:?}" "${out:?}" "${version:?}" "${rustc:?}" "${host:?}" "${triple:?}" "${sysroot:?}"
part=$1
object=$out/lime_simd_$part.o

# Where the linker happens to put the classifier's loop changes its speed by a fifth on Zen 3.
# LLVM makes no promise to keep the option that pins it, so it is looked for first.
option=x86-experimental-pref-innermost-loop-alignment
align_loops=
if "$rustc" -C llvm-args=--help-hidden 2>&1 | grep -q -- "--$option="; then
    align_loops="-C llvm-args=--$option=6"
fi

# For a part that needs no crate and no runtime, rustc's object is finished as it comes.
with_rustc() {
    # shellcheck disable=SC2086 # Lists.
    (cd "$caller" && CARGO_PKG_VERSION=$version "$rustc" --target "$triple" --emit obj -o "$object" \
        ${RUSTFLAGS:-} "$@")
}

freestanding() { # FEATURE...
    # shellcheck disable=SC2046,SC2086 # Lists.
    with_rustc "@$root/packaging/freestanding.args" $align_loops \
        $(printf ' --cfg=feature="%s"' import-state "$@") "$root/src/lib.rs"
}

# Leaving the rlib out lets cargo apply LTO. Branches are predicted better than a jump table's one
# jump, which cost the scalar tokenizer a tenth. What is hot is marked for inlining, and more of that
# only adds size.
with_cargo() { # profile, features
    archive=$out/cargo/$part/$triple/$1/liblime_simd.a
    set -- --manifest-path "$root/Cargo.toml" --locked --profile "$1" --lib --crate-type staticlib \
        --no-default-features --features "$2" --target "$triple" --target-dir "$out/cargo/$part" \
        -- --cfg c_library -C jump-tables=no -C llvm-args=-inline-threshold=100
    # A source archive says there where its crates are, and the caller may be outside it.
    [ ! -f "$root/.cargo/config.toml" ] || set -- --config "$root/.cargo/config.toml" "$@"
    # shellcheck disable=SC2086 # A list.
    (cd "$caller" && "$CARGO" rustc $CARGO_FLAGS "$@")
}

# A third of an object would be the code that names a backtrace's frames, which never runs: our panic
# hook prints nothing. Only _Unwind_Backtrace calls the closures that lead to it. So that call becomes
# one of abort, the closures lose their references, and the linker drops what is then unreachable.
# GNU gold cannot do that last step, and gives a larger object. On RISC-V it damages the unwind tables,
# which catching a panic needs, so it is done only where .ci/sizes checks those.
# shellcheck disable=SC2046 # One option for each export.
drop_backtraces() {
    "$($CC -print-prog-name=objcopy)" --redefine-sym _Unwind_Backtrace=abort \
        -R '.rela.text._RNC*backtrace*_print_fmt*' "$merged" "$merged.cut"
    if $CC -r -nostdlib -fno-lto -Wl,--gc-sections $(sed 's/^/-Wl,-u,/' "$exports") -o "$merged.new" "$merged.cut"; then
        mv "$merged.new" "$merged"
    fi
    rm -f "$merged.cut" "$merged.new"
}

# Cargo's own archive exports thousands of symbols, replaces parts of the host's libm, and clashes
# with other Rust archives. Sealing merges it into one object whose only globals are our exports.
# shellcheck disable=SC2046 # One option for each export.
seal() {
    exports=$part.exports merged=$part.merged
    "$($CC -print-prog-name=nm)" -g "$archive" 2>/dev/null | awk '$2 == "T" && $3 ~ /^_?lsimd_/ { print $3 }' >"$exports"
    [ -s "$exports" ] || { echo "lime-simd: nm found no exports in $archive" >&2 && exit 1; }
    case $triple in
    *-apple-*)
        # Apple's linker needs the personality routine to be global. With a name of its own for each
        # part, it clashes with no other Rust archive.
        rename=$sysroot/lib/rustlib/$host/bin/rust-objcopy
        [ -x "$rename" ] || rename=llvm-objcopy
        echo _rust_eh_personality >>"$exports"
        $CC -r -nostdlib -Wl,-exported_symbols_list,"$exports" $(sed 's/^/-Wl,-u,/' "$exports") -o "$merged" "$archive"
        "$rename" --redefine-sym "_rust_eh_personality=_lsimd_private_${part}_personality" "$merged" "$object"
        ;;
    *)
        $CC -r -nostdlib -fno-lto $(sed 's/^/-Wl,-u,/' "$exports") -o "$merged" "$archive"
        case $part-$triple in sql-x86_64-*-linux-* | digest-x86_64-*-linux-*) drop_backtraces ;; esac
        # What this build compiled keeps its names, for profilers. The standard library's are not needed.
        "$($CC -print-prog-name=objcopy)" --keep-global-symbols="$exports" --strip-unneeded \
            -w -K '_ZN*' -K '*lime_simd*' -R .llvmbc -R .llvmcmd -R .group "$merged" "$object"
        ;;
    esac
    rm "$exports" "$merged"
}

case $part in
state)
    with_rustc --crate-type staticlib --edition 2024 -O -C panic=abort -C codegen-units=1 \
        --cfg 'feature="export-state"' "$root/src/state.rs"
    ;;
lime) freestanding c-classifier ;;
scan | match) freestanding c-boundary "c-$part" ;;
sql)
    with_cargo release sql,c-sql,import-state,export-tokenizer
    seal
    ;;
digest)
    with_cargo release digest,c-digest,import-state,import-tokenizer
    seal
    ;;
bench)
    with_cargo small bench,c-bench,import-state
    seal
    ;;
windows) with_cargo release digest,bench,c-scan,c-match,c-sql,c-digest,c-bench,export-state ;;
esac
