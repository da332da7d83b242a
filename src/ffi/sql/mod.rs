//! `lime_simd_sql.h`

mod columns;
mod source;
mod splitter;
pub(super) mod table;
mod token;
mod tokenizer;
mod value;
