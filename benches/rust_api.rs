//! The Rust API, as a library that `bench_sql --rust` times beside the C one.

#![allow(unsafe_code, reason = "C calls it")]

use std::hint::black_box;
use std::slice::from_raw_parts;

use lime_simd::sql::{Dialect, Keywords, Sql};

/// C's `Text`.
#[repr(C)]
struct Text(*const u8, usize);

/// Gives a set with the codes from 1 up, which is never freed.
#[unsafe(no_mangle)]
unsafe extern "C" fn rust_keywords(words: *const Text, count: usize) -> &'static Keywords {
    let mut keywords = Keywords::default();
    // SAFETY: the benchmark passes that many texts.
    for (word, code) in unsafe { texts(words, count) }.zip(1..) {
        keywords.add(word, code).expect("the benchmark's words are keywords");
    }
    Box::leak(Box::new(keywords))
}

/// Reads each query with an iterator of its own.
#[unsafe(no_mangle)]
unsafe extern "C" fn rust_tokens(
    dialect: Dialect,
    keywords: Option<&Keywords>,
    queries: *const Text,
    count: usize,
) {
    // SAFETY: as above.
    for query in unsafe { texts(queries, count) } {
        for token in sql(dialect, keywords).tokens(query) {
            black_box(&token.expect("memory suffices"));
        }
    }
}

/// Reads each query as columns, with a new reader unless one `is_reused`.
#[unsafe(no_mangle)]
unsafe extern "C" fn rust_columns(
    dialect: Dialect,
    keywords: Option<&Keywords>,
    queries: *const Text,
    count: usize,
    is_reused: bool,
) {
    let mut reader = sql(dialect, keywords).columns(b"");
    // SAFETY: as above.
    for query in unsafe { texts(queries, count) } {
        if is_reused {
            reader.reset(query);
        } else {
            reader = sql(dialect, keywords).columns(query);
        }
        while let Some(columns) = reader.read().expect("memory suffices") {
            black_box(columns.starts());
        }
    }
}

fn sql(dialect: Dialect, keywords: Option<&Keywords>) -> Sql<'_> {
    let sql = Sql::new(dialect);
    keywords.map_or(sql, |keywords| sql.with_keywords(keywords))
}

/// # Safety
/// There are `count` texts, which outlive the iterator.
unsafe fn texts<'a>(texts: *const Text, count: usize) -> impl Iterator<Item = &'a [u8]> {
    // SAFETY: the caller's promise.
    unsafe { from_raw_parts(texts, count).iter().map(|text| from_raw_parts(text.0, text.1)) }
}
