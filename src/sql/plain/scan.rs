//! What starts at a place, as the server's scanner sees it.

use super::Reader;
use super::enclosure::{Enclosure, Opening, opening};
use super::name::{self, BYTE_ORDER_MARK, is_in_names};
use super::number::number;
use super::operator::operator;
use crate::arch::Tag;
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::Sigil;
use crate::sql::dialect::tables::Lead;
use crate::sql::token::TokenType;

/// How the last token bears on the one that touches it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::sql) enum Context {
    #[default]
    None,
    AfterSpace,
    /// The dot of `a.b` comes next.
    AfterName,
    /// A word here is a name, whatever it starts with.
    BeforeName,
    AfterAt,
    /// This many signs come next, each a token. Finding that again for each would be quadratic.
    Signs(usize),
}

/// Each has the place where it ends.
pub(in crate::sql) enum Scanned {
    Space(usize),
    /// ASCII, and all on one line.
    Narrow(Tag, usize),
    Token(Tag, usize),
    /// A name that is never a keyword.
    Variable(usize),
    /// Only the opener.
    Opener(Enclosure, usize),
}

/// `at` is within the text. `context` is updated for the next token.
#[inline(always)]
pub(in crate::sql) fn scan<D: Description>(
    reader: &Reader<'_>,
    at: usize,
    context: &mut Context,
) -> Scanned {
    let first = reader.text[at];
    if let Some(scanned) = in_context::<D>(reader, at, context) {
        return scanned;
    }
    match D::TABLES.leads[usize::from(first)] {
        Lead::Space => space::<D>(reader, at, context),
        Lead::Lone => Scanned::Narrow(D::TABLES.tags.of(first), at + 1),
        Lead::Name => {
            let (end, is_ascii) = name::end::<D>(reader, at + 1);
            if (end == at + 1) & matches!(reader.byte(end), b'\'' | b'&')
                && let Some(Opening::Of(enclosure, end)) = opening::<D>(reader, at)
            {
                return Scanned::Opener(enclosure, end);
            }
            after_name::<D>(reader, end, context);
            let tag = TokenType::Identifier.tag();
            if is_ascii { Scanned::Narrow(tag, end) } else { Scanned::Token(tag, end) }
        }
        Lead::High if D::RULES.marks_are_spaces && reader.sees(at, BYTE_ORDER_MARK) => {
            Scanned::Space(at + 3)
        }
        Lead::High => {
            let (tag, end) = name::starting_high::<D>(reader, at);
            after_name::<D>(reader, end, context);
            Scanned::Token(tag, end)
        }
        Lead::Dot if !reader.byte(at + 1).is_ascii_digit() => {
            let (tag, end) = operator::<D>(reader, at, context);
            if D::RULES.dots_make_names && end == at + 1 {
                *context = Context::BeforeName;
            }
            Scanned::Narrow(tag, end)
        }
        Lead::Digit | Lead::Dot => {
            let (tag, end) = number::<D>(reader, at);
            if tag == TokenType::Identifier.tag() {
                after_name::<D>(reader, end, context);
            }
            if tag == TokenType::Integer.tag() || tag == TokenType::Float.tag() {
                Scanned::Narrow(tag, end)
            } else {
                Scanned::Token(tag, end)
            }
        }
        Lead::Symbol => symbol::<D>(reader, at, context),
    }
}

/// What the last token has settled about this one, if anything.
#[inline(always)]
fn in_context<D: Description>(
    reader: &Reader<'_>,
    at: usize,
    context: &mut Context,
) -> Option<Scanned> {
    let first = reader.text[at];
    let (has_names, has_signs) = (D::RULES.dots_make_names, !D::RULES.operator_bytes.is_empty());
    match std::mem::take(context) {
        Context::AfterSpace if D::RULES.trailing_spaces.contains(&first) => {
            Some(space::<D>(reader, at, context))
        }
        Context::Signs(count) if has_signs => {
            *context = if count > 1 { Context::Signs(count - 1) } else { Context::None };
            Some(Scanned::Narrow(D::TABLES.tags.of(first), at + 1))
        }
        Context::AfterName if has_names => {
            *context = Context::BeforeName;
            Some(Scanned::Narrow(TokenType::Dot.tag(), at + 1))
        }
        Context::BeforeName if has_names && is_in_names::<D>(first) => {
            let end = reader.run(at, is_in_names::<D>);
            after_name::<D>(reader, end, context);
            Some(Scanned::Token(TokenType::Identifier.tag(), end))
        }
        Context::AfterAt if has_names && first == b'@' => {
            *context = Context::BeforeName;
            Some(Scanned::Narrow(TokenType::At.tag(), at + 1))
        }
        Context::AfterAt if has_names && (first == b'.' || is_in_names::<D>(first)) => {
            Some(Scanned::Variable(reader.run(at, |byte| byte == b'.' || is_in_names::<D>(byte))))
        }
        _ => None,
    }
}

/// Whitespace can be taken in pieces, so reaching the text's end is no reason to wait. Only a last
/// CR is, since it may be half of a CRLF.
#[inline(always)]
fn space<D: Description>(reader: &Reader<'_>, at: usize, context: &mut Context) -> Scanned {
    let is_space = |byte: &&u8| matches!(D::TABLES.leads[usize::from(**byte)], Lead::Space);
    let mut end = at + 1 + reader.text[at + 1..].iter().take_while(is_space).count();
    if end == reader.text.len() && reader.text[end - 1] == b'\r' {
        if end > at + 1 { end -= 1 } else { _ = reader.get(end) }
    }
    if !D::RULES.trailing_spaces.is_empty() {
        *context = Context::AfterSpace;
    }
    Scanned::Space(end)
}

#[inline(always)]
fn after_name<D: Description>(reader: &Reader<'_>, end: usize, context: &mut Context) {
    if D::RULES.dots_make_names
        && reader.byte(end) == b'.'
        && is_in_names::<D>(reader.byte(end + 1))
    {
        *context = Context::AfterName;
    }
}

#[inline(always)]
fn symbol<D: Description>(reader: &Reader<'_>, at: usize, context: &mut Context) -> Scanned {
    match opening::<D>(reader, at) {
        Some(Opening::Of(enclosure, end)) => return Scanned::Opener(enclosure, end),
        Some(Opening::Conditional(end)) => {
            return Scanned::Narrow(TokenType::ConditionalOpen.tag(), end);
        }
        None => {}
    }
    if D::RULES.ignores_last_nul && reader.text[at] == 0 && reader.get(at + 1).is_none() {
        return Scanned::Space(at + 1);
    }
    let digits_end = || reader.run(at + 1, |byte| byte.is_ascii_digit());
    let (tag, end) = match D::RULES.sigil(reader.text[at]) {
        Some(Sigil::Named) => {
            let (tag, end) = name::named_parameter::<D>(reader, at);
            return Scanned::Token(tag, end);
        }
        Some(Sigil::Numbered) if digits_end() == at + 1 => (TokenType::Other.tag(), at + 1),
        Some(Sigil::Numbered | Sigil::MaybeNumbered) => (TokenType::Parameter.tag(), digits_end()),
        Some(Sigil::At) => {
            *context = Context::AfterAt;
            (TokenType::At.tag(), at + 1)
        }
        None => operator::<D>(reader, at, context),
    };
    Scanned::Narrow(tag, end)
}
