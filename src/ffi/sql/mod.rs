//! `lime_simd_sql.h`

mod columns;
mod source;
mod splitter;
mod table;
mod token;
mod tokenizer;
mod value;
