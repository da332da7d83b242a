\set ON_ERROR_STOP on
create table t (a text, b int);
select 1 \g
select 2 as two \gset
select 3 as three \gset prefix_ \\ select 4;
select 5 \gx
select 6,
\echo it is 'in; the' middle
7;
select 8, \echo one \echo two \\ 9;
select 10 \; select 11; select 12;
select 'dropped' \r
select 13;
select 'dropped',
\reset
select (14) \g /dev/null
\copy t from stdin
it's; /*	1
\\.	2
\.
\copy t from stdin with csv
"a;b",3
\.
copy t from stdin \g
by g'	7
\.
copy t from stdin \; copy t from stdin;
joined'	8
\.
\.
copy (select 'from stdin' from t) to stdout;
/* a; /* nested; */ it's */ select 15 -- it's;
; ;
select $a$ $b$;$b$ \g $a$, E'\';', '\', "a" as ";\g" from t;
select 'a'
'b;';
begin; select case when true then 1 end; end;
\connect d
select 'no terminator'
