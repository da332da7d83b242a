//! Reads a query under each mode that the caller has left open, and keeps what is safe under all
//! that are believed.

use super::doubts::is_doubtful;
use super::head::QueryStart;
use super::other_modes::{MOST_MODES, other_modes};
use super::{rare_signs, signs};
use crate::arch::{Kernel, Routine};
use crate::dispatch::Backend;
use crate::error::Result;
use crate::sql::digest::classify::look_at_rare_tokens;
use crate::sql::digest::query::Query;
use crate::sql::digest::tokens::{Input, Joiner, QueryTokens};
use crate::sql::{Dialect, Mode};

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

/// What a reading has shown of the whole query.
#[derive(Clone, Copy)]
pub(in crate::sql::digest) struct Verdict {
    pub mode: Mode,
    pub is_broken: bool,
    pub head: QueryStart,
    /// It is a `CREATE` or an `ALTER`, with no `SELECT`.
    pub defines_columns: bool,
    trust: Trust,
}

pub(in crate::sql::digest) struct Readings {
    joiner: Joiner,
    /// The tokens of a reading that is not the first.
    other: QueryTokens,
}

impl Readings {
    pub fn new(backend: Backend, dialect: Dialect) -> Result<Self> {
        Ok(Self { joiner: Joiner::new(backend, dialect)?, other: QueryTokens::default() })
    }

    /// Fills `tokens` with the reading that is kept.
    #[inline(always)]
    pub fn read(
        &mut self,
        input: &Input<'_>,
        mode: Mode,
        tokens: &mut QueryTokens,
    ) -> Result<Verdict> {
        // What a script has left unsure is simply open.
        let verdict =
            read(&mut self.joiner, input, mode.with(Mode::UNSURE, Mode::DEFAULT), tokens)?;
        let bytes = tokens.findings.bytes;
        if (bytes.backslash | bytes.high)
            && matches!(input.dialect, Dialect::Postgresql | Dialect::Mysql)
        {
            return self.compare_with_others(input, verdict, tokens);
        }
        Ok(verdict)
    }

    /// `tokens` have the reading under the caller's mode, and end with the one that is kept.
    #[inline(never)]
    fn compare_with_others(
        &mut self,
        input: &Input<'_>,
        first: Verdict,
        tokens: &mut QueryTokens,
    ) -> Result<Verdict> {
        let (Self { joiner, other }, query) = (self, tokens.query(input));
        let (mut all, mut count) = ([first; MOST_MODES], 1);
        for mode in other_modes(&query, first.mode, first.trust == Trust::Whole) {
            // Logs cut queries far more often than servers leave their default for backslashes.
            let is_strict = mode.only(Mode::ESCAPES) != first.mode.only(Mode::ESCAPES)
                && all[..count].iter().any(|reading| reading.trust == Trust::Broken);
            all[count] = read(joiner, input, mode, other)?;
            all[count].trust = all[count].trust.unless_doubtful(&other.query(input), is_strict);
            count += 1;
        }
        if count == 1 {
            return Ok(first);
        }
        all[0].trust = first.trust.unless_doubtful(&query, false);

        let all = &all[..count];
        let least = match all.iter().map(|reading| reading.trust).max() {
            Some(Trust::Whole) => Trust::Whole,
            Some(Trust::Broken) => Trust::Doubtful,
            // A doubtful reading is no reason to set aside the caller's mode.
            _ => all[0].trust,
        };
        let mut believed = all.iter().filter(|reading| reading.trust >= least);
        let mut kept = Verdict { head: first.head, ..*believed.next().unwrap_or(&first) };
        if kept.mode != first.mode {
            read(joiner, input, kept.mode, tokens)?;
        }
        for reading in believed {
            // With two readings, `other` still has this one.
            if count > 2 {
                read(joiner, input, reading.mode, other)?;
            }
            hide_what_other_hides(&tokens.query(input), &other.query(input));
            kept.is_broken |= reading.is_broken;
        }
        Ok(kept)
    }
}

/// Fills `tokens` with one reading, and hides all of it from any damage on.
#[inline(always)]
fn read(
    joiner: &mut Joiner,
    input: &Input<'_>,
    mode: Mode,
    tokens: &mut QueryTokens,
) -> Result<Verdict> {
    input.backend.run::<Read, _, _>((input, mode), (joiner, tokens))
}

struct Read;

impl Routine<(&Input<'_>, Mode), (&mut Joiner, &mut QueryTokens)> for Read {
    type Output = Result<Verdict>;

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        (input, mode): (&Input<'_>, Mode),
        (joiner, tokens): (&mut Joiner, &mut QueryTokens),
    ) -> Result<Verdict> {
        tokens.read(kernel, joiner, mode, input)?;
        Ok(judge(&tokens.query(input), mode))
    }
}

#[inline(always)]
fn judge(query: &Query<'_>, mode: Mode) -> Verdict {
    let (findings, mut strong) = (query.findings, None);
    if findings.has_rare_tokens {
        look_at_rare_tokens(query);
    }
    if findings.has_touching_operands.get() {
        strong = signs::first_strong(query);
        // What follows the sign's two tokens may be inside out, and must not count as a sign itself.
        strong.inspect(|damage| query.erase(damage.token.ahead(2).start..query.bytes.len()));
    }
    if findings.bytes.dollar_or_hash | findings.bytes.high {
        strong = rare_signs::first(query, strong);
    }
    let head = QueryStart::of(query.first());
    let is_broken = strong.is_some()
        || findings.is_in_comment | findings.has_illegal_tokens.get() | !findings.is_balanced
        || signs::ends_early(query.last());
    let mut trust = if is_broken { Trust::Broken } else { Trust::Whole };
    if (is_broken || head == QueryStart::Missing)
        && let Some(damage) = signs::first_weak(query, head, strong).or(strong)
    {
        damage.start(head).hide_as_one(query.bytes.len());
        trust = Trust::Garbled;
    }
    let defines_columns =
        head == QueryStart::Other && findings.has_list_cues.get() && defines_columns(query);
    Verdict { mode, is_broken: trust != Trust::Whole, head, defines_columns, trust }
}

#[inline(never)]
fn defines_columns(query: &Query<'_>) -> bool {
    query.first().is_any("create alter")
        && !query.each(|block| block.words.get()).any(|word| word.is("select"))
}

impl Trust {
    fn unless_doubtful(self, query: &Query<'_>, is_strict: bool) -> Self {
        if self > Self::Doubtful && is_doubtful(query, is_strict) { Self::Doubtful } else { self }
    }
}

/// Hides each token that has any text which the other reading takes for a value or a comment.
fn hide_what_other_hides(query: &Query<'_>, other: &Query<'_>) {
    let shown = other.tokens().filter(|token| !token.kind().is_value());
    let mut shown = shown.map(|token| token.start..token.end()).peekable();
    for token in query.tokens().filter(|token| !token.kind().is_value()) {
        let is_shown = |at: usize| {
            while shown.next_if(|other| other.end <= at).is_some() {}
            shown.peek().is_some_and(|other| other.start <= at)
                || query.bytes[at].is_ascii_whitespace()
        };
        if !(token.start..token.end()).all(is_shown) {
            token.hide();
        }
    }
}
