//! The fast path: tokens from masks, a step of many blocks at a time.
//!
//! `classes` turns bytes into masks. `enclosed` finds quotes and comments block by block, the only
//! serial pass. `boundaries` finds all other tokens, in several blocks at once. `layout` runs those
//! three over a step, and `emit` adds the tokens to the index. `short` takes a small input through
//! the same rules in one loop, and `skim` passes over text with `enclosed` alone.
//!
//! The masks know the common forms. They mark anything else as *suspect*, and mark as *sure* the
//! starts of tokens on which nothing before them bears. The plain path takes over from the sure
//! start before a suspect to the one after it, and for a token that outruns a step.

mod blocks;
mod boundaries;
mod carries;
mod claims;
mod classes;
mod emit;
mod enclosed;
mod layout;
mod short;
mod skim;
mod step;
mod watched;

pub(super) use blocks::{Blocks, STEP_BYTES};
pub(super) use short::{Extent, index_short};
pub(super) use skim::Skimmer;
pub(super) use step::{Job, Next, Steps};
