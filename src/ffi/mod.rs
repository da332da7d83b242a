//! The C exports. Their doc comments go into the headers, so they speak to C programmers.
//!
//! All exports share one safety contract, which opens each header: a pointer is NULL or valid for
//! its stated length and lifetime, and a string ends in NUL.
//!
//! Each group of exports has a feature, and is an object of its own in the C libraries, so that a
//! program links only those that it uses. They share only `state`, and the digest the `shared_tokenizer`.

// That contract stands for each export's own safety section.
#![allow(clippy::missing_safety_doc)]

#[cfg(all(feature = "c-bench", feature = "bench"))]
mod bench;
#[cfg(feature = "c-boundary")]
#[cfg_attr(
    not(all(feature = "c-api", feature = "sql", feature = "bench")),
    allow(dead_code, unused_imports, unused_macros, reason = "each group uses some of it")
)]
mod boundary;
#[cfg(any(all(feature = "c-sql", feature = "sql"), all(feature = "c-digest", feature = "digest")))]
mod dialect;
#[cfg(all(feature = "c-digest", feature = "digest"))]
mod digest;
#[cfg(feature = "c-classifier")]
mod lime;
#[cfg(feature = "c-match")]
mod matching;
#[cfg(feature = "c-scan")]
mod scan;
#[cfg(any(feature = "export-tokenizer", feature = "import-tokenizer"))]
pub(crate) mod shared_tokenizer;
#[cfg(all(feature = "c-sql", feature = "sql"))]
mod sql;
