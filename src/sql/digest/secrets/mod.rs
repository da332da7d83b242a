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

use places::Places;
use readings::Readings;

use super::DigestOptions;
use super::copies::Copies;
use super::tokens::QueryTokens;
use crate::dispatch::Backend;
use crate::error::Result;
use crate::sql::Dialect;

pub(super) struct Secrets {
    readings: Readings,
    places: Places,
}

impl Secrets {
    pub fn new(backend: Backend, dialect: Dialect) -> Result<Self> {
        Ok(Self { readings: Readings::new(backend, dialect)?, places: Places::new(dialect) })
    }

    /// Fills `tokens` from the query in `copies`.
    #[inline]
    pub fn read(
        &mut self,
        options: &DigestOptions,
        copies: &Copies,
        tokens: &mut QueryTokens,
    ) -> Result<()> {
        let head = self.readings.read(options, copies, tokens)?;
        self.places.hide(options.mode, head, copies, tokens)
    }
}

/// Whether a text has two such bytes in a row. With no early exit, the loop is vectorised.
#[inline(always)]
fn has_pair(text: &[u8], is_wanted: impl Fn(u8, u8) -> bool) -> bool {
    let seconds = text.get(1..).unwrap_or_default();
    text.iter().zip(seconds).fold(false, |any, (&first, &second)| any | is_wanted(first, second))
}
