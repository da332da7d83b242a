//! Keyword sets and tokenizers.

use std::ffi::{c_char, c_int};
use std::ptr::null_mut;

use super::boundary::{
    free_handle, guarded, guarded_or, into_handle, items, items_mut, null, object, object_mut,
    output,
};
use crate::dispatch::Backend;
use crate::error::{Error, Status};
use crate::sql::{Keywords, Position, Tokenizer};
use crate::token::{self, Token};

/// An empty keyword set, or NULL if memory runs out.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_keywords_new() -> *mut Keywords {
    guarded_or(null_mut(), || into_handle(Keywords::default()))
}

/// Adds a copy of the word. ASCII case is ignored. An empty or duplicate word, or a negative code,
/// is refused. Add all words before making a tokenizer with the set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_keywords_add(
    keywords: *mut Keywords,
    word: *const c_char,
    len: usize,
    code: c_int,
) -> Status {
    guarded(|| {
        let word = items(word.cast(), len, null!("word"))?;
        object_mut(keywords, null!("keywords"))?.add(word, code)
    })
}

/// Frees a keyword set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_keywords_free(keywords: *mut Keywords) {
    free_handle(keywords);
}

/// A tokenizer, or NULL on failure. keywords may be NULL. Neither it nor the input is copied, so
/// both must outlive the reading. The input needs no padding or terminator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_new(
    keywords: *const Keywords,
    input: *const c_char,
    len: usize,
) -> *mut Tokenizer<'static> {
    guarded_or(null_mut(), || {
        let input = items(input.cast(), len, null!("input"))?;
        let tokenizer = into_handle(Tokenizer::idle(Backend::active(), keywords.as_ref()))?;
        (*tokenizer).reset(input);
        Ok(tokenizer)
    })
}

/// Starts over on another input, with the same keywords. It does not allocate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_reset(
    tokenizer: *mut Tokenizer<'static>,
    input: *const c_char,
    len: usize,
) -> Status {
    guarded(|| {
        let input = items(input.cast(), len, null!("input"))?;
        object_mut(tokenizer, null!("tokenizer"))?.reset(input);
        Ok(())
    })
}

/// Writes the next tokens and gives their number, which is under capacity only at the end of the
/// input, and then 0. Also 0 if a pointer is NULL. A capacity of 256 or so is fastest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_read(
    tokenizer: *mut Tokenizer<'static>,
    out: *mut Token,
    capacity: usize,
) -> usize {
    guarded_or(0, || {
        let out = items_mut(out, capacity, null!("out"))?;
        Ok(object_mut(tokenizer, null!("tokenizer"))?.read(out))
    })
}

/// Once lsimd_tokenizer_read has given 0: a token of type LSIMD_TOKEN_EOF at the input's end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_end(
    tokenizer: *const Tokenizer<'static>,
    out: *mut Token,
) -> Status {
    guarded(|| {
        let end = object(tokenizer, null!("tokenizer"))?.end();
        let end = end.ok_or_else(|| Error::invalid("the tokenizer has not reached the end"))?;
        output(out, null!("out"))?.write(end);
        Ok(())
    })
}

/// Frees a tokenizer. Its tokens stay valid as long as the input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_free(tokenizer: *mut Tokenizer<'static>) {
    free_handle(tokenizer);
}

/// The line and column just after a token.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_token_end(
    token: *const Token,
    line: *mut u32,
    column: *mut u32,
) -> Status {
    guarded(|| {
        let token = object(token, null!("token"))?;
        let (line, column) = (output(line, null!("line"))?, output(column, null!("column"))?);
        let text = items(token.start.cast(), token.length, null!("the token's start"))?;
        let end = Position { line: token.line, column: token.column }.after_text(text);
        line.write(end.line);
        column.write(end.column);
        Ok(())
    })
}

/// The name of a token's type, such as "IDENTIFIER". "KEYWORD" for 0 and above.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_token_type_name(r#type: c_int) -> *const c_char {
    token::type_name(r#type).as_ptr()
}

/// A token's cause, in words that a program can show. "" for a legal token.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_cause_message(cause: c_int) -> *const c_char {
    token::cause_message(cause).as_ptr()
}
