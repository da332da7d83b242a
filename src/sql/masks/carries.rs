//! What a rule for masks carries from some blocks to the next.

use crate::arch::Wide;

/// A mask's last value, which gives the next its first bit.
#[derive(Clone, Copy)]
pub(super) struct Shift<W>(pub W);

impl<W: Wide> Shift<W> {
    /// The byte after each of these.
    #[inline(always)]
    pub fn after(&mut self, mask: W) -> W {
        mask.shifted(std::mem::replace(&mut self.0, mask))
    }
}

/// An addition's carry.
#[derive(Clone, Copy, Default)]
pub(super) struct Sum(u32);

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
    pub fn past<W: Wide>(&mut self, starts: W, run: W) -> W {
        run.plus_part(starts, &mut self.0) & !run
    }

    /// Each of `starts`, any bytes of `run` from there on, and the byte after those. These are the
    /// bits that the sum changes.
    #[inline(always)]
    pub fn through<W: Wide>(&mut self, starts: W, run: W) -> W {
        run.plus_part(starts & run, &mut self.0) ^ run | starts
    }
}

/// Whether a rare form has come up. Its rules are skipped until then, and stay on after that, so that
/// no carry is lost.
#[derive(Default)]
pub(super) struct RareForm(bool);

impl RareForm {
    /// Without `ALL` the rules stay off, and the form's first bytes become suspects.
    #[inline(always)]
    pub fn note<const ALL: bool, W: Wide>(&mut self, first_bytes: W, suspects: &mut W) -> bool {
        if ALL {
            self.0 |= !first_bytes.is_zero();
        } else {
            *suspects = *suspects | first_bytes;
        }
        ALL && self.0
    }
}
