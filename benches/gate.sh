#!/bin/sh
# How often the gate is wrong, with another core kept busy. Run `make` first.
# usage: benches/gate.sh [RUNS [BUILD_DIR]]
set -eu
runs=${1:-100}
build=${2:-build}

# Beside the program, where it finds the library.
copies=$(mktemp -d "$build/gate.XXXXXX")
(while :; do :; done) &
busy=$!
trap 'kill "$busy"; rm -rf "$copies"' EXIT
trap 'exit 130' INT TERM

passed=0 caught=0 caught_singly=0 twins_differ=0 run=0 gate_seconds=0
while [ $((run += 1)) -le "$runs" ]; do
    # New files, since where a file's pages lie in memory is part of the noise.
    rm -f "$copies"/*
    for name in old same new-more; do cp "$build/bench_gate" "$copies/$name"; done
    start=$(date +%s)
    if "$copies/same" gated --baseline "$copies/old" --fail-above 3 >/dev/null; then
        passed=$((passed + 1))
    fi
    status=0
    "$copies/new-more" gated --baseline "$copies/old" --fail-above 3 >"$copies/table" || status=$?
    gate_seconds=$((gate_seconds + $(date +%s) - start))
    [ $status != 1 ] || caught=$((caught + 1))
    caught_singly=$((caught_singly + $(grep -c 'FAILED$' "$copies/table" || true)))
    if "$copies/same" twins | grep -q -e 'faster$' -e 'slower$'; then
        twins_differ=$((twins_differ + 1))
    fi
done
echo "a byte-identical copy passed $passed of $runs times"
echo "5% more work failed $caught of $runs times ($caught_singly of $((4 * runs)) benchmarks)"
echo "a gate took $((gate_seconds / runs / 2)).$((gate_seconds * 5 / runs % 10)) s on average"
echo "a loop and its twin were called different $twins_differ of $runs times"
