//! Results to and from files.

use std::fs::{self, File, OpenOptions};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use super::format;
use super::result::BenchResult;
use crate::error::{Error, Result};

/// The largest file that is loaded, and so the largest that is saved.
pub const MAX_FILE_BYTES: u64 = 1 << 30;

/// These may lead to a plain file, such as a log, that must not be replaced.
const STREAM_NAMES: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// Reads a file written by `save` or by bench.py.
pub fn load(path: impl AsRef<Path>) -> Result<Vec<BenchResult>> {
    let path = path.as_ref();
    read(path).map_err(|error| error.within(format!("cannot load {}", path.display())))
}

/// Writes the results with their raw samples. If it fails, an old file at `path` stays whole.
pub fn save(path: impl AsRef<Path>, results: &[&BenchResult]) -> Result<()> {
    write_file(path.as_ref(), &|out| format::write(results, out))
}

type Contents<'a> = &'a dyn Fn(&mut dyn Write) -> io::Result<()>;

/// If it fails, an old file at `path` stays whole.
pub(super) fn write_file(path: &Path, contents: Contents<'_>) -> Result<()> {
    write(path, contents)
        .map_err(|error| Error::from(error).within(format!("cannot save {}", path.display())))
}

fn read(path: &Path) -> Result<Vec<BenchResult>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(too_large().into());
    }
    let mut input = BufReader::new(Limited::new(file));
    match input.fill_buf()? {
        [0xEF, 0xBB, 0xBF, ..] => input.consume(3),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => {
            return Err(format::bad_format("the file is UTF-16; save it as UTF-8".into()));
        }
        _ => {}
    }
    format::read(input)
}

fn write(path: &Path, contents: Contents<'_>) -> io::Result<()> {
    let write_to = |file: &File| {
        let mut out = BufWriter::new(Limited::new(file));
        contents(&mut out).and_then(|()| out.flush())
    };
    let is_stream = STREAM_NAMES.iter().any(|name| path.starts_with(name));
    let (target, old_permissions) = match OpenOptions::new().append(true).open(path) {
        // A stream, a device or a pipe is written to, never replaced.
        Ok(old) if is_stream || !old.metadata()?.is_file() => return write_to(&old),
        // Replace the file that a link names, not the link.
        Ok(old) => (fs::canonicalize(path)?, Some(old.metadata()?.permissions())),
        Err(error) if error.kind() == ErrorKind::NotFound => match fs::read_link(path) {
            Ok(missing) => return write(&path.with_file_name("").join(missing), contents),
            Err(_) => (std::path::absolute(path)?, None),
        },
        Err(error) => return Err(error),
    };
    let draft_path = target.with_file_name(draft_name());
    let draft = File::create_new(&draft_path)?;
    let finish = || {
        if let Some(permissions) = old_permissions {
            draft.set_permissions(permissions)?;
        }
        write_to(&draft)?;
        draft.sync_all()?;
        fs::rename(&draft_path, target)
    };
    finish().inspect_err(|_| _ = fs::remove_file(&draft_path))
}

/// Not the tempfile crate's: seeding its generator leaves a block that valgrind calls a leak.
fn draft_name() -> String {
    format!(".lime-simd-{:016x}.tmp", RandomState::new().hash_one(()))
}

fn too_large() -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, Error::limit("the file is over the limit of 1 GiB"))
}

/// Holds a stream whose size is not known beforehand to `MAX_FILE_BYTES`.
struct Limited<T> {
    stream: T,
    allowance: u64,
}

impl<T> Limited<T> {
    fn new(stream: T) -> Self {
        Self { stream, allowance: MAX_FILE_BYTES }
    }

    fn spend(&mut self, bytes: usize) -> io::Result<usize> {
        self.allowance = self.allowance.checked_sub(bytes as u64).ok_or_else(too_large)?;
        Ok(bytes)
    }
}

impl<T: Read> Read for Limited<T> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer).and_then(|bytes| self.spend(bytes))
    }
}

impl<T: Write> Write for Limited<T> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        self.stream.write(buffer).and_then(|bytes| self.spend(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::Status;

    #[test]
    fn a_stream_past_the_limit_is_refused_both_ways() {
        let result = BenchResult::from_samples("a", &[1; 100]).unwrap();
        let written = format::write(&[&result], Limited { stream: io::sink(), allowance: 100 });
        assert_eq!(Error::from(written.unwrap_err()).status(), Status::LimitExceeded);
        let read = format::read(Limited { stream: io::repeat(b' '), allowance: 100 });
        assert_eq!(read.unwrap_err().status(), Status::LimitExceeded);
    }
}
