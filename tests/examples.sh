#!/bin/sh
# Runs each C example, on good input and bad. Nothing here depends on a measured time.
# usage: [RUNNER=valgrind] tests/examples.sh BUILD_DIR
set -eu
. tests/shell.sh
build=$1
: "${CC:=cc}" "${RUNNER:=}"

run() {
    program=$build/$1
    shift
    $RUNNER "$program" "$@"
}
# On scalar the driver's verdict, and so its exit status, does not depend on speed.
driver() { (export LIME_SIMD_BACKEND=scalar && run bench_simd_classify "$@"); }
on_text() {
    # shellcheck disable=SC2059 # The text is a format, for its escapes.
    printf -- "$1" >"$scratch/text.sql"
    shift
    run "$@" "$scratch/text.sql"
}

expect 0 'digits: 0x180' run hello
expect 0 'time ratio' run bench_paired
expect 0 '^identical work ' run bench_harness 1 identical
expect 0 '^sort/radix/32 ' run bench_suite /32 --processes 1 --seconds 0
expect 0 'Two that are the same' run bench_demo "$scratch/demo.json"
expect 0 'sum B  n=1000' run bench_saved "$scratch/demo.json"
expect 2 'no label in common' run bench_saved tests/data/format-bench-py.json tests/data/format-1.json
expect 0 'too few samples' run bench_saved tests/data/format-1.json tests/data/format-1.json
expect 2 'not JSON' run bench_saved Cargo.toml

expect 0 '^  scalar : .* ns / 32-byte block' driver 4096 20 --json "$scratch/driver.json"
expect 0 'floor  n=20' run bench_saved "$scratch/driver.json"
expect 0 'Corpus: 64 bytes' driver 64 5 --input Cargo.toml
for size in 31 0 -5 99999999999999999999999 2000000000 12x ''; do
    expect 2 "size must be .*'$size'" driver "$size"
done
for iterations in 0 -1 100000001 many; do
    expect 2 "iterations must be .*'$iterations'" driver 64 $iterations
done
expect 2 'needs a value' driver --json
expect 2 'cannot open' driver --input "$scratch/missing"
expect 2 'under 32 bytes' driver --input /dev/null
expect 2 'cannot save' driver 32 1 --json "$scratch/missing/x.json"
expect 2 'cannot load the peer' driver --peer "$scratch/missing.so"

verdict_at() { (export SPEEDUP="$1" && run tests/driver-verdicts 32 1); }
expect 0 '\[PASS\]' verdict_at 1.5
expect 0 '\[WARN\]' verdict_at 1.499
expect 0 '\[WARN\]' verdict_at 1.05
expect 1 '\[FAIL\] SIMD path' verdict_at 1.049
expect 0 '\[INFO\]' driver 32 1

expect 0 '^3 words, 2 numbers, 3 lines$' on_text '\357\273\277 caf\303\251 42\r\nx1 7up\ry' count_words
expect 2 'UTF-16' on_text '\377\376a\0' count_words
# Eleven bytes put each byte, in turn, at the end of a block and of a chunk.
awk 'BEGIN { while (n++ < 20000) printf "word 1234\r\n" }' >"$scratch/long.txt"
expect 0 '^20000 words, 20000 numbers, 20000 lines$' run count_words "$scratch/long.txt"

expect 0 '^2 records, 5 fields$' on_text '\357\273\277a,"b,""\r\n",c\r\n\r\n,d' count_fields
expect 2 'never closed' on_text 'a,"b' count_fields
awk 'BEGIN { while (n++ < 20000) printf "a,\"b,\",cd\r\n" }' >"$scratch/long.csv"
expect 0 '^20000 records, 60000 fields$' run count_fields "$scratch/long.csv"

tokens() { on_text "$1" sql_tokens --dialect "${2:-lime}" ${3:+"$3"}; }
expect 0 "^-4.5.3.2.1$" tokens "\357\273\277\r\n'a'" lime --tsv
expect 0 "1:3 *STRING *'a\\\\nb'" tokens "x 'a\nb'"
expect 0 'COMMENT *# a' tokens '# a' mysql --comments
expect 0 'PARAMETER *?' tokens 'a = ?' sqlite
expect 1 'text.sql:1:5: unexpected character ?' tokens 'a = ?'
expect 1 'text.sql:1:2: unexpected character <U+200B>' tokens 'a\342\200\213'
expect 0 "'<U+001B><U+009B>\\\\x9B<U+202E>'" tokens "'\033\302\233\233\342\200\256'"
expect 1 'text.sql:2:3: unterminated string' tokens "a\nb 'c"
expect 1 'text.sql:1:1: unterminated comment' tokens '/* a' lime --tsv
expect 1 'text.sql:1:4: invalid UTF-8' tokens 'caf\351'
expect 1 'text.sql:1:1: the text is UTF-16' tokens '\377\376a\0' postgresql
expect 1 'text.sql:1:2: .*UTF-16' tokens 'a\0b\0' mysql
echo 'a [' | expect 1 '^<stdin>:1:3: unterminated identifier' run sql_tokens --dialect lime
expect 2 'cannot read' run sql_tokens --dialect lime tests
expect 2 'dialect is needed' run sql_tokens Cargo.toml
expect 2 "not 'oracle'" run sql_split --dialect oracle
expect 1 'more illegal tokens follow' run sql_tokens --dialect lime --tsv "$build/liblime_simd.a"
[ "$(grep -c liblime_simd "$scratch/output")" = 11 ] || fail "sql_tokens repeats itself"

split() { on_text "$1" sql_split --dialect postgresql ${2:+"$2"}; }
expect 0 '^DO \$\$ BEGIN NULL; END \$\$$' run statements
expect 0 '^data.19.4.2$' split 'copy t from stdin;\na;b\n\\.\n' --tsv
expect 0 '^ *2  command  \\\\c db$' split 'select 1;\n\\c db\r\n'
expect 1 'text.sql:2: unterminated string.*byte 5' split "a;\nb 'c"
expect 1 'text.sql:1: the text is UTF-16' split '\377\376a\0'
[ "$(split "a;\\\\c\n;b ';' -- c" -0 | tr '\0' '|')" = "a|b ';'|" ] || fail "sql_split -0"
for script in 'a;\n\\q\nb;' 'a;\n\\if :x\nb;\n\\endif' 'a;\nb \\gdesc'; do
    expect 1 'text.sql:2: .*would hide it' split "$script" -0
    [ "$(split "$script" -0 2>/dev/null | tr '\0' '|')" = 'a|' ] || fail "sql_split -0 goes past a command"
done
expect 0 'a' split 'a;\n\\q\n' -0
expect 1 'text.sql:1: .*gzip file' split '\037\213\010'
expect 1 'text.sql:1: the dump is cut off' split '\055- PostgreSQL database dump\na;'
expect 0 'sql' split '\055- PostgreSQL database dump\na;' --excerpt
expect 1 'no terminator' split 'a' --need-terminator
expect 0 '^gap.2.1.1$' on_text 'a;\n' sql_split --dialect sqlite --comments --tsv
expect 0 '^sql.6.1.1$' on_text "'\\225\\\\'; a" sql_split --dialect mysql --encoding sjis --tsv
expect 0 'DQUOTE_ID' on_text '"a"' sql_tokens --dialect mysql --mode ansi-quotes
expect 2 'no such mode' on_text 'a' sql_tokens --dialect sqlite --mode backslash-escapes

# skip_rows DIALECT TABLE SCRIPT, and kept with what must be left of the script, with | for each LF.
skip_rows() { on_text "$3" sql_skip_rows --dialect "$1" --table "$2"; }
kept() {
    skip_rows "$1" "$2" "$3" >"$scratch/kept" || fail "sql_skip_rows refuses $3"
    [ "$(tr '\n' '|' <"$scratch/kept")" = "$4" ] || fail "sql_skip_rows leaves $(cat "$scratch/kept")"
}
kept postgresql 's."T"' 'COPY s."T" FROM stdin;\n1\n\\.\n-- a\ninsert into S."T" values (1); insert into s.t;' \
    'COPY s."T" FROM stdin;|\.|-- a| insert into s.t;'
kept postgresql logs 'COPY logs TO stdout;\n\\copy keep from stdin\n1\n\\.\n\\copy LOGS from stdin\n2\n\\.\n' \
    'COPY logs TO stdout;|\copy keep from stdin|1|\.|\copy LOGS from stdin|\.|'
kept postgresql logs 'COPY keep FROM stdin; COPY logs FROM stdin; SELECT 1;\n1\n\\.\n2\n\\.\n' \
    'COPY keep FROM stdin; COPY logs FROM stdin; SELECT 1;|1|\.|\.|'
kept mysql a.logs 'USE a;INSERT keep (id, logs) VALUES (1, 2);INSERT logs VALUES (1);USE b;INSERT logs SET c=1' \
    'USE a;INSERT keep (id, logs) VALUES (1, 2);USE b;INSERT logs SET c=1'
kept postgresql logs 'INSERT INTO k TABLE a; \\; INSERT INTO logs TABLE a;\n\\g\nCOPY logs FROM stdin CSV HEADER;\na\n1\n\\.' \
    'INSERT INTO k TABLE a; ||COPY logs FROM stdin CSV HEADER;|a|\.'
expect 1 ':3: rows stand together' skip_rows mysql logs 'a;\n\nINSERT logs \\u b\nSET c=1;'
expect 1 ':1: a client.s command here changes' skip_rows postgresql logs '\\i more.sql'
expect 1 ':1: rows stand together' skip_rows postgresql logs 'INSERT INTO logs TABLE a \\; INSERT INTO keep TABLE a;'
expect 1 ':1: the text does not say which table' skip_rows postgresql logs 'INSERT INTO :t TABLE a;'
expect 1 ':1: the text does not say which schema' skip_rows mysql a.logs 'INSERT logs SET c=1;'
expect 1 ':1: a client.s command depends' skip_rows postgresql logs 'INSERT INTO logs TABLE a \\g'
expect 1 '--table lgos matched no rows' skip_rows sqlite lgos 'INSERT INTO logs VALUES (1);'
expect 2 'not a table.s name' skip_rows mysql my-db.logs ''

digest() { on_text "$1" sql_digest --dialect mysql ${2:+"$2"} ${3:+"$3"}; }
expect 0 '^4d96e58f1500e872  select \* from t where a in (?)$' digest 'select * from t where a in (1, 2) # b'
expect 0 '^ *2  .*  a ?$' digest "b; a 1; A 'c';" --top
expect 0 '^.\{16\}  a ? -- broken$' digest "\357\273\277a 'b\r\nc" --lines
expect 0 '  select t$' digest 'select 1 from t' --summary
expect 0 '  select "a"$' digest "set sql_mode = 'ANSI_QUOTES'; select \"a\""
expect 0 '  select ? from t$' on_text 'select "a" from t' sql_digest --dialect sqlite
expect 0 '  select "a" from t$' on_text 'select "a" from t' sql_digest --dialect sqlite --mode ansi-quotes
expect 2 'bare CR' digest 'a\rb' --lines
expect 2 'UTF-16, or did you mean --null' digest 'a\0' --lines
expect 2 'UTF-16' digest '\377\376a\0b\0' -0
expect 2 'mean --null' digest 'select 1\0select 2\0'
expect 0 '^ *2  .*  savepoint a$' digest 'savepoint a\0b\0savepoint\r\nc;\0' -0 --top
expect 0 '^{"count":2,"fingerprint":".\{16\}","group":".\{16\}","text":"a ?",' digest 'a 1; a 2' --top --json
# shellcheck disable=SC2016 # The backticks are SQL.
expect 0 '"summary":"select `\\"\\\\x0A` u","tables":\["`\\"\\\\x0A`","u"\],"statement_count":1,"is_broken":false}$' \
    digest 'select 1 from `"\n`, u' --json
for option in '' --lines -0; do
    expect 1 "PostgreSQL server's log" digest '2027-01-02 10:00:00.1 UTC [7] LOG:  statement: select 1\n' $option
done
expect 1 "PostgreSQL server's log" digest 'ect 1\n\tfrom t\n2027-01-02 10:00:00 UTC [7] ERROR:  a\n'
expect 1 "PostgreSQL server's log" digest '\357\273\277{"timestamp":"2027-01-02 10:00:00"}\r\n'
expect 1 "MariaDB server's log" digest 'mariadbd, Version: 10.11.6 (Debian). started with:\nTcp port: 0\n\t\t 4 Prepare\tselect ?\n'
expect 1 "MariaDB server's log" digest '\t\t     4 Query\tselect 1\n'
expect 1 'slow log' digest 'mysqld, Version: 8.0 started with:\n# Time: 2027\n# User@Host: a\nselect 1;\n'
expect 1 "PostgreSQL server's log" digest 'Starting; please wait\nJan 02 10:00:00 db postgres[7]: LOG:  a\n'
expect 1 "a server's log" digest '20270102 10:00:00,host,ann,localhost,4,9,QUERY,db,"select 1",0\n'
expect 0 '  select ?$' digest "# Time: 2027\nselect \"ERROR:  a\n# User@Host: b\n\""
# shellcheck disable=SC2016 # The dollar quotes are SQL.
expect 0 '  select ?$' on_text '\\echo ERROR:  a\nCOPY t FROM STDIN CSV;\n10:00:00,LOG:  b\n\\.\nselect $$ERROR:  c$$' \
    sql_digest --dialect postgresql
expect 0 '  select ?$' digest "-- ERROR:  a\nselect 'LOG:  b\n2027-01-02 LOG:  c'"
expect 0 '^.\{16\}  SELECT \* FROM users WHERE email = ? AND plan IN (?)$' run digest

once='--processes 1 --seconds 0'
# shellcheck disable=SC2086 # A list.
quickly() { run "$@" $once; }
# shellcheck disable=SC2086 # A list.
expect 0 '^pack/guesses/Cargo.toml .*ratio=' run bench_files $once -- Cargo.toml
expect 0 'plain loop' quickly bench_scan --most 256
printf 'insert into t values (1, 2) returning a\0begin\0' >"$scratch/mysql.nul"
expect 0 '1 MB INSERT: mysql/digest' quickly bench_digest "$scratch/mysql.nul"
expect 2 'no queries' quickly bench_digest
expect 0 'statements: Cargo.toml/scalar' quickly bench_sql Cargo.toml --bytes 1000

if [ -f "$build/liblime_simd.so" ]; then
    $CC -O2 -shared -fPIC -Wl,-Bsymbolic -pthread -Iinclude -Itests/c/lime tests/c/lime/peer.c adapter/lime_tokenize.c \
        -Wl,-u,get_classify_func "$build/liblime_simd.a" -o "$scratch/peer.so"
    expect 0 'peer dispatch' driver 64 5 --peer "$scratch/peer.so"
    expect 0 "peer's loop" quickly bench_scan classify --most 256 --peer "$scratch/peer.so"
    printf 'SELECT 1\0BEGIN;\0' >"$scratch/mysql.nul"
    expect 0 'keywords: mysql/adapter' quickly bench_sql queries "$scratch/mysql.nul" --bytes 1 --peer "$scratch/peer.so" --adapter "$scratch/peer.so"
    expect 2 'timed against itself' driver --peer "$build/liblime_simd.so"
    $CC -shared -fPIC -Wl,-Bsymbolic -Iinclude tests/c/lime/wrong_classifier.c -o "$scratch/wrong.so"
    expect 1 'FAIL.* the peer and scalar disagree' driver 64 5 --peer "$scratch/wrong.so"
else
    echo "SKIPPED: --peer, whose test libraries are built for ELF systems"
fi
echo "examples: ok"
