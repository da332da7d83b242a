create table awkward (id int primary key, words longtext, bytes longblob);
create table `o'dd; ``name`` -- /* #` (`é\` varchar(9) default 'a\\\';', `2nd` bit(8), `$` int)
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
/*M! execute immediate concat('create procedure commented() begin
    -- it''s;;
    select 1; # "a;;
    /* `b;; *', '/ select 2;
end') */ //
DELIMITER ;

-- A dump writes each of these under the mode that it was made in.
DELIMITER //
set sql_mode = 'NO_BACKSLASH_ESCAPES'//
create procedure unescaped() begin select 'C:\'; select 'D:\;;'; end//
create trigger unescaping after insert on log for each row begin set @a = '\'; end//
set sql_mode = 'ANSI_QUOTES'//
create procedure "quoted"() begin select 1 as "a\b;;"; end//
-- MySQL's client does not know this mode, and would misread these.
/*M! create procedure "quoted\"() begin select 1 as "a\"; select 2 as ";;"; end */ //
set sql_mode = concat(@@sql_mode, ',NO_BACKSLASH_ESCAPES')//
/*M! create trigger both_ways after update on log for each row begin select '\' as "b\" into @a; end */ //
set sql_mode = default//
DELIMITER ;
