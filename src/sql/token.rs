//! The types of token, and the reasons for an illegal one.

use std::ffi::CStr;

/// The type of a token that has no code of the caller's. Down to -32 the values are Lime's.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TokenType {
    /// The end of the input. Only lsimd_tokenizer_end gives it.
    Eof = 0,
    /// A name that is not a keyword.
    Identifier = -1,
    /// `42` or `0x2A`
    Integer = -2,
    /// `4.2`, `.5` or `1e9`
    Float = -3,
    /// `'text'`, and any other form of string that the dialect has
    String = -4,
    /// `X'2A'` or `B'01'`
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
    /// `U&'text'`, which in Lime's dialect takes any UESCAPE clause
    Ustring = -31,
    /// Anything else. The token's cause says why.
    Illegal = -32,
    /// A comment, when comments are asked for. A line's end is not part of one.
    Comment = -33,
    /// `$1`, `?`, `?2`, `:name`, `@name` or `$name`, as the dialect has them
    Parameter = -34,
    /// A PostgreSQL operator that has no type of its own, such as `@>`
    Operator = -35,
    /// `[`
    Lbracket = -36,
    /// `]`
    Rbracket = -37,
    /// `{`
    Lbrace = -38,
    /// `}`
    Rbrace = -39,
    /// `:`
    Colon = -40,
    /// `::`
    Cast = -41,
    /// `:=`
    Assign = -42,
    /// `..`
    DotDot = -43,
    /// `^`
    Caret = -44,
    /// `=>`
    FatArrow = -45,
    /// `->`
    Arrow = -46,
    /// `->>`
    LongArrow = -47,
    /// MySQL's `<=>`
    NullSafeEq = -48,
    /// MySQL's `&&`
    And = -49,
    /// MySQL's `!`
    Not = -50,
    /// MySQL's `@`, before a variable or a host
    At = -51,
    /// MySQL's `\N`
    Null = -52,
    /// PostgreSQL's `U&"name"`
    UdquoteId = -53,
    /// A byte that the database's scanner passes on, and its parser refuses
    Other = -54,
    /// MySQL's `/*+ hint */`
    Hint = -55,
    /// MySQL's `/*!` or `/*M!`, with any version. The code after it is tokenized.
    ConditionalOpen = -56,
    /// The `*/` that closes a conditional comment
    ConditionalClose = -57,
    /// A command for the client, with its arguments
    Command = -58,
    /// What ends a statement for MySQL's client in place of `;`: `\g`, `\G`, or what DELIMITER set
    Delimiter = -59,
    /// A row of COPY data with its line end, or 64 KiB of a longer row
    Data = -60,
    /// The `\.` after COPY data
    DataEnd = -61,
}

/// Why a token is illegal.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The token is legal.
    None = 0,
    /// One character that starts no token.
    UnexpectedCharacter = 1,
    /// A NUL outside quotes and comments.
    Nul = 2,
    /// Bytes that are not UTF-8.
    InvalidUtf8 = 3,
    /// The whole input, which is UTF-16. A tokenizer knows that only by its byte-order mark.
    Utf16 = 4,
    /// A string or blob that is never closed, up to the end of the input.
    OpenString = 5,
    /// A quoted identifier that is never closed, up to the end of the input.
    OpenIdentifier = 6,
    /// A comment that is never closed, up to the end of the input.
    OpenComment = 7,
    /// A number with letters stuck to it, or with a part missing.
    MalformedNumber = 8,
    /// A blob whose digits are wrong or odd in number.
    MalformedBlob = 9,
    /// A parameter with no name, or with an unclosed parenthesis.
    MalformedParameter = 10,
    /// A quoted identifier with nothing in it.
    EmptyIdentifier = 11,
    /// An operator of over 63 bytes.
    LongOperator = 12,
    /// The input ends inside COPY data, or the rows of an import.
    OpenData = 13,
    /// The input ends inside the body of a trigger, function or rule.
    OpenBody = 14,
    /// Reading failed here, and the rest of the input is unread. The tokenizer's status says why.
    Failed = 15,
    /// It depends on a mode or an encoding that the script sets in a way that cannot be worked out.
    UnsureMode = 16,
    /// A command whose name cannot be the client's.
    UnknownCommand = 17,
    /// The last statement has no terminator, and cannot be whole.
    HalfStatement = 18,
    /// The last statement has no terminator, and the caller has demanded one.
    NoTerminator = 19,
    /// A dump that announces itself lacks its closing line.
    OpenDump = 20,
    /// The input is compressed, an archive or a database. The error's message says which.
    NotAScript = 21,
    /// A CR with no LF is in a comment or a command, or before data, where it ends no line.
    BareCr = 22,
    /// A statement starts or ends with a NUL or a Ctrl-Z.
    StrayControl = 23,
}

/// A token's type and cause. It is one number, since a load of two bytes stalls after a store of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tag(u16);

impl Tag {
    #[inline(always)]
    pub const fn kind(self) -> u8 {
        self.0 as u8
    }

    #[inline(always)]
    pub const fn cause(self) -> u8 {
        (self.0 >> 8) as u8
    }

    /// The tag as one byte from 0x80 up, which can stand in for a token's first byte. Types are 0xC3
    /// and up as they are, and an illegal token has 0x80 plus its cause.
    #[inline(always)]
    pub const fn initial(self) -> u8 {
        if self.cause() == 0 { self.kind() } else { 0x80 | self.cause() }
    }

    /// The initial of a name that is never a keyword.
    pub const VARIABLE: u8 = 0x80;

    #[inline(always)]
    pub const fn of_initial(initial: u8) -> Self {
        match initial {
            0xC0.. => Self(initial as u16),
            Self::VARIABLE => TokenType::Identifier.tag(),
            _ => Self((initial as u16 & 0x7F) << 8 | TokenType::Illegal.tag().0),
        }
    }
}

/// In the order of their codes, from -1 down.
#[rustfmt::skip]
const TYPES: [(TokenType, &CStr); 61] = { use TokenType::*; [
    (Identifier, c"IDENTIFIER"), (Integer, c"INTEGER"), (Float, c"FLOAT"), (String, c"STRING"),
    (Blob, c"BLOB"), (Lparen, c"LPAREN"), (Rparen, c"RPAREN"), (Semicolon, c"SEMICOLON"),
    (Comma, c"COMMA"), (Dot, c"DOT"), (Star, c"STAR"), (Plus, c"PLUS"), (Minus, c"MINUS"),
    (Slash, c"SLASH"), (Percent, c"PERCENT"), (Eq, c"EQ"), (Ne, c"NE"), (Lt, c"LT"), (Gt, c"GT"),
    (Le, c"LE"), (Ge, c"GE"), (Bitand, c"BITAND"), (Bitor, c"BITOR"), (Bitnot, c"BITNOT"),
    (Lshift, c"LSHIFT"), (Rshift, c"RSHIFT"), (Concat, c"CONCAT"), (DquoteId, c"DQUOTE_ID"),
    (BacktickId, c"BACKTICK_ID"), (BracketId, c"BRACKET_ID"), (Ustring, c"USTRING"),
    (Illegal, c"ILLEGAL"), (Comment, c"COMMENT"), (Parameter, c"PARAMETER"),
    (Operator, c"OPERATOR"), (Lbracket, c"LBRACKET"), (Rbracket, c"RBRACKET"), (Lbrace, c"LBRACE"),
    (Rbrace, c"RBRACE"), (Colon, c"COLON"), (Cast, c"CAST"), (Assign, c"ASSIGN"),
    (DotDot, c"DOT_DOT"), (Caret, c"CARET"), (FatArrow, c"FAT_ARROW"), (Arrow, c"ARROW"),
    (LongArrow, c"LONG_ARROW"), (NullSafeEq, c"NULL_SAFE_EQ"), (And, c"AND"), (Not, c"NOT"),
    (At, c"AT"), (Null, c"NULL"), (UdquoteId, c"UDQUOTE_ID"), (Other, c"OTHER"), (Hint, c"HINT"),
    (ConditionalOpen, c"CONDITIONAL_OPEN"), (ConditionalClose, c"CONDITIONAL_CLOSE"),
    (Command, c"COMMAND"), (Delimiter, c"DELIMITER"), (Data, c"DATA"), (DataEnd, c"DATA_END"),
]};

const CAUSES: [(Cause, &CStr); 23] = [
    (Cause::UnexpectedCharacter, c"unexpected character"),
    (Cause::Nul, c"unexpected NUL byte (is the text UTF-16 or binary?)"),
    (Cause::InvalidUtf8, c"invalid UTF-8 (is the text in another encoding?)"),
    (Cause::Utf16, c"the text is UTF-16; convert it to UTF-8"),
    (Cause::OpenString, c"unterminated string: the quote is never closed"),
    (Cause::OpenIdentifier, c"unterminated identifier: the quote is never closed"),
    (Cause::OpenComment, c"unterminated comment: it is never closed"),
    (Cause::MalformedNumber, c"malformed number"),
    (Cause::MalformedBlob, c"malformed blob: its digits are wrong or odd in number"),
    (Cause::MalformedParameter, c"malformed parameter"),
    (Cause::EmptyIdentifier, c"the quoted identifier is empty"),
    (Cause::LongOperator, c"the operator is over 63 bytes long"),
    (Cause::OpenData, c"the COPY data or import is cut off: the mark that ends it is missing"),
    (Cause::OpenBody, c"the statement is cut off inside its body"),
    (Cause::Failed, c"reading failed, and the rest of the input is unread"),
    (Cause::UnsureMode, c"this depends on a mode or an encoding that the script sets in a way that cannot be worked out"),
    (Cause::UnknownCommand, c"the client has no such command (is the mode or the encoding wrong?)"),
    (Cause::HalfStatement, c"the last statement is cut off: it has no terminator, and cannot be whole"),
    (Cause::NoTerminator, c"the last statement has no terminator, and may be cut off"),
    (Cause::OpenDump, c"the dump is cut off: its closing line is missing"),
    (Cause::NotAScript, c"the input is not a script"),
    (Cause::BareCr, c"a bare CR (carriage return) ends no line here; convert the line ends to LF"),
    (Cause::StrayControl, c"a NUL byte or a Ctrl-Z stands outside any quote (is the file padded, or binary?)"),
];

impl TokenType {
    pub(crate) fn with_code(code: i32) -> Option<Self> {
        Self::entry(code).map(|entry| entry.0)
    }

    #[cfg(feature = "c-sql")]
    pub(crate) fn name_of_code(code: i32) -> &'static CStr {
        match code {
            0 => c"EOF",
            1.. => c"KEYWORD",
            _ => Self::entry(code).map_or(c"UNKNOWN", |entry| entry.1),
        }
    }

    fn entry(code: i32) -> Option<&'static (Self, &'static CStr)> {
        TYPES.get(usize::try_from(-1 - code).ok()?)
    }

    #[inline(always)]
    pub(crate) const fn tag(self) -> Tag {
        Tag(self.byte() as u16)
    }

    /// What a token of this type adds to the depth of parentheses.
    #[inline(always)]
    pub(crate) fn nesting_of(kind: u8) -> i64 {
        i64::from(kind == Self::Lparen.byte()) - i64::from(kind == Self::Rparen.byte())
    }

    /// As the column of types holds it.
    #[inline(always)]
    pub(crate) const fn byte(self) -> u8 {
        self as i8 as u8
    }
}

impl Cause {
    /// The cause, in words that a program can show.
    pub fn message(self) -> &'static str {
        self.c_message().to_str().unwrap_or_default()
    }

    pub(crate) fn c_message(self) -> &'static CStr {
        CAUSES.iter().find(|entry| entry.0 == self).map_or(c"", |entry| entry.1)
    }

    pub(crate) fn with_code(code: i32) -> Self {
        CAUSES.iter().map(|entry| entry.0).find(|&cause| cause as i32 == code).unwrap_or(Self::None)
    }

    #[inline(always)]
    pub(crate) const fn tag(self) -> Tag {
        Tag((self as u16) << 8 | TokenType::Illegal.tag().0)
    }
}
