SELECT 1
go
SELECT 2;
/
SELECT 3
  / -- it's
create table t (a)
GO /* it's */
create trigger g after insert on t begin select 4
/
2; end
go
select 5 -- it's
go
;
