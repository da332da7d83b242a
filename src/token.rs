//! Tokens, their types, and the reasons for an illegal one.

use std::ffi::{CStr, c_char, c_int};

/// The type of a token that is not a keyword. The values are Lime's.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenType {
    /// The end of the input. Only lsimd_tokenizer_end gives it.
    Eof = 0,
    /// A name that is not a keyword.
    Identifier = -1,
    /// `42` or `0x2A`
    Integer = -2,
    /// `4.2`, `.5` or `1e9`
    Float = -3,
    /// `'text'`
    String = -4,
    /// `X'2A'`
    Blob = -5,
    /// `(`
    Lparen = -6,
    /// `)`
    Rparen = -7,
    /// `;`
    Semicolon = -8,
    /// `,`
    Comma = -9,
    /// `.`
    Dot = -10,
    /// `*`
    Star = -11,
    /// `+`
    Plus = -12,
    /// `-`
    Minus = -13,
    /// `/`
    Slash = -14,
    /// `%`
    Percent = -15,
    /// `=` or `==`
    Eq = -16,
    /// `!=` or `<>`
    Ne = -17,
    /// `<`
    Lt = -18,
    /// `>`
    Gt = -19,
    /// `<=`
    Le = -20,
    /// `>=`
    Ge = -21,
    /// `&`
    Bitand = -22,
    /// `|`
    Bitor = -23,
    /// `~`
    Bitnot = -24,
    /// `<<`
    Lshift = -25,
    /// `>>`
    Rshift = -26,
    /// `||`
    Concat = -27,
    /// `"name"`
    DquoteId = -28,
    /// A name in backticks.
    BacktickId = -29,
    /// `[name]`
    BracketId = -30,
    /// `U&'text'`, with any UESCAPE clause
    Ustring = -31,
    /// Anything else. The token's cause says why.
    Illegal = -32,
}

/// Why a token is illegal.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The token is legal.
    None = 0,
    /// One character that starts no token.
    UnexpectedCharacter = 1,
    /// A NUL outside quotes and comments.
    Nul = 2,
    /// Bytes that are not UTF-8.
    InvalidUtf8 = 3,
    /// The whole input, which starts with a UTF-16 byte-order mark.
    Utf16 = 4,
    /// A string or blob that is never closed, up to the end of the input.
    OpenString = 5,
    /// A quoted identifier that is never closed, likewise.
    OpenIdentifier = 6,
    /// A comment that is never closed, likewise.
    OpenComment = 7,
}

/// A token. It points into the input.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Token {
    /// A keyword's code, which is 0 or more, or a negative LsimdTokenType.
    pub r#type: c_int,
    /// An LsimdCause: 0 unless the token is illegal.
    pub cause: c_int,
    /// Its first byte. The text is not NUL-terminated.
    pub start: *const c_char,
    /// In bytes.
    pub length: usize,
    /// From 1. It stops at UINT32_MAX.
    pub line: u32,
    /// From 1, in characters. It stops at UINT32_MAX.
    pub column: u32,
}

impl Token {
    /// Why the token is illegal, in words that a program can show.
    pub fn why_illegal(&self) -> Option<&'static str> {
        cause_message(self.cause).to_str().ok().filter(|words| !words.is_empty())
    }
}

pub(crate) fn cause_message(cause: c_int) -> &'static CStr {
    const MESSAGES: [(Cause, &CStr); 7] = [
        (Cause::UnexpectedCharacter, c"unexpected character"),
        (Cause::Nul, c"unexpected NUL byte (is the text UTF-16 or binary?)"),
        (Cause::InvalidUtf8, c"invalid UTF-8 (is the text in another encoding?)"),
        (Cause::Utf16, c"the text is UTF-16; convert it to UTF-8"),
        (Cause::OpenString, c"unterminated string: the quote is never closed"),
        (Cause::OpenIdentifier, c"unterminated identifier: the quote is never closed"),
        (Cause::OpenComment, c"unterminated comment: it is never closed"),
    ];
    MESSAGES.iter().find(|(known, _)| *known as c_int == cause).map_or(c"", |(_, words)| words)
}

pub(crate) fn type_name(r#type: c_int) -> &'static CStr {
    #[rustfmt::skip]
    const NAMES: [&CStr; 32] = [
        c"IDENTIFIER", c"INTEGER", c"FLOAT", c"STRING", c"BLOB", c"LPAREN", c"RPAREN", c"SEMICOLON",
        c"COMMA", c"DOT", c"STAR", c"PLUS", c"MINUS", c"SLASH", c"PERCENT", c"EQ", c"NE", c"LT",
        c"GT", c"LE", c"GE", c"BITAND", c"BITOR", c"BITNOT", c"LSHIFT", c"RSHIFT", c"CONCAT",
        c"DQUOTE_ID", c"BACKTICK_ID", c"BRACKET_ID", c"USTRING", c"ILLEGAL",
    ];
    usize::try_from(-1 - r#type).map_or(c"KEYWORD", |index| NAMES.get(index).unwrap_or(&c"UNKNOWN"))
}
