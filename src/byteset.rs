//! Sets of byte values, laid out for each kind of look-up that the kernels do.

use core::ops::RangeInclusive;

/// Any set of the 256 byte values. It owns no memory and may be copied. The fields are private.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ByteSet {
    // For 16-entry shuffles: bit `byte >> 4 & 7` of `nibble_rows[byte >> 7][byte & 15]`.
    pub(crate) nibble_rows: [[u8; 16]; 2],
    // For wider shuffles: bit `byte & 7` of `bitmap[byte >> 3]`.
    pub(crate) bitmap: [u8; 32],
    // For one byte at a time: 1 or 0.
    pub(crate) table: [u8; 256],
    reserved: [u8; 64],
}

impl ByteSet {
    /// The set of these bytes.
    pub const fn new(mut members: &[u8]) -> Self {
        let mut set =
            Self { nibble_rows: [[0; 16]; 2], bitmap: [0; 32], table: [0; 256], reserved: [0; 64] };
        while let [byte, rest @ ..] = members {
            set.add(*byte);
            members = rest;
        }
        set
    }

    /// Adds one byte.
    pub const fn add(&mut self, byte: u8) {
        let byte = byte as usize;
        self.nibble_rows[byte >> 7][byte & 15] |= 1 << (byte >> 4 & 7);
        self.bitmap[byte >> 3] |= 1 << (byte & 7);
        self.table[byte] = 1;
    }

    /// Adds a range of bytes.
    pub fn add_range(&mut self, range: RangeInclusive<u8>) {
        range.for_each(|byte| self.add(byte));
    }

    /// The bytes that are not in this set.
    #[must_use]
    pub fn complement(&self) -> Self {
        Self {
            nibble_rows: self.nibble_rows.map(|rows| rows.map(|row| !row)),
            bitmap: self.bitmap.map(|bits| !bits),
            table: self.table.map(|member| member ^ 1),
            reserved: self.reserved,
        }
    }

    /// Whether `byte` is in the set.
    #[inline(always)]
    pub const fn contains(&self, byte: u8) -> bool {
        self.table[byte as usize] != 0
    }

    #[inline(always)]
    pub(crate) fn is_ascii(&self) -> bool {
        self.nibble_rows[1] == [0; 16]
    }
}

impl Default for ByteSet {
    fn default() -> Self {
        Self::new(&[])
    }
}
