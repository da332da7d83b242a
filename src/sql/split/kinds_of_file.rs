//! Knows the files that are given in place of a script, by their first bytes.

use crate::sql::input::View;
use crate::sql::scanner::Reader;

const DECOMPRESS: &str = "; decompress it first";
const UNPACK: &str = "; unpack it first";

/// Each signature, with what to say of it. None has a byte that could end a piece.
#[rustfmt::skip]
const SIGNATURES: [(&[u8], [&str; 2]); 12] = [
    (b"\x1F\x8B", [": it is a gzip file", DECOMPRESS]),
    (b"\x28\xB5\x2F\xFD", [": it is a zstd file", DECOMPRESS]),
    (b"\x50\x2A\x4D\x18", [": it is a zstd file", DECOMPRESS]),
    (b"\xFD7zXZ\0", [": it is an xz file", DECOMPRESS]),
    (b"BZh", [": it is a bzip2 file", DECOMPRESS]),
    (b"\x04\x22\x4D\x18", [": it is an lz4 file", DECOMPRESS]),
    (b"PK\x03\x04", [": it is a zip archive", UNPACK]),
    (b"7z\xBC\xAF\x27\x1C", [": it is a 7z archive", UNPACK]),
    (b"Rar!\x1A\x07", [": it is a RAR archive", UNPACK]),
    (b"PGDMP", [": it is a custom-format archive of pg_dump", "; `pg_restore -f -` gives its script"]),
    (b"SQLite format 3\0", [": it is an SQLite database", "; sqlite3's `.dump` gives its script"]),
    (b"\xFEbin", [": it is a MySQL binary log", "; mysqlbinlog gives its script"]),
];
const TAR: [&str; 2] = [": it is a tar archive", UNPACK];
const TAR_NAME_LENGTH: usize = 100;
const TAR_SIGNATURE_OFFSET: usize = 257;

pub(super) enum Verdict {
    Script,
    /// It takes more text to tell. What is at hand may be read, since it completes no piece.
    NotYet,
    /// It takes more text, and none may be read until then.
    Wait,
    Utf16,
    Other([&'static str; 2]),
}

/// The view starts with the input.
#[cold]
pub(super) fn judge(view: View<'_>) -> Verdict {
    let reader = Reader::new(view.text);
    // A tar archive starts with a name, which NULs pad.
    let name_end = (0..TAR_NAME_LENGTH)
        .find(|&at| matches!(reader.get(at), None | Some(0 | b'\n' | b';' | b'\\')));
    let is_padded = name_end.is_some_and(|end| view.text.get(end) == Some(&0));
    if let Some(known) = SIGNATURES.iter().find(|known| reader.sees(0, known.0)) {
        return Verdict::Other(known.1);
    }
    if is_padded && reader.sees(TAR_SIGNATURE_OFFSET, b"ustar") {
        return Verdict::Other(TAR);
    }
    let is_utf16 = matches!(
        [0, 1].map(|at| reader.get(at)),
        [Some(0), Some(1..0x80)] | [Some(1..0x80), Some(0)]
    ) && reader.get(2).is_some();
    match reader.ran_out() && !view.is_final {
        true if view.text.contains(&0) => Verdict::Wait,
        true => Verdict::NotYet,
        false if is_utf16 => Verdict::Utf16,
        false => Verdict::Script,
    }
}
