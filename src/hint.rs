//! Hints to the compiler.

/// Keeps the calling branch a branch, and out of the way.
#[cold]
pub(crate) fn rarely() {}
