//! Splitters.

use std::ffi::{c_char, c_int};
use std::ptr::null_mut;

use super::source::{Chunk, SqlFlag, with_flags};
use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};
use crate::ffi::boundary::{
    catch_panic, free_handle, guarded, guarded_or, into_handle, null, object, object_mut, output,
    record, report,
};
use crate::ffi::dialect::{CDialect, checked_mode};
use crate::sql::split::{Cut, Found, Splitter};
use crate::sql::{Cause, Ending, Options, Pending, PieceKind};

/// A statement, a data block or a client's command. A stream gives data in parts of whole rows, and
/// statements in parts if lsimd_splitter_set_part_size allows it.
#[repr(C)]
pub struct LsimdPiece {
    /// What the piece is.
    pub kind: PieceKind,
    /// An LsimdCause: 0 unless the status was LSIMD_BAD_SQL.
    pub cause: c_int,
    /// This part's bytes, with no NUL after them. They last until the splitter's next call. A
    /// client's command in the middle of a statement is left out, unless LSIMD_SQL_COMMENTS is set.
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
    /// An LsimdEnding: what ended it.
    pub ending: u8,
    /// The LsimdMode bits that it was read under.
    pub mode: u16,
    /// The column at which the whole piece starts, from 1.
    pub column: u64,
    /// With LSIMD_SQL_COMMENTS, how many bytes of this part come before the piece proper.
    pub lead: u64,
    /// How many bytes of this part come after the piece proper, with its terminator.
    pub trail: u64,
    /// An LsimdFlow: what it does to which statements run, if it is a command or one goes with it.
    pub flow: u8,
    /// This part of data ends inside a row that is longer than the part size or the limit. The next
    /// part goes on with that row.
    pub ends_in_row: bool,
    /// Room to grow.
    pub reserved: [u8; 6],
}

/// Cuts one script, whole or in chunks, into pieces.
pub struct LsimdSplitter {
    pub(super) splitter: Splitter,
    chunk: Chunk,
    /// Once set, it is every call's answer.
    failure: Option<Error>,
    /// Whether the last call of `next` gave a piece.
    has_piece: bool,
    /// What the last `LsimdTable` points to.
    pub(super) columns: Vec<*const c_char>,
}

impl LsimdSplitter {
    fn handle(dialect: CDialect, chunk: Chunk, length: Option<usize>) -> Result<*mut Self> {
        let options =
            if length.is_some() { Options::default().without_limit() } else { Options::default() };
        into_handle(Self {
            splitter: Splitter::new(Backend::active(), dialect.checked()?.into(), options, length),
            chunk,
            failure: None,
            has_piece: false,
            columns: Vec::new(),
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
        self.has_piece = false;
        let found = self.splitter.next(chunk)?;
        let cause = match found {
            Found::Piece => Cause::None,
            Found::Refusal(cause) => cause,
            // The caller may free the text now.
            Found::NeedMore | Found::End => {
                self.chunk = Chunk::empty();
                return Ok(if found == Found::End { Status::End } else { Status::NeedMore });
            }
        };
        let Cut {
            kind,
            offset,
            position,
            ref text,
            lead,
            trail,
            ending,
            flow,
            mode,
            ends_in_row,
            ..
        } = *self.splitter.cut();
        let (total_length, text) = (text.end - offset, self.splitter.text(chunk));
        write(LsimdPiece {
            kind,
            cause: cause as c_int,
            text: if text.is_empty() { c"".as_ptr() } else { text.as_ptr().cast() },
            length: text.len(),
            offset,
            total_length,
            line: position.line,
            is_last: ending != Ending::NotYet,
            ending: ending as u8,
            mode: mode.bits(),
            column: position.column,
            lead,
            trail,
            flow: flow as u8,
            ends_in_row,
            reserved: [0; _],
        });
        self.has_piece = cause == Cause::None;
        if self.has_piece { Ok(Status::Ok) } else { Err(self.splitter.error(cause)) }
    }

    #[cold]
    fn fail(&mut self, error: Error) -> Status {
        report(self.failure.insert(error))
    }

    pub(super) fn check_has_piece(&self) -> Result<()> {
        if self.has_piece { Ok(()) } else { Err(Error::invalid("the last call gave no piece")) }
    }

    fn reset(&mut self, chunk: Chunk, length: Option<usize>) {
        self.splitter.reset(length);
        (self.chunk, self.failure, self.has_piece) = (chunk, None, false);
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
        unsafe { object_mut(splitter, null!("splitter")) }?.splitter.change_options(with_flags(
            flags,
            SqlFlag::Excerpt as u32 | SqlFlag::NeedTerminator as u32 | SqlFlag::Tables as u32,
        )?)
    })
}

/// Sets the LsimdMode bits that the text starts under, before the first piece. The text's own SET
/// statements are followed from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_set_mode(
    splitter: *mut LsimdSplitter,
    mode: u32,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract.
        let (splitter, mode) =
            (unsafe { object_mut(splitter, null!("splitter")) }?, checked_mode(mode)?);
        splitter.splitter.change_options(|options| options.mode = mode)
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

/// Lets a stream give statements and rows longer than this in parts, so that memory stays constant.
/// Set it before the first piece. By default each comes whole.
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
/// stream, or a failure, which then stays. The first LSIMD_BAD_SQL also writes a piece with no text,
/// whose cause, offset, line and column say what could not be read.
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
        let status = catch_panic(|| unsafe {
            let status = splitter.next(splitter.chunk.bytes(), |piece| out.write(piece));
            status.unwrap_or_else(|error| splitter.fail(error))
        });
        Ok(status.unwrap_or_else(|error| splitter.fail(error)))
    };
    next().unwrap_or_else(record)
}

/// Where a byte of the last piece's text, or its end, lies in the script. That is not always the
/// piece's offset plus at, since a command may have been left out before it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_locate(
    splitter: *const LsimdSplitter,
    at: usize,
    offset: *mut u64,
    line: *mut u64,
    column: *mut u64,
) -> Status {
    // SAFETY: the header's contract. The chunk is still there after a piece.
    guarded(|| unsafe {
        let splitter = object(splitter, null!("splitter"))?;
        let outputs = [
            output(offset, null!("offset"))?,
            output(line, null!("line"))?,
            output(column, null!("column"))?,
        ];
        splitter.check_has_piece()?;
        let (offset, position) = splitter.splitter.map(splitter.chunk.bytes()).locate(at)?;
        outputs
            .into_iter()
            .zip([offset, position.line, position.column])
            .for_each(|(out, number)| out.write(number));
        Ok(())
    })
}

/// After LSIMD_NEED_MORE: what the text so far leaves unfinished, which is what a prompt shows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_pending(splitter: *const LsimdSplitter) -> Pending {
    // SAFETY: the header's contract. A chunk is replaced by an empty one when it may be freed.
    guarded_or(Pending::Nothing, || unsafe {
        let splitter = object(splitter, null!("splitter"))?;
        Ok(if splitter.failure.is_some() {
            Pending::Nothing
        } else {
            splitter.splitter.pending(splitter.chunk.bytes())
        })
    })
}

/// Starts a splitter over on another whole script, with the same dialect and options. It ends any
/// failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_reset(
    splitter: *mut LsimdSplitter,
    input: *const c_char,
    len: usize,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        object_mut(splitter, null!("splitter"))?.reset(Chunk::new(input, len)?, Some(len));
        Ok(())
    })
}

/// lsimd_splitter_reset, for a script that lsimd_splitter_push gives in chunks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_reset_stream(splitter: *mut LsimdSplitter) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        object_mut(splitter, null!("splitter"))?.reset(Chunk::empty(), None);
        Ok(())
    })
}

/// Frees a splitter.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_splitter_free(splitter: *mut LsimdSplitter) {
    // SAFETY: the header's contract.
    unsafe { free_handle(splitter) };
}
