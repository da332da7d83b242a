//! Looking at text that may not all have arrived.

use std::cell::Cell;

use crate::arch::swar::repeated;
use crate::sql::mode::Mode;
use crate::support::work;

/// What the caller wants of the text.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) enum Purpose {
    Tokens,
    /// The text may have a driver's placeholders.
    TokensAndPlaceholders,
    /// A splitter need not know where each token ends.
    Statements,
}

/// Rules read through this as if the text were whole. It notes any look past the end, since what
/// they found may then change.
pub(in crate::sql) struct Reader<'a> {
    pub text: &'a [u8],
    pub mode: Mode,
    pub purpose: Purpose,
    ran_out: Cell<bool>,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new(text: &'a [u8]) -> Self {
        Self::in_mode(text, Mode::DEFAULT)
    }

    #[inline(always)]
    pub fn in_mode(text: &'a [u8], mode: Mode) -> Self {
        Self::for_purpose(text, mode, Purpose::Tokens)
    }

    #[inline(always)]
    pub fn for_purpose(text: &'a [u8], mode: Mode, purpose: Purpose) -> Self {
        Self { text, mode, purpose, ran_out: Cell::new(false) }
    }

    #[inline(always)]
    pub fn is_second_byte(&self, at: usize) -> bool {
        self.mode.is_second_byte(self.text, at)
    }

    #[inline(always)]
    pub fn ran_out(&self) -> bool {
        self.ran_out.get()
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Option<u8> {
        work::count(1);
        let byte = self.text.get(at).copied();
        if byte.is_none() {
            self.ran_out.set(true);
        }
        byte
    }

    /// 0 past the end.
    #[inline(always)]
    pub fn byte(&self, at: usize) -> u8 {
        self.get(at).unwrap_or(0)
    }

    /// Where a run of bytes that belong ends. A character's second byte counts as past ASCII.
    #[inline(always)]
    pub fn run(&self, mut at: usize, belongs: impl Fn(u8) -> bool) -> usize {
        while self.get(at).is_some_and(&belongs) || belongs(0xFF) && self.is_second_byte(at) {
            at += 1;
        }
        at
    }

    /// Most of a run, or all of it, eight bytes at a time: a loop over bytes would mispredict its
    /// end. `belong` gives the top bit of each byte that does.
    #[inline(always)]
    pub fn leap(&self, mut at: usize, belong: impl Fn(u64) -> u64) -> usize {
        while let Some(&group) = self.text.get(at..).and_then(<[u8]>::first_chunk) {
            work::count(8);
            let others = !belong(u64::from_le_bytes(group)) & repeated(0x80);
            if others != 0 {
                return at + others.trailing_zeros() as usize / 8;
            }
            at += 8;
        }
        at
    }

    #[inline(always)]
    pub fn sees(&self, at: usize, bytes: &[u8]) -> bool {
        bytes.iter().zip(at..).all(|(&byte, at)| self.get(at) == Some(byte))
    }

    /// `word` is in lower case, and its letters match in either.
    #[inline(always)]
    pub fn sees_word(&self, at: usize, word: &[u8]) -> bool {
        let case_bit = |byte: u8| if byte.is_ascii_lowercase() { 0x20 } else { 0 };
        word.iter().zip(at..).all(|(&byte, at)| self.byte(at) | case_bit(byte) == byte)
    }

    /// Where the line ends: at its LF, or with the text.
    pub fn line_end(&self, at: usize) -> usize {
        self.run(at, |byte| byte != b'\n')
    }
}
