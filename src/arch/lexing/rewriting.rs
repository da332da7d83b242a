//! What a digest needs of a kernel, beyond what the tokenizer does.

use super::squeeze::{Squeezed, by_runs};
use crate::arch::Block;
use crate::support::bits::chosen;
use crate::support::const_table;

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

/// The defaults are the portable versions.
pub(crate) trait Rewriting: Copy {
    /// 0xFF for each byte that the mask has, and 0 for the others.
    #[inline(always)]
    fn bytes_of(self, mask: u64) -> Block {
        static EIGHTS: [[u8; 8]; 256] = const_table!(bits in ..256 =>
            const_table!(bit in ..8 => 0xFF * (bits >> bit & 1) as u8));
        bytemuck::cast(mask.to_le_bytes().map(|bits| EIGHTS[usize::from(bits)]))
    }

    /// Those of the `starts` in a block that pass. `thirds` is the text from two bytes later.
    #[inline(always)]
    fn pick(self, pairs: &LetterPairs, block: &Block, thirds: &Block, starts: u64) -> u64 {
        chosen(starts, |at| pairs.0[usize::from(block[at] % 16)] == thirds[at] | 0x20)
    }

    /// Copies the `kept` bytes, with a space before each `spaced` one, and gives the length.
    #[inline(always)]
    fn squeeze(self, block: &Block, kept: u64, spaced: Option<u64>, out: &mut Squeezed) -> usize {
        by_runs(block, kept, spaced.unwrap_or(0), out)
    }
}
