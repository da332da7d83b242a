//! Digests, keywords and the classes of tokens.

mod digester;
mod keywords;
#[cfg(any(feature = "c-sql", feature = "import-tokenizer"))]
mod table;
