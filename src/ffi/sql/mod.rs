//! `lime_simd_sql.h`

mod source;
mod splitter;
mod token;
mod tokenizer;
