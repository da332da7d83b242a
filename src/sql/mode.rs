//! The settings of a connection that change what its text means.

use std::ops::{BitOr, RangeInclusive};

use crate::sql::words::is_any;

/// Settings, joined with `|`. With none, each server has its defaults, and the text's encoding keeps
/// ASCII's bytes for ASCII, as UTF-8 and Latin-1 do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mode(u16);

impl Mode {
    /// Each server's defaults.
    pub const DEFAULT: Self = Self(0);
    /// PostgreSQL's `standard_conforming_strings = off`. It is MySQL's default.
    pub const BACKSLASH_ESCAPES: Self = Self(0x1);
    /// MySQL's mode of this name. It is PostgreSQL's default.
    pub const NO_BACKSLASH_ESCAPES: Self = Self(0x2);
    /// MySQL's mode of this name. For SQLite, it tells a digester that `"text"` is always a name.
    pub const ANSI_QUOTES: Self = Self(0x4);
    /// Shift-JIS and its kin.
    pub const SJIS: Self = Self(0x10);
    /// Big5.
    pub const BIG5: Self = Self(0x20);
    /// GBK and GB18030.
    pub const GBK: Self = Self(0x40);
    /// Johab.
    pub const JOHAB: Self = Self(0x80);
    /// The script has set backslash escapes in a way that its text does not settle.
    pub const UNSURE_ESCAPES: Self = Self(0x100);
    /// The script may or may not have set `ANSI_QUOTES`.
    pub const UNSURE_QUOTES: Self = Self(0x200);
    /// The script has set an encoding that its text does not settle.
    pub const UNSURE_ENCODING: Self = Self(0x400);

    /// A mode such as `ANSI` may be on, which brings `ANSI_QUOTES` back if that is taken off.
    pub(super) const COMBINATION: Self = Self(0x1000);

    // All bits of each setting.
    pub(super) const ESCAPES: Self = Self(0x103);
    pub(super) const QUOTES: Self = Self(0x1204);
    pub(super) const ENCODING: Self = Self(0x4F0);
    pub(super) const EACH_SETTING: [Self; 3] = [Self::ESCAPES, Self::QUOTES, Self::ENCODING];
    pub(super) const UNSURE: Self = Self(0x700);
    const PAIRS: Self = Self(0xF0);
    const PUBLIC: Self = Self(0xFFF);

    /// The bits that C's `LsimdMode` has.
    #[inline]
    pub const fn bits(self) -> u16 {
        self.0 & Self::PUBLIC.0
    }

    /// `None` if a bit is unknown, or two contradict each other.
    pub fn from_bits(bits: u32) -> Option<Self> {
        let mode = Self(u16::try_from(bits).ok()?);
        mode.is_consistent().then_some(mode)
    }

    /// Whether any of these settings is on.
    #[inline(always)]
    pub const fn has(self, any: Self) -> bool {
        self.0 & any.0 != 0
    }

    pub(super) fn is_consistent(self) -> bool {
        Self::EACH_SETTING.into_iter().all(|setting| self.only(setting).0.count_ones() <= 1)
            && self == self.only(Self::ESCAPES | Self::QUOTES | Self::ENCODING).public()
    }

    #[inline]
    pub(super) const fn public(self) -> Self {
        Self(self.bits())
    }

    #[inline]
    pub(super) const fn only(self, bits: Self) -> Self {
        Self(self.0 & bits.0)
    }

    /// With some settings as another mode has them.
    pub(super) const fn with(self, settings: Self, from: Self) -> Self {
        Self(self.0 & !settings.0 | from.0 & settings.0)
    }

    /// What is known if either mode may hold.
    pub(super) fn or_else(self, other: Self) -> Self {
        let differs = |&setting: &Self| self.only(setting) != other.only(setting);
        let settings = Self::EACH_SETTING.into_iter();
        settings.filter(differs).fold(self, |mode, setting| mode.with(setting, Self::UNSURE))
    }

    /// By a name that PostgreSQL or MySQL has for it. Any other keeps ASCII's bytes for ASCII.
    pub(super) fn of_encoding(name: &[u8]) -> Self {
        let (mut letters, mut length) = ([0; 16], 0);
        for (letter, &byte) in
            letters.iter_mut().zip(name.iter().filter(|byte| byte.is_ascii_alphanumeric()))
        {
            (*letter, length) = (byte, length + 1);
        }
        let is = |names: &str| is_any(&letters[..length], names);
        match () {
            _ if is("sjis cp932 shiftjis shiftjis2004 mskanji win932 windows932") => Self::SJIS,
            _ if is("big5 win950 windows950") => Self::BIG5,
            _ if is("gbk gb18030 win936 windows936") => Self::GBK,
            _ if is("johab") => Self::JOHAB,
            _ => Self::DEFAULT,
        }
    }

    /// Two-byte encodings and unknown modes need the lexer.
    #[inline(always)]
    pub(super) const fn needs_lexer(self) -> bool {
        self.has(Self::PAIRS) | self.has(Self::UNSURE)
    }

    /// Whether this may be the first of a character's two bytes. GB18030's four are no matter,
    /// since the second and the last are digits.
    pub(super) fn is_lead(self, byte: u8) -> bool {
        match self.only(Self::PAIRS) {
            Self::SJIS => matches!(byte, 0x81..=0x9F | 0xE0..=0xFC),
            Self::BIG5 => matches!(byte, 0xA1..=0xF9),
            Self::GBK => matches!(byte, 0x81..=0xFE),
            Self::JOHAB => matches!(byte, 0x84..=0xF9),
            _ => false,
        }
    }

    /// Whether a text that starts with a whole character ends in half of one. Each lead byte can
    /// be a second byte too, so a run of them pairs off from its start.
    pub(super) fn ends_in_lead(self, text: &[u8]) -> bool {
        text.iter().rev().take_while(|&&byte| self.is_lead(byte)).count() % 2 == 1
    }

    /// Whether a byte only looks like ASCII. The text starts with a whole character.
    #[inline(always)]
    pub(super) fn is_second_byte(self, text: &[u8], at: usize) -> bool {
        self.has(Self::PAIRS) && self.follows_lead(text, at)
    }

    #[inline(never)]
    fn follows_lead(self, text: &[u8], at: usize) -> bool {
        let seconds = if self.has(Self::JOHAB) { b'1'..=b'~' } else { SECOND_BYTES };
        text.get(at).is_some_and(|byte| seconds.contains(byte)) && self.ends_in_lead(&text[..at])
    }

    /// Whether it takes the encoding, which is not known, to tell what a byte is.
    pub(super) fn may_be_second_byte(self, text: &[u8], at: usize) -> bool {
        self.has(Self::UNSURE_ENCODING)
            && text.get(at).is_some_and(|byte| SECOND_BYTES.contains(byte))
            && text[..at].last().is_some_and(|byte| !byte.is_ascii())
    }
}

const SECOND_BYTES: RangeInclusive<u8> = b'@'..=b'~';

impl BitOr for Mode {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
