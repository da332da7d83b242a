//! A perfect hash of a few keys, which is found when compiling.

/// `SLOTS` is a power of two.
pub(crate) struct PerfectHash<const SLOTS: usize> {
    multiplier: u64,
    /// Each key's number is in a slot of its own. The other slots have 0.
    numbers: [u8; SLOTS],
}

impl<const SLOTS: usize> PerfectHash<SLOTS> {
    /// A key's number is its index, and the first entry is no key. Multipliers are tried until no two
    /// keys share a slot.
    pub const fn of(keys: &[u64]) -> Self {
        let (mut hash, mut number) = (Self { multiplier: 1, numbers: [0; _] }, 0);
        while number < keys.len() {
            let slot = hash.slot_of(keys[number]);
            assert!(
                number == 0 || keys[hash.numbers[slot] as usize] != keys[number],
                "a key repeats"
            );
            if number == 0 || hash.numbers[slot] != 0 {
                hash.multiplier = hash.multiplier.wrapping_mul(0x9E37_79B9_7F4A_7C15);
                (hash.numbers, number) = ([0; _], 1);
            } else {
                (hash.numbers[slot], number) = (number as u8, number + 1);
            }
        }
        hash
    }

    /// For any other key it gives 0, or the number of a key that differs.
    #[inline(always)]
    pub fn number_of(&self, key: u64) -> usize {
        usize::from(self.numbers[self.slot_of(key)])
    }

    #[inline(always)]
    const fn slot_of(&self, key: u64) -> usize {
        (key.wrapping_mul(self.multiplier) >> (64 - SLOTS.ilog2())) as usize
    }
}
