//! Lime's classes, or the members of sets, for every block of a buffer.

use super::blocks::{Masker, mask_blocks, mask_long};
use crate::arch::{BLOCK, Block, Kernel, Routine, Slot};
use crate::byteset::ByteSet;
use crate::class::Masks;
use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};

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
