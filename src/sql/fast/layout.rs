//! Fills in a step's masks, one pass at a time.

use std::marker::PhantomData;

use super::boundaries::Boundaries;
use super::classes::{Classes, code_table};
use super::enclosed::{Enclosed, Openers, Quoting};
use super::masks::{Masks, Occupied};
use super::step::{Blocks, Job};
use crate::arch::{BLOCK, Kernel, Routine, Wide};
use crate::scan::position::{Lines, split_line_end};
use crate::sql::client::Script;
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::Client;
use crate::support::bits::{below_any, take_first};

/// True if the step leaves no quote or comment open.
#[inline(always)]
pub(super) fn lay_out<K: Kernel, D: Description>(
    kernel: K,
    blocks: &Blocks<'_>,
    job: &mut Job<'_>,
) -> bool {
    let (script, masks) = (&job.lexer.script, &mut *job.masks);
    kernel.run_apart::<Classify<D>, _, _>(blocks, &mut *masks);
    let Quoted { is_closed, has_escapes } =
        kernel.run_apart::<Enclose<D>, _, _>(blocks, &mut *masks);
    if let (Client::Mysql, Some(delimiter)) = (D::RULES.client, &script.delimiter) {
        for index in 0..blocks.count() {
            let ends = kernel.equal(blocks.get(index), delimiter.bytes()[0])
                | kernel.equal(blocks.get(index), b';');
            *masks.suspects.at_mut(index) |=
                ends & (masks.opens.at(index) | !masks.enclosed.at(index));
        }
    }
    let wants = Wants {
        blocks: blocks.count(),
        comments: job.wants_comments,
        is_fresh: script.is_fresh,
        has_escapes,
    };
    kernel.run_apart::<Bound<D>, _, _>(&mut *masks, wants);
    if !matches!(script.client::<D>(), Client::None) {
        for index in 0..blocks.count() {
            let heads = masks.fresh.at(index) & masks.starts.at(index) & !masks.comments.at(index);
            let heads = heads & below_any(blocks.length - index * BLOCK);
            let commands = commands::<D>(script, blocks.text, index * BLOCK, heads);
            *masks.suspects.at_mut(index) |= commands;
            masks.occupied.suspects |= u32::from(commands != 0) << index;
        }
    }
    is_closed
}

/// Those of a block's statements that may be something to the client.
#[inline(always)]
pub(super) fn commands<D: Description>(
    script: &Script,
    text: &[u8],
    base: usize,
    mut heads: u64,
) -> u64 {
    let mut commands = 0;
    while heads != 0 {
        let bit = take_first(&mut heads);
        commands |= u64::from(script.may_start_command::<D>(&text[base + bit as usize..])) << bit;
    }
    commands
}

/// Bytes to masks.
struct Classify<D>(PhantomData<D>);

impl<D: Description> Routine<&Blocks<'_>, &mut Masks> for Classify<D> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, &blocks: &Blocks<'_>, masks: &mut Masks) {
        let pairs = blocks.count().div_ceil(2);
        for index in 0..pairs {
            for (half, block) in blocks.pair(index).as_chunks().0.iter().enumerate() {
                kernel.store_code_bits(
                    code_table::<D>(),
                    block,
                    &mut masks.code_bits,
                    2 * index + half,
                );
            }
        }
        for first in (0..blocks.count()).step_by(K::Wide::BLOCKS) {
            let classes = Classes::load(kernel, &masks.code_bits, first);
            let openers = classes.openers::<D>();
            openers.apostrophes.store(&mut masks.apostrophes, first);
            openers.identifiers.store(&mut masks.enclosed, first);
            openers.line_comments.store(&mut masks.comments, first);
            openers.line_breaks.store(&mut masks.suspects, first);
            openers.others.store(&mut masks.opens, first);
            if D::RULES.has_backslashes() {
                openers.backslashes.store(&mut masks.escaped, first);
            }

            let [lf, cr] = classes.line_breaks();
            classes.continuations().store(&mut masks.continuations, first);
            Lines::ends(lf, cr).store(&mut masks.line_ends, first);
            if !(cr & cr.filled_with(1 << 63)).is_zero() {
                for index in first..first + K::Wide::BLOCKS {
                    *masks.line_ends.at_mut(index) &= !split_line_end(blocks.text, index * BLOCK);
                }
            }
        }
    }
}

/// Turns the `Openers` that `Classify` left into `Enclosed`.
struct Enclose<D>(PhantomData<D>);

struct Quoted {
    is_closed: bool,
    has_escapes: bool,
}

impl<D: Description> Routine<&Blocks<'_>, &mut Masks> for Enclose<D> {
    type Output = Quoted;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, blocks: &Blocks<'_>, masks: &mut Masks) -> Quoted {
        let text = &blocks.text[..blocks.text.len().min(blocks.count() * BLOCK)];
        let (mut quoting, mut escaped, mut index) = (Quoting::default(), 0, 0);
        // Many steps have nothing but strings, which take half the work.
        while index < blocks.count()
            && let Some(found) =
                quoting.next_of_strings::<K, D>(kernel, (text, index * BLOCK), masks.openers(index))
        {
            masks.set_enclosed::<D>(index, found);
            (escaped, index) = (escaped | found.escaped, index + 1);
        }
        for index in index..blocks.count() {
            let found =
                quoting.next::<K, D, false>(kernel, (text, index * BLOCK), masks.openers(index));
            masks.set_enclosed::<D>(index, found);
            escaped |= found.escaped;
        }
        Quoted { is_closed: !quoting.is_open(blocks.length), has_escapes: escaped != 0 }
    }
}

impl Masks {
    #[inline(always)]
    fn openers(&self, block: usize) -> Openers {
        Openers {
            apostrophes: self.apostrophes.at(block),
            backslashes: self.escaped.at(block),
            identifiers: self.enclosed.at(block),
            line_comments: self.comments.at(block),
            line_breaks: self.suspects.at(block),
            others: self.opens.at(block),
        }
    }

    #[inline(always)]
    fn set_enclosed<D: Description>(&mut self, block: usize, found: Enclosed) {
        *self.enclosed.at_mut(block) = found.bytes;
        *self.opens.at_mut(block) = found.opens;
        *self.comments.at_mut(block) = found.comments;
        *self.suspects.at_mut(block) = found.suspects;
        if D::RULES.has_backslashes() {
            *self.apostrophes.at_mut(block) = found.apostrophes;
            *self.escaped.at_mut(block) = found.escaped;
        }
    }
}

#[derive(Clone, Copy)]
struct Wants {
    blocks: usize,
    comments: bool,
    /// Whether the step starts between statements.
    is_fresh: bool,
    has_escapes: bool,
}

/// Fills in the `Bounds` of the wanted blocks, rounded up to whole registers.
struct Bound<D>(PhantomData<D>);

impl<D: Description> Routine<&mut Masks, Wants> for Bound<D> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, masks: &mut Masks, wants: Wants) {
        let mut boundaries = Boundaries::new(
            kernel.wide(&masks.starts, 0).filled_with(0),
            wants.is_fresh,
            wants.has_escapes,
        );
        let mut occupied = Occupied::default();
        for first in (0..wants.blocks).step_by(K::Wide::BLOCKS) {
            let enclosed = Enclosed {
                bytes: kernel.wide(&masks.enclosed, first),
                opens: kernel.wide(&masks.opens, first),
                comments: kernel.wide(&masks.comments, first),
                apostrophes: kernel.wide(&masks.apostrophes, first),
                escaped: kernel.wide(&masks.escaped, first),
                suspects: kernel.wide(&masks.suspects, first),
            };
            let classes = Classes::load(kernel, &masks.code_bits, first);
            let bounds = boundaries.next::<D>(classes, enclosed, wants.comments);
            bounds.starts.store(&mut masks.starts, first);
            bounds.ends.store(&mut masks.ends, first);
            bounds.sure.store(&mut masks.sure, first);
            bounds.others.store(&mut masks.others, first);
            bounds.checks.store(&mut masks.checks, first);
            bounds.suspects.store(&mut masks.suspects, first);
            if !matches!(D::RULES.client, Client::None) {
                bounds.fresh.store(&mut masks.fresh, first);
            }
            occupied.continuations |= kernel.wide(&masks.continuations, first).occupied() << first;
            occupied.suspects |= bounds.suspects.occupied() << first;
            occupied.ends |= bounds.ends.occupied() << first;
            occupied.others |= bounds.others.occupied() << first;
            occupied.letters |= bounds.letters.occupied() << first;
            occupied.checks |= bounds.checks.occupied() << first;
        }
        masks.occupied = occupied;
    }
}
