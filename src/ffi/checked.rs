//! Enums and bools as they come from C, where any bits may be in them. The headers give each its
//! usual type.

use std::ffi::c_int;

use crate::bench::Verdict;
use crate::error::{Error, Result};

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct CBool(u8);

impl CBool {
    pub(super) fn checked(self, if_neither: &'static str) -> Result<bool> {
        match self.0 {
            0 | 1 => Ok(self.0 == 1),
            _ => Err(Error::invalid(if_neither)),
        }
    }
}

impl From<bool> for CBool {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct CVerdict(pub(super) c_int);

impl CVerdict {
    pub(super) fn checked(self) -> Result<Verdict> {
        use Verdict::*;
        let known =
            [Inconclusive, Faster, Slower, Equivalent].into_iter().find(|&v| v as c_int == self.0);
        known.ok_or_else(|| Error::invalid(format!("{} is no LsimdVerdict", self.0)))
    }
}
