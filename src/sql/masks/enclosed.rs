//! Finds quotes and comments, block by block.
//!
//! Strings and the usual quoted identifiers take a prefix XOR, since a byte is inside after an odd
//! number of quotes, and a `--` comment takes an addition. Any other opener goes to the plain path's
//! rule for it.

use std::ops::Range;

use crate::arch::{BLOCK, Block, Kernel, Routine, Wide};
use crate::scan::quotes;
use crate::scan::search::{Inline, Needle, Search};
use crate::sql::dialect::Syntax;
use crate::sql::mode::Mode;
use crate::sql::scanner::enclosure::{Closing, Enclosure, Opening, opening};
use crate::sql::scanner::{Purpose, Reader};
use crate::support::bits::{before_first, below_any, spread_top};

/// Where an enclosure ends that outruns the text.
const NEVER: usize = usize::MAX - BLOCK;

/// A text that starts between tokens, and its rules.
pub(super) struct Scene<'a> {
    pub syntax: &'static Syntax,
    pub text: &'a [u8],
}

/// The bytes that may bear on quotes and comments.
#[derive(Clone, Copy, Default)]
pub(super) struct Openers<W = u64> {
    pub apostrophes: W,
    /// None, where no string has escapes.
    pub backslashes: W,
    /// The quotes of the usual quoted identifier.
    pub identifiers: W,
    /// Those of `Forms::other_identifier`. They are among `by_rule`.
    pub other_identifiers: W,
    /// Among these is any NUL that an identifier may not hold.
    pub unprintable: W,
    /// Each opens a comment, unless it is within a quote. They end before `line_breaks`.
    pub line_comments: W,
    pub line_breaks: W,
    /// The bytes that only the plain path's rule can judge.
    pub by_rule: W,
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

impl<W> Enclosed<W> {
    #[inline(always)]
    pub fn into_array(self) -> [W; 6] {
        [self.bytes, self.opens, self.comments, self.apostrophes, self.escaped, self.suspects]
    }

    #[inline(always)]
    pub fn of_array([bytes, opens, comments, apostrophes, escaped, suspects]: [W; 6]) -> Self {
        Self { bytes, opens, comments, apostrophes, escaped, suspects }
    }
}

/// What some blocks hand on to the next. Of each mask, only the last bit counts.
#[derive(Clone, Copy, Default)]
pub(super) struct Quoting<W = u64> {
    in_string: W,
    in_identifier: W,
    in_line_comment: W,
    apostrophes: W,
    /// The quotes of identifiers. The bit may be set too often.
    identifiers: W,
    /// 1 if the next byte is escaped.
    is_escaped: u64,
    /// Where the last enclosure that was found by rule ends.
    skip_to: usize,
    is_skipping_comment: bool,
    /// Whether parity finds the dialect's other quote for identifiers, and the rules the usual one.
    has_other_identifiers: bool,
}

impl<W: Wide> Quoting<W> {
    /// The same state, for masks of another width.
    #[inline(always)]
    pub fn converted<V: Wide>(self, any: V) -> Quoting<V> {
        Quoting {
            in_string: any.filled_with(self.in_string.last()),
            in_identifier: any.filled_with(self.in_identifier.last()),
            in_line_comment: any.filled_with(self.in_line_comment.last()),
            apostrophes: any.filled_with(self.apostrophes.last()),
            identifiers: any.filled_with(self.identifiers.last()),
            is_escaped: self.is_escaped,
            skip_to: self.skip_to,
            is_skipping_comment: self.is_skipping_comment,
            has_other_identifiers: self.has_other_identifiers,
        }
    }

    /// Whether an enclosure that was found by rule reaches past `base`.
    #[inline(always)]
    pub fn is_skipping(&self, base: usize) -> bool {
        self.skip_to > base
    }

    /// Guesses, for the blocks from `base` on, that comments hide quotes, that strings hide identifiers,
    /// and that nothing else opens. If that is wrong it gives `None`, and `next` must take each block.
    #[inline(always)]
    pub fn guess<K: Kernel>(
        &mut self,
        kernel: K,
        base: usize,
        openers: &mut Openers<W>,
    ) -> Option<Enclosed<W>> {
        let (none, mut is_escaped) = (openers.apostrophes.filled_with(0), self.is_escaped);
        let [all_apostrophes, escaped, undoubled] = self.apostrophes(openers, &mut is_escaped);
        let comments = self.line_comments(openers);
        let comment_opens = comments & !comments.shifted(self.in_line_comment);
        let apostrophes = all_apostrophes & !comments;
        // From each opening quote up to its closer.
        let in_string = apostrophes.prefix_xor(kernel, self.in_string);
        let hidden = comments | in_string;
        if !openers.other_identifiers.is_zero() | self.has_other_identifiers {
            self.choose_identifiers(openers, hidden);
        }
        let quotes = openers.identifiers & !hidden;
        let in_identifier = match (openers.identifiers | self.in_identifier).is_zero() {
            true => none,
            false => quotes.prefix_xor(kernel, self.in_identifier),
        };
        let quoted = in_string | in_identifier;
        let doubts = openers.by_rule & !(quoted | comments)
            | comment_opens & quoted
            | (all_apostrophes | openers.unprintable) & in_identifier
            | quotes & quotes.shifted(self.identifiers);
        if !doubts.is_zero() | (self.skip_to > base) {
            return None;
        }
        (self.in_string, self.in_identifier, self.in_line_comment) =
            (in_string, in_identifier, comments);
        (self.apostrophes, self.identifiers, self.is_escaped) =
            (all_apostrophes, quotes, is_escaped);
        Some(Enclosed {
            bytes: quoted | apostrophes | quotes | comments,
            opens: undoubled & apostrophes & in_string | quotes & in_identifier | comment_opens,
            comments,
            apostrophes: all_apostrophes,
            escaped,
            suspects: none,
        })
    }

    /// Of a dialect's two quotes for identifiers, parity finds the one that is open or in use here.
    #[inline(always)]
    fn choose_identifiers(&mut self, openers: &mut Openers<W>, hidden: W) {
        if self.in_identifier.last() >> 63 == 0 {
            self.has_other_identifiers = (openers.identifiers & !hidden).is_zero();
        }
        if self.has_other_identifiers {
            openers.by_rule = openers.by_rule ^ openers.other_identifiers | openers.identifiers;
            openers.identifiers = openers.other_identifiers;
        }
    }

    /// The apostrophes that are not escaped, those that are, and the first kind where they follow no other.
    #[inline(always)]
    fn apostrophes(&self, openers: &Openers<W>, is_escaped: &mut u64) -> [W; 3] {
        let mut escaped = openers.apostrophes.filled_with(0);
        if !openers.backslashes.is_zero() | (*is_escaped != 0) {
            let bytes = openers.backslashes.map_blocks(|mask| quotes::escaped(mask, is_escaped));
            escaped = openers.apostrophes & bytes;
        }
        let apostrophes = openers.apostrophes ^ escaped;
        [apostrophes, escaped, apostrophes & !apostrophes.shifted(self.apostrophes)]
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
    fn line_comments(&self, openers: &Openers<W>) -> W {
        let (none, within) = (openers.line_breaks.filled_with(0), !openers.line_breaks);
        if (openers.line_comments | self.in_line_comment).is_zero() {
            return none;
        }
        let opens = (openers.line_comments | none.shifted(self.in_line_comment)) & within;
        within & !within.plus_part(opens, &mut 0) | opens
    }
}

impl Quoting {
    /// Whether something is still open at `end`.
    #[inline(always)]
    pub fn is_open(&self, end: usize) -> bool {
        self.in_string >> 63 != 0 || !self.has_only_strings(end)
    }

    /// Whether nothing but a string may be open at `base`.
    #[inline(always)]
    pub fn has_only_strings(&self, base: usize) -> bool {
        (self.in_identifier | self.in_line_comment) >> 63 == 0 && self.skip_to <= base
    }

    /// For the block at `base`.
    #[inline(always)]
    pub fn next<K: Kernel>(
        &mut self,
        kernel: K,
        scene: &Scene<'_>,
        (block, base): (&Block, usize),
        mut openers: Openers,
    ) -> Enclosed {
        if self.skip_to >= base + BLOCK {
            let comments = if self.is_skipping_comment { !0 } else { 0 };
            return Enclosed { bytes: !0, comments, ..self.take_apostrophes(&openers).0 };
        }
        if let Some(found) = self.guess(kernel, base, &mut openers) {
            return found;
        }
        let (found, undoubled) = self.take_apostrophes(&openers);
        // Copies, so that the state of the usual case can stay in registers.
        let (quoting, openers) =
            (Self { identifiers: !0, ..*self }, openers.by_rule | openers.line_comments);
        let mut mixed = Mixed { quoting, found, block, base, undoubled, openers };
        kernel.run_apart::<TakeInTurn, _, _>(scene, &mut mixed);
        *self = mixed.quoting;
        mixed.found
    }

    /// A shorter `guess` where `has_only_strings`, for a block that opens nothing else.
    #[inline(always)]
    pub fn next_of_strings<K: Kernel>(&mut self, kernel: K, openers: Openers) -> Option<Enclosed> {
        let mut moved_on = *self;
        let (mut found, undoubled) = moved_on.take_apostrophes(&openers);
        let in_string = found.apostrophes.prefix_xor(kernel, self.in_string);
        if openers.by_rule & !in_string != 0 {
            return None;
        }
        (found.bytes, found.opens) = (in_string | found.apostrophes, undoubled & in_string);
        *self = Self { in_string, ..moved_on };
        Some(found)
    }

    /// Gives a block's `apostrophes` and `escaped`, and the apostrophes that follow no other.
    #[inline(always)]
    fn take_apostrophes(&mut self, openers: &Openers) -> (Enclosed, u64) {
        let mut is_escaped = self.is_escaped;
        let [apostrophes, escaped, undoubled] = self.apostrophes(openers, &mut is_escaped);
        (self.apostrophes, self.is_escaped) = (apostrophes, is_escaped);
        (Enclosed { apostrophes, escaped, ..Enclosed::default() }, undoubled)
    }
}

/// A block on which the guess failed.
struct Mixed<'a> {
    quoting: Quoting,
    found: Enclosed,
    block: &'a Block,
    base: usize,
    undoubled: u64,
    openers: u64,
}

struct TakeInTurn;

impl Routine<&Scene<'_>, &mut Mixed<'_>> for TakeInTurn {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, scene: &Scene<'_>, mixed: &mut Mixed<'_>) {
        let Mixed { ref mut quoting, ref mut found, block, base, undoubled, openers } = *mixed;
        quoting.take_in_turn(kernel, scene, (block, base), [undoubled, openers], found);
    }
}

impl Quoting {
    /// Each enclosure hides the openers within it, so those found by rule are taken in turn.
    #[inline(always)]
    fn take_in_turn<K: Kernel>(
        &mut self,
        kernel: K,
        scene: &Scene<'_>,
        (block, base): (&Block, usize),
        [undoubled, mut openers]: [u64; 2],
        found: &mut Enclosed,
    ) {
        let (Scene { syntax, text }, forms) = (scene, scene.syntax.fast_forms());
        let mut in_string = found.apostrophes.prefix_xor(kernel, self.in_string);
        if std::mem::take(&mut self.in_line_comment) >> 63 != 0 {
            let end = Inline(kernel).find(
                text,
                base,
                Needle::Either(b'\n', syntax.rules.comments.also_end_at),
            );
            (self.skip_to, self.is_skipping_comment) = (end.unwrap_or(NEVER), true);
        }
        let other = forms.other_identifier.filter(|_| self.has_other_identifiers);
        let identifier = other.unwrap_or(&syntax.rules.quotes[1]);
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
            let in_identifier = if quotes == 0 { 0 } else { kernel.prefix_xor(quotes) }
                ^ spread_top(self.in_identifier);
            let stops =
                todo & (openers & !(in_string | in_identifier) | found.apostrophes & in_identifier);
            let clear = todo & before_first(stops);
            found.bytes |= clear & (in_string | found.apostrophes | in_identifier | quotes);
            found.opens |= clear & (undoubled & in_string | quotes & in_identifier);
            // Doubled, or an empty name.
            let is_after_quote = base > 0 && text.get(base - 1) == Some(&identifier.closer);
            found.suspects |= clear & quotes & (quotes << 1 | u64::from(is_after_quote));
            if forms.flags.identifiers_refuse_nul {
                found.suspects |=
                    in_identifier & todo & (kernel.equal(block, 0) | found.apostrophes);
            }
            if stops == 0 {
                (self.in_string, self.in_identifier) = (in_string, in_identifier);
                return;
            }

            let (stop, at) = (stops & stops.wrapping_neg(), base + stops.trailing_zeros() as usize);
            let (enclosure, from) = if stop & in_identifier != 0 {
                (Enclosure::Quote(identifier), at)
            } else if let Some(opened) = Self::opened(syntax, text, at, stop, &mut found.suspects) {
                found.opens |= stop;
                opened
            } else {
                openers &= !stop;
                continue;
            };
            todo &= !clear;
            self.skip(kernel, scene, enclosure, at..from);
        }
    }

    #[inline(always)]
    fn skip<K: Kernel>(
        &mut self,
        kernel: K,
        &Scene { syntax, text }: &Scene<'_>,
        mut enclosure: Enclosure,
        opener: Range<usize>,
    ) {
        self.is_skipping_comment = enclosure.is_comment();
        let (from, opener) = (opener.end, &text[opener]);
        self.skip_to = match enclosure.closing(
            (syntax, Mode::DEFAULT, Purpose::Tokens),
            Inline(kernel),
            (text, false),
            opener,
            from,
        ) {
            Closing::At(end) => end,
            Closing::NotBefore(_) => NEVER,
        };
    }

    /// What opens at `at`, whose bit is `stop`, and the place after its opener.
    #[inline(always)]
    fn opened(
        syntax: &Syntax,
        text: &[u8],
        at: usize,
        stop: u64,
        suspects: &mut u64,
    ) -> Option<(Enclosure, usize)> {
        let before = if at == 0 { b' ' } else { text[at - 1] };
        let is_within_token = match text[at] {
            b'$' => syntax.is_in_names(before),
            b'-' => syntax.rules.numbers.digits_may_be_missing && before | 0x20 == b'e',
            _ => false,
        };
        let reader = Reader::new(text);
        match (!is_within_token).then(|| opening(syntax, &reader, at)) {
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
