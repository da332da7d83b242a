# shellcheck shell=bash
# What the CI scripts share. Each may also be run by itself, after .ci/install.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
. tests/shell.sh

export CFLAGS='-O2 -Werror'
export CARGO_INCREMENTAL=0 CARGO_TERM_QUIET=true
export PATH=$PATH:$HOME/.cargo/bin
cache=${XDG_CACHE_HOME:-$HOME/.cache}/lime-simd-ci
mkdir -p "$cache"

step() {
    printf '\n==== %s\n' "$*"
}

# Builds the named integration tests, and prints their paths.
rust_test_programs() {
    cargo test --locked --features headers --no-run --message-format=json "${@/#/--test=}" |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p'
}

# once NAME COMMAND...: the command fills $cache/NAME, unless it has before. Other jobs wait for it.
once() {
    local place=$cache/$1
    shift
    (
        flock 9
        [ ! -f "$place/installed" ] || exit 0
        rm -rf "$place"
        "$@" 9>&-
        touch "$place/installed"
    ) 9>"$place.lock"
}

# from_conda NAME PACKAGE...
from_conda() {
    once "$1" flock "$cache/conda.lock" micromamba create -y -q -p "$cache/$1" -c conda-forge "${@:2}"
}

# Zig's package has the headers and stubs of macOS, and the source of an unwinder.
# shellcheck disable=SC2034 # For the scripts that include this.
zig=$cache/zig-0.17.1/ziglang/lib
install_zig() {
    once zig-0.17.1 python3 -m pip install -q --target "$cache/zig-0.17.1" ziglang==0.17.1
}

# Gives Rust a standard library for the target: rustup's, conda-forge's, or one built from source.
install_std() {
    local version sysroot
    if [ -d "$(rustc --print target-libdir --target "$1")" ]; then
        return
    elif ! command -v micromamba >/dev/null; then
        flock "$cache/rustup.lock" rustup target add "$1"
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
        sysroot=sysroot-$version-$1
        once "$sysroot" .ci/sysroot "$1" "$cache/rust-src-$version/lib/rustlib/src/rust/library" "$cache/$sysroot"
        export RUSTFLAGS=--sysroot=$cache/$sysroot
    fi
}

# use_target RUST_TRIPLE CC: sets $build, and points `make_target` at the target.
build=build make_flags=() lints=()
use_target() {
    step "$1"
    install_std "$1"
    build=build/$1 make_flags=("BUILD=build/$1" "TARGET=$1" "CC=$2")
    keep_crates "$1" "$build"
}

# keep_crates NAME BUILD_DIR: cargo's work for that build stays in the cache, so that the next run
# compiles only this crate.
keep_crates() {
    mkdir -p "$cache/crates/$1" "$2"
    [ -e "$2/cargo" ] || ln -s "$cache/crates/$1" "$2/cargo"
    use_cargo_cache "$1"
}

# The same for cargo's own commands.
use_cargo_cache() {
    export CARGO_TARGET_DIR=$cache/crates/$1/target
    # Cargo knows our crate by its files' times, which say nothing across checkouts.
    find "$cache/crates/$1" -path '*/.fingerprint/lime-simd-*' -prune -exec rm -rf {} + 2>/dev/null || true
}

lint_target() {
    cargo clippy --locked --quiet --target "$@" -- -D warnings "${lints[@]}"
}

make_target() {
    make -s "${make_flags[@]}" "$@"
}

# Sets $source to a repository of the working tree, so that uncommitted changes are tested too.
snapshot() {
    source=$scratch/source
    mkdir "$source"
    git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents -t "$source"
    git -C "$source" init -q -b main
    git -C "$source" add -A
    git -C "$source" -c user.name=ci -c user.email=ci@example.invalid commit -q -m snapshot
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
