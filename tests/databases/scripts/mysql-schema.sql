create table awkward (id int primary key, words longtext, bytes longblob);
create table `o'dd; ``name`` -- /* #` (`é\` text default 'a\\\';', `2nd` bit(8), `$` int)
    comment 'it''s; */ "';
insert into `o'dd; ``name`` -- /* #` values ('\\', b'00100111', 1), (null, b'01011100', null);
create table log (`end` int, `delimiter` text);
create view `v;` as select case when id > 0 then ';\'' end as `end`, 5--1 as n from awkward;

DELIMITER //
create function counted(n int) returns text deterministic
begin
    declare s text default 'a;;\'b';
    if n > 0 then set s = "\";;"; end if;
    return case when n > 1 then s else '
DELIMITER ;
' end;
end//
create procedure `no;;ted`(n int)
outer_block: begin
    declare continue handler for sqlexception begin end;
    while n > 0 do insert into log values (n, '*/ -- #'); set n = n - 1; end while;
end outer_block//
create trigger fired before insert on log for each row
begin
    set new.`delimiter` = concat(new.`delimiter`, ';;');
    set @a := 1;
end//
create event later on schedule every 1 day starts '2037-01-01' disable do
begin
    delete from log where `delimiter` = '\\';
    insert into log values (1, ';');
end//
-- The client drops comments, so only a prepared statement can put them into a body.
execute immediate 'create procedure commented() begin
    -- it''s;;
    select 1; # "a;;
    /* `b;; */ select 2;
end'//
DELIMITER ;
