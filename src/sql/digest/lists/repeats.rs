//! Drops each member of a list whose form has a `?` and is that of the member before it.

use std::ops::Range;

use super::plain;
use crate::arch::{Kernel, Routine};
use crate::sql::digest::query::{Query, Scan};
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
    /// The last member was neither the first nor a repeat.
    has_changed: bool,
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
        // After a member that differs from the one before, the next is likely to differ too.
        let first = || comma.query.token_from(self.last_start as usize);
        if !self.has_changed
            && let Some(last_comma) = plain::last_comma(first(), comma)
        {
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
        let is_first = earlier.is_empty();
        self.has_changed = !is_first && !is_repeat(query, earlier, self.start as usize..end);
        if is_first || self.has_changed {
            self.drop_pending(query);
            self.pending_start = end as u32;
        }
        (self.last_start, self.last_end, self.pending_end) = (self.start, end as u32, end as u32);
    }

    /// Call this when the list ends.
    #[inline(always)]
    pub fn drop_pending(&self, query: &Query<'_>) {
        if self.pending_start < self.pending_end {
            self.drop_all_pending(query);
        }
    }

    #[inline(never)]
    fn drop_all_pending(&self, query: &Query<'_>) {
        query.drop(self.pending_start as usize..self.pending_end as usize);
    }
}

#[inline(always)]
fn is_repeat(query: &Query<'_>, earlier: Range<usize>, later: Range<usize>) -> bool {
    query.backend.run_in_general_registers::<IsRepeat, _, _>(query, &[earlier, later])
}

struct IsRepeat;

impl Routine<&Query<'_>, &[Range<usize>; 2]> for IsRepeat {
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(_: K, query: &Query<'_>, [earlier, later]: &[Range<usize>; 2]) -> bool {
        let (mut left, mut right, mut has_mark) = (earlier.start, later.start, false);
        let (mut left_scan, mut right_scan) = (query.scan(), query.scan());
        // A program writes the same bytes between the values of each member, so those go by at once.
        loop {
            // To search all of the longer member would take quadratic time in nested lists.
            let reach = (earlier.end - left).min(later.end - right);
            let (left_stop, right_stop) = (
                next_stop(&mut left_scan, left..left + reach),
                next_stop(&mut right_scan, right..right + reach),
            );
            if !are_same(query.padded, left..left_stop, right..right_stop) {
                break;
            } else if left_stop == earlier.end || right_stop == later.end {
                let are_both_whole = left_stop == earlier.end && right_stop == later.end;
                if are_both_whole && (has_mark || !query.bytes[later.clone()].contains(&b'?')) {
                    return has_mark;
                }
                break;
            } else if left_scan.is_at(|block| &block.dropped)
                | right_scan.is_at(|block| &block.dropped)
            {
                break;
            }
            (left, right, has_mark) = (left_scan.end(), right_scan.end(), true);
        }
        have_one_form(query, left..earlier.end, right..later.end, has_mark)
    }
}

/// The first value or dropped byte of a range, or else the range's end.
#[inline(always)]
fn next_stop(scan: &mut Scan<'_>, range: Range<usize>) -> usize {
    scan.seek(range.start);
    scan.next_before(range.end, |block| {
        block.values.get() | block.marks.get() | block.dropped.get()
    })
}

#[inline(always)]
fn are_same(padded: &[u8], left: Range<usize>, right: Range<usize>) -> bool {
    let length = left.end.wrapping_sub(left.start);
    let sixteen =
        |at: usize| u128::from_le_bytes(*padded[at..].first_chunk().expect("the query is padded"));
    length == right.end.wrapping_sub(right.start)
        && match length {
            ..16 => {
                ((sixteen(left.start) ^ sixteen(right.start)).trailing_zeros() / 8) as usize
                    >= length
            }
            _ => padded.get(left) == padded.get(right),
        }
}

/// Token by token. `has_mark` says that the members have had a `?` before these ranges.
#[inline(always)]
fn have_one_form(
    query: &Query<'_>,
    earlier: Range<usize>,
    later: Range<usize>,
    mut has_mark: bool,
) -> bool {
    let shown_from = |from| query.find(from, |block| block.starts.get() & !block.dropped.get());
    let (mut left, mut right) = (shown_from(earlier.start), shown_from(later.start));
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
