//! Reads a query under each mode that the caller has left open, and keeps what is safe under all
//! that are believed.

use super::doubts::is_doubtful;
use super::head::QueryStart;
use super::other_modes::{MOST_MODES, other_modes};
use super::{rare_signs, signs};
use crate::dispatch::Backend;
use crate::error::Result;
#[cfg(feature = "import-tokenizer")]
use crate::ffi::shared_tokenizer::QueryTokenizer;
use crate::sql::digest::DigestOptions;
use crate::sql::digest::copies::Copies;
use crate::sql::digest::kind::Kind;
use crate::sql::digest::query::Query;
use crate::sql::digest::tokens::{EDGES, QueryTokens};
use crate::sql::tokens::QueryRules;
#[cfg(not(feature = "import-tokenizer"))]
use crate::sql::tokens::QueryTokenizer;
use crate::sql::{Cause, Dialect, Mode};

/// How much a reading looks like SQL, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Trust {
    /// It has a sign of a quote out of place, and is hidden from there on.
    Garbled,
    /// See `doubts`.
    Doubtful,
    /// It is cut short, or has an illegal token.
    Broken,
    Whole,
}

pub(super) struct Readings {
    reader: OneReading,
    /// The tokens of a reading that is not the first.
    other: QueryTokens,
}

struct OneReading {
    backend: Backend,
    dialect: Dialect,
    has_placeholders: bool,
    tokenizer: QueryTokenizer,
}

impl Readings {
    pub fn new(backend: Backend, dialect: Dialect) -> Result<Self> {
        let tokenizer = QueryTokenizer::new(backend, dialect)?;
        Ok(Self {
            reader: OneReading { backend, dialect, has_placeholders: false, tokenizer },
            other: QueryTokens::new()?,
        })
    }

    /// Fills `tokens`, and gives the query's head.
    #[inline]
    pub fn read(
        &mut self,
        options: &DigestOptions,
        copies: &Copies,
        tokens: &mut QueryTokens,
    ) -> Result<QueryStart> {
        // What a script has left unsure is simply open.
        let mode = options.mode.with(Mode::UNSURE, Mode::DEFAULT);
        // Looking for placeholders is slower, so a query that can have none is spared it.
        self.reader.has_placeholders =
            options.placeholders && copies.query().iter().any(|byte| b"?%:".contains(byte));
        let (trust, head) = self.reader.read(mode, copies, tokens)?;
        let has_modes = matches!(self.reader.dialect, Dialect::Postgresql | Dialect::Mysql);
        if has_modes && copies.has(Copies::BACKSLASH | Copies::HIGH) {
            self.compare_with_others(mode, trust, copies, tokens)?;
        }
        Ok(head)
    }

    /// `tokens` have the reading under the caller's mode, and end with the one that is kept.
    #[inline(never)]
    fn compare_with_others(
        &mut self,
        mode: Mode,
        trust: Trust,
        copies: &Copies,
        tokens: &mut QueryTokens,
    ) -> Result<()> {
        let Self { reader, other } = self;
        let OneReading { backend, dialect, .. } = *reader;
        let query = tokens.of(dialect, copies.query());
        let (mut all, mut count) = ([(mode, trust); MOST_MODES], 1);
        for other_mode in other_modes(backend, query, copies, mode, trust == Trust::Whole) {
            // Logs cut queries far more often than servers leave their default for backslashes.
            let is_strict = other_mode.only(Mode::ESCAPES) != mode.only(Mode::ESCAPES)
                && all[..count].iter().any(|reading| reading.1 == Trust::Broken);
            let (trust, _) = reader.read(other_mode, copies, other)?;
            all[count] =
                (other_mode, trust.unless_doubtful(other.of(dialect, copies.query()), is_strict));
            count += 1;
        }
        if count == 1 {
            return Ok(());
        }
        all[0].1 = trust.unless_doubtful(query, false);

        let all = &all[..count];
        let least = match all.iter().map(|reading| reading.1).max() {
            Some(Trust::Whole) => Trust::Whole,
            Some(Trust::Broken) => Trust::Doubtful,
            // A doubtful reading is no reason to set aside the caller's mode.
            _ => all[0].1,
        };
        let mut believed = all.iter().filter(|reading| reading.1 >= least).map(|reading| reading.0);
        if let Some(kept) = believed.next().filter(|&kept| kept != mode) {
            reader.read(kept, copies, tokens)?;
        }
        for mode in believed {
            // With two readings, `other` still has this one.
            if count > 2 {
                reader.read(mode, copies, other)?;
            }
            hide_what_other_hides(copies.query(), tokens, other);
        }
        Ok(())
    }
}

impl OneReading {
    /// Fills `tokens` with one reading, and hides all of it from any damage on.
    #[inline(never)]
    fn read(
        &mut self,
        mode: Mode,
        copies: &Copies,
        tokens: &mut QueryTokens,
    ) -> Result<(Trust, QueryStart)> {
        let (dialect, bytes, mut strong) = (self.dialect, copies.query(), None);
        tokens.start()?;
        // Rows after `COPY` start on a later line, so a text of one line needs no client.
        let may_have_rows = copies.has(Copies::UNPRINTABLE);
        let rules = QueryRules { mode, has_placeholders: self.has_placeholders, may_have_rows };
        let (mut restart, mut is_in_comment) = (Some(&rules), false);
        while strong.is_none()
            && let Some(mut columns) = self.tokenizer.read(restart.take(), bytes)?
        {
            // An empty token says what the query leaves open, and is no part of it.
            let last = columns.starts.len() - 1;
            if columns.starts[last] == columns.ends[last] {
                is_in_comment = columns.causes[last] == Cause::OpenComment as u8;
                columns.starts = &columns.starts[..last];
            }
            let first = tokens.all.len();
            let is_touching = tokens.add(copies, &columns)?;
            // The first of these tokens may touch the last that came before.
            if is_touching || first > EDGES {
                let end = tokens.all.len().min(if is_touching { usize::MAX } else { first + 1 });
                strong = signs::first_strong(tokens.of(dialect, bytes), first..end);
            }
        }
        // The sign's two tokens are the last that every backend has read.
        strong.inspect(|damage| tokens.all.truncate(damage.at + 2));
        tokens.finish(bytes.len());

        let (query, head) =
            (tokens.of(dialect, bytes), QueryStart::of(copies, &tokens.all[EDGES..]));
        let strong = rare_signs::first(query, copies, strong);
        let is_broken = strong.is_some()
            || is_in_comment
            || tokens.have(Kind::Hidden)
            || !tokens.are_balanced()
            || signs::ends_early(query);
        let numbers = EDGES..strong.map_or(tokens.numbers().end, |damage| damage.at);
        let weak = (is_broken || head == QueryStart::Missing)
            .then(|| signs::first_weak(query, head, numbers));
        let start = weak.flatten().or(strong).map(|damage| damage.start(query, head));
        tokens.is_broken = is_broken || start.is_some();
        Ok(match start {
            Some(start) => {
                tokens.hide_rest(start, bytes.len());
                (Trust::Garbled, head)
            }
            None => (if is_broken { Trust::Broken } else { Trust::Whole }, head),
        })
    }
}

impl Trust {
    fn unless_doubtful(self, query: Query<'_>, is_strict: bool) -> Self {
        if self > Self::Doubtful && is_doubtful(query, is_strict) { Self::Doubtful } else { self }
    }
}

/// Hides each token that has any text which the other reading takes for a value or a comment.
fn hide_what_other_hides(query: &[u8], tokens: &mut QueryTokens, other: &QueryTokens) {
    tokens.is_broken |= other.is_broken;
    let mut shown =
        other.all[other.numbers()].iter().filter(|token| !token.kind.is_value()).peekable();
    let numbers = tokens.numbers();
    for token in tokens.all[numbers].iter_mut().filter(|token| !token.kind.is_value()) {
        let is_shown = |at: usize| {
            while shown.next_if(|other| other.end as usize <= at).is_some() {}
            shown.peek().is_some_and(|other| other.start as usize <= at)
                || query[at].is_ascii_whitespace()
        };
        if !token.place().all(is_shown) {
            token.kind = Kind::Hidden;
        }
    }
}
