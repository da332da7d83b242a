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
