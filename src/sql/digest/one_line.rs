//! Makes text safe on one line of a log.

use crate::error::Result;

/// With no early exit, the loop is vectorised.
#[inline(always)]
pub(super) fn is_plain(text: &[u8]) -> bool {
    text.iter().fold(true, |all, byte| all & (b' '..=b'~').contains(byte))
}

/// Control characters, line separators, marks that reorder text, and bytes that are not UTF-8 become
/// `\xNN` for each byte.
pub(super) fn append(text: &[u8], out: &mut Vec<u8>) -> Result<()> {
    let escape = |bytes: &[u8], out: &mut Vec<u8>| {
        for &byte in bytes {
            let [high, low] =
                [byte >> 4, byte & 15].map(|digit| b"0123456789ABCDEF"[usize::from(digit)]);
            out.extend([b'\\', b'x', high, low]);
        }
    };
    for chunk in text.utf8_chunks() {
        for (at, character) in chunk.valid().char_indices() {
            let bytes = &chunk.valid().as_bytes()[at..][..character.len_utf8()];
            out.try_reserve(16)?;
            match character {
                '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => escape(bytes, out),
                _ if character.is_control() => escape(bytes, out),
                _ => out.extend_from_slice(bytes),
            }
        }
        out.try_reserve(16)?;
        escape(chunk.invalid(), out);
    }
    Ok(())
}

/// The longest start of some UTF-8 that has whole characters and at most `limit` bytes.
#[inline]
pub(super) fn length_within(text: &[u8], limit: usize) -> usize {
    (0..=limit.min(text.len()))
        .rfind(|&end| text.get(end).is_none_or(|&byte| byte & 0xC0 != 0x80))
        .unwrap_or(0)
}
