//! The kinds of byte that decide where tokens begin and end, as six-bit codes.

use super::rules::{Contents, Rules, Sigil};
use super::syntax::Lead;
use crate::arch::CodeTable;
use crate::support::const_table;

/// Classes that are often wanted together share their leading bits.
#[derive(Clone, Copy)]
pub(in crate::sql) enum Class {
    /// A byte that is left to the lexer. The kernels give bytes from 0x7F up this class.
    Rare = 0b0000,
    Space = 0b0001,
    /// A token by itself.
    Lone = 0b0010,
    Semicolon = 0b0011,
    /// `+` and `-`
    Sign = 0b0100,
    /// Part of some operator of several bytes.
    Operator = 0b0101,
    Dot = 0b0110,
    /// A sigil that takes a number.
    Numbered = 0b0111,
    Zero = 0b1000,
    Digit = 0b1001,
    /// The other letters up to F.
    HexLetter = 0b1010,
    E = 0b1011,
    X = 0b1100,
    N = 0b1101,
    Letter = 0b1110,
    /// A sigil that takes a name.
    Named = 0b1111,
}

/// Two more bits, which tell apart the bytes of a class.
#[derive(Clone, Copy)]
pub(in crate::sql) enum Mark {
    None = 0,
    /// A lead byte among the `Rare`, an LF among the `Space`, and elsewhere a usual quote.
    First = 0b01_0000,
    /// The backslash among the `Rare`, a CR among the `Space`, and elsewhere another opener.
    Second = 0b10_0000,
    /// A continuation byte among the `Rare`, and elsewhere the `Extra` byte.
    Both = 0b11_0000,
}

const _: () =
    assert!(Mark::First as u8 == CodeTable::LEAD && Mark::Both as u8 == CodeTable::CONTINUATION);

/// One more byte that needs a mask. A dialect gets one of them.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) enum Extra {
    /// The `&` of `U&'`.
    Ampersand = b'&' as isize,
    /// The `(` of `$a(b)`.
    Parenthesis = b'(' as isize,
    /// Where `0X1` is no number.
    CapitalX = b'X' as isize,
}

impl Rules {
    pub(super) const fn codes(&self, extra: Extra) -> CodeTable {
        CodeTable::new(
            const_table!(byte in ..128 => self.class(byte as u8) as u8 | self.mark(byte as u8, extra) as u8),
        )
    }

    const fn mark(&self, byte: u8, extra: Extra) -> Mark {
        match byte {
            b'\n' | b'\'' => Mark::First,
            _ if byte == self.quotes[1].closer => Mark::First,
            b'\r' => Mark::Second,
            b'\\' if self.has_backslashes() => Mark::Second,
            _ if self.may_open(byte) => Mark::Second,
            _ if byte == extra as u8 => Mark::Both,
            _ => Mark::None,
        }
    }

    const fn class(&self, byte: u8) -> Class {
        match (self.sigil(byte), self.lead(byte), byte.to_ascii_lowercase()) {
            (Some(Sigil::Numbered | Sigil::MaybeNumbered), ..) => Class::Numbered,
            (Some(Sigil::Named | Sigil::At), ..) => Class::Named,
            // A quote is never outside its token, so this class can tell it from the apostrophe.
            _ if byte == self.quotes[1].closer => Class::Semicolon,
            _ if matches!(self.other_identifier(), Some(quote) if quote.closer == byte) => {
                Class::Semicolon
            }
            (.., 0) if matches!(self.quotes[1].contents, Contents::NoNul) => Class::Rare,
            (_, Lead::Space, _) => Class::Space,
            (_, Lead::Dot, _) => Class::Dot,
            (.., b'0') => Class::Zero,
            (_, Lead::Digit, _) => Class::Digit,
            (.., b'e') => Class::E,
            (.., b'a'..=b'f') => Class::HexLetter,
            (.., b'x') => Class::X,
            (.., b'n') => Class::N,
            (_, Lead::Name | Lead::Prefix, _) => Class::Letter,
            (.., b';') => Class::Semicolon,
            (.., b'+' | b'-') => Class::Sign,
            (.., b'\\') if self.has_backslashes() || self.is_in_any_long_operator(byte) => {
                Class::Rare
            }
            _ if byte == 0x7F || self.may_be_space(byte) => Class::Rare,
            // A named parameter may hold `::`.
            _ if byte == b':' && self.has_sigil(Sigil::Named) => Class::Rare,
            _ if self.is_in_any_long_operator(byte) => Class::Operator,
            _ => Class::Lone,
        }
    }
}
