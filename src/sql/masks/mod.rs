//! The lexer's tokens, found by vectors: masks with a bit for each byte where a token starts or ends.
//!
//! `classes` turns bytes into masks. `enclosed` finds quotes and comments, `boundaries` all other
//! tokens, and `mend` the types that a token's first byte does not give. `placeholders` hides a driver's
//! placeholders from them.
//!
//! Those rules know the common forms. They mark anything else as *suspect*, and mark as *sure* the starts
//! of tokens that nothing before them affects. The lexer reads from the sure start before a suspect to the
//! one after it, and corrects the masks. The result is a `Stretch`, which does not show who found a token.
//!
//! `stretches` makes those, by `short` for a small input and by `long` for any other. `skim` finds only
//! the ends of statements, for the splitter.

mod blocks;
mod boundaries;
mod carries;
mod claims;
mod classes;
mod enclosed;
#[cfg(any(feature = "digest", feature = "export-tokenizer"))]
pub(crate) mod for_digests;
mod layout;
mod long;
#[cfg(test)]
mod made_up_rules;
mod mend;
mod placeholders;
mod short;
mod skim;
mod stretch;
mod stretches;
mod watched;

#[cfg(feature = "c-sql")]
pub(super) use blocks::with_block;
pub(super) use skim::Skimmer;
pub(super) use stretch::{Extent, Facts, STRETCH_BYTES, Stretch};
pub(super) use stretches::Stretches;
