//! The database that a command such as `\connect` or `use` chooses.

use super::marker::first_argument;
use crate::error::Result;

/// Puts its name into `database`, or empties that if the arguments do not spell one plainly. With no
/// name, or with psql's `-`, the database stays as it is.
#[cold]
pub(in crate::sql) fn read_database(arguments: &[u8], database: &mut Vec<u8>) -> Result<()> {
    let arguments = arguments.trim_ascii();
    let mut name = first_argument(arguments);
    // A quote that is doubled has cut the name short.
    let is_quoted = !arguments.starts_with(name);
    let is_cut =
        is_quoted && arguments.get(name.len() + 2).is_some_and(|next| !b" ;".contains(next));
    while !is_quoted && let [rest @ .., b';'] = name {
        name = rest;
    }
    if matches!(name, b"" | b"-") {
        return Ok(());
    }
    database.clear();
    database.try_reserve(arguments.len())?;
    // pg_dump writes this for a name that needs quotes.
    if let Some([dumped @ .., b'\'', b'"']) =
        arguments.strip_prefix(b"-reuse-previous=on \"dbname='")
    {
        let mut bytes = dumped.iter();
        while let Some(&byte) = bytes.next() {
            let byte =
                if matches!(byte, b'\\' | b'"') { bytes.next().copied() } else { Some(byte) };
            database.extend(byte.filter(|&byte| byte != 0));
        }
    } else if !is_cut && !name.iter().any(|byte| b"=:\\'\"\0\t".contains(byte)) {
        database.extend_from_slice(name);
    }
    Ok(())
}
