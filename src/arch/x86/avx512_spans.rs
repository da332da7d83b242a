//! `spans::write_spans` in eight 64-bit lanes. A span is four such words.

use std::mem::transmute;

use super::avx512::{load, lookup};
use super::intrinsics::*;
use crate::arch::{Block, Output, Span, Spans, TagTable, spans};
use crate::support::bits::{count, through_first};
use crate::support::const_table;

const POSITIONS: Block = const_table!(position in ..64 => position as u8);
/// Takes byte n of one register to the low half of lane n, and of another to the high half.
const SPREAD: Block = const_table!(byte in ..64 => (byte / 8 + byte % 8 / 4 * 64) as u8);
const FIRST_BYTES: u64 = 0x0101_0101_0101_0101;

/// # Safety
/// The CPU runs the AVX-512 kernel.
#[inline(always)]
pub(super) unsafe fn write_spans(spans: Spans<'_>, table: &TagTable, out: &mut Output<'_, Span>) {
    // Whole groups go into the spare room. A masked store would be exact, but one that reaches an
    // untouched page costs 200 ns.
    if out.room() < count(spans.starts) + 7 {
        return spans::write_spans(spans, table, out);
    }
    // The first block's last span may end in the second.
    let [ends, later_ends] =
        [0, 1].map(|half| spans.ends[half] & !through_first(spans.starts[half]));
    write_block(spans, 0, (ends, spans.end_after_first_block()), table, out);

    let line_ends = spans.line_ends[0];
    let later = Spans {
        address: spans.address.wrapping_add(64),
        line: spans.line.wrapping_add(line_ends.count_ones()),
        column: spans::column_after(line_ends, spans.column),
        ..spans
    };
    write_block(later, 1, (later_ends, spans.last_end.wrapping_sub(64)), table, out);
}

/// A span that has no end in the block gets `last_end`. There is room for whole groups of eight.
#[inline(always)]
unsafe fn write_block(
    spans: Spans<'_>,
    half: usize,
    (ends, last_end): (u64, u8),
    table: &TagTable,
    out: &mut Output<'_, Span>,
) {
    let count = spans.starts[half].count_ones() as usize;
    let room = &mut out.spare().as_chunks_mut::<8>().0[..count.div_ceil(8)];
    let bytes = load(&spans.bytes.as_chunks().0[half]);
    // Merging, not zeroing: Bochs 2.7 writes no byte when the mask is full.
    let starts = _mm512_mask_compress_epi8(load(&POSITIONS), spans.starts[half], load(&POSITIONS));
    let ends = _mm512_mask_compress_epi8(_mm512_set1_epi8(last_end as i8), ends, load(&POSITIONS));
    let first_bytes = _mm512_permutexvar_epi8(starts, bytes);
    let is_ascii = !_mm512_movepi8_mask(first_bytes);
    let high_code = _mm512_set1_epi8(table.of(0x80).code as i8);
    let codes = _mm512_mask_mov_epi8(high_code, is_ascii, lookup(&table.ascii[0], first_bytes));
    let details = _mm512_maskz_mov_epi8(is_ascii, lookup(&table.ascii[1], first_bytes));

    let mut pick = load(&SPREAD);
    for group in room {
        let start = _mm512_maskz_permutexvar_epi8(FIRST_BYTES, pick, starts);
        let end = _mm512_maskz_permutexvar_epi8(FIRST_BYTES, pick, ends);
        let kind = _mm512_maskz_permutex2var_epi8(FIRST_BYTES * 0x11, codes, pick, details);
        let words = [
            _mm512_or_si512(kind, splat(0xFFFF_FF00)),
            _mm512_add_epi64(start, splat(spans.address as u64)),
            _mm512_sub_epi64(end, start),
            lines_and_columns(spans, half, start),
        ];
        store(words, group.as_mut_ptr().cast());
        pick = _mm512_add_epi8(pick, _mm512_set1_epi8(8));
    }
    out.advance(count);
}

#[inline(always)]
unsafe fn splat(word: u64) -> __m512i {
    _mm512_set1_epi64(word as i64)
}

#[inline(always)]
unsafe fn lines_and_columns(spans: Spans<'_>, half: usize, start: __m512i) -> __m512i {
    let line_ends =
        _mm512_andnot_si512(_mm512_sllv_epi64(splat(!0), start), splat(spans.line_ends[half]));
    let column_of_last_byte = _mm512_mask_lzcnt_epi64(
        splat(u64::from(spans.column) + 63),
        _mm512_test_epi64_mask(line_ends, line_ends),
        line_ends,
    );
    let column = _mm512_slli_epi64::<32>(_mm512_add_epi64(column_of_last_byte, start));
    let base = splat(u64::from(spans.line) | u64::from(-63_i32 as u32) << 32);
    _mm512_add_epi32(_mm512_or_si512(column, _mm512_popcnt_epi64(line_ends)), base)
}

/// Turns four registers of one word each into eight spans.
#[inline(always)]
unsafe fn store([a, b, c, d]: [__m512i; 4], out: *mut __m512i) {
    let front = transmute::<[u64; 8], __m512i>([0, 8, 1, 9, 2, 10, 3, 11]);
    let back = _mm512_add_epi64(front, splat(4));
    let first_two = transmute::<[u64; 8], __m512i>([0, 1, 8, 9, 2, 3, 10, 11]);
    let last_two = _mm512_add_epi64(first_two, splat(4));
    for (half, four) in [front, back].into_iter().enumerate() {
        let (ab, cd) =
            (_mm512_permutex2var_epi64(a, four, b), _mm512_permutex2var_epi64(c, four, d));
        for (quarter, two) in [first_two, last_two].into_iter().enumerate() {
            out.add(2 * half + quarter).write_unaligned(_mm512_permutex2var_epi64(ab, two, cd));
        }
    }
}
