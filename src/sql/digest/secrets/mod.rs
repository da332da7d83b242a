//! Decides which of a query's tokens may be shown. Any other ends as a kind of value.
//!
//! `readings` chooses among the modes that the caller has left open, by how far `signs` trusts the
//! quotes under each. `places` then finds the words that only their place shows to be values.

mod doubts;
mod head;
mod other_modes;
mod places;
mod quoted;
mod rare_signs;
mod readings;
mod signs;

pub(super) use places::Places;
pub(super) use readings::Readings;

/// Whether a text has two such bytes in a row. With no early exit, the loop is vectorised.
#[inline(always)]
fn has_pair(text: &[u8], is_wanted: impl Fn(u8, u8) -> bool) -> bool {
    let seconds = text.get(1..).unwrap_or_default();
    text.iter().zip(seconds).fold(false, |any, (&first, &second)| any | is_wanted(first, second))
}
