//! The dialects' own keywords.

use std::ffi::{c_char, c_int};

use crate::ffi::boundary::{guarded_or, items, null, output};
use crate::ffi::dialect::CDialect;
use crate::sql::{Keyword, TokenClass, TokenType};

/// A keyword of some dialect.
#[repr(C)]
pub struct LsimdKeyword {
    /// In upper case, with no NUL after it. It lasts for ever.
    pub word: *const c_char,
    /// In bytes.
    pub length: usize,
    /// Whether it must be quoted to name a column.
    pub is_reserved: bool,
    /// Room to grow.
    pub reserved: [u8; 15],
}

/// # Safety
/// `out` is NULL, or can be written.
unsafe fn give(keyword: Option<Keyword>, out: *mut LsimdKeyword) -> crate::Result<bool> {
    let out = output(out, null!("out"))?;
    let Some(Keyword { word, is_reserved }) = keyword else { return Ok(false) };
    // SAFETY: the caller's promise.
    unsafe {
        out.write(LsimdKeyword {
            word: word.as_ptr().cast(),
            length: word.len(),
            is_reserved,
            reserved: [0; _],
        })
    };
    Ok(true)
}

/// Writes the dialect's keyword of this number, from 0 in alphabetical order. False past the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_keyword_at(
    dialect: CDialect,
    number: usize,
    out: *mut LsimdKeyword,
) -> bool {
    // SAFETY: the header's contract.
    guarded_or(false, || unsafe { give(dialect.checked()?.keyword_at(number), out) })
}

/// Writes the dialect's keyword that a word is, in any case. False if it is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_keyword_find(
    dialect: CDialect,
    word: *const c_char,
    len: usize,
    out: *mut LsimdKeyword,
) -> bool {
    // SAFETY: the header's contract.
    guarded_or(false, || unsafe {
        give(dialect.checked()?.keyword(items(word.cast(), len, null!("word"))?), out)
    })
}

/// The class of a token, by its LsimdTokenType and its text. A code of your own gives
/// LSIMD_TOKEN_IS_KEYWORD.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_token_class(
    dialect: CDialect,
    r#type: c_int,
    text: *const c_char,
    len: usize,
) -> TokenClass {
    guarded_or(TokenClass::Other, || {
        // SAFETY: the header's contract.
        let (dialect, text) =
            (dialect.checked()?, unsafe { items(text.cast(), len, null!("text")) }?);
        Ok(match TokenType::with_code(r#type) {
            Some(kind) => dialect.class_of(kind, text),
            None if r#type >= 0 && len > 0 => TokenClass::Keyword,
            None => TokenClass::Other,
        })
    })
}
