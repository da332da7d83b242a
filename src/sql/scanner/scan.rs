//! What starts at an offset, as the server's scanner sees it.

use super::Reader;
use super::enclosure::{Enclosure, Opening, opening};
use super::name::{self, BYTE_ORDER_MARK};
use super::number::{number, radix, rest_of_number};
use super::operator::operator;
use crate::sql::dialect::rules::{Names, Sigil};
use crate::sql::dialect::{Lead, Syntax};
use crate::sql::token::{Tag, TokenType};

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
    /// The rest of a long name comes next. A splitter has passed on its start.
    InName,
    /// The same for a number in this radix.
    InNumber(u32),
}

impl Context {
    /// For a token that starts at `at` in this context, and runs to the end of the text: the context
    /// in which its rest can be scanned from `cut`, as if it were whole.
    pub fn within_token(
        self,
        syntax: &Syntax,
        reader: &Reader<'_>,
        at: usize,
        cut: usize,
    ) -> Option<Self> {
        let text = reader.text;
        let is_whole_character = text[cut].is_ascii()
            || matches!(syntax.rules.names, Names::AnyHighByte)
                && !reader.mode.ends_in_lead(&text[at..cut])
            || text[cut] >= 0xC0 && !reader.mode.needs_lexer();
        let (Scanned::Token(tag, end), true) = (
            scan(syntax, reader, at, &mut { self }),
            is_whole_character && !reader.is_second_byte(cut),
        ) else {
            return None;
        };
        let radix =
            if let Self::InNumber(radix) = self { Some(radix) } else { radix(syntax, reader, at) };
        let is_digits = |radix| text[at + 2..].iter().all(|&byte| char::from(byte).is_digit(radix));
        match radix {
            _ if end < text.len() => None,
            _ if tag == TokenType::Identifier.tag() => Some(Self::InName),
            Some(radix) if is_digits(radix) => Some(Self::InNumber(radix)),
            // A decimal number's last digits are a decimal number too.
            None if text[at..].iter().all(u8::is_ascii_digit) => Some(Self::None),
            _ => None,
        }
    }
}

/// Each variant has the offset of its end.
pub(in crate::sql) enum Scanned {
    Space(usize),
    Token(Tag, usize),
    /// A name that is never a keyword.
    Variable(usize),
    /// Only the opener.
    Opener(Enclosure, usize),
}

/// `at` is within the text. `context` is updated for the next token.
#[inline(never)]
pub(in crate::sql) fn scan(
    syntax: &Syntax,
    reader: &Reader<'_>,
    at: usize,
    context: &mut Context,
) -> Scanned {
    scan_inline(syntax, reader, at, context)
}

/// `scan` for the lexer, whose time for a token would otherwise go on calls.
#[inline(always)]
pub(in crate::sql) fn scan_inline(
    syntax: &Syntax,
    reader: &Reader<'_>,
    at: usize,
    context: &mut Context,
) -> Scanned {
    let first = reader.text[at];
    if *context != Context::None
        && let Some(scanned) = in_context(syntax, reader, at, context)
    {
        return scanned;
    }
    match syntax.lead(first) {
        Lead::Space => space(syntax, reader, at, context),
        Lead::Lone => Scanned::Token(syntax.tag(first), at + 1),
        lead @ (Lead::Name | Lead::Prefix) => {
            let end = name::end(syntax, reader, at + 1);
            if let (Lead::Prefix, true) = (lead, end == at + 1)
                && let Some(Opening::Of(enclosure, end)) = opening(syntax, reader, at)
            {
                return Scanned::Opener(enclosure, end);
            }
            after_name(syntax, reader, end, context);
            Scanned::Token(TokenType::Identifier.tag(), end)
        }
        Lead::High if syntax.rules.marks_are_spaces && reader.sees(at, BYTE_ORDER_MARK) => {
            Scanned::Space(at + 3)
        }
        Lead::High => {
            let (tag, end) = name::starting_high(syntax, reader, at);
            after_name(syntax, reader, end, context);
            Scanned::Token(tag, end)
        }
        Lead::Dot if !reader.byte(at + 1).is_ascii_digit() => {
            let (tag, end) = operator(syntax, reader, at, context);
            if syntax.rules.dots_make_names && end == at + 1 {
                *context = Context::BeforeName;
            }
            Scanned::Token(tag, end)
        }
        Lead::Digit | Lead::Dot => {
            let (tag, end) = number(syntax, reader, at);
            if tag == TokenType::Identifier.tag() {
                after_name(syntax, reader, end, context);
            }
            Scanned::Token(tag, end)
        }
        Lead::Symbol => symbol(syntax, reader, at, context),
    }
}

/// What the last token has settled about this one, if anything.
#[inline(always)]
fn in_context(
    syntax: &Syntax,
    reader: &Reader<'_>,
    at: usize,
    context: &mut Context,
) -> Option<Scanned> {
    let first = reader.text[at];
    let has_names = syntax.rules.dots_make_names;
    match std::mem::take(context) {
        Context::AfterSpace if syntax.rules.trailing_spaces.contains(&first) => {
            Some(space(syntax, reader, at, context))
        }
        Context::Signs(count) => {
            *context = if count > 1 { Context::Signs(count - 1) } else { Context::None };
            Some(Scanned::Token(syntax.tag(first), at + 1))
        }
        Context::InName => {
            let end = name::end(syntax, reader, at);
            after_name(syntax, reader, end, context);
            Some(Scanned::Token(TokenType::Identifier.tag(), end))
        }
        Context::InNumber(radix) => {
            let (tag, end) = rest_of_number(syntax, reader, at, radix);
            Some(Scanned::Token(tag, end))
        }
        Context::AfterName if has_names => {
            *context = Context::BeforeName;
            Some(Scanned::Token(TokenType::Dot.tag(), at + 1))
        }
        Context::BeforeName if has_names && syntax.is_in_names(first) => {
            let end = reader.run(at, |byte| syntax.is_in_names(byte));
            after_name(syntax, reader, end, context);
            Some(Scanned::Token(TokenType::Identifier.tag(), end))
        }
        Context::AfterAt if has_names && first == b'@' => {
            *context = Context::BeforeName;
            Some(Scanned::Token(TokenType::At.tag(), at + 1))
        }
        Context::AfterAt if has_names && (first == b'.' || syntax.is_in_names(first)) => {
            Some(Scanned::Variable(reader.run(at, |byte| byte == b'.' || syntax.is_in_names(byte))))
        }
        _ => None,
    }
}

/// Whitespace can be taken in pieces, so reaching the text's end is no reason to wait. Only a last
/// CR is, since it may be half of a CRLF.
#[inline(always)]
fn space(syntax: &Syntax, reader: &Reader<'_>, at: usize, context: &mut Context) -> Scanned {
    let is_space = |byte: &&u8| syntax.is_space(**byte);
    let mut end = at + 1 + reader.text[at + 1..].iter().take_while(is_space).count();
    if end == reader.text.len() && reader.text[end - 1] == b'\r' {
        if end > at + 1 { end -= 1 } else { _ = reader.get(end) }
    }
    if !syntax.rules.trailing_spaces.is_empty() {
        *context = Context::AfterSpace;
    }
    Scanned::Space(end)
}

#[inline(always)]
fn after_name(syntax: &Syntax, reader: &Reader<'_>, end: usize, context: &mut Context) {
    if syntax.rules.dots_make_names
        && reader.byte(end) == b'.'
        && syntax.is_in_names(reader.byte(end + 1))
    {
        *context = Context::AfterName;
    }
}

#[inline(always)]
fn symbol(syntax: &Syntax, reader: &Reader<'_>, at: usize, context: &mut Context) -> Scanned {
    match opening(syntax, reader, at) {
        Some(Opening::Of(enclosure, end)) => return Scanned::Opener(enclosure, end),
        Some(Opening::Conditional(end)) => {
            return Scanned::Token(TokenType::ConditionalOpen.tag(), end);
        }
        None => {}
    }
    if syntax.rules.ignores_last_nul && reader.text[at] == 0 && reader.get(at + 1).is_none() {
        return Scanned::Space(at + 1);
    }
    let digits_end = || reader.run(at + 1, |byte| byte.is_ascii_digit());
    let (tag, end) = match syntax.rules.sigil(reader.text[at]) {
        Some(Sigil::Named) => {
            let (tag, end) = name::named_parameter(syntax, reader, at);
            return Scanned::Token(tag, end);
        }
        Some(Sigil::Numbered) if digits_end() == at + 1 => (TokenType::Other.tag(), at + 1),
        Some(Sigil::Numbered | Sigil::MaybeNumbered) => (TokenType::Parameter.tag(), digits_end()),
        Some(Sigil::At) => {
            *context = Context::AfterAt;
            (TokenType::At.tag(), at + 1)
        }
        None => operator(syntax, reader, at, context),
    };
    Scanned::Token(tag, end)
}
