//! Steps: laying one out, and choosing how far its masks can be trusted.

use std::marker::PhantomData;

use super::boundaries::{self, Wants};
use super::classes::{Class, Classes, code_table};
use super::emit::{Stop, emit};
use super::enclosed::Quoting;
use super::group::{Group, word};
use crate::arch::{BLOCK, Block, Kernel, Output, Routine, Span};
use crate::scan::position::{Lines, Position};
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::Client;
use crate::sql::keywords::Keywords;
use crate::sql::plain::{Lexer, View};
use crate::support::bits::{below, below_any, take_first, through_first};

/// The stretch of a view whose masks are in the groups. It starts between tokens.
#[derive(Clone, Copy, Default)]
pub(in crate::sql) struct Step {
    /// An index into the view.
    pub start: usize,
    /// 0 for no step.
    pub length: usize,
    /// It ends with the input, and leaves nothing open.
    is_closed: bool,
}

/// A run of the fast path, and where it has come to.
pub(in crate::sql) struct Job<'a> {
    pub view: View<'a>,
    pub keywords: Option<&'a Keywords>,
    pub wants_comments: bool,
    pub lexer: &'a mut Lexer,
    pub groups: &'a mut [Group],
    pub step: Step,
    pub at: usize,
    pub position: Position,
}

/// Writes tokens until the output is full, and then gives `None`. Otherwise it gives the place
/// that the plain path must get to.
pub(in crate::sql) struct Steps<D>(PhantomData<D>);

impl<D: Description> Routine<&mut Job<'_>, &mut Output<'_, Span>> for Steps<D> {
    type Output = Option<usize>;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, job: &mut Job<'_>, out: &mut Output<'_, Span>) -> Option<usize> {
        if !K::HAS_VECTOR_SETS {
            return Some(usize::MAX);
        }
        let text = job.view.text;
        let mut tail = [b' '; 2 * BLOCK];
        loop {
            let is_new = !job.step.covers(job.at);
            if is_new {
                let rest = text.len() - job.at;
                if rest < BLOCK && !job.view.is_final || rest == 0 {
                    return Some(usize::MAX);
                }
                // Only the plain path stops lines and columns at their limit.
                if job.position.line.max(job.position.column) + (1 << 16) > u32::MAX.into() {
                    return Some(job.at + Group::BYTES);
                }
                // One byte is kept free, for the end of a last token.
                let most = job.groups.len() * Group::BYTES;
                job.step = Step { start: job.at, length: rest.min(most - 1), is_closed: false };
            }
            let blocks = Blocks::new(text, job.step, &mut tail);
            if is_new {
                job.step.is_closed = lay_out::<K, D>(kernel, blocks, job)
                    && job.view.is_final
                    && blocks.reaches_end();
            }

            let (step, groups) = (job.step, &*job.groups);
            let from = job.at - step.start;
            let suspect = step.first_suspect(groups, from);
            let limit = match suspect {
                None if step.is_closed => step.length,
                _ => step.last_sure(groups, from, suspect.unwrap_or(step.length - 1)),
            };
            let mut stop = Stop::Limit(limit);
            if limit > from {
                stop = emit::<K, D>(
                    kernel,
                    blocks,
                    groups,
                    from..limit,
                    job.keywords,
                    &mut job.position,
                    out,
                );
                let (Stop::Limit(end) | Stop::Full(end) | Stop::Refused(end)) = stop;
                job.at = step.start + end;
                if end > from {
                    job.lexer.rejoin::<D>(step.is_fresh_at(groups, job.at), text[job.at - 1]);
                }
            }
            match (stop, suspect) {
                (Stop::Full(_), _) => return None,
                (Stop::Refused(_), _) => return Some(job.at + 1),
                (_, Some(suspect)) => return Some(step.start + suspect + 1),
                _ if blocks.reaches_end() => return Some(usize::MAX),
                _ if limit == 0 => return Some(step.start + step.length),
                _ => job.step = Step::default(),
            }
        }
    }
}

impl Step {
    #[inline(always)]
    pub fn covers(self, at: usize) -> bool {
        at.wrapping_sub(self.start) < self.length
    }

    /// Whether the masks agree with a lexer that has come to `at`, which the step covers.
    #[inline(always)]
    pub fn is_sure_at<D: Description>(self, groups: &[Group], at: usize, lexer: &Lexer) -> bool {
        let place = at - self.start;
        word(groups, place / BLOCK, |group| &group.sure) >> (place % BLOCK) & 1 == 1
            && (matches!(D::RULES.client, Client::None)
                || self.is_fresh_at(groups, at) == lexer.script.is_fresh)
    }

    #[inline(always)]
    fn is_fresh_at(self, groups: &[Group], at: usize) -> bool {
        let place = at - self.start;
        word(groups, place / BLOCK, |group| &group.fresh) >> (place % BLOCK) & 1 == 1
    }

    #[inline(always)]
    fn first_suspect(self, groups: &[Group], from: usize) -> Option<usize> {
        let mut wanted = !below((from % BLOCK) as u32);
        for block in from / BLOCK..=self.length / BLOCK {
            let suspects = word(groups, block, |group| &group.suspects) & wanted;
            if suspects != 0 {
                let place = block * BLOCK + suspects.trailing_zeros() as usize;
                // Past the step, that says only that a token was cut, unless the input ends there.
                return (place < self.length || self.is_closed)
                    .then_some(place.min(self.length - 1));
            }
            wanted = !0;
        }
        None
    }

    /// The last sure start up to `last`, or `from` if there is none after that.
    #[inline(always)]
    fn last_sure(self, groups: &[Group], from: usize, last: usize) -> usize {
        let mut wanted = through_first(1 << (last % BLOCK));
        for block in (from / BLOCK..=last / BLOCK).rev() {
            if let Some(bit) = (word(groups, block, |group| &group.sure) & wanted).checked_ilog2() {
                return from.max(block * BLOCK + bit as usize);
            }
            wanted = !0;
        }
        from
    }
}

/// A step's text in whole blocks. Past the view's end come spaces.
#[derive(Clone, Copy)]
pub(super) struct Blocks<'a> {
    /// From the step's start to the view's end.
    pub text: &'a [u8],
    length: usize,
    tail: &'a Block,
}

impl<'a> Blocks<'a> {
    #[inline(always)]
    fn new(view: &'a [u8], step: Step, buffer: &'a mut [u8; 2 * BLOCK]) -> Self {
        let text = &view[step.start..];
        let left_over = text.len() % BLOCK;
        match view.last_chunk::<BLOCK>() {
            Some(last) => buffer[..BLOCK].copy_from_slice(last),
            None => buffer[BLOCK - left_over..BLOCK].copy_from_slice(text),
        }
        Self { text, length: step.length, tail: &buffer[BLOCK - left_over..].as_chunks().0[0] }
    }

    #[inline(always)]
    fn reaches_end(self) -> bool {
        self.length == self.text.len()
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> &'a Block {
        self.text.as_chunks().0.get(index).unwrap_or(self.tail)
    }
}

/// Fills the groups. True if it leaves no quote or comment open.
#[inline(always)]
fn lay_out<K: Kernel, D: Description>(kernel: K, blocks: Blocks<'_>, job: &mut Job<'_>) -> bool {
    let (script, groups) = (&job.lexer.script, &mut *job.groups);
    let count = blocks.length / BLOCK + 1;
    let text = &blocks.text[..blocks.text.len().min(count * BLOCK)];
    let mut quoting = Quoting::default();
    for index in 0..count {
        let (block, base) = (blocks.get(index), index * BLOCK);
        let (group, lane) = (&mut groups[index / Group::BLOCKS], index % Group::BLOCKS);
        let class_bits = kernel.code_bits(code_table::<D>(), block);
        for bit in 0..4 {
            group.class_bits[bit].0[lane] = class_bits[bit];
        }
        group.high.0[lane] = kernel.high_below(block, 0);
        group.extra.0[lane] = kernel.equal(block, D::RULES.extra_byte());
        let lines = Lines::of(kernel, block, blocks.text.get(base + BLOCK));
        (group.line_ends.0[lane], group.continuations.0[lane]) = (lines.ends, lines.continuations);

        let classes = Classes(class_bits);
        let parameters = if D::RULES.dollar_quotes {
            classes.are(Class::Numbered) & classes.pair(Class::Digit) >> 1
        } else {
            0
        };
        let mut found = quoting.next::<K, D>(kernel, text, base, block, parameters);
        if let (Client::Mysql, Some(delimiter)) = (D::RULES.client, &script.delimiter) {
            found.suspects |=
                kernel.equal(block, delimiter.bytes()[0]) & (found.opens | !found.bytes);
            found.suspects |= classes.are(Class::Semicolon) & !found.bytes;
        }
        group.enclosed.0[lane] = found.bytes;
        group.opens.0[lane] = found.opens;
        group.comments.0[lane] = found.comments;
        group.apostrophes.0[lane] = found.apostrophes;
        group.suspects.0[lane] = found.suspects;
        if D::RULES.has_backslashes() {
            group.escaped.0[lane] = found.escaped;
        }
    }
    let wants = Wants {
        comments: job.wants_comments,
        names: job.keywords.is_some(),
        is_fresh: script.is_fresh,
    };
    boundaries::find::<K, D>(kernel, groups, count, wants);

    if !matches!(script.client::<D>(), Client::None) {
        for index in 0..count {
            let (group, lane) = (&mut groups[index / Group::BLOCKS], index % Group::BLOCKS);
            let mut heads = group.fresh.0[lane] & group.starts.0[lane] & !group.comments.0[lane];
            heads &= below_any(blocks.length - index * BLOCK);
            while heads != 0 {
                let bit = take_first(&mut heads);
                let is_suspect =
                    script.may_start_command::<D>(&blocks.text[index * BLOCK + bit as usize..]);
                group.suspects.0[lane] |= u64::from(is_suspect) << bit;
            }
        }
    }
    !quoting.is_open(blocks.length)
}
