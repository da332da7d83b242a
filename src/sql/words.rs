//! Compares a token with the few words that some rule knows.

/// Whether a byte is a letter, a digit, `_`, or part of a character past ASCII.
#[inline(always)]
pub(super) const fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// `word` is in lower case.
#[inline]
pub(super) fn is(token: &[u8], word: &str) -> bool {
    token.len() == word.len() && is_lower_case_of(token, word.as_bytes())
}

/// Spaces part the words. An array would cost a program 40 bytes for each.
#[inline(never)]
pub(super) fn is_any(token: &[u8], words: &str) -> bool {
    let mut rest = words.as_bytes();
    while let Some((word, after)) = rest.split_at_checked(token.len()) {
        if after.first().is_none_or(|&byte| byte == b' ')
            && is_lower_case_of(token, word)
            && !word.contains(&b' ')
        {
            return true;
        }
        rest = &rest
            [rest.iter().position(|&byte| byte == b' ').map_or(rest.len(), |space| space + 1)..];
        if rest.is_empty() {
            break;
        }
    }
    false
}

/// Whether a keyword cannot end a statement. After `AS` or a dot, any word is a name.
pub(super) fn wants_more(before: &[u8], word: &[u8]) -> bool {
    is_any(word, "where from into and or by join having")
        && !is(before, "as")
        && !before.ends_with(b".")
}

#[inline(always)]
fn is_lower_case_of(token: &[u8], word: &[u8]) -> bool {
    token.iter().zip(word).all(|(byte, &known)| byte.to_ascii_lowercase() == known)
}

/// Whether a text has a phrase anywhere. `phrase` is in lower case.
#[inline(never)]
pub(super) fn contains(text: &[u8], phrase: &str) -> bool {
    let [first, middle, last] = [0, phrase.len() / 2, phrase.len() - 1].map(|at| {
        let wanted = phrase.as_bytes()[at] | 0x20;
        text.get(at..).unwrap_or_default().iter().map(move |byte| byte | 0x20 == wanted)
    });
    // With no early exit, the first loop is vectorised.
    first.zip(middle).zip(last).fold(false, |any, ((a, b), c)| any | (a & b & c))
        && text.windows(phrase.len()).any(|part| is(part, phrase))
}
