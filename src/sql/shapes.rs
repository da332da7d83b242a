//! The kinds of byte that decide where tokens begin and end, as masks.

use super::rules;
use crate::arch::{Block, CodeTable, Kernel};
use crate::class::is_alpha;
use crate::table::const_table;

/// Kinds that are often wanted together share their leading bits.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// DEL and above, and `&`, which may be part of `U&'`.
    Rare = 0b0000,
    /// A token by itself.
    Lone = 0b0001,
    /// Opens a quoted identifier.
    Opener = 0b0010,
    Apostrophe = 0b0011,
    Blank = 0b0100,
    Lf = 0b0110,
    Cr = 0b0111,
    Letter = 0b1000,
    /// The letter that may open a blob.
    X = 0b1001,
    Digit = 0b1010,
    Dot = 0b1011,
    Dash = 0b1100,
    Slash = 0b1101,
    Star = 0b1110,
    /// Part of some operator of two bytes.
    Pairing = 0b1111,
}

const fn shape_of(byte: u8) -> Shape {
    match byte {
        b'&' | 0x7F.. => Shape::Rare,
        b'\'' => Shape::Apostrophe,
        b' ' | b'\t' => Shape::Blank,
        b'\n' => Shape::Lf,
        b'\r' => Shape::Cr,
        b'X' | b'x' => Shape::X,
        b'0'..=b'9' => Shape::Digit,
        b'.' => Shape::Dot,
        b'-' => Shape::Dash,
        b'/' => Shape::Slash,
        b'*' => Shape::Star,
        _ if is_alpha(byte) => Shape::Letter,
        _ if rules::quote(byte).is_some() => Shape::Opener,
        _ if is_in_a_pair(byte) => Shape::Pairing,
        _ => Shape::Lone,
    }
}

const fn is_in_a_pair(byte: u8) -> bool {
    let mut other = 0;
    while other < 128 && rules::pair(byte, other).is_none() && rules::pair(other, byte).is_none() {
        other += 1;
    }
    other < 128
}

static CODES: CodeTable = CodeTable::new(const_table!(byte in ..128 => shape_of(byte as u8) as u8));

/// The shapes of a block's bytes: one mask for each bit of their codes.
#[derive(Clone, Copy)]
pub(super) struct Shapes([u64; 4]);

impl Shapes {
    #[inline(always)]
    pub fn of<K: Kernel>(kernel: K, block: &Block) -> Self {
        Self(kernel.code_bits(&CODES, block))
    }

    #[inline(always)]
    pub fn are(self, shape: Shape) -> u64 {
        self.sharing_leading_bits(shape, 4)
    }

    /// `Letter` or `X`.
    #[inline(always)]
    pub fn letters(self) -> u64 {
        self.sharing_leading_bits(Shape::Letter, 3)
    }

    /// `Lf` or `Cr`.
    #[inline(always)]
    pub fn line_breaks(self) -> u64 {
        self.sharing_leading_bits(Shape::Lf, 3)
    }

    /// `Blank`, `Lf` or `Cr`.
    #[inline(always)]
    pub fn spaces(self) -> u64 {
        self.sharing_leading_bits(Shape::Blank, 2)
    }

    #[inline(always)]
    fn sharing_leading_bits(self, shape: Shape, count: usize) -> u64 {
        let agrees =
            |bit: usize| if shape as u8 >> bit & 1 == 1 { self.0[bit] } else { !self.0[bit] };
        (4 - count..4).rev().fold(u64::MAX, |mask, bit| mask & agrees(bit))
    }
}
