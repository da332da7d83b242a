create table awkward (id integer primary key, words text, bytes blob);
create table "o'dd; ""name"" -- /*" ([a;'b] text default 'a\', `c``;"` int, é$ real);
insert into "o'dd; ""name"" -- /*" values ('\', 1, 1e300), (null, null, -.5);
create table log (
    id integer primary key autoincrement, -- it's;
    "end" text /* "a; */
);
insert into log values (1, 'end;');
create index "i;" on log ("end") where "end" <> ';';
create view "v;" as select case when id > 0 then ';' end as "end" from awkward;
create trigger fired after insert on log begin
    update log set "end" = case when new.id > 1 then '; end;' else 'b' end;
    -- end;
    select case new.id when 0 then raise(abort, 'it''s; bad') end;
end;
create trigger "be;gin" instead of delete on "v;" begin delete from log; /* ; */ END;
