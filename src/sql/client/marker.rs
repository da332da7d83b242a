//! The arguments of commands, such as the short text that a script chooses to end its statements.

/// MySQL's client keeps 15 bytes of a delimiter.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::sql) struct Marker {
    bytes: [u8; 15],
    length: u8,
}

impl Marker {
    pub(super) fn new(text: &[u8]) -> Option<Self> {
        let mut bytes = [0; 15];
        let length = text.len().min(bytes.len());
        bytes[..length].copy_from_slice(&text[..length]);
        (length > 0).then_some(Self { bytes, length: length as u8 })
    }

    #[inline(always)]
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[..self.length.into()]
    }
}

/// A command's first argument: a word, or what is quoted.
pub(super) fn first_argument(arguments: &[u8]) -> &[u8] {
    let (ender, text) = match arguments.trim_ascii() {
        [quote @ (b'\'' | b'"' | b'`'), rest @ ..] => (*quote, rest),
        words => (b' ', words),
    };
    text.split(|&byte| byte == ender).next().unwrap_or_default()
}

/// The database that a command's arguments choose, or `None` if they leave it as it is. It is empty if
/// they do not spell it plainly.
#[cold]
pub(in crate::sql) fn database_named(arguments: &[u8]) -> Option<&[u8]> {
    let arguments = arguments.trim_ascii();
    // pg_dump writes this for a name that needs quotes.
    let dumped = arguments.strip_prefix(b"-reuse-previous=on \"dbname='");
    let (name, is_plain) = match (dumped, first_argument(arguments)) {
        (Some([name @ .., b'\'', b'"']), _) => (name, true),
        (_, b"" | b"-") => return None,
        (_, name) => {
            // A quote that is doubled has cut the name short.
            let rest = &arguments[arguments.len().min(name.len() + 2)..];
            let is_cut =
                !arguments.starts_with(name) && rest.first().is_some_and(|&next| next != b' ');
            (name, !is_cut && !name.iter().any(|byte| b"=:".contains(byte)))
        }
    };
    Some(if is_plain && !name.iter().any(|byte| b"\\'\"\0\t".contains(byte)) { name } else { b"" })
}
