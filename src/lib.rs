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

// The classifier and the scanners become C objects that hold none of Rust's runtime.
#![cfg_attr(freestanding, no_std)]

#[allow(unsafe_code)]
mod arch;
#[cfg(feature = "bench")]
pub mod bench;
mod byteset;
mod class;
#[allow(unsafe_code)]
mod dispatch;
mod error;
#[allow(unsafe_code)]
mod ffi;
mod scan;
#[cfg(feature = "sql")]
#[cfg_attr(
    feature = "import-tokenizer",
    allow(dead_code, unused_imports, reason = "another object has its tokenizer")
)]
pub mod sql;
#[allow(unsafe_code)]
mod state;
#[cfg_attr(
    not(all(feature = "sql", feature = "bench")),
    allow(dead_code, unused_imports, unused_macros, reason = "each feature uses some of it")
)]
mod support;

pub use byteset::ByteSet;
pub use class::{CharClassVector, Masks};
pub use dispatch::Backend;
pub use error::{Error, Result, Status};
pub use scan::{classify, mark_escaped, mark_quoted, match_sets};

/// The library's version.
#[cfg(not(freestanding))]
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Rust asks for this, though no freestanding code can panic. `tests/libraries.sh` checks that.
#[cfg(freestanding)]
#[allow(unsafe_code)]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn abort() -> !;
    }
    abort()
}
