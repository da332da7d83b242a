//! Finds quotes and comments, for one block or for several at once.
//!
//! Strings and the usual quoted identifiers take a prefix XOR, since a byte is inside after an odd
//! number of quotes, and a `--` comment takes an addition. That is a *guess*, which is right up to its
//! first *doubt*: another kind of opener, or one within quotes. Each doubt is settled in turn, by the
//! scanner's rule if need be, and the guess is made again without the bytes that were wrong.

use crate::arch::{BLOCK, Kernel, Routine, Wide};
use crate::dispatch::Backend;
use crate::scan::quotes;
use crate::sql::dialect::Syntax;
use crate::sql::mode::Mode;
use crate::sql::scanner::enclosure::{Closing, Enclosure, Opening, opening};
use crate::sql::scanner::{Purpose, Reader};
use crate::support::bits::below_any;

/// The end of an enclosure that is still open at the end of the text.
const NEVER: usize = usize::MAX - BLOCK;

/// A text that starts between tokens, and its rules.
pub(super) struct Scene<'a> {
    pub backend: Backend,
    pub syntax: &'static Syntax,
    pub text: &'a [u8],
}

/// The bytes that may bear on quotes and comments.
#[derive(Clone, Copy, Default)]
pub(super) struct Openers<W = u64> {
    pub apostrophes: W,
    /// Empty where no string has escapes.
    pub backslashes: W,
    /// The quotes of the usual quoted identifier.
    pub identifiers: W,
    /// The quotes of the dialect's other quoted identifier. They are among `by_rule`.
    pub other_identifiers: W,
    /// Among these is any NUL that an identifier may not hold.
    pub unprintable: W,
    /// Each opens a comment, unless it is within a quote. They end before `line_breaks`.
    pub line_comments: W,
    pub line_breaks: W,
    /// The bytes that only the scanner's rule can judge.
    pub by_rule: W,
}

impl<W: Wide> Openers<W> {
    #[inline(always)]
    fn remove(&mut self, bytes: W) {
        let Self { apostrophes, identifiers, other_identifiers, line_comments, by_rule, .. } = self;
        for mask in [apostrophes, identifiers, other_identifiers, line_comments, by_rule] {
            *mask = *mask & !bytes;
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
    /// The apostrophes that are not escaped.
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
#[derive(Clone, Copy)]
pub(super) struct Quoting<W = u64> {
    in_string: W,
    in_identifier: W,
    in_line_comment: W,
    apostrophes: W,
    /// The quotes of identifiers.
    identifiers: W,
    /// 1 if the next byte is escaped.
    is_escaped: u64,
    /// Where the last enclosure that was found by rule ends.
    skip_to: usize,
    is_skipping_comment: bool,
    /// Whether parity finds the dialect's other quote for identifiers, and the rules the usual one.
    has_other_identifiers: bool,
}

struct Guess<W> {
    found: Enclosed<W>,
    /// The state after these blocks, if there is no doubt.
    after: Quoting<W>,
    doubts: W,
    /// The openers that the guess depends on.
    counted: W,
}

impl<W: Wide> Quoting<W> {
    /// `none` is an empty mask.
    #[inline(always)]
    pub fn new(none: W) -> Self {
        Self {
            in_string: none,
            in_identifier: none,
            in_line_comment: none,
            apostrophes: none,
            identifiers: none,
            is_escaped: 0,
            skip_to: 0,
            is_skipping_comment: false,
            has_other_identifiers: false,
        }
    }

    /// Whether something is still open at `end`.
    #[inline(always)]
    pub fn is_open(&self, end: usize) -> bool {
        self.in_string.last() >> 63 != 0 || !self.has_only_strings(end)
    }

    /// Whether nothing but a string may be open at `base`.
    #[inline(always)]
    pub fn has_only_strings(&self, base: usize) -> bool {
        (self.in_identifier | self.in_line_comment).last() >> 63 == 0 && self.skip_to <= base
    }

    /// For the blocks from `base` on.
    #[inline(always)]
    pub fn next<K: Kernel>(
        &mut self,
        kernel: K,
        scene: &Scene<'_>,
        base: usize,
        openers: Openers<W>,
    ) -> Enclosed<W> {
        let found = Enclosed::of_array([openers.by_rule.filled_with(0); 6]);
        if self.skip_to <= base
            && let Some(found) = self.next_if_sure(kernel, openers)
        {
            return found;
        } else if self.skip_to >= base + W::BLOCKS * BLOCK {
            self.is_escaped = 0;
            return self.with_skipped(found, !found.bytes);
        }
        // A copy, so that the state of the usual case can stay in registers.
        let mut doubtful = Doubtful { quoting: *self, base, openers, found };
        kernel.run_apart::<SettleDoubts, _, _>(scene, &mut doubtful);
        *self = doubtful.quoting;
        doubtful.found
    }

    /// `None` if the guess has a doubt. No enclosure that was found by rule may be open.
    #[inline(always)]
    pub fn next_if_sure<K: Kernel>(
        &mut self,
        kernel: K,
        openers: Openers<W>,
    ) -> Option<Enclosed<W>> {
        let Guess { found, after, doubts, .. } = self.guess(kernel, openers);
        if !doubts.is_zero() {
            return None;
        }
        *self = after;
        Some(found)
    }

    /// Adds some bytes of the last enclosure that was found by rule.
    #[inline(always)]
    fn with_skipped(&self, found: Enclosed<W>, bytes: W) -> Enclosed<W> {
        let comments =
            if self.is_skipping_comment { found.comments | bytes } else { found.comments };
        Enclosed { bytes: found.bytes | bytes, comments, ..found }
    }

    /// Guesses that comments hide quotes, that strings hide identifiers, and that nothing else opens.
    #[inline(always)]
    fn guess<K: Kernel>(mut self, kernel: K, mut openers: Openers<W>) -> Guess<W> {
        let [all_apostrophes, escaped, undoubled] = self.take_apostrophes(&openers);
        let comments = self.line_comments(&openers);
        let comment_opens = comments & !comments.shifted(self.in_line_comment);
        let apostrophes = all_apostrophes & !comments;
        // From each opening quote up to its closer.
        let in_string = apostrophes.prefix_xor(kernel, self.in_string);
        let hidden = comments | in_string;
        if !openers.other_identifiers.is_zero() | self.has_other_identifiers {
            self.choose_identifiers(&mut openers, hidden);
        }
        let quotes = openers.identifiers & !hidden;
        let in_identifier = match (openers.identifiers | self.in_identifier).is_zero() {
            true => quotes,
            false => quotes.prefix_xor(kernel, self.in_identifier),
        };
        let quoted = in_string | in_identifier;
        Guess {
            found: Enclosed {
                bytes: quoted | apostrophes | quotes | comments,
                opens: undoubled & apostrophes & in_string | quotes & in_identifier | comment_opens,
                comments,
                apostrophes: all_apostrophes,
                escaped,
                // Two quotes in a row are a doubled one, or an empty name.
                suspects: openers.unprintable & in_identifier
                    | quotes & quotes.shifted(self.identifiers),
            },
            after: Self {
                in_string,
                in_identifier,
                in_line_comment: comments,
                identifiers: quotes,
                ..self
            },
            doubts: openers.by_rule & !(quoted | comments)
                | comment_opens & quoted
                | all_apostrophes & in_identifier,
            counted: openers.apostrophes | openers.identifiers | openers.line_comments,
        }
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
    fn take_apostrophes(&mut self, openers: &Openers<W>) -> [W; 3] {
        let mut escaped = openers.apostrophes.filled_with(0);
        if !openers.backslashes.is_zero() | (self.is_escaped != 0) {
            let bytes =
                openers.backslashes.map_blocks(|mask| quotes::escaped(mask, &mut self.is_escaped));
            escaped = openers.apostrophes & bytes;
        }
        let apostrophes = openers.apostrophes ^ escaped;
        let before = std::mem::replace(&mut self.apostrophes, apostrophes);
        [apostrophes, escaped, apostrophes & !apostrophes.shifted(before)]
    }

    #[inline(always)]
    fn line_comments(&self, openers: &Openers<W>) -> W {
        let none = openers.line_breaks.filled_with(0);
        if (openers.line_comments | self.in_line_comment).is_zero() {
            return none;
        }
        let opens = openers.line_comments | none.shifted(self.in_line_comment);
        up_to(opens & !openers.line_breaks, openers.line_breaks)
    }
}

impl Quoting {
    /// A shorter `next_if_sure` where `has_only_strings`, for a block that opens nothing else.
    #[inline(always)]
    pub fn next_of_strings<K: Kernel>(&mut self, kernel: K, openers: Openers) -> Option<Enclosed> {
        let mut after = *self;
        let [apostrophes, escaped, undoubled] = after.take_apostrophes(&openers);
        let in_string = apostrophes.prefix_xor(kernel, self.in_string);
        if openers.by_rule & !in_string != 0 {
            return None;
        }
        *self = Self { in_string, ..after };
        let (bytes, opens) = (in_string | apostrophes, undoubled & in_string);
        Some(Enclosed { bytes, opens, apostrophes, escaped, ..Enclosed::default() })
    }
}

/// Some blocks whose guess has a doubt. `found` starts out empty.
struct Doubtful<W> {
    quoting: Quoting<W>,
    base: usize,
    openers: Openers<W>,
    found: Enclosed<W>,
}

struct SettleDoubts;

impl<W: Wide> Routine<&Scene<'_>, &mut Doubtful<W>> for SettleDoubts {
    type Output = ();

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, scene: &Scene<'_>, doubtful: &mut Doubtful<W>) {
        let Doubtful { ref mut quoting, base, mut openers, found: mut by_rule } = *doubtful;
        let none = by_rule.escaped;
        let before = |offset: usize| bytes_before(none, offset.saturating_sub(base));
        by_rule = quoting.with_skipped(by_rule, before(quoting.skip_to));
        openers.remove(by_rule.bytes);
        let mut guess = quoting.guess(kernel, openers);
        while !guess.doubts.is_zero() {
            let at = base + first_byte(guess.doubts);
            let rest = !before(at);
            let mut settled = rest & !rest.shifted(none);
            let is_in = |mask: W| !(settled & mask).is_zero();
            if is_in(guess.after.in_identifier) {
                settled = up_to(settled, openers.identifiers | openers.other_identifiers);
            } else if is_in(guess.after.in_string) {
                settled = up_to(settled, openers.apostrophes);
            } else {
                match scene.enclosure_at(at) {
                    Ok(Some((end, is_comment))) => {
                        (quoting.skip_to, quoting.is_skipping_comment) = (end, is_comment);
                        (by_rule.opens, settled) = (by_rule.opens | settled, rest & before(end));
                        by_rule = quoting.with_skipped(by_rule, settled);
                    }
                    Ok(None) => {}
                    // Such bytes come in crowds, so the lexer gets the other doubts too.
                    Err(NeedsLexer) => {
                        by_rule.suspects = std::mem::replace(&mut guess.doubts, none)
                    }
                }
            }
            openers.remove(settled);
            guess.doubts = guess.doubts & !settled;
            if !(guess.counted & settled).is_zero() && by_rule.suspects.is_zero() {
                guess = quoting.guess(kernel, openers);
            }
        }
        let Quoting { skip_to, is_skipping_comment, .. } = *quoting;
        *quoting = Quoting { skip_to, is_skipping_comment, ..guess.after };
        let [guessed, by_rule] = [guess.found, by_rule].map(Enclosed::into_array);
        doubtful.found =
            Enclosed::of_array(std::array::from_fn(|mask| guessed[mask] | by_rule[mask]));
    }
}

/// The bytes from each of `starts` up to the next of `stops`. The carry does the walking:
///
/// ```text
/// text      a - - b \n c
/// within    1 1 1 1 .  1
/// starts    . 1 . . .  .
/// sum       1 . . . 1  1
/// result    . 1 1 1 .  .
/// ```
#[inline(always)]
fn up_to<W: Wide>(starts: W, stops: W) -> W {
    let within = !stops;
    within & !within.plus_part(starts, &mut 0) | starts
}

#[inline(always)]
fn first_byte(mask: impl Wide) -> usize {
    let (mut first, mut is_found) = (0, false);
    mask.map_blocks(|mask| {
        first += if is_found { 0 } else { mask.trailing_zeros() as usize };
        is_found |= mask != 0;
        mask
    });
    first
}

#[inline(always)]
fn bytes_before<W: Wide>(any: W, mut end: usize) -> W {
    any.map_blocks(|_| {
        let mask = below_any(end);
        end = end.saturating_sub(BLOCK);
        mask
    })
}

struct NeedsLexer;

impl Scene<'_> {
    /// The end of what opens at an offset, if anything does, and whether it is a comment.
    #[inline(never)]
    fn enclosure_at(&self, at: usize) -> Result<Option<(usize, bool)>, NeedsLexer> {
        let Self { backend, syntax, text } = *self;
        let (before, reader) = (if at == 0 { b' ' } else { text[at - 1] }, Reader::new(text));
        let may_be_within_token = match text[at] {
            b'$' => syntax.is_in_names(before),
            b'-' => syntax.rules.numbers.digits_may_be_missing && before | 0x20 == b'e',
            _ => false,
        };
        let (mut enclosure, from) = match opening(syntax, &reader, at) {
            _ if may_be_within_token || reader.ran_out() => return Err(NeedsLexer),
            None => return Ok(None),
            Some(Opening::Of(Enclosure::Hint, _) | Opening::Conditional(_)) => {
                return Err(NeedsLexer);
            }
            Some(Opening::Of(enclosure, from)) => (enclosure, from),
        };
        let rules = (syntax, Mode::DEFAULT, Purpose::Tokens);
        let end = match enclosure.closing(rules, backend, (text, false), &text[at..from], from) {
            Closing::At(end) => end,
            Closing::NotBefore(_) => NEVER,
        };
        Ok(Some((end, enclosure.is_comment())))
    }
}
