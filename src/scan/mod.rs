//! Whole buffers. No byte outside the input is read, and nothing allocates or can panic.

pub(crate) mod blocks;
mod masks;
#[cfg(feature = "sql")]
pub(crate) mod position;
pub(crate) mod quotes;
#[cfg(feature = "sql")]
pub(crate) mod search;
mod span;

#[cfg(feature = "c-scan")]
pub(crate) use masks::classify_into;
pub use masks::{classify, match_sets};
pub use quotes::{mark_escaped, mark_quoted};
