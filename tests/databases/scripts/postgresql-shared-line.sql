create table t (a text, b int);
copy t (a, b) from stdin; select 'after the data';
$$	4
\.
copy t from stdin; copy t from stdin;
first'	5
\.
second"	6
\.
