//! What a digest needs of a kernel, beyond what the tokenizer does.

use super::squeeze::{Squeezed, by_runs};
use super::swar::repeated;
use crate::arch::{BLOCK, Block};
use crate::support::bits::chosen;
use crate::support::const_table;

/// Bytes are rewritten half a block at a time, since a short query may need only one half.
pub(crate) const HALF: usize = BLOCK / 2;
pub(crate) type Half = [u8; HALF];

/// Picks out a few words by their first and third letters, in either case. The low four bits of a first
/// letter give the third, so other words pass too: `drum` passes for `true`.
pub(crate) struct LetterPairs(pub(in crate::arch) [u8; 16]);

impl LetterPairs {
    /// The words are in lower case.
    pub const fn of(mut words: &[&str]) -> Self {
        let mut thirds = [0; 16];
        while let [word, rest @ ..] = words {
            let (first, third) = (word.as_bytes()[0] as usize % 16, word.as_bytes()[2]);
            assert!(thirds[first] == 0 || thirds[first] == third, "two words share an entry");
            (thirds[first], words) = (third, rest);
        }
        Self(thirds)
    }
}

/// Which unusual bytes a query has. Most queries have none, and are spared some checks.
#[derive(Clone, Copy, Default)]
pub(crate) struct RareBytes {
    pub backslash: bool,
    /// A `$` or a `#`.
    pub dollar_or_hash: bool,
    /// A byte below the space.
    pub control: bool,
    /// DEL, or a byte past ASCII.
    pub high: bool,
}

impl RareBytes {
    #[inline(always)]
    pub fn are_printable(self) -> bool {
        !(self.control | self.high)
    }
}

/// The defaults are the portable versions.
pub(crate) trait Rewriting: Copy {
    /// The bytes, with this one in each place that the mask has.
    #[inline(always)]
    fn with_byte(self, bytes: &Half, mask: u32, byte: u8) -> Half {
        by_eights(bytes, mask, |eight, chosen| eight & !chosen | repeated(byte) & chosen)
    }

    /// The bytes in lower case, but for those that the mask has. Adding 0x3F to a byte sets its top bit from
    /// `A` up, and adding 0x25 sets it past `Z`.
    #[inline(always)]
    fn in_lower_case(self, bytes: &Half, kept: u32) -> Half {
        by_eights(bytes, kept, |eight, kept| {
            let low = eight & repeated(0x7F);
            let capitals =
                (low + repeated(0x3F)) & !(low + repeated(0x25)) & !eight & repeated(0x80);
            eight | capitals >> 2 & !kept
        })
    }

    /// With no early exit, the loop is vectorised.
    #[inline(always)]
    fn rare_bytes(self, blocks: &[Block]) -> RareBytes {
        let (mut backslashes, mut dollars_and_hashes, mut least, mut greatest) = (0, 0, b' ', 0);
        for &byte in blocks.as_flattened() {
            backslashes |= u8::from(byte == b'\\');
            dollars_and_hashes |= u8::from(matches!(byte, b'#' | b'$'));
            (least, greatest) = (least.min(byte), greatest.max(byte));
        }
        RareBytes {
            backslash: backslashes != 0,
            dollar_or_hash: dollars_and_hashes != 0,
            control: least < b' ',
            high: greatest > b'~',
        }
    }

    /// Those of the `starts` in a block that pass. `thirds` is the text from two bytes later.
    #[inline(always)]
    fn pick(self, pairs: &LetterPairs, block: &Block, thirds: &Block, starts: u64) -> u64 {
        chosen(starts, |at| pairs.0[usize::from(block[at] % 16)] == thirds[at] | 0x20)
    }

    /// Copies the `kept` bytes, with a space before each `spaced` one, and gives the length.
    #[inline(always)]
    fn squeeze(self, bytes: &Half, kept: u32, spaced: Option<u32>, out: &mut Squeezed) -> usize {
        by_runs(bytes, kept, spaced.unwrap_or(0), out)
    }
}

/// `change` gets each eight bytes, and 0xFF for each of those that the mask has.
#[inline(always)]
fn by_eights(bytes: &Half, mask: u32, change: impl Fn(u64, u64) -> u64) -> Half {
    static CHOSEN: [u64; 256] = const_table!(bits in ..256 =>
        u64::from_le_bytes(const_table!(bit in ..8 => 0xFF * (bits >> bit & 1) as u8)));
    let mut result = *bytes;
    for (eight, bits) in result.as_chunks_mut().0.iter_mut().zip(mask.to_le_bytes()) {
        *eight = change(u64::from_le_bytes(*eight), CHOSEN[usize::from(bits)]).to_le_bytes();
    }
    result
}
