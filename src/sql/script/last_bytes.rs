//! The last bytes of a text that has gone by in parts.

/// Enough to tell whether a statement opens or closes a dump.
const BYTES: usize = 128;

#[derive(Clone, Copy)]
pub(in crate::sql) struct LastBytes {
    bytes: [u8; BYTES],
    length: usize,
}

impl LastBytes {
    pub const EMPTY: Self = Self { bytes: [0; _], length: 0 };

    #[inline]
    pub fn clear(&mut self) {
        self.length = 0;
    }

    /// What would be kept of a text.
    #[inline]
    pub fn of(text: &[u8]) -> &[u8] {
        &text[text.len().saturating_sub(BYTES)..]
    }

    #[inline(never)]
    pub fn push(&mut self, text: &[u8]) {
        let text = Self::of(text);
        self.bytes.copy_within(text.len().., 0);
        self.bytes[BYTES - text.len()..].copy_from_slice(text);
        self.length = BYTES.min(self.length + text.len());
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes[BYTES - self.length..]
    }
}
