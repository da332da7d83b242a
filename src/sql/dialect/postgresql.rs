//! PostgreSQL 18.

use super::rules::*;
use crate::sql::token::TokenType::*;

pub(in crate::sql) const RULES: Rules = Rules {
    spaces: b" \t\n\r\x0B\x0C",
    trailing_spaces: b"",
    marks_are_spaces: false,
    ignores_last_nul: false,
    names: Names::AnyHighByte,
    dollar_in_names: true,
    dots_make_names: false,
    numbers: Numbers {
        radixes: &[(b'x', 16), (b'X', 16), (b'o', 8), (b'O', 8), (b'b', 2), (b'B', 2)],
        underscores: Underscores::Single,
        digits_may_be_missing: false,
        junk: Junk::Illegal,
    },
    quotes: &quotes(false),
    escapes_take_pairs: true,
    dollar_quotes: true,
    comments: Comments { also_end_at: b'\r', nest: true, ..Comments::PLAIN },
    #[rustfmt::skip]
    operators: &[
        (b"[", Lbracket), (b"]", Rbracket), (b"{", Lbrace), (b"}", Rbrace), (b":", Colon),
        (b"^", Caret), (b"::", Cast), (b":=", Assign), (b"..", DotDot), (b"=>", FatArrow),
        (b"->", Arrow), (b"->>", LongArrow),
    ],
    operator_bytes: b"+-*/<>=~!@#%^&|`?",
    sigils: &[(b'$', Sigil::Numbered)],
    passes_strays: true,
    bodies: Bodies::AtomicAndParentheses,
    watched_byte: Some(b'g'),
};

/// With `standard_conforming_strings` off.
pub(in crate::sql) const WITH_ESCAPES: Rules = Rules { quotes: &quotes(true), ..RULES };

const fn quotes(backslashes: bool) -> [Quote; 7] {
    [
        Quote { backslashes, ..Quote::new(b"'", String).then(Tail::NextLine) },
        Quote::new(b"\"", DquoteId).holding(Contents::NotEmpty),
        Quote::new(b"e'", String).with_backslashes().then(Tail::NextLine),
        Quote::new(b"x'", Blob).undoubled().then(Tail::NextLine),
        Quote::new(b"b'", Blob).undoubled().then(Tail::NextLine),
        Quote::new(b"u&'", Ustring).then(Tail::NextLine),
        Quote::new(b"u&\"", UdquoteId).holding(Contents::NotEmpty),
    ]
}
