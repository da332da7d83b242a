//! Finds where tokens start and end, in several blocks at once.
//!
//! Each rule marks the bytes that are *glued* to the byte before them, and tokens start where the
//! glue does not reach. No rule looks ahead: one that guessed wrong finds that out a few bytes
//! later, and marks a suspect.

use std::marker::PhantomData;

use super::classes::{Class, Classes, Mark};
use super::group::{Group, Occupied};
use crate::arch::{Kernel, Routine, Wide};
use crate::sql::dialect::Description;
use crate::sql::dialect::rules::{Client, Contents, Names, Rules, Sigil, Tail};
use crate::support::const_any;

#[derive(Clone, Copy)]
pub(super) struct Wants {
    pub blocks: usize,
    pub comments: bool,
    /// Whether the step starts between statements.
    pub is_fresh: bool,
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

/// Fills in the last masks of the wanted blocks, rounded up to whole registers.
pub(super) struct Boundaries<D>(PhantomData<D>);

impl<D: Description> Routine<&mut [Group], Wants> for Boundaries<D> {
    type Output = Occupied;

    #[inline(always)]
    fn run<K: Kernel>(kernel: K, groups: &mut [Group], wants: Wants) -> Occupied {
        find::<K, D>(kernel, groups, wants)
    }
}

#[inline(always)]
fn find<K: Kernel, D: Description>(kernel: K, groups: &mut [Group], wants: Wants) -> Occupied {
    let mut occupied = Occupied::default();
    let none = kernel.wide(&groups[0].starts, 0).filled_with(0);
    let shift = Shift(none);
    let (mut words, mut dots, mut operators, mut operator_runs) = (shift, shift, shift, shift);
    let (mut tokens, mut separators) = (shift, shift);
    let mut semicolons = Shift(none.filled_with(if wants.is_fresh { !0 } else { 0 }));
    let (mut foreign_names, mut statements) = (Sum(0), Sum(0));
    let mut parameters = Parameters { numbered: shift, named: shift, sums: [Sum(0); 2] };
    let mut numbers = Numbers { shifts: [shift; 5], sums: [Sum(0); 4], has_letters: false };
    let mut strings = Strings { shifts: [shift; 6], sums: [Sum(0); 4], has_blobs: false };

    for first in (0..wants.blocks).step_by(K::Wide::BLOCKS) {
        let group = &mut groups[first / Group::BLOCKS];
        macro_rules! load {
            ($words:expr) => {
                kernel.wide(&$words, first)
            };
        }
        let classes = Classes::load(kernel, &group.code_bits, first);
        let (enclosed, opens, comments) =
            (load!(group.enclosed), load!(group.opens), load!(group.comments));
        let (bare, high) = (!enclosed, classes.high());
        let word = (classes.in_words() | high) & bare;
        let (digit, dot) = (classes.pair(Class::Digit) & bare, classes.are(Class::Dot) & bare);
        let bytes = Bytes {
            classes,
            bare,
            opens,
            apostrophes: load!(group.apostrophes),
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
            others: if wants.comments { opens & comments } else { none },
            suspects: load!(group.suspects) | classes.are(Class::Rare) & !high & bare,
        };

        let starts = word & !bytes.after_word & !parameters.find::<D>(bytes, &mut marks);
        let exponent_signs = numbers.find::<D>(bytes, starts, &mut marks);
        strings.find_prefixes::<D>(bytes, starts, load!(group.escaped), &mut marks);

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
        if matches!(D::RULES.names, Names::Unicode) || D::RULES.marks_are_spaces {
            let doubtful = if D::RULES.marks_are_spaces { starts } else { word };
            checks = checks | foreign_names.past(high & doubtful, word);
        }

        let space = classes.are(Class::Space) & bare;
        let (unglued, skipped) = (!(marks.glued | in_runs), space | comments);
        let in_tokens = !if wants.comments { space } else { skipped };
        let ends = tokens.after(in_tokens) & unglued;
        let separator = classes.four(Class::Space) & !classes.are(Class::Rare) & bare;
        let mut sure = (separators.after(separator) | starts & after_operator) & unglued & !space;
        if let Tail::NextLine = D::RULES.quotes[0].tail {
            sure = sure & !strings.find_next_lines(bytes, unglued, skipped, &mut marks);
        }
        if !matches!(D::RULES.client, Client::None) {
            let after_semicolon = semicolons.after(classes.are(Class::Semicolon) & bare);
            statements.through(after_semicolon, skipped).store(&mut group.fresh, first);
        }
        (in_tokens & unglued).store(&mut group.starts, first);
        ends.store(&mut group.ends, first);
        (sure & !marks.suspects).store(&mut group.sure, first);
        (checks & ends).store(&mut group.checks, first);
        marks.others.store(&mut group.others, first);
        marks.suspects.store(&mut group.suspects, first);
        occupied.continuations |= load!(group.continuations).occupied() << first;
        occupied.suspects |= marks.suspects.occupied() << first;
        occupied.ends |= ends.occupied() << first;
        occupied.others |= marks.others.occupied() << first;
        occupied.checks |= checks.occupied() << first;
    }
    occupied
}

struct Parameters<W> {
    numbered: Shift<W>,
    named: Shift<W>,
    sums: [Sum; 2],
}

impl<W: Wide> Parameters<W> {
    /// Gives the words that follow a sigil, and so are no names or numbers.
    #[inline(always)]
    fn find<D: Description>(&mut self, b: Bytes<W>, marks: &mut Marks<W>) -> W {
        let mut taken = b.word.filled_with(0);
        let mut suspects = taken;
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
    /// Once a number has had a letter in it, the rules for those stay on, so no carry is lost.
    has_letters: bool,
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
        let after_point = points.after(point);
        let after_fraction = fractions.past(fraction, b.digit);
        let after_zero = zeros.after(starts & b.classes.are(Class::Zero) & !b.after_dot);
        let leading_point = fraction & !after_point;
        marks.glued = marks.glued | point | fraction;
        marks.others = marks.others | point | leading_point;
        marks.suspects =
            marks.suspects | b.dot & (after_fraction | b.after_dot) | b.letter & after_point;
        if D::RULES.dots_make_names {
            marks.suspects = marks.suspects | leading_point;
        }

        let letter = after_digits & b.letter;
        self.has_letters |= !letter.is_zero();
        if !self.has_letters {
            return letter;
        }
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
    /// As `Numbers::has_letters`.
    has_blobs: bool,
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
        if has_e {
            let unescaping = opener & !prefixed | blob;
            let plain = plain_strings.through(unescaping, inside | unescaping);
            marks.suspects = marks.suspects | plain & escaped;
        }

        self.has_blobs |= !blob.is_zero();
        if self.has_blobs {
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
