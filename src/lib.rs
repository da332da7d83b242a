//! SIMD character classification with a C ABI. C programs start at the README.
//!
//! ```
//! let classes = lime_simd::Backend::active().classify_block(b"SELECT 42 FROM t                ");
//! assert_eq!(classes.is_digit_mask, 0b11 << 7);
//! ```

#[allow(unsafe_code)]
mod arch;
pub mod bench;
mod class;
#[allow(unsafe_code)]
mod dispatch;
mod error;
#[allow(unsafe_code)]
mod ffi;

pub use class::CharClassVector;
pub use dispatch::Backend;
pub use error::{Error, Result, Status};

/// The library's version.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
