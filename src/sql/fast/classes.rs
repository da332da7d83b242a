//! The kinds of byte that decide where tokens begin and end.

use super::enclosed::{Openers, maybe_doubled};
use crate::arch::{CodeTable, Kernel, Planes, Wide};
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::{Client, Rules, Sigil};
use crate::sql::dialect::tables::Lead;
use crate::support::const_table;

/// Classes that are often wanted together share their leading bits.
#[derive(Clone, Copy)]
pub(super) enum Class {
    /// For the plain path. The kernels give bytes from 0x7F up this class.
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
pub(super) enum Mark {
    None = 0,
    /// A lead byte among the `Rare`, an LF among the `Space`, and elsewhere a usual quote.
    First = 0b01_0000,
    /// The backslash among the `Rare`, a CR among the `Space`, and elsewhere another opener.
    Second = 0b10_0000,
    /// A continuation byte among the `Rare`, and elsewhere the `extra_byte`.
    Both = 0b11_0000,
}

const _: () =
    assert!(Mark::First as u8 == CodeTable::LEAD && Mark::Both as u8 == CodeTable::CONTINUATION);

impl Rules {
    const fn mark(&self, byte: u8) -> Mark {
        match byte {
            b'\n' | b'\'' => Mark::First,
            _ if byte == self.quotes[1].closer => Mark::First,
            b'\r' => Mark::Second,
            b'\\' if self.has_backslashes() => Mark::Second,
            _ if self.may_open(byte) => Mark::Second,
            _ if byte == self.extra_byte() => Mark::Both,
            _ => Mark::None,
        }
    }

    const fn class(&self, byte: u8) -> Class {
        match (self.sigil(byte), self.lead(byte), byte.to_ascii_lowercase()) {
            (Some(Sigil::Numbered | Sigil::MaybeNumbered), ..) => Class::Numbered,
            (Some(Sigil::Named | Sigil::At), ..) => Class::Named,
            // It is never outside its quotes, so it can borrow a class to tell it from the apostrophe.
            _ if byte == self.quotes[1].closer => Class::Semicolon,
            (_, Lead::Space, _) => Class::Space,
            (_, Lead::Dot, _) => Class::Dot,
            (.., b'0') => Class::Zero,
            (_, Lead::Digit, _) => Class::Digit,
            (.., b'e') => Class::E,
            (.., b'a'..=b'f') => Class::HexLetter,
            (.., b'x') => Class::X,
            (.., b'n') => Class::N,
            (_, Lead::Name, _) => Class::Letter,
            (.., b';') => Class::Semicolon,
            (.., b'+' | b'-') => Class::Sign,
            (.., b'\\') if matches!(self.client, Client::Psql | Client::Mysql) => Class::Rare,
            _ if byte == 0x7F || self.may_be_space(byte) => Class::Rare,
            _ if self.is_in_long_operator(byte, 0) || self.is_in_long_operator(byte, 1) => {
                Class::Operator
            }
            _ => Class::Lone,
        }
    }

    /// One more byte that needs a mask: the `&` of `U&'`, the `(` of `$a(b)`, or the `X` that makes
    /// `0X1` a name.
    pub(super) const fn extra_byte(&self) -> u8 {
        match (self.quote(b"u&'"), self.sigil(b':')) {
            (Some(_), _) => b'&',
            (_, Some(_)) => b'(',
            _ => b'X',
        }
    }
}

#[inline(always)]
pub(super) fn code_table<D: Description>() -> &'static CodeTable {
    &const {
        CodeTable::new(
            const_table!(byte in ..128 => D::RULES.class(byte as u8) as u8 | D::RULES.mark(byte as u8) as u8),
        )
    }
}

/// The classes of some blocks: one mask for each bit of their codes.
#[derive(Clone, Copy)]
pub(super) struct Classes<W>(pub [W; 6]);

impl<W: Wide> Classes<W> {
    #[inline(always)]
    pub fn load<K: Kernel<Wide = W>>(kernel: K, planes: &Planes, first: usize) -> Self {
        let mut bits = [kernel.wide(&planes[0], first); 6];
        for (bits, plane) in bits.iter_mut().zip(planes) {
            *bits = kernel.wide(plane, first);
        }
        Self(bits)
    }

    #[inline(always)]
    pub fn marked(self, mark: Mark) -> W {
        self.agree(mark as u8, 4) & self.agree(mark as u8, 5)
    }

    /// With a mark that is not among the `Rare` or the `Space`.
    #[inline(always)]
    pub fn marked_elsewhere(self, mark: Mark) -> W {
        self.marked(mark) & !self.pair(Class::Rare)
    }

    #[inline(always)]
    pub fn high(self) -> W {
        self.are(Class::Rare) & self.0[4]
    }

    #[inline(always)]
    pub fn continuations(self) -> W {
        self.are(Class::Rare) & self.marked(Mark::Both)
    }

    /// LF and CR.
    #[inline(always)]
    pub fn line_breaks(self) -> [W; 2] {
        let space = self.are(Class::Space);
        [space & self.marked(Mark::First), space & self.marked(Mark::Second)]
    }

    #[inline(always)]
    pub fn openers<D: Description>(self) -> Openers<W> {
        let (quotes, mut others) =
            (self.marked_elsewhere(Mark::First), self.marked_elsewhere(Mark::Second));
        let (dashes, none) = (others & self.are(Class::Sign), others.filled_with(0));
        let mut line_comments =
            if D::RULES.comments.dashes_need_space { none } else { dashes & dashes.pulled_back() };
        if D::RULES.numbers.digits_may_be_missing {
            line_comments = line_comments & !self.are(Class::E).shifted(!none);
        }
        if D::RULES.dollar_quotes {
            others = others & !(self.are(Class::Numbered) & self.pair(Class::Digit).pulled_back());
        }
        let [lf, cr] = self.line_breaks();
        Openers {
            apostrophes: quotes & !self.0[0],
            backslashes: self.are(Class::Rare) & self.marked(Mark::Second),
            identifiers: quotes & self.0[0],
            line_comments,
            line_breaks: if D::RULES.comments.also_end_at == b'\r' { lf | cr } else { lf },
            others: others & !dashes | maybe_doubled(dashes) & !line_comments,
        }
    }

    /// The apostrophes, if there are no other `Openers`. It is a quick test, which a CR also fails.
    #[inline(always)]
    pub fn only_apostrophes(self) -> Option<W> {
        let quotes = self.marked_elsewhere(Mark::First);
        (self.marked(Mark::Second) | quotes & self.0[0]).is_zero().then_some(quotes)
    }

    #[inline(always)]
    pub fn are(self, class: Class) -> W {
        self.pair(class) & self.agree(class as u8, 0)
    }

    /// This class, and the one that differs from it in the last bit.
    #[inline(always)]
    pub fn pair(self, class: Class) -> W {
        self.four(class) & self.agree(class as u8, 1)
    }

    /// The four classes that share this one's first two bits.
    #[inline(always)]
    pub fn four(self, class: Class) -> W {
        self.agree(class as u8, 3) & self.agree(class as u8, 2)
    }

    /// `Numbered` and `Named`.
    #[inline(always)]
    pub fn sigils(self) -> W {
        self.0[2] & self.0[1] & self.0[0]
    }

    /// ASCII letters and digits, and what else names have.
    #[inline(always)]
    pub fn in_words(self) -> W {
        self.0[3] & !self.are(Class::Named)
    }

    #[inline(always)]
    fn agree(self, code: u8, bit: usize) -> W {
        if code >> bit & 1 == 1 { self.0[bit] } else { !self.0[bit] }
    }
}
