//! The caller's codes for words and symbols: a hash table of all of them, behind a cache.

use std::hash::{BuildHasher, Hasher};
use std::hint::select_unpredictable;
use std::marker::PhantomData;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::dialect::{Description, Dialect, described};
use super::keyword_cache::{Cache, Key, UNSURE};
use super::plain::{Context, Reader, Scanned, scan};
use super::token::TokenType;
use crate::arch::{Kernel, Routine, Span, sixteen_at};
use crate::error::{Error, Result, Status};
use crate::support::bits::take_first;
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
        let shown = || String::from_utf8_lossy(&word[..word.len().min(100)]);
        if word.is_empty() {
            return Err(Error::invalid("the keyword is empty"));
        }
        if code < 0 {
            return Err(Error::invalid(format!("a keyword's code must be 0 or more, not {code}")));
        }
        let kinds = Dialect::ALL.map(|dialect| described!(dialect, D => sole_token::<D>(word)));
        let is_symbol = kinds.into_iter().any(|kind| is_symbol(kind, word.len()));
        if !is_symbol && !kinds.contains(&IDENTIFIER) {
            let why = "could never match: it is not one name, operator or punctuation mark";
            return Err(Error::invalid(format!("{:?} {why}", shown())));
        }
        if self.find(word).is_some() {
            return Err(Error::new(Status::Duplicate, format!("duplicate keyword {:?}", shown())));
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

    /// The code of the name or symbol at a place in a text, or `IDENTIFIER`.
    #[inline(always)]
    pub(super) fn code_at(&self, text: &[u8], start: usize, length: usize) -> i32 {
        match self
            .cache
            .filled()
            .map_or(IDENTIFIER, |cache| cache.probe(Key::at(text, start, length)))
        {
            UNSURE => self.surely(text, start, length),
            code => code,
        }
    }

    #[cold]
    #[inline(never)]
    fn surely(&self, text: &[u8], start: usize, length: usize) -> i32 {
        match self
            .cache
            .filled()
            .map_or(IDENTIFIER, |cache| cache.probe_further(Key::at(text, start, length)))
        {
            UNSURE => self.find(&text[start..][..length]).unwrap_or(IDENTIFIER),
            code => code,
        }
    }

    #[inline(always)]
    pub(super) fn has_symbols(&self) -> bool {
        !self.lone_symbols.is_empty()
    }

    /// Gives the symbols among these tokens of `text` their codes.
    pub(super) fn code_symbols(&self, text: &[u8], tokens: &mut [Span]) {
        let Some(lone_symbols) = self.lone_symbols.first_chunk::<256>() else { return };
        for token in tokens {
            let start = token.address.wrapping_sub(text.as_ptr().addr());
            let is_symbol = is_symbol(token.tag.code, token.length);
            let mut code =
                text.get(start).map_or(IDENTIFIER, |&first| lone_symbols[usize::from(first)]);
            if is_symbol & (token.length > 1) {
                code = self.code_at(text, start, token.length);
            }
            token.tag.code = select_unpredictable(is_symbol & (code >= 0), code, token.tag.code);
        }
    }
}

/// Gives the names among some tokens that the fast path found in a text their codes.
pub(super) struct CodeNames<D>(PhantomData<D>);

impl<D: Description> Routine<(&Keywords, &[u8]), &mut [Span]> for CodeNames<D> {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, (keywords, text): (&Keywords, &[u8]), tokens: &mut [Span]) {
        let Some(cache) = keywords.cache.filled() else { return };
        for tokens in tokens.chunks_mut(64) {
            // A mask first, since a branch on each token's type would often be mispredicted.
            let (mut names, mut unsure) = (kernel.with_code(tokens, IDENTIFIER), 0_u64);
            while let index = take_first(&mut names)
                && let Some(token) = tokens.get_mut(index as usize)
            {
                let start = token.address.wrapping_sub(text.as_ptr().addr());
                if D::RULES.dots_make_names && start > 0 && text[start - 1] == b'@' {
                    continue;
                }
                let code = sixteen_at(text, start)
                    .map_or(UNSURE, |bytes| cache.probe(Key::of(bytes, token.length)));
                if code == UNSURE {
                    rarely();
                    unsure |= 1 << index;
                }
                token.tag.code = code;
            }
            // Apart, since a call would take registers from the loop above.
            while let Some(token) = tokens.get_mut(take_first(&mut unsure) as usize) {
                token.tag.code =
                    keywords.code_at(text, token.address - text.as_ptr().addr(), token.length);
            }
        }
    }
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
fn sole_token<D: Description>(word: &[u8]) -> i32 {
    match scan::<D>(&Reader::new(word), 0, &mut Context::None) {
        Scanned::Narrow(tag, end) | Scanned::Token(tag, end) if end == word.len() => tag.code,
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
