//! What SSSE3 and AVX2 share: the same steps on 16 or on 32 bytes.

/// A register of bytes.
///
/// # Safety
/// Every method, and every function generic over this trait, needs a CPU with the register's
/// instruction set.
pub(super) trait Vector: Copy {
    unsafe fn splat(byte: u8) -> Self;
    /// `table[index & 15]` for each byte, or 0 where the index has its top bit set.
    unsafe fn lookup(table: &[u8; 16], index: Self) -> Self;
    unsafe fn add(self, other: Self) -> Self;
    unsafe fn or(self, other: Self) -> Self;
    unsafe fn equals(self, other: Self) -> Self;
    unsafe fn signed_above(self, other: Self) -> Self;
    unsafe fn top_bits(self) -> u32;
}

/// Each whitespace byte at the index of its low nibble. No other entry matches its index.
const SPACES: [u8; 16] = *b" \0\0\0\0\0\0\0\0\t\n\0\0\r\0\0";

/// Moves `last` to 127, so that one signed comparison checks both ends of the range.
#[inline(always)]
unsafe fn in_range<V: Vector>(bytes: V, first: u8, last: u8) -> V {
    let bias = 127 - last;
    bytes.add(V::splat(bias)).signed_above(V::splat(first + bias - 1))
}

#[inline(always)]
pub(super) unsafe fn classes<V: Vector>(bytes: V) -> [u32; 4] {
    let letter = in_range(bytes.or(V::splat(0x20)), b'a', b'z');
    let alpha = letter.or(bytes.equals(V::splat(b'_')));
    let digit = in_range(bytes, b'0', b'9');
    let space = V::lookup(&SPACES, bytes).equals(bytes);
    [alpha.top_bits(), digit.top_bits(), space.top_bits(), bytes.top_bits()]
}
