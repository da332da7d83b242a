//! Copies some bytes of a block, and puts a space before some.
//!
//! ```text
//! block     a  =  .  .  1  2
//! kept      1  1  .  .  1  .
//! spaced    .  1  .  .  1  .
//! out       "a = 1"
//! ```

use crate::arch::{BLOCK, Block};
use crate::support::bits::take_first;
#[cfg(vectors)]
use crate::support::const_table;

/// Room for each byte of a block with its space, and for a last store that overshoots.
pub(crate) type Squeezed = [u8; 2 * BLOCK + 16];

/// The portable way, which copies a run of bytes at a time.
#[inline(never)]
pub(super) fn by_runs(block: &Block, kept: u64, spaced: u64, out: &mut Squeezed) -> usize {
    let mut padded = [0; BLOCK + 16];
    padded[..BLOCK].copy_from_slice(block);
    let (mut firsts, mut length) = (spaced | kept & !(kept << 1), 0);
    while firsts != 0 {
        let first = take_first(&mut firsts) as usize;
        out[length] = b' ';
        length += (spaced >> first & 1) as usize;
        let count = ((kept & !firsts) >> first).trailing_ones() as usize;
        out[length..length + 16].copy_from_slice(&padded[first..first + 16]);
        if count > 16 {
            out[length..length + count].copy_from_slice(&padded[first..first + count]);
        }
        length += count;
    }
    length
}

/// For each value of 8 bits, the order in which a shuffle takes 8 bytes. Index 8 stands for a space. A
/// kernel may load two orders at once, so a spare one follows.
#[cfg(vectors)]
type Orders = [[u8; 8]; 257];

#[cfg(vectors)]
const fn order(kept: usize, spaced: usize, first: u8) -> [u8; 8] {
    let (mut order, mut length, mut byte) = ([0; 8], 0, 0);
    while byte < 8 {
        if spaced >> byte & 1 == 1 {
            (order[length], length) = (8, length + 1);
        }
        if kept >> byte & 1 == 1 {
            (order[length], length) = (first + byte, length + 1);
        }
        byte += 1;
    }
    order
}

/// The way for a kernel that can shuffle 8 bytes by the first half of an order.
#[cfg(vectors)]
#[inline(always)]
pub(in crate::arch) fn by_shuffles(
    block: &Block,
    kept: u64,
    spaced: Option<u64>,
    out: &mut Squeezed,
    shuffle: impl Fn(&[u8; 8], &[u8; 16]) -> [u8; 8],
) -> usize {
    static WITHOUT_SPACES: Orders = const_table!(bits in ..257 => order(bits % 256, 0, 0));
    /// With spaces, 4 bytes may fill 8. Their index has `kept` in its low half and `spaced` in its high.
    static WITH_SPACES: [Orders; 2] = const_table!(half in ..2 =>
        const_table!(bits in ..257 => order(bits % 16, bits / 16 % 16, 4 * half as u8)));
    const LOW_HALVES: u64 = 0x0F0F_0F0F_0F0F_0F0F;

    let mut length = 0;
    let mut add = {
        #[inline(always)]
        |bytes: &[u8; 8], orders: &Orders, bits: u64, group: usize| {
            let bits = usize::from((bits >> (8 * group)) as u8);
            let order = orders.as_flattened()[8 * bits..].first_chunk().expect("a spare follows");
            out[length..length + 8].copy_from_slice(&shuffle(bytes, order));
            length += bits.count_ones() as usize;
        }
    };
    for (group, bytes) in block.as_chunks().0.iter().enumerate() {
        if let Some(spaced) = spaced {
            add(bytes, &WITH_SPACES[0], kept & LOW_HALVES | (spaced & LOW_HALVES) << 4, group);
            add(bytes, &WITH_SPACES[1], kept >> 4 & LOW_HALVES | spaced & !LOW_HALVES, group);
        } else {
            add(bytes, &WITHOUT_SPACES, kept, group);
        }
    }
    length
}
