//! Splitters.

use std::ffi::{c_char, c_int};
use std::ptr::null_mut;

use super::source::{CDialect, Chunk, with_flags};
use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};
use crate::ffi::boundary::{
    catch, free_handle, guarded, guarded_or, into_handle, null, object_mut, output, record, report,
};
use crate::sql::splitter::{Found, Splitter};
use crate::sql::{Cause, Cut, Options, PieceKind};

/// A statement, a data block or a client's command. A stream gives data in parts, and statements
/// too if lsimd_splitter_set_part_size allows it.
#[repr(C)]
pub struct LsimdPiece {
    /// What the piece is.
    pub kind: PieceKind,
    /// An LsimdCause: 0 unless the status was LSIMD_BAD_SQL.
    pub cause: c_int,
    /// This part's bytes, with no NUL after them. They last until the splitter's next call. A
    /// client's command in the middle of a statement is left out.
    pub text: *const c_char,
    /// This part's length in bytes.
    pub length: usize,
    /// Where the whole piece starts, in bytes.
    pub offset: u64,
    /// The bytes of input from there to the end of this part.
    pub total_length: u64,
    /// The line on which the whole piece starts, from 1.
    pub line: u64,
    /// False if more parts follow.
    pub is_last: bool,
    /// Room to grow.
    pub reserved: [u64; 4],
}

/// Cuts one script, whole or in chunks, into pieces.
pub struct LsimdSplitter {
    splitter: Splitter,
    chunk: Chunk,
    /// Once set, it is every call's answer.
    failure: Option<Error>,
}

impl LsimdSplitter {
    fn handle(dialect: CDialect, chunk: Chunk, length: Option<usize>) -> Result<*mut Self> {
        let options =
            if length.is_some() { Options::default().without_limit() } else { Options::default() };
        into_handle(Self {
            splitter: Splitter::new(Backend::active(), dialect.checked()?.into(), options, length),
            chunk,
            failure: None,
        })
    }

    fn push(&mut self, next: Option<Chunk>) -> Status {
        match &self.failure {
            Some(failure) => report(failure),
            None => {
                guarded(|| self.chunk.replace(next, |is_last| self.splitter.feed().accept(is_last)))
            }
        }
    }

    fn next(&mut self, chunk: &[u8], write: impl FnOnce(LsimdPiece)) -> Result<Status> {
        let cause = match self.splitter.next(chunk)? {
            Found::Piece => Cause::None,
            Found::CutOff(cause) => cause,
            Found::NeedMore => {
                self.chunk = Chunk::empty();
                return Ok(Status::NeedMore);
            }
            Found::End => return Ok(Status::End),
        };
        let (cut @ Cut { kind, offset, line, is_last, .. }, text) =
            (self.splitter.cut(), self.splitter.text(chunk));
        write(LsimdPiece {
            kind: *kind,
            cause: cause as c_int,
            text: if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() },
            length: text.len(),
            offset: *offset,
            total_length: cut.text.end - offset,
            line: *line,
            is_last: *is_last,
            reserved: [0; _],
        });
        if cause == Cause::None { Ok(Status::Ok) } else { Err(cut.error(cause)) }
    }
}

/// A splitter for a whole script, or NULL on failure. The input is not copied, and must outlive
/// the reading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_new(
    dialect: CDialect,
    input: *const c_char,
    len: usize,
) -> *mut LsimdSplitter {
    guarded_or(null_mut(), || {
        // SAFETY: the header's contract.
        LsimdSplitter::handle(dialect, unsafe { Chunk::new(input, len) }?, Some(len))
    })
}

/// A splitter for a script that lsimd_splitter_push gives it in chunks, or NULL on failure.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_splitter_new_stream(dialect: CDialect) -> *mut LsimdSplitter {
    guarded_or(null_mut(), || LsimdSplitter::handle(dialect, Chunk::empty(), None))
}

/// Sets a splitter's LsimdSqlFlag options, before its first piece.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_set_flags(
    splitter: *mut LsimdSplitter,
    flags: u32,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract.
        unsafe { object_mut(splitter, null!("splitter")) }?
            .splitter
            .change_options(with_flags(flags)?)
    })
}

/// Sets the length past which a statement that must come whole is an error, before the first
/// piece. By default a stream has 1 GiB, and a whole script no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_set_limit(
    splitter: *mut LsimdSplitter,
    bytes: u64,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract.
        unsafe { object_mut(splitter, null!("splitter")) }?
            .splitter
            .change_options(|options| options.limit = bytes)
    })
}

/// Lets a stream give statements longer than this in parts, so that memory stays constant. Set it
/// before the first piece. By default every statement comes whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_set_part_size(
    splitter: *mut LsimdSplitter,
    bytes: u64,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract.
        unsafe { object_mut(splitter, null!("splitter")) }?
            .splitter
            .change_options(|options| options.part_size = bytes)
    })
}

/// Gives a stream its next chunk, of any size. The chunk is not copied, and must stay as it is
/// until lsimd_splitter_next has given LSIMD_NEED_MORE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_push(
    splitter: *mut LsimdSplitter,
    chunk: *const c_char,
    len: usize,
) -> Status {
    // SAFETY: the header's contract.
    let push = || unsafe {
        Ok(object_mut(splitter, null!("splitter"))?.push(Some(Chunk::new(chunk, len)?)))
    };
    push().unwrap_or_else(record)
}

/// Tells a stream that no more chunks will come. Its last pieces can then be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_finish(splitter: *mut LsimdSplitter) -> Status {
    // SAFETY: the header's contract.
    unsafe { object_mut(splitter, null!("splitter")) }
        .map_or_else(record, |splitter| splitter.push(None))
}

/// Writes the next piece and gives LSIMD_OK. Otherwise it gives LSIMD_END, LSIMD_NEED_MORE for a
/// stream, or a failure, which then stays. For a script that is cut off, the first LSIMD_BAD_SQL
/// also writes a piece with no text, whose cause, offset and line say what was left open.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_next(
    splitter: *mut LsimdSplitter,
    piece: *mut LsimdPiece,
) -> Status {
    let next = || {
        // SAFETY: the header's contract.
        let (splitter, out) =
            (unsafe { object_mut(splitter, null!("splitter")) }?, output(piece, null!("piece"))?);
        if let Some(failure) = &splitter.failure {
            return Ok(report(failure));
        }
        // SAFETY: the header's contract, for the chunk and for the piece.
        let status =
            catch(|| unsafe { splitter.next(splitter.chunk.bytes(), |piece| out.write(piece)) });
        Ok(status.unwrap_or_else(|error| report(splitter.failure.insert(error))))
    };
    next().unwrap_or_else(record)
}

/// Frees a splitter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_free(splitter: *mut LsimdSplitter) {
    // SAFETY: the header's contract.
    unsafe { free_handle(splitter) };
}
