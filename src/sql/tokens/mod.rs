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
#[cfg(any(feature = "digest", feature = "export-tokenizer"))]
pub(crate) use tokenizer::for_digests::QueryTokenizer;
#[cfg(feature = "c-sql")]
pub(crate) use {structs::lone_record, tokenizer::Progress};

/// How a digest wants a query read.
#[cfg(any(feature = "digest", feature = "export-tokenizer"))]
#[repr(C)]
pub(crate) struct QueryRules {
    pub mode: crate::sql::Mode,
    pub has_placeholders: bool,
    /// Whether rows may follow a `COPY`.
    pub may_have_rows: bool,
}
