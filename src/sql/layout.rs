//! Finds the tokens in a window by bit arithmetic.
//!
//! A window starts between tokens, so nothing carries over from the one before. Each step marks
//! the bytes that are *glued* to the byte before them, and tokens start where the glue does not
//! reach. The layout ends before the first token that may go on past the window, or that only
//! `rules` can judge.

use super::position::Lines;
use super::rules;
use super::shapes::{Shape, Shapes};
use super::window::Window;
use crate::arch::Kernel;
use crate::bits::{after_runs, below, take_first, through_first};

/// The finished tokens at the start of a window.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    pub tokens: Tokens,
    pub lines: Lines,
    /// The bytes that those tokens, and the space around them, take up. Under 64.
    pub length: u32,
    /// What follows is for `rules`.
    pub needs_rules: bool,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Tokens {
    pub starts: u64,
    /// Each token's last byte.
    pub lasts: u64,
    /// The starts of identifiers.
    pub names: u64,
    /// The decimal points of floats.
    pub points: u64,
    /// The starts of two-byte operators.
    pub pairs: u64,
}

impl Tokens {
    #[inline(always)]
    pub fn count(self) -> usize {
        self.starts.count_ones() as usize
    }

    /// Removes the first `count` tokens, and gives them.
    #[inline(always)]
    pub fn take(&mut self, count: usize) -> Self {
        let later_starts =
            (0..count).fold(self.starts, |starts, _| starts & starts.wrapping_sub(1));
        let front = through_first(later_starts) & !later_starts;
        let taken = self.within(front);
        *self = self.within(!front);
        taken
    }

    #[inline(always)]
    fn within(self, bytes: u64) -> Self {
        Self {
            starts: self.starts & bytes,
            lasts: self.lasts & bytes,
            names: self.names & bytes,
            points: self.points & bytes,
            pairs: self.pairs & bytes,
        }
    }
}

impl Layout {
    #[inline(always)]
    pub fn of<K: Kernel>(kernel: K, window: Window<'_>, shapes: Shapes) -> Self {
        let enclosed = Enclosed::find(kernel, window, shapes);
        let bare = !enclosed.bytes;
        let words = Words::find(shapes, bare);
        let pairs = find_pairs(window, shapes.are(Shape::Pairing) & bare);

        let glued = enclosed.glued | words.glued | pairs << 1;
        let skipped = shapes.spaces() & bare | enclosed.comments;
        let declined = words.declined | enclosed.open_comment;

        // Go back from the first declined byte, or else the last, to where its token starts.
        let length = (!glued & through_first(declined | 1 << 63) | 1).ilog2();
        let tokens = Tokens {
            starts: !(glued | skipped),
            lasts: !(glued >> 1 | skipped),
            names: words.names,
            points: words.points,
            pairs,
        };
        let (lf, cr) = (shapes.are(Shape::Lf), shapes.are(Shape::Cr));
        let mut lines = Lines::new(lf, cr);
        if shapes.are(Shape::Rare) != 0 {
            lines = lines.with_continuations(kernel, window.block());
        }
        Self {
            tokens: tokens.within(below(length)),
            lines,
            length,
            needs_rules: declined != 0 || length == 0,
        }
    }
}

/// Quoted tokens and comments, inside which no other rule applies.
#[derive(Default)]
struct Enclosed {
    /// All their bytes, delimiters included.
    bytes: u64,
    glued: u64,
    comments: u64,
    /// The start of a comment that goes on past the window.
    open_comment: u64,
}

impl Enclosed {
    #[inline(always)]
    fn find<K: Kernel>(kernel: K, window: Window<'_>, shapes: Shapes) -> Self {
        let apostrophes = shapes.are(Shape::Apostrophe);
        let [dash, slash, star] = [Shape::Dash, Shape::Slash, Shape::Star].map(|s| shapes.are(s));
        let (line_comments, block_comments) = (dash & dash >> 1, slash & star >> 1);
        let other_openers = shapes.are(Shape::Opener) | line_comments | block_comments;

        // With strings alone, a byte is inside after an odd number of apostrophes.
        let inside = kernel.prefix_xor(apostrophes);
        if other_openers & !inside == 0 {
            let glued = inside << 1 | apostrophes & apostrophes << 1;
            return Self { bytes: inside | apostrophes, glued, ..Self::default() };
        }

        // Otherwise each one hides the openers within it, so they are taken in turn.
        let mut found = Self::default();
        let mut openers = apostrophes | other_openers;
        while openers != 0 {
            let opener = openers & openers.wrapping_neg();
            let after = !through_first(opener);
            let reach = if let Some(quote) = rules::quote(window.byte(opener.trailing_zeros())) {
                let closers = kernel.equal(window.block(), quote.closer);
                let reach = through_first(closers & after);
                let is_doubled = if quote.doubles { (closers & found.bytes) << 1 } else { 0 };
                found.glued |= opener & is_doubled;
                reach
            } else {
                let closers = match opener & line_comments {
                    0 => slash & star << 1 & after << 2,
                    _ => shapes.line_breaks() & after,
                };
                let reach = through_first(closers);
                match closers {
                    0 => found.open_comment = opener,
                    _ => found.comments |= reach & (after | opener),
                }
                reach
            };
            found.bytes |= reach & (after | opener);
            found.glued |= reach & after;
            openers &= !reach;
        }
        found
    }
}

/// ASCII identifiers, and numbers of the forms `1`, `1.` and `1.5`.
struct Words {
    glued: u64,
    names: u64,
    points: u64,
    /// A byte of each token that may be of another form.
    declined: u64,
}

impl Words {
    #[inline(always)]
    fn find(shapes: Shapes, bare: u64) -> Self {
        let letter = shapes.letters() & bare;
        let digit = shapes.are(Shape::Digit) & bare;
        let dot = shapes.are(Shape::Dot) & bare;
        let rare = shapes.are(Shape::Rare) & bare;
        let word = letter | digit;
        let starts = word & !(word << 1);

        let after_whole = after_runs(digit, starts & digit);
        let points = after_whole & dot;
        let after_fraction = after_runs(digit, points << 1);

        let hex_or_exponent = ((after_whole | after_fraction) & letter) >> 1;
        let second_point = (after_fraction & dot) >> 1;
        let leading_point = dot & !points & digit >> 1;
        let blob = starts & shapes.are(Shape::X) & shapes.are(Shape::Apostrophe) >> 1;
        let before_rare = word & rare >> 1;
        Self {
            glued: word & word << 1 | points | digit & points << 1,
            names: starts & letter,
            points,
            declined: hex_or_exponent | second_point | leading_point | blob | before_rare | rare,
        }
    }
}

/// The starts of two-byte operators, taken from the left: `<<=` is `<<` and `=`.
#[inline(always)]
fn find_pairs(window: Window<'_>, pairing: u64) -> u64 {
    let mut candidates = pairing & pairing >> 1;
    let mut pairs = 0;
    while candidates != 0 {
        let at = take_first(&mut candidates);
        if rules::pair(window.byte(at), window.byte(at + 1)).is_some() {
            pairs |= 1 << at;
            candidates &= !(2 << at);
        }
    }
    pairs
}
