create table t (a int);
DELIMITER $$
create procedure p() begin select 1; select '$$'; END$$
create procedure q() begin select 2 as a$b; END $$ select 3$$
delimiter //
select 4 / 2// select '//' /* // */ //
/*!50003 create trigger g before insert on t for each row begin set @a = 1; end */ //
DELIMITER ;
select 5\G
select 6\g select 7;
select 'dropped' \c
select 8;
use d
select 9;
use d;
select 10 --1
;
select 11;
select 12 # it's;
, 13 -- it's;
, /* it's; */ 14;
select 15 as
delimiter
;
select 'a\';', "b\";", 16 as `c\`;
select 17, \W 18;
\d |
select 19; select 20|
\d ;
delimiter 'a b'
select 21 a b
delimiter ;
warnings
;;
select 'no terminator'
