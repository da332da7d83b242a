//! Takes a buffer block by block, the short last one included, and never reads past its end.

use crate::arch::{BLOCK, Block, Kernel};
use crate::support::bits::below;

/// In blocks. The hardware's own prefetching stops at the end of each page.
const PREFETCH_DISTANCE: usize = 32;

/// What to make of each block: `N` masks, and where they go. Its output has room for all.
pub(crate) trait Masker<const N: usize> {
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
pub(crate) fn mask_blocks<K: Kernel, const N: usize>(
    kernel: K,
    masker: impl Masker<N>,
    input: &[u8],
) {
    if input.len() < BLOCK {
        mask_short(kernel, masker, input)
    } else {
        mask_long(kernel, masker, input)
    }
}

#[inline(always)]
pub(super) fn mask_long<K: Kernel, const N: usize>(
    kernel: K,
    mut masker: impl Masker<N>,
    input: &[u8],
) {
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
        // `map` would not be inlined.
        let mut masks = masker.masks(kernel, &block);
        for mask in &mut masks {
            *mask = *mask & half | (*mask >> HALF & half) << slide;
        }
        masks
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
