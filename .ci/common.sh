# shellcheck shell=bash
# What the CI scripts share. Each may also be run by itself, after .ci/install.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
. tests/shell.sh

export CFLAGS='-O2 -Werror'
export PATH=$PATH:$HOME/.cargo/bin
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lime-simd-ci
mkdir -p "$cache"

step() {
    printf '\n==== %s\n' "$*"
}

# Builds the named integration tests, and prints their paths.
rust_test_programs() {
    cargo test --locked --no-run --message-format=json "${@/#/--test=}" |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
}

# from_conda NAME PACKAGE...: installs into $cache/NAME, once.
from_conda() {
    local prefix=$cache/$1
    shift
    [ -f "$prefix/installed" ] && return
    rm -rf "$prefix"
    micromamba create -y -q -p "$prefix" -c conda-forge "$@" || fail "conda-forge has no $*"
    touch "$prefix/installed"
}

# Zig's package has the headers and stubs of macOS, and the source of an unwinder.
zig=$cache/zig-0.17.1/ziglang/lib
install_zig() {
    [ -d "$zig" ] || python3 -m pip install -q --target "${zig%/ziglang/lib}" ziglang==0.17.1
}

# Gives cargo a standard library for the target: rustup's, conda-forge's, or one built from source.
install_std() {
    local version
    if [ -d "$(rustc --print target-libdir --target "$1")" ]; then
        return
    elif ! command -v micromamba >/dev/null; then
        rustup target add "$1"
    elif [[ $1 = aarch64-* ]]; then
        version=1.93.1
        from_conda "rust-$version-cross" --no-deps "rust=$version" \
            rust-std-{x86_64-unknown-linux-gnu,aarch64-unknown-linux-gnu,aarch64-apple-darwin}=$version
        export PATH=$cache/rust-$version-cross/bin:$PATH
        # This clippy misses a comment that stands above a chain of calls.
        lints=(-A clippy::undocumented_unsafe_blocks)
    else
        version=$(rustc -V | cut -d' ' -f2)
        from_conda "rust-src-$version" --no-deps "rust-src=$version"
        std_source=$cache/rust-src-$version/lib/rustlib/src/rust/library
        export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=std,panic_unwind __CARGO_TESTS_ONLY_SRC_ROOT=$std_source
        # RUSTC_BOOTSTRAP would have every other build start afresh.
        export CARGO_TARGET_DIR=target/from-source
    fi
}

# use_target RUST_TRIPLE CC: sets $build, and points `make_target` at the target.
build=build make_flags=() lints=() std_source=
use_target() {
    step "$1"
    install_std "$1"
    build=build/$1 make_flags=("BUILD=build/$1" "TARGET=$1" "CC=$2")
    # One directory for cargo, so that the build script's dependencies are compiled once.
    local shared=cargo${std_source:+-from-source}
    mkdir -p "build/$shared" "$build"
    [ -e "$build/cargo" ] || ln -s "../$shared" "$build/cargo"
}

lint_target() {
    cargo clippy --locked --quiet --target "$@" -- -D warnings "${lints[@]}"
}

make_target() {
    # Cargo is not given make's job server, and would warn of it.
    make -s "${make_flags[@]}" lib
    make -s -j"$(nproc)" "${make_flags[@]}" "$@"
}

check_corpus() {
    if [ -d ../shared/corpus ]; then
        .ci/corpus "$1" ../shared/corpus
    else
        echo "SKIPPED: the corpus digests, which need ../shared"
    fi
}

# The backends that this machine's CPU has.
native_backends() {
    [ -x build/tests/dispatch ] || make -s build/tests/dispatch >&2
    build/tests/dispatch | awk '{ print $2 }'
}
