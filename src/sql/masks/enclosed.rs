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
use crate::sql::dialect::rules::Quote;
use crate::sql::mode::Mode;
use crate::sql::scanner::Reader;
use crate::sql::scanner::enclosure::{Closing, Enclosure, Opening, opening};
use crate::support::bits::{before_first, below_any, spread_top};

/// Where an enclosure ends that outruns the text.
const NEVER: usize = usize::MAX - BLOCK;

/// A text that starts between tokens, and its rules.
pub(super) struct Scene<'a> {
    syntax: &'static Syntax,
    text: &'a [u8],
    identifiers_refuse_nul: bool,
    other_identifier: Option<&'static Quote>,
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(syntax: &'static Syntax, text: &'a [u8]) -> Self {
        let forms = syntax.fast_forms();
        let identifiers_refuse_nul = forms.flags.identifiers_refuse_nul;
        Self { syntax, text, identifiers_refuse_nul, other_identifier: forms.other_identifier }
    }
}

/// The bytes that may bear on quotes and comments.
#[derive(Clone, Copy, Default)]
pub(super) struct Openers<W = u64> {
    pub apostrophes: W,
    /// None, where no string has escapes.
    pub backslashes: W,
    /// The quotes of the usual quoted identifier.
    pub identifiers: W,
    /// Each opens a comment, unless it is within a quote. They end before `line_breaks`.
    pub line_comments: W,
    pub line_breaks: W,
    /// The bytes that only the plain path's rule can judge.
    pub by_rule: W,
}

impl<W> Openers<W> {
    #[inline(always)]
    pub fn to_array(self) -> [W; 6] {
        [
            self.apostrophes,
            self.backslashes,
            self.identifiers,
            self.line_comments,
            self.line_breaks,
            self.by_rule,
        ]
    }

    #[inline(always)]
    pub fn of_array(
        [apostrophes, backslashes, identifiers, line_comments, line_breaks, by_rule]: [W; 6],
    ) -> Self {
        Self { apostrophes, backslashes, identifiers, line_comments, line_breaks, by_rule }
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

impl<W> Enclosed<W> {
    #[inline(always)]
    pub fn to_array(self) -> [W; 6] {
        [self.bytes, self.opens, self.comments, self.apostrophes, self.escaped, self.suspects]
    }

    #[inline(always)]
    pub fn of_array([bytes, opens, comments, apostrophes, escaped, suspects]: [W; 6]) -> Self {
        Self { bytes, opens, comments, apostrophes, escaped, suspects }
    }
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
    /// It may be 1 too often.
    after_identifier: u64,
    in_line_comment: u64,
    /// Where the last enclosure that was found by rule ends.
    skip_to: usize,
    is_skipping_comment: bool,
    /// Whether `Scene::other_identifier` is the quote that is found by parity.
    has_other_identifiers: bool,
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

    /// For the block at `base`.
    #[inline(always)]
    pub fn next<K: Kernel>(
        &mut self,
        kernel: K,
        scene: &Scene<'_>,
        (block, base): (&Block, usize),
        mut openers: Openers,
    ) -> Enclosed {
        let (mut found, undoubled) = self.apostrophes(openers);
        if self.skip_to >= base + BLOCK {
            (found.bytes, found.comments) = (!0, if self.is_skipping_comment { !0 } else { 0 });
            return found;
        }

        // The guess is that comments hide quotes, and strings hide identifiers. It is checked below.
        let comments = self.line_comments(openers);
        let comment_opens = comments & !(comments << 1 | self.in_line_comment);
        let apostrophes = found.apostrophes & !comments;
        // From each opening quote up to its closer.
        let in_string = kernel.prefix_xor(apostrophes) ^ self.in_string;
        if let Some(other) = scene.other_identifier
            && (openers.by_rule != 0) | self.has_other_identifiers
        {
            self.choose_identifiers(
                &mut openers,
                kernel.equal(block, other.closer),
                comments | in_string,
            );
        }
        let quotes = openers.identifiers & !(comments | in_string);
        let in_identifier = if openers.identifiers == 0 { 0 } else { kernel.prefix_xor(quotes) }
            ^ self.in_identifier;
        let quoted = in_string | in_identifier;
        let mut doubts = openers.by_rule & !(quoted | comments) | comment_opens & quoted;
        doubts |=
            found.apostrophes & in_identifier | quotes & (quotes << 1 | self.after_identifier);
        if scene.identifiers_refuse_nul {
            doubts |= in_identifier & kernel.equal(block, 0);
        }
        if (doubts != 0) | (self.skip_to > base) {
            // Copies, so that the state of the usual case can stay in registers.
            let mut mixed = Mixed {
                quoting: Self { after_identifier: 1, ..*self },
                found,
                block,
                base,
                undoubled,
                openers: openers.by_rule | openers.line_comments,
            };
            kernel.run_apart::<TakeInTurn, _, _>(scene, &mut mixed);
            *self = mixed.quoting;
            return mixed.found;
        }
        found.bytes = quoted | apostrophes | quotes | comments;
        found.opens = undoubled & apostrophes & in_string | quotes & in_identifier | comment_opens;
        found.comments = comments;
        (self.in_string, self.in_identifier) = (spread_top(in_string), spread_top(in_identifier));
        (self.in_line_comment, self.after_identifier) = (comments >> 63, quotes >> 63);
        found
    }

    /// Of a dialect's two quotes for identifiers, parity finds the one that is open, or that comes first in
    /// the block. The rules take the other.
    #[inline(always)]
    fn choose_identifiers(&mut self, openers: &mut Openers, others: u64, hidden: u64) {
        if self.in_identifier == 0 {
            self.has_other_identifiers =
                others & !hidden & before_first(openers.identifiers & !hidden) != 0;
        }
        if self.has_other_identifiers {
            (openers.by_rule, openers.identifiers) =
                (openers.by_rule & !others | openers.identifiers, others);
        }
    }

    /// `next` where `has_only_strings`, for a block that opens nothing else. For any other block it
    /// changes nothing.
    #[inline(always)]
    pub fn next_of_strings<K: Kernel>(&mut self, kernel: K, openers: Openers) -> Option<Enclosed> {
        debug_assert!(self.in_identifier | self.in_line_comment == 0);
        let mut moved_on = *self;
        let (mut found, undoubled) = moved_on.apostrophes(openers);
        let in_string = kernel.prefix_xor(found.apostrophes) ^ self.in_string;
        if (openers.by_rule | openers.identifiers | openers.line_comments) & !in_string != 0 {
            return None;
        }
        (found.bytes, found.opens) = (in_string | found.apostrophes, undoubled & in_string);
        *self = Self { in_string: spread_top(in_string), ..moved_on };
        Some(found)
    }

    /// Tells the escaped apostrophes from the others. Also gives those that follow no other.
    #[inline(always)]
    fn apostrophes(&mut self, openers: Openers) -> (Enclosed, u64) {
        let mut found = Enclosed { apostrophes: openers.apostrophes, ..Enclosed::default() };
        if openers.backslashes | self.is_escaped != 0 {
            found.escaped =
                found.apostrophes & quotes::escaped(openers.backslashes, &mut self.is_escaped);
            found.apostrophes ^= found.escaped;
        }
        let undoubled = found.apostrophes & !(found.apostrophes << 1 | self.after_apostrophe);
        self.after_apostrophe = found.apostrophes >> 63;
        (found, undoubled)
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
        let Scene { syntax, text, .. } = *scene;
        let mut in_string = kernel.prefix_xor(found.apostrophes) ^ self.in_string;
        if std::mem::take(&mut self.in_line_comment) != 0 {
            let end = Inline(kernel).find(
                text,
                base,
                Needle::Either(b'\n', syntax.rules.comments.also_end_at),
            );
            (self.skip_to, self.is_skipping_comment) = (end.unwrap_or(NEVER), true);
        }
        let other = scene.other_identifier.filter(|_| self.has_other_identifiers);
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
            if scene.identifiers_refuse_nul {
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
        &Scene { syntax, text, .. }: &Scene<'_>,
        mut enclosure: Enclosure,
        opener: Range<usize>,
    ) {
        self.is_skipping_comment = enclosure.is_comment();
        let (from, opener) = (opener.end, &text[opener]);
        self.skip_to = match enclosure.closing(
            (syntax, Mode::DEFAULT),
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
