//! The portable kernel: one table look-up and one shift-and-add for each byte.

use crate::class::{CharClassVector, class_bits};

/// For each byte value, four class bits set 16 places apart. Adding the entries of 16 bytes, each
/// shifted by its position, builds four 16-bit masks at once.
type SpreadTable = [u64; 256];

const fn spread(bits: u8) -> u64 {
    let bits = bits as u64;
    (bits | bits << 15 | bits << 30 | bits << 45) & 0x0001_0001_0001_0001
}

static CLASSES: SpreadTable = {
    let mut table = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] = spread(class_bits(byte as u8));
        byte += 1;
    }
    table
};

#[inline(always)]
fn gather(table: &SpreadTable, bytes: &[u8; 16]) -> u64 {
    bytes.iter().rev().fold(0, |masks, &byte| masks * 2 + table[usize::from(byte)])
}

#[inline(always)]
fn masks32(table: &SpreadTable, bytes: &[u8; 32]) -> [u32; 4] {
    const EVEN_FIELDS: u64 = 0x0000_FFFF_0000_FFFF;
    let halves = bytes.as_chunks().0;
    let (low, high) = (gather(table, &halves[0]), gather(table, &halves[1]));
    let even = low & EVEN_FIELDS | (high & EVEN_FIELDS) << 16;
    let odd = (low >> 16) & EVEN_FIELDS | high & !EVEN_FIELDS;
    [even as u32, odd as u32, (even >> 32) as u32, (odd >> 32) as u32]
}

#[inline(always)]
pub(crate) fn classify32(bytes: &[u8; 32]) -> CharClassVector {
    CharClassVector::from_array(masks32(&CLASSES, bytes))
}
