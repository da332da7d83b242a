#!/bin/sh
# The suite runner. Verdicts are checked on saved samples, so nothing depends on a measured time.
# usage: [RUNNER=wine] tests/suite.sh FIXTURE
set -eu
. tests/shell.sh
fixture=$1
: "${RUNNER:=}"

# Copies lie beside the fixture, where they find the library.
copy() { echo "${fixture%%-fixture*}-$1${fixture##*-fixture}"; }
for kind in plain chatty crashing hanging renamed twice null; do cp "$fixture" "$(copy $kind)"; done
suite() {
    program=$(copy "$1")
    shift
    $RUNNER "$program" "$@"
}
quickly() { suite "$@" --processes 6 --seconds 0; }
lacks() { ! grep -q "$@" || fail "found $*"; }

expect 0 '^usage: .*suite-plain' suite plain --help
expect 0 '^sized/b/1000$' suite plain --list
[ "$(suite plain --list /a/ pla | tr '\n' ' ')" = 'plain sized/a/100 sized/a/1000 ' ] || fail "the filter"
expect 2 "no benchmark's name contains 'nope'" suite plain nope
expect 2 "invalid option '--nope'" suite plain --nope
expect 2 'needs --baseline' suite plain --fail-above 3
expect 2 "needs a number .* not 'nan'" suite plain --baseline x --fail-above nan
expect 2 'duplicate benchmark plain' suite twice
expect 2 'fn is NULL' suite null --list

reports() { # name, then the runner's command
    name=$1
    shift
    mkdir "$scratch/$name"
    "$@" --save "$scratch/$name/raw.json" --markdown "$scratch/$name/table.md" \
        --html "$scratch/$name/page.html" --action-json "$scratch/$name/action.json" >"$scratch/$name/text"
}
reports run quickly plain
reports again suite plain --load "$scratch/run/raw.json"
diff -r "$scratch/run" "$scratch/again" || fail "saved samples give other reports"
expect 0 '^sized/b/100 .*B/s .* to ' cat "$scratch/run/text"
expect 0 'median time against size' cat "$scratch/run/page-2-sizes.svg"
expect 0 '"name": "sized/a/100"' cat "$scratch/run/action.json"
expect 2 'had no baseline' suite plain --load "$scratch/run/raw.json" --fail-above 3
expect 2 'cannot save' suite plain --load "$scratch/run/raw.json" --html "$scratch/missing/x"
expect 0 '^caf.* 5.001 ns .* 6.399 GB/s' suite plain --load tests/data/format-1.json
expect 0 '"sum" *20.00 ns' suite plain --load tests/data/format-bench-py.json

saved=tests/data/format-1-suite.json
expect 1 '^hash/64 .* 1.100 .* slower *FAILED' suite plain --load $saved
expect 1 '^hash/128 .* 1.000 to 1.050 *undecided *undecided' suite plain --load $saved
expect 1 '^Only in the baseline: removed' suite plain --load $saved
expect 0 'The gate passed' suite plain --load $saved hash/128 script
reports names suite plain --load $saved --fail-above 20
lacks -r -F -e "$(printf '\033')" -e "$(printf '\302\233')" -e "$(printf '\342\200\256')" \
    "$scratch/names/text" "$scratch"/names/page* "$scratch/names/table.md" "$scratch/names/action.json"
lacks -F -e '<script' "$scratch"/names/page* "$scratch/names/table.md"
lacks -F -e 'a|b' -e '@x' "$scratch/names/table.md"
sed 's/"process_samples": \[2,/"process_samples": [3,/' $saved >"$scratch/edited.json"
expect 2 'do not match' suite plain --load "$scratch/edited.json"

gate() {
    new=$1 old=$2
    shift 2
    quickly "$new" --baseline "$(copy "$old")" --fail-above 1000000 "$@"
}
expect 0 'The gate passed' gate chatty chatty
lacks chatter "$scratch/output"
expect 0 chatter gate chatty plain --show-output plain
expect 0 '^Only in this build: other' gate renamed plain
expect 2 'nothing to compare' gate renamed plain other
expect 2 'Could not be judged: plain' suite plain plain --baseline "$(copy plain)" --fail-above 3 --processes 2
expect 2 'plain, in the baseline .*: it \(crashed\|exited\)' gate plain crashing
expect 2 'plain, in this build: it hung' gate hanging plain --timeout 3
expect 2 'baseline .*missing.*: cannot start it' gate plain missing
expect 2 'baseline .*twice.*: duplicate' gate plain twice
if [ -z "$RUNNER" ] && [ "$(uname)" = Linux ]; then
    for body in 'exit 0' 'sleep 9 & exit 0' 'cat' 'yes'; do
        printf '#!/bin/sh\n%s\n' "$body" >"$(copy script)"
        chmod +x "$(copy script)"
        expect 2 'it is no benchmark suite' gate plain script --timeout 1
    done
    lacks -s -a "^[^ ]*/suite-[a-z]*.--worker" /proc/[0-9]*/cmdline
else
    echo "SKIPPED: scripts as baselines, and the search for stray processes, which need Linux"
fi
echo "suite: ok"
