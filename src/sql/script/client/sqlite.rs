//! The sqlite3 shell's commands, which fill a line between statements, and its lines of `go` or `/`.

use super::marker::first_argument;
use super::{Change, Client, Command, Effect, Flow, Line, Marker, Script, Subject};
use crate::sql::scanner::Reader;
use crate::sql::script::heads::{Heads, Then};

pub(in crate::sql) static CLIENT: Client = Client {
    // A trigger is claimed too, since `go` ends nothing in its body.
    heads: &Heads::new(
        b".#",
        &[
            (&["explain"], Then::Anything),
            (&["create"], Then::AnythingBut(&[" table ", " index ", " unique ", " view "])),
        ],
    ),
    command: |script, _, reader, at| match reader.text[at] {
        b'.' | b'#' if script.is_fresh && script.line == Line::Nothing => Some(command(reader, at)),
        _ => go_line(script, reader, at),
    },
    drops_dashed_lines: false,
    sends_data: false,
    takes_go_lines: true,
};

/// The shell ignores a line that starts with `#`, and takes the start of a name for all of it.
fn command(reader: &Reader<'_>, at: usize) -> Command {
    let mut command = Command::new(reader, at, reader.line_end(at), Effect::None);
    let [b'.', line @ ..] = &reader.text[at..command.end] else { return command };
    let name = first_argument(line);
    let is = |whole: &[u8], least: usize| name.len() >= least && whole.starts_with(name);
    if is(b"import", 1) {
        command.subject = Subject::Import;
    }
    if name.first().is_some_and(|first| !first.is_ascii_alphabetic()) {
        command.effect = Effect::Unknown;
    } else if is(b"quit", 1) || is(b"exit", 1) {
        command.flow = Flow::Quits;
    } else if is(b"read", 3) {
        command.flow = Flow::Diverts;
    } else if (is(b"import", 1) || is(b"check", 3))
        && let Some(before) = line
            .windows(3)
            .position(|three| matches!(three, [b' ' | b'\t' | b'\'' | b'"', b'<', b'<']))
        && let Some(marker) =
            first_argument(&line[before..]).strip_prefix(b"<<").and_then(Marker::new)
    {
        command.change = Change::Data(Some(marker));
    }
    command
}

/// The shell asks whether a semicolon would end the statement if it were put on the line before.
fn go_line(script: &Script, reader: &Reader<'_>, at: usize) -> Option<Command> {
    let would_end = script.is_fresh
        || script.ends_since_comment != 1 && script.nesting.shape.after_semicolon().is_none();
    let end = match reader.text[at] {
        _ if script.line == Line::Text || !would_end => return None,
        b'/' => at + 1,
        _ => reader.sees_word(at, b"go").then_some(at + 2)?,
    };
    let is_line_end = |at| matches!(reader.get(at), None | Some(b'\n' | b'\r'));
    let mut rest = end;
    while !(is_line_end(rest) || reader.sees(rest, b"--")) {
        if reader.sees(rest, b"/*") {
            let star = (rest + 2..).find(|&at| is_line_end(at) || reader.sees(at, b"*/"))?;
            rest = (!is_line_end(star)).then_some(star + 2)?;
        } else {
            rest = is_blank(reader.byte(rest)).then_some(rest + 1)?;
        }
    }
    Some(Command::new(reader, at, end, Effect::Terminates))
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0B | 0x0C)
}

/// Whether a line of `go` or `/` may start here, in a text that may start in mid-line.
pub(in crate::sql) fn may_be_go_line(text: &[u8], at: usize) -> bool {
    let may_be_word = match text[at..] {
        [b'/', b'*', ..] => false,
        [b'/', ..] | [b'g' | b'G'] | [b'g' | b'G', b'o' | b'O', ..] => true,
        _ => false,
    };
    // The last is the end of a byte-order mark.
    may_be_word
        && matches!(
            text[..at].iter().rfind(|&&byte| !is_blank(byte)),
            None | Some(b'\n' | b'\r' | 0xBF)
        )
}
