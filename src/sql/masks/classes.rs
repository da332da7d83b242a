//! The classes of some blocks' bytes, as masks.

use super::enclosed::{Openers, maybe_doubled};
use crate::arch::Wide;
use crate::sql::dialect::Flags;
use crate::sql::dialect::classes::{Class, Mark};

/// One mask for each bit of the codes.
#[derive(Clone, Copy)]
pub(super) struct Classes<W>(pub [W; 6]);

impl<W: Wide> Classes<W> {
    #[inline(always)]
    pub fn marked(self, mark: Mark) -> W {
        self.agree(mark as u8, 4) & self.agree(mark as u8, 5)
    }

    /// With a mark that is not among the `Rare` or the `Space`.
    #[inline(always)]
    pub fn marked_elsewhere(self, mark: Mark) -> W {
        self.marked(mark) & !self.pair(Class::Rare)
    }

    /// True only if no byte is a quote, another opener, a line break or past ASCII.
    #[inline(always)]
    pub fn have_no_mark(self) -> bool {
        (self.0[4] ^ self.0[5] | self.high()).is_zero()
    }

    #[inline(always)]
    pub fn high(self) -> W {
        self.are(Class::Rare) & self.0[4]
    }

    /// The bytes that may not take the next column: line breaks, and those past ASCII.
    #[inline(always)]
    pub fn irregular(self) -> W {
        self.pair(Class::Rare) & (self.0[4] | self.0[5])
    }

    /// The `irregular` bytes that are no LF.
    #[inline(always)]
    pub fn irregular_but_for_lf(self) -> W {
        self.irregular() & !self.line_breaks()[0]
    }

    /// LF and CR.
    #[inline(always)]
    pub fn line_breaks(self) -> [W; 2] {
        let space = self.are(Class::Space);
        [space & self.marked(Mark::First), space & self.marked(Mark::Second)]
    }

    /// Without comments and backslashes. What may open anything but the usual quotes is left `by_rule`.
    #[inline(always)]
    pub fn common_openers(self) -> Openers<W> {
        let (quotes, none) = (self.marked_elsewhere(Mark::First), self.0[0].filled_with(0));
        let by_rule = self.marked(Mark::Second);
        let dashes = by_rule & self.are(Class::Sign);
        Openers {
            apostrophes: quotes & !self.0[0],
            backslashes: none,
            identifiers: quotes & self.0[0],
            other_identifiers: by_rule & self.are(Class::Semicolon),
            unprintable: self.are(Class::Rare) & self.marked(Mark::None),
            line_comments: none,
            line_breaks: none,
            by_rule: by_rule & !dashes | maybe_doubled(dashes),
        }
    }

    #[inline(always)]
    pub fn backslashes(self) -> W {
        self.are(Class::Rare) & self.marked(Mark::Second)
    }

    #[inline(always)]
    pub fn openers(self, flags: &Flags) -> Openers<W> {
        let ([lf, cr], none) = (self.line_breaks(), self.0[0].filled_with(0));
        let mut by_rule = self.marked_elsewhere(Mark::Second);
        let dashes = by_rule & self.are(Class::Sign);
        let mut line_comments =
            if flags.has_plain_dashes { dashes & dashes.pulled_back() } else { none };
        if flags.exponents_may_be_bare {
            line_comments = line_comments & !self.are(Class::E).shifted(!none);
        }
        if flags.has_dollar_quotes {
            by_rule =
                by_rule & !(self.are(Class::Numbered) & self.pair(Class::Digit).pulled_back());
        }
        Openers {
            backslashes: self.backslashes(),
            line_comments,
            line_breaks: if flags.cr_ends_comments { lf | cr } else { lf },
            by_rule: by_rule & !dashes | maybe_doubled(dashes) & !line_comments,
            ..self.common_openers()
        }
    }

    #[inline(always)]
    pub fn are(self, class: Class) -> W {
        self.pair(class) & self.agree(class as u8, 0)
    }

    /// This class, and the one that differs from it in the last bit.
    #[inline(always)]
    pub fn pair(self, class: Class) -> W {
        self.four(class) & self.agree(class as u8, 1)
    }

    /// The four classes that share this one's first two bits.
    #[inline(always)]
    pub fn four(self, class: Class) -> W {
        self.agree(class as u8, 3) & self.agree(class as u8, 2)
    }

    /// `Numbered` and `Named`.
    #[inline(always)]
    pub fn sigils(self) -> W {
        self.0[2] & self.0[1] & self.0[0]
    }

    /// ASCII letters and digits, and what else names have.
    #[inline(always)]
    pub fn in_words(self) -> W {
        self.0[3] & !self.are(Class::Named)
    }

    #[inline(always)]
    fn agree(self, code: u8, bit: usize) -> W {
        if code >> bit & 1 == 1 { self.0[bit] } else { !self.0[bit] }
    }
}
