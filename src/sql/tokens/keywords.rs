//! The caller's codes for words and symbols: a hash table of all of them, behind a cache.

use std::hash::{BuildHasher, Hasher};
use std::hint::select_unpredictable;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::keyword_cache::{Cache, Key, UNSURE};
use crate::arch::BLOCK;
use crate::error::{Error, Result, Status};
use crate::sql::dialect::Dialect;
use crate::sql::masks::Stretch;
use crate::sql::scanner::{Context, Reader, Scanned, scan};
use crate::sql::script::language::Language;
use crate::sql::token::{Tag, TokenType};
use crate::support::bits::{chosen, take_first};
use crate::support::memory::copied;
use crate::support::rarely;

const IDENTIFIER: i32 = TokenType::Identifier as i32;

/// Words, operators and punctuation, each with its code. ASCII case is ignored. Once filled, one
/// set serves any number of threads and dialects.
#[derive(Clone, Debug, Default)]
pub struct Keywords {
    words: HashTable<(Vec<u8>, i32)>,
    hasher: DefaultHashBuilder,
    cache: Cache,
    /// By byte, the code of a one-byte symbol, or `IDENTIFIER`. Empty if there is no symbol at all.
    lone_symbols: Vec<i32>,
}

impl Keywords {
    /// Adds a word or a symbol. It refuses a duplicate, a negative code, and any text that is not
    /// one name, operator or punctuation mark in some dialect.
    pub fn add(&mut self, word: &[u8], code: i32) -> Result<()> {
        let shown =
            word[..word.len().min(100)].utf8_chunks().next().map_or("", |text| text.valid());
        let invalid = Status::InvalidArgument;
        if word.is_empty() {
            return Err(Error::invalid("the keyword is empty"));
        } else if code < 0 {
            let message = format_args!("a keyword's code must be 0 or more, not {code}");
            return Err(Error::formatted(invalid, message, "a keyword's code is negative"));
        }
        let kinds = Dialect::ALL.map(|dialect| sole_token(dialect, word));
        let is_symbol = kinds.into_iter().any(|kind| is_symbol(kind, word.len()));
        if !is_symbol && !kinds.contains(&IDENTIFIER) {
            let why = "could never match: it is not one name, operator or punctuation mark";
            let message = format_args!("{shown:?} {why}");
            return Err(Error::formatted(invalid, message, "the keyword could never match"));
        }
        if self.find(word).is_some() {
            let message = format_args!("duplicate keyword {shown:?}");
            return Err(Error::formatted(Status::Duplicate, message, "duplicate keyword"));
        }

        // All that can fail comes first, so that a failure leaves the set as it was.
        let copy = copied(word)?;
        let rehash = |(word, _): &(Vec<u8>, i32)| hash(&self.hasher, word);
        self.words.try_reserve(1, rehash).map_err(|_| Error::out_of_memory())?;
        if is_symbol && self.lone_symbols.is_empty() {
            self.lone_symbols = copied(&[IDENTIFIER; 256])?;
        }
        let has_grown = self.cache.make_room(self.words.len() + 1)?;

        if let (true, &[byte]) = (is_symbol, word) {
            self.lone_symbols[usize::from(byte)] = code;
        }
        self.words.insert_unique(hash(&self.hasher, word), (copy, code), rehash);
        let was_exact = self.cache.is_exact;
        self.cache.insert(word, code);
        if has_grown || was_exact && !self.cache.is_exact {
            self.cache.refill(self.words.iter().map(|(word, code)| (&word[..], *code)));
        }
        Ok(())
    }

    /// The word's code, if it is in the set.
    pub fn find(&self, word: &[u8]) -> Option<i32> {
        let is_word = |(known, _): &(Vec<u8>, i32)| known.eq_ignore_ascii_case(word);
        self.words.find(hash(&self.hasher, word), is_word).map(|&(_, code)| code)
    }

    /// The code of the name or symbol at an offset in a text, or `IDENTIFIER`.
    #[inline(always)]
    fn code_at(&self, text: &[u8], start: usize, length: usize) -> i32 {
        match self.cache.filled().map(|cache| cache.probe(Key::at(text, start, length))) {
            Some(UNSURE) => self.code_if_unsure(text, start, length),
            code => code.unwrap_or(IDENTIFIER),
        }
    }

    #[cold]
    #[inline(never)]
    fn code_if_unsure(&self, text: &[u8], start: usize, length: usize) -> i32 {
        let code =
            self.cache.filled().map(|cache| cache.probe_further(Key::at(text, start, length)));
        let code =
            code.filter(|&code| code != UNSURE).or_else(|| self.find(&text[start..][..length]));
        code.unwrap_or(IDENTIFIER)
    }

    /// The code of a token at these offsets in a text, or else its type.
    #[inline]
    pub(super) fn code_of(&self, tag: Tag, text: &[u8], place: Range<usize>) -> i32 {
        match (tag.kind() as i8).into() {
            IDENTIFIER => self.code_at(text, place.start, place.len()),
            kind => self.code_of_symbol(kind, text, place.start, place.len()),
        }
    }

    /// `code_of` for up to 64 tokens, whose codes are their types so far. `names` has a bit for each
    /// identifier, since a branch on each token's type would often be mispredicted.
    #[inline(always)]
    pub(super) fn give_codes(&self, stretch: &Stretch<'_>, mut tokens: impl Coded, mut names: u64) {
        if stretch.facts.has_variables {
            names = chosen(names, |index| stretch.initials[tokens.place(index).0] != Tag::VARIABLE);
        }
        let text = stretch.text;
        let (Some(cache), mut unsure) = (self.cache.filled(), 0_u64) else { return };
        while let index = take_first(&mut names) as usize
            && index < tokens.len()
            && index < BLOCK
        {
            let (start, length) = tokens.place(index);
            let code = cache.probe(Key::at(text, start, length));
            tokens.set_code(index, code);
            if code == UNSURE {
                rarely();
                unsure |= 1 << index;
            }
        }
        // In a loop of its own, since a call would take registers from the loop above.
        while unsure != 0 {
            let index = take_first(&mut unsure) as usize;
            let (start, length) = tokens.place(index);
            tokens.set_code(index, self.code_if_unsure(text, start, length));
        }
        if !self.lone_symbols.is_empty() {
            self.code_symbols(text, tokens);
        }
    }

    #[inline(never)]
    fn code_symbols(&self, text: &[u8], mut tokens: impl Coded) {
        for index in 0..tokens.len() {
            let (start, length) = tokens.place(index);
            tokens.set_code(index, self.code_of_symbol(tokens.code(index), text, start, length));
        }
    }

    /// Gives `kind` back, unless the token is a symbol that has a code.
    #[inline(always)]
    fn code_of_symbol(&self, kind: i32, text: &[u8], start: usize, length: usize) -> i32 {
        let Some(lone_symbols) = self.lone_symbols.first_chunk::<256>() else { return kind };
        let is_symbol = is_symbol(kind, length);
        let mut code =
            text.get(start).map_or(IDENTIFIER, |&first| lone_symbols[usize::from(first)]);
        if is_symbol & (length > 1) {
            code = self.code_at(text, start, length);
        }
        select_unpredictable(is_symbol & (code >= 0), code, kind)
    }
}

/// Tokens that are to get their codes.
pub(super) trait Coded {
    fn len(&self) -> usize;
    /// A token's start in the text, and its length.
    fn place(&self, index: usize) -> (usize, usize);
    fn code(&self, index: usize) -> i32;
    fn set_code(&mut self, index: usize, code: i32);
}

/// Whether a token is an operator or punctuation. A bare `?` is.
#[inline(always)]
fn is_symbol(code: i32, length: usize) -> bool {
    use TokenType::*;
    const fn types(first: TokenType, last: TokenType) -> u64 {
        (2 << -(last as i32)) - (1 << -(first as i32))
    }
    const SYMBOLS: u64 = types(Lparen, Concat) | types(Operator, At);
    (code < 0) & (SYMBOLS >> (code.wrapping_neg() & 63) & 1 == 1)
        | (code == Parameter as i32) & (length == 1)
}

/// The type of the token that is all of `word`, or 0 if it is not one.
fn sole_token(dialect: Dialect, word: &[u8]) -> i32 {
    match scan(Language::from(dialect).syntax, &Reader::new(word), 0, &mut Context::None) {
        Scanned::Token(tag, end) if end == word.len() => (tag.kind() as i8).into(),
        _ => 0,
    }
}

fn hash(hasher: &DefaultHashBuilder, word: &[u8]) -> u64 {
    let mut state = hasher.build_hasher();
    for group in word.chunks(8) {
        let fold = |packed, byte: &u8| packed << 8 | u64::from(byte.to_ascii_uppercase());
        state.write_u64(group.iter().fold(0, fold));
    }
    state.finish()
}
