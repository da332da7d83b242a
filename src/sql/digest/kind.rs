//! What a token is to a digest. The words here are part of the fingerprint's form, so their list
//! can never change.

use std::hint::select_unpredictable;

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

    #[inline(always)]
    pub fn is_value(self) -> bool {
        (Self::Boolean..=Self::Hidden).contains(&self)
    }

    /// For any token but a word. Types are small negative numbers.
    #[inline(always)]
    pub fn of_type(kind: u8) -> Self {
        use TokenType::*;
        const fn is(byte: usize, types: &[TokenType]) -> bool {
            crate::support::const_any!(kind in types => kind.byte() as usize == byte)
        }
        static KINDS: [Kind; 256] = const_table!(byte in ..256 => match byte {
            _ if is(byte, &[Identifier]) => Kind::Name,
            _ if is(byte, &[DquoteId, BacktickId, BracketId, UdquoteId]) => Kind::QuotedName,
            _ if is(byte, &[Integer]) => Kind::Integer,
            _ if is(byte, &[Float]) => Kind::Number,
            _ if is(byte, &[String, Ustring, Blob]) => Kind::Text,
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
        KINDS[usize::from(kind)]
    }

    /// `bytes` start with a word of this length, in lower case. One probe settles it, with no branch.
    #[inline(always)]
    pub fn of_word(bytes: [u8; 16], length: usize) -> Self {
        static KEPT: [u128; 17] =
            const_table!(length in ..17 => !u128::MAX.unbounded_shl(8 * length as u32));
        let key = u128::from_le_bytes(bytes) & KEPT[length.min(16)];
        let number = usize::from(TABLE.slots[slot_of(key, TABLE.multiplier)]) % TABLE.words.len();
        TABLE.words[select_unpredictable(TABLE.words[number].0 == key, number, 0)].1
    }
}

#[rustfmt::skip]
const WORDS: &[(Kind, &str)] = &[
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
];

/// Each word has a slot of its own, which holds its number. Number 0 is no word.
struct Table {
    multiplier: u64,
    slots: [u8; 2048],
    words: [(u128, Kind); 128],
}

#[inline(always)]
const fn slot_of(key: u128, multiplier: u64) -> usize {
    (((key as u64).wrapping_add((key >> 64) as u64).wrapping_mul(multiplier)) >> 53) as usize
}

static TABLE: Table = {
    let mut table = Table { multiplier: 1, slots: [0; _], words: [(0, Kind::Name); _] };
    let (mut count, mut list) = (1, 0);
    while list < WORDS.len() {
        let ((kind, words), mut at, mut length) = (WORDS[list], 0, 0);
        while at <= words.len() {
            if at == words.len() || words.as_bytes()[at] == b' ' {
                (table.words[count].1, count, length) = (kind, count + 1, 0);
            } else {
                table.words[count].0 |= (words.as_bytes()[at] as u128) << (8 * length);
                length += 1;
            }
            at += 1;
        }
        list += 1;
    }
    let mut word = 0;
    while word < count {
        let slot = slot_of(table.words[word].0, table.multiplier);
        if word == 0 || table.slots[slot] != 0 {
            (table.multiplier, table.slots, word) =
                (table.multiplier.wrapping_mul(0x9E37_79B9_7F4A_7C15), [0; _], 1);
        } else {
            (table.slots[slot], word) = (word as u8, word + 1);
        }
    }
    table
};
