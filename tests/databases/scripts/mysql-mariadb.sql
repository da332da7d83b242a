--x it's dropped;
select 1; --y it's dropped too
select 2;
select \N;
