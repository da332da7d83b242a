//! Copies some bytes of half a block, and puts a space before some.
//!
//! ```text
//! bytes     a  =  .  .  1  2
//! kept      1  1  .  .  1  .
//! spaced    .  1  .  .  1  .
//! out       "a = 1"
//! ```

use super::rewriting::{HALF, Half};
use crate::support::bits::take_first;
#[cfg(vectors)]
use crate::support::const_table;

/// Room for each byte with its space, and for a last store that overshoots.
pub(crate) type Squeezed = [u8; 3 * HALF];

/// The portable way, which copies a run of bytes at a time.
#[inline(always)]
pub(super) fn by_runs(bytes: &Half, kept: u32, spaced: u32, out: &mut Squeezed) -> usize {
    let mut padded = [0; 2 * HALF];
    padded[..HALF].copy_from_slice(bytes);
    let (mut firsts, mut length) = (u64::from(spaced | kept & !(kept << 1)), 0);
    while firsts != 0 {
        let first = take_first(&mut firsts) as usize % HALF;
        out[length] = b' ';
        length += (spaced >> first & 1) as usize;
        out[length..length + HALF].copy_from_slice(&padded[first..first + HALF]);
        length += ((u64::from(kept) & !firsts) >> first).trailing_ones() as usize;
    }
    length
}

/// For each value of 8 bits, the order in which a shuffle takes 8 of 16 bytes. A kernel may load two
/// orders at once, so a spare one follows.
#[cfg(vectors)]
type Orders = [[u8; 8]; 257];

/// Index 8 stands for a space.
#[cfg(vectors)]
const fn order(kept: usize, spaced: usize, first: usize) -> [u8; 8] {
    let (mut order, mut length, mut byte) = ([0; 8], 0, 0);
    while byte < 8 {
        if spaced >> byte & 1 == 1 {
            (order[length], length) = (8, length + 1);
        }
        if kept >> byte & 1 == 1 {
            (order[length], length) = ((first + byte) as u8, length + 1);
        }
        byte += 1;
    }
    order
}

/// The way for a kernel that can shuffle 16 bytes, and keep the first 8.
#[cfg(vectors)]
#[inline(always)]
pub(in crate::arch) fn by_shuffles(
    bytes: &Half,
    kept: u32,
    spaced: Option<u32>,
    out: &mut Squeezed,
    shuffle: impl Fn([[u8; 8]; 2], &[u8; 16]) -> [u8; 8],
) -> usize {
    static WITHOUT_SPACES: [Orders; 2] =
        const_table!(part in ..2 => const_table!(bits in ..257 => order(bits % 256, 0, 8 * part)));
    /// With spaces, 4 bytes may fill 8. Their index has `kept` in its low half and `spaced` in its high.
    static WITH_SPACES: [Orders; 2] = const_table!(part in ..2 => const_table!(bits in ..257 => order(bits % 16, bits / 16 % 16, 4 * part)));
    const LOW_HALVES: u32 = 0x0F0F_0F0F;

    let (groups, mut length) = (bytes.as_chunks::<8>().0, 0);
    let mut add = {
        #[inline(always)]
        |bytes: [[u8; 8]; 2], orders: &Orders, bits: u32, group: usize| {
            let bits = usize::from((bits >> (8 * group)) as u8);
            let order = orders.as_flattened()[8 * bits..].first_chunk().expect("a spare follows");
            out[length..length + 8].copy_from_slice(&shuffle(bytes, order));
            length += bits.count_ones() as usize;
        }
    };
    for group in 0..groups.len() {
        if let Some(spaced) = spaced {
            let bytes = [groups[group], [b' '; 8]];
            add(bytes, &WITH_SPACES[0], kept & LOW_HALVES | (spaced & LOW_HALVES) << 4, group);
            add(bytes, &WITH_SPACES[1], kept >> 4 & LOW_HALVES | spaced & !LOW_HALVES, group);
        } else {
            add([groups[group & 2], groups[group | 1]], &WITHOUT_SPACES[group % 2], kept, group);
        }
    }
    length
}
