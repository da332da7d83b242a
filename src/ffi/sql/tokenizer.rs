//! Tokenizers.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null_mut;

use super::source::{Chunk, SqlFlag, with_flags};
use super::token::LsimdToken;
use crate::arch::{Output, Record};
use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};
use crate::ffi::boundary::{
    catch, catch_panic, free_handle, guarded, guarded_or, new_handle, null, object, object_mut,
    output, outputs, record, report,
};
use crate::ffi::dialect::{CDialect, checked_mode};
use crate::scan::position::Position;
use crate::sql::tokens::{Progress, Tokenizer, lone_record};
use crate::sql::{Cause, Keywords, Options, TokenType};
use crate::support::rarely;

/// Splits one input, whole or in chunks, into tokens.
pub struct LsimdTokenizer {
    pub(super) tokenizer: Tokenizer,
    /// A pointer, since the caller may free the set before the handle.
    keywords: *const Keywords,
    pub(super) chunk: Chunk,
    stage: Stage,
    /// Why the last read failed or was refused.
    failure: Option<Error>,
}

// glibc allocates up to this size three times as quickly, which is a sixth of a short query's time.
const _: () = assert!(size_of::<LsimdTokenizer>() <= 1032);

/// How the last read ended. The caller may free the input and the keywords from `Ended` on.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Stage {
    Ready,
    NeedMore,
    Ended,
    /// The failure is the input's, and there is no way on.
    Stuck,
}

impl LsimdTokenizer {
    fn push(&mut self, next: Option<Chunk>) -> Status {
        if let (Stage::Stuck, Some(error)) = (self.stage, &self.failure) {
            return report(error);
        }
        guarded(|| {
            self.chunk.replace(next, |is_last| self.tokenizer.accept(is_last))?;
            (self.stage, self.failure) = (Stage::Ready, None);
            Ok(())
        })
    }

    pub(super) fn is_reading(&self) -> bool {
        self.stage < Stage::Ended
    }

    /// Whether a read that is not refused has nothing to do. Nearly every input ends with one.
    #[inline(always)]
    fn is_done(&self) -> bool {
        self.stage == Stage::Ended && self.failure.is_none()
    }

    /// `is_done` for columns. They leave their lines uncounted, so their last read needs no work at all.
    #[inline(always)]
    pub(super) fn ends_columns(&mut self) -> bool {
        if self.stage == Stage::Ready && self.tokenizer.take_end() {
            self.stage = Stage::Ended;
        }
        self.is_done()
    }

    /// Runs a read, and notes how it ended. True if it was run and failed.
    ///
    /// # Safety
    /// The chunk and the keywords are still there, if it `is_reading`.
    #[inline(always)]
    pub(super) unsafe fn read(
        &mut self,
        read: impl FnOnce(&mut Tokenizer, &[u8], Option<&Keywords>) -> Result<Progress>,
    ) -> bool {
        if self.failure.is_some() && self.stage != Stage::Stuck {
            // The last read was refused.
            rarely();
            self.failure = None;
        }
        if !self.is_reading() {
            return false;
        }
        // SAFETY: the caller's promise.
        let (chunk, keywords) = unsafe { (self.chunk.bytes(), self.keywords.as_ref()) };
        let outcome = catch_panic(|| match read(&mut self.tokenizer, chunk, keywords) {
            Ok(Progress::Ready) => self.stage = Stage::Ready,
            Ok(Progress::NeedMore) => (self.stage, self.chunk) = (Stage::NeedMore, Chunk::empty()),
            Ok(Progress::End) => self.stage = Stage::Ended,
            Err(error) => self.fail(error),
        });
        outcome.unwrap_or_else(|error| self.fail(error));
        self.stage == Stage::Stuck
    }

    #[cold]
    fn fail(&mut self, error: Error) {
        report(&error);
        (self.stage, self.failure) = (Stage::Stuck, Some(error));
    }

    /// A read that is refused gives 0 too, and a stream's owner may then free its chunk.
    ///
    /// # Safety
    /// The chunk is still there, if it `is_reading`.
    #[cold]
    pub(super) unsafe fn refuse(&mut self, error: Error) -> usize {
        let is_let_go = match self.stage {
            Stage::Stuck => return 0,
            Stage::Ended => Ok(false),
            // SAFETY: the caller's promise.
            _ => catch(|| self.tokenizer.let_go_of(unsafe { self.chunk.bytes() })),
        };
        match is_let_go {
            Ok(true) => self.chunk = Chunk::empty(),
            Ok(false) => {}
            Err(_) => self.stage = Stage::Stuck,
        }
        let error = is_let_go.err().unwrap_or(error);
        report(&error);
        self.failure = Some(error);
        0
    }

    /// A loop that only waits for 0 must not take a failure for the end, so it gets a token.
    ///
    /// # Safety
    /// The chunk is still there.
    #[cold]
    unsafe fn mark_failure(&self, out: &mut Output<'_>) {
        // SAFETY: the caller's promise.
        let (chunk, tag) = (unsafe { self.chunk.bytes() }, Cause::Failed.tag());
        let address = chunk.as_ptr().expose_provenance();
        let anywhere =
            lone_record(TokenType::Illegal as i32, tag.cause(), address, 0, Position::START);
        let here = || Ok(self.tokenizer.here(self.chunk.address(), || chunk, tag));
        out.push(catch(here).unwrap_or(anywhere));
    }
}

/// A tokenizer for a whole input, or NULL on failure. keywords may be NULL. Neither the set
/// nor the input is copied, so both must outlive the reading. The input needs no padding or terminator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_new(
    dialect: CDialect,
    keywords: *const Keywords,
    input: *const c_char,
    len: usize,
) -> *mut LsimdTokenizer {
    guarded_or(null_mut(), || {
        // SAFETY: the header's contract.
        let (chunk, language) = (unsafe { Chunk::new(input, len) }?, dialect.checked()?.into());
        let backend = Backend::active();
        new_handle(|| LsimdTokenizer {
            tokenizer: Tokenizer::new(backend, language, Options::default().without_limit()),
            keywords,
            chunk,
            stage: Stage::Ready,
            failure: None,
        })
    })
}

/// A tokenizer for input that lsimd_tokenizer_push gives it in chunks, or NULL on failure.
/// keywords may be NULL, and must outlive the reading.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_tokenizer_new_stream(
    dialect: CDialect,
    keywords: *const Keywords,
) -> *mut LsimdTokenizer {
    guarded_or(null_mut(), || {
        let tokenizer = Tokenizer::new_stream(
            Backend::active(),
            dialect.checked()?.into(),
            Options::default(),
        )?;
        let (chunk, stage) = (Chunk::empty(), Stage::NeedMore);
        new_handle(|| LsimdTokenizer { tokenizer, keywords, chunk, stage, failure: None })
    })
}

/// Sets a tokenizer's LsimdSqlFlag options, before its first read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_set_flags(
    tokenizer: *mut LsimdTokenizer,
    flags: u32,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract.
        unsafe { object_mut(tokenizer, null!("tokenizer")) }?
            .tokenizer
            .change_options(with_flags(flags, SqlFlag::Placeholders as u32)?)
    })
}

/// Sets the LsimdMode bits that the text starts under, before the first read. The text's own SET
/// statements are followed from there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_set_mode(
    tokenizer: *mut LsimdTokenizer,
    mode: u32,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract.
        let (tokenizer, mode) =
            (unsafe { object_mut(tokenizer, null!("tokenizer")) }?, checked_mode(mode)?);
        tokenizer.tokenizer.change_options(|options| options.mode = mode)
    })
}

/// Sets the length past which a token is an error, before the first read. By default a stream has
/// 1 GiB, and a whole input no limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_set_limit(
    tokenizer: *mut LsimdTokenizer,
    bytes: u64,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract.
        unsafe { object_mut(tokenizer, null!("tokenizer")) }?
            .tokenizer
            .change_options(|options| options.limit = bytes)
    })
}

/// Starts a tokenizer over on another whole input, with the same dialect, keywords and options. It
/// keeps its memory, so a loop of resets and reads soon allocates nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_reset(
    tokenizer: *mut LsimdTokenizer,
    input: *const c_char,
    len: usize,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract.
        let (tokenizer, chunk) =
            unsafe { (object_mut(tokenizer, null!("tokenizer"))?, Chunk::new(input, len)?) };
        tokenizer.tokenizer.reset();
        (tokenizer.chunk, tokenizer.stage, tokenizer.failure) = (chunk, Stage::Ready, None);
        Ok(())
    })
}

/// Gives a stream its next chunk, of any size. The chunk is not copied, and must stay as it is
/// until a read has given 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_push(
    tokenizer: *mut LsimdTokenizer,
    chunk: *const c_char,
    len: usize,
) -> Status {
    // SAFETY: the header's contract.
    let push = || unsafe {
        Ok(object_mut(tokenizer, null!("tokenizer"))?.push(Some(Chunk::new(chunk, len)?)))
    };
    push().unwrap_or_else(record)
}

/// Tells a stream that no more chunks will come. Its last tokens can then be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_finish(tokenizer: *mut LsimdTokenizer) -> Status {
    // SAFETY: the header's contract.
    unsafe { object_mut(tokenizer, null!("tokenizer")) }
        .map_or_else(record, |tokenizer| tokenizer.push(None))
}

/// Writes the next tokens and gives their number. A capacity of 256 or so is fastest, and entries
/// past the count may be overwritten. On 0, lsimd_tokenizer_status says why.
///
/// With a whole input, only the last batch is short. With a stream any may be, and its tokens last
/// until the next read. If reading fails, the last token is illegal with LSIMD_CAUSE_FAILED.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_read(
    tokenizer: *mut LsimdTokenizer,
    out: *mut LsimdToken,
    capacity: usize,
) -> usize {
    #[inline(never)]
    unsafe fn read(tokenizer: &mut LsimdTokenizer, out: &mut [MaybeUninit<Record>]) -> usize {
        let mut out = Output::new(out);
        // SAFETY: the header's contract, for the chunk and the keywords.
        unsafe {
            if tokenizer
                .read(|tokenizer, chunk, keywords| tokenizer.read(chunk, keywords, &mut out))
            {
                tokenizer.mark_failure(&mut out);
            }
        }
        out.filled().len()
    }
    // SAFETY: the header's contract. A token and a record have one layout.
    unsafe {
        let Ok(tokenizer) = object_mut(tokenizer, null!("tokenizer")).map_err(record) else {
            return 0;
        };
        match outputs(out.cast::<Record>(), capacity, null!("out")) {
            Ok([]) => tokenizer.refuse(Error::invalid("capacity is 0")),
            Ok(_) if tokenizer.is_done() => 0,
            Ok(out) => read(tokenizer, out),
            Err(error) => tokenizer.refuse(error),
        }
    }
}

/// How a tokenizer's last read ended: LSIMD_END once all tokens are read, LSIMD_NEED_MORE when a
/// stream wants its next chunk, LSIMD_OK with more to read, or else the failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_status(tokenizer: *const LsimdTokenizer) -> Status {
    // SAFETY: the header's contract.
    match unsafe { object(tokenizer, null!("tokenizer")) } {
        Ok(LsimdTokenizer { failure: Some(error), .. }) => report(error),
        Ok(LsimdTokenizer { stage: Stage::Ready, .. }) => Status::Ok,
        Ok(LsimdTokenizer { stage: Stage::NeedMore, .. }) => Status::NeedMore,
        Ok(_) => Status::End,
        Err(error) => record(error),
    }
}

/// The byte offset of a token from the tokenizer's last read. UINT64_MAX if a pointer is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_offset(
    tokenizer: *const LsimdTokenizer,
    token: *const LsimdToken,
) -> u64 {
    // SAFETY: the header's contract.
    unsafe {
        let (Some(tokenizer), Some(token)) = (tokenizer.as_ref(), token.as_ref()) else {
            return u64::MAX;
        };
        let (address, offset) = tokenizer.tokenizer.start_of_view(tokenizer.chunk.address());
        offset.wrapping_add(token.start.addr().wrapping_sub(address) as u64)
    }
}

/// Once all tokens are read: a token of type LSIMD_TOKEN_EOF at the input's end. It fails before
/// that, and after a failed read. The input may have been freed, unless it was read as columns:
/// their lines are counted only now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_end(
    tokenizer: *const LsimdTokenizer,
    out: *mut LsimdToken,
) -> Status {
    // SAFETY: the header's contract. A token and a record have one layout.
    unsafe {
        let tokenizer = object(tokenizer, null!("tokenizer"));
        if let Ok(LsimdTokenizer { failure: Some(error), .. }) = tokenizer {
            return report(error);
        }
        guarded(|| {
            let tokenizer = tokenizer?;
            if tokenizer.stage != Stage::Ended {
                return Err(Error::invalid("the tokenizer has not reached the end"));
            }
            let chunk = tokenizer.chunk;
            let end =
                tokenizer.tokenizer.here(chunk.address(), || chunk.bytes(), TokenType::Eof.tag());
            output(out.cast::<Record>(), null!("out"))?.write(end);
            Ok(())
        })
    }
}

/// Frees a tokenizer. The tokens of a whole input stay valid as long as that input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_free(tokenizer: *mut LsimdTokenizer) {
    // SAFETY: the header's contract.
    unsafe { free_handle(tokenizer) };
}
