//! A copy of some tokens, since their text may be out of view by the time that the last comes.

use crate::error::Result;
use crate::sql::token::TokenType;
use crate::sql::words::is_any;

/// No setting that can be worked out is longer. What is past this gets one token that fits no rule.
pub(in crate::sql) const LONGEST_CLAUSE: usize = 2048;

/// The tokens of a statement between two commas that are in no parentheses.
#[derive(Default)]
pub(super) struct Clause {
    /// For each token its type, two bytes of length, and its text.
    bytes: Vec<u8>,
    is_cut_short: bool,
    parentheses: u64,
}

impl Clause {
    pub fn start_statement(&mut self) {
        self.start_next();
        self.parentheses = 0;
    }

    pub fn start_next(&mut self) {
        self.bytes.clear();
        self.is_cut_short = false;
    }

    pub fn is_nested(&self) -> bool {
        self.parentheses > 0
    }

    pub fn push(&mut self, kind: u8, token: Option<&[u8]>) -> Result<()> {
        self.parentheses += u64::from(kind == TokenType::Lparen.byte());
        self.parentheses =
            self.parentheses.saturating_sub((kind == TokenType::Rparen.byte()).into());
        match token
            .filter(|token| !self.is_cut_short && self.bytes.len() + token.len() < LONGEST_CLAUSE)
        {
            Some(token) => {
                self.bytes.try_reserve(3 + token.len())?;
                let [low, high] = (token.len() as u16).to_le_bytes();
                self.bytes.extend_from_slice(&[kind, low, high]);
                self.bytes.extend_from_slice(token);
            }
            None => self.is_cut_short = true,
        }
        Ok(())
    }

    pub fn tokens(&self) -> ClauseTokens<'_> {
        ClauseTokens { bytes: &self.bytes, is_cut_short: self.is_cut_short }
    }
}

/// The tokens of a clause that have not been taken.
#[derive(Clone, Copy)]
pub(super) struct ClauseTokens<'a> {
    bytes: &'a [u8],
    is_cut_short: bool,
}

impl<'a> ClauseTokens<'a> {
    pub fn is_at_end(&self) -> bool {
        self.bytes.is_empty() && !self.is_cut_short
    }

    #[inline(always)]
    fn split_first(self) -> Option<(u8, &'a [u8], Self)> {
        let (&[kind, low, high], rest) = self.bytes.split_first_chunk()?;
        let (token, bytes) = rest.split_at_checked(u16::from_le_bytes([low, high]).into())?;
        Some((kind, token, Self { bytes, ..self }))
    }

    #[inline(never)]
    pub fn take_any(&mut self) -> Option<(u8, &'a [u8])> {
        let (kind, token, rest) = self.split_first()?;
        self.bytes = rest.bytes;
        Some((kind, token))
    }

    /// Takes the next token if it is one of these words.
    #[inline(always)]
    pub fn take(&mut self, words: &str) -> bool {
        self.take_if(|kind, token| {
            kind == TokenType::Identifier.byte()
                && token.len() <= words.len()
                && is_any(token, words)
        })
    }

    /// Takes the next token if it is this text, which has no letter.
    #[inline(never)]
    pub fn take_symbol(&mut self, symbol: &str) -> bool {
        self.take_if(|_, token| token.iter().eq(symbol.as_bytes()))
    }

    #[inline(always)]
    fn take_if(&mut self, is_wanted: impl FnOnce(u8, &[u8]) -> bool) -> bool {
        let next = self.split_first().filter(|&(kind, token, _)| is_wanted(kind, token));
        next.inspect(|(.., rest)| self.bytes = rest.bytes).is_some()
    }

    /// Takes a token, and gives its `text_of`.
    #[inline(never)]
    pub fn take_text(&mut self) -> Option<&'a [u8]> {
        self.take_any().and_then(|(kind, token)| text_of(kind, token))
    }

    /// Takes the next token if it has this type, and gives it.
    #[inline(never)]
    pub fn take_kind(&mut self, wanted: TokenType) -> Option<&'a [u8]> {
        let (_, token, rest) = self.split_first().filter(|next| next.0 == wanted.byte())?;
        *self = rest;
        Some(token)
    }

    /// `take_text`, for a string alone.
    pub fn take_string(&mut self) -> Option<&'a [u8]> {
        text_of(TokenType::String.byte(), self.take_kind(TokenType::String)?)
    }

    /// `take_text`, for a name alone.
    pub fn take_name(&mut self) -> Option<&'a [u8]> {
        let quoted = |token| text_of(TokenType::DquoteId.byte(), token);
        self.take_kind(TokenType::Identifier)
            .or_else(|| quoted(self.take_kind(TokenType::DquoteId)?))
    }

    /// Takes tokens through the first of these words. False if there is none.
    pub fn skip_through(&mut self, words: &str) -> bool {
        while !self.take(words) {
            if self.take_any().is_none() {
                return false;
            }
        }
        true
    }
}

/// A name, an integer or a string, without any quotes. One with escapes is not read, and nor is a long
/// one, which a stream may have let go.
#[inline(never)]
pub(super) fn text_of(kind: u8, token: &[u8]) -> Option<&[u8]> {
    use TokenType::*;
    match TokenType::with_code((kind as i8).into())? {
        _ if !(1..LONGEST_CLAUSE).contains(&token.len()) => None,
        Identifier | Integer => Some(token),
        String | DquoteId | BacktickId if !token.contains(&b'\\') => {
            let mut parts =
                token.split(|byte| Some(byte) == token.last()).filter(|part| !part.is_empty());
            let has_prefix = token.first() != token.last();
            let text = parts.nth(has_prefix.into()).unwrap_or_default();
            parts.next().is_none().then_some(text)
        }
        _ => None,
    }
}
