//! Tokens and statements of PostgreSQL, MySQL, SQLite and Lime's SQL.
//!
//! ```
//! use lime_simd::sql::{Dialect, Keywords, Sql, TokenKind, TokenType};
//!
//! let mut keywords = Keywords::default();
//! keywords.add(b"SELECT", 1)?;
//! let sql = Sql::new(Dialect::Postgresql).with_keywords(&keywords);
//! let tokens = sql.tokens(b"select $$;$$").collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(tokens[0].kind, TokenKind::Keyword(1));
//! assert_eq!((tokens[1].kind, tokens[1].text), (TokenKind::Plain(TokenType::String), &b"$$;$$"[..]));
//!
//! let mut statements = Vec::new();
//! sql.split(b"select ';'; select 2", |piece| statements.push(piece.text.to_vec()))?;
//! assert_eq!(statements, [&b"select ';'"[..], b"select 2"]);
//! # Ok::<(), lime_simd::Error>(())
//! ```

// Each module uses only those before it. docs/development.md says what each is for.
mod words;

mod mode;
mod token;

mod options;

mod dialect;

mod scanner;

mod script;

pub(crate) mod input;

mod lexer;

pub(crate) mod masks;

pub(crate) mod tokens;

mod table;

pub(crate) mod split;

#[cfg(feature = "digest")]
mod digest;

mod api;

pub use api::{
    ColumnReader, Columns, Piece, PieceStream, Pieces, Place, Sql, Token, TokenKind, TokenStream,
    Tokens, WholePiece,
};
pub use dialect::Dialect;
#[cfg(feature = "digest")]
pub use digest::{Digest, DigestOptions, Digester, Keyword, Span, SpanKind, TokenClass};
pub use mode::Mode;
pub use options::Options;
pub use script::client::Flow;
pub use split::{Ending, Pending, PieceKind};
pub use table::{DataFormat, Table, Target};
pub use token::{Cause, TokenType};
pub use tokens::Keywords;
pub use tokens::value::{Field, copy_field, value};

pub use crate::support::work::work_done;
