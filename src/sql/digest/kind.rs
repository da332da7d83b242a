//! What a token is to a digest. The words here are part of the fingerprint's form, so their list
//! can never change.

use super::word_table::WordTable;
use crate::sql::token::TokenType;
use crate::support::const_table;

/// The order matters: see the methods.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Kind {
    /// A hint, or the marker of a conditional comment.
    Dropped,
    /// Before the first token, and after the last.
    Edge,

    // What an operand may end with.
    Name,
    QuotedName,
    /// A name that may be a type's, and is no function's.
    TypeName,
    /// A name that may be either.
    TypeOrFunction,
    Password,
    Identified,
    Value,
    Row,
    Array,
    Null,
    Boolean,
    Integer,
    Number,
    /// A string, a blob, or a row after `COPY`.
    Text,
    /// What a second reading, or its place, has shown to be a value, or an illegal token.
    Hidden,
    Parameter,
    Closer,

    // What an operand may follow.
    Opener,
    Comma,
    Dot,
    Semicolon,
    Sign,
    Cast,
    Comparison,
    Concat,
    Star,
    Operator,
    /// The rest are words.
    Word,
    /// One that a value usually follows, such as `LIKE`.
    BeforeValue,
    /// One that starts a clause, and so ends a list.
    Clause,
    Select,
    Values,
    In,
    Is,
    Not,
    As,
    And,
    Between,
    Sorted,
    By,
    /// `ASC` and the like.
    Direction,
}

impl Kind {
    #[inline(always)]
    pub const fn bit(self) -> u64 {
        1 << self as u8
    }

    #[inline(always)]
    pub fn ends_operand(self) -> bool {
        (Self::Name..=Self::Closer).contains(&self)
    }

    #[inline(always)]
    pub fn is_bare_name(self) -> bool {
        (Self::Name..=Self::Array).contains(&self) && self != Self::QuotedName
    }

    #[inline(always)]
    pub fn is_name(self) -> bool {
        (Self::Name..=Self::Array).contains(&self)
    }

    /// What it adds to the depth of parentheses.
    #[inline(always)]
    pub fn nesting(self) -> i32 {
        i32::from(self == Self::Opener) - i32::from(self == Self::Closer)
    }

    /// A keyword, or a name that is not quoted.
    #[inline(always)]
    pub fn is_word(self) -> bool {
        self.is_bare_name() || matches!(self, Self::Null | Self::Boolean) || self >= Self::Word
    }

    #[inline(always)]
    pub fn is_value(self) -> bool {
        (Self::Boolean..=Self::Hidden).contains(&self)
    }

    /// For any token but a word. Types are small negative numbers.
    pub const fn of_type(kind: u8) -> Self {
        use TokenType::*;
        const fn is(byte: usize, types: &[TokenType]) -> bool {
            crate::support::const_any!(kind in types => kind.byte() as usize == byte)
        }
        static KINDS: [Kind; 256] = const_table!(byte in ..256 => match byte {
            _ if is(byte, &[Identifier]) => Kind::Name,
            _ if is(byte, &[DquoteId, BacktickId, BracketId, UdquoteId]) => Kind::QuotedName,
            _ if is(byte, &[Integer]) => Kind::Integer,
            _ if is(byte, &[Float]) => Kind::Number,
            _ if is(byte, &[String, Ustring, Blob, Data, DataEnd]) => Kind::Text,
            _ if is(byte, &[Illegal]) => Kind::Hidden,
            _ if is(byte, &[Parameter]) => Kind::Parameter,
            _ if is(byte, &[Null]) => Kind::Null,
            _ if is(byte, &[Lparen, Lbracket]) => Kind::Opener,
            _ if is(byte, &[Rparen, Rbracket]) => Kind::Closer,
            _ if is(byte, &[Comma]) => Kind::Comma,
            _ if is(byte, &[Dot, At]) => Kind::Dot,
            _ if is(byte, &[Semicolon]) => Kind::Semicolon,
            _ if is(byte, &[Plus, Minus]) => Kind::Sign,
            _ if is(byte, &[Cast]) => Kind::Cast,
            _ if is(byte, &[Eq, Ne, Lt, Gt, Le, Ge]) => Kind::Comparison,
            _ if is(byte, &[Concat]) => Kind::Concat,
            _ if is(byte, &[Star]) => Kind::Star,
            _ if is(byte, &[Hint, ConditionalOpen, ConditionalClose, Command]) => Kind::Dropped,
            _ => Kind::Operator,
        });
        KINDS[kind as usize]
    }
}

/// A bit for each of these kinds.
pub(super) const fn any_of(mut kinds: &[Kind]) -> u64 {
    let mut bits = 0;
    while let [first, rest @ ..] = kinds {
        (bits, kinds) = (bits | first.bit(), rest);
    }
    bits
}

#[rustfmt::skip]
pub(super) static WORDS: WordTable<Kind> = WordTable::new(Kind::Name, &[
    (Kind::TypeName, "varchar nvarchar varbinary varying decimal numeric dec varchar2 nchar int integer bigint \
        smallint tinyint mediumint float double varbit timestamptz timetz"),
    (Kind::TypeOrFunction, "char character binary bit time timestamp datetime number vector"),
    (Kind::Password, "password"), (Kind::Identified, "identified"), (Kind::Value, "value"), (Kind::Row, "row"),
    (Kind::Array, "array"), (Kind::Null, "null"), (Kind::Boolean, "true false"),
    (Kind::Word, "or xor div mod case on using distinct all any some interval return to join set"),
    (Kind::BeforeValue, "like ilike glob regexp rlike escape when then else default"),
    (Kind::Clause, "from where having limit offset fetch for union intersect except window returning into with"),
    (Kind::Select, "select"), (Kind::Values, "values"), (Kind::In, "in"), (Kind::Is, "is"), (Kind::Not, "not"),
    (Kind::As, "as"), (Kind::And, "and"), (Kind::Between, "between"), (Kind::Sorted, "order group"), (Kind::By, "by"),
    (Kind::Direction, "asc desc nulls collate"),
]);
