//! Finds quotes and comments, block by block.
//!
//! Strings and the usual quoted identifiers take a prefix XOR, since a byte is inside after an odd
//! number of quotes, and a `--` comment takes an addition. Any other opener goes to the plain path's
//! rule for it.

use std::ops::Range;

use crate::arch::{BLOCK, Block, Kernel, Wide};
use crate::byteset::ByteSet;
use crate::scan::quotes;
use crate::scan::search::Inline;
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::{Contents, Rules};
use crate::sql::plain::Reader;
use crate::sql::plain::enclosure::{Closing, Enclosure, Opening, opening};
use crate::support::bits::{before_first, below_any, spread_top};
use crate::support::const_any;

/// The bytes that may bear on quotes and comments.
#[derive(Clone, Copy, Default)]
pub(super) struct Openers<W = u64> {
    pub apostrophes: W,
    pub backslashes: W,
    /// The quotes of the usual quoted identifier.
    pub identifiers: W,
    /// Each opens a comment, unless it is within a quote. They end before `line_breaks`.
    pub line_comments: W,
    pub line_breaks: W,
    pub others: W,
}

impl Openers {
    /// With all but apostrophes and backslashes among the `others`.
    #[inline(always)]
    pub fn few<K: Kernel, D: Description>(kernel: K, block: &Block) -> Self {
        Self {
            apostrophes: kernel.equal(block, b'\''),
            backslashes: if D::RULES.has_backslashes() { kernel.equal(block, b'\\') } else { 0 },
            others: kernel.ascii_members(&const { D::RULES.openers() }, block)
                | maybe_doubled(kernel.equal(block, b'-')),
            ..Self::default()
        }
    }
}

/// The dashes that another may follow.
#[inline(always)]
pub(super) fn maybe_doubled<W: Wide>(dashes: W) -> W {
    dashes & (dashes.pulled_back() | dashes.filled_with(1 << 63))
}

#[derive(Clone, Copy, Default)]
pub(super) struct Enclosed<W = u64> {
    /// All bytes of quotes and comments, their delimiters included.
    pub bytes: W,
    /// The first byte of each.
    pub opens: W,
    pub comments: W,
    /// Those that are not escaped.
    pub apostrophes: W,
    /// The other apostrophes. They are taken as escaped wherever any string has escapes.
    pub escaped: W,
    pub suspects: W,
}

/// What one block hands on to the next.
#[derive(Clone, Copy, Default)]
pub(super) struct Quoting {
    /// All bits or none.
    in_string: u64,
    in_identifier: u64,
    /// 0 or 1.
    is_escaped: u64,
    after_apostrophe: u64,
    in_line_comment: u64,
    /// Where the last enclosure that was found by rule ends.
    skip_to: usize,
    is_skipping_comment: bool,
}

impl Rules {
    pub(super) const fn has_backslashes(&self) -> bool {
        const_any!(quote in self.quotes => quote.backslashes)
    }

    /// Those of one byte, but for the apostrophe. `/` stands for `/*`.
    const fn openers(&self) -> ByteSet {
        let (mut openers, mut byte) = (ByteSet::new(&[]), 0);
        while byte < 0x80 {
            if self.may_open(byte) && !matches!(byte, b'\'' | b'-') {
                openers.add(byte);
            }
            byte += 1;
        }
        openers
    }
}

impl Quoting {
    /// Whether something is still open at `end`.
    #[inline(always)]
    pub fn is_open(&self, end: usize) -> bool {
        self.in_string | self.in_identifier | self.in_line_comment != 0 || self.skip_to > end
    }

    /// Whether nothing but a string may be open at `base`.
    #[inline(always)]
    pub fn has_only_strings(&self, base: usize) -> bool {
        self.in_identifier | self.in_line_comment == 0 && self.skip_to <= base
    }

    /// For the block of `text` at `base`. `FEW` says that it has no `identifiers` or `line_comments`,
    /// and that no such comment is open.
    #[inline(always)]
    pub fn next<K: Kernel, D: Description, const FEW: bool>(
        &mut self,
        kernel: K,
        (text, base): (&[u8], usize),
        openers: Openers,
    ) -> Enclosed {
        match self.guess::<K, D, FEW>(kernel, (text, base), openers) {
            Ok(found) => found,
            Err((mut found, undoubled)) => {
                let openers = openers.others | openers.line_comments;
                self.mixed::<K, D>(kernel, (text, base), [undoubled, openers], &mut found);
                found
            }
        }
    }

    /// `next` for a block that has only strings. For any other it changes nothing. No comment
    /// may be open.
    #[inline(always)]
    pub fn next_of_strings<K: Kernel, D: Description>(
        &mut self,
        kernel: K,
        place: (&[u8], usize),
        openers: Openers,
    ) -> Option<Enclosed> {
        let others = openers.others | openers.identifiers | openers.line_comments;
        let mut moved_on = *self;
        let found =
            moved_on.guess::<K, D, true>(kernel, place, Openers { others, ..openers }).ok()?;
        *self = moved_on;
        Some(found)
    }

    /// The usual enclosures, with no branch. If there may be others, it gives only the apostrophes,
    /// and with them those that follow no other.
    #[inline(always)]
    fn guess<K: Kernel, D: Description, const FEW: bool>(
        &mut self,
        kernel: K,
        (text, base): (&[u8], usize),
        openers: Openers,
    ) -> Result<Enclosed, (Enclosed, u64)> {
        let mut found = Enclosed { apostrophes: openers.apostrophes, ..Enclosed::default() };
        if D::RULES.has_backslashes() && openers.backslashes | self.is_escaped != 0 {
            found.escaped =
                found.apostrophes & quotes::escaped(openers.backslashes, &mut self.is_escaped);
            found.apostrophes ^= found.escaped;
        }
        let undoubled = found.apostrophes & !(found.apostrophes << 1 | self.after_apostrophe);
        self.after_apostrophe = found.apostrophes >> 63;

        // The guess is that comments hide quotes, and strings hide identifiers. It is checked below.
        let comments = if FEW { 0 } else { self.line_comments(openers) };
        let comment_opens = comments & !(comments << 1 | self.in_line_comment);
        let apostrophes = found.apostrophes & !comments;
        // From each opening quote up to its closer.
        let in_string = kernel.prefix_xor(apostrophes) ^ self.in_string;
        let quotes = if FEW { 0 } else { openers.identifiers & !(comments | in_string) };
        let in_identifier =
            if FEW || openers.identifiers == 0 { 0 } else { kernel.prefix_xor(quotes) }
                ^ self.in_identifier;
        let quoted = in_string | in_identifier;
        let mut doubts = openers.others & !(quoted | comments) | comment_opens & quoted;
        if FEW {
            doubts |= in_identifier;
        } else {
            // A quote at the block's start may be the second of two.
            doubts |= found.apostrophes & in_identifier | quotes & (quotes << 1 | 1);
            if let Contents::NoNul = D::RULES.quotes[1].contents {
                doubts |= in_identifier & kernel.equal(&padded(text, base), 0);
            }
        }
        if (doubts != 0) | (self.skip_to > base) {
            return Err((found, undoubled));
        }
        found.bytes = quoted | apostrophes | quotes | comments;
        found.opens = undoubled & apostrophes & in_string | quotes & in_identifier | comment_opens;
        found.comments = comments;
        (self.in_string, self.in_identifier) = (spread_top(in_string), spread_top(in_identifier));
        self.in_line_comment = comments >> 63;
        Ok(found)
    }

    /// From each opener up to the next line break. The carry does the walking:
    ///
    /// ```text
    /// text      a - - b \n c
    /// within    1 1 1 1 .  1
    /// opens     . 1 . . .  .
    /// sum       1 . . . 1  1
    /// result    . 1 1 1 .  .
    /// ```
    #[inline(always)]
    fn line_comments(&self, openers: Openers) -> u64 {
        let within = !openers.line_breaks;
        let opens = (openers.line_comments | self.in_line_comment) & within;
        within & !within.wrapping_add(opens) | opens
    }

    /// Each enclosure hides the openers within it, so those found by rule are taken in turn.
    #[inline(always)]
    fn mixed<K: Kernel, D: Description>(
        &mut self,
        kernel: K,
        (text, base): (&[u8], usize),
        [undoubled, mut openers]: [u64; 2],
        found: &mut Enclosed,
    ) {
        let block = &padded(text, base);
        let mut in_string = kernel.prefix_xor(found.apostrophes) ^ self.in_string;
        if std::mem::take(&mut self.in_line_comment) != 0 {
            self.skip::<K, D>(kernel, text, Enclosure::LineComment, base..base);
        }
        let identifier = &D::RULES.quotes[1];
        let all_quotes = kernel.equal(block, identifier.closer);
        openers &= !all_quotes;
        let mut todo = !0;
        loop {
            if self.skip_to > base {
                let skipped = todo & below_any(self.skip_to - base);
                found.bytes |= skipped;
                found.comments |= if self.is_skipping_comment { skipped } else { 0 };
                todo &= !skipped;
                if skipped != 0 {
                    // Apostrophes in there do not count.
                    in_string ^= spread_top(in_string << skipped.leading_zeros());
                    (self.in_string, self.in_identifier) = (0, 0);
                }
                if todo == 0 {
                    return;
                }
            }
            let quotes = all_quotes & todo & !in_string;
            let in_identifier =
                if quotes == 0 { 0 } else { kernel.prefix_xor(quotes) } ^ self.in_identifier;
            let stops =
                todo & (openers & !(in_string | in_identifier) | found.apostrophes & in_identifier);
            let clear = todo & before_first(stops);
            found.bytes |= clear & (in_string | found.apostrophes | in_identifier | quotes);
            found.opens |= clear & (undoubled & in_string | quotes & in_identifier);
            // Doubled, or an empty name.
            let is_after_quote = base > 0 && text.get(base - 1) == Some(&identifier.closer);
            found.suspects |= clear & quotes & (quotes << 1 | u64::from(is_after_quote));
            if let Contents::NoNul = identifier.contents {
                found.suspects |=
                    in_identifier & todo & (kernel.equal(block, 0) | found.apostrophes);
            }
            if stops == 0 {
                (self.in_string, self.in_identifier) =
                    (spread_top(in_string), spread_top(in_identifier));
                return;
            }

            let (stop, at) = (stops & stops.wrapping_neg(), base + stops.trailing_zeros() as usize);
            let (enclosure, from) = if stop & in_identifier != 0 {
                (Enclosure::Quote(identifier), at)
            } else if let Some(opened) = Self::opened::<D>(text, at, stop, &mut found.suspects) {
                found.opens |= stop;
                opened
            } else {
                openers &= !stop;
                continue;
            };
            todo &= !clear;
            self.skip::<K, D>(kernel, text, enclosure, at..from);
        }
    }

    #[inline(always)]
    fn skip<K: Kernel, D: Description>(
        &mut self,
        kernel: K,
        text: &[u8],
        mut enclosure: Enclosure,
        opener: Range<usize>,
    ) {
        self.is_skipping_comment = enclosure.is_comment();
        let (from, opener) = (opener.end, &text[opener]);
        self.skip_to = match enclosure.closing::<D>(Inline(kernel), (text, false), opener, from) {
            Closing::At(end) => end,
            Closing::NotBefore(_) => usize::MAX - BLOCK,
        };
    }

    /// What opens at `at`, whose bit is `stop`, and the place after its opener.
    #[inline(always)]
    fn opened<D: Description>(
        text: &[u8],
        at: usize,
        stop: u64,
        suspects: &mut u64,
    ) -> Option<(Enclosure, usize)> {
        let before = if at == 0 { b' ' } else { text[at - 1] };
        let is_within_token = match text[at] {
            b'$' => D::TABLES.is_in_names[usize::from(before)],
            b'-' => D::RULES.numbers.digits_may_be_missing && before | 0x20 == b'e',
            _ => false,
        };
        let reader = Reader::new(text);
        match (!is_within_token).then(|| opening::<D>(&reader, at)) {
            Some(None) if !reader.ran_out() => return None,
            Some(Some(Opening::Of(enclosure, from)))
                if !reader.ran_out() && !matches!(enclosure, Enclosure::Hint) =>
            {
                return Some((enclosure, from));
            }
            _ => *suspects |= stop,
        }
        None
    }
}

/// The block at `base`, with spaces past the text's end.
#[inline(always)]
fn padded(text: &[u8], base: usize) -> Block {
    #[cold]
    fn last(rest: &[u8]) -> Block {
        let mut block = [b' '; BLOCK];
        block[..rest.len()].copy_from_slice(rest);
        block
    }
    text[base..].first_chunk().copied().unwrap_or_else(|| last(&text[base..]))
}
