//! Finds a statement's operation, and the tables that only the grammar of its first words shows.

use super::cues::{CUES, Cue, OBJECTS, Object, VERBS, Verb};
use super::outline::{Item, Role};
use super::walk::{
    Commas, Level, Walk, after_conditions, is_table_name, skip_while_name_follows,
    starts_inner_statement,
};
use crate::error::Result;
use crate::sql::Dialect;
use crate::sql::digest::kind::Kind::*;
use crate::sql::digest::token::{QueryToken, closer_among};

impl<'a> Walk<'a, '_> {
    #[inline(always)]
    pub(super) fn head(&mut self, mut verb: QueryToken<'a>) -> Result<usize> {
        while verb.is_a(Opener) {
            self.open(Level::default())?;
            verb = verb.next();
        }
        // MariaDB's `SET STATEMENT a = 1 FOR` only gives the statement after it a setting.
        if verb.is("set") && verb.next().is("statement") && verb.ahead(2).kind().is_name() {
            verb = self.after_word(verb, "for");
        }
        let mut kind = verb.as_word_of(&VERBS);
        if kind == Verb::Explain || kind == Verb::Upkeep && verb.is("analyze") {
            let explained = self.after_options_of_explain(verb.next());
            match explained.as_word_of(&VERBS) {
                inner @ (Verb::Query | Verb::Definition)
                    if !explained.is("table") || kind == Verb::Explain =>
                {
                    self.operation(verb)?;
                    (verb, kind) = (explained, inner);
                }
                _ if kind == Verb::Explain
                    && (explained.is("refresh")
                        || explained.is("execute")
                        || explained.is("declare")) =>
                {
                    self.operation(verb)?;
                    (verb, kind) = (explained, explained.as_word_of(&VERBS));
                }
                _ => {}
            }
        }
        if kind == Verb::Query {
            return self.verb(verb, verb.as_word_of(&CUES));
        } else if !verb.is_in(|block| &block.words) {
            return Ok(verb.start);
        }
        self.operation(verb)?;
        if kind == Verb::Other { Ok(verb.past_start()) } else { self.after_verb(verb, kind) }
    }

    #[inline(never)]
    fn after_verb(&mut self, verb: QueryToken<'a>, kind: Verb) -> Result<usize> {
        let (next, dialect) = (verb.next(), self.query.dialect);
        match kind {
            Verb::Definition => return self.definition(verb),
            Verb::Remark => _ = self.object(verb, self.after_word(next, "on"))?,
            Verb::Grant if !next.is("proxy") => self.privileges(self.after_word(next, "on"))?,
            // MySQL's `DESCRIBE t`.
            Verb::Explain if dialect != Dialect::Sqlite => {
                _ = self.target(self.after_options_of_explain(next))?
            }
            // SQLite's names a schema.
            Verb::Upkeep if dialect == Dialect::Sqlite && verb.is("vacuum") => {}
            Verb::Upkeep => self.upkeep(verb, self.after_parentheses(next))?,
            Verb::TableUpkeep
                if next.skip("local").skip("no_write_to_binlog").is_any("table tables") =>
            {
                self.upkeep(verb, next)?
            }
            Verb::Copy => return self.target(next.skip("binary")),
            Verb::Load if dialect == Dialect::Mysql => {
                return self.target(self.after_word(next, "table"));
            }
            Verb::Show => self.show(next)?,
            Verb::Call if next.rough_kind().is_name() => {
                self.outline.add(Item::of(Role::Word, next))?;
                return Ok(next.past_start());
            }
            _ => {}
        }
        Ok(self.end.start)
    }

    /// `CREATE`, `ALTER` or `DROP`, with its operation added.
    fn definition(&mut self, verb: QueryToken<'a>) -> Result<usize> {
        self.is_definition = true;
        self.level = Level::default();
        let mut object = verb.next();
        loop {
            object = match object.as_word_of(&OBJECTS) {
                Object::Adjective => object.next(),
                Object::OfTable if object.is("constraint") => object.next(),
                // A name or a word, as in `DEFINER = view` or `SQL SECURITY DEFINER`, and then any host.
                Object::Setting => {
                    let is_host = |token: &QueryToken<'_>| !token.is_in(|block| &block.words);
                    object
                        .ahead(3)
                        .until(self.end)
                        .find(|token| !is_host(token))
                        .unwrap_or(self.end)
                }
                _ => return self.object(verb, object),
            };
        }
    }

    /// From the word that says what the verb is about.
    fn object(&mut self, verb: QueryToken<'a>, mut word: QueryToken<'a>) -> Result<usize> {
        // `ALTER DEFAULT PRIVILEGES` has verbs that are none.
        if word >= self.end || !word.is_in(|block| &block.words) || word.is("default") {
            return Ok(self.end.start);
        }
        if word.as_word_of(&OBJECTS) == Object::FirstWord && word.next().is_in(|block| &block.words)
        {
            self.outline.add(Item::of_token(Role::Word, word))?;
            word = word.next();
        }
        self.outline.add(Item::of_token(Role::Word, word))?;
        let (is_create, name) = (verb.is("create"), after_conditions(word.next()));
        match word.as_word_of(&OBJECTS) {
            Object::Index if is_create || self.query.dialect != Dialect::Postgresql => {
                self.target(self.after_word(name, "on"))
            }
            Object::Table | Object::Index if verb.is("drop") => self.targets(name),
            Object::Table | Object::Index => {
                let follower = self.query.token_from(self.target(name)?);
                // MySQL's `CREATE TABLE a LIKE b`.
                if follower.is("like") { self.target(follower.next()) } else { Ok(follower.start) }
            }
            Object::Column => {
                let table = is_table_name(name)
                    .then(|| Item::of(Role::Table, name).without_last_part(self.query));
                table.flatten().map_or(Ok(()), |table| self.outline.add(table))?;
                Ok(self.end.start)
            }
            Object::Rule if is_create => self.target(self.after_word(name, "to")),
            Object::OfTable | Object::Rule => self.owner(word, self.after_word(name, "on")),
            Object::Statistics => {
                self.level.is_query = true;
                Ok(name.start)
            }
            // An access method's `TYPE TABLE` is followed by no table.
            _ if word.is("method") => Ok(self.end.start),
            Object::Publication => self.publication(name),
            _ => Ok(name.next().start),
        }
    }

    /// The table of a trigger, a policy, a rule or a constraint.
    fn owner(&mut self, object: QueryToken<'a>, table: QueryToken<'a>) -> Result<usize> {
        if object.is("constraint") && table.is("domain") {
            return Ok(self.end.start);
        }
        let follower = self.query.token_from(self.target(table)?);
        if follower.is("from") {
            self.target(follower.next())
        } else if object.is("policy") {
            // Its `FOR SELECT` is no query.
            Ok(follower.until(self.end).find(|token| token.is_a(Opener)).unwrap_or(self.end).start)
        } else {
            Ok(follower.start)
        }
    }

    fn publication(&mut self, name: QueryToken<'a>) -> Result<usize> {
        let (mut token, mut are_tables) = (name.next(), false);
        while token < self.end {
            let next = token.next();
            are_tables = token.is("table") || are_tables && !next.is("tables");
            if are_tables && (token.is("table") || token.is_a(Comma) && !next.is("table")) {
                self.target(next)?;
            }
            token = self.after_parentheses(next);
        }
        Ok(self.end.start)
    }

    /// From the token after the `ON` of a `GRANT` or a `REVOKE`.
    fn privileges(&mut self, object: QueryToken<'a>) -> Result<()> {
        let mut token = skip_while_name_follows(object, "table sequence");
        while token < self.end && is_table_name(token) {
            let name = Item::of(Role::Table, token);
            let follower = self.query.token(name.last_part().start).next();
            // Otherwise the name is a word such as `SCHEMA`, or is followed by MySQL's `.*`.
            if follower.is_a(Comma) || follower.is_any("to from") || follower >= self.end {
                self.outline.add(name)?;
            }
            token = if follower.is_a(Comma) { follower.next() } else { self.end };
        }
        Ok(())
    }

    /// From the first option of a statement such as `VACUUM`, which ends in a list of tables.
    fn upkeep(&mut self, verb: QueryToken<'a>, mut token: QueryToken<'a>) -> Result<()> {
        while token.is_any("full freeze verbose analyze analyse concurrently no_write_to_binlog")
            || token.is("local") && token.next().is_any("table tables")
        {
            token = token.next();
        }
        let is_mysql = self.query.dialect == Dialect::Mysql;
        if token.is("table") || token.is("tables") && is_mysql && !verb.is("truncate") {
            token = token.next();
        } else {
            token = skip_while_name_follows(token, "index materialized view");
        }
        token = after_conditions(token);
        let is_other = match verb.is("reindex") {
            true => token.is_any("schema database system"),
            false => token.is("instance") && token.next().is("for"),
        };
        if is_other {
            return Ok(());
        }
        // The older `CLUSTER index ON table`.
        token = if token.next().is("on") { token.ahead(2) } else { token };
        let mut is_table_due = true;
        while token < self.end {
            if is_table_due {
                self.target(token)?;
            }
            // In MySQL's `ANALYZE TABLE t UPDATE HISTOGRAM ON a, b`, those are columns.
            if token.is("histogram") && token.next().is("on") {
                break;
            }
            is_table_due = token.is_a(Comma) || token.is("to") && verb.is("rename");
            token = self.after_parentheses(token.next());
        }
        Ok(())
    }

    /// From the token after `SHOW`.
    fn show(&mut self, next: QueryToken<'a>) -> Result<()> {
        let what = next.skip("extended").skip("full");
        let has_table = what.is("create") && what.next().is_any("table view sequence")
            || what.is_any("columns fields index indexes keys") && what.next().is_any("from in");
        if has_table {
            self.target(what.ahead(2))?;
        }
        Ok(())
    }

    /// For a word that is followed by a table only in a `CREATE` or an `ALTER`.
    #[inline(never)]
    pub(super) fn take_word_of_definition(
        &mut self,
        word: QueryToken<'a>,
        cue: Cue,
    ) -> Result<usize> {
        let (before, next) = (word.previous(), word.next());
        match cue {
            // Within `CREATE SCHEMA` or a body.
            Cue::Definition
                if word.is("create") && !before.is("show") || starts_inner_statement(word) =>
            {
                self.operation(word)?;
                self.definition(word)
            }
            Cue::References => self.target(next),
            Cue::Inherits if word.is("inherits") && next.is_a(Opener) => {
                self.open(Level { commas: Commas::Targets, ..Level::default() })?;
                self.target(next.next())
            }
            // Not a role's `INHERIT`, or a constraint's `NO INHERIT`.
            Cue::Inherits if self.alters_table() && !next.is_any("not deferrable initially") => {
                self.target(next)
            }
            Cue::Partition if next.is("of") => self.target(next.next()),
            Cue::Partition if before.is_any("attach detach") => self.target(next),
            Cue::Like if matches!(before.rough_kind(), Opener | Comma) => self.target(next),
            _ => Ok(next.start),
        }
    }

    /// Whether the last item is a table.
    fn alters_table(&self) -> bool {
        self.outline.items.last().is_some_and(|item| item.role == Role::Table)
    }

    fn after_options_of_explain(&self, mut token: QueryToken<'a>) -> QueryToken<'a> {
        loop {
            token = match token.next() {
                next if token.is_a(Opener)
                    && next.as_word_of(&VERBS) != Verb::Query
                    && !next.is_a(Opener) =>
                {
                    self.after_parentheses(token)
                }
                next if token.is_a(Opener) => next,
                next if next.is("=") || token.is("into") && next.is("@") => next.ahead(2),
                next if token.is_any("analyze analyse verbose extended partitions query plan")
                    && next < self.end =>
                {
                    next
                }
                _ => return token,
            };
        }
    }

    /// The token after the first such word, or else the statement's end.
    fn after_word(&self, from: QueryToken<'a>, word: &str) -> QueryToken<'a> {
        from.until(self.end).find(|token| token.is(word)).map_or(self.end, QueryToken::next)
    }

    /// For an opener, the token after its closer. Any other token is itself the answer.
    fn after_parentheses(&self, first: QueryToken<'a>) -> QueryToken<'a> {
        match first.is_a(Opener) {
            true => closer_among(first.until(self.end)).map_or(self.end, QueryToken::next),
            false => first,
        }
    }
}
