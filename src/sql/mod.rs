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

// `dialect` describes each SQL. `lexer` applies a description one token at a time, by the rules in
// `plain`, `client` and `server`, and `fast` is its short cut for the common forms. `indexer` has both fill
// one index, from the chunks in `feed`. `records`, `keywords` and `digest` read that index. `split`
// needs few tokens, and takes those from the lexer.
mod api;
mod batch;
mod client;
mod dialect;
#[cfg(feature = "digest")]
mod digest;
mod fast;
pub(crate) mod feed;
mod indexer;
mod keyword_cache;
mod keywords;
mod language;
mod lexer;
mod locator;
#[cfg(test)]
mod made_up_rules;
mod mode;
mod options;
mod plain;
mod records;
mod server;
mod shape;
pub(crate) mod split;
mod table;
mod tail;
mod token;
pub(crate) mod tokenizer;
pub(crate) mod value;
mod words;

pub use api::{
    ColumnReader, Columns, Piece, PieceStream, Pieces, Place, Sql, Token, TokenKind, TokenStream,
    Tokens, WholePiece,
};
pub use client::Flow;
pub use dialect::Dialect;
#[cfg(feature = "digest")]
pub use digest::{Digest, DigestOptions, Digester, Keyword, Span, SpanKind, TokenClass};
pub use keywords::Keywords;
pub use mode::Mode;
pub use options::Options;
pub use split::{Ending, Pending, PieceKind};
pub use table::{DataFormat, Table, Target};
pub use token::{Cause, TokenType};
pub use value::{Field, copy_field, value};

pub use crate::support::work::work_done;
