//! The C exports. Their doc comments go into the headers, so they speak to C programmers.
//!
//! All exports share one safety contract, which opens each header: a pointer is NULL or valid for
//! its stated length and lifetime, and a string ends in NUL.
//!
//! The C libraries are built as four parts, so that a program links only those that it uses. Each
//! is this crate with one `cfg(part)`. They reach each other only through the C API.

// That contract stands for each export's own safety section.
#![allow(clippy::missing_safety_doc)]

#[cfg(any(part = "bench", not(is_part)))]
mod bench;
mod boundary;
mod checked;
mod last_error;
#[cfg(any(part = "match", not(is_part)))]
mod matching;
#[cfg(any(part = "scan", not(is_part)))]
mod scan;
#[cfg(any(part = "match", not(is_part)))]
mod sets;
#[cfg(any(part = "sql", not(is_part)))]
mod sql;
