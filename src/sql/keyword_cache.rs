//! Settles whether nearly any name is a keyword with one probe and no branch.

use std::hint::select_unpredictable;

use super::token::TokenType;
use crate::error::Result;
use crate::support::const_table;

const IDENTIFIER: i32 = TokenType::Identifier as i32;
/// The answer when only the full table knows.
pub(super) const UNSURE: i32 = i32::MIN;

const SLOTS_PER_WORD: usize = 8;
const MAX_SLOTS: usize = 1 << 16;
const HASH_ATTEMPTS: usize = 16;

/// The first 16 bytes of a token, without the case bit, then zeros. Clearing that bit makes no byte
/// of a token zero, and keeps nearly all tokens distinct.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Key([u64; 2]);

impl Key {
    const NONE: Self = Self([0; 2]);

    #[inline(always)]
    pub fn at(text: &[u8], start: usize, length: usize) -> Self {
        static KEPT_BITS: [u128; 17] = const_table!(length in ..17 => {
            u128::from_ne_bytes([!0x20; 16]) & !u128::MAX.unbounded_shl(8 * length as u32)
        });
        let whole = text.windows(16).nth(start).and_then(<[u8]>::first_chunk);
        let bytes = match whole {
            Some(bytes) => u128::from_le_bytes(*bytes),
            None => last_bytes(text, start),
        };
        let key = bytes & KEPT_BITS[length.min(16)];
        Self([key as u64, (key >> 64) as u64])
    }

    /// Whether no other token has this word's key.
    fn is_sure(word: &[u8]) -> bool {
        word.len() < 16 && word.iter().all(|&byte| byte.is_ascii() && !b"^~`@".contains(&byte))
    }
}

/// The fewer than 16 bytes from `start` on.
#[cold]
fn last_bytes(text: &[u8], start: usize) -> u128 {
    match text.last_chunk() {
        Some(bytes) => {
            u128::from_le_bytes(*bytes).unbounded_shr(8 * (start + 16 - text.len()) as u32)
        }
        None => text[start..].iter().rev().fold(0, |bytes, &byte| bytes << 8 | u128::from(byte)),
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Slot {
    key: Key,
    on_match: i32,
    otherwise: i32,
}

impl Slot {
    const EMPTY: Self = Self { key: Key::NONE, on_match: IDENTIFIER, otherwise: IDENTIFIER };
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cache {
    /// None, or a power of two.
    slots: Vec<Slot>,
    multiplier: u64,
    /// No two words share a slot.
    pub is_exact: bool,
}

/// A cache that has slots, in a form that stays in registers.
#[derive(Clone, Copy)]
pub(super) struct Filled<'a> {
    slots: &'a [Slot],
    multiplier: u64,
}

impl Filled<'_> {
    #[inline(always)]
    fn index(self, Key([low, high]): Key) -> usize {
        let hash = (low ^ high.rotate_left(3)).wrapping_mul(self.multiplier);
        (hash >> 48) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn probe(self, key: Key) -> i32 {
        let slot = &self.slots[self.index(key)];
        let difference = (slot.key.0[0] ^ key.0[0]) | (slot.key.0[1] ^ key.0[1]);
        select_unpredictable(difference == 0, slot.on_match, slot.otherwise)
    }
}

impl Cache {
    #[inline(always)]
    pub fn filled(&self) -> Option<Filled<'_>> {
        (!self.slots.is_empty())
            .then_some(Filled { slots: &self.slots, multiplier: self.multiplier })
    }

    /// True if it grew, and so needs a `refill`.
    pub fn make_room(&mut self, words: usize) -> Result<bool> {
        let wanted = (words.min(MAX_SLOTS / SLOTS_PER_WORD) * SLOTS_PER_WORD).next_power_of_two();
        let missing = wanted - self.slots.len();
        self.slots.try_reserve_exact(missing)?;
        self.slots.resize(wanted, Slot::EMPTY);
        Ok(missing > 0)
    }

    pub fn insert(&mut self, word: &[u8], code: i32) {
        if matches!(word, [symbol] if symbol.is_ascii_punctuation() && !b"_$".contains(symbol)) {
            return; // Never asked for.
        }
        let key = Key::at(word, 0, word.len());
        let Some(index) = self.filled().map(|cache| cache.index(key)) else { return };
        let slot = &mut self.slots[index];
        if slot.key == Key::NONE {
            (slot.key, slot.on_match) = (key, if Key::is_sure(word) { code } else { UNSURE });
        } else if slot.key != key {
            slot.otherwise = UNSURE;
            self.is_exact = false;
        }
    }

    /// Tries a few hash functions for one that gives each word its own slot.
    pub fn refill<'a>(&mut self, words: impl Iterator<Item = (&'a [u8], i32)> + Clone) {
        for _ in 0..HASH_ATTEMPTS {
            self.multiplier = (self.multiplier | 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            self.slots.fill(Slot::EMPTY);
            self.is_exact = true;
            words.clone().for_each(|(word, code)| self.insert(word, code));
            if self.is_exact {
                return;
            }
        }
    }
}
