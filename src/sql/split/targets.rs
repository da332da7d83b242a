//! Follows which table each piece's rows go to.
//!
//! A statement's head is read again when the statement ends, or when `LONGEST_HEAD` of it has come.
//! Until then no part of it is given out, so the answer does not depend on where chunks end.

use super::piece::PieceKind;
use crate::error::Result;
use crate::sql::Dialect;
use crate::sql::lexer::{Lexer, Rereader, StatementRules};
use crate::sql::script::client::{Script, Subject, read_database};
use crate::sql::table::{DataFormat, Head, Table, Target, read_head};

/// A statement that has not named its table and columns by then has an unknown target.
pub(super) const LONGEST_HEAD: u64 = 1 << 20;

static NO_TABLE: Table = Table::nameless(Target::None);
static SEVERAL_TABLES: Table = Table::nameless(Target::Several);

/// Unless tables are asked for, it reads only `COPY`, whose format says where rows end.
pub(super) struct Targets {
    /// The start of the statement in progress, if its head has yet to be read.
    pub unread: Option<u64>,
    /// Of the piece's last statement, the last command, and the data block that is open.
    statement: Table,
    command: Table,
    pub block: Table,
    piece: PieceContents,
    /// The blocks that the client will read, from `first_due` on.
    due: Vec<Table>,
    first_due: usize,
    /// The blocks that it will ask for once the piece is sent.
    promised: Vec<Table>,
    /// The connection's. It is empty if the text has not said.
    database: Vec<u8>,
}

/// What the piece in progress has had, or else the last one.
struct PieceContents {
    statements: u64,
    has_rows: bool,
    has_use: bool,
    has_inner_piece: bool,
    is_dropped: bool,
}

impl PieceContents {
    const NONE: Self = Self {
        statements: 0,
        has_rows: false,
        has_use: false,
        has_inner_piece: false,
        is_dropped: false,
    };
}

impl Targets {
    pub const NEW: Self = Self {
        unread: None,
        statement: Table::nameless(Target::None),
        command: Table::nameless(Target::None),
        block: Table::nameless(Target::None),
        piece: PieceContents::NONE,
        due: Vec::new(),
        first_due: 0,
        promised: Vec::new(),
        database: Vec::new(),
    };

    /// For the piece that has just been given out.
    pub fn of(&self, kind: PieceKind) -> &Table {
        match (kind, &self.piece) {
            (PieceKind::Sql, PieceContents { has_rows: true, statements: 2.., .. })
            | (PieceKind::Sql, PieceContents { has_rows: true, has_inner_piece: true, .. }) => {
                &SEVERAL_TABLES
            }
            (PieceKind::Sql, PieceContents { statements: 1, .. }) => &self.statement,
            (PieceKind::Command, _) => &self.command,
            (PieceKind::Data, _) => &self.block,
            _ => &NO_TABLE,
        }
    }

    #[inline]
    pub fn begin_piece(&mut self, start: u64) {
        (self.unread, self.piece) = (Some(start), PieceContents::NONE);
    }

    /// Whether any head of the piece in progress has been read.
    pub fn knows_piece(&self) -> bool {
        self.piece.statements > 0
    }

    /// For the `unread` statement. It `is_whole` if this is all of its text.
    #[inline(never)]
    pub fn read_statement(
        &mut self,
        rules: &StatementRules,
        text: &[u8],
        is_whole: bool,
    ) -> Result<()> {
        self.unread = None;
        // For pg_dump's form, which is no `COPY BINARY`. A second reading would cost a dump of small
        // tables a third of its time.
        let has_name_first =
            matches!(text, [b'C', b'O', b'P', b'Y', b' ', b'"' | b'a' | b'c'..=b'z', ..]);
        if !rules.options.tables && is_whole && has_name_first && text.ends_with(b" FROM stdin") {
            self.statement.format = DataFormat::Text;
            return Ok(());
        }
        let head = read_head(
            &mut Rereader::new(rules, text, is_whole),
            &self.database,
            &mut self.statement,
        )?;
        if head != Head::Empty {
            let Table { target, format, .. } = &mut self.statement;
            if !rules.options.client_rules {
                *format = DataFormat::None;
            }
            self.piece.statements += 1;
            self.piece.has_rows |= *target != Target::None && *format == DataFormat::None;
        }
        if let Head::Use(database) = head {
            (self.database, self.piece.has_use) = (database, true);
        }
        Ok(())
    }

    /// For the last command or the data, which stays in the middle of the statement's text.
    pub fn note_inner_piece(&mut self, kind: PieceKind) {
        self.piece.has_rows |= self.of(kind).target != Target::None;
        self.piece.has_inner_piece = true;
    }

    /// For a piece that is not run. A `USE` in it may have been read.
    pub fn discard(&mut self) {
        if self.piece.has_use {
            self.database.clear();
        }
        (self.unread, self.piece.is_dropped) = (None, true);
    }

    /// For a command that runs the last statement again, as `\g` does after a semicolon.
    #[cold]
    pub fn repeat_statement(&mut self) -> Result<()> {
        if self.piece.is_dropped {
            self.command.clear(Target::Unknown);
        } else if self.piece.has_rows {
            self.command = self.of(PieceKind::Sql).try_clone()?;
        }
        Ok(())
    }

    /// For the command that the lexer has just read.
    #[cold]
    pub fn read_command(
        &mut self,
        rules: &StatementRules,
        lexer: &Lexer,
        text: &[u8],
    ) -> Result<()> {
        self.command.clear(Target::None);
        match lexer.subject {
            Subject::None => return Ok(()),
            Subject::Copy => {
                read_head(
                    &mut Rereader::new(rules, &text[1..], true),
                    &self.database,
                    &mut self.command,
                )?;
            }
            Subject::Import => self.command.target = Target::Unknown,
            Subject::Database { arguments } if rules.options.tables => {
                // psql runs what is in backticks.
                let is_certain = lexer.script.open_ifs == 0
                    && !(rules.language.dialect == Dialect::Postgresql && text.contains(&b'`'));
                read_database(
                    text.get(arguments.into()..).unwrap_or_default(),
                    &mut self.database,
                )?;
                self.database.truncate(if is_certain { usize::MAX } else { 0 });
            }
            Subject::Database { .. } => {}
        }
        if lexer.script.data.due() > self.count_due() {
            add_block(&mut self.due, &mut self.command)
        } else {
            self.command.format = DataFormat::None;
            Ok(())
        }
    }

    /// After a statement has ended. The client's rules, and not the head, say whether data follows.
    #[inline]
    pub fn follow(&mut self, script: &Script) -> Result<()> {
        let is_idle = script.data.due() + script.blocks_promised() == 0 && self.promised.is_empty();
        if is_idle { Ok(()) } else { self.follow_blocks(script) }
    }

    #[cold]
    fn follow_blocks(&mut self, script: &Script) -> Result<()> {
        let (due, promised) = (script.data.due(), script.blocks_promised());
        if due + promised > self.count_due() + self.promised.len() as u64 {
            add_block(&mut self.promised, &mut self.statement)?;
        }
        if due > self.count_due() {
            self.due.try_reserve(self.promised.len())?;
            self.due.append(&mut self.promised);
        } else if promised == 0 {
            self.promised.clear();
        }
        Ok(())
    }

    fn count_due(&self) -> u64 {
        (self.due.len() - self.first_due) as u64
    }

    /// Makes the first that is due the `block`.
    #[cold]
    pub fn open_block(&mut self) {
        std::mem::swap(&mut self.block, &mut self.due[self.first_due]);
        self.first_due += 1;
        if self.first_due == self.due.len() {
            self.due.clear();
            self.first_due = 0;
        }
    }
}

/// For a statement or a command that data follows.
#[cold]
fn add_block(blocks: &mut Vec<Table>, table: &mut Table) -> Result<()> {
    if table.format == DataFormat::None {
        table.clear(Target::Unknown);
        table.format = DataFormat::Other;
    }
    blocks.try_reserve(1)?;
    blocks.push(table.try_clone()?);
    Ok(())
}
