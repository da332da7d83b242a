//! Names, unquoted and folded as each dialect does.

use super::Table;
use crate::error::Result;
use crate::sql::Dialect;
use crate::sql::lexer::Rereader;
use crate::sql::token::TokenType::{self, *};
use crate::sql::tokens::value::decode;

/// PostgreSQL cuts a longer name.
const LONGEST_IN_POSTGRESQL: usize = 63;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NameKind {
    Table,
    Column,
}

/// Takes one name, and adds it to `names` with a NUL after it. False if the next token is no name.
pub(super) fn take_one(
    tokens: &mut Rereader<'_>,
    kind: NameKind,
    names: &mut Vec<u8>,
) -> Result<bool> {
    let (dialect, mode, start, from) = (tokens.dialect, tokens.mode(), names.len(), tokens.start());
    let is_quoted = match TokenType::with_code((tokens.kind() as i8).into()) {
        Some(Identifier) => false,
        Some(DquoteId | UdquoteId | BacktickId | BracketId) => true,
        // sqlite3's `.recover` writes names as strings.
        Some(String) if dialect == Dialect::Sqlite => true,
        _ => return Ok(false),
    };
    let is_unicode = tokens.kind() == UdquoteId.byte();
    tokens.advance();
    if is_unicode && tokens.take("uescape") {
        tokens.advance();
    }
    let token = tokens.taken_since(from);
    names.try_reserve(token.len() + 1)?;
    let mut add = |bytes: &[u8]| names.extend_from_slice(bytes);
    if !is_quoted {
        add(token);
    } else if decode(dialect, mode, token, &mut add).is_err() || names[start..].contains(&0) {
        return Ok(false);
    }

    let is_folded = match dialect {
        Dialect::Postgresql => !is_quoted,
        // Its tables and databases are files, whose names keep their case on Linux.
        Dialect::Mysql => kind == NameKind::Column,
        Dialect::Sqlite | Dialect::Lime => true,
    };
    let (name, mut at) = (&mut names[start..], 0);
    while is_folded && let Some(byte) = name.get_mut(at) {
        byte.make_ascii_lowercase();
        at += 1 + usize::from(mode.is_lead(*byte));
    }
    if dialect == Dialect::Postgresql && name.len() > LONGEST_IN_POSTGRESQL {
        let whole_characters =
            name[..=LONGEST_IN_POSTGRESQL].iter().rposition(|&byte| byte >> 6 != 2);
        names.truncate(start + whole_characters.unwrap_or(LONGEST_IN_POSTGRESQL));
    }
    names.push(0);
    Ok(true)
}

impl Table {
    /// Takes a table's name, with any database and schema before it. `database` is the one that the
    /// connection is in, or empty. False if the tokens are no such name.
    pub(super) fn take_name(&mut self, tokens: &mut Rereader<'_>, database: &[u8]) -> Result<bool> {
        // A database of MySQL's is what the others call a schema.
        let unsaid: [&[u8]; 2] =
            if tokens.dialect == Dialect::Postgresql { [database, b""] } else { [b"", database] };
        let most_parts = if tokens.dialect == Dialect::Postgresql { 3 } else { 2 };
        for parts in 1..=most_parts {
            if !take_one(tokens, NameKind::Table, &mut self.names)? {
                break;
            } else if !tokens.take(".") {
                let said = self.names.len();
                self.names.try_reserve(database.len() + unsaid.len())?;
                for name in &unsaid[..3 - parts] {
                    self.names.extend_from_slice(name);
                    self.names.push(0);
                }
                self.names.rotate_left(said);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
