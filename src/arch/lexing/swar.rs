//! Eight bytes at a time, in a general register.

use crate::arch::Block;

pub(crate) const fn repeated(byte: u8) -> u64 {
    u64::from_ne_bytes([byte; 8])
}

/// The top bit of each of eight bytes that is `byte`. Adding 0x7F to a difference's low seven bits
/// carries into the top one unless they are all 0.
#[inline(always)]
pub(crate) fn equal8(group: u64, byte: u8) -> u64 {
    let difference = group ^ repeated(byte);
    !(((difference & repeated(0x7F)) + repeated(0x7F)) | difference | repeated(0x7F))
}

/// The top bit of each of eight bytes that is an ASCII letter, a digit or `_`. Adding 0x50 to a byte
/// sets that bit from `0` up, and adding 0x46 sets it from the byte after `9` up.
#[inline(always)]
pub(crate) fn in_words8(group: u64) -> u64 {
    let within = |bytes: u64, first: u8, last: u8| {
        (bytes + repeated(0x80 - first)) & !(bytes + repeated(0x7F - last))
    };
    let low = group & repeated(0x7F);
    let found = within(low, b'0', b'9')
        | within(low | repeated(0x20), b'a', b'z')
        | within(low, b'_', b'_');
    found & !group & repeated(0x80)
}

/// Joins the top bits that `test` leaves in each eight bytes.
#[inline(always)]
fn top_bits(block: &Block, test: impl Fn(u64) -> u64) -> u64 {
    // Multiplying by this lines the top bits of eight bytes up in the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let groups = block.as_chunks().0.iter().rev();
    groups.fold(0, |mask, &group| {
        mask << 8 | test(u64::from_le_bytes(group)).wrapping_mul(GATHER) >> 56
    })
}

/// Out of line, since each copy would take hundreds of bytes.
#[inline(never)]
pub(super) fn equal(block: &Block, byte: u8) -> u64 {
    top_bits(block, |group| equal8(group, byte))
}

#[inline(always)]
pub(super) fn continuations(block: &Block) -> u64 {
    top_bits(block, |group| group & !(group << 1) & repeated(0x80))
}
