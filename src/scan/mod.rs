//! Whole buffers. No byte outside the input is read, and nothing allocates or can panic.

mod masks;
pub(crate) mod position;
pub(crate) mod quotes;
pub(crate) mod search;
mod span;

pub use masks::classify;
