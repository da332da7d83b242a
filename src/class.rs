//! Lime's four character classes.

/// The classes of a 32-byte block. Bit i of each field describes byte i. No locale is involved.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CharClassVector {
    /// A-Z, a-z and the underscore.
    pub is_alpha_mask: u32,
    /// 0-9.
    pub is_digit_mask: u32,
    /// Space, tab, LF and CR.
    pub is_space_mask: u32,
    /// 0x80 and above.
    pub is_high_byte_mask: u32,
}

#[cfg(feature = "c-classifier")]
impl CharClassVector {
    #[inline(always)]
    pub(crate) fn from_array([alpha, digit, space, high]: [u32; 4]) -> Self {
        Self {
            is_alpha_mask: alpha,
            is_digit_mask: digit,
            is_space_mask: space,
            is_high_byte_mask: high,
        }
    }
}

/// The classes of 64 bytes. Bit i of each field describes byte i.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Masks {
    /// A-Z, a-z and the underscore.
    pub alpha: u64,
    /// 0-9.
    pub digit: u64,
    /// Space, tab, LF and CR.
    pub space: u64,
    /// 0x80 and above.
    pub high: u64,
}

impl Masks {
    #[inline(always)]
    pub(crate) fn from_array([alpha, digit, space, high]: [u64; 4]) -> Self {
        Self { alpha, digit, space, high }
    }
}

pub(crate) const fn is_alpha(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_'
}

pub(crate) const fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b'\r')
}

/// One bit for each class, in the order of the fields.
pub(crate) const fn class_bits(byte: u8) -> u8 {
    is_alpha(byte) as u8
        | (byte.is_ascii_digit() as u8) << 1
        | (is_space(byte) as u8) << 2
        | (!byte.is_ascii() as u8) << 3
}
