//! Finds where tokens start and end, in several blocks at once.
//!
//! Each rule marks the bytes that are *glued* to the byte before them, and tokens start where the
//! glue does not reach. No rule looks ahead: one that guessed wrong finds that out a few bytes
//! later, and marks a suspect.

use super::classes::{Class, Classes, Mark};
use super::enclosed::Enclosed;
use crate::arch::Wide;
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::{Client, Contents, Names, Rules, Sigil, Tail};
use crate::support::const_any;

/// Where tokens are.
pub(super) struct Bounds<W> {
    pub starts: W,
    /// The byte after each token.
    pub ends: W,
    pub sure: W,
    /// From a statement's end through the next one's first byte.
    pub fresh: W,
    /// A byte of each token that has the other type for its first byte: a float, say.
    pub others: W,
    /// The ends of tokens that are to be checked as they are written.
    pub checks: W,
    pub suspects: W,
    /// The letters outside quotes and comments.
    pub letters: W,
}

/// A mask's last value, which gives the next its first bit.
#[derive(Clone, Copy)]
struct Shift<W>(W);

impl<W: Wide> Shift<W> {
    /// The byte after each of these.
    #[inline(always)]
    fn after(&mut self, mask: W) -> W {
        mask.shifted(std::mem::replace(&mut self.0, mask))
    }
}

/// An addition's carry.
#[derive(Clone, Copy)]
struct Sum(u32);

impl Sum {
    /// For each of `starts`, which are in `run`, the byte after its run. The carry does the walking:
    ///
    /// ```text
    /// text      1 2 3 . a 4 5 ,
    /// run       1 1 1 . . 1 1 .
    /// starts    1 . . . . . . .
    /// sum       . . . 1 . 1 1 .
    /// result    . . . 1 . . . .
    /// ```
    #[inline(always)]
    fn past<W: Wide>(&mut self, starts: W, run: W) -> W {
        run.plus_part(starts, &mut self.0) & !run
    }

    /// Each of `starts`, any bytes of `run` from there on, and the byte after those. These are the
    /// bits that the sum changes.
    #[inline(always)]
    fn through<W: Wide>(&mut self, starts: W, run: W) -> W {
        run.plus_part(starts & run, &mut self.0) ^ run | starts
    }
}

/// Whether a rare form has come up. Its rules are skipped until then, and stay on after that, so that
/// no carry is lost.
struct Seen(bool);

impl Seen {
    #[inline(always)]
    fn note(&mut self, first_bytes: impl Wide) -> bool {
        self.0 |= !first_bytes.is_zero();
        self.0
    }
}

/// What the rules share. All but `classes` and `opens` leave out quotes and comments.
#[derive(Clone, Copy)]
struct Bytes<W> {
    classes: Classes<W>,
    bare: W,
    opens: W,
    apostrophes: W,
    extra: W,
    word: W,
    after_word: W,
    digit: W,
    letter: W,
    dot: W,
    after_dot: W,
}

/// What the rules find.
struct Marks<W> {
    glued: W,
    others: W,
    suspects: W,
}

impl Rules {
    const fn has_sigil(&self, wanted: Sigil) -> bool {
        const_any!((_, sigil) in self.sigils => *sigil as u8 == wanted as u8)
    }
}

/// What the rules carry from some blocks to the next.
pub(super) struct Boundaries<W> {
    shifts: [Shift<W>; 6],
    semicolons: Shift<W>,
    sums: [Sum; 2],
    has_high_bytes: Seen,
    parameters: Parameters<W>,
    numbers: Numbers<W>,
    strings: Strings<W>,
}

impl<W: Wide> Boundaries<W> {
    /// `none` is an empty mask, and `is_fresh` says that the text starts between statements.
    /// `has_escapes` may be false only if no apostrophe to come is escaped.
    #[inline(always)]
    pub fn new(none: W, is_fresh: bool, has_escapes: bool) -> Self {
        let shift = Shift(none);
        Self {
            shifts: [shift; 6],
            semicolons: Shift(none.filled_with(if is_fresh { !0 } else { 0 })),
            sums: [Sum(0); 2],
            has_high_bytes: Seen(false),
            parameters: Parameters {
                numbered: shift,
                named: shift,
                sums: [Sum(0); 2],
                has_sigils: Seen(false),
            },
            numbers: Numbers {
                shifts: [shift; 5],
                sums: [Sum(0); 4],
                has_more: Seen(false),
                has_letters: Seen(false),
            },
            strings: Strings {
                shifts: [shift; 6],
                sums: [Sum(0); 4],
                has_blobs: Seen(false),
                has_escapes,
            },
        }
    }

    #[inline(always)]
    pub fn next<D: Description>(
        &mut self,
        classes: Classes<W>,
        found: Enclosed<W>,
        wants_comments: bool,
    ) -> Bounds<W> {
        let Self {
            shifts,
            semicolons,
            sums: [foreign_names, statements],
            has_high_bytes,
            parameters,
            numbers,
            strings,
        } = self;
        let [words, dots, operators, operator_runs, tokens, separators] = shifts;
        let Enclosed { bytes: enclosed, opens, comments, .. } = found;
        let none = enclosed.filled_with(0);
        let (bare, high) = (!enclosed, classes.high());
        let word = (classes.in_words() | high) & bare;
        let (digit, dot) = (classes.pair(Class::Digit) & bare, classes.are(Class::Dot) & bare);
        let bytes = Bytes {
            classes,
            bare,
            opens,
            apostrophes: found.apostrophes,
            extra: classes.marked_elsewhere(Mark::Both),
            word,
            after_word: words.after(word),
            digit,
            letter: word & !digit,
            dot,
            after_dot: dots.after(dot),
        };
        let mut marks = Marks {
            glued: enclosed & !opens | word & bytes.after_word,
            others: if wants_comments { opens & comments } else { none },
            suspects: found.suspects | classes.are(Class::Rare) & !high & bare,
        };

        let starts = word & !bytes.after_word & !parameters.find::<D>(bytes, &mut marks);
        let exponent_signs = numbers.find::<D>(bytes, starts, &mut marks);
        strings.find_prefixes::<D>(bytes, starts, found.escaped, &mut marks);

        // Operators that touch are taken as one, and checked when they are written.
        let operator = classes.pair(Class::Operator) & bare & !exponent_signs;
        let after_operator = operators.after(operator);
        let may_follow = if const { D::RULES.is_in_long_operator(b'-', 1) } {
            operator
        } else {
            operator & classes.are(Class::Operator)
        };
        let in_runs = may_follow & after_operator;
        let mut checks = operator_runs.after(in_runs) & !in_runs;
        if (matches!(D::RULES.names, Names::Unicode) || D::RULES.marks_are_spaces)
            && has_high_bytes.note(high & bare)
        {
            let doubtful = if D::RULES.marks_are_spaces { starts } else { word };
            checks = checks | foreign_names.past(high & doubtful, word);
        }

        let space = classes.are(Class::Space) & bare;
        let (unglued, skipped) = (!(marks.glued | in_runs), space | comments);
        let in_tokens = !if wants_comments { space } else { skipped };
        let ends = tokens.after(in_tokens) & unglued;
        let separator = classes.four(Class::Space) & !classes.are(Class::Rare) & bare;
        let mut sure = (separators.after(separator) | starts & after_operator) & unglued & !space;
        if let Tail::NextLine = D::RULES.quotes[0].tail {
            sure = sure & !strings.find_next_lines(bytes, unglued, skipped, &mut marks);
        }
        let mut fresh = none;
        if !matches!(D::RULES.client, Client::None) {
            fresh =
                statements.through(semicolons.after(classes.are(Class::Semicolon) & bare), skipped);
        }
        let Marks { others, suspects, .. } = marks;
        Bounds {
            starts: in_tokens & unglued,
            ends,
            sure: sure & !suspects,
            fresh,
            others,
            checks: checks & ends,
            letters: bytes.letter,
            suspects,
        }
    }
}

struct Parameters<W> {
    numbered: Shift<W>,
    named: Shift<W>,
    sums: [Sum; 2],
    has_sigils: Seen,
}

impl<W: Wide> Parameters<W> {
    /// Gives the words that follow a sigil, and so are no names or numbers.
    #[inline(always)]
    fn find<D: Description>(&mut self, b: Bytes<W>, marks: &mut Marks<W>) -> W {
        let mut taken = b.word.filled_with(0);
        let mut suspects = taken;
        if D::RULES.sigils.is_empty() || !self.has_sigils.note(b.classes.sigils()) {
            return taken;
        }
        let needs_number = const { D::RULES.has_sigil(Sigil::Numbered) };
        if needs_number || const { D::RULES.has_sigil(Sigil::MaybeNumbered) } {
            let sigils = b.classes.are(Class::Numbered);
            let after = self.numbered.after(sigils & b.bare);
            taken = after & b.digit;
            suspects = self.sums[0].past(taken, b.digit) & (b.letter | b.dot);
            if needs_number {
                suspects = suspects | after & !b.digit | sigils & b.after_word;
                marks.others = marks.others | sigils & b.opens;
            }
            marks.glued = marks.glued | taken;
        }
        let is_part_of_name = const { D::RULES.has_sigil(Sigil::Named) };
        if is_part_of_name || const { D::RULES.has_sigil(Sigil::At) } {
            let sigils = b.classes.are(Class::Named) & b.bare;
            let after = self.named.after(sigils);
            let ends = self.sums[1].past(after & b.word, b.word);
            taken = taken | after & b.word;
            if is_part_of_name {
                marks.glued = marks.glued | after & b.word;
                suspects = suspects
                    | after & !b.word
                    | sigils & (b.after_word | b.after_dot)
                    | ends & b.extra;
            } else {
                suspects = suspects | after & !(b.letter | b.opens) | ends & b.dot;
            }
        }
        marks.suspects = marks.suspects | suspects;
        taken
    }
}

struct Numbers<W> {
    shifts: [Shift<W>; 5],
    sums: [Sum; 4],
    /// More than digits.
    has_more: Seen,
    has_letters: Seen,
}

impl<W: Wide> Numbers<W> {
    /// The forms that all dialects share: `1`, `1.`, `1.5`, `.5`, those with `e5` or `e-5`, and
    /// `0x1F`. Gives the exponents' signs.
    #[inline(always)]
    fn find<D: Description>(&mut self, b: Bytes<W>, word_starts: W, marks: &mut Marks<W>) -> W {
        let [points, zeros, exponents, signs, radixes] = &mut self.shifts;
        let [runs, fractions, powers, hex_runs] = &mut self.sums;
        let starts = word_starts & b.digit;
        let after_digits = runs.past(starts, b.digit);
        let (point, fraction) = (after_digits & b.dot, starts & b.after_dot);
        marks.suspects = marks.suspects | b.dot & b.after_dot;
        let letter = after_digits & b.letter;
        if !self.has_more.note(point | fraction | letter) {
            return letter;
        }
        let after_point = points.after(point);
        let after_fraction = fractions.past(fraction, b.digit);
        let leading_point = fraction & !after_point;
        marks.glued = marks.glued | point | fraction;
        marks.others = marks.others | point | leading_point;
        marks.suspects = marks.suspects | b.dot & after_fraction | b.letter & after_point;
        if D::RULES.dots_make_names {
            marks.suspects = marks.suspects | leading_point;
        }

        if !self.has_letters.note(letter) {
            return letter;
        }
        // A zero just before these blocks may have gone unseen. Its `x` is then a suspect.
        let after_zero = zeros.after(starts & b.classes.are(Class::Zero) & !b.after_dot);
        let exponent = letter & b.classes.are(Class::E);
        let after_exponent = exponents.after(exponent);
        let sign = after_exponent & b.classes.are(Class::Sign) & b.bare;
        let power = after_exponent & !sign | signs.after(sign);
        let mut radix = after_zero & b.classes.are(Class::X);
        if const { D::RULES.extra_byte() == b'X' } {
            radix = radix & !b.extra;
        }
        let (hex, hex_digit) = (radixes.after(radix), b.classes.four(Class::Zero) & b.bare);
        let ends =
            powers.past(power & b.digit, b.digit) | hex_runs.past(hex & hex_digit, hex_digit);
        let malformed = letter & !(exponent | radix) | power & !b.digit | hex & !hex_digit;
        marks.glued = marks.glued | sign | power;
        marks.others = marks.others | exponent & !after_fraction;
        marks.suspects = marks.suspects | malformed | ends & (b.letter | b.dot);
        sign
    }
}

struct Strings<W> {
    shifts: [Shift<W>; 6],
    sums: [Sum; 4],
    has_blobs: Seen,
    has_escapes: bool,
}

impl<W: Wide> Strings<W> {
    /// The letters of `x'`, `e'` and `n'`, and what they ask of the string.
    #[inline(always)]
    fn find_prefixes<D: Description>(
        &mut self,
        b: Bytes<W>,
        word_starts: W,
        escaped: W,
        marks: &mut Marks<W>,
    ) {
        let [xs, letters, bits, blobs, blob_ends, _] = &mut self.shifts;
        let [from_even, from_odd, plain_strings, _] = &mut self.sums;
        let (opener, inside) = (b.opens & b.apostrophes, !b.bare & !b.opens);
        let starts =
            if D::RULES.dots_make_names { word_starts & !b.after_dot } else { word_starts };
        let blob = opener & xs.after(starts & b.classes.are(Class::X));
        let (has_e, has_n) =
            const { (D::RULES.quote(b"e'").is_some(), D::RULES.quote(b"n'").is_some()) };
        let mut prefixed = blob;
        if has_e || has_n {
            prefixed = blob
                | opener
                    & letters
                        .after(starts & b.classes.are(if has_e { Class::E } else { Class::N }));
        }
        marks.glued = marks.glued | prefixed;
        marks.others = marks.others | prefixed;

        // `b'` and `u&` are left to the plain path, with other words that look much like them.
        if const { D::RULES.quote(b"b'").is_some() } {
            let doubtful = bits.after(word_starts & b.classes.are(Class::HexLetter));
            marks.suspects = marks.suspects | opener & doubtful;
        }
        if const { D::RULES.extra_byte() == b'&' } {
            marks.suspects = marks.suspects | b.extra & b.after_word;
        }
        if has_e && self.has_escapes {
            let unescaping = opener & !prefixed | blob;
            let plain = plain_strings.through(unescaping, inside | unescaping);
            marks.suspects = marks.suspects | plain & escaped;
        }

        if self.has_blobs.note(blob) {
            let (first, even) = (blobs.after(blob), blob.filled_with(0x5555_5555_5555_5555));
            let digit = b.classes.four(Class::Zero);
            let ends =
                [from_even.through(first & even, digit), from_odd.through(first & !even, digit)];
            let ends = [ends[0] & !digit, ends[1] & !digit];
            marks.suspects = marks.suspects | blob_ends.after(ends[0] | ends[1]) & inside;
            if const {
                matches!(D::RULES.quote(b"x'"), Some(quote) if matches!(quote.contents, Contents::HexPairs))
            } {
                marks.suspects = marks.suspects | ends[0] & !even | ends[1] & even;
            }
        }
    }

    /// A string may go on in the next one, if only whitespace and comments lie between. Gives the
    /// comments after a string, where the plain path must not start.
    #[inline(always)]
    fn find_next_lines(&mut self, b: Bytes<W>, unglued: W, skipped: W, marks: &mut Marks<W>) -> W {
        let gaps = self.sums[3].through(self.shifts[5].after(b.apostrophes) & unglued, skipped);
        marks.suspects = marks.suspects | gaps & b.apostrophes & b.opens;
        gaps & skipped
    }
}
