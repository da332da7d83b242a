use std::ffi::{CString, c_char, c_int};

use libsqlite3_sys as _;
use lime_simd::sql::Dialect;

use crate::{Found, Kind, assert_same, ours};

unsafe extern "C" {
    fn sqlite3GetToken(text: *const c_char, code: *mut c_int) -> i64;
}

/// The first token's code and length.
fn first_token(text: &[u8]) -> (c_int, usize) {
    let (text, mut code) = (CString::new(text).unwrap(), 0);
    // SAFETY: it reads a C string, and writes one integer.
    let length = unsafe { sqlite3GetToken(text.as_ptr(), &mut code) };
    (code, length as usize)
}

pub fn compare(text: &[u8]) {
    // The codes change between releases, so each is known by an example.
    #[rustfmt::skip]
    let kinds = [
        ("a", Kind::Word), ("1", Kind::Number), ("1.", Kind::Number), ("1_0", Kind::Number), ("''", Kind::String),
        ("x''", Kind::Blob), ("?", Kind::Parameter), ("--", Kind::Comment), ("!", Kind::Illegal),
    ].map(|(example, kind)| (first_token(example.as_bytes()).0, kind));
    let (mut theirs, mut at) = (Vec::<Found>::new(), 0);
    while at < text.len() {
        let (code, length) = first_token(&text[at..]);
        let otherwise = if text[at].is_ascii_alphabetic() { Kind::Word } else { Kind::Symbol };
        if code != first_token(b" ").0 {
            theirs.push((
                kinds.iter().find(|kind| kind.0 == code).map_or(otherwise, |kind| kind.1),
                at,
                at + length,
            ));
        }
        at += length;
    }
    assert_same(&ours(Dialect::Sqlite, text), &theirs, text);
}
