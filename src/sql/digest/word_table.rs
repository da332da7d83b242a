//! A perfect hash table of a few words, which is built when compiling.

use crate::support::perfect_hash::PerfectHash;

/// Each word has a number. Number 0 is for all other words.
pub(super) struct WordTable<T> {
    numbers: PerfectHash<1024>,
    keys: [u64; 128],
    /// The bytes after the first eight.
    tails: [u64; 128],
    values: [T; 128],
}

impl<T: Copy> WordTable<T> {
    /// Each list has words in lower case, with one space between them. A word is known by its length
    /// and its first 16 bytes.
    pub const fn new(other: T, mut lists: &[(T, &str)]) -> Self {
        let (mut keys, mut tails, mut values, mut count) = ([0; _], [0; _], [other; _], 1);
        while let [(value, words), rest @ ..] = lists {
            let (mut word, mut length, mut at) = ([0; 16], 0, 0);
            while at <= words.len() {
                if at == words.len() || words.as_bytes()[at] == b' ' {
                    (keys[count], tails[count], values[count]) =
                        (key(&word, length), tail(&word, length), *value);
                    (count, length) = (count + 1, 0);
                } else {
                    if length < word.len() {
                        word[length] = words.as_bytes()[at];
                    }
                    length += 1;
                }
                at += 1;
            }
            lists = rest;
        }
        Self { numbers: PerfectHash::of(keys.split_at(count).0), keys, tails, values }
    }

    /// The value of any word that is not in the table.
    #[inline(always)]
    pub fn other(&self) -> T {
        self.values[0]
    }

    /// The value of the word that 16 bytes start with, in any case. It takes one probe.
    #[inline(always)]
    pub fn find(&self, bytes: &[u8; 16], length: usize) -> T {
        let key = key(bytes, length);
        let number = self.numbers.number_of(key) % self.keys.len();
        let is_found =
            self.keys[number] == key && (length < 8 || self.tails[number] == tail(bytes, length));
        self.values[if is_found { number } else { 0 }]
    }
}

/// Up to eight bytes with the bit of lower case set, plus the length and any tail.
#[inline(always)]
const fn key(bytes: &[u8; 16], length: usize) -> u64 {
    let key = lower(u128::from_le_bytes(*bytes) as u64, length).wrapping_add(length as u64);
    if length < 8 { key } else { key.wrapping_add(tail(bytes, length)) }
}

#[inline(always)]
const fn tail(bytes: &[u8; 16], length: usize) -> u64 {
    lower((u128::from_le_bytes(*bytes) >> 64) as u64, length.saturating_sub(8))
}

#[inline(always)]
const fn lower(bytes: u64, length: usize) -> u64 {
    let lower = bytes | u64::from_le_bytes([0x20; 8]);
    if length < 8 { lower & !(u64::MAX << (8 * length)) } else { lower }
}
