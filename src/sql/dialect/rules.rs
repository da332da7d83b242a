//! The questions that a dialect answers.

use crate::sql::token::{Cause, TokenType};

pub(in crate::sql) type Operators = &'static [(&'static [u8], TokenType)];

#[derive(Clone, Copy, Debug)]
pub(in crate::sql) struct Rules {
    pub spaces: &'static [u8],
    /// Whitespace only after other whitespace.
    pub trailing_spaces: &'static [u8],
    /// Whether a byte-order mark is whitespace wherever a token could start.
    pub marks_are_spaces: bool,
    /// Whether a NUL is whitespace as the input's last byte.
    pub ignores_last_nul: bool,

    pub names: Names,
    /// Whether `$` may follow a name's first byte.
    pub dollar_in_names: bool,
    /// Whether a word that touches the dot of `a.b` is always a name, even `1e5` or `x'`.
    pub dots_make_names: bool,
    pub numbers: Numbers,

    /// The first that matches applies. Masks need `'text'` first, and the usual quoted
    /// identifier second.
    pub quotes: &'static [Quote],
    /// Whether a backslash escapes both bytes of a character, and not only the first.
    pub escapes_take_pairs: bool,
    /// `$tag$text$tag$`
    pub dollar_quotes: bool,
    pub comments: Comments,

    /// The longest applies. One of three bytes needs its first two listed. Every dialect also has `COMMON_OPERATORS`.
    pub operators: Operators,
    /// Any run of these is an operator too.
    pub operator_bytes: &'static [u8],
    pub sigils: &'static [(u8, Sigil)],
    /// Whether a byte that starts no token is passed on as one, and not refused.
    pub passes_strays: bool,

    pub bodies: Bodies,
    /// A byte, in lower case, of each token that can bear on a mode from the middle of a statement.
    pub watched_byte: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sql) enum Names {
    /// ID_Start, then ID_Continue.
    Unicode,
    AnyHighByte,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sql) struct Numbers {
    /// The letters that may follow a `0`, each with its radix.
    pub radixes: &'static [(u8, u32)],
    pub underscores: Underscores,
    /// `0x` and `1e+` are whole numbers.
    pub digits_may_be_missing: bool,
    pub junk: Junk,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sql) enum Underscores {
    Never,
    /// One at a time, between digits.
    Single,
    /// Anywhere after the first digit.
    Freely,
}

/// What `12ab` is.
#[derive(Clone, Copy, Debug)]
pub(in crate::sql) enum Junk {
    NextToken,
    Illegal,
    /// One name, unless the number has a point or an exponent.
    Name,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sql) struct Quote {
    /// A punctuation mark, with a letter or `u&` before it or not. The letter is in lower case, and
    /// matches in either.
    pub opener: &'static [u8],
    pub closer: u8,
    pub kind: TokenType,
    /// A doubled closer stays inside.
    pub doubles: bool,
    /// A backslash escapes the next byte.
    pub backslashes: bool,
    pub contents: Contents,
    pub tail: Tail,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::sql) enum Contents {
    Any,
    NotEmpty,
    NoNul,
    HexPairs,
    Bits,
}

/// What may still belong to a quoted token after its closer.
#[derive(Clone, Copy, Debug)]
pub(in crate::sql) enum Tail {
    None,
    /// Whitespace with a line end in it, and then more of the same string.
    NextLine,
    /// `UESCAPE 'c'`
    Uescape,
}

impl Quote {
    /// A quote that closes with its opener's last byte, which stays inside if doubled.
    pub const fn new(opener: &'static [u8], kind: TokenType) -> Self {
        let closer = opener[opener.len() - 1];
        let (contents, tail) = (Contents::Any, Tail::None);
        Self { opener, closer, kind, doubles: true, backslashes: false, contents, tail }
    }

    pub const fn undoubled(self) -> Self {
        Self { doubles: false, ..self }
    }

    pub const fn with_backslashes(self) -> Self {
        Self { backslashes: true, ..self }
    }

    pub const fn holding(self, contents: Contents) -> Self {
        Self { contents, ..self }
    }

    pub const fn then(self, tail: Tail) -> Self {
        Self { tail, ..self }
    }

    pub const fn cause_if_open(&self) -> Cause {
        if self.closer == b'\'' || matches!(self.kind, TokenType::String) {
            Cause::OpenString
        } else {
            Cause::OpenIdentifier
        }
    }
}

pub(in crate::sql) const BRACKETS: Quote =
    Quote { closer: b']', ..Quote::new(b"[", TokenType::BracketId).undoubled() };

/// Every dialect has `--` and `/* */`.
#[derive(Clone, Copy, Debug)]
pub(in crate::sql) struct Comments {
    /// `--` opens one only before whitespace or a control byte.
    pub dashes_need_space: bool,
    /// `#` opens one.
    pub hash: bool,
    /// A byte that ends a line's comment, as an LF does.
    pub also_end_at: u8,
    pub nest: bool,
    /// The end of the input closes one.
    pub may_stay_open: bool,
    /// `/*! code */`, `/*M! code */` and `/*+ hint */` are for the server.
    pub hold_code: bool,
}

impl Comments {
    pub const PLAIN: Self = Self {
        dashes_need_space: false,
        hash: false,
        also_end_at: b'\n',
        nest: false,
        may_stay_open: false,
        hold_code: false,
    };
}

/// A byte that starts a parameter or a variable.
#[derive(Clone, Copy, Debug)]
pub(in crate::sql) enum Sigil {
    /// Then at least one digit.
    Numbered,
    /// Then any digits.
    MaybeNumbered,
    /// Then a name, which may hold `::` and end in `(anything)`.
    Named,
    /// A token by itself. The name after it may hold dots, and start with a digit.
    At,
}

/// Where a semicolon ends no statement.
#[derive(Clone, Copy, Debug)]
pub(in crate::sql) enum Bodies {
    /// In a function's `BEGIN ATOMIC ... END`, and in parentheses.
    AtomicAndParentheses,
    /// In `CREATE TRIGGER ... END`.
    Triggers,
    /// In a stored program's `BEGIN ... END`. Only the server knows that: the client does not.
    Compound,
}

#[rustfmt::skip]
pub(in crate::sql) const COMMON_OPERATORS: Operators = { use TokenType::*; &[
    (b"(", Lparen), (b")", Rparen), (b";", Semicolon), (b",", Comma), (b".", Dot), (b"*", Star),
    (b"+", Plus), (b"-", Minus), (b"/", Slash), (b"%", Percent), (b"=", Eq), (b"<", Lt), (b">", Gt),
    (b"&", Bitand), (b"|", Bitor), (b"~", Bitnot), (b"!=", Ne), (b"<>", Ne), (b"<=", Le),
    (b">=", Ge), (b"<<", Lshift), (b">>", Rshift), (b"||", Concat),
]};
