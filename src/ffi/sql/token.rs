//! Tokens, and the caller's codes for them.

use std::ffi::{c_char, c_int};
use std::ptr::null_mut;

use crate::arch::Record;
use crate::dispatch::Backend;
use crate::error::Status;
use crate::ffi::boundary::{
    free_handle, guarded, guarded_or, into_handle, items, null, object, object_mut, output,
};
use crate::scan::position::Position;
use crate::sql::{Cause, Keywords, TokenType};

/// A token. It points into the input.
#[repr(C)]
pub struct LsimdToken {
    /// The caller's code, which is 0 or more, or a negative LsimdTokenType.
    pub r#type: c_int,
    /// An LsimdCause: 0 unless the token is illegal.
    pub cause: u16,
    /// The LsimdMode bits that it was read under.
    pub mode: u16,
    /// The token's first byte. The text is not NUL-terminated.
    pub start: *const c_char,
    /// In bytes.
    pub length: usize,
    /// From 1. It stops at UINT32_MAX.
    pub line: u32,
    /// From 1, in characters. It stops at UINT32_MAX.
    pub column: u32,
}

// The tokenizer writes records where C reads tokens.
const _: () = assert!(
    size_of::<LsimdToken>() == size_of::<Record>()
        && align_of::<LsimdToken>() == align_of::<Record>()
);

/// An empty keyword set, or NULL if memory runs out.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_keywords_new() -> *mut Keywords {
    guarded_or(null_mut(), || into_handle(Keywords::default()))
}

/// Gives a word, an operator or a punctuation mark a code of your own. The text is copied, and
/// ASCII case is ignored. A duplicate, a negative code, or a text that is not one such token in any
/// dialect is refused. Add all words before making a tokenizer with the set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_keywords_add(
    keywords: *mut Keywords,
    word: *const c_char,
    len: usize,
    code: c_int,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract.
        let (keywords, word) = unsafe {
            (object_mut(keywords, null!("keywords"))?, items(word.cast(), len, null!("word"))?)
        };
        keywords.add(word, code)
    })
}

/// Frees a keyword set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_keywords_free(keywords: *mut Keywords) {
    // SAFETY: the header's contract.
    unsafe { free_handle(keywords) };
}

/// The line and column just after a token.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_token_end(
    token: *const LsimdToken,
    line: *mut u32,
    column: *mut u32,
) -> Status {
    guarded(|| {
        let (line, column) = (output(line, null!("line"))?, output(column, null!("column"))?);
        // SAFETY: the header's contract.
        unsafe {
            let token = object(token, null!("token"))?;
            let text = items(token.start.cast(), token.length, null!("the token's start"))?;
            let start = Position { line: token.line.into(), column: token.column.into() };
            let end = start.after_text(Backend::active(), text, text.len()).saturated();
            line.write(end[0]);
            column.write(end[1]);
        }
        Ok(())
    })
}

/// The name of a token's type, as lsimd_token_type_name gives it. This also tells a keyword of code
/// 0 from the end, which is empty. "" if the token is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_token_name(token: *const LsimdToken) -> *const c_char {
    // SAFETY: the header's contract.
    match unsafe { token.as_ref() } {
        None => c"".as_ptr(),
        Some(token) if token.r#type == 0 && token.length > 0 => lsimd_token_type_name(1),
        Some(token) => lsimd_token_type_name(token.r#type),
    }
}

/// The name of an LsimdTokenType, such as "IDENTIFIER" or "EOF". "KEYWORD" above 0.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_token_type_name(r#type: c_int) -> *const c_char {
    TokenType::name_of_code(r#type).as_ptr()
}

/// An LsimdCause in words that a program can show. "" for LSIMD_CAUSE_NONE.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_cause_message(cause: c_int) -> *const c_char {
    Cause::with_code(cause).c_message().as_ptr()
}
