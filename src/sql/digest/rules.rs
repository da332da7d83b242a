//! What becomes of a token that depends on those around it: signs, prefixes, lengths and lists.
//! docs/digests.md describes the form that results, and it can never change.

use super::copies::{Copies, WIDTH};
use super::kind::{Kind, any_of};
use super::query::Query;
use super::run::{LITERALS, Lengths, TextAndForm};
use super::tokens::QueryToken;
use crate::error::Result;

/// A position or a type's length with more digits is taken for a value.
const MOST_KEPT_DIGITS: u32 = 5;

/// What the commas at one depth part.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum List {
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

impl List {
    /// The kinds of token that need a rule in it.
    #[inline(always)]
    pub fn stops(self) -> u64 {
        use Kind::*;
        const ENDS: u64 = any_of(&[Opener, Closer, Clause, Select, Semicolon]);
        match self {
            Self::Other => 0,
            Self::Members => ENDS | const { any_of(&[Null, Comma]) },
            Self::Fields => ENDS | Null.bit(),
            Self::Positions => ENDS | Integer.bit(),
            Self::Rows | Self::Lengths => !0,
        }
    }
}

/// One depth of parentheses.
#[derive(Clone, Copy, Default)]
pub(super) struct Frame {
    pub list: List,
    /// How many parentheses a run has opened in it. They hold no list, so they get no frame.
    pub depth: i32,
    /// Where the member before this one starts in the form, and where it ends.
    last_start: usize,
    last_end: Lengths,
    /// Where this one starts in the form, and its first token.
    start: usize,
    first_token: usize,
}

/// One query being written.
pub(super) struct Job<'a> {
    pub query: Query<'a>,
    /// Only there does a type follow a name. Elsewhere, as in `BINARY char(65)`, a function does.
    pub defines_columns: bool,
    pub out: TextAndForm<'a>,
    pub frame: Frame,
}

impl Job<'_> {
    /// Takes the token of this number, and any that go with it. Gives the next number.
    #[inline(always)]
    pub fn take(
        &mut self,
        at: usize,
        outer_frames: &mut Vec<Frame>,
        wants_spans: bool,
    ) -> Result<usize> {
        use Kind::*;
        let [before, token, next] =
            *self.query.tokens[at - 1..].first_chunk().expect("edges surround the tokens");
        match token.kind {
            Name if matches!(next.kind, Text | Integer) && self.query.is_prefix(at) => {
                return Ok(self.hide(at, at + 1));
            }
            Sign => match self.query.is_unary(at).then(|| self.after_signs(at)).flatten() {
                Some(number) => return Ok(self.hide(at, number)),
                None => self.copy(before, token),
            },
            Integer if self.is_kept(before, token, next) => self.copy(before, token),
            Boolean
                if before.kind == Is
                    || before.kind == Not && self.query.tokens[at - 2].kind == Is =>
            {
                self.copy(before, token)
            }
            Boolean | Integer | Number | Text | Hidden => return Ok(self.hide(at, at)),
            Null if !self.is_member(before, next) => self.copy(before, token),
            Null | Parameter => {
                let form = self.out.end.form;
                self.copy(before, token);
                self.put_mark_in_form(form);
            }
            Opener => {
                self.copy(before, token);
                outer_frames.try_reserve(1)?;
                outer_frames.push(self.frame);
                self.start_list(self.list_opened_at(at), at + 1);
                self.frame.depth = 0;
            }
            Closer => {
                if self.frame.list == List::Members {
                    self.end_member();
                }
                self.frame = match self.frame.depth {
                    0 => outer_frames.pop().unwrap_or_default(),
                    depth => Frame { depth: depth - 1, ..Frame::default() },
                };
                self.copy(before, token);
                if self.frame.list == List::Rows {
                    return Ok(self.end_row(at + 1, wants_spans));
                }
            }
            Comma => {
                if !wants_spans && let Some(end) = self.after_repeated_literals(at) {
                    return Ok(end);
                }
                if self.frame.list == List::Members {
                    self.end_member();
                }
                self.copy(before, token);
                self.start_member(at + 1);
            }
            Values | Value if matches!(next.kind, Opener | Row) => {
                self.copy(before, token);
                self.start_list(List::Rows, at + 1);
            }
            By | Clause | Select | Semicolon => {
                self.copy(before, token);
                let is_sorted = token.kind == By && before.kind == Sorted;
                self.frame.list = if is_sorted { List::Positions } else { List::Other };
            }
            _ => self.copy(before, token),
        }
        Ok(at + 1)
    }

    /// Writes a token as it is. The text has a space where the query has any gap.
    #[inline(always)]
    fn copy(&mut self, before: QueryToken, token: QueryToken) {
        self.put_spaces(before, token);
        let (Lengths { text, form }, length) = (self.out.end, (token.end - token.start) as usize);
        let Copies { bytes, lower, .. } = self.out.copies;
        let cased = token.start as usize + if token.kind == Kind::QuotedName { 0 } else { *lower };
        for done in (0..length).step_by(WIDTH) {
            self.out.text[text + done..][..WIDTH]
                .copy_from_slice(&bytes[token.start as usize + done..][..WIDTH]);
            self.out.form[form + done..][..WIDTH].copy_from_slice(&bytes[cased + done..][..WIDTH]);
        }
        self.out.end = Lengths { text: text + length, form: form + length };
    }

    #[inline(always)]
    fn put_spaces(&mut self, before: QueryToken, token: QueryToken) {
        (self.out.text[self.out.end.text], self.out.form[self.out.end.form]) = (b' ', b' ');
        self.out.end.text += usize::from(before.end < token.start);
        self.out.end.form += 1;
    }

    /// Writes one `?` for the tokens from `first` through `last`, and any that go on with that value.
    #[inline(always)]
    fn hide(&mut self, first: usize, mut last: usize) -> usize {
        let form = self.out.end.form;
        self.put_spaces(self.query.tokens[first - 1], self.query.tokens[first]);
        self.out.text[self.out.end.text] = b'?';
        self.out.end.text += 1;
        self.put_mark_in_form(form);
        while let (this, next) = (self.query.tokens[last].kind, self.query.tokens[last + 1].kind)
            && next.is_value()
            && (this == Kind::Hidden
                || next == Kind::Hidden
                || this == Kind::Text && next == Kind::Text)
        {
            last += 1;
        }
        last + 1
    }

    /// In place of what follows the space at `form`.
    #[inline(always)]
    fn put_mark_in_form(&mut self, form: usize) {
        self.out.form[form + 1] = b'?';
        self.out.end.form = form + 2;
    }

    /// The number that follows up to three signs.
    fn after_signs(&self, first: usize) -> Option<usize> {
        let at = (first..=first + 3).find(|&at| self.query.tokens[at].kind != Kind::Sign)?;
        matches!(self.query.tokens[at].kind, Kind::Integer | Kind::Number | Kind::Hidden)
            .then_some(at)
    }

    /// Whether an integer is a position or a type's length.
    #[inline(always)]
    fn is_kept(&self, before: QueryToken, token: QueryToken, next: QueryToken) -> bool {
        use Kind::*;
        let is_whole = match self.frame.list {
            List::Positions => {
                matches!(before.kind, By | Comma)
                    && matches!(
                        next.kind,
                        Comma | Closer | Semicolon | Edge | Direction | Clause | Sorted
                    )
            }
            List::Lengths => {
                matches!(before.kind, Opener | Comma) && matches!(next.kind, Comma | Closer)
            }
            _ => false,
        };
        is_whole
            && token.end - token.start <= MOST_KEPT_DIGITS
            && self.query.bytes[token.place()].iter().all(u8::is_ascii_digit)
    }

    /// Whether what is between these is all of a list's member or a row's field.
    #[inline(always)]
    fn is_member(&self, before: QueryToken, next: QueryToken) -> bool {
        matches!(self.frame.list, List::Members | List::Fields)
            && matches!(before.kind, Kind::Opener | Kind::Comma)
            && matches!(next.kind, Kind::Closer | Kind::Comma)
    }

    #[inline(always)]
    fn list_opened_at(&self, at: usize) -> List {
        use Kind::*;
        let (earlier, is_bracket) = (
            self.query.tokens[at - 2].kind,
            self.query.bytes[self.query.tokens[at].start as usize] == b'[',
        );
        match (self.query.tokens[at - 1].kind, self.frame.list) {
            (In | Array, _) => List::Members,
            (Opener | Comma, List::Members) if is_bracket => List::Members,
            (Opener | Comma | Row, List::Members) | (_, List::Rows) => List::Fields,
            (TypeName, _) => List::Lengths,
            (TypeOrFunction, _)
                if self.defines_columns && earlier.is_name() || matches!(earlier, As | Cast) =>
            {
                List::Lengths
            }
            _ => List::Other,
        }
    }

    #[inline(always)]
    fn start_list(&mut self, list: List, first_token: usize) {
        self.frame =
            Frame { list, last_start: self.out.end.form, last_end: self.out.end, ..self.frame };
        self.start_member(first_token);
    }

    #[inline(always)]
    fn start_member(&mut self, first_token: usize) {
        self.frame = Frame { start: self.out.end.form, first_token, ..self.frame };
    }

    /// After a member that is a value, more literals need no writing to be seen as repeats.
    #[inline(always)]
    fn after_repeated_literals(&self, comma: usize) -> Option<usize> {
        if self.frame.list != List::Members
            || self.out.form[self.frame.start..self.out.end.form] != *b" ?"
        {
            return None;
        }
        let is_repeat = |three: &&[QueryToken]| {
            (three[0].kind == Kind::Comma)
                & (three[1].kind.bit() & LITERALS != 0)
                & matches!(three[2].kind, Kind::Comma | Kind::Closer)
        };
        let count = self.query.tokens[comma..].windows(3).step_by(2).take_while(is_repeat).count();
        (count > 0).then_some(comma + 2 * count)
    }

    /// Takes back a member that has a `?` and the form of the one before, with its comma.
    #[inline(always)]
    fn end_member(&mut self) -> bool {
        let Frame { last_start, last_end, start, .. } = self.frame;
        let (last, this) =
            (&self.out.form[last_start..last_end.form], &self.out.form[start..self.out.end.form]);
        let is_repeat =
            matches!((last, this), (b" ?", b" ?")) || last == this && this.contains(&b'?');
        if is_repeat {
            self.out.end = last_end;
        } else {
            (self.frame.last_start, self.frame.last_end) = (start, self.out.end);
        }
        is_repeat
    }

    /// Gives the next token to take. Rows of the same bare values need no writing to be seen as repeats.
    #[inline(never)]
    fn end_row(&mut self, mut at: usize, wants_spans: bool) -> usize {
        let kinds = |tokens: &[QueryToken], at: usize| tokens[at].kind;
        if self.end_member() && !wants_spans {
            let row = &self.query.tokens[self.frame.first_token - 1..at];
            let is_plain =
                |kind: Kind| matches!(kind, Kind::Integer | Kind::Number | Kind::Text | Kind::Null);
            let is_bare = row.len().is_multiple_of(2)
                && row[2..].as_chunks().0.iter().all(|[field, after]| {
                    is_plain(field.kind) && matches!(after.kind, Kind::Comma | Kind::Closer)
                });
            while is_bare
                && let Some(next) = self.query.tokens.get(at..at + row.len())
                && next.iter().zip(row).fold(true, |all, (a, b)| {
                    all & ((a.kind == b.kind) | is_plain(a.kind) & is_plain(b.kind))
                })
            {
                at += row.len();
            }
        }
        if kinds(self.query.tokens, at) != Kind::Comma
            || !matches!(kinds(self.query.tokens, at + 1), Kind::Opener | Kind::Row)
        {
            self.frame.list = List::Other;
        }
        at
    }
}
