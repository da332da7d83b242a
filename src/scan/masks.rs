//! Masks for every block of a buffer, the short last one included.

use crate::arch::{BLOCK, Block, Kernel, Routine};
use crate::byteset::ByteSet;
use crate::class::Masks;
use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};

/// In blocks. The hardware's own prefetching stops at the end of each page.
const PREFETCH_DISTANCE: usize = 32;

/// Writes the four classes of each 64 bytes, rounded up. Bits past the input are 0.
pub fn classify(input: &[u8], out: &mut [Masks]) -> Result<()> {
    Backend::active().classify(input, out)
}

impl ByteSet {
    /// Writes the members' mask of each 64 bytes, rounded up. Bits past the input are 0.
    pub fn matches(&self, input: &[u8], out: &mut [u64]) -> Result<()> {
        Backend::active().matches(self, input, out)
    }
}

impl Backend {
    /// `classify` on this backend.
    #[inline]
    pub fn classify(self, input: &[u8], out: &mut [Masks]) -> Result<()> {
        check_room(input, out)?;
        self.run::<Classes, _, _>(input, out);
        Ok(())
    }

    /// `ByteSet::matches` on this backend.
    #[inline]
    pub fn matches(self, set: &ByteSet, input: &[u8], out: &mut [u64]) -> Result<()> {
        check_room(input, out)?;
        self.run::<Members<'_>, _, _>((set, input), out);
        Ok(())
    }
}

#[inline(always)]
fn check_room<T>(input: &[u8], out: &[T]) -> Result<()> {
    if out.len() < input.len().div_ceil(BLOCK) {
        let message = "the output needs one entry for each 64 bytes of input, rounded up";
        return Err(Error::new(Status::BufferTooSmall, message));
    }
    Ok(())
}

/// What to make of each block: `N` masks, stored as one entry.
trait Masker<const N: usize> {
    type Entry;
    fn masks<K: Kernel>(&self, kernel: K, block: &Block) -> [u64; N];
    fn entry(masks: [u64; N]) -> Self::Entry;

    #[inline(always)]
    fn store<K: Kernel>(&self, kernel: K, block: &Block, entry: &mut Self::Entry) {
        *entry = Self::entry(self.masks(kernel, block));
    }
}

#[inline(always)]
fn mask_blocks<K: Kernel, M: Masker<N>, const N: usize>(
    kernel: K,
    masker: M,
    input: &[u8],
    out: &mut [M::Entry],
) {
    let (blocks, tail) = input.as_chunks();
    let count = blocks.len().min(out.len());
    let prefetching = count.saturating_sub(PREFETCH_DISTANCE);
    for index in 0..prefetching {
        kernel.prefetch(blocks.as_ptr().wrapping_add(index + PREFETCH_DISTANCE));
        kernel.prefetch(out.as_ptr().wrapping_add(index + PREFETCH_DISTANCE));
        masker.store(kernel, &blocks[index], &mut out[index]);
    }
    for index in prefetching..count {
        masker.store(kernel, &blocks[index], &mut out[index]);
    }
    if let (1.., Some(entry)) = (tail.len(), out.get_mut(blocks.len())) {
        let missing = BLOCK - tail.len();
        // Reading some bytes twice is quicker than copying the rest.
        let (block, read_before) = match input.last_chunk() {
            Some(last) => (last, missing),
            None => (&kernel.padded(tail), 0),
        };
        let masks = masker.masks(kernel, block);
        *entry = M::entry(masks.map(|mask| mask >> read_before & u64::MAX >> missing));
    }
}

struct Classes;

impl Masker<4> for Classes {
    type Entry = Masks;

    #[inline(always)]
    fn masks<K: Kernel>(&self, kernel: K, block: &Block) -> [u64; 4] {
        kernel.classes(block)
    }

    #[inline(always)]
    fn entry(masks: [u64; 4]) -> Masks {
        Masks::from_array(masks)
    }

    #[inline(always)]
    fn store<K: Kernel>(&self, kernel: K, block: &Block, entry: &mut Masks) {
        kernel.store_classes(block, entry);
    }
}

impl Routine<&[u8], &mut [Masks]> for Classes {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, input: &[u8], out: &mut [Masks]) {
        mask_blocks(kernel, Classes, input, out);
    }
}

struct Members<'a>(&'a ByteSet);

impl Masker<1> for Members<'_> {
    type Entry = u64;

    #[inline(always)]
    fn masks<K: Kernel>(&self, kernel: K, block: &Block) -> [u64; 1] {
        [kernel.members(self.0, block)]
    }

    #[inline(always)]
    fn entry([mask]: [u64; 1]) -> u64 {
        mask
    }
}

impl Routine<(&ByteSet, &[u8]), &mut [u64]> for Members<'_> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, (set, input): (&ByteSet, &[u8]), out: &mut [u64]) {
        mask_blocks(kernel, Members(set), input, out);
    }
}
