//! Masks for every block of a buffer, the short last one included.

use crate::arch::{BLOCK, Block, Kernel, Routine, Slot};
use crate::byteset::ByteSet;
use crate::class::Masks;
use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};
use crate::support::bits::below;

/// In blocks. The hardware's own prefetching stops at the end of each page.
const PREFETCH_DISTANCE: usize = 32;

/// Writes the four classes of each 64 bytes, rounded up. Bits past the input are 0.
pub fn classify(input: &[u8], out: &mut [Masks]) -> Result<()> {
    classify_into(input, out)
}

/// Writes each set's masks as `ByteSet::matches` does, one set after another. It takes three sets
/// in each pass.
pub fn match_sets(sets: &[ByteSet], input: &[u8], out: &mut [u64]) -> Result<()> {
    Backend::active().match_sets(sets, input, out)
}

#[inline(always)]
pub(crate) fn classify_into(input: &[u8], out: &mut [impl Slot<Masks>]) -> Result<()> {
    check_room(input, 1, out)?;
    Backend::run_active::<Classes, _, _>(input, out);
    Ok(())
}

impl ByteSet {
    /// Writes the members' mask of each 64 bytes, rounded up. Bits past the input are 0.
    pub fn matches(&self, input: &[u8], out: &mut [u64]) -> Result<()> {
        Backend::active().matches(self, input, out)
    }
}

impl Backend {
    /// `classify` on this backend.
    pub fn classify(self, input: &[u8], out: &mut [Masks]) -> Result<()> {
        check_room(input, 1, out)?;
        self.run::<Classes, _, _>(input, out);
        Ok(())
    }

    /// `ByteSet::matches` on this backend.
    pub fn matches(self, set: &ByteSet, input: &[u8], out: &mut [u64]) -> Result<()> {
        self.match_into(set, input, out)
    }

    /// `match_sets` on this backend.
    pub fn match_sets(self, sets: &[ByteSet], input: &[u8], out: &mut [u64]) -> Result<()> {
        self.match_sets_into(sets, input, out)
    }

    #[inline(always)]
    pub(crate) fn match_into<S: Slot<u64>>(
        self,
        set: &ByteSet,
        input: &[u8],
        out: &mut [S],
    ) -> Result<()> {
        check_room(input, 1, out)?;
        self.run::<Members<'_, _, 1, false>, _, _>((set, input), out);
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn match_sets_into(
        self,
        sets: &[ByteSet],
        input: &[u8],
        out: &mut [impl Slot<u64>],
    ) -> Result<()> {
        check_room(input, sets.len(), out)?;
        let mut rows = sets.iter().zip(out.chunks_mut(input.len().div_ceil(BLOCK).max(1)));
        while let Some(first) = rows.next() {
            match (rows.next(), rows.next()) {
                (Some(second), Some(third)) if input.len() >= BLOCK => {
                    self.run::<ThreeSets, _, _>([first, second, third], input)
                }
                (second, third) => {
                    for (set, row) in [Some(first), second, third].into_iter().flatten() {
                        self.match_into(set, input, row)?;
                    }
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn check_room<T>(input: &[u8], rows: usize, out: &[T]) -> Result<()> {
    if out.len() < input.len().div_ceil(BLOCK).saturating_mul(rows) {
        let message = "the output needs one entry for each 64 bytes of input, rounded up";
        return Err(Error::new(Status::BufferTooSmall, message));
    }
    Ok(())
}

/// What to make of each block: `N` masks, and where they go. Its output has room for all.
trait Masker<const N: usize> {
    fn masks<K: Kernel>(&self, kernel: K, block: &Block) -> [u64; N];
    fn put(&mut self, index: usize, masks: [u64; N]);
    fn room(&self) -> usize;

    #[inline(always)]
    fn prefetch<K: Kernel>(&self, _kernel: K, _index: usize) {}

    #[inline(always)]
    fn store<K: Kernel>(&mut self, kernel: K, block: &Block, index: usize) {
        self.put(index, self.masks(kernel, block));
    }
}

#[inline(always)]
fn mask_blocks<K: Kernel, const N: usize>(kernel: K, masker: impl Masker<N>, input: &[u8]) {
    if input.len() < BLOCK {
        mask_short(kernel, masker, input)
    } else {
        mask_long(kernel, masker, input)
    }
}

#[inline(always)]
fn mask_long<K: Kernel, const N: usize>(kernel: K, mut masker: impl Masker<N>, input: &[u8]) {
    let (blocks, tail) = input.as_chunks();
    let count = blocks.len().min(masker.room());
    let prefetching = count.saturating_sub(PREFETCH_DISTANCE);
    for index in 0..prefetching {
        kernel.prefetch(blocks.as_ptr().wrapping_add(index + PREFETCH_DISTANCE));
        masker.prefetch(kernel, index + PREFETCH_DISTANCE);
        masker.store(kernel, &blocks[index], index);
    }
    for (index, block) in (prefetching..count).zip(blocks.get(prefetching..).unwrap_or_default()) {
        masker.store(kernel, block, index);
    }
    if let (1.., Some(last)) = (tail.len(), input.last_chunk()) {
        // Reading some bytes twice is quicker than copying the rest.
        let masks = masker.masks(kernel, last);
        masker.put(count, masks.map(|mask| mask >> (BLOCK - tail.len())));
    }
}

/// For under 64 bytes. A masked load would do, but is 20 times slower near an untouched page.
#[inline(always)]
fn mask_short<K: Kernel, const N: usize>(kernel: K, mut masker: impl Masker<N>, input: &[u8]) {
    /// The input's first and last `HALF` bytes go side by side, which takes two loads and no copy.
    /// Their masks are then slid over each other.
    #[inline(always)]
    fn by_ends<K: Kernel, const N: usize, const HALF: usize>(
        kernel: K,
        masker: &impl Masker<N>,
        input: &[u8],
    ) -> [u64; N] {
        let (Some(first), Some(last)) = (input.first_chunk::<HALF>(), input.last_chunk::<HALF>())
        else {
            return [0; N];
        };
        let mut block = [0; BLOCK];
        block[..HALF].copy_from_slice(first);
        block[HALF..2 * HALF].copy_from_slice(last);
        let (half, slide) = (below(HALF as u32), (input.len() - HALF) % BLOCK);
        masker.masks(kernel, &block).map(|mask| mask & half | (mask >> HALF & half) << slide)
    }
    let masks = match input.len() {
        32.. => by_ends::<K, N, 32>(kernel, &masker, input),
        16.. => by_ends::<K, N, 16>(kernel, &masker, input),
        8.. => by_ends::<K, N, 8>(kernel, &masker, input),
        4.. => by_ends::<K, N, 4>(kernel, &masker, input),
        2.. => by_ends::<K, N, 2>(kernel, &masker, input),
        1 => by_ends::<K, N, 1>(kernel, &masker, input),
        0 => return,
    };
    masker.put(0, masks);
}

struct Classes;

impl<S: Slot<Masks>> Routine<&[u8], &mut [S]> for Classes {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, input: &[u8], out: &mut [S]) {
        mask_blocks(kernel, ClassMasks(out), input);
    }
}

struct ClassMasks<'a, S>(&'a mut [S]);

impl<S: Slot<Masks>> Masker<4> for ClassMasks<'_, S> {
    #[inline(always)]
    fn masks<K: Kernel>(&self, kernel: K, block: &Block) -> [u64; 4] {
        kernel.classes(block)
    }

    #[inline(always)]
    fn put(&mut self, index: usize, masks: [u64; 4]) {
        if let Some(entry) = self.0.get_mut(index) {
            entry.put(Masks::from_array(masks));
        }
    }

    #[inline(always)]
    fn room(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn prefetch<K: Kernel>(&self, kernel: K, index: usize) {
        kernel.prefetch(self.0.as_ptr().wrapping_add(index));
    }

    #[inline(always)]
    fn store<K: Kernel>(&mut self, kernel: K, block: &Block, index: usize) {
        if let Some(entry) = self.0.get_mut(index) {
            kernel.store_classes(block, entry);
        }
    }
}

/// Each set, and the row that its masks go to.
struct Members<'a, S, const N: usize, const ARE_ASCII: bool>([(&'a ByteSet, &'a mut [S]); N]);

impl<S: Slot<u64>, const N: usize, const ARE_ASCII: bool> Masker<N>
    for Members<'_, S, N, ARE_ASCII>
{
    #[inline(always)]
    fn masks<K: Kernel>(&self, kernel: K, block: &Block) -> [u64; N] {
        let mut masks = [0; N];
        for (mask, (set, _)) in masks.iter_mut().zip(&self.0) {
            *mask = if ARE_ASCII {
                kernel.ascii_members(set, block)
            } else {
                kernel.members(set, block)
            };
        }
        masks
    }

    #[inline(always)]
    fn put(&mut self, index: usize, masks: [u64; N]) {
        for ((_, row), mask) in self.0.iter_mut().zip(masks) {
            if let Some(entry) = row.get_mut(index) {
                entry.put(mask);
            }
        }
    }

    #[inline(always)]
    fn room(&self) -> usize {
        self.0.iter().fold(usize::MAX, |room, (_, row)| room.min(row.len()))
    }
}

impl<S: Slot<u64>> Routine<(&ByteSet, &[u8]), &mut [S]> for Members<'_, S, 1, false> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, (set, input): (&ByteSet, &[u8]), out: &mut [S]) {
        mask_blocks(kernel, Members::<S, 1, false>([(set, out)]), input);
    }
}

/// Three sets share the work of splitting each byte into its halves.
struct ThreeSets;

impl<'a, S: Slot<u64>> Routine<[(&'a ByteSet, &'a mut [S]); 3], &[u8]> for ThreeSets {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, rows: [(&'a ByteSet, &'a mut [S]); 3], input: &[u8]) {
        if K::HAS_VECTOR_SETS && rows.iter().all(|(set, _)| set.is_ascii()) {
            mask_long(kernel, Members::<S, 3, true>(rows), input);
        } else {
            mask_long(kernel, Members::<S, 3, false>(rows), input);
        }
    }
}
