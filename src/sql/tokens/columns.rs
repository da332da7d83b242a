//! Writes a stretch's tokens as columns: one array for each thing that is known of them.

use std::hint::select_unpredictable;

use bytemuck::{cast_slice, cast_slice_mut};

use super::keywords::{Coded, Keywords};
use crate::arch::{BLOCK, Kernel, Routine, Scratch, scratch_vec};
use crate::byteset::ByteSet;
use crate::sql::masks::{Facts, STRETCH_BYTES, Stretch};
use crate::sql::mode::Mode;
use crate::sql::token::{Tag, TokenType};
use crate::support::bits::{below, below_any, take_first, through_first};
use crate::support::{no_vectors, rarely};

/// A longer token's end might not fit its column.
pub(super) const LONGEST_TOKEN: usize = 1 << 31;

/// Each column's length is a multiple of this.
const GROUP: usize = 16;

/// Compressing takes the same time for any block. It beats a loop over the tokens where a block has this
/// many, and a stretch has enough to repay the later passes.
const DENSE: usize = 8;
const FEWEST_COMPRESSED: usize = 96;

/// Some tokens. Their starts and ends count from `text`.
#[derive(Clone, Copy)]
pub(crate) struct ColumnView<'a> {
    pub text: &'a [u8],
    /// The offset of `text` in the input.
    pub offset: u64,
    pub mode: Mode,
    pub starts: &'a [u32],
    pub ends: &'a [u32],
    /// Types are negative numbers, kept as bytes.
    pub types: &'a [u8],
    pub causes: &'a [u8],
    /// `None` without keywords.
    pub codes: Option<&'a [i32]>,
}

/// The columns share one allocation, which is small for a short query, and so is quick to make.
#[derive(Default)]
pub(super) struct ColumnBuffer {
    memory: Vec<u32>,
    /// The length of each column, in groups.
    groups: u8,
    has_codes: bool,
    /// If false, no token is illegal, and the column of causes is not written.
    has_causes: bool,
    /// The number of tokens.
    pub count: u16,
}

struct ColumnsMut<'a> {
    starts: &'a mut [u32],
    ends: &'a mut [u32],
    types: &'a mut [u8],
    causes: &'a mut [u8],
    codes: &'a mut [i32],
}

impl ColumnBuffer {
    /// Writes the tokens that start at `from` or later, but for a last one over `LONGEST_TOKEN`. False if
    /// memory runs out.
    #[inline(always)]
    pub fn write<K: Kernel>(
        &mut self,
        kernel: K,
        stretch: Stretch<'_>,
        from: usize,
        has_codes: bool,
    ) -> bool {
        let (first, starts) = (from / BLOCK, stretch.starts);
        let mut count = 0;
        for bits in &starts[first..] {
            count += bits.count_ones() as usize;
            no_vectors();
        }
        count -= (starts[first] & below(from as u32)).count_ones() as usize;
        // With room for three spare entries.
        (self.groups, self.has_codes) = ((count + 3).div_ceil(GROUP) as u8, has_codes);
        if self.memory.len() < self.words(self.groups) && !self.grow(&stretch) {
            return false;
        }
        let mut out = self.columns_mut();
        let blocks =
            u64::from(stretch.facts.occupied) & below(starts.len() as u32) & !below(first as u32);
        // Until `give_causes`, the types are `Tag::initial`s.
        let has_causes = if K::COMPRESSES
            && from == 0
            && count >= FEWEST_COMPRESSED
            && count >= DENSE * blocks.count_ones() as usize
        {
            kernel.run_apart::<Compress, _, _>((&{ stretch }, blocks), &mut self.columns_mut())
        } else {
            write_singly(&stretch, from, blocks, &mut out)
        };
        if has_causes || stretch.facts.last_end.is_some() {
            rarely();
            let out = self.columns_mut();
            give_causes(&mut out.types[..count], out.causes);
            stretch.facts.last_end.inspect(|&end| out.ends[count - 1] = end as u32);
            count -= usize::from(has_long_token(&stretch));
        }
        (self.count, self.has_causes) = (count as u16, has_causes);
        true
    }

    #[inline(always)]
    pub fn view<'a>(&'a self, text: &'a [u8], facts: &Facts) -> ColumnView<'a> {
        static NO_CAUSES: [u8; STRETCH_BYTES] = [0; _];
        let (length, count) = (self.length(), usize::from(self.count));
        let (starts, rest) = self.memory[..self.words(self.groups)].split_at(length);
        let (ends, rest) = rest.split_at(length);
        let (bytes, codes) = rest.split_at(length / 2);
        let (types, causes) = cast_slice(bytes).split_at(length);
        ColumnView {
            text,
            offset: facts.origin,
            mode: facts.mode.public(),
            starts: &starts[..count],
            ends: &ends[..count],
            types: &types[..count],
            causes: &if self.has_causes { causes } else { &NO_CAUSES }[..count],
            codes: self.has_codes.then(|| &cast_slice(codes)[..count]),
        }
    }

    #[inline(always)]
    fn columns_mut(&mut self) -> ColumnsMut<'_> {
        let (length, words) = (self.length(), self.words(self.groups));
        let (starts, rest) = self.memory[..words].split_at_mut(length);
        let (ends, rest) = rest.split_at_mut(length);
        let (bytes, codes) = rest.split_at_mut(length / 2);
        let (types, causes) = cast_slice_mut(bytes).split_at_mut(length);
        ColumnsMut { starts, ends, types, causes, codes: cast_slice_mut(codes) }
    }

    /// The length of each column.
    #[inline(always)]
    fn length(&self) -> usize {
        usize::from(self.groups) * GROUP
    }

    /// A token takes 10 bytes, and its code 4 more.
    #[inline(always)]
    fn words(&self, groups: u8) -> usize {
        usize::from(groups) * GROUP / 2 * if self.has_codes { 7 } else { 5 }
    }

    /// Where more stretches may follow, it makes room for any, so that none of them allocates.
    #[inline(always)]
    fn grow(&mut self, stretch: &Stretch<'_>) -> bool {
        let is_only = stretch.facts.origin == 0 && stretch.text.len() < STRETCH_BYTES;
        let groups = if is_only { self.groups } else { (STRETCH_BYTES / GROUP + 1) as u8 };
        scratch_vec(self.words(groups)).map(|memory| self.memory = memory).is_some()
    }
}

/// Whether a stretch ends in a token over `LONGEST_TOKEN`.
#[inline(always)]
pub(super) fn has_long_token(stretch: &Stretch<'_>) -> bool {
    stretch.facts.last_end.is_some_and(|end| end - stretch.facts.length > LONGEST_TOKEN)
}

/// Writes the tokens of some blocks, four at a time. True if any may need `give_causes`.
#[inline(always)]
fn write_singly(
    stretch: &Stretch<'_>,
    from: usize,
    mut blocks: u64,
    out: &mut ColumnsMut<'_>,
) -> bool {
    let (table, mut count, mut shared_bits) = (&stretch.facts.syntax.initials, 0_usize, 0xFF);
    let (all_ends, all_initials) =
        (&stretch.ends[..stretch.starts.len()], &stretch.initials[..=stretch.starts.len() * BLOCK]);
    let (out_starts, out_ends, out_types) = (&mut *out.starts, &mut *out.ends, &mut *out.types);
    while let block = take_first(&mut blocks) as usize
        && let Some(&starts) = stretch.starts.get(block)
    {
        let base = block * BLOCK;
        let initials: &[u8; BLOCK + 1] =
            all_initials[base..].first_chunk().expect("initials are padded");
        let mut starts = starts & !below(from.saturating_sub(base) as u32);
        // An end before the block's first start is that of a token from an earlier block.
        let (earlier, base) = (through_first(starts), base as u32);
        let (earlier_end, mut ends) = (all_ends[block] & earlier, all_ends[block] & !earlier);
        if let Some(last) = out_ends.get_mut(count.wrapping_sub(1)) {
            *last =
                select_unpredictable(earlier_end == 0, *last, base + earlier_end.trailing_zeros());
        }
        let mut first = count;
        count += starts.count_ones() as usize;
        while first < count {
            let four = first % STRETCH_BYTES..first % STRETCH_BYTES + 4;
            let columns = out_starts[four.clone()].iter_mut().zip(&mut out_ends[four.clone()]);
            for ((start, end), kind) in columns.zip(&mut out_types[four]) {
                let at = take_first(&mut starts);
                (*start, *end) = (base + at, base + take_first(&mut ends));
                *kind = table.of(initials[at as usize]);
                shared_bits &= *kind;
                no_vectors();
            }
            first += 4;
        }
    }
    // Only the initials under 0xC0 lack this bit.
    shared_bits & 0x40 == 0
}

/// As `write_singly`, by vectors. Offsets are first compressed as 16 bits, which takes half as many stores.
struct Compress;

/// Room for a token in each byte, and for a block's worth of meaningless entries after those.
type Compressed<T> = [T; STRETCH_BYTES + BLOCK];

impl Routine<(&Stretch<'_>, u64), &mut ColumnsMut<'_>> for Compress {
    type Output = bool;

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        (stretch, mut blocks): (&Stretch<'_>, u64),
        out: &mut ColumnsMut<'_>,
    ) -> bool {
        let (mut offsets, mut initials) = (Scratch::<[Compressed<u16>; 2]>::new(), Scratch::new());
        let ([starts, ends], initials) = (offsets.get_mut(), initials.get_mut());
        let (mut count, mut end_count, block_count) = (0, 0, stretch.starts.len());
        let (all_ends, all_bytes) =
            (&stretch.ends[..block_count], &stretch.initials.as_chunks().0[..block_count]);
        while let block = take_first(&mut blocks) as usize
            && block < block_count.min(BLOCK)
        {
            let (base, marked) =
                ((block * BLOCK) as u16, Some((&all_bytes[block], block_at(initials, count))));
            count += kernel.compress(stretch.starts[block], base, block_at(starts, count), marked);
            end_count += kernel.compress(all_ends[block], base, block_at(ends, end_count), None);
        }
        for (wide, narrow) in [(&mut *out.starts, starts), (&mut *out.ends, ends)] {
            for (wide, narrow) in
                wide.as_chunks_mut::<GROUP>().0.iter_mut().zip(narrow.as_chunks().0)
            {
                *wide = narrow.map(u32::from);
            }
        }
        *block_at(initials, count) = [b'a'; BLOCK];
        let mut has_causes = false;
        for block in &mut initials.as_chunks_mut().0[..count.div_ceil(BLOCK)] {
            kernel.translate(&stretch.facts.syntax.initials, block);
            has_causes |= kernel.continuations(block) != 0;
        }
        out.types.copy_from_slice(&initials[..out.types.len()]);
        has_causes
    }
}

#[inline(always)]
fn block_at<T>(items: &mut Compressed<T>, first: usize) -> &mut [T; BLOCK] {
    // No earlier block of a stretch has more tokens than bytes.
    items[first % STRETCH_BYTES..].first_chunk_mut().expect("a block follows")
}

#[inline(always)]
fn give_causes(types: &mut [u8], causes: &mut [u8]) {
    for (kind, cause) in types.iter_mut().zip(causes) {
        let tag = Tag::of_initial(*kind);
        (*kind, *cause) = (tag.kind(), tag.cause());
    }
}

pub(super) struct CodeColumns;

impl Routine<(&Stretch<'_>, &Keywords), &mut ColumnBuffer> for CodeColumns {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        (stretch, keywords): (&Stretch<'_>, &Keywords),
        buffer: &mut ColumnBuffer,
    ) {
        static NAMES: ByteSet = ByteSet::new(&[TokenType::Identifier.byte()]);
        let (count, out) = (usize::from(buffer.count), buffer.columns_mut());
        // Memory checkers would report a look-up of the spare entries.
        out.types[count..].fill(0);
        let mut groups = out.types.as_chunks::<GROUP>().0.iter();
        for (first, codes) in (0..count).step_by(BLOCK).zip(out.codes.chunks_mut(BLOCK)) {
            let mut names = 0;
            for ((codes, types), bit) in
                codes.as_chunks_mut().0.iter_mut().zip(&mut groups).zip((0..).step_by(GROUP))
            {
                *codes = types.map(|kind| (kind as i8).into());
                names |= u64::from(kernel.members16(&NAMES, types)) << bit;
            }
            let length = BLOCK.min(count - first);
            let (starts, ends) = (&out.starts[first..][..length], &out.ends[first..][..length]);
            let group = Group { starts, ends, codes: &mut codes[..length] };
            keywords.give_codes(stretch, group, names & below_any(length));
        }
    }
}

/// Up to a block's worth of tokens.
struct Group<'a> {
    starts: &'a [u32],
    ends: &'a [u32],
    codes: &'a mut [i32],
}

impl Coded for Group<'_> {
    #[inline(always)]
    fn len(&self) -> usize {
        self.codes.len()
    }

    #[inline(always)]
    fn place(&self, index: usize) -> (usize, usize) {
        (self.starts[index] as usize, self.ends[index].wrapping_sub(self.starts[index]) as usize)
    }

    #[inline(always)]
    fn code(&self, index: usize) -> i32 {
        self.codes[index]
    }

    #[inline(always)]
    fn set_code(&mut self, index: usize, code: i32) {
        self.codes[index] = code;
    }
}
