//! SIMD character classification, byte scanners, an SQL tokenizer and a benchmark harness.
//! This is the safe Rust API under the C one. C programs start at the README.
//!
//! ```
//! use lime_simd::{ByteSet, Masks};
//!
//! let mut masks = [Masks::default()];
//! lime_simd::classify(b"SELECT 42", &mut masks)?;
//! assert_eq!(masks[0].digit, 0b11 << 7);
//! assert_eq!(ByteSet::new(b" ,").cspan(b"SELECT 42"), 6);
//! # Ok::<(), lime_simd::Error>(())
//! ```

// Each part of the C libraries uses only some of the crate.
#![cfg_attr(c_library, allow(unused))]

#[allow(unsafe_code)]
mod arch;
pub mod bench;
mod byteset;
mod class;
#[allow(unsafe_code)]
mod dispatch;
mod error;
#[allow(unsafe_code)]
mod ffi;
mod scan;
pub mod sql;
mod support;

pub use byteset::ByteSet;
pub use class::{CharClassVector, Masks};
pub use dispatch::Backend;
pub use error::{Error, Result, Status};
pub use scan::{classify, mark_escaped, mark_quoted, match_sets};

/// The library's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
