//! The plain path's inner loop, for the middle of a statement. It has no state in memory, and
//! leaves whatever the client or a stream would need to know about to the lexer.

use std::ops::Range;

use super::enclosure::{Closing, Enclosure};
use super::{Context, Reader, Scanned, scan};
use crate::arch::swar::equal8;
use crate::arch::{Output, Span, Tag};
use crate::dispatch::Backend;
use crate::scan::position::Position;
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::Client;
use crate::sql::keywords::Keywords;
use crate::sql::token::TokenType;

/// So that lines and columns fit 32 bits, and no token is over a stream's limit.
pub(in crate::sql) const LONGEST_BURST: usize = 1 << 16;

pub(in crate::sql) struct Burst<'a> {
    pub backend: Backend,
    pub text: &'a [u8],
    pub keywords: Option<&'a Keywords>,
    pub wants_comments: bool,
    pub at: usize,
    pub position: Position,
    pub context: Context,
}

impl Burst<'_> {
    /// Takes lexemes that start before `until`.
    #[inline(never)]
    pub fn run<D: Description>(&mut self, until: usize, output: &mut Output<'_, Span>) {
        let Self { backend, keywords, wants_comments, mut at, mut context, .. } = *self;
        let text = &self.text[..self.text.len().min(at + LONGEST_BURST)];
        let (address, until, mut out) =
            (text.as_ptr().expose_provenance(), until.min(text.len()), output.take());
        // The column of the byte at `at` is `at - origin`.
        let (mut line, mut origin) =
            (self.position.line as u32, (at as u32).wrapping_sub(self.position.column as u32));
        let position =
            |line: u32, column: u32| Position { line: line.into(), column: column.into() };

        while at < until && out.room() > 0 {
            // Most whitespace is one space, or a line end and an indent.
            if matches!(text[at], b' ' | b'\n') && D::RULES.trailing_spaces.is_empty() {
                (at, context) = (at + 1, Context::None);
                if text[at - 1] == b'\n' {
                    (line, origin) = (line + 1, at as u32 - 1);
                    at = Reader::new(text).leap(at, |group| equal8(group, b' '));
                }
                if at >= until {
                    break;
                }
            }
            let (reader, mut next, column) =
                (Reader::new(text), context, (at as u32).wrapping_sub(origin));
            let scanned = scan::<D>(&reader, at, &mut next);
            if reader.ran_out() || !matches!(D::RULES.client, Client::None) && text[at] == b'\\' {
                break;
            }
            let start =
                Span { tag: Tag::default(), address: address + at, length: 0, line, column };
            let end = match scanned {
                Scanned::Narrow(tag, _) if is_for_lexer::<D>(tag) => break,
                Scanned::Narrow(tag, end) => {
                    out.push(token(start, tag, text, at..end, keywords));
                    (at, context) = (end, next);
                    continue;
                }
                Scanned::Space(end) if text[at..end].iter().all(|&byte| byte == b' ') => {
                    (at, context) = (end, next);
                    continue;
                }
                Scanned::Space(end) => end,
                Scanned::Token(tag, end) => {
                    out.push(token(start, tag, text, at..end, keywords));
                    end
                }
                Scanned::Variable(_) => break,
                Scanned::Opener(mut enclosure, from) => {
                    let Closing::At(end) =
                        enclosure.closing::<D>(backend, (text, false), &text[at..from], from)
                    else {
                        break;
                    };
                    if wants_comments || !enclosure.is_comment() {
                        out.push(token(
                            start,
                            enclosure.tag(Some(&text[at..end])),
                            text,
                            at..end,
                            keywords,
                        ));
                    }
                    // Its columns need no counting if the line ends there, and no CR can be in it.
                    if matches!(enclosure, Enclosure::LineComment)
                        && text[end] == b'\n'
                        && D::RULES.comments.also_end_at == b'\r'
                        && D::RULES.trailing_spaces.is_empty()
                    {
                        (line, origin, at, context) =
                            (line + 1, end as u32, end + 1, Context::None);
                        continue;
                    }
                    end
                }
            };
            let after = position(line, column).after_text(backend, &self.text[at..], end - at);
            (line, origin) = (after.line as u32, (end as u32).wrapping_sub(after.column as u32));
            (at, context) = (end, next);
        }
        (self.at, self.context, *output) = (at, context, out);
        self.position = position(line, (at as u32).wrapping_sub(origin));
    }
}

#[inline(always)]
fn token(
    start: Span,
    mut tag: Tag,
    text: &[u8],
    place: Range<usize>,
    keywords: Option<&Keywords>,
) -> Span {
    let length = place.end - place.start;
    if tag.code == TokenType::Identifier as i32
        && let Some(keywords) = keywords
    {
        tag.code = keywords.code_at(text, place.start, length);
    }
    Span { tag, length, ..start }
}

#[inline(always)]
fn is_for_lexer<D: Description>(tag: Tag) -> bool {
    !matches!(D::RULES.client, Client::None) && tag.code == TokenType::Semicolon as i32
        || D::RULES.comments.hold_code && tag.code == TokenType::ConditionalOpen as i32
}
