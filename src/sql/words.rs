//! Compares a token with the few words that some rule knows.

/// `word` is in lower case.
#[inline]
pub(super) fn is(token: &[u8], word: &str) -> bool {
    token.len() == word.len()
        && token.iter().zip(word.bytes()).all(|(byte, known)| byte.to_ascii_lowercase() == known)
}

#[inline(never)]
pub(super) fn is_any(token: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| is(token, word))
}
