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

// `dialect` describes each SQL. `plain` applies a description one token at a time, with `client`
// for what scripts add, and `fast` is its short cut for the common forms. `tokenizer` and
// `splitter` drive both, over the chunks in `feed`.
mod api;
mod client;
mod dialect;
mod fast;
pub(crate) mod feed;
mod keyword_cache;
mod keywords;
mod options;
mod piece;
mod plain;
mod shape;
pub(crate) mod splitter;
mod token;
pub(crate) mod tokenizer;

pub use api::{Piece, PieceStream, Sql, Token, TokenKind, TokenStream, Tokens};
pub use dialect::Dialect;
pub use keywords::Keywords;
pub use options::Options;
#[cfg(feature = "c-sql")]
pub(crate) use piece::Cut;
pub use piece::PieceKind;
pub use token::{Cause, TokenType};
