//! What a saved file may hold. Each limit is far above real use.

use crate::error::{Error, Result};

/// The largest file that is loaded, and so the largest that is saved.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// The longest label.
pub const MAX_LABEL_BYTES: usize = 64 << 10;
/// The most JSON in a result's `env`, besides the keys that hold its sampling.
pub const MAX_ENV_BYTES: usize = 1 << 20;
pub(super) const MAX_RESULTS: usize = 100_000;
const MAX_DEPTH: usize = 32;
const MAX_NUMBER_BYTES: usize = 1024;

pub(super) fn check(is_within: bool, refusal: &'static str) -> Result<()> {
    if is_within { Ok(()) } else { Err(Error::limit(refusal)) }
}

pub(super) fn check_file(bytes: u64) -> Result<()> {
    check(bytes <= MAX_FILE_BYTES, "the file is over the limit of 1 GiB")
}

pub(crate) fn check_label(label: &[u8]) -> Result<&[u8]> {
    check(label.len() <= MAX_LABEL_BYTES, "a label is over the limit of 64 KiB").map(|()| label)
}

pub(super) fn check_env(bytes: usize) -> Result<()> {
    check(bytes <= MAX_ENV_BYTES, "env is over the limit of 1 MiB")
}

pub(super) fn check_result_count(count: usize) -> Result<()> {
    check(count <= MAX_RESULTS, "there are more than 100,000 results")
}

/// Watches JSON as it arrives, so that the parser never meets what would exhaust its memory.
#[derive(Default)]
pub(super) struct Watch {
    depth: usize,
    /// The length so far of a string or a number.
    run: usize,
    is_in_string: bool,
    is_escaped: bool,
}

impl Watch {
    /// False once the text is surely not JSON, and so not worth reading on.
    pub fn see(&mut self, bytes: &[u8]) -> Result<bool> {
        for &byte in bytes {
            self.run += 1;
            if self.is_in_string {
                check(self.run <= MAX_ENV_BYTES, "a string is over the limit of 1 MiB")?;
                self.is_in_string = self.is_escaped || byte != b'"';
                self.is_escaped = !self.is_escaped && byte == b'\\';
                self.run *= usize::from(self.is_in_string);
                continue;
            }
            match byte {
                b'0'..=b'9' | b'.' | b'e' | b'E' | b'+' | b'-' => {
                    check(
                        self.run <= MAX_NUMBER_BYTES,
                        "a number is over the limit of 1,024 bytes",
                    )?;
                    continue;
                }
                b'"' => self.is_in_string = true,
                b'[' | b'{' => {
                    self.depth += 1;
                    check(self.depth <= MAX_DEPTH, "nesting is over the limit of 32 levels")?;
                }
                b']' | b'}' => self.depth = self.depth.saturating_sub(1),
                _ if b",: \t\r\ntruflasn\xEF\xBB\xBF".contains(&byte) => {}
                _ => return Ok(false),
            }
            self.run = 0;
        }
        Ok(true)
    }
}
