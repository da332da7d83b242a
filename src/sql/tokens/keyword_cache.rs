//! Settles whether nearly any name is a keyword with one probe and no branch.

use std::hint::select_unpredictable;

use crate::error::Result;
use crate::sql::token::TokenType;
use crate::support::{const_table, rarely};

const IDENTIFIER: i32 = TokenType::Identifier as i32;
/// The answer when only the full table knows.
pub(super) const UNSURE: i32 = -1000;

const SLOTS_PER_WORD: usize = 8;
const MAX_SLOTS: usize = 1 << 16;
const PROBES: usize = 4;
const HASH_ATTEMPTS: usize = 16;

/// The first 16 bytes of a token, without the case bit, then zeros. Clearing that bit makes no byte
/// of a token zero, and keeps nearly all tokens distinct.
#[derive(Clone, Copy)]
pub(super) struct Key {
    bytes: u128,
    /// The number of those zeros.
    zeros: usize,
}

impl Key {
    #[inline(always)]
    pub fn at(text: &[u8], start: usize, length: usize) -> Self {
        static KEPT_BITS: [u128; 17] = const_table!(zeros in ..17 => u128::from_le_bytes([!0x20; _]).unbounded_shr(8 * zeros as u32));
        let bytes = match text.get(start..start + 16) {
            Some(bytes) => u128::from_le_bytes(bytes.try_into().expect("there are 16")),
            None => last_bytes(text, start),
        };
        let zeros = 16_usize.saturating_sub(length);
        Self { bytes: bytes & KEPT_BITS[zeros], zeros }
    }

    /// Whether no other token has this word's key.
    fn is_sure(word: &[u8]) -> bool {
        word.len() < 16 && word.iter().all(|&byte| byte.is_ascii() && !b"^~`@".contains(&byte))
    }
}

/// The fewer than 16 bytes from `start` on.
#[inline(always)]
fn last_bytes(text: &[u8], start: usize) -> u128 {
    rarely();
    match text.last_chunk() {
        Some(bytes) => {
            u128::from_le_bytes(*bytes).unbounded_shr(8 * (start + 16 - text.len()) as u32)
        }
        None => text[start..].iter().rev().fold(0, |bytes, &byte| bytes << 8 | u128::from(byte)),
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Entry {
    key: u128,
    /// `on_match` and `otherwise`. Given two fields, the compiler would load one after comparing.
    codes: u64,
}

impl Entry {
    const EMPTY: Self = Self::new(0, IDENTIFIER, IDENTIFIER);

    const fn new(key: u128, on_match: i32, otherwise: i32) -> Self {
        Self { key, codes: on_match as u32 as u64 | (otherwise as u64) << 32 }
    }

    #[inline(always)]
    fn on_match(&self) -> i32 {
        self.codes as i32
    }

    /// `UNSURE` if some word found this slot taken, and went on to the next.
    #[inline(always)]
    fn otherwise(&self) -> i32 {
        (self.codes >> 32) as i32
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Cache {
    /// None, or a power of two.
    slots: Vec<Entry>,
    multiplier: u64,
    /// No two words share a slot.
    pub is_exact: bool,
}

/// A cache that has slots, in a form that stays in registers.
#[derive(Clone, Copy)]
pub(super) struct Filled<'a> {
    slots: &'a [Entry],
    multiplier: u64,
}

impl Filled<'_> {
    #[inline(always)]
    fn index(self, key: Key) -> usize {
        let hash = (key.bytes as u64).wrapping_add(key.zeros as u64).wrapping_mul(self.multiplier);
        (hash >> 48) as usize & (self.slots.len() - 1)
    }

    #[inline(always)]
    pub fn probe(self, key: Key) -> i32 {
        let slot = &self.slots[self.index(key)];
        select_unpredictable(key.bytes == slot.key, slot.on_match(), slot.otherwise())
    }

    /// `probe` for a word that may have gone on to a later slot.
    #[inline(always)]
    pub fn probe_further(self, key: Key) -> i32 {
        for slot in self.slots[self.index(key)..].iter().take(PROBES) {
            if key.bytes == slot.key {
                return slot.on_match();
            } else if slot.otherwise() != UNSURE {
                return IDENTIFIER;
            }
        }
        UNSURE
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
        self.slots.resize(wanted, Entry::EMPTY);
        Ok(missing > 0)
    }

    pub fn insert(&mut self, word: &[u8], code: i32) {
        if matches!(word, [symbol] if symbol.is_ascii_punctuation() && !b"_$".contains(symbol)) {
            return; // Never asked for.
        }
        let key = Key::at(word, 0, word.len());
        let Some(index) = self.filled().map(|cache| cache.index(key)) else { return };
        for slot in self.slots[index..].iter_mut().take(PROBES) {
            if slot.key == Entry::EMPTY.key {
                let on_match = if Key::is_sure(word) { code } else { UNSURE };
                *slot = Entry::new(key.bytes, on_match, IDENTIFIER);
            }
            if key.bytes == slot.key {
                return;
            }
            (*slot, self.is_exact) = (Entry::new(slot.key, slot.on_match(), UNSURE), false);
        }
    }

    /// Tries a few hash functions for one that gives each word its own slot.
    pub fn refill<'a>(&mut self, words: impl Iterator<Item = (&'a [u8], i32)> + Clone) {
        for _ in 0..HASH_ATTEMPTS {
            self.multiplier = (self.multiplier | 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            self.slots.fill(Entry::EMPTY);
            self.is_exact = true;
            words.clone().for_each(|(word, code)| self.insert(word, code));
            if self.is_exact {
                return;
            }
        }
    }
}
