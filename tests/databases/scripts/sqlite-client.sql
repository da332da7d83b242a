.mode csv
.print it's; no statement
# it's a comment;
create table t (a, "end");
.headers on
select 1; select 2;
select t
.a from t;
select 3 +
.5;
-- it's a comment;
.print after a comment '
/* it's;
.print in a comment
*/
select 'a\', [a] as [b;], 4 as `c;` from t;
create temp trigger g after insert on t begin
    select case when 1 then 2 end;
    update t set "end" = 1;
end
; insert into t values (1, 2);
create trigger if not exists h after delete on t begin select 1; end; select 5;
begin; delete from t; end;
;;
select 'no terminator'
