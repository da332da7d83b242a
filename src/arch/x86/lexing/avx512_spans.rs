//! `spans::write_spans` with permutes. Each of eight 64-bit lanes gets a span's fields packed
//! together, and one permute and one addition then widen two of those.

use std::hint::select_unpredictable;

use super::settled;
use crate::arch::x86::avx512::{load, lookup};
use crate::arch::x86::intrinsics::*;
use crate::arch::{Block, Output, Span, Spans, TagTable, spans};
use crate::support::bits::{count, through_first};
use crate::support::const_table;

// Where the fields lie in a lane.
const START: usize = 0;
const LENGTH: usize = 1;
const CODE: usize = 2;
const DETAIL: usize = 3;
const LINE: usize = 4;
const COLUMN: usize = 5;

/// A lane has two bytes for a column. From here on the rest is added as it is widened.
const LARGE_COLUMN: u32 = 1 << 12;

const POSITIONS: Block = const_table!(position in ..64 => position as u8);
/// Takes byte n of a register to every byte of lane n.
const SPREAD: Block = const_table!(byte in ..64 => (byte / 8) as u8);

/// For each two lanes, which of their bytes each byte of two spans is.
const WIDENING: [Block; 4] = const_table!(two in ..4 => const_table!(byte in ..64 => {
    let field = match byte % 32 {
        0 => CODE,
        4 => DETAIL,
        8 => START,
        16 => LENGTH,
        24 => LINE,
        28..30 => COLUMN + byte % 4,
        _ => 0,
    };
    (16 * two + byte / 32 * 8 + field) as u8
}));
/// The bytes that `WIDENING` fills.
const WIDENED: u64 = 0x3101_0111_3101_0111;

/// # Safety
/// The CPU runs the AVX-512 kernel.
#[inline(always)]
pub(super) unsafe fn write_spans(spans: Spans<'_>, table: &TagTable, out: &mut Output<'_, Span>) {
    // Whole groups go into the spare room. A masked store would be exact, but one that reaches an
    // untouched page costs 200 ns.
    let ends_long_line = (spans.column >= LARGE_COLUMN) & (*spans.line_ends != [0, 0]);
    if (out.room() < count(spans.starts) + 7) | ends_long_line {
        return spans::write_spans(spans, table, out);
    }
    write_block(spans, 0, spans.end_after_first_block(), table, out);
    let later = Spans {
        address: spans.address.wrapping_add(64),
        line: spans.line.wrapping_add(spans.line_ends[0].count_ones()),
        column: spans::column_after(spans.line_ends[0], spans.column),
        ..spans
    };
    write_block(later, 1, spans.last_end - 64, table, out);
}

/// A span that has no end in the block gets `last_end`. There is room for whole groups of eight.
#[inline(always)]
unsafe fn write_block(
    spans: Spans<'_>,
    half: usize,
    last_end: u8,
    table: &TagTable,
    out: &mut Output<'_, Span>,
) {
    let (starts, line_ends) = (spans.starts[half], spans.line_ends[half]);
    let (count, ends) = (starts.count_ones() as usize, spans.ends[half] & !through_first(starts));
    let room = &mut out.spare().as_chunks_mut::<8>().0[..count.div_ceil(8)];
    // Merging, not zeroing: Bochs 2.7 writes no byte when the mask is full.
    let starts = _mm512_mask_compress_epi8(load(&POSITIONS), starts, load(&POSITIONS));
    let ends = _mm512_mask_compress_epi8(_mm512_set1_epi8(last_end as i8), ends, load(&POSITIONS));
    let first_bytes = _mm512_permutexvar_epi8(starts, load(&spans.bytes.as_chunks().0[half]));
    let is_ascii = !_mm512_movepi8_mask(first_bytes);
    let high_code = _mm512_set1_epi8(table.of(0x80).code as i8);
    let fields = [
        (LENGTH, _mm512_sub_epi8(ends, starts)),
        (CODE, _mm512_mask_mov_epi8(high_code, is_ascii, lookup(&table.ascii[0], first_bytes))),
        (DETAIL, _mm512_maskz_mov_epi8(is_ascii, lookup(&table.ascii[1], first_bytes))),
    ];

    // A lane holds its column plus 63, less any part that all of the block's spans share.
    let shared = select_unpredictable(spans.column < LARGE_COLUMN + 64, 0, spans.column);
    let first_column = splat(u64::from(spans.column - shared) + 63);
    let position = u64::from(spans.line) | u64::from(shared.wrapping_sub(63)) << 32;
    let base = _mm512_broadcast_i64x4(_mm256_set_epi64x(
        position as i64,
        0,
        spans.address as i64,
        0xFFFF_FF00,
    ));

    let mut pick = load(&SPREAD);
    for group in room {
        let start = _mm512_and_si512(_mm512_permutexvar_epi8(pick, starts), splat(63));
        let earlier = _mm512_andnot_si512(_mm512_sllv_epi64(splat(!0), start), splat(line_ends));
        let last_column = _mm512_mask_lzcnt_epi64(
            first_column,
            _mm512_test_epi64_mask(earlier, earlier),
            earlier,
        );
        let column =
            _mm512_slli_epi64::<{ 8 * COLUMN as u32 }>(_mm512_add_epi64(last_column, start));
        let line = _mm512_slli_epi64::<{ 8 * LINE as u32 }>(_mm512_popcnt_epi64(earlier));
        let mut lanes = _mm512_or_si512(_mm512_or_si512(column, line), start);
        for (field, bytes) in fields {
            lanes = _mm512_mask_permutexvar_epi8(
                lanes,
                settled(0x0101_0101_0101_0101 << field),
                pick,
                bytes,
            );
        }
        for (two, widening) in group.as_chunks_mut::<2>().0.iter_mut().zip(&WIDENING) {
            let widened = _mm512_maskz_permutexvar_epi8(settled(WIDENED), load(widening), lanes);
            _mm512_storeu_si512(two.as_mut_ptr().cast(), _mm512_add_epi64(widened, base));
        }
        pick = _mm512_add_epi8(pick, _mm512_set1_epi8(8));
    }
    out.advance(count);
}

#[inline(always)]
unsafe fn splat(word: u64) -> __m512i {
    _mm512_set1_epi64(word as i64)
}
