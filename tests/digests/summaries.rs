//! Operations, tables and the number of statements.

use lime_simd::sql::Dialect::{self, Mysql, Postgresql, Sqlite};
use lime_simd::sql::{DigestOptions, Digester, Mode, Table};

use crate::{SERVERS, check_lines};

fn digester(dialect: Dialect) -> Digester {
    Digester::new(dialect, DigestOptions::default().with_summary(true)).unwrap()
}

/// Each answer is the summary, and then the tables after a colon.
fn check(dialect: Dialect, lines: &str) {
    check_lines(lines, |query| {
        let mut digester = digester(dialect);
        let digest = digester.digest(query.as_bytes()).unwrap();
        format!("{}:{}", digest.summary(), digest.tables().collect::<Vec<_>>().join(","))
    });
}

#[test]
fn queries_in_every_dialect() {
    for dialect in SERVERS {
        check(dialect,
            "select * from a, s . b x join c using (d) where e in (SELECT 1 from a) => select a s.b c SELECT a:a,s.b,c
            with w as (select 1 from a) insert into b select * from w => select a insert b select:a,b
            with recursive v as (select * from w), w (n) as (select 1 from a) select * from v => select select a select:a
            select * from (a join (select 1) b on c), d, f(1) order by e, g => select a select d:a,d
            update a set b = extract(day from c), d = 1 from e => update a e:a,e
            select a is distinct from b, c from d for update of d => select d:d
            insert into a (b) values (1) on conflict (b) do update set c = 2, d = 3 => insert a:a
            insert into a values (1, (select 1 from b)), (2, (select 2 from b)) => insert a select b:a,b
            SELEcT a FROM table WHERE value = 1 => SELEcT table:table
            Create Temporary Table if not exists a (b int references c (d)) => Create Table a c:a,c
            create unique index i on t (a) => create index t:t
            create view v as select * from t => create view v select t:v,t
            drop table if exists a, b => drop table a b:a,b
            alter table a add b int => alter table a:a
            call s.p(1, (select 2 from t)) => call s.p select t:t
            begin; update t set a = 1; commit; => begin update t commit:t
            savepoint a => savepoint:");
    }
}

#[test]
fn postgresqls_statements() {
    check(
        Postgresql,
        r#"FETCH 10 FROM c => FETCH:
        REVOKE ALL ON t FROM alice => REVOKE t:t
        GRANT SELECT, UPDATE (a) ON TABLE t, u TO alice => GRANT t u:t,u
        GRANT USAGE ON SCHEMA s TO alice => GRANT:
        ALTER DEFAULT PRIVILEGES REVOKE SELECT ON TABLES FROM alice => ALTER:
        VACUUM t => VACUUM t:t
        VACUUM (FULL) t (a, b), u => VACUUM t u:t,u
        VACUUM FULL ANALYZE => VACUUM:
        REINDEX SCHEMA s => REINDEX:
        REFRESH MATERIALIZED VIEW CONCURRENTLY t => REFRESH t:t
        LOCK TABLE ONLY t, u IN SHARE MODE => LOCK t u:t,u
        TRUNCATE t, u => TRUNCATE t u:t,u
        COPY t (a) FROM stdin => COPY t:t
        COPY (SELECT 1 FROM t) TO stdout => COPY SELECT t:t
        COMMENT ON COLUMN s.t.a IS 'b' => COMMENT COLUMN s.t:s.t
        DELETE FROM a USING b, f(1) => DELETE a b:a,b
        MERGE INTO a USING b ON c WHEN MATCHED THEN UPDATE SET d = 1, e = 2 WHEN NOT MATCHED THEN INSERT VALUES (1) => MERGE a b:a,b
        SELECT 1 INTO TEMP a FROM ONLY "B", LATERAL f(), current_date, ROWS FROM (g(), h()) => SELECT a "B":a,"B"
        EXPLAIN (ANALYZE, COSTS off) UPDATE t SET a = 1 => EXPLAIN UPDATE t:t
        PREPARE p (int) AS DELETE FROM t => PREPARE DELETE t:t
        CREATE TABLE a (LIKE b) INHERITS (c, d) => CREATE TABLE a b c d:a,b,c,d
        CREATE TABLE a PARTITION OF b FOR VALUES FROM (1) TO (2) => CREATE TABLE a b:a,b
        ALTER TABLE a ATTACH PARTITION b DEFAULT => ALTER TABLE a b:a,b
        ALTER SEQUENCE s RESTART => ALTER SEQUENCE s:s
        ALTER ROLE a INHERIT LOGIN => ALTER ROLE:
        CREATE MATERIALIZED VIEW v AS TABLE t => CREATE MATERIALIZED VIEW v t:v,t
        CREATE TRIGGER g AFTER INSERT OR UPDATE OF a ON t EXECUTE FUNCTION f() => CREATE TRIGGER t:t
        CREATE POLICY p ON t FOR SELECT USING (a IN (SELECT b FROM u)) => CREATE POLICY t SELECT u:t,u
        CREATE RULE r AS ON UPDATE TO t DO INSTEAD (UPDATE u SET a = 1; DELETE FROM v) => CREATE RULE t UPDATE u DELETE v:t,u,v
        CREATE PUBLICATION p FOR TABLE a (b, c), d, TABLES IN SCHEMA s, e => CREATE PUBLICATION a d:a,d"#,
    );
}

#[test]
fn mysqls_statements() {
    check(Mysql,
        "SHOW TABLE STATUS => SHOW:
        SHOW TABLES FROM db => SHOW:
        SHOW FULL COLUMNS FROM t FROM db => SHOW t:t
        SHOW CREATE TABLE t => SHOW t:t
        SELECT 1 FROM DUAL => SELECT:
        SELECT STRAIGHT_JOIN a FROM t STRAIGHT_JOIN u => SELECT t u:t,u
        SELECT a INTO b FROM t => SELECT t:t
        INSERT DELAYED INTO t VALUES (1) ON DUPLICATE KEY UPDATE a = 1, b = 2 => INSERT t:t
        REPLACE t SET a = replace(b, 'c', 'd') => REPLACE t:t
        SELECT * FROM t USE INDEX FOR JOIN (i), u FORCE KEY FOR ORDER BY (j), v => SELECT t u v:t,u,v
        DELETE FROM a USING t1 a, t2 b => DELETE t1 t2:t1,t2
        DELETE a FROM t1 a JOIN t2 USING (b) => DELETE t1 t2:t1,t2
        UPDATE IGNORE a JOIN b ON c, d SET e = 1, f = 2 => UPDATE a b d:a,b,d
        WITH w AS (SELECT a FROM u) DELETE t FROM t JOIN w USING (a) => SELECT u DELETE t:u,t
        SELECT * FROM a duplicate JOIN b conflict ON c = offset, d JOIN only o => SELECT a b d only:a,b,d,only
        INSERT t SELECT * FROM u ON DUPLICATE KEY UPDATE a = 1, b = 2 => INSERT t SELECT u:t,u
        SELECT * FROM { OJ a LEFT OUTER JOIN b ON c } => SELECT a b:a,b
        SELECT NTH_VALUE(a, 2) FROM FIRST OVER w FROM t => SELECT t:t
        SET STATEMENT a = 1 FOR UPDATE quick SET b = 1 => UPDATE quick:quick
        EXPLAIN FORMAT=JSON INTO @a SELECT * FROM t => EXPLAIN SELECT t:t
        CREATE VECTOR INDEX i ON t (a) => CREATE INDEX t:t
        CREATE PROCEDURE p() BEGIN DROP TABLE a, b; INSERT c VALUES (1); END => CREATE PROCEDURE DROP TABLE a b INSERT c:a,b,c
        GRANT PROXY ON alice TO bob => GRANT:
        LOCK TABLES tables WRITE => LOCK tables:tables
        TRUNCATE tables => TRUNCATE tables:tables
        LOCK TABLES t WRITE, u AS v READ => LOCK t u:t,u
        DESCRIBE t => DESCRIBE t:t
        EXPLAIN FORMAT=JSON SELECT 1 FROM t => EXPLAIN SELECT t:t
        RENAME TABLE a TO b, c TO d => RENAME a b c d:a,b,c,d
        RENAME TABLE IF EXISTS a TO b => RENAME a b:a,b
        ANALYZE TABLE t, u => ANALYZE t u:t,u
        FLUSH PRIVILEGES => FLUSH:
        GRANT ALL ON db.* TO alice => GRANT:
        LOAD DATA INFILE 'a' REPLACE INTO TABLE t => LOAD t:t
        CREATE TABLE a LIKE b => CREATE TABLE a b:a,b
        DROP INDEX i ON t => DROP INDEX t:t
        CREATE ALGORITHM=MERGE DEFINER=`a`@`b` SQL SECURITY DEFINER VIEW v AS SELECT 1 => CREATE VIEW v SELECT:v
        CREATE PROCEDURE p() BEGIN UPDATE t SET a = 1; DELETE FROM u; END => CREATE PROCEDURE UPDATE t DELETE u:t,u");
}

#[test]
fn sqlites_statements() {
    check(Sqlite,
        "INSERT OR REPLACE INTO [a b] VALUES (1) => INSERT [a b]:[a b]
        WITH w AS (SELECT 1 FROM w) SELECT * FROM w => SELECT SELECT:
        EXPLAIN QUERY PLAN DELETE FROM t => EXPLAIN DELETE t:t
        SELECT a IN u, b IN (c) FROM t => SELECT u t:u,t
        UPDATE delayed SET a = 1 => UPDATE delayed:delayed
        VACUUM main => VACUUM:
        CREATE TRIGGER g AFTER UPDATE ON t BEGIN UPDATE u SET a = 1; END => CREATE TRIGGER t UPDATE u:t,u");
}

#[test]
fn the_operation_is_the_first_statements_own() {
    let lines = "with w as (delete from a) insert into b select 1 => INSERT
        ((select 1) union select 2) => SELECT
        with w as (select 1) (select 2) => SELECT
        explain select 1 => EXPLAIN
        create table t () => CREATE
        begin; select 1 => BEGIN";
    check_lines(lines, |query| {
        digester(Postgresql).digest(query.as_bytes()).unwrap().operation().into()
    });
}

#[test]
fn statements_are_counted() {
    for (dialect, query, count) in [
        (Postgresql, " ; -- a", 0),
        (Postgresql, "select ';';;", 1),
        (Postgresql, "begin; update t set a = 1; commit", 3),
        (Postgresql, "copy t from stdin;\na\n\\.\nselect 1", 2),
        (Postgresql, "create function f() begin atomic select 1; select 2; end; select 3", 2),
        (Mysql, "create procedure p() begin if a then select 1; end if; end; call p()", 2),
        (Sqlite, "create trigger g after insert on t begin select 1; select 2; end;", 1),
    ] {
        let mut digester = Digester::new(dialect, DigestOptions::default()).unwrap();
        assert_eq!(digester.digest(query.as_bytes()).unwrap().statement_count, count, "{query}");
    }
}

#[test]
fn a_table_is_named_as_a_pieces_table_is() {
    for (dialect, name, schema, unquoted) in [
        (Postgresql, "Public . \"A\"\"\n\"", Some("public"), "A\"\n"),
        (Mysql, "`Db`.Logs", Some("Db"), "Logs"),
        (Sqlite, "[Logs]", None, "logs"),
    ] {
        let mut digester = digester(dialect);
        let digest = digester.digest(format!("select 1 from a, {name}").as_bytes()).unwrap();
        let table = digest.table(1).unwrap();
        assert_eq!(
            (table.schema(), table.name()),
            (schema.map(str::as_bytes), Some(unquoted.as_bytes()))
        );
        assert_eq!(table, Table::named(dialect, Mode::DEFAULT, name.as_bytes()).unwrap());
        assert!(digest.table(2).is_err());
    }
}

#[test]
fn the_summary_is_cut_between_words_and_the_tables_at_256() {
    let tables: Vec<_> = (1000..1300).map(|number| format!("t{number}")).collect();
    let mut digester = digester(Postgresql);
    let digest = digester.digest(format!("select from {}", tables.join(",")).as_bytes()).unwrap();
    assert_eq!(digest.summary(), format!("select {}", tables[..41].join(" ")));
    assert!(digest.tables().eq(&tables[..256]));
}
