//! The sqlite3 shell's commands, which fill a line between statements.

use super::{Client, Command, Effect};

pub(in crate::sql) static CLIENT: Client = Client {
    may_claim,
    command: |script, _, reader, at| {
        (script.is_fresh && script.is_line_start && may_claim(&reader.text[at..]))
            .then(|| Command::new(reader, at, reader.line_end(at), Effect::None))
    },
    drops_dashed_lines: false,
    sends_data: false,
};

/// The shell ignores a line that starts with `#`.
fn may_claim(text: &[u8]) -> bool {
    matches!(text[0], b'.' | b'#')
}
