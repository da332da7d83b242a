//! Drops each member of a list whose form has a `?` and is that of the member before it.

use std::ops::Range;

use super::plain;
use crate::sql::digest::query::Query;
use crate::sql::digest::token::QueryToken;

/// Offsets in the query. A run of repeats is dropped only once it has ended, so that each member can be
/// compared with its neighbour, and none more than twice.
#[derive(Clone, Copy, Default)]
pub(in crate::sql::digest) struct Repeats {
    /// The start of the current member.
    start: u32,
    /// The member before it.
    last_start: u32,
    last_end: u32,
    /// The repeats that are still to be dropped, each with the comma before it.
    pending_start: u32,
    pending_end: u32,
}

impl Repeats {
    /// For a list whose first member follows this token.
    #[inline(always)]
    pub fn after(token: QueryToken<'_>) -> Self {
        Self { start: token.past_start() as u32, ..Self::default() }
    }

    /// The next member follows this token.
    #[inline(always)]
    pub fn start_after(&mut self, token: QueryToken<'_>) {
        self.start = token.past_start() as u32;
    }

    /// `start_after` for the comma that follows a member. It first passes over any repeats that the masks
    /// alone can show, and gives the comma that it has come to.
    #[inline(always)]
    pub fn start_after_plain_repeats<'a>(&mut self, mut comma: QueryToken<'a>) -> QueryToken<'a> {
        let first = comma.query.find(self.last_start as usize, |block| block.starts.get());
        if let Some(last_comma) = plain::last_comma(first, comma) {
            (comma, self.pending_end) = (last_comma, last_comma.previous().end() as u32);
        }
        self.start_after(comma);
        comma
    }

    /// `last` is the member's last token, or the one before an empty member.
    #[inline(always)]
    pub fn end_member(&mut self, last: QueryToken<'_>) {
        let (query, end) = (last.query, last.end());
        let earlier = self.last_start as usize..self.last_end as usize;
        if earlier.is_empty() || !is_repeat(query, earlier, self.start as usize..end) {
            self.drop_pending(query);
            self.pending_start = end as u32;
        }
        (self.last_start, self.last_end, self.pending_end) = (self.start, end as u32, end as u32);
    }

    /// Call this when the list ends.
    #[inline(always)]
    pub fn drop_pending(&self, query: &Query<'_>) {
        if self.pending_start < self.pending_end {
            query.drop(self.pending_start as usize..self.pending_end as usize);
        }
    }
}

#[inline(never)]
fn is_repeat(query: &Query<'_>, earlier: Range<usize>, later: Range<usize>) -> bool {
    let shown_from = |from| query.find(from, |block| block.starts.get() & !block.dropped.get());
    let (mut left, mut right, mut has_mark) =
        (shown_from(earlier.start), shown_from(later.start), false);
    while left.start < earlier.end && right.start < later.end {
        let (form, other) = (form_of(left), form_of(right));
        if form != other
            && (left.is_in(|block| &block.quoted_names) || !form.eq_ignore_ascii_case(other))
        {
            return false;
        }
        has_mark = has_mark || form.contains(&b'?');
        (left, right) = (shown_from(left.past_start()), shown_from(right.past_start()));
    }
    has_mark && left.start >= earlier.end && right.start >= later.end
}

/// But for its case.
#[inline(always)]
fn form_of(token: QueryToken<'_>) -> &[u8] {
    if token.is_mark() { b"?" } else { token.text() }
}
