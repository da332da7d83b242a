//! Writes a stretch's tokens as columns: one array for each thing that is known of them.

use bytemuck::{cast_slice, cast_slice_mut};

use super::keywords::{Coded, Keywords};
use crate::arch::{BLOCK, Kernel, Routine, Scratch, scratch_vec};
use crate::dispatch::Backend;
use crate::error::Result;
use crate::sql::masks::{STRETCH_BYTES, Stretch};
use crate::sql::mode::Mode;
use crate::sql::token::{Tag, TokenType};
use crate::support::bits::{below, take_first};

/// A longer token's end might not fit its column.
pub(super) const LONGEST_TOKEN: usize = 1 << 31;

/// Columns are written this many tokens at a time.
const GROUP: usize = 16;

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
    /// The length of each column, in whole groups.
    capacity: usize,
    has_codes: bool,
    /// The number of tokens.
    pub count: usize,
}

struct ColumnsMut<'a> {
    starts: &'a mut [u32],
    ends: &'a mut [u32],
    types: &'a mut [u8],
    causes: &'a mut [u8],
    codes: &'a mut [i32],
}

impl ColumnBuffer {
    /// Writes the tokens that start at `from` or later, but for a last one over `LONGEST_TOKEN`.
    #[inline(always)]
    pub fn fill(
        &mut self,
        backend: Backend,
        stretch: &Stretch<'_>,
        from: usize,
        keywords: Option<&Keywords>,
    ) -> Result<()> {
        self.has_codes = keywords.is_some();
        backend.run::<WriteColumns, _, _>((stretch, from), (self, keywords))
    }

    #[inline(always)]
    pub fn view<'a>(&'a self, stretch: Stretch<'a>) -> ColumnView<'a> {
        let (starts, rest) = self.memory.split_at(self.capacity);
        let (ends, rest) = rest.split_at(self.capacity);
        let (bytes, codes) = rest.split_at(self.capacity / 2);
        let (types, causes) = cast_slice(bytes).split_at(self.capacity);
        ColumnView {
            text: stretch.text,
            offset: stretch.facts.origin,
            mode: stretch.facts.mode.public(),
            starts: &starts[..self.count],
            ends: &ends[..self.count],
            types: &types[..self.count],
            causes: &causes[..self.count],
            codes: self.has_codes.then(|| &cast_slice(codes)[..self.count]),
        }
    }

    #[inline(always)]
    fn columns_mut(&mut self) -> ColumnsMut<'_> {
        let (starts, rest) = self.memory.split_at_mut(self.capacity);
        let (ends, rest) = rest.split_at_mut(self.capacity);
        let (bytes, codes) = rest.split_at_mut(self.capacity / 2);
        let (types, causes) = cast_slice_mut(bytes).split_at_mut(self.capacity);
        ColumnsMut { starts, ends, types, causes, codes: cast_slice_mut(codes) }
    }

    /// Where more stretches may follow, it makes room for any, so that none of them allocates.
    #[inline(always)]
    fn make_room(&mut self, count: usize, stretch: &Stretch<'_>) -> Result<()> {
        let words = |capacity: usize| capacity / 2 * if self.has_codes { 7 } else { 5 };
        (self.count, self.capacity) = (0, count.next_multiple_of(GROUP));
        if self.memory.len() < words(self.capacity) {
            let is_last = stretch.facts.origin == 0 && stretch.text.len() < STRETCH_BYTES;
            let most = if is_last { self.capacity.next_power_of_two() } else { STRETCH_BYTES };
            self.memory = scratch_vec(words(most))?;
        }
        self.count = count;
        Ok(())
    }
}

struct WriteColumns;

/// Room for a token in each byte, and for a block's worth of meaningless entries after those.
type Compressed<T> = Scratch<[T; STRETCH_BYTES + BLOCK]>;

impl Routine<(&Stretch<'_>, usize), (&mut ColumnBuffer, Option<&Keywords>)> for WriteColumns {
    type Output = Result<()>;

    /// Offsets are first compressed as 16 bits, which takes half as many stores, and then widened.
    #[inline(always)]
    fn run<K: Kernel>(
        kernel: K,
        (stretch, from): (&Stretch<'_>, usize),
        (buffer, keywords): (&mut ColumnBuffer, Option<&Keywords>),
    ) -> Result<()> {
        let mut scratch =
            (Compressed::<u16>::new(), Compressed::<u16>::new(), Compressed::<u8>::new());
        let (starts, ends, initials) =
            (scratch.0.get_mut(), scratch.1.get_mut(), scratch.2.get_mut());
        let (mut count, mut end_count) = (0, 0);
        let first = from / BLOCK;
        let mut blocks = (u64::from(stretch.facts.occupied) | 1 << first)
            & below(stretch.starts.len() as u32)
            & !below(first as u32);
        let mut wanted = [!below(from as u32), !below(from as u32) << 1];
        while blocks != 0 {
            let block = take_first(&mut blocks) as usize;
            let (base, bytes) = ((block * BLOCK) as u16, &stretch.initials.as_chunks().0[block]);
            let masks = [stretch.starts[block] & wanted[0], stretch.ends[block] & wanted[1]];
            let marked = Some((bytes, block_at(initials, count)));
            count += kernel.compress(masks[0], base, block_at(starts, count), marked);
            end_count += kernel.compress(masks[1], base, block_at(ends, end_count), None);
            wanted = [!0; 2];
        }
        let last_end = (end_count < count).then_some(stretch.facts.last_end);
        if last_end.is_some_and(|end| end - stretch.facts.length > LONGEST_TOKEN) {
            count = end_count;
        }

        buffer.make_room(count, stretch)?;
        let out = buffer.columns_mut();
        for (wide, narrow) in [(&mut *out.starts, starts), (&mut *out.ends, ends)] {
            for (wide, narrow) in
                wide.as_chunks_mut::<GROUP>().0.iter_mut().zip(narrow.as_chunks().0)
            {
                *wide = narrow.map(u32::from);
            }
        }
        if let (Some(end), Some(last)) = (last_end, out.ends[..count].get_mut(end_count)) {
            *last = end as u32;
        }

        *block_at(initials, count) = [b'a'; BLOCK];
        let mut has_causes = false;
        for block in &mut initials.as_chunks_mut().0[..count.div_ceil(BLOCK)] {
            kernel.translate(&stretch.facts.syntax.initials, block);
            has_causes |= kernel.continuations(block) != 0;
        }
        let groups =
            out.types.as_chunks_mut::<GROUP>().0.iter_mut().zip(out.causes.as_chunks_mut().0);
        for ((types, causes), initials) in groups.zip(initials.as_chunks().0) {
            (*types, *causes) = (*initials, [0; GROUP]);
        }
        if has_causes {
            give_causes(out.types, out.causes);
        }

        let Some(keywords) = keywords else { return Ok(()) };
        for (codes, types) in
            out.codes.as_chunks_mut::<GROUP>().0.iter_mut().zip(out.types.as_chunks().0)
        {
            *codes = types.map(|kind| (kind as i8).into());
        }
        for (first, initials) in (0..count).step_by(BLOCK).zip(initials.as_chunks().0) {
            let tokens = first..count.min(first + BLOCK);
            let (starts, ends) = (&out.starts[tokens.clone()], &out.ends[tokens.clone()]);
            let group = Group { starts, ends, codes: &mut out.codes[tokens] };
            keywords.give_codes(
                stretch.text,
                group,
                kernel.equal(initials, TokenType::Identifier.byte()),
            );
        }
        Ok(())
    }
}

#[inline(always)]
fn block_at<T>(items: &mut [T; STRETCH_BYTES + BLOCK], first: usize) -> &mut [T; BLOCK] {
    items[first.min(STRETCH_BYTES)..].first_chunk_mut().expect("a block follows")
}

/// For types that are still `Tag::initial`s.
#[inline(always)]
fn give_causes(types: &mut [u8], causes: &mut [u8]) {
    for (kind, cause) in types.iter_mut().zip(causes) {
        let tag = Tag::of_initial(*kind);
        (*kind, *cause) = (tag.kind(), tag.cause());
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
    fn token(&mut self, index: usize) -> (usize, usize, &mut i32) {
        let (start, end) = (self.starts[index], self.ends[index]);
        (start as usize, end.wrapping_sub(start) as usize, &mut self.codes[index])
    }
}
