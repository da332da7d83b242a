//! Fills a step's groups with masks.

use std::marker::PhantomData;

use super::boundaries::{Boundaries, Wants};
use super::classes::{Class, Classes, Mark, code_table};
use super::enclosed::{Openers, Quoting};
use super::group::Group;
use super::step::{Blocks, Job};
use crate::arch::{BLOCK, Kernel, Routine, Wide};
use crate::scan::position::Lines;
use crate::sql::client::Script;
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::Client;
use crate::support::bits::{below_any, take_first};

/// True if the step leaves no quote or comment open.
#[inline(always)]
pub(super) fn lay_out<K: Kernel, D: Description>(
    kernel: K,
    blocks: Blocks<'_>,
    job: &mut Job<'_>,
) -> bool {
    let (script, count) = (&job.lexer.script, blocks.length / BLOCK + 1);
    let groups = &mut job.groups[..count.div_ceil(Group::BLOCKS)];
    kernel.run_apart::<Classify<D>, _, _>(&blocks, &mut *groups);
    let is_closed = kernel.run_apart::<Enclose<D>, _, _>(&blocks, &mut *groups);
    if let (Client::Mysql, Some(delimiter)) = (D::RULES.client, &script.delimiter) {
        for index in 0..count {
            let (group, lane) = (&mut groups[index / Group::BLOCKS], index % Group::BLOCKS);
            let ends = kernel.equal(blocks.get(index), delimiter.bytes()[0])
                | kernel.equal(blocks.get(index), b';');
            group.suspects.0[lane] |= ends & (group.opens.0[lane] | !group.enclosed.0[lane]);
        }
    }
    let wants = Wants { blocks: count, comments: job.wants_comments, is_fresh: script.is_fresh };
    job.step.occupied = kernel.run_apart::<Boundaries<D>, _, _>(&mut *groups, wants);
    if !matches!(script.client::<D>(), Client::None) {
        job.step.occupied.suspects |= suspect_commands::<D>(blocks, groups, script);
    }
    is_closed
}

/// Each group, with the indices of its blocks that the step has.
#[inline(always)]
fn with_blocks(
    groups: &mut [Group],
    length: usize,
) -> impl Iterator<Item = (&mut Group, std::ops::Range<usize>)> {
    let count = length / BLOCK + 1;
    groups
        .iter_mut()
        .zip((0..).step_by(Group::BLOCKS))
        .map(move |(group, first)| (group, first..count.min(first + Group::BLOCKS)))
}

/// Bytes to masks.
struct Classify<D>(PhantomData<D>);

impl<D: Description> Routine<&Blocks<'_>, &mut [Group]> for Classify<D> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, &blocks: &Blocks<'_>, groups: &mut [Group]) {
        let count = blocks.length / BLOCK + 1;
        for index in 0..count.div_ceil(2) {
            let planes = &mut groups[2 * index / Group::BLOCKS].code_bits;
            for (half, block) in blocks.pair(index).as_chunks().0.iter().enumerate() {
                kernel.store_code_bits(
                    code_table::<D>(),
                    block,
                    planes,
                    2 * index % Group::BLOCKS + half,
                );
            }
        }
        for first in (0..count).step_by(K::Wide::BLOCKS) {
            let group = &mut groups[first / Group::BLOCKS];
            let classes = Classes::load(kernel, &group.code_bits, first);
            let (rare, space) = (classes.are(Class::Rare), classes.are(Class::Space));
            let last_bytes = rare.filled_with(1 << 63);

            let mut openers = classes.marked_elsewhere(Mark::Second);
            let dashes = openers & classes.are(Class::Sign);
            openers = openers & !dashes | Openers::among_dashes(dashes);
            if D::RULES.dollar_quotes {
                openers = openers
                    & !(classes.are(Class::Numbered) & classes.pair(Class::Digit).pulled_back());
            }
            openers.store(&mut group.opens, first);
            classes.marked_elsewhere(Mark::First).store(&mut group.apostrophes, first);
            if D::RULES.has_backslashes() {
                (rare & classes.marked(Mark::Second)).store(&mut group.escaped, first);
            }

            (rare & classes.marked(Mark::Both)).store(&mut group.continuations, first);
            let (lf, cr) =
                (space & classes.marked(Mark::First), space & classes.marked(Mark::Second));
            Lines::ends(lf, cr).store(&mut group.line_ends, first);
            if !(cr & last_bytes).is_zero() {
                for index in first..first + K::Wide::BLOCKS {
                    let is_split =
                        blocks.text.get(index * BLOCK + 63..index * BLOCK + 65) == Some(b"\r\n");
                    group.line_ends.0[index % Group::BLOCKS] &= !(u64::from(is_split) << 63);
                }
            }
        }
    }
}

/// Turns the `Openers` that `Classify` left in the groups into `Enclosed`.
struct Enclose<D>(PhantomData<D>);

impl<D: Description> Routine<&Blocks<'_>, &mut [Group]> for Enclose<D> {
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, blocks: &Blocks<'_>, groups: &mut [Group]) -> bool {
        let text = &blocks.text[..blocks.text.len().min(blocks.length / BLOCK * BLOCK + BLOCK)];
        let mut quoting = Quoting::default();
        for (group, indices) in with_blocks(groups, blocks.length) {
            for index in indices {
                let lane = index % Group::BLOCKS;
                let openers = Openers {
                    apostrophes: group.apostrophes.0[lane],
                    backslashes: group.escaped.0[lane],
                    others: group.opens.0[lane],
                };
                let found = quoting.next::<K, D>(
                    kernel,
                    text,
                    index * BLOCK,
                    || blocks.get(index),
                    openers,
                );
                group.enclosed.0[lane] = found.bytes;
                group.opens.0[lane] = found.opens;
                group.comments.0[lane] = found.comments;
                group.suspects.0[lane] = found.suspects;
                if D::RULES.has_backslashes() {
                    (group.apostrophes.0[lane], group.escaped.0[lane]) =
                        (found.apostrophes, found.escaped);
                }
            }
        }
        !quoting.is_open(blocks.length)
    }
}

/// Marks the statements that may be something to the client, and gives their blocks.
#[inline(always)]
fn suspect_commands<D: Description>(
    blocks: Blocks<'_>,
    groups: &mut [Group],
    script: &Script,
) -> u32 {
    let mut marked = 0;
    for (group, indices) in with_blocks(groups, blocks.length) {
        for index in indices {
            let lane = index % Group::BLOCKS;
            let mut heads = group.fresh.0[lane] & group.starts.0[lane] & !group.comments.0[lane];
            heads &= below_any(blocks.length - index * BLOCK);
            while heads != 0 {
                let bit = take_first(&mut heads);
                let is_suspect =
                    script.may_start_command::<D>(&blocks.text[index * BLOCK + bit as usize..]);
                group.suspects.0[lane] |= u64::from(is_suspect) << bit;
                marked |= u32::from(is_suspect) << index;
            }
        }
    }
    marked
}
