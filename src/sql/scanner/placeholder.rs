//! The placeholders that drivers fill in before a server sees the text.

use super::Reader;
use crate::sql::token::TokenType;
use crate::sql::words::is_in_word;

/// The `?`, `:name`, `%s` or `%(name)s` that starts here, or the `??` or `%%` that stands for one
/// byte. `before` is the byte before it: after an operand, a colon is that of `a[i:j]`.
#[inline(never)]
pub(in crate::sql) fn placeholder(
    reader: &Reader<'_>,
    at: usize,
    before: u8,
) -> Option<(TokenType, usize)> {
    let end = match reader.text[at] {
        b'?' if reader.byte(at + 1) == b'?' => {
            return Some((
                TokenType::Operator,
                reader.run(at + 2, |byte| matches!(byte, b'|' | b'&')),
            ));
        }
        b'?' => reader.run(at + 1, |byte| byte.is_ascii_digit()),
        b':' if is_in_word(before)
            || matches!(before, b']' | b')')
            || !is_in_word(reader.byte(at + 1)) =>
        {
            return None;
        }
        // As in `json_object('a':1)`, that is a value.
        b':' if reader.byte(at + 1).is_ascii_digit() => return None,
        b':' => reader.run(at + 1, is_in_word),
        b'%' if reader.byte(at + 1) == b'%' => return Some((TokenType::Percent, at + 2)),
        b'%' if reader.byte(at + 1) == b's' => at + 2,
        b'%' if reader.byte(at + 1) == b'(' => {
            let name_end = reader.run(at + 2, is_in_word);
            reader.sees(name_end, b")s").then_some(name_end + 2)?
        }
        _ => return None,
    };
    Some((TokenType::Parameter, end))
}
