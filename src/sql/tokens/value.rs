//! What a literal stands for, without its quotes and escapes.

use crate::arch::Slot;
use crate::error::{Error, Result, Status};
use crate::sql::dialect::rules::{Quote, Tail};
use crate::sql::dialect::{Dialect, Syntax};
use crate::sql::lexer::Rereader;
use crate::sql::mode::Mode;
use crate::sql::scanner::Reader;
use crate::sql::scanner::enclosure::{
    Enclosure, Opening, dollar_tag, has_unsure_escapes, next_line, opening,
};
use crate::sql::script::language::Language;
use crate::sql::token::{Cause, TokenType};

/// Receives the value, a part at a time.
type Sink<'a> = &'a mut dyn FnMut(&[u8]);

/// One field of a row of COPY data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Field {
    /// The length of the field's value, or `None` for NULL.
    pub length: Option<usize>,
    /// The bytes that it takes up, with the tab or the line end after it.
    pub used: usize,
    /// Whether the row ends with it.
    pub is_last: bool,
    /// The data ends before any tab or line end, so this may be only a field's start.
    pub is_cut: bool,
}

/// Writes the value of one string, blob or quoted name, and gives its length. That is never more
/// than the token's. A `UESCAPE` clause counts as part of its token.
pub fn value(dialect: Dialect, mode: Mode, token: &[u8], out: &mut [u8]) -> Result<usize> {
    write_value(dialect, mode, token, out)
}

/// Writes the value of the first field of some COPY data in text format.
pub fn copy_field(mode: Mode, data: &[u8], out: &mut [u8]) -> Result<Field> {
    write_copy_field(mode, data, out)
}

pub(crate) fn write_value(
    dialect: Dialect,
    mode: Mode,
    token: &[u8],
    out: &mut [impl Slot<u8>],
) -> Result<usize> {
    dialect.check(mode)?;
    let literal = Literal::new(dialect, mode, token);
    write(out, |sink| literal.decode(sink)).map(|(length, ())| length)
}

/// After a failure, `sink` may have had some of the value.
#[inline(never)]
pub(in crate::sql) fn decode(
    dialect: Dialect,
    mode: Mode,
    token: &[u8],
    sink: Sink<'_>,
) -> Result<()> {
    Literal::new(dialect, mode, token).decode(sink)
}

pub(crate) fn write_copy_field(
    mode: Mode,
    data: &[u8],
    out: &mut [impl Slot<u8>],
) -> Result<Field> {
    let reader = Reader::in_mode(data, mode);
    let is_null =
        data.starts_with(b"\\N") && matches!(reader.get(2), None | Some(b'\t' | b'\n' | b'\r'));
    let (length, end) =
        if is_null { (0, 2) } else { write(out, |sink| decode_field(&reader, sink))? };
    let separator = if reader.sees(end, b"\r\n") { 2 } else { usize::from(end < data.len()) };
    Ok(Field {
        length: (!is_null).then_some(length),
        used: end + separator,
        is_last: reader.byte(end) != b'\t',
        is_cut: end == data.len(),
    })
}

/// Gives the value's length, and what `decode` gives. A first pass measures and checks, so that a
/// failure leaves `out` as it was.
fn write<T>(
    out: &mut [impl Slot<u8>],
    decode: impl Fn(Sink<'_>) -> Result<T>,
) -> Result<(usize, T)> {
    let mut length = 0;
    decode(&mut |bytes| length += bytes.len())?;
    let mut slots = out
        .get_mut(..length)
        .ok_or(Error::new(Status::BufferTooSmall, "the value is longer than the buffer"))?;
    let found = decode(&mut |bytes| {
        let taken = slots.split_off_mut(..bytes.len()).unwrap_or_default();
        taken.iter_mut().zip(bytes).for_each(|(slot, &byte)| slot.put(byte));
    })?;
    Ok((length, found))
}

fn bad(why: &'static str) -> Error {
    Error::new(Status::BadSql, why)
}

struct Literal<'a> {
    dialect: Dialect,
    syntax: &'static Syntax,
    reader: Reader<'a>,
}

impl<'a> Literal<'a> {
    fn new(dialect: Dialect, mode: Mode, token: &'a [u8]) -> Self {
        let syntax = Language::from(dialect).syntax_in(mode);
        Self { dialect, syntax, reader: Reader::in_mode(token, mode) }
    }

    fn decode(&self, sink: Sink<'_>) -> Result<()> {
        let (text, is_mysql) = (self.reader.text, self.dialect == Dialect::Mysql);
        let not_one = || Error::invalid("the text is not one string, blob or quoted name");
        match (text, opening(self.syntax, &self.reader, 0)) {
            (_, Some(Opening::Of(Enclosure::Quote(quote), from))) => {
                let end = self.quoted(quote, from, None, &mut |_| {})?;
                let escape = self.unicode_escape(quote, &text[end..]).ok_or_else(not_one)?;
                match quote.kind {
                    TokenType::Blob => self.blob(
                        text[0],
                        |sink| self.quoted(quote, from, None, sink).map(drop),
                        false,
                        sink,
                    ),
                    _ => self.quoted(quote, from, escape, sink).map(drop),
                }
            }
            ([b'0', radix @ (b'x' | b'b'), digits @ ..], _) if is_mysql && !digits.is_empty() => {
                self.blob(
                    *radix,
                    |sink| {
                        sink(digits);
                        Ok(())
                    },
                    true,
                    sink,
                )
            }
            ([b'$', ..], _) if is_mysql || self.syntax.rules.dollar_quotes => {
                let (tag, rest) =
                    text.split_at(dollar_tag(self.syntax, &self.reader, 0).ok_or_else(not_one)?);
                sink(rest.strip_suffix(tag).ok_or_else(|| bad(Cause::OpenString.message()))?);
                Ok(())
            }
            _ => Err(not_one()),
        }
    }

    /// The byte that starts an escape in `U&'text'`, by what follows that. `None` if nothing may.
    fn unicode_escape(&self, quote: &Quote, rest: &[u8]) -> Option<Option<u8>> {
        let is_unicode = matches!(quote.kind, TokenType::Ustring | TokenType::UdquoteId);
        match rest.trim_ascii() {
            [] => Some(is_unicode.then_some(b'\\')),
            _ if is_unicode => self.uescape_clause(rest).map(Some),
            _ => None,
        }
    }

    /// The byte that `UESCAPE '!'` names, if the text is that clause and no more.
    #[cold]
    fn uescape_clause(&self, text: &[u8]) -> Option<u8> {
        let mut clause = Rereader::bare(self.dialect, self.reader.mode, text);
        let is_string = clause.take("uescape") && clause.kind() == TokenType::String.byte();
        let escape = is_string.then(|| byte_value(&clause))??;
        let is_allowed = !(escape.is_ascii_hexdigit() || b"+'\" \t\n\r\x0B\x0C".contains(&escape));
        (is_allowed && clause.advance() && clause.is_at_end()).then_some(escape)
    }

    /// Gives the end of the quote. `unicode` is the byte that starts a code point.
    fn quoted(
        &self,
        quote: &Quote,
        mut from: usize,
        unicode: Option<u8>,
        sink: Sink<'_>,
    ) -> Result<usize> {
        let Self { syntax, ref reader, .. } = *self;
        let escape = unicode.or(quote.backslashes.then_some(b'\\')).unwrap_or(quote.closer);
        loop {
            let at = stretch(reader, from, |byte| byte == quote.closer || byte == escape, sink)?;
            from = match reader.get(at) {
                None => return Err(bad(quote.cause_if_open().message())),
                Some(byte) if byte != quote.closer && unicode.is_some() => {
                    self.code_point(at, sink)?
                }
                Some(byte) if byte != quote.closer => self.escape(quote, at + 1, sink)?,
                _ if quote.doubles && reader.byte(at + 1) == quote.closer => {
                    sink(&[quote.closer]);
                    at + 2
                }
                _ => match matches!(quote.tail, Tail::NextLine)
                    .then(|| next_line(syntax, reader, at + 1))
                    .flatten()
                {
                    Some(next) => next,
                    None => return Ok(at + 1),
                },
            };
        }
    }

    /// For what follows a backslash. Each of these gives the offset after what it has read.
    #[inline(never)] // Inlined, it slows the strings that have no escape.
    fn escape(&self, quote: &Quote, at: usize, sink: Sink<'_>) -> Result<usize> {
        let reader = &self.reader;
        let byte = reader.get(at).ok_or_else(|| bad(quote.cause_if_open().message()))?;
        if has_unsure_escapes(reader.mode, quote) {
            return Err(bad(Cause::UnsureMode.message()));
        }
        if self.dialect == Dialect::Mysql {
            match byte {
                // These are for patterns, and keep their backslash.
                b'%' | b'_' => sink(&[b'\\', byte]),
                _ => sink(&[letter(byte, b"0bnrtZ", b"\0\x08\n\r\t\x1A")]),
            }
            return Ok(at + 1);
        }
        match byte {
            b'u' | b'U' => self.code_point(at - 1, sink),
            _ => postgresqls_escape(reader, at, sink),
        }
    }

    /// `\u20AC` and `\U000020AC`, or in `U&'text'` `\20AC` and `\+0020AC`. Surrogates come in pairs.
    fn code_point(&self, at: usize, sink: Sink<'_>) -> Result<usize> {
        let (reader, escape) = (&self.reader, self.reader.byte(at));
        let is_prefixed = reader.byte(1) == b'&';
        if is_prefixed && reader.byte(at + 1) == escape {
            sink(&[escape]);
            return Ok(at + 2);
        }
        let unit = |at: usize| {
            let (from, length) = match (is_prefixed, reader.byte(at + 1)) {
                (true, b'+') => (at + 2, 6),
                (true, _) => (at + 1, 4),
                (false, letter @ (b'u' | b'U')) => (at + 2, if letter == b'u' { 4 } else { 8 }),
                (false, _) => return None,
            };
            Some(digits(reader, from, 16, length))
                .filter(|&(_, end)| end == from + length && reader.byte(at) == escape)
        };
        let whole = unit(at).and_then(|(code, end)| match code {
            0xD800..0xDC00 => unit(end)
                .filter(|(low, _)| (0xDC00..0xE000).contains(low))
                .map(|(low, end)| (0x10000 + ((code & 0x3FF) << 10 | low & 0x3FF), end)),
            _ => Some((code, end)),
        });
        match whole.and_then(|(code, end)| Some((char::from_u32(code)?, end))) {
            None | Some(('\0', _)) => Err(bad("a Unicode escape is malformed")),
            Some(('\u{80}'.., _)) if reader.mode.has(Mode::ENCODING) => Err(Error::new(
                Status::Unsupported,
                "a Unicode escape cannot be given in this encoding",
            )),
            Some((character, end)) => {
                sink(character.encode_utf8(&mut [0; 4]).as_bytes());
                Ok(end)
            }
        }
    }

    /// Packs digits into bytes. To fill the last, PostgreSQL adds zeros after them and MySQL before.
    fn blob(
        &self,
        radix: u8,
        source: impl Fn(Sink<'_>) -> Result<()>,
        is_number: bool,
        sink: Sink<'_>,
    ) -> Result<()> {
        let width = if radix | 0x20 == b'x' { 4 } else { 1 };
        let (mut bits, mut is_sound) = (0_usize, true);
        source(&mut |digits| {
            bits = bits.wrapping_add(width * (digits.len() % 8));
            is_sound &= digits.iter().all(|&digit| char::from(digit).is_digit(1 << width));
        })?;
        let pads_end = self.dialect == Dialect::Postgresql;
        if !is_sound || bits % 8 == 4 && width == 4 && !pads_end && !is_number {
            return Err(bad(Cause::MalformedBlob.message()));
        }
        let (mut byte, mut filled) = (0_u8, if pads_end { 0 } else { bits.wrapping_neg() % 8 });
        source(&mut |digits| {
            for digit in digits.iter().filter_map(|&digit| char::from(digit).to_digit(16)) {
                (byte, filled) = (byte << width | digit as u8, (filled + width) % 8);
                if filled == 0 {
                    sink(&[byte]);
                }
            }
        })?;
        if filled > 0 {
            sink(&[byte << (8 - filled)]);
        }
        Ok(())
    }
}

/// Gives the field's end.
fn decode_field(reader: &Reader<'_>, sink: Sink<'_>) -> Result<usize> {
    let mut from = 0;
    loop {
        let at = stretch(reader, from, |byte| matches!(byte, b'\\' | b'\t' | b'\n' | b'\r'), sink)?;
        match (reader.get(at), reader.get(at + 1)) {
            (Some(b'\\'), Some(_)) => from = postgresqls_escape(reader, at + 1, sink)?,
            (Some(b'\\'), None) => return Err(bad("the field ends in a backslash")),
            _ => return Ok(at),
        }
    }
}

/// Passes on the bytes up to a special one, and gives its offset.
fn stretch(
    reader: &Reader<'_>,
    from: usize,
    is_special: impl Fn(u8) -> bool,
    sink: Sink<'_>,
) -> Result<usize> {
    let text = &reader.text[from..];
    let is_end = |&at: &usize| is_special(text[at]) && !reader.mode.is_second_byte(text, at);
    let length = (0..text.len()).find(is_end).unwrap_or(text.len());
    if reader.mode.may_be_second_byte(text, length) {
        return Err(bad(Cause::UnsureMode.message()));
    }
    sink(&text[..length]);
    Ok(from + length)
}

/// The escapes that strings share with COPY data. `at` is after the backslash, and in the text.
#[inline(always)]
fn postgresqls_escape(reader: &Reader<'_>, at: usize, sink: Sink<'_>) -> Result<usize> {
    let (code, end) = match reader.byte(at) {
        b'0'..=b'7' => digits(reader, at, 8, 3),
        b'x' if reader.byte(at + 1).is_ascii_hexdigit() => digits(reader, at + 1, 16, 2),
        // The next stretch takes both bytes of this character.
        0x80.. => return Ok(at),
        byte => (letter(byte, b"bfnrtv", b"\x08\x0C\n\r\t\x0B").into(), at + 1),
    };
    if code as u8 == 0 {
        return Err(bad("an escape gives a NUL, which PostgreSQL's text cannot hold"));
    }
    sink(&[code as u8]);
    Ok(end)
}

/// A byte that is none of the letters stands for itself.
fn letter(byte: u8, letters: &[u8; 6], meanings: &[u8; 6]) -> u8 {
    letters.iter().position(|&known| known == byte).map_or(byte, |index| meanings[index])
}

/// The number that up to `most` digits make, and their end.
fn digits(reader: &Reader<'_>, from: usize, radix: u32, most: usize) -> (u32, usize) {
    let digits = (from..from + most).map_while(|at| char::from(reader.byte(at)).to_digit(radix));
    digits.fold((0, from), |(number, end), digit| (number * radix + digit, end + 1))
}

/// The value of a reader's next token, if that is one byte.
#[inline(never)]
pub(in crate::sql) fn byte_value(tokens: &Rereader<'_>) -> Option<u8> {
    let (mut last, mut length) = (None, 0);
    let mut count =
        |bytes: &[u8]| (last, length) = (bytes.last().copied().or(last), length + bytes.len());
    decode(tokens.dialect, tokens.mode(), tokens.token(), &mut count).ok()?;
    last.filter(|_| length == 1)
}
