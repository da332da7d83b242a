#!/bin/sh
# How often the gate gives each answer. Another core is kept busy, except for threads. Run `make` first.
# usage: [BUILD=build] benches/gate.sh [RUNS [CASE...]]
set -eu
runs=${1:-100}
build=${BUILD:-build}
[ $# -gt 1 ] || set -- "$runs" copy five copy-1 two third half once rare set-up locked threads twins
shift

# Beside the program, where it finds the library.
copies=$(mktemp -d "$build/gate.XXXXXX")
(while :; do :; done) &
busy=$!
trap 'kill -KILL "$busy"; rm -rf "$copies"' EXIT
trap 'exit 130' INT TERM

# tally KIND FILTER LIMIT: the first line of each report, counted. Without a limit there is no gate.
tally() {
    run=0 start=$(date +%s)
    while [ $((run += 1)) -le "$runs" ]; do
        # New files, since where a file's pages lie in memory is part of the noise.
        rm -f "$copies"/*
        for name in old "new-$1"; do cp "$build/bench_gate" "$copies/$name"; done
        touch "$copies/new-$1.mark"
        "$copies/new-$1" "$2" ${3:+--baseline "$copies/old" --fail-above "$3"} | head -n 1
    done | sort | uniq -c
    tenths=$((10 * ($(date +%s) - start) / runs))
    echo "        in $((tenths / 10)).$((tenths % 10)) s on average"
}

for case in "$@"; do
    echo "$case:"
    kill -CONT "$busy"
    case $case in
    copy | five) tally "$case" gated 3 ;;
    copy-1 | two) tally "$case" gated 1 ;;
    third | half | once | rare) tally "$case" uneven 3 ;;
    set-up) tally copy set-up 3 ;;
    locked | threads) kill -STOP "$busy" && tally "$case" threads 10 ;;
    twins) tally copy twins ;;
    *) echo "there is no case $case" >&2 && exit 2 ;;
    esac
done
