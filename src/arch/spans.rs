//! From masks back to records: one token for each marked span of a block.

use std::ffi::c_int;
use std::hint::select_unpredictable;

use super::Block;
use crate::bits::{below, take_first};

use crate::token::Token;

/// Spans that end before a block's last byte, each starting with an ASCII byte.
#[derive(Clone, Copy)]
pub(crate) struct Spans<'a> {
    pub block: &'a Block,
    pub starts: u64,
    /// The byte after each span.
    pub ends: u64,
    pub line_ends: u64,
    /// The address, line and column of the block's first byte. Columns then count bytes, and
    /// nothing saturates.
    pub address: *const u8,
    pub line: u32,
    pub column: u32,
}

/// A token's `type` and `cause` by its first byte. Types are from -128 to -1.
pub(crate) struct TypeTable {
    entries: [[c_int; 2]; 256],
    /// The low bytes of the types, and of the causes.
    #[cfg(target_arch = "x86_64")]
    pub(super) ascii: [[u8; 128]; 2],
}

impl TypeTable {
    pub(crate) const fn new(entries: [[c_int; 2]; 256]) -> Self {
        Self {
            entries,
            #[cfg(target_arch = "x86_64")]
            ascii: crate::table::const_table!(field in ..2 => crate::table::const_table!(byte in ..128 => entries[byte][field] as u8)),
        }
    }
}

/// The portable way. `out` has one entry for each span.
#[inline(always)]
pub(super) fn write_tokens(spans: Spans<'_>, types: &TypeTable, out: &mut [Token]) {
    let Spans { mut starts, mut ends, line, column, .. } = spans;
    for token in out {
        let start = take_first(&mut starts) % 64;
        let end = take_first(&mut ends);
        let line_ends = spans.line_ends & below(start);
        // A line end at bit 63 - n has n leading zeros, and the byte after it is in column 1.
        let column_of_last_byte = select_unpredictable(
            line_ends == 0,
            column.wrapping_add(63),
            line_ends.leading_zeros(),
        );
        let [r#type, cause] = types.entries[usize::from(spans.block[start as usize])];
        *token = Token {
            r#type,
            cause,
            start: spans.address.wrapping_add(start as usize).cast(),
            length: (end as usize).wrapping_sub(start as usize),
            line: line.wrapping_add(line_ends.count_ones()),
            column: column_of_last_byte.wrapping_add(start).wrapping_sub(63),
        };
    }
}
