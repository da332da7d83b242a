//! The words with which a statement says where its rows go.

use super::name::{NameKind, take_one};
use super::{DataFormat, Table, Target};
use crate::error::Result;
use crate::sql::Dialect;
use crate::sql::lexer::Rereader;
use crate::sql::token::TokenType;
use crate::sql::tokens::value::byte_value;
use crate::sql::words::{is, is_in_word};
use crate::support::memory::copied;

#[derive(PartialEq)]
pub(in crate::sql) enum Head {
    /// The statement has no token.
    Empty,
    Statement,
    /// MySQL's `USE`, with the database's name, or with nothing if that cannot be read.
    Use(Vec<u8>),
}

/// Reads a statement's start into `table`, unless it is `Empty`. `database` is as for `take_name`.
pub(in crate::sql) fn read_head(
    tokens: &mut Rereader<'_>,
    database: &[u8],
    table: &mut Table,
) -> Result<Head> {
    if tokens.is_at_end() {
        return Ok(Head::Empty);
    }
    table.clear(Target::None);
    if tokens.dialect == Dialect::Mysql && tokens.take("use") {
        return database_of_use(tokens).map(Head::Use);
    }
    match (Reading { tokens, database, table }).statement()? {
        _ if tokens.is_lost() => table.clear(Target::Unknown),
        Target::One => table.target = Target::One,
        target => table.clear(target),
    }
    Ok(Head::Statement)
}

/// It is empty if it cannot be read, or if only some servers run the statement.
fn database_of_use(tokens: &mut Rereader<'_>) -> Result<Vec<u8>> {
    let (mut name, start) = (Vec::new(), tokens.start());
    if take_one(tokens, NameKind::Table, &mut name)? && tokens.is_at_end() {
        name.pop();
    } else {
        // The client takes `use my-db` too.
        while tokens.advance() {}
        let word = tokens.taken_since(start);
        let is_plain =
            tokens.is_at_end() && word.iter().all(|&byte| is_in_word(byte) || byte == b'-');
        name = copied(if is_plain { word } else { b"" })?;
    }
    name.truncate(if tokens.may_be_skipped() { 0 } else { usize::MAX });
    Ok(name)
}

struct Reading<'r, 'a> {
    tokens: &'r mut Rereader<'a>,
    database: &'r [u8],
    table: &'r mut Table,
}

impl Reading<'_, '_> {
    fn statement(&mut self) -> Result<Target> {
        let tokens = &mut *self.tokens;
        if tokens.take("set") && !(tokens.take("statement") && tokens.skip_through("for")) {
            return Ok(Target::None);
        }
        let is_named = if tokens.take("with") {
            match skip_to_insert(tokens) {
                Target::One => self.insert()?,
                target => return Ok(target),
            }
        } else if tokens.take("insert replace merge") {
            self.insert()?
        } else if tokens.take("copy") {
            return self.copy();
        } else if tokens.take("load") && tokens.take("data xml") {
            tokens.skip_through("into") && tokens.take("table") && self.name()?
        } else if tokens.take("( explain analyze prepare") {
            return Ok(wrapped_insert(tokens));
        } else if tokens.take("binlog :") {
            // Its rows are in Base64, or it is one of psql's variables.
            false
        } else {
            return Ok(Target::None);
        };
        Ok(if is_named { Target::One } else { Target::Unknown })
    }

    /// Here and below, false is for a form that is not known.
    fn insert(&mut self) -> Result<bool> {
        let tokens = &mut *self.tokens;
        let is_mysql = tokens.dialect == Dialect::Mysql;
        while is_mysql && tokens.take("low_priority delayed high_priority ignore") {}
        if tokens.take("or") {
            tokens.advance();
        }
        let has_into = tokens.take("into");
        _ = tokens.dialect == Dialect::Postgresql && tokens.take("only");
        if !((has_into || is_mysql) && self.name()?) {
            return Ok(false);
        }
        if self.tokens.take("as") {
            self.tokens.advance();
        } else if self.tokens.take("partition") {
            self.tokens.skip_through(")");
        }
        self.columns()
    }

    /// The next token must not be a part of the name, as one of psql's variables would be.
    fn name(&mut self) -> Result<bool> {
        Ok(self.table.take_name(self.tokens, self.database)? && !self.tokens.take(":"))
    }

    fn columns(&mut self) -> Result<bool> {
        let (tokens, names) = (&mut *self.tokens, &mut self.table.names);
        if !tokens.take("(") || tokens.take("select table ( )") {
            return Ok(true);
        }
        let mut may_be_query = tokens.sees("with values");
        loop {
            let start = names.len();
            if !take_one(tokens, NameKind::Column, names)? {
                return Ok(false);
            } else if std::mem::take(&mut may_be_query) && !tokens.sees(", )") {
                names.truncate(start);
                return Ok(true);
            }
            // MySQL's `t.a` is the column `a`, and PostgreSQL's `a.b` or `a[1]` a part of the column `a`.
            if tokens.dialect == Dialect::Mysql && tokens.take(".") {
                names.truncate(start);
                continue;
            }
            while !tokens.take(",") {
                if tokens.take(")") {
                    return Ok(true);
                } else if !tokens.advance() {
                    return Ok(false);
                }
            }
        }
    }

    fn copy(&mut self) -> Result<Target> {
        let is_binary = self.tokens.take("binary");
        if self.tokens.take("(") {
            return Ok(wrapped_insert(self.tokens));
        } else if !(self.name()? && self.columns()?) {
            return Ok(Target::Unknown);
        }
        _ = self.tokens.take("with") && self.tokens.take("oids");
        if !self.tokens.take("from") {
            return Ok(if self.tokens.take("to") { Target::None } else { Target::Unknown });
        }
        // The grammar takes either word for the client.
        if self.tokens.take("stdin stdout") {
            self.table.format = if is_binary { DataFormat::Binary } else { DataFormat::Text };
            self.copy_options();
        }
        Ok(Target::One)
    }

    /// They are `(FORMAT csv, QUOTE '"')`, or in the older form `CSV QUOTE AS '"'`.
    fn copy_options(&mut self) {
        let (tokens, Table { format, has_header, csv_bytes, .. }) =
            (&mut *self.tokens, &mut *self.table);
        let (mut quote, mut escape, mut has_parentheses) = (b'"', None, false);
        while !tokens.take("where") {
            has_parentheses |= tokens.take("(");
            let is_format = tokens.take("format")
                || !has_parentheses && tokens.kind() == TokenType::Identifier.byte();
            let name = tokens.token().strip_suffix(b"'").and_then(|text| text.strip_prefix(b"'"));
            let name = name.unwrap_or(tokens.token());
            if is_format && is(name, "csv") {
                *format = DataFormat::Csv;
            } else if is_format && is(name, "binary") {
                *format = DataFormat::Binary;
            } else if tokens.take("quote") {
                tokens.take("as");
                quote = byte_value(tokens).unwrap_or(quote);
                continue;
            } else if tokens.take("escape") {
                tokens.take("as");
                escape = byte_value(tokens);
                continue;
            } else if tokens.take("header") {
                *has_header = !tokens.sees("false off 0 'false' 'off'");
                continue;
            } else if *format == DataFormat::Text
                && tokens.sees("delimiter delimiters null default encoding")
            {
                *format = DataFormat::Other;
            }
            if !tokens.advance() {
                break;
            }
        }
        *csv_bytes = [quote, escape.unwrap_or(quote)];
    }
}

/// For a statement that holds another, which may run now, later or never.
fn wrapped_insert(tokens: &mut Rereader<'_>) -> Target {
    if skip_to_insert(tokens) == Target::None { Target::None } else { Target::Unknown }
}

/// Takes a `WITH` clause through the verb of an insert, if one follows it. A query's name may be such a
/// word too, but has no `INTO` after it.
fn skip_to_insert(tokens: &mut Rereader<'_>) -> Target {
    let mut has_other_change = false;
    loop {
        let is_nested = tokens.parentheses > 0;
        if tokens.take("insert replace merge") {
            if tokens.sees("into or") {
                return if is_nested || has_other_change { Target::Several } else { Target::One };
            }
        } else if tokens.take("(") {
            has_other_change |= tokens.sees("update delete");
        } else if !is_nested && tokens.sees("select") || !tokens.advance() {
            return Target::None;
        }
    }
}
