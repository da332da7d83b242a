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

    #[inline(always)]
    pub fn high(self) -> W {
        self.are(Class::Rare) & self.0[4]
    }

    /// The bytes that may not take the next column: line breaks, and those past ASCII.
    #[inline(always)]
    pub fn irregular(self) -> W {
        self.pair(Class::Rare) & (self.0[4] | self.0[5])
    }

    /// LF and CR.
    #[inline(always)]
    pub fn line_breaks(self) -> [W; 2] {
        let space = self.are(Class::Space);
        [space & self.marked(Mark::First), space & self.marked(Mark::Second)]
    }

    #[inline(always)]
    pub fn openers(self, flags: &Flags) -> Openers<W> {
        let (quotes, mut by_rule) =
            (self.marked_elsewhere(Mark::First), self.marked_elsewhere(Mark::Second));
        let (dashes, none) = (by_rule & self.are(Class::Sign), by_rule.filled_with(0));
        let mut line_comments =
            if flags.has_plain_dashes { dashes & dashes.pulled_back() } else { none };
        if flags.exponents_may_be_bare {
            line_comments = line_comments & !self.are(Class::E).shifted(!none);
        }
        if flags.has_dollar_quotes {
            by_rule =
                by_rule & !(self.are(Class::Numbered) & self.pair(Class::Digit).pulled_back());
        }
        let [lf, cr] = self.line_breaks();
        Openers {
            apostrophes: quotes & !self.0[0],
            backslashes: self.are(Class::Rare) & self.marked(Mark::Second),
            identifiers: quotes & self.0[0],
            line_comments,
            line_breaks: if flags.cr_ends_comments { lf | cr } else { lf },
            by_rule: by_rule & !dashes | maybe_doubled(dashes) & !line_comments,
        }
    }

    /// The apostrophes, if there are no other `Openers`. It is a quick test, which a CR also fails.
    #[inline(always)]
    pub fn only_apostrophes(self) -> Option<W> {
        let quotes = self.marked_elsewhere(Mark::First);
        (self.marked(Mark::Second) | quotes & self.0[0]).is_zero().then_some(quotes)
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
