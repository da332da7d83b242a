//! What the SQL tokenizer needs of a kernel, beyond what the scanners do.

mod codes;
mod index;
pub(super) mod lanes;
mod output;
#[cfg(vectors)]
pub(super) mod positions;
mod sixteen;
pub(crate) mod swar;
pub(super) mod wide;

pub(crate) use codes::{ByteTable, CodeTable, Planes};
pub(crate) use index::{Index, Row, Rows, RowsMut};
pub(crate) use lanes::{Fields, Lanes, Record, groups};
pub(crate) use output::Output;
pub(crate) use sixteen::{Sixteen, sixteen_at};
pub(crate) use wide::{Wide, Words};

use super::{Block, Routine};
use crate::support::bits::take_first;

/// The defaults are the portable versions.
pub(crate) trait Lexing: Copy {
    /// Whether `compress` and `translate` are quicker than taking tokens one by one.
    const COMPRESSES: bool = true;

    /// As many masks as a register holds.
    type Wide: Wide;

    /// As many tokens' numbers as a register holds.
    type Lanes: Lanes;

    /// Any value, to make others with.
    fn lanes(self) -> Self::Lanes;

    /// The masks from `words[first]` on. `first` is a multiple of their number.
    fn wide(self, words: &Words, first: usize) -> Self::Wide;

    /// Runs a routine in a function of its own, where it has all the registers.
    fn run_apart<R: Routine<A, B>, A, B>(self, a: A, b: B) -> R::Output;

    #[inline(always)]
    fn equal(self, block: &Block, byte: u8) -> u64 {
        swar::equal(block, byte)
    }

    /// The bytes from 0x80 to 0xBF.
    #[inline(always)]
    fn continuations(self, block: &Block) -> u64 {
        swar::continuations(block)
    }

    /// For each bit of the table's codes, the bytes whose code has it.
    #[inline(always)]
    fn code_bits(self, table: &CodeTable, block: &Block) -> [u64; 6] {
        table.bits(block)
    }

    /// `code_bits` straight to memory, as `store_classes` is.
    #[inline(always)]
    fn store_code_bits(self, table: &CodeTable, block: &Block, planes: &mut Planes, index: usize) {
        for (plane, bits) in planes.iter_mut().zip(self.code_bits(table, block)) {
            *plane.at_mut(index) = bits;
        }
    }

    /// Writes `base` plus the position of each bit of the mask to `places`, and gives their number.
    /// If a block is given, its marked bytes go to the pointer beside it. `base` is that of one of a
    /// step's blocks.
    ///
    /// # Safety
    /// Each pointer has room for 64 items. Those past the number may be overwritten.
    #[inline(always)]
    unsafe fn compress(
        self,
        mut mask: u64,
        base: u16,
        places: *mut u16,
        bytes: Option<(&Block, *mut u8)>,
    ) -> usize {
        let mut count = 0;
        while mask != 0 {
            let at = take_first(&mut mask) as usize;
            // SAFETY: a mask has at most 64 bits.
            unsafe {
                places.add(count).write(base + at as u16);
                bytes.inspect(|(block, bytes)| bytes.add(count).write(block[at]));
            }
            count += 1;
        }
        count
    }

    /// Replaces each byte by its entry.
    #[inline(always)]
    fn translate(self, table: &ByteTable, block: &mut Block) {
        *block = block.map(|byte| table.of(byte));
    }
}
