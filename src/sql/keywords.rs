//! A set of keywords: a hash table of all of them, behind a cache that settles nearly every
//! identifier with one probe and no branch.

use std::ffi::c_int;
use std::hash::{BuildHasher, Hasher};
use std::hint::select_unpredictable;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::rules::is_ascii_word_byte;
use super::window::Window;
use crate::error::{Error, Result, Status};
use crate::memory::copied;
use crate::table::const_table;
use crate::token::TokenType;

const IDENTIFIER: c_int = TokenType::Identifier as c_int;
/// The cache's answer when only the hash table knows.
const UNSURE: c_int = c_int::MIN;

const SLOTS_PER_WORD: usize = 8;
const MAX_SLOTS: usize = 1 << 16;
const HASH_ATTEMPTS: usize = 16;

/// Words with their codes. ASCII case is ignored. Once filled, one set serves many threads.
#[derive(Clone, Debug, Default)]
pub struct Keywords {
    words: HashTable<(Vec<u8>, c_int)>,
    hasher: DefaultHashBuilder,
    cache: Cache,
}

impl Keywords {
    /// Adds a word. An empty or duplicate word, or a negative code, is refused.
    pub fn add(&mut self, word: &[u8], code: c_int) -> Result<()> {
        if word.is_empty() {
            return Err(Error::invalid("the keyword is empty"));
        }
        if code < 0 {
            return Err(Error::invalid(format!("a keyword's code must be 0 or more, not {code}")));
        }
        if self.find(word).is_some() {
            let word = String::from_utf8_lossy(&word[..word.len().min(100)]);
            return Err(Error::new(Status::Duplicate, format!("duplicate keyword {word:?}")));
        }

        // All that can fail comes first, so that a failure leaves the set as it was.
        let copy = copied(word)?;
        let rehash = |(word, _): &(Vec<u8>, c_int)| hash(&self.hasher, word);
        self.words.try_reserve(1, rehash).map_err(|_| Error::out_of_memory())?;
        let has_grown = self.cache.make_room(self.words.len() + 1)?;

        self.words.insert_unique(hash(&self.hasher, word), (copy, code), rehash);
        let was_exact = self.cache.is_exact;
        self.cache.insert(word, code);
        if has_grown || was_exact && !self.cache.is_exact {
            self.cache.refill(&self.words);
        }
        Ok(())
    }

    /// The word's code, if it is in the set.
    pub fn find(&self, word: &[u8]) -> Option<c_int> {
        let is_word = |(known, _): &(Vec<u8>, c_int)| known.eq_ignore_ascii_case(word);
        self.words.find(hash(&self.hasher, word), is_word).map(|&(_, code)| code)
    }

    /// The token type of any identifier.
    #[cold]
    #[inline(never)]
    pub(super) fn type_of(&self, word: &[u8]) -> c_int {
        self.find(word).unwrap_or(IDENTIFIER)
    }

    /// The token type of an ASCII identifier in a window.
    #[inline(always)]
    pub(super) fn type_of_ascii(&self, window: Window<'_>, start: u32, length: usize) -> c_int {
        match self.cache.probe(Key::new(window.sixteen_from(start), length)) {
            UNSURE => self.type_of(&window.block()[start as usize..][..length]),
            r#type => r#type,
        }
    }
}

fn hash(hasher: &DefaultHashBuilder, word: &[u8]) -> u64 {
    let mut state = hasher.build_hasher();
    for group in word.chunks(8) {
        let fold = |packed, byte: &u8| packed << 8 | u64::from(byte.to_ascii_uppercase());
        state.write_u64(group.iter().fold(0, fold));
    }
    state.finish()
}

/// The first 16 bytes of an ASCII identifier, without the case bit, then zeros. Clearing that bit
/// keeps digits and the underscore distinct, and makes none of them zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Key([u64; 2]);

impl Key {
    const NONE: Self = Self([0; 2]);

    #[inline(always)]
    fn new(bytes: &[u8; 16], length: usize) -> Self {
        static KEPT_BITS: [u128; 64] = const_table!(length in ..64 => {
            u128::from_ne_bytes([!0x20; 16]) & !u128::MAX.unbounded_shl(8 * length as u32)
        });
        let key = u128::from_le_bytes(*bytes) & KEPT_BITS[length % 64];
        Self([key as u64, (key >> 64) as u64])
    }
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Slot {
    key: Key,
    on_match: c_int,
    otherwise: c_int,
}

impl Slot {
    const EMPTY: Self = Self { key: Key::NONE, on_match: IDENTIFIER, otherwise: IDENTIFIER };
}

#[derive(Clone, Debug, Default)]
struct Cache {
    /// None, or a power of two.
    slots: Vec<Slot>,
    multiplier: u64,
    /// No two words share a slot.
    is_exact: bool,
}

impl Cache {
    #[inline(always)]
    fn index(&self, Key([low, high]): Key) -> usize {
        let hash = (low ^ high.rotate_left(3)).wrapping_mul(self.multiplier);
        (hash >> 48) as usize & self.slots.len().wrapping_sub(1)
    }

    #[inline(always)]
    fn probe(&self, key: Key) -> c_int {
        self.slots.get(self.index(key)).map_or(IDENTIFIER, |slot| {
            let difference = (slot.key.0[0] ^ key.0[0]) | (slot.key.0[1] ^ key.0[1]);
            select_unpredictable(difference == 0, slot.on_match, slot.otherwise)
        })
    }

    /// True if it grew, and so needs a `refill`.
    fn make_room(&mut self, words: usize) -> Result<bool> {
        let wanted = (words.min(MAX_SLOTS / SLOTS_PER_WORD) * SLOTS_PER_WORD).next_power_of_two();
        let missing = wanted - self.slots.len();
        self.slots.try_reserve_exact(missing)?;
        self.slots.resize(wanted, Slot::EMPTY);
        Ok(missing > 0)
    }

    fn insert(&mut self, word: &[u8], code: c_int) {
        if !word.iter().all(|&byte| is_ascii_word_byte(byte)) {
            return;
        }
        let mut start = [0; 16];
        let length = word.len().min(16);
        start[..length].copy_from_slice(&word[..length]);
        let key = Key::new(&start, length);
        let index = self.index(key);
        let slot = &mut self.slots[index];
        if slot.key == Key::NONE {
            // A full key may be only the start of a longer identifier.
            (slot.key, slot.on_match) = (key, if length < 16 { code } else { UNSURE });
        } else if slot.key != key {
            slot.otherwise = UNSURE;
            self.is_exact = false;
        }
    }

    /// Tries a few hash functions for one that gives each word its own slot.
    fn refill(&mut self, words: &HashTable<(Vec<u8>, c_int)>) {
        for _ in 0..HASH_ATTEMPTS {
            self.multiplier = (self.multiplier | 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            self.slots.fill(Slot::EMPTY);
            self.is_exact = true;
            words.iter().for_each(|(word, code)| self.insert(word, *code));
            if self.is_exact {
                return;
            }
        }
    }
}
