//! A perfect hash table of a few words, which is built when compiling.

use std::hint::select_unpredictable;

use crate::support::const_table;

/// Each word has a slot of its own, which holds its number. Number 0 is for all other words.
pub(super) struct WordTable<T> {
    multiplier: u64,
    slots: [u8; 2048],
    /// Each word's bytes with the bit of lower case set, and zeros after them.
    keys: [u128; 128],
    values: [T; 128],
}

impl<T: Copy> WordTable<T> {
    /// Each list has words of under 16 bytes, in lower case, with one space between them.
    pub const fn new(other: T, lists: &[(T, &str)]) -> Self {
        let mut table = Self { multiplier: 1, slots: [0; _], keys: [0; _], values: [other; _] };
        let (mut count, mut list) = (1, 0);
        while list < lists.len() {
            let ((value, words), mut at, mut length) = (lists[list], 0, 0);
            while at <= words.len() {
                if at == words.len() || words.as_bytes()[at] == b' ' {
                    (table.values[count], count, length) = (value, count + 1, 0);
                } else {
                    table.keys[count] |= ((words.as_bytes()[at] | 0x20) as u128) << (8 * length);
                    length += 1;
                }
                at += 1;
            }
            list += 1;
        }
        // Multipliers are tried until no two words share a slot.
        let mut word = 0;
        while word < count {
            let slot = table.slot_of(table.keys[word]);
            if word == 0 || table.slots[slot] != 0 {
                (table.multiplier, table.slots, word) =
                    (table.multiplier.wrapping_mul(0x9E37_79B9_7F4A_7C15), [0; _], 1);
            } else {
                (table.slots[slot], word) = (word as u8, word + 1);
            }
        }
        table
    }

    /// The value of any word that is not in the table.
    #[inline(always)]
    pub fn other(&self) -> T {
        self.values[0]
    }

    /// The value of the word that 16 bytes start with, in any case. It takes one probe, and no branch.
    #[inline(always)]
    pub fn find(&self, bytes: &[u8; 16], length: usize) -> T {
        static KEPT: [u128; 17] =
            const_table!(length in ..17 => !u128::MAX.unbounded_shl(8 * length as u32));
        let lower = u128::from_le_bytes(*bytes) | u128::from_le_bytes([0x20; 16]);
        let key = lower & KEPT[length.min(16)];
        let number = usize::from(self.slots[self.slot_of(key)]) % self.keys.len();
        self.values[select_unpredictable(self.keys[number] == key, number, 0)]
    }

    #[inline(always)]
    const fn slot_of(&self, key: u128) -> usize {
        ((key as u64).wrapping_add((key >> 64) as u64).wrapping_mul(self.multiplier) >> 53) as usize
    }
}
