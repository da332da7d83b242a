//! Finds where tokens start and end, in several blocks at once.
//!
//! Each rule marks the bytes that are *glued* to the byte before them, and tokens start where the
//! glue does not reach. No rule looks ahead: one that guessed wrong finds that out a few bytes
//! later, and marks a suspect.

use super::carries::{RareForm, Shift, Sum};
use super::classes::Classes;
use super::enclosed::Enclosed;
use crate::arch::Wide;
use crate::sql::dialect::Flags;
use crate::sql::dialect::classes::{Class, Extra, Mark};

/// Where tokens are.
pub(super) struct Bounds<W> {
    pub starts: W,
    /// The byte after each token.
    pub ends: W,
    /// The starts of tokens and comments on which nothing before them bears.
    pub sure: W,
    /// A byte of each token whose first byte does not give its type: a float, say.
    pub retyped: W,
    /// The ends of tokens that `mend` must check.
    pub checks: W,
    pub suspects: W,
}

/// What the rules share. All but `classes` and `opens` leave out quotes and comments.
#[derive(Clone, Copy)]
struct Bytes<W> {
    classes: Classes<W>,
    bare: W,
    opens: W,
    apostrophes: W,
    word: W,
    after_word: W,
    digit: W,
    letter: W,
    dot: W,
    after_dot: W,
}

impl<W: Wide> Bytes<W> {
    /// The dialect's `Extra` byte, within quotes too.
    #[inline(always)]
    fn extra(self) -> W {
        self.classes.marked_elsewhere(Mark::Both)
    }
}

/// What the rules find.
struct Findings<W> {
    glued: W,
    retyped: W,
    suspects: W,
}

/// What the rules carry from some blocks to the next. Each carry is named for the bytes that it
/// shifts, or for the run that it walks.
pub(super) struct Boundaries<W> {
    words: Shift<W>,
    dots: Shift<W>,
    operators: Shift<W>,
    later_operator_bytes: Shift<W>,
    token_bytes: Shift<W>,
    separators: Shift<W>,
    semicolons: Shift<W>,
    foreign_names: Sum,
    gaps_between_statements: Sum,
    has_high_bytes: RareForm,
    parameters: ParameterCarries<W>,
    numbers: NumberCarries<W>,
    strings: StringCarries<W>,
}

impl<W: Wide> Boundaries<W> {
    /// `none` is an empty mask, and `is_fresh` says that the text starts between statements.
    #[inline(always)]
    pub fn new(none: W, is_fresh: bool) -> Self {
        let shift = Shift(none);
        Self {
            words: shift,
            dots: shift,
            operators: shift,
            later_operator_bytes: shift,
            token_bytes: shift,
            separators: shift,
            semicolons: Shift(none.filled_with(if is_fresh { !0 } else { 0 })),
            foreign_names: Sum::default(),
            gaps_between_statements: Sum::default(),
            has_high_bytes: RareForm::default(),
            parameters: ParameterCarries::new(shift),
            numbers: NumberCarries::new(shift),
            strings: StringCarries::new(shift),
        }
    }

    /// Without `ALL`, only the commonest forms are known, which takes half the work.
    #[inline(always)]
    pub fn next<const ALL: bool>(
        &mut self,
        flags: &Flags,
        classes: Classes<W>,
        found: Enclosed<W>,
        wants_comments: bool,
    ) -> Bounds<W> {
        let Enclosed { bytes: enclosed, opens, comments, .. } = found;
        let (bare, high) = (!enclosed, classes.high());
        let word = (classes.in_words() | high) & bare;
        let (digit, dot) = (classes.pair(Class::Digit) & bare, classes.are(Class::Dot) & bare);
        let bytes = Bytes {
            classes,
            bare,
            opens,
            apostrophes: found.apostrophes,
            word,
            after_word: self.words.after(word),
            digit,
            letter: word & !digit,
            dot,
            after_dot: self.dots.after(dot),
        };
        let wanted_comments = if wants_comments { comments } else { comments.filled_with(0) };
        let mut findings = Findings {
            glued: enclosed & !opens | word & bytes.after_word,
            retyped: opens & wanted_comments,
            suspects: found.suspects | classes.are(Class::Rare) & !high & bare,
        };

        let starts =
            word & !bytes.after_word & !self.parameters.find::<ALL>(flags, bytes, &mut findings);
        let exponent_signs = self.numbers.find::<ALL>(flags, bytes, starts, &mut findings);
        self.strings.find_prefixes::<ALL>(flags, bytes, starts, found.escaped, &mut findings);

        // Operators that touch are taken as one, and checked later.
        let operator = classes.pair(Class::Operator) & bare & !exponent_signs;
        let after_operator = self.operators.after(operator);
        let may_follow =
            if flags.signs_may_follow { operator } else { operator & classes.are(Class::Operator) };
        let in_runs = may_follow & after_operator;
        let mut checks = self.later_operator_bytes.after(in_runs) & !in_runs;
        if self.has_high_bytes.note::<ALL, W>(high & bare, &mut findings.suspects) {
            // A byte past ASCII cannot be its own initial.
            findings.retyped = findings.retyped | high & starts;
            if flags.checks_whole_names | flags.checks_name_starts {
                let doubtful = if flags.checks_whole_names { word } else { starts };
                checks = checks | self.foreign_names.past(high & doubtful, word);
            }
        }

        let space = classes.are(Class::Space) & bare;
        let (unglued, skipped) = (!(findings.glued | in_runs), space | comments);
        let in_tokens = !skipped | wanted_comments;
        let ends = self.token_bytes.after(in_tokens) & unglued;
        let separator = classes.four(Class::Space) & !classes.are(Class::Rare) & bare;
        let mut sure =
            (self.separators.after(separator) | starts & after_operator) & unglued & !space;
        if flags.strings_go_on {
            sure = sure & !self.strings.find_next_lines(bytes, unglued, skipped, &mut findings);
        }
        let Findings { retyped, suspects, .. } = findings;
        Bounds {
            starts: in_tokens & unglued,
            ends,
            sure: sure & !suspects,
            retyped,
            checks: checks & ends,
            suspects,
        }
    }

    /// The bytes from each statement's end through the next one's first.
    #[inline(always)]
    pub fn fresh(&mut self, classes: Classes<W>, found: Enclosed<W>) -> W {
        let after_semicolon = self.semicolons.after(classes.are(Class::Semicolon) & !found.bytes);
        let skipped = classes.are(Class::Space) & !found.bytes | found.comments;
        self.gaps_between_statements.through(after_semicolon, skipped)
    }
}

struct ParameterCarries<W> {
    number_sigils: Shift<W>,
    name_sigils: Shift<W>,
    numbers: Sum,
    names: Sum,
    has_sigils: RareForm,
}

impl<W: Wide> ParameterCarries<W> {
    #[inline(always)]
    fn new(shift: Shift<W>) -> Self {
        let sum = Sum::default();
        Self {
            number_sigils: shift,
            name_sigils: shift,
            numbers: sum,
            names: sum,
            has_sigils: RareForm::default(),
        }
    }

    /// Gives the words that follow a sigil, and so are no names or numbers.
    #[inline(always)]
    fn find<const ALL: bool>(
        &mut self,
        flags: &Flags,
        b: Bytes<W>,
        findings: &mut Findings<W>,
    ) -> W {
        let mut taken = b.word.filled_with(0);
        if !self.has_sigils.note::<ALL, W>(b.classes.sigils(), &mut findings.suspects) {
            return taken;
        }
        let mut suspects = taken;
        if flags.has_numbered {
            let sigils = b.classes.are(Class::Numbered);
            let after = self.number_sigils.after(sigils & b.bare);
            taken = after & b.digit;
            suspects = self.numbers.past(taken, b.digit) & (b.letter | b.dot);
            if flags.sigil_needs_number {
                suspects = suspects | after & !b.digit | sigils & (b.after_word | b.after_dot);
                findings.retyped = findings.retyped | sigils & b.opens;
            }
            findings.glued = findings.glued | taken;
        }
        if flags.has_named | flags.has_variables {
            let sigils = b.classes.are(Class::Named) & b.bare;
            let after = self.name_sigils.after(sigils);
            let names = after & b.word;
            let ends = self.names.past(names, b.word);
            taken = taken | names;
            if flags.has_named {
                findings.glued = findings.glued | names;
                suspects = suspects
                    | after & !b.word
                    | sigils & (b.after_word | b.after_dot)
                    | ends & b.extra();
            } else {
                findings.retyped = findings.retyped | names;
                suspects = suspects | after & !(b.letter | b.opens) | ends & b.dot;
            }
        }
        findings.suspects = findings.suspects | suspects;
        taken
    }
}

struct NumberCarries<W> {
    points: Shift<W>,
    leading_zeros: Shift<W>,
    exponent_letters: Shift<W>,
    exponent_signs: Shift<W>,
    radix_letters: Shift<W>,
    digits: Sum,
    fractions: Sum,
    powers: Sum,
    hex_digits: Sum,
    /// More than digits.
    has_more: RareForm,
    has_letters: RareForm,
}

impl<W: Wide> NumberCarries<W> {
    #[inline(always)]
    fn new(shift: Shift<W>) -> Self {
        let sum = Sum::default();
        Self {
            points: shift,
            leading_zeros: shift,
            exponent_letters: shift,
            exponent_signs: shift,
            radix_letters: shift,
            digits: sum,
            fractions: sum,
            powers: sum,
            hex_digits: sum,
            has_more: RareForm::default(),
            has_letters: RareForm::default(),
        }
    }

    /// The forms that dialects share: `1`, `1.`, `1.5`, `.5`, those with `e5` or `e-5`, and `0x1F`.
    /// Gives the exponents' signs.
    #[inline(always)]
    fn find<const ALL: bool>(
        &mut self,
        flags: &Flags,
        b: Bytes<W>,
        word_starts: W,
        findings: &mut Findings<W>,
    ) -> W {
        let starts = word_starts & b.digit;
        let after_digits = self.digits.past(starts, b.digit);
        let (point, fraction) = (after_digits & b.dot, starts & b.after_dot);
        findings.suspects = findings.suspects | b.dot & b.after_dot;
        let letter = after_digits & b.letter;
        if !self.has_more.note::<ALL, W>(point | fraction | letter, &mut findings.suspects) {
            return letter;
        }
        let after_point = self.points.after(point);
        let after_fraction = self.fractions.past(fraction, b.digit);
        let leading_point = fraction & !after_point;
        findings.glued = findings.glued | point | fraction;
        findings.retyped = findings.retyped | point | leading_point;
        findings.suspects = findings.suspects | b.dot & after_fraction | b.letter & after_point;
        if flags.dots_make_names {
            findings.suspects = findings.suspects | leading_point;
        }

        if !self.has_letters.note::<ALL, W>(letter, &mut findings.suspects) {
            return letter;
        }
        // A zero just before these blocks may have gone unseen. Its `x` is then a suspect.
        let after_zero =
            self.leading_zeros.after(starts & b.classes.are(Class::Zero) & !b.after_dot);
        let exponent = letter & b.classes.are(Class::E);
        let after_exponent = self.exponent_letters.after(exponent);
        let sign = after_exponent & b.classes.are(Class::Sign) & b.bare;
        let power = after_exponent & !sign | self.exponent_signs.after(sign);
        let radix = if flags.has_hex {
            after_zero & b.classes.are(Class::X) & !b.extra()
        } else {
            sign.filled_with(0)
        };
        let (hex, hex_digit) =
            (self.radix_letters.after(radix), b.classes.four(Class::Zero) & b.bare);
        let ends = self.powers.past(power & b.digit, b.digit)
            | self.hex_digits.past(hex & hex_digit, hex_digit);
        let mut junk = letter & !(exponent | radix);
        if flags.letters_end_numbers {
            let names = junk & b.classes.are(Class::HexLetter);
            (findings.glued, junk) = (findings.glued ^ names, junk ^ names);
        }
        let malformed = junk | power & !b.digit | hex & !hex_digit;
        findings.glued = findings.glued | sign | power;
        findings.retyped = findings.retyped | exponent & !after_fraction;
        findings.suspects = findings.suspects | malformed | ends & (b.letter | b.dot);
        sign
    }
}

struct StringCarries<W> {
    first_letters: Shift<W>,
    blob_letters: Shift<W>,
    escape_letters: Shift<W>,
    national_letters: Shift<W>,
    blob_openers: Shift<W>,
    blob_ends: Shift<W>,
    apostrophes: Shift<W>,
    digits_from_even: Sum,
    digits_from_odd: Sum,
    escaping_strings: Sum,
    gaps_after_strings: Sum,
    has_letters: RareForm,
    has_blobs: RareForm,
}

impl<W: Wide> StringCarries<W> {
    #[inline(always)]
    fn new(shift: Shift<W>) -> Self {
        let sum = Sum::default();
        Self {
            first_letters: shift,
            blob_letters: shift,
            escape_letters: shift,
            national_letters: shift,
            blob_openers: shift,
            blob_ends: shift,
            apostrophes: shift,
            digits_from_even: sum,
            digits_from_odd: sum,
            escaping_strings: sum,
            gaps_after_strings: sum,
            has_letters: RareForm::default(),
            has_blobs: RareForm::default(),
        }
    }

    /// The letters of `x'`, `e'` and `n'`, and what they ask of the string. Any other lone letter
    /// before an apostrophe, and any word before `&`, may be a prefix that only the lexer knows.
    #[inline(always)]
    fn find_prefixes<const ALL: bool>(
        &mut self,
        flags: &Flags,
        b: Bytes<W>,
        word_starts: W,
        escaped: W,
        findings: &mut Findings<W>,
    ) {
        let (opener, inside, none) =
            (b.opens & b.apostrophes, !b.bare & !b.opens, b.bare.filled_with(0));
        let lettered = opener & self.first_letters.after(word_starts & b.letter);
        if flags.extra == Extra::Ampersand {
            findings.suspects = findings.suspects | b.extra() & b.after_word;
        }
        // A letter just before these blocks may have gone unseen. Its string is then a suspect.
        if !self.has_letters.note::<ALL, W>(lettered, &mut findings.suspects) {
            if !flags.strings_have_backslashes {
                findings.suspects = findings.suspects | escaped & inside;
            }
            return;
        }
        let starts = if flags.dots_make_names { word_starts & !b.after_dot } else { word_starts };
        let (mut blob, mut escaping, mut national) = (none, none, none);
        if flags.has_blobs {
            blob = opener & self.blob_letters.after(starts & b.classes.are(Class::X));
        }
        if flags.has_e_strings {
            escaping = opener & self.escape_letters.after(starts & b.classes.are(Class::E));
        }
        if flags.has_n_strings {
            national = opener & self.national_letters.after(starts & b.classes.are(Class::N));
        }
        let prefixed = blob | escaping | national;
        findings.glued = findings.glued | prefixed;
        findings.retyped = findings.retyped | prefixed;
        let doubtful = none.filled_with(if flags.has_other_prefixes { !0 } else { 1 });
        findings.suspects = findings.suspects | lettered & doubtful & !prefixed;
        if !flags.strings_have_backslashes {
            let in_escaping = self.escaping_strings.through(escaping, inside | escaping);
            findings.suspects = findings.suspects | escaped & inside & !in_escaping;
        }

        // A blob of an even number of digits ends on a bit of the parity that it starts on.
        if self.has_blobs.note::<ALL, W>(blob, &mut findings.suspects) {
            let (first, even) =
                (self.blob_openers.after(blob), blob.filled_with(0x5555_5555_5555_5555));
            let digit = b.classes.four(Class::Zero);
            let from_even = self.digits_from_even.through(first & even, digit) & !digit;
            let from_odd = self.digits_from_odd.through(first & !even, digit) & !digit;
            let goes_on = self.blob_ends.after(from_even | from_odd) & inside;
            findings.suspects = findings.suspects | goes_on | from_even & !even | from_odd & even;
        }
    }

    /// A string may go on in the next one, if only whitespace and comments lie between. Gives the
    /// comments after a string, where the lexer must not start.
    #[inline(always)]
    fn find_next_lines(
        &mut self,
        b: Bytes<W>,
        unglued: W,
        skipped: W,
        findings: &mut Findings<W>,
    ) -> W {
        let gaps = self
            .gaps_after_strings
            .through(self.apostrophes.after(b.apostrophes) & unglued, skipped);
        findings.suspects = findings.suspects | gaps & b.apostrophes & b.opens;
        gaps & skipped
    }
}
