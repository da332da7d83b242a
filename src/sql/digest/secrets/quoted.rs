//! What the inside of a string or a quoted name looks like.
//!
//! One quote out of place swaps the inside and the outside of all later ones. Values are then read
//! as SQL, and the SQL between two values as a string. Such a string is called *glue* here.
//!
//! ```text
//! ('O'Hara', '%ann%', 'x')
//!  'O'    ', '     ', ' ')
//!         glue     glue  the open end
//! ```

use crate::sql::digest::blocks::BlockMasks;
use crate::sql::digest::kind::Kind;
use crate::sql::digest::query::Query;
use crate::sql::digest::token::QueryToken;
use crate::sql::words::{is_any, is_in_word};
use crate::support::work;

/// The bytes that open a string or a quoted name.
pub(super) const MARKS: &[u8] = b"'\"`$[";

/// The tokens that may have quotes.
#[inline(always)]
pub(super) fn quoted_tokens(block: &BlockMasks) -> u64 {
    block.values.get() | block.quoted_names.get()
}

#[derive(Clone, Copy)]
pub(super) struct QuotedToken<'a> {
    /// One of `MARKS`.
    pub mark: u8,
    /// The text between the quotes.
    pub inside: &'a [u8],
    pub is_name: bool,
    /// The query ends before the closing quote.
    pub is_open: bool,
}

impl<'a> QuotedToken<'a> {
    /// `None` for a token that has no quotes.
    pub fn of(token: QueryToken<'a>) -> Option<Self> {
        let kind = token.rough_kind();
        if !matches!(kind, Kind::Text | Kind::QuotedName | Kind::Hidden) {
            return None;
        }
        let text = token.text();
        let is_prefix = |byte: &&u8| byte.is_ascii_alphabetic() || **byte == b'&';
        let (&mark, rest) =
            text[text.iter().take(2).take_while(is_prefix).count()..].split_first()?;
        let tag_length = match mark {
            b'$' => rest.iter().position(|&byte| byte == b'$')? + 1,
            _ if MARKS.contains(&mark) => 0,
            _ => return None,
        };
        let is_open = kind == Kind::Hidden && token.start + text.len() == token.query.bytes.len();
        let end = rest.len().saturating_sub(if is_open { 0 } else { tag_length + 1 });
        let inside = rest.get(tag_length..end)?;
        Some(Self { mark, inside, is_name: kind == Kind::QuotedName, is_open })
    }

    /// Whether it could follow a value in SQL.
    pub fn may_start_as_sql(self, query: &Query<'_>) -> bool {
        surely_starts_as_sql(self.inside)
            || self.inside.first().is_none_or(|byte| b"=<>!+-*/~&|^.:@#?}".contains(byte))
            || may_touch_closing_quote(query, leading_word(self.inside))
    }

    /// Whether it could stand between two values in SQL.
    pub fn may_be_glue(self, query: &Query<'_>) -> bool {
        surely_starts_as_sql(self.inside)
            || self.inside.last().is_some_and(|&byte| !is_in_word(byte))
                && self.may_start_as_sql(query)
    }

    /// Whether it may have SQL at either end, or after a quote.
    pub fn may_hold_sql(self) -> bool {
        surely_starts_as_sql(self.inside) || self.has_sql_after_quote() || self.ends_as_sql()
    }

    /// Whether it seems to run from within one value to the start of the next, as `'dogs'', '` does.
    pub fn spans_two_values(self) -> bool {
        self.ends_as_sql() && self.has_sql_after_quote()
    }

    fn has_sql_after_quote(self) -> bool {
        work::count(self.inside.len());
        self.inside.split(|&byte| byte == self.mark).skip(1).any(surely_starts_as_sql)
    }

    fn ends_as_sql(self) -> bool {
        self.inside.last().is_some_and(|byte| b",(=|<> \t\n".contains(byte))
    }

    /// Whether it is a name with two apostrophes, which may be a string's.
    pub fn is_name_around_string(self) -> bool {
        work::count(self.inside.len());
        self.is_name && has_two(self.inside, b'\'')
    }
}

/// Whether a text starts as the SQL after a value nearly always does, and few values do.
pub(super) fn surely_starts_as_sql(text: &[u8]) -> bool {
    match text {
        [b',' | b')' | b']' | b';', ..] | [b':', b':', ..] | [b'|', b'|', ..] => true,
        _ => text.first().is_some_and(u8::is_ascii_whitespace),
    }
}

/// Whether a text may have the `$$` or `$tag$` of a dollar quote.
pub(super) fn has_two_dollars(text: &[u8]) -> bool {
    has_two(text, b'$')
}

fn has_two(text: &[u8], wanted: u8) -> bool {
    text.iter().filter(|&&byte| byte == wanted).nth(1).is_some()
}

/// Empty if the text starts with no word.
pub(super) fn leading_word(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| is_in_word(byte)).count()]
}

/// Whether SQL has this word after a string with no space between, as in `'a'AND` or `'1'day`.
pub(super) fn may_touch_closing_quote(query: &Query<'_>, word: &[u8]) -> bool {
    /// Some server does not reserve these.
    const FOLLOWERS: &str = "end like glob regexp match between escape uescape asc desc nulls offset \
        left inner cross at language identified begin comment year quarter month week day hour minute second";
    query.keyword(word).is_some_and(|keyword| keyword.is_reserved) || is_any(word, FOLLOWERS)
}
