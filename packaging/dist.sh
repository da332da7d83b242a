#!/bin/sh
# Packs the last commit, with every crate that its build and its tests need.
# usage: dist.sh OUT_DIR NAME
set -eu
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

git archive --prefix="$2/" -o "$stage/commit.tar" HEAD
tar -xf "$stage/commit.tar" -C "$stage"
(
    cd "$stage/$2"
    "${CARGO:-cargo}" vendor --locked --respect-source-config --quiet
    mkdir .cargo
    printf '%s\n' 'source.crates-io.replace-with = "vendored"' 'source.vendored.directory = "vendor"' >.cargo/config.toml
)
tar -czf "$1/$2.tar.gz" -C "$stage" "$2"
echo "$1/$2.tar.gz"
