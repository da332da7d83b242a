//! The words with which a statement says where its rows go.

use super::name::{Kind, take_one};
use super::{DataFormat, Table, Target};
use crate::error::Result;
use crate::sql::Dialect;
use crate::sql::lexer::Rereader;
use crate::sql::token::TokenType;
use crate::sql::words::is;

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
        let mut name = Vec::new();
        let is_read = take_one(tokens, Kind::Table, &mut name)? && tokens.is_at_end();
        name.truncate(if is_read { name.len() - 1 } else { 0 });
        return Ok(Head::Use(name));
    }
    match (Reading { tokens, database, table }).statement()? {
        _ if tokens.is_lost() => table.clear(Target::Unknown),
        Target::One => table.target = Target::One,
        target => table.clear(target),
    }
    Ok(Head::Statement)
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
        if !tokens.take("(") || tokens.take("select with values table ( )") {
            return Ok(true);
        }
        loop {
            let start = names.len();
            if !take_one(tokens, Kind::Column, names)? {
                return Ok(false);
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
            return Ok(Target::None);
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
        let (tokens, Table { format, csv_bytes, .. }) = (&mut *self.tokens, &mut *self.table);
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
                quote = tokens.byte_value().unwrap_or(quote);
                continue;
            } else if tokens.take("escape") {
                tokens.take("as");
                escape = tokens.byte_value();
                continue;
            } else if *format == DataFormat::Text
                && tokens.sees("delimiter delimiters null default header encoding")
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

/// Takes a `WITH` clause through the verb of an insert, if one follows it. A query's name may be such a
/// word too, but has no `INTO` after it.
fn skip_to_insert(tokens: &mut Rereader<'_>) -> Target {
    loop {
        let is_nested = tokens.parentheses > 0;
        if tokens.take("insert replace merge") {
            if tokens.sees("into or") {
                return if is_nested { Target::Several } else { Target::One };
            }
        } else if !is_nested && tokens.sees("select") || !tokens.advance() {
            return Target::None;
        }
    }
}
