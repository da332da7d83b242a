#!/bin/sh
# The suite runner. Verdicts are checked on saved samples, so nothing depends on a measured time.
# usage: [RUNNER=wine] tests/suite.sh FIXTURE
set -eu
. tests/shell.sh
fixture=$1
: "${RUNNER:=}"

# Copies lie beside the fixture, where they find the library.
copy() { echo "${fixture%%-fixture*}-$1${fixture##*-fixture}"; }
for kind in plain chatty crashing hanging renamed twice null handling; do cp "$fixture" "$(copy $kind)"; done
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
[ "$(suite plain --list --exact sized/a/100 plain --exclude plain)" = sized/a/100 ] || fail "exact filters"
[ "$(suite plain --list --exclude /a --exclude 000 | tr '\n' ' ')" = 'plain sized/b/100 ' ] || fail "--exclude"
expect 2 "no benchmark's name fits 'nope'" suite plain nope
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
expect 0 '^sized/b/100 .* items/s .* to ' cat "$scratch/run/text"
expect 0 'median time against size' cat "$scratch/run/page-2-sizes.svg"
expect 0 'throughput against size' cat "$scratch/run/page-2-throughput.svg"
suite plain --load "$scratch/run/raw.json" --markdown "$scratch/unread.md" | true
cmp "$scratch/unread.md" "$scratch/run/table.md" || fail "a closed pipe costs a file"
expect 0 '"name": "sized/a/100"' cat "$scratch/run/action.json"
expect 2 'had no baseline' suite plain --load "$scratch/run/raw.json" --fail-above 3
expect 2 'cannot save' suite plain --load "$scratch/run/raw.json" --html "$scratch/missing/x"
expect 0 '^caf.* 5.001 ns .* 6.399 GB/s' suite plain --load tests/data/format-1.json
expect 0 '"sum" *20.00 ns' suite plain --load tests/data/format-bench-py.json

saved=tests/data/format-1-suite.json
expect 1 '^hash/64 *FAILED *1.100 .* 18 ' suite plain --load $saved
expect 1 '^hash/128 *undecided *1.025 ' suite plain --load $saved
[ "$(sed -n '1p;4p;7s/ .*//p' "$scratch/output" | tr '\n' '|')" = 'The gate failed.|Only in the baseline: removed|hash/64|' ] ||
    fail "the verdict, the lost benchmark and the worst row do not come first"
expect 0 '^The gate is undecided' suite plain --load $saved hash/128 script
lacks 'gate passed' "$scratch/output"
expect 1 '^The gate failed' suite plain --load $saved hash/128 --fail-undecided
expect 0 '^The gate passed' suite plain --load $saved --fail-above hash/64=11 --fail-above hash/128=8
expect 2 'which is no benchmark' suite plain --load $saved --fail-above hash=11
expect 1 '<details><summary>1 unchanged' suite plain --load $saved --markdown -
expect 1 'gate: +3%' suite plain --load $saved --html -
reports names suite plain --load $saved --fail-above 20 --title '<script>a|b @x'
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
expect 0 'the baseline could not run it: plain: it \(crashed\|exited\)' gate plain crashing
expect 2 '^sized/b/1000 *passed' gate crashing plain
lacks 'gate passed' "$scratch/output"
expect 2 'in this build: plain: it \(crashed\|exited\)' gate crashing renamed --save "$scratch/crash.json"
expect 2 'in this build: plain' suite plain --load "$scratch/crash.json" --exclude /a/ --title Again --save "$scratch/again.json"
expect 2 '^Again' suite plain --load "$scratch/again.json"
expect 0 'gate passed' suite plain --load "$scratch/again.json" sized
expect 2 'in this build: plain: it hung' gate hanging plain plain --timeout 3
expect 2 'baseline .*missing.*: cannot start it' gate plain missing
expect 2 'baseline .*twice.*: duplicate' gate plain twice

mkdir "$scratch/left"
export LEFTOVERS="$scratch/left"
# Wine would keep its own files there.
[ -n "$RUNNER" ] || export TMPDIR="$scratch/left"
reports fixtures quickly plain rows --title 'Our rows'
reports loaded suite plain --load "$scratch/fixtures/raw.json"
diff -r "$scratch/fixtures" "$scratch/loaded" || fail "a saved file loses a unit, a counter or the title"
for file in text table.md page.html action.json; do
    expect 0 'rows/s.*ratio.*=2.500' cat "$scratch/fixtures/$file"
done
expect 0 '^rows/one/100 .*=2 (was 2.500)' gate renamed plain rows
expect 2 '^rows/one/1000 ' quickly crashing rows --show-output
expect 2 'rows/missing/100: it could not begin: no such input' quickly crashing rows
[ -z "$(ls -A "$LEFTOVERS")" ] || fail "a fixture's files are left behind"

if [ -z "$RUNNER" ] && [ "$(uname)" = Linux ]; then
    for body in 'exit 0' 'sleep 9 & exit 0' 'cat' 'yes'; do
        printf '#!/bin/sh\n%s\n' "$body" >"$(copy script)"
        chmod +x "$(copy script)"
        expect 2 'it is no benchmark suite' gate plain script --timeout 1
    done
    status=0
    timeout --preserve-status 0.5 "$(copy plain)" rows --seconds 9 || status=$?
    [ $status = 143 ] || fail "an interrupt ends the runner with $status"
    [ -z "$(ls -A "$LEFTOVERS")" ] || fail "an interrupt leaves a fixture's files behind"
    copies=$(realpath "$(dirname "$fixture")")/suite-
    workers() { grep -l -s -a "^${copies}[a-z]*.--worker" /proc/[0-9]*/cmdline | wc -l; }
    wait_for_workers() {
        tries=0
        until [ "$(workers)" = "$1" ]; do
            [ $((tries += 1)) -lt 600 ] || fail "$(workers) worker processes, where $1 were expected"
            sleep 0.05
        done
    }
    [ "$(workers)" = 0 ] || fail "a process is left behind"
    # That benchmark starts a child, and then both hang.
    "$(copy hanging)" plain --timeout 60 &
    wait_for_workers 2
    kill -s KILL $!
    wait_for_workers 0
    expect 0 '^plain ' quickly handling plain
else
    echo "SKIPPED: scripts as baselines, and the search for stray processes, which need Linux"
fi
echo "suite: ok"
