//! MariaDB and MySQL, in the default `sql_mode` and with UTF-8.

use super::rules::*;
use crate::sql::token::TokenType::*;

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
    quotes: &[
        Quote::new(b"'", String).with_backslashes(),
        Quote::new(b"`", BacktickId).holding(Contents::NoNul),
        Quote::new(b"\"", String).with_backslashes(),
        Quote::new(b"n'", String).with_backslashes(),
        Quote::new(b"x'", Blob).undoubled().with_backslashes().holding(Contents::HexPairs),
        Quote::new(b"b'", Blob).undoubled().with_backslashes().holding(Contents::Bits),
    ],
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
};
