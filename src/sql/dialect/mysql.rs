//! MariaDB and MySQL.

use super::rules::*;
use crate::sql::token::TokenType::{self, *};

pub(in crate::sql) const RULES: Rules = Rules {
    spaces: b" \t\n\r\x0B\x0C",
    trailing_spaces: b"",
    marks_are_spaces: false,
    ignores_last_nul: true,
    names: Names::AnyHighByte,
    dollar_in_names: true,
    dots_make_names: true,
    numbers: Numbers {
        radixes: &[(b'x', 16), (b'b', 2)],
        underscores: Underscores::Never,
        digits_may_be_missing: false,
        junk: Junk::Name,
    },
    quotes: &quotes(true, String),
    escapes_take_pairs: false,
    dollar_quotes: false,
    comments: Comments {
        dashes_need_space: true,
        hash: true,
        also_end_at: 0,
        hold_code: true,
        ..Comments::PLAIN
    },
    #[rustfmt::skip]
    operators: &[
        (b"[", Lbracket), (b"]", Rbracket), (b"{", Lbrace), (b"}", Rbrace), (b":", Colon),
        (b"^", Caret), (b"!", Not), (b"?", Parameter), (b":=", Assign), (b"..", DotDot),
        (b"&&", And), (b"<=>", NullSafeEq), (b"->", Arrow), (b"->>", LongArrow), (b"\\N", Null),
    ],
    operator_bytes: b"",
    sigils: &[(b'@', Sigil::At)],
    passes_strays: true,
    bodies: Bodies::Compound,
    watched_byte: Some(b'@'),
};

pub(in crate::sql) const WITHOUT_ESCAPES: Rules = Rules { quotes: &quotes(false, String), ..RULES };
pub(in crate::sql) const ANSI_QUOTES: Rules = Rules { quotes: &quotes(true, DquoteId), ..RULES };
pub(in crate::sql) const ANSI_WITHOUT_ESCAPES: Rules =
    Rules { quotes: &quotes(false, DquoteId), ..RULES };

const fn quotes(backslashes: bool, double_quoted: TokenType) -> [Quote; 6] {
    [
        Quote { backslashes, ..Quote::new(b"'", String) },
        Quote::new(b"`", BacktickId).holding(Contents::NoNul),
        Quote {
            backslashes: backslashes && matches!(double_quoted, String),
            ..Quote::new(b"\"", double_quoted)
        },
        Quote { backslashes, ..Quote::new(b"n'", String) },
        Quote { backslashes, ..Quote::new(b"x'", Blob).undoubled().holding(Contents::HexPairs) },
        Quote { backslashes, ..Quote::new(b"b'", Blob).undoubled().holding(Contents::Bits) },
    ]
}
