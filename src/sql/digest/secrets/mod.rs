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
pub(super) use readings::{Readings, Verdict};

use super::query::Query;
use crate::arch::{BLOCK, Kernel, Routine};

/// Whether a query has two such bytes in a row. With whole chunks and no early exit, the loop is vectorised.
#[inline(always)]
fn has_pair(query: &Query<'_>, is_wanted: impl Fn(u8, u8) -> bool) -> bool {
    struct HasPair;

    impl<F: Fn(u8, u8) -> bool> Routine<&Query<'_>, F> for HasPair {
        type Output = bool;

        #[inline(always)]
        fn run<K: Kernel>(_: K, query: &Query<'_>, is_wanted: F) -> bool {
            let length = query.bytes.len().next_multiple_of(BLOCK);
            let pairs = query.padded[..length].iter().zip(&query.padded[1..][..length]);
            pairs.fold(0, |any, (&first, &second)| any | u8::from(is_wanted(first, second))) != 0
        }
    }
    query.backend.run_in_general_registers::<HasPair, _, _>(query, is_wanted)
}
