//! What becomes of a token in a list: a repeat is dropped, `NULL` is a value, and a position or a type's
//! length is none. docs/fingerprints.md describes the form that results, and it can never change.

mod plain;
mod repeats;

pub(super) use repeats::Repeats;

use super::blocks::BlockMasks;
use super::kind::Kind::{self, *};
use super::kind::WORDS;
use super::query::{Query, Scan};
use super::token::QueryToken;
use crate::arch::{Kernel, Routine};
use crate::error::Result;

/// A position or a type's length with more digits is taken for a value.
const MOST_KEPT_DIGITS: usize = 5;

/// What the commas at one depth part.
#[derive(Clone, Copy, Default, PartialEq)]
enum List {
    #[default]
    Other,
    /// After `IN` or `ARRAY`.
    Members,
    /// After `VALUES`.
    Rows,
    /// Within one of those rows.
    Fields,
    /// After `ORDER BY` or `GROUP BY`.
    Positions,
    /// After a type's name.
    Lengths,
}

/// One depth of parentheses.
#[derive(Clone, Copy, Default)]
struct Frame {
    list: List,
    repeats: Repeats,
}

#[derive(Default)]
pub(super) struct Lists {
    frame: Frame,
    /// From the outermost frame that has a list. Outside all lists, parentheses do not matter.
    outer_frames: Vec<Frame>,
    /// The offset of the next integer after a comma, as far as that has been searched for.
    next_position: usize,
}

struct Apply;

impl Routine<(&Query<'_>, bool), &mut Lists> for Apply {
    type Output = Result<()>;

    #[inline(always)]
    fn run<K: Kernel>(
        _: K,
        (query, defines_columns): (&Query<'_>, bool),
        lists: &mut Lists,
    ) -> Result<()> {
        lists.walk(query, defines_columns)
    }
}

impl Lists {
    /// A type follows a name only in a statement that `defines_columns`. Elsewhere, as in
    /// `BINARY char(65)`, a function does.
    #[inline(always)]
    pub fn apply(&mut self, query: &Query<'_>, defines_columns: bool) -> Result<()> {
        query.backend.run_in_general_registers::<Apply, _, _>((query, defines_columns), self)
    }

    #[inline(always)]
    fn walk(&mut self, query: &Query<'_>, defines_columns: bool) -> Result<()> {
        self.next_position = 0;
        self.frame = Frame::default();
        self.outer_frames.clear();
        let mut scan = query.scan();
        while let Some(token) = self.next_token(&mut scan) {
            let last = self.take(token, scan.kind(token), defines_columns)?;
            if last != token {
                scan.seek(last.past_start());
            }
        }
        self.frame.repeats.drop_pending(query);
        self.outer_frames.iter().for_each(|frame| frame.repeats.drop_pending(query));
        Ok(())
    }

    /// The next token that may matter in this list.
    #[inline(always)]
    fn next_token<'a>(&self, scan: &mut Scan<'a>) -> Option<QueryToken<'a>> {
        let in_any_list = |block: &BlockMasks| {
            block.openers_and_closers()
                | block.words.get()
                | block.nulls.get()
                | block.semicolons.get()
        };
        match self.frame.list {
            List::Other if self.outer_frames.is_empty() => scan.next(|block| block.list_cues.get()),
            List::Other => scan.next(|block| block.openers_and_closers() | block.list_cues.get()),
            List::Fields => scan.next(in_any_list),
            List::Members | List::Rows => {
                scan.next(|block| in_any_list(block) | block.commas.get())
            }
            List::Positions | List::Lengths => {
                scan.next(|block| in_any_list(block) | block.values.get())
            }
        }
    }

    /// Gives the last token that it has taken.
    #[inline(always)]
    fn take<'a>(
        &mut self,
        token: QueryToken<'a>,
        kind: Kind,
        defines_columns: bool,
    ) -> Result<QueryToken<'a>> {
        let (query, list) = (token.query, self.frame.list);
        match kind {
            Opener => {
                let inner = list_opened_by(token, list, defines_columns);
                if list != List::Other || !self.outer_frames.is_empty() {
                    self.outer_frames.try_reserve(1)?;
                    self.outer_frames.push(self.frame);
                }
                self.frame = Frame { list: inner, repeats: Repeats::after(token) };
            }
            Closer => {
                if list == List::Members {
                    self.frame.repeats.end_member(token.previous());
                }
                self.frame.repeats.drop_pending(query);
                self.frame = self.outer_frames.pop().unwrap_or_default();
                if self.frame.list == List::Rows {
                    return Ok(self.end_row(token));
                }
            }
            Comma => {
                if list == List::Members {
                    self.frame.repeats.end_member(token.previous());
                    return Ok(self.frame.repeats.start_after_plain_repeats(token));
                }
                self.frame.repeats.start_after(token);
            }
            Null if matches!(list, List::Members | List::Fields) && is_whole_member(token) => {
                token.edit(|block, bit| block.marks.add(bit))
            }
            Integer if is_kept(token, list) => token.edit(|block, bit| block.values.remove(bit)),
            Values | Value if starts_row(token.next()) => self.change_list(List::Rows, token),
            Sorted if token.next().is("by") => {
                let by = token.next();
                let list = if self.may_have_positions(by) { List::Positions } else { List::Other };
                self.change_list(list, by);
                return Ok(by);
            }
            By | Clause | Select | Semicolon => self.change_list(List::Other, token),
            _ => {}
        }
        Ok(token)
    }

    /// Few lists have one, and to know that saves a look at each word.
    #[inline(always)]
    fn may_have_positions(&mut self, by: QueryToken<'_>) -> bool {
        if self.next_position <= by.start {
            let mut comma = by;
            while !comma.is_edge() && !comma.next().is_a(Integer) {
                comma = by.query.find(comma.past_start(), |block| block.commas.get());
            }
            self.next_position = comma.next().start;
        }
        self.next_position < by.query.bytes.len() || by.next().is_a(Integer)
    }

    #[inline(always)]
    fn change_list(&mut self, list: List, token: QueryToken<'_>) {
        self.frame.repeats.drop_pending(token.query);
        self.frame = Frame { list, repeats: Repeats::after(token) };
    }

    /// Gives the last token that it has taken.
    #[inline(always)]
    fn end_row<'a>(&mut self, closer: QueryToken<'a>) -> QueryToken<'a> {
        self.frame.repeats.end_member(closer);
        let comma = closer.next();
        if comma.is_a(Comma) && starts_row(comma.next()) {
            return self.frame.repeats.start_after_plain_repeats(comma);
        }
        self.change_list(List::Other, closer);
        closer
    }
}

#[inline(always)]
fn list_opened_by(opener: QueryToken<'_>, outer: List, defines_columns: bool) -> List {
    let before = opener.previous();
    let kind = if before.is_in(|block| &block.words) {
        before.look_up(&WORDS)
    } else {
        before.rough_kind()
    };
    match (kind, outer) {
        (In | Array, _) => List::Members,
        (Opener | Comma, List::Members) if opener.query.bytes[opener.start] == b'[' => {
            List::Members
        }
        (Opener | Comma | Row, List::Members) | (_, List::Rows) => List::Fields,
        (TypeName, _) => List::Lengths,
        (TypeOrFunction, _) => match before.previous().kind() {
            As | Cast => List::Lengths,
            earlier if defines_columns && earlier.is_name() => List::Lengths,
            _ => List::Other,
        },
        _ => List::Other,
    }
}

#[inline(always)]
fn starts_row(token: QueryToken<'_>) -> bool {
    token.is_a(Opener) || token.is_a(Row)
}

/// Whether a token is all of what lies between two commas or parentheses.
#[inline(always)]
fn is_whole_member(token: QueryToken<'_>) -> bool {
    matches!(token.previous().rough_kind(), Opener | Comma)
        && matches!(token.next().rough_kind(), Closer | Comma)
}

/// Whether an integer is a position or a type's length.
fn is_kept(integer: QueryToken<'_>, list: List) -> bool {
    let is_whole = match list {
        List::Positions => {
            matches!(integer.previous().kind(), By | Comma)
                && matches!(
                    integer.next().kind(),
                    Comma | Closer | Semicolon | Edge | Direction | Clause | Sorted
                )
        }
        List::Lengths => is_whole_member(integer),
        _ => false,
    };
    is_whole
        && integer.text().len() <= MOST_KEPT_DIGITS
        && integer.text().iter().all(u8::is_ascii_digit)
}
