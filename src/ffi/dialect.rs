//! Dialects and modes, checked on their way in from C.

use std::ffi::c_int;

use crate::error::{Error, Result};
use crate::sql::{Dialect, Mode};

/// A dialect as it comes from C. The header gives it its usual type.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct CDialect(c_int);

impl CDialect {
    #[inline(always)]
    pub(super) fn checked(self) -> Result<Dialect> {
        let known = Dialect::ALL.into_iter().find(|&dialect| dialect as c_int == self.0);
        known.ok_or_else(|| Error::invalid("the dialect is none of the LSIMD_DIALECT_ constants"))
    }
}

pub(super) fn checked_mode(bits: u32) -> Result<Mode> {
    Mode::from_bits(bits)
        .ok_or_else(|| Error::invalid("the mode's bits are unknown, or contradict each other"))
}
