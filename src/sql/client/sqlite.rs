//! The sqlite3 shell's commands, which fill a line between statements.

use super::{Command, Effect};
use crate::sql::plain::Reader;

/// The shell ignores a line that starts with `#`.
#[inline(always)]
pub(super) fn starts_command(byte: u8) -> bool {
    matches!(byte, b'.' | b'#')
}

pub(super) fn command(reader: &Reader<'_>, at: usize) -> Command {
    Command::new(reader, at, reader.line_end(at), Effect::None)
}
