//! A short text that a script chooses, to end its statements or its data.

/// MySQL's client keeps 15 bytes of a delimiter.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) struct Marker {
    bytes: [u8; 15],
    length: u8,
}

impl Marker {
    pub(super) fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; 15];
        let length = text.len().min(bytes.len());
        bytes[..length].copy_from_slice(&text[..length]);
        (length > 0).then_some(Self { bytes, length: length as u8 })
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

/// A command's first argument: a word, or what is quoted.
pub(super) fn first_argument(arguments: &[u8]) -> &[u8] {
    let (ender, text) = match arguments.trim_ascii() {
        [quote @ (b'\'' | b'"' | b'`'), rest @ ..] => (*quote, rest),
        words => (b' ', words),
    };
    text.split(|&byte| byte == ender).next().unwrap_or_default()
}
