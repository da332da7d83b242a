//! What the SQL tokenizer needs of a kernel, beyond what the scanners do.

mod codes;
pub(super) mod index;
pub(super) mod lanes;
mod output;
mod sixteen;
pub(crate) mod swar;
pub(super) mod wide;

pub(crate) use codes::{ByteTable, CodeTable, Planes};
pub(crate) use index::{Index, Row, Rows, RowsMut};
pub(crate) use lanes::{Fields, Lanes, Record};
pub(crate) use output::Output;
pub(crate) use sixteen::{Sixteen, sixteen_at};
pub(crate) use wide::{Wide, Words};

use super::{Block, Routine};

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
    /// If a block is given, its marked bytes go to the pointer beside it.
    ///
    /// # Safety
    /// Each pointer has room for 72 items. Those past the number may be overwritten.
    #[inline(always)]
    unsafe fn compress(
        self,
        mask: u64,
        base: u32,
        places: *mut u32,
        bytes: Option<(&Block, *mut u8)>,
    ) -> usize {
        index::by_eights(mask, |first, positions, count| {
            for (slot, &position) in (count..).zip(positions) {
                let at = first + usize::from(position);
                // SAFETY: the slot is under 64.
                unsafe {
                    places.add(slot).write(base.wrapping_add(at as u32));
                    bytes.inspect(|(block, bytes)| bytes.add(slot).write(block[at]));
                }
            }
        })
    }

    /// Replaces each byte by its entry.
    #[inline(always)]
    fn translate(self, table: &ByteTable, block: &mut Block) {
        *block = block.map(|byte| table.of(byte));
    }
}
