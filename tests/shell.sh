# shellcheck shell=sh
# What the shell tests share. Each runs from the top of the repository.

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    printf 'FAILED: %s\n' "$*" >&2
    exit 1
}

# expect STATUS PATTERN COMMAND...: the command exits so, and prints a line that matches.
expect() {
    wanted=$1 pattern=$2 status=0
    shift 2
    "$@" >"$scratch/output" 2>&1 || status=$?
    if [ "$status" != "$wanted" ] || ! grep -q -- "$pattern" "$scratch/output"; then
        cat "$scratch/output" >&2
        fail "'$*' exited with $status; wanted $wanted and '$pattern'"
    fi
}
