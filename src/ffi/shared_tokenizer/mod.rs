//! In the C libraries, the digest's object borrows the tokenizer of the SQL object, so that a program
//! holds one. Each object has its own copy of Rust's runtime, so no panic or `Error` passes between them.
//!
//! The two are built from one source by one compiler, which is why slices may be passed.

#![allow(improper_ctypes, improper_ctypes_definitions, reason = "both sides are this crate")]

#[cfg(feature = "export-tokenizer")]
mod export;
#[cfg(feature = "import-tokenizer")]
mod import;

#[cfg(feature = "import-tokenizer")]
pub(crate) use import::{LsimdTable, QueryTokenizer, name_table};
