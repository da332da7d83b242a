//! Fills a step's groups with masks.

use std::marker::PhantomData;

use super::boundaries::{Boundaries, Wants};
use super::classes::{Class, Classes, code_table};
use super::enclosed::{Openers, Quoting};
use super::group::Group;
use super::step::{Blocks, Job};
use crate::arch::{BLOCK, Kernel, Routine};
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
    kernel.run_apart::<Boundaries<D>, _, _>(&mut *groups, wants);
    if !matches!(script.client::<D>(), Client::None) {
        suspect_commands::<D>(blocks, groups, script);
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
        for (group, indices) in with_blocks(groups, blocks.length) {
            for index in indices {
                // A copy, which no store can change, so that it is loaded and split only once.
                let (block, lane) = (&{ *blocks.get(index) }, index % Group::BLOCKS);
                let class_bits = kernel.code_bits(code_table::<D>(), block);
                for (words, bits) in group.class_bits.iter_mut().zip(class_bits) {
                    words.0[lane] = bits;
                }
                group.high.0[lane] = kernel.high_below(block, 0);
                group.extra.0[lane] = kernel.equal(block, D::RULES.extra_byte());
                let lines = Lines::of(kernel, block, || blocks.text.get((index + 1) * BLOCK));
                (group.line_ends.0[lane], group.continuations.0[lane]) =
                    (lines.ends, lines.continuations);

                let mut openers = Openers::of::<K, D>(kernel, block);
                if D::RULES.dollar_quotes {
                    let classes = Classes(class_bits);
                    openers.others &=
                        !(classes.are(Class::Numbered) & classes.pair(Class::Digit) >> 1);
                }
                (group.apostrophes.0[lane], group.opens.0[lane]) =
                    (openers.apostrophes, openers.others);
                if D::RULES.has_backslashes() {
                    group.escaped.0[lane] = openers.backslashes;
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

/// Marks the statements that may be something to the client.
#[inline(always)]
fn suspect_commands<D: Description>(blocks: Blocks<'_>, groups: &mut [Group], script: &Script) {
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
            }
        }
    }
}
