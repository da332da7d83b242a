//! Whole buffers. No byte outside the input is read, and nothing allocates or can panic.

mod masks;
mod span;

pub use masks::classify;
