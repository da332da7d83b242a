//! The token rules, each in one place. `scan` applies them to one token at a time.

use crate::byteset::ByteSet;
use crate::class::{is_alpha, is_space};
use crate::dispatch::Backend;
use crate::token::{Cause, TokenType};

pub(super) const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// What a stretch of input is.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Token(TokenType),
    Illegal(Cause),
    Comment,
}

/// The token or comment at `input[at]`, which is not whitespace, and its length.
pub(super) fn scan(backend: Backend, input: &[u8], at: usize) -> (Kind, usize) {
    let text = &input[at..];
    match text {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] if at == 0 => (Kind::Illegal(Cause::Utf16), text.len()),
        [b'-', b'-', ..] => (Kind::Comment, backend.cspan(&LINE_ENDS, text)),
        [b'/', b'*', ..] => block_comment(backend, text),
        [b'U' | b'u', b'&', b'\'', ..] => unicode_string(backend, text),
        [b'X' | b'x', b'\'', ..] => BLOB.scan(backend, text, 2),
        [b'0', b'x' | b'X', rest @ ..] => {
            (Kind::Token(TokenType::Integer), 2 + run(rest, |byte| byte.is_ascii_hexdigit()))
        }
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => decimal(text),
        _ => match quote(text[0]) {
            Some(quote) => quote.scan(backend, text, 1),
            None => identifier(text).unwrap_or_else(|| symbol(text)),
        },
    }
}

/// What an ASCII byte starts, where the bytes after it change nothing.
pub(super) const fn starting_with(byte: u8) -> Kind {
    use TokenType::*;
    Kind::Token(match byte {
        b'(' => Lparen,
        b')' => Rparen,
        b';' => Semicolon,
        b',' => Comma,
        b'.' => Dot,
        b'*' => Star,
        b'+' => Plus,
        b'-' => Minus,
        b'/' => Slash,
        b'%' => Percent,
        b'=' => Eq,
        b'<' => Lt,
        b'>' => Gt,
        b'&' => Bitand,
        b'|' => Bitor,
        b'~' => Bitnot,
        b'0'..=b'9' => Integer,
        0 => return Kind::Illegal(Cause::Nul),
        _ if is_alpha(byte) => Identifier,
        _ => match quote(byte) {
            Some(quote) => quote.r#type,
            None => return Kind::Illegal(Cause::UnexpectedCharacter),
        },
    })
}

/// The operators of two bytes.
#[inline(always)]
pub(super) const fn pair(first: u8, second: u8) -> Option<TokenType> {
    use TokenType::*;
    Some(match [first, second] {
        [b'=', b'='] => Eq,
        [b'!', b'='] | [b'<', b'>'] => Ne,
        [b'<', b'='] => Le,
        [b'>', b'='] => Ge,
        [b'<', b'<'] => Lshift,
        [b'>', b'>'] => Rshift,
        [b'|', b'|'] => Concat,
        _ => return None,
    })
}

/// A token that runs to a closing byte.
pub(super) struct Quote {
    r#type: TokenType,
    pub closer: u8,
    /// Whether a doubled closer stays inside.
    pub doubles: bool,
    if_open: Cause,
    closers: ByteSet,
}

static STRING: Quote = Quote::new(TokenType::String, b'\'', true, Cause::OpenString);
static BLOB: Quote = Quote::new(TokenType::Blob, b'\'', false, Cause::OpenString);
static USTRING: Quote = Quote::new(TokenType::Ustring, b'\'', true, Cause::OpenString);
static DQUOTE: Quote = Quote::new(TokenType::DquoteId, b'"', true, Cause::OpenIdentifier);
static BACKTICK: Quote = Quote::new(TokenType::BacktickId, b'`', false, Cause::OpenIdentifier);
static BRACKET: Quote = Quote::new(TokenType::BracketId, b']', false, Cause::OpenIdentifier);

#[inline(always)]
pub(super) const fn quote(opener: u8) -> Option<&'static Quote> {
    match opener {
        b'\'' => Some(&STRING),
        b'"' => Some(&DQUOTE),
        b'`' => Some(&BACKTICK),
        b'[' => Some(&BRACKET),
        _ => None,
    }
}

impl Quote {
    const fn new(r#type: TokenType, closer: u8, doubles: bool, if_open: Cause) -> Self {
        Self { r#type, closer, doubles, if_open, closers: ByteSet::new(&[closer]) }
    }

    fn scan(&self, backend: Backend, text: &[u8], opener_length: usize) -> (Kind, usize) {
        let mut end = opener_length;
        loop {
            end += backend.cspan(&self.closers, &text[end..]);
            match text[end..] {
                [] => return (Kind::Illegal(self.if_open), end),
                [closer, next, ..] if self.doubles && next == closer => end += 2,
                _ => return (Kind::Token(self.r#type), end + 1),
            }
        }
    }
}

static LINE_ENDS: ByteSet = ByteSet::new(b"\n\r");
static SLASH: ByteSet = ByteSet::new(b"/");

/// Comments do not nest, and the opener's star cannot also be the closer's.
fn block_comment(backend: Backend, text: &[u8]) -> (Kind, usize) {
    let mut at = 3;
    while at < text.len() {
        at += backend.cspan(&SLASH, &text[at..]) + 1;
        if text[..at.min(text.len())].ends_with(b"*/") {
            return (Kind::Comment, at);
        }
    }
    (Kind::Illegal(Cause::OpenComment), text.len())
}

fn unicode_string(backend: Backend, text: &[u8]) -> (Kind, usize) {
    let (kind, string_end) = USTRING.scan(backend, text, 3);
    let word_start = string_end + run(&text[string_end..], is_space);
    let word_end = word_start + run(&text[word_start..], is_ascii_word_byte);
    if !text[word_start..word_end].eq_ignore_ascii_case(b"UESCAPE") {
        return (kind, string_end);
    }
    let end = word_end + run(&text[word_end..], is_space);
    (kind, if let [b'\'', _, b'\'', ..] = text[end..] { end + 3 } else { end })
}

/// The digits after the point, and those of the exponent, may be missing.
fn decimal(text: &[u8]) -> (Kind, usize) {
    let digits_from = |at: usize| at + run(&text[at..], |byte| byte.is_ascii_digit());
    let whole_end = digits_from(0);
    let mut end = whole_end;
    if let [b'.', ..] = text[end..] {
        end = digits_from(end + 1);
    }
    end = match text[end..] {
        [b'e' | b'E', b'+' | b'-', ..] => digits_from(end + 2),
        [b'e' | b'E', ..] => digits_from(end + 1),
        _ => end,
    };
    (Kind::Token(if end == whole_end { TokenType::Integer } else { TokenType::Float }), end)
}

fn identifier(text: &[u8]) -> Option<(Kind, usize)> {
    let first = first_char(text).ok().filter(|&c| c == '_' || unicode_id_start::is_id_start(c))?;
    let mut end = first.len_utf8();
    loop {
        end += run(&text[end..], is_ascii_word_byte);
        match first_char(&text[end..]) {
            Ok(next) if unicode_id_start::is_id_continue(next) => end += next.len_utf8(),
            _ => return Some((Kind::Token(TokenType::Identifier), end)),
        }
    }
}

/// An operator, or else one illegal character.
fn symbol(text: &[u8]) -> (Kind, usize) {
    if let Some(operator) = text.get(1).and_then(|&second| pair(text[0], second)) {
        return (Kind::Token(operator), 2);
    }
    match first_char(text) {
        Ok(c) if c.is_ascii() => (starting_with(text[0]), 1),
        Ok(c) => (Kind::Illegal(Cause::UnexpectedCharacter), c.len_utf8()),
        Err(length) => (Kind::Illegal(Cause::InvalidUtf8), length),
    }
}

/// The character that `text` starts with, or the number of ill-formed bytes there.
fn first_char(text: &[u8]) -> Result<char, usize> {
    let chunk = text[..text.len().min(4)].utf8_chunks().next().ok_or(0_usize)?;
    chunk.valid().chars().next().ok_or(chunk.invalid().len())
}

pub(super) const fn is_ascii_word_byte(byte: u8) -> bool {
    is_alpha(byte) || byte.is_ascii_digit()
}

fn run(text: &[u8], belongs: impl Fn(u8) -> bool) -> usize {
    text.iter().take_while(|&&byte| belongs(byte)).count()
}
