//! Steps: laying one out, and choosing how far its masks can be trusted.

use std::marker::PhantomData;

use super::emit::{Emit, Marked, Stop};
use super::layout::lay_out;
use super::masks::{Masks, blocks_of};
use crate::arch::{BLOCK, Block, Kernel, Output, Routine, SPANNED, Span};
use crate::scan::position::Position;
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::Client;
use crate::sql::keywords::{CodeNames, Keywords};
use crate::sql::plain::{Lexer, View};
use crate::support::bits::{below, take_first, through_first};

/// Where suspects come closer together than this, changing paths costs more than it saves.
const CROWDED: usize = 16;

/// Where tokens are further apart than this, the text is long strings and comments. The plain path
/// needs only their ends, and so is quicker.
const SPARSE: usize = 32;

/// The stretch of a view that the masks describe. It starts between tokens.
#[derive(Clone, Copy, Default)]
pub(in crate::sql) struct Step {
    /// An index into the view.
    pub start: usize,
    /// 0 for no step.
    pub length: usize,
}

/// A run of the fast path, and where it has come to.
pub(in crate::sql) struct Job<'a> {
    pub view: View<'a>,
    pub keywords: Option<&'a Keywords>,
    pub wants_comments: bool,
    pub lexer: &'a mut Lexer,
    pub masks: &'a mut Masks,
    pub step: Step,
    /// At most `Masks::BYTES`.
    pub longest_step: usize,
    /// How many steps' worth of text the plain path gets if the next step is sparse.
    pub sparse_steps: &'a mut usize,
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
        let mut tail = None;
        loop {
            let is_new = !job.step.covers(job.at);
            if is_new {
                let rest = text.len() - job.at;
                if rest < BLOCK && !job.view.is_final || rest == 0 {
                    return Some(usize::MAX);
                }
                // Only the plain path stops lines and columns at their limit.
                if !job.position.fits_with(Masks::BYTES) {
                    return Some(job.at + Masks::BYTES);
                }
                // One byte is kept free, for the end of a last token.
                (job.step.start, job.step.length) = (job.at, rest.min(job.longest_step - 1));
            }
            let blocks = Blocks::new(text, job.step, &mut tail);
            if is_new {
                job.masks.is_closed = lay_out::<K, D>(kernel, &blocks, job)
                    && job.view.is_final
                    && blocks.reaches_end();
            }

            let (step, masks) = (job.step, &*job.masks);
            let from = job.at - step.start;
            let suspect = step.first_suspect(masks, from);
            let limit = match suspect {
                None if masks.is_closed => step.length,
                Some(place) => step.last_sure(masks, from, place),
                // Not the last byte: a `-` there may open a comment that a string goes on after.
                None => step.last_sure(masks, from, step.length.saturating_sub(2)),
            };
            let (mut stop, written) = (Stop::Limit(limit), out.len());
            if limit > from {
                let marked = Marked {
                    blocks: &blocks,
                    masks,
                    range: from..limit,
                    position: &mut job.position,
                };
                stop = kernel.run_apart::<Emit<D>, _, _>(marked, &mut *out);
                let (Stop::Limit(end) | Stop::Full(end) | Stop::Refused(end)) = stop;
                // The rows of a dump may have no name at all.
                if let Some(keywords) = job.keywords
                    && masks.occupied.letters & blocks_of(from, end) != 0
                {
                    kernel.run_apart::<CodeNames<D>, _, _>(
                        (keywords, text),
                        &mut out.filled()[written..],
                    );
                }
                job.at = step.start + end;
                if end > from {
                    job.lexer.rejoin::<D>(step.is_fresh_at(masks, job.at), text[job.at - 1]);
                }
            }
            if (out.len() - written) * SPARSE > step.length {
                *job.sparse_steps = 0;
            }
            match (stop, suspect) {
                (Stop::Full(_), _) => return None,
                (Stop::Refused(end), _) | (_, Some(end)) => {
                    let is_crowded = from > 0 && end < from + CROWDED;
                    return Some(step.start + end + if is_crowded { 16 * CROWDED } else { 1 });
                }
                _ if blocks.reaches_end() => return Some(usize::MAX),
                _ if limit == 0 => return Some(step.start + step.length),
                _ if is_new && (out.len() - written) * SPARSE < step.length => {
                    // One such step may be a file's heading, so the stakes rise slowly.
                    let steps = *job.sparse_steps;
                    *job.sparse_steps = 15.min(2 * steps + 1);
                    job.step = Step::default();
                    return Some(job.at + steps * step.length);
                }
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
    pub fn is_sure_at<D: Description>(self, masks: &Masks, at: usize, lexer: &Lexer) -> bool {
        let place = at - self.start;
        masks.sure.at(place / BLOCK) >> (place % BLOCK) & 1 == 1
            && (matches!(D::RULES.client, Client::None)
                || self.is_fresh_at(masks, at) == lexer.script.is_fresh)
    }

    #[inline(always)]
    fn is_fresh_at(self, masks: &Masks, at: usize) -> bool {
        let place = at - self.start;
        masks.fresh.at(place / BLOCK) >> (place % BLOCK) & 1 == 1
    }

    #[inline(always)]
    fn first_suspect(self, masks: &Masks, from: usize) -> Option<usize> {
        let mut blocks = u64::from(masks.occupied.suspects) & !below((from / BLOCK) as u32);
        while blocks != 0 {
            let block = take_first(&mut blocks) as usize;
            if block > self.length / BLOCK {
                break;
            }
            let suspects =
                masks.suspects.at(block) & !below(from.saturating_sub(block * BLOCK) as u32);
            if suspects != 0 {
                let place = block * BLOCK + suspects.trailing_zeros() as usize;
                // Past the step, that says only that a token was cut, unless the input ends there.
                return (place < self.length || masks.is_closed)
                    .then_some(place.min(self.length - 1));
            }
        }
        None
    }

    /// The last sure start up to `last`, or `from` if there is none after that.
    #[inline(always)]
    fn last_sure(self, masks: &Masks, from: usize, last: usize) -> usize {
        let mut wanted = through_first(1 << (last % BLOCK));
        for block in (from / BLOCK..=last / BLOCK).rev() {
            if let Some(bit) = (masks.sure.at(block) & wanted).checked_ilog2() {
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
    pub length: usize,
    tail: &'a [u8; SPANNED],
}

impl<'a> Blocks<'a> {
    #[inline(always)]
    fn new(view: &'a [u8], step: Step, buffer: &'a mut Option<[u8; SPANNED]>) -> Self {
        let (text, mut tail) = (&view[step.start..], &[b' '; SPANNED]);
        if text.len() - step.length < SPANNED {
            let (buffer, left_over) = (buffer.insert(*tail), text.as_chunks::<SPANNED>().1);
            buffer[..left_over.len()].copy_from_slice(left_over);
            tail = buffer;
        }
        Self { text, length: step.length, tail }
    }

    /// There is always a byte past the step, for the end of a last token.
    #[inline(always)]
    pub fn count(self) -> usize {
        self.length % Masks::BYTES / BLOCK + 1
    }

    #[inline(always)]
    fn reaches_end(self) -> bool {
        self.length == self.text.len()
    }

    #[inline(always)]
    pub fn get(self, index: usize) -> &'a Block {
        &self.pair(index / 2).as_chunks().0[index % 2]
    }

    #[inline(always)]
    pub fn pair(self, index: usize) -> &'a [u8; SPANNED] {
        self.text.as_chunks().0.get(index).unwrap_or(self.tail)
    }
}
