//! What a digest knows of each 64 bytes of a query, as masks.

use std::cell::Cell;

/// Rules edit the masks while they walk over them, so each is a `Cell`.
#[derive(Clone, Default)]
pub(super) struct Mask(Cell<u64>);

impl Mask {
    #[inline(always)]
    pub fn get(&self) -> u64 {
        self.0.get()
    }

    #[inline(always)]
    pub fn set(&self, bits: u64) {
        self.0.set(bits);
    }

    #[inline(always)]
    pub fn add(&self, bits: u64) {
        self.set(self.get() | bits);
    }

    #[inline(always)]
    pub fn remove(&self, bits: u64) {
        self.set(self.get() & !bits);
    }
}

/// A token's bit is that of its first byte.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct BlockMasks {
    /// All tokens. Comments and hints are none.
    pub starts: Mask,
    /// The byte after each token.
    pub ends: Mask,
    /// The tokens that become `?` in the text and in the form.
    pub values: Mask,
    /// The tokens that become `?` in the form alone, such as parameters.
    pub marks: Mask,
    /// Keywords, and names that have no quotes and follow no dot.
    pub words: Mask,
    pub quoted_names: Mask,
    pub nulls: Mask,
    /// With brackets.
    pub openers: Mask,
    pub closers: Mask,
    pub commas: Mask,
    pub semicolons: Mask,
    /// Brackets, `::` and `@`, among other rare tokens.
    pub rare: Mask,
    /// The tokens where a value may be more or less than one token, among others.
    pub value_cues: Mask,
    /// The tokens that may start a list, among others.
    pub list_cues: Mask,
    /// The bytes that the text and the form leave out, such as those of repeated rows.
    pub dropped: Mask,
    /// The quotes that the group's form leaves out.
    pub dropped_quotes: Mask,
}

impl BlockMasks {
    /// The tokens that stand for a value, if they are all of a list's member.
    #[inline(always)]
    pub fn atoms(&self) -> u64 {
        self.values.get() | self.marks.get() | self.nulls.get()
    }

    #[inline(always)]
    pub fn openers_and_closers(&self) -> u64 {
        self.openers.get() | self.closers.get()
    }

    /// The tokens that part a query into lists and statements.
    #[inline(always)]
    pub fn punctuation(&self) -> u64 {
        self.openers_and_closers() | self.commas.get() | self.semicolons.get()
    }

    #[inline(always)]
    pub fn clear(&self) {
        self.remove_from_classes(!0);
        for mask in [&self.starts, &self.ends, &self.dropped, &self.dropped_quotes] {
            mask.set(0);
        }
    }

    /// Takes these tokens out of every class, and leaves their starts.
    #[inline(always)]
    pub fn remove_from_classes(&self, tokens: u64) {
        let Self { values, marks, words, quoted_names, nulls, openers, closers, commas, .. } = self;
        for class in [values, marks, words, quoted_names, nulls, openers, closers, commas] {
            class.remove(tokens);
        }
        for others in [&self.semicolons, &self.rare, &self.value_cues, &self.list_cues] {
            others.remove(tokens);
        }
    }
}

/// An addition's carry from one block to the next. It is 0 or 1.
#[derive(Default)]
pub(super) struct Carry(u64);

impl Carry {
    /// The token after each of some `tokens`. The carry walks over the bytes that start none:
    ///
    /// ```text
    /// text         a b   = 1
    /// !starts      . 1 1 . .
    /// tokens << 1  . 1 . . .
    /// sum          . . . 1 .
    /// ```
    #[inline(always)]
    pub fn next_tokens(&mut self, tokens: u64, starts: u64) -> u64 {
        let (sum, overflows) = (!starts).overflowing_add((tokens << 1) + self.0);
        self.0 = (tokens >> 63) + u64::from(overflows);
        sum & starts
    }

    /// Of the `later_bytes`, which are all but the first of any token, those of some `tokens`. The sum
    /// clears the bits that it walks over.
    #[inline(always)]
    pub fn later_bytes_of(&mut self, tokens: u64, later_bytes: u64) -> u64 {
        let (sum, overflows) = (later_bytes | tokens).overflowing_add(tokens | self.0);
        self.0 = overflows.into();
        later_bytes & !sum
    }

    /// The bytes of all tokens. A token from bit 1 up to bit 4 gives 0b10000 - 0b10 = 0b01110.
    #[inline(always)]
    pub fn token_bytes(&mut self, block: &BlockMasks) -> u64 {
        let bytes = block.ends.get().wrapping_sub(block.starts.get()).wrapping_sub(self.0);
        self.0 = bytes >> 63;
        bytes
    }
}
