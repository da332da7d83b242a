//! The fast path: tokens from masks, a step of many blocks at a time.
//!
//! `classes` turns bytes into masks. `enclosed` finds quotes and comments block by block, the only
//! serial pass. `boundaries` finds all other tokens, in several blocks at once. `emit` writes them.
//! `short` takes a small input through the same rules in one loop.
//!
//! The masks know the common forms. They mark anything else as *suspect*, and mark as *sure* the
//! starts of tokens on which nothing before them bears. The plain path takes over from the sure
//! start before a suspect to the one after it, and for a token that outruns a step.

mod boundaries;
mod classes;
mod emit;
mod enclosed;
mod layout;
mod masks;
mod mend;
mod short;
mod skim;
mod step;

pub(super) use masks::Masks;
pub(super) use short::{Short, ShortInput};
pub(super) use skim::{Skim, Skimmer};
pub(super) use step::{Job, Step, Steps};
