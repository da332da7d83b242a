#!/bin/sh
# .ci/corpus claims a match only for a backend that ran.
# usage: tests/corpus.sh BUILD_DIR
set -eu
. tests/shell.sh
build=$1

if [ ! -d .ci ]; then
    echo "SKIPPED: the checks of .ci/corpus, which a packaged crate leaves out"
    exit 0
fi
cp .ci/corpus "$scratch"
: >"$scratch/empty.sql"
echo 'SELECT 1' >"$scratch/other.sql"
digest_of_nothing=e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
corpus() { LSIMD_EXPECT_BACKENDS=$1 sh "$scratch/corpus" "$build/sql_tokens" "$scratch"; }

echo "$digest_of_nothing empty.sql" >"$scratch/corpus-digests"
expect 0 'match on scalar' corpus scalar
for list in '' ',' ' '; do
    expect 1 'no backend is named' corpus "$list"
done
# No CPU has both.
expect 1 'cannot run here' corpus neon,ssse3
expect 1 'avx cannot run here' corpus avx

echo "$digest_of_nothing other.sql" >"$scratch/corpus-digests"
expect 1 'other.sql on scalar' corpus scalar
: >"$scratch/corpus-digests"
expect 1 'no digest' corpus scalar
echo "corpus: ok"
