//! Results to and from files.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use super::json::bad_format;
use super::limits::{Watch, check_file};
use super::result::BenchResult;
use super::{destination, format};
use crate::error::{Error, Result};
use crate::support::memory::reserved;

/// Reads a file written by `save` or by bench.py.
pub fn load(path: impl AsRef<Path>) -> Result<Vec<BenchResult>> {
    let path = path.as_ref();
    read(path).map_err(|error| error.within(format_args!("cannot load {}", path.display())))
}

/// Writes the results with their raw samples. If it fails, an old file at `path` stays whole.
pub fn save(path: impl AsRef<Path>, results: &[&BenchResult]) -> Result<()> {
    write_file(path.as_ref(), &|out| format::write(results, out))
}

/// If it fails, an old file at `path` stays whole.
pub(super) fn write_file(
    path: &Path,
    contents: &dyn Fn(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let fill = |file: &File| {
        let mut out = BufWriter::new(Limited { stream: file, written: 0 });
        contents(&mut out).and_then(|()| out.flush())
    };
    destination::write(path, &fill)
        .map_err(|error| Error::from(error).within(format_args!("cannot save {}", path.display())))
}

fn read(path: &Path) -> Result<Vec<BenchResult>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    check_file(length)?;
    match &watched(file, length as usize)?[..] {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [0xFE | 0xFF] => {
            Err(bad_format("the file is UTF-16; save it as UTF-8".into()))
        }
        [0xEF, 0xBB, 0xBF, text @ ..] | text => format::read(text),
    }
}

/// All of a stream, or enough to show that it is not JSON.
fn watched(stream: impl Read, expected: usize) -> Result<Vec<u8>> {
    let (mut input, mut watch, mut text) = (BufReader::new(stream), Watch::default(), Vec::new());
    loop {
        let bytes = match input.fill_buf() {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            bytes => bytes?,
        };
        let (length, may_be_json) = (bytes.len(), watch.see(bytes)?);
        check_file((text.len() + length) as u64)?;
        if text.is_empty() && may_be_json {
            text = reserved(expected)?;
        }
        text.try_reserve(length)?;
        text.extend_from_slice(bytes);
        input.consume(length);
        if length == 0 || !may_be_json {
            return Ok(text);
        }
    }
}

/// Refuses to write what could not be loaded.
struct Limited<T> {
    stream: T,
    written: u64,
}

impl<T: Write> Write for Limited<T> {
    fn write(&mut self, buffer: &[u8]) -> io::Result<usize> {
        check_file(self.written + buffer.len() as u64).map_err(io::Error::other)?;
        self.stream.write(buffer).inspect(|&bytes| self.written += bytes as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::MAX_FILE_BYTES;
    use crate::error::Status;

    #[test]
    fn a_save_past_the_limit_is_refused() {
        let result = BenchResult::from_samples("a", &[1; 100]).unwrap();
        let nearly_full = Limited { stream: io::sink(), written: MAX_FILE_BYTES - 100 };
        let refusal = format::write(&[&result], nearly_full).unwrap_err();
        assert_eq!(Error::from(refusal).status(), Status::LimitExceeded);
    }

    #[test]
    fn an_endless_stream_is_refused_at_once() {
        for byte in *b"[1" {
            assert_eq!(watched(io::repeat(byte), 0).unwrap_err().status(), Status::LimitExceeded);
        }
        assert!(watched(io::repeat(0), 0).unwrap().len() < 1 << 20);
    }

    /// A byte at a time, with a signal before each.
    struct Trickle<'a>(&'a [u8], bool);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.1 = !self.1;
            if self.1 { Err(ErrorKind::Interrupted.into()) } else { self.0.read(&mut buffer[..1]) }
        }
    }

    #[test]
    fn signals_and_short_reads_lose_nothing() {
        let text = "\u{FEFF}[{\"label\": \"[\\\"\\\\\", \"samples_ns\": [1]}]".as_bytes();
        assert_eq!(watched(Trickle(text, false), 0).unwrap(), text);
    }
}
