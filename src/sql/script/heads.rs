//! Picks out, by their first two words, the statements that may matter to a client or a server.
//!
//! It runs for every statement of a script, so most are let go by their first byte, by one probe of a
//! perfect hash for their first word, or by the first byte of the second.

use std::hint::select_unpredictable;

use crate::arch::swar::repeated;
use crate::sql::words::is;
use crate::support::perfect_hash::PerfectHash;

/// What may come after a first word, for the statement to matter. Texts are in lower case.
#[derive(Clone, Copy)]
pub(in crate::sql) enum Then {
    Anything,
    /// A word that starts with one of these, quoted or not.
    Only(&'static [&'static str]),
    /// Any text that starts with none of these.
    AnythingBut(&'static [&'static str]),
}

/// Some first words, and what may follow them.
type Rule = (&'static [&'static str], Then);

/// A comment, a command or one of psql's variables may hide a second word.
const HIDERS: &[u8] = b"-/\\:";

const WORD: u8 = 1;
const SYMBOL: u8 = 2;

pub(in crate::sql) struct Heads {
    /// `WORD` or `SYMBOL` for each byte that such a statement may start with.
    first_bytes: [u8; 256],
    /// For each byte, a bit for each rule whose second word it may start.
    second_bytes: [u8; 256],
    rules: &'static [Rule],
    numbers: PerfectHash<256>,
    /// By a word's number. Number 0 matches no key.
    keys: [u64; 32],
    rule_numbers: [u8; 32],
}

impl Heads {
    /// Any statement that starts with one of the `symbols` matters too.
    pub const fn new(symbols: &[u8], rules: &'static [Rule]) -> Self {
        let mut heads = Self {
            first_bytes: [0; _],
            rules,
            second_bytes: [0; _],
            numbers: PerfectHash::of(&[]),
            keys: [!0; _],
            rule_numbers: [0; _],
        };
        mark(&mut heads.first_bytes, symbols, SYMBOL);
        let (mut count, mut rule) = (1, 0);
        while rule < rules.len() {
            let ((words, then), mut word) = (rules[rule], 0);
            then.mark_second_bytes(&mut heads.second_bytes, 1 << rule);
            while word < words.len() {
                mark(&mut heads.first_bytes, words[word].as_bytes().split_at(1).0, WORD);
                heads.keys[count] = first_word(words[word].as_bytes()).0;
                heads.rule_numbers[count] = rule as u8;
                (count, word) = (count + 1, word + 1);
            }
            rule += 1;
        }
        heads.numbers = PerfectHash::of(heads.keys.split_at(count).0);
        heads
    }

    /// Whether a text may end within the part of a first word that is looked at. Such a statement must
    /// count as a match, or it would matter where a chunk ends.
    #[inline(always)]
    pub fn may_be_cut_short(text: &[u8]) -> bool {
        text.len() <= size_of::<u64>()
    }

    /// Whether a token is one of the first words.
    pub fn has_word(&self, token: &[u8]) -> bool {
        let (key, length) = first_word(token);
        length == token.len() && self.keys[self.number_of(key)] == key
    }

    /// For a statement that starts with this text. It may say yes too often.
    #[inline(always)]
    pub fn may_match(&self, text: &[u8]) -> bool {
        let first = self.first_bytes[usize::from(text[0])];
        first != 0 && (first == SYMBOL || self.matches_words(text))
    }

    #[inline(always)]
    fn matches_words(&self, text: &[u8]) -> bool {
        let (key, length) = first_word(text);
        let (number, rest) = (self.number_of(key), &text[length..]);
        let rule = self.rule_numbers[number];
        let may_follow = rest.first_chunk().is_none_or(|&[gap, first, after_quote]| {
            let first = select_unpredictable(first == b'"', after_quote, first);
            (gap != b' ') | (self.second_bytes[usize::from(first)] >> rule & 1 == 1)
        });
        (self.keys[number] == key) & may_follow && self.rules[usize::from(rule)].1.allows(rest)
    }

    #[inline(always)]
    fn number_of(&self, key: u64) -> usize {
        self.numbers.number_of(key) % self.keys.len()
    }
}

impl Then {
    /// `rest` follows the first word, and may be cut short.
    #[inline(never)]
    fn allows(self, rest: &[u8]) -> bool {
        match self {
            Self::Anything => true,
            Self::AnythingBut(starts) => !starts
                .iter()
                .any(|start| rest.get(..start.len()).is_some_and(|rest| is(rest, start))),
            Self::Only(starts) => {
                let rest = rest.trim_ascii_start();
                let second = rest.strip_prefix(b"\"").unwrap_or(rest);
                let may_start = |start: &&str| {
                    second
                        .iter()
                        .zip(start.bytes())
                        .all(|(byte, known)| byte.to_ascii_lowercase() == known)
                };
                second.first().is_none_or(|first| *first < b' ' || HIDERS.contains(first))
                    || starts.iter().any(may_start)
            }
        }
    }

    const fn mark_second_bytes(self, table: &mut [u8; 256], bit: u8) {
        let mut at = 0;
        while at < table.len() {
            if at <= b' ' as usize || !matches!(self, Self::Only(_)) {
                table[at] |= bit;
            }
            at += 1;
        }
        let Self::Only(mut starts) = self else { return };
        mark(table, HIDERS, bit);
        while let [start, rest @ ..] = starts {
            mark(table, start.as_bytes().split_at(1).0, bit);
            starts = rest;
        }
    }
}

/// Sets a bit for some bytes, in both cases.
const fn mark(table: &mut [u8; 256], mut bytes: &[u8], bit: u8) {
    while let [byte, rest @ ..] = bytes {
        table[*byte as usize] |= bit;
        table[byte.to_ascii_uppercase() as usize] |= bit;
        bytes = rest;
    }
}

/// Up to eight letters that a text starts with, in lower case, and their number. A sum sets the top bit
/// of each byte from `a` up, and another that of each past `z`:
///
/// ```text
/// lower     s  e  t  (  {
/// from a    1  1  1  .  1
/// past z    .  .  .  .  1
/// others    .  .  .  1  1
/// ```
#[inline(always)]
const fn first_word(mut text: &[u8]) -> (u64, usize) {
    let mut bytes = 0;
    if let Some(start) = text.first_chunk() {
        bytes = u64::from_le_bytes(*start);
    } else {
        while let [rest @ .., last] = text {
            (bytes, text) = (bytes << 8 | *last as u64, rest);
        }
    }
    let lower = bytes & repeated(0x7F) | repeated(0x20);
    let (from_a, past_z) = (lower + repeated(0x80 - b'a'), lower + repeated(0x7F - b'z'));
    let others = (!from_a | past_z | bytes) & repeated(0x80);
    let length = others.trailing_zeros() / 8;
    (lower & !u64::MAX.unbounded_shl(8 * length), length as usize)
}
