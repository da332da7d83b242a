//! What the SQL tokenizer needs of a kernel, beyond what the scanners do.

mod codes;
#[cfg(all(vectors, target_pointer_width = "64"))]
pub(super) mod lanes;
mod output;
mod sixteen;
pub(super) mod spans;
pub(crate) mod swar;
pub(super) mod wide;

pub(crate) use codes::{CodeTable, Planes};
pub(crate) use output::Output;
pub(crate) use sixteen::{Sixteen, sixteen_at};
pub(crate) use spans::{BlockSpans, SPANNED, Source, Span, Spans, Tag, TagTable};
pub(crate) use wide::{Wide, Words};

use super::{Block, Routine};

/// The defaults are the portable versions.
pub(crate) trait Lexing: Copy {
    /// As many masks as a register holds.
    type Wide: Wide;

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

    /// Adds the spans to `out`, which has room for them.
    #[inline(always)]
    fn write_spans<'a>(
        self,
        spans: &mut impl Source<'a>,
        tags: &TagTable,
        out: &mut Output<'_, Span>,
    ) {
        while let Some(spans) = spans.next_spans() {
            spans::write_spans(spans, tags, out);
        }
    }

    /// Those of up to 64 spans that have this code.
    #[inline(always)]
    fn with_code(self, spans: &[Span], code: i32) -> u64 {
        spans::with_code(spans, code)
    }
}
