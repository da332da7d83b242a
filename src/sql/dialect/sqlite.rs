//! SQLite 3.

use super::rules::*;
use crate::sql::token::TokenType::*;

pub(in crate::sql) const RULES: Rules = Rules {
    spaces: b" \t\n\r\x0C",
    trailing_spaces: b"\x0B",
    marks_are_spaces: true,
    ignores_last_nul: false,
    names: Names::AnyHighByte,
    dollar_in_names: true,
    dots_make_names: false,
    numbers: Numbers {
        radixes: &[(b'x', 16), (b'X', 16)],
        underscores: Underscores::Freely,
        digits_may_be_missing: false,
        junk: Junk::Illegal,
    },
    quotes: &[
        Quote::new(b"'", String),
        Quote::new(b"\"", DquoteId),
        Quote::new(b"`", BacktickId),
        BRACKETS,
        Quote::new(b"x'", Blob).undoubled().holding(Contents::HexPairs),
    ],
    escapes_take_pairs: false,
    dollar_quotes: false,
    comments: Comments { may_stay_open: true, ..Comments::PLAIN },
    operators: &[(b"==", Eq), (b"->", Arrow), (b"->>", LongArrow)],
    operator_bytes: b"",
    #[rustfmt::skip]
    sigils: &[
        (b'?', Sigil::MaybeNumbered), (b':', Sigil::Named), (b'@', Sigil::Named),
        (b'$', Sigil::Named), (b'#', Sigil::Named),
    ],
    passes_strays: false,
    bodies: Bodies::Triggers,
    watched_byte: None,
};
