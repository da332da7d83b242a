//! The tokens of Lime's `tokenize.h`.

use super::rules::*;
use crate::sql::token::TokenType::*;

pub(in crate::sql) const RULES: Rules = Rules {
    spaces: b" \t\n\r",
    trailing_spaces: b"",
    marks_are_spaces: false,
    ignores_last_nul: false,
    names: Names::Unicode,
    dollar_in_names: false,
    dots_make_names: false,
    numbers: Numbers {
        radixes: &[(b'x', 16), (b'X', 16)],
        underscores: Underscores::Never,
        digits_may_be_missing: true,
        junk: Junk::NextToken,
    },
    quotes: &[
        Quote::new(b"'", String),
        Quote::new(b"\"", DquoteId),
        Quote::new(b"`", BacktickId).undoubled(),
        BRACKETS,
        Quote::new(b"x'", Blob).undoubled(),
        Quote::new(b"u&'", Ustring).then(Tail::Uescape),
    ],
    escapes_take_pairs: false,
    dollar_quotes: false,
    comments: Comments { also_end_at: b'\r', ..Comments::PLAIN },
    operators: &[(b"==", Eq)],
    operator_bytes: b"",
    sigils: &[],
    passes_strays: false,
    bodies: Bodies::Triggers,
    watched_byte: None,
};
