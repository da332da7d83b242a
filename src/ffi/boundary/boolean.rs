//! A bool as it comes from C, where any bits may be in it. The headers give it its usual type.

use crate::error::{Error, Result};

#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct CBool(u8);

impl CBool {
    pub(in crate::ffi) fn checked(self, if_neither: &'static str) -> Result<bool> {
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
