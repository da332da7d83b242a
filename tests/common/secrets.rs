//! Queries with a marker in each value and comment, which no digest may show.

#![allow(dead_code, reason = "each program uses a part")]

use lime_simd::Backend;
use lime_simd::sql::{
    Dialect, Digest, DigestOptions, Digester, Options, Sql, TokenKind, TokenType,
};

/// Nothing else in these queries has a `7` or a `Z`.
pub fn has_marker(text: &str) -> bool {
    text.contains(['7', 'Z'])
}

/// What could be taken for a marker goes first, as does a byte that would be written as `\x7F`.
pub fn marked(dialect: Dialect, query: &[u8]) -> Vec<u8> {
    use TokenType::*;
    let mut query: Vec<_> = query
        .iter()
        .map(|&byte| match byte {
            b'7' => b'6',
            b'Z' | b'z' => b'y',
            b' '..=b'~' | b'\t' | b'\n' | b'\r' => byte,
            _ => b'w',
        })
        .collect();
    for (kind, start, length) in tokens_of(dialect, &query).into_iter().rev() {
        let text = &query[start..start + length];
        let (at, marker): (_, &[u8]) = match kind {
            // More digits than a position or a length has.
            TokenKind::Plain(Integer) if text.iter().all(u8::is_ascii_digit) => (length, b"00007"),
            TokenKind::Plain(String) if text[0] == b'\'' => (1, b"Z "),
            TokenKind::Plain(Comment) => (if text[0] == b'#' { 1 } else { 2 }, b" Z "),
            _ => continue,
        };
        query.splice(start + at..start + at, marker.iter().copied());
    }
    // A marker in a setting's value changes the mode, and later markers may then be in names.
    for (kind, start, length) in tokens_of(dialect, &query) {
        if matches!(kind, TokenKind::Plain(Identifier | DquoteId | BacktickId)) {
            let name = query[start..start + length].iter_mut();
            name.filter(|byte| matches!(byte, b'7' | b'Z')).for_each(|byte| *byte -= 1);
        }
    }
    query
}

/// The kind, offset and length of each token and comment.
fn tokens_of(dialect: Dialect, query: &[u8]) -> Vec<(TokenKind, usize, usize)> {
    let options = Options { comments: true, client_rules: false, ..Options::default() };
    let tokens = Sql::new(dialect).with_options(options).tokens(query).map(Result::unwrap);
    tokens.map(|token| (token.kind, token.offset as usize, token.text.len())).collect()
}

pub fn assert_hidden(digest: &Digest<'_>, query: &[u8]) {
    let mut texts =
        [digest.text(), digest.summary(), digest.operation()].into_iter().chain(digest.tables());
    assert!(!texts.any(has_marker), "\"{}\" leaks in {}", query.escape_ascii(), digest.text());
}

/// For any bytes: no marker shows, all backends agree, and the text is one line.
pub fn check_any(backends: &[Backend], dialect: Dialect, bytes: &[u8], placeholders: bool) {
    let options =
        DigestOptions { summary: true, spans: true, placeholders, ..DigestOptions::default() };
    let digests = |query: &[u8]| {
        let mut plain =
            Digester::new(dialect, DigestOptions { placeholders, ..DigestOptions::default() })
                .unwrap();
        let plain = plain.digest(query).unwrap();
        assert!(!plain.text().contains(char::is_control), "{}", plain.text());
        for &backend in backends {
            let mut digester = Digester::on(backend, dialect, options).unwrap();
            let digest = digester.digest(query).unwrap();
            assert_eq!(
                (digest.text(), digest.fingerprint, digest.is_broken),
                (plain.text(), plain.fingerprint, plain.is_broken),
                "\"{}\"",
                query.escape_ascii()
            );
            assert!(
                digest.spans.is_sorted_by(|a, b| a.offset + a.length <= b.offset),
                "\"{}\"",
                query.escape_ascii()
            );
        }
    };
    digests(bytes);
    let query = marked(dialect, bytes);
    digests(&query);
    assert_hidden(
        &Digester::new(dialect, DigestOptions { placeholders: false, ..options })
            .unwrap()
            .digest(&query)
            .unwrap(),
        &query,
    );
}
