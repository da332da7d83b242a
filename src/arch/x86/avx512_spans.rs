//! `spans::write_tokens` in eight 64-bit lanes. A token is four such words.

use std::mem::{offset_of, transmute};

use super::avx512::{load, lookup};
use super::intrinsics::*;
use crate::arch::{Block, Spans, TypeTable};
use crate::bits::below;
use crate::table::const_table;
use crate::token::Token;

const _: () = assert!(
    size_of::<Token>() == 32
        && offset_of!(Token, cause) == 4
        && offset_of!(Token, start) == 8
        && offset_of!(Token, length) == 16
        && offset_of!(Token, line) == 24
        && offset_of!(Token, column) == 28
);

const POSITIONS: Block = const_table!(position in ..64 => position as u8);
/// Takes byte n of one register to the low half of lane n, and of another to the high half.
const SPREAD: Block = const_table!(byte in ..64 => (byte / 8 + byte % 8 / 4 * 64) as u8);
const FIRST_BYTES: u64 = 0x0101_0101_0101_0101;

/// # Safety
/// The CPU runs the AVX-512 kernel.
#[inline(always)]
pub(super) unsafe fn write_tokens(spans: Spans<'_>, table: &TypeTable, out: &mut [Token]) {
    let bytes = load(spans.block);
    let starts = _mm512_maskz_compress_epi8(spans.starts, load(&POSITIONS));
    let ends = _mm512_maskz_compress_epi8(spans.ends, load(&POSITIONS));
    let first_bytes = _mm512_permutexvar_epi8(starts, bytes);
    let (types, causes) =
        (lookup(&table.ascii[0], first_bytes), lookup(&table.ascii[1], first_bytes));

    let mut pick = load(&SPREAD);
    for group in out.chunks_mut(8) {
        let start = _mm512_maskz_permutexvar_epi8(FIRST_BYTES, pick, starts);
        let end = _mm512_maskz_permutexvar_epi8(FIRST_BYTES, pick, ends);
        let kind = _mm512_maskz_permutex2var_epi8(FIRST_BYTES * 0x11, types, pick, causes);
        let words = [
            _mm512_or_si512(kind, splat(0xFFFF_FF00)),
            _mm512_add_epi64(start, splat(spans.address.expose_provenance() as u64)),
            _mm512_sub_epi64(end, start),
            lines_and_columns(spans, start),
        ];
        store(words, group);
        pick = _mm512_add_epi8(pick, _mm512_set1_epi8(8));
    }
}

#[inline(always)]
unsafe fn splat(word: u64) -> __m512i {
    _mm512_set1_epi64(word as i64)
}

#[inline(always)]
unsafe fn lines_and_columns(spans: Spans<'_>, start: __m512i) -> __m512i {
    let line_ends =
        _mm512_andnot_si512(_mm512_sllv_epi64(splat(!0), start), splat(spans.line_ends));
    let column_of_last_byte = _mm512_mask_lzcnt_epi64(
        splat(u64::from(spans.column) + 63),
        _mm512_test_epi64_mask(line_ends, line_ends),
        line_ends,
    );
    let column = _mm512_slli_epi64::<32>(_mm512_add_epi64(column_of_last_byte, start));
    let base = splat(u64::from(spans.line) | u64::from(-63_i32 as u32) << 32);
    _mm512_add_epi32(_mm512_or_si512(column, _mm512_popcnt_epi64(line_ends)), base)
}

/// Turns four registers of one word each into up to eight tokens.
#[inline(always)]
unsafe fn store([a, b, c, d]: [__m512i; 4], group: &mut [Token]) {
    let front = transmute::<[u64; 8], __m512i>([0, 8, 1, 9, 2, 10, 3, 11]);
    let back = _mm512_add_epi64(front, splat(4));
    let first_two = transmute::<[u64; 8], __m512i>([0, 1, 8, 9, 2, 3, 10, 11]);
    let last_two = _mm512_add_epi64(first_two, splat(4));
    let wanted_words = below(4 * group.len() as u32);
    let out = group.as_mut_ptr().cast::<i64>();
    for (half, four) in [front, back].into_iter().enumerate() {
        let (ab, cd) =
            (_mm512_permutex2var_epi64(a, four, b), _mm512_permutex2var_epi64(c, four, d));
        for (quarter, two) in [first_two, last_two].into_iter().enumerate() {
            // The mask keeps the store within `group`.
            let word = 16 * half + 8 * quarter;
            let tokens = _mm512_permutex2var_epi64(ab, two, cd);
            _mm512_mask_storeu_epi64(out.wrapping_add(word), (wanted_words >> word) as u8, tokens);
        }
    }
}
