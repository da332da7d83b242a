//! The part of the input that is in memory.

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub text: &'a [u8],
    /// The offset of its first byte.
    pub base: u64,
    /// Whether the input ends with it.
    pub is_final: bool,
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn whole(text: &'a [u8]) -> Self {
        Self { text, base: 0, is_final: true }
    }

    /// The offsets must be in view.
    #[inline(always)]
    pub fn part(&self, offsets: std::ops::Range<u64>) -> &'a [u8] {
        &self.text[self.index(offsets.start)..self.index(offsets.end)]
    }

    #[inline(always)]
    pub fn offset(&self, at: usize) -> u64 {
        self.base + at as u64
    }

    /// The offset must be in view.
    #[inline(always)]
    pub fn index(&self, offset: u64) -> usize {
        (offset - self.base) as usize
    }
}
