create table awkward (id int primary key, words text, bytes bytea);
create table empty (a int);
create table "o'dd; ""name"" -- /* $$" ("from stdin;" text default E'\\'';', "é\" int, a$b$ int);
insert into "o'dd; ""name"" -- /* $$" values ('\.', 1, 2), (null, null, null);
create table stdin (copy text);
insert into stdin values ('\.'), (''), ('it''s');
create table log ("end" int, "case" text);
comment on table log is 'one; it''s
\.
\echo two';

create function counted(n int) returns text language plpgsql as $body$
begin
    -- it's; a comment
    if n > 0 then return $$a;'$$ || $_$;"$_$; end if;
    return E'\';';
end;
$body$;
create function chosen(n int) returns int language sql
begin atomic
    insert into log values (n, 'end;');
    select case when n > 0 then case n when 1 then 2 end else 3 end as "end";
end;
create function nothing() returns void language sql begin atomic end;
create function short(n int) returns int return case when n > 0 then 1 end;
create or replace procedure noted(n int) language sql
begin atomic
    insert into log values (1, ';');
    update log set "end" = case when "end" > n then 0 else n end;
end;
create function fired() returns trigger language plpgsql as 'begin perform '';''; return new; end;';
create trigger "be;gin" before insert on log for each row execute function fired('a;', 'b''');
create view "v;" as select case when id > 0 then ';' end as "end", array['x]'] as a from awkward;
create rule many as on update to "v;" do instead (
    insert into log values (1, ');');
    delete from log where "end" = 2;
    notify changed
);
create operator @- (leftarg = int, rightarg = int, function = int4mi);
create view operated as select 1 @- 2 as a, '{}'::jsonb #>> '{a}' as b, U&'d\0061t;' as c;

-- These only store what would change a mode, so their dump must leave it sure.
CREATE VIEW sets_modes AS SELECT set_config('client_encoding'::text, 'SJIS', true) AS a WHERE false;
CREATE PROCEDURE sets_any(name text) SET standard_conforming_strings = off
BEGIN ATOMIC SELECT 1; SELECT set_config(name, 'off', false); END;
