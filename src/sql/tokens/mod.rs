//! Tokens for callers: columns, structs, keyword codes and values. No writer here knows a dialect.

mod columns;
mod keyword_cache;
mod keywords;
mod singles;
#[cfg(feature = "c-sql")]
mod structs;
mod tokenizer;
pub(crate) mod value;

pub(crate) use columns::ColumnView;
pub use keywords::Keywords;
pub(crate) use singles::{Single, Singles};
pub(crate) use tokenizer::Tokenizer;
#[cfg(feature = "c-sql")]
pub(crate) use {structs::lone_record, tokenizer::Progress};
