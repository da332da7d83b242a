//! Tokenizers.

use std::ffi::c_char;
use std::ptr::null_mut;

use super::source::{CDialect, Chunk, with_flags};
use super::token::LsimdToken;
use crate::arch::{Output, Span};
use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};
use crate::ffi::boundary::{
    catch, free_handle, guarded, guarded_or, new_handle, null, object, object_mut, output, outputs,
    record,
};
use crate::sql::tokenizer::{Core, Flow};
use crate::sql::{Cause, Keywords, Options, TokenType};

/// Splits one input, whole or in chunks, into tokens.
pub struct LsimdTokenizer {
    core: Core,
    /// A pointer, since the caller may free the set before the handle.
    keywords: *const Keywords,
    chunk: Chunk,
    /// How the last read ended.
    flow: Flow,
    /// Why it failed, if it did.
    error: Option<Error>,
    /// The failure is the input's, and there is no way on.
    is_stuck: bool,
}

impl LsimdTokenizer {
    #[inline(always)]
    fn handle(
        dialect: CDialect,
        keywords: *const Keywords,
        chunk: Chunk,
        length: Option<usize>,
    ) -> Result<*mut Self> {
        let options =
            if length.is_some() { Options::default().without_limit() } else { Options::default() };
        let make_core = Core::maker(Backend::active(), dialect.checked()?, options, length)?;
        let flow = if length.is_some() { Flow::Ready } else { Flow::NeedMore };
        new_handle(|| Self {
            core: make_core(),
            keywords,
            chunk,
            flow,
            error: None,
            is_stuck: false,
        })
    }

    fn outcome(&self) -> Result<Flow> {
        self.error.clone().map_or(Ok(self.flow), Err)
    }

    fn push(&mut self, next: Option<Chunk>) -> Result<()> {
        if let (true, Some(error)) = (self.is_stuck, &self.error) {
            return Err(error.clone());
        }
        self.chunk.replace(self.core.feed(), next)?;
        (self.flow, self.error) = (Flow::Ready, None);
        Ok(())
    }

    /// # Safety
    /// The chunk and the keywords are still there.
    #[inline(always)]
    unsafe fn read(&mut self, out: &mut Output<'_, Span>) {
        // SAFETY: the caller's promise.
        let (chunk, keywords) = unsafe { (self.chunk.bytes(), self.keywords.as_ref()) };
        match catch(|| self.core.read(chunk, keywords, out).map(|flow| self.flow = flow)) {
            Ok(()) => {
                self.error = None;
                if self.flow == Flow::NeedMore {
                    self.chunk = Chunk::empty();
                }
            }
            Err(error) => self.fail(error, chunk, out),
        }
    }

    /// A loop that only waits for 0 must not take a failure for the end, so it gets a token.
    #[cold]
    fn fail(&mut self, error: Error, chunk: &[u8], out: &mut Output<'_, Span>) {
        (self.error, self.is_stuck) = (Some(error.clone()), true);
        let tag = Cause::Failed.tag();
        let anywhere = Span {
            tag,
            address: chunk.as_ptr().expose_provenance(),
            length: 0,
            line: 1,
            column: 1,
        };
        if record(error) == Status::InternalError {
            out.truncate(0);
        }
        if out.room() > 0 {
            out.push(catch(|| Ok(self.core.here(chunk, tag))).unwrap_or(anywhere));
        }
    }
}

/// A tokenizer for a whole input, or NULL on failure. keywords may be NULL. Neither it nor the
/// input is copied, so both must outlive the reading. The input needs no padding or terminator.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_new(
    dialect: CDialect,
    keywords: *const Keywords,
    input: *const c_char,
    len: usize,
) -> *mut LsimdTokenizer {
    guarded_or(null_mut(), || {
        // SAFETY: the header's contract.
        LsimdTokenizer::handle(dialect, keywords, unsafe { Chunk::new(input, len) }?, Some(len))
    })
}

/// A tokenizer for input that lsimd_tokenizer_push gives it in chunks, or NULL on failure.
/// keywords may be NULL, and must outlive the reading.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_tokenizer_new_stream(
    dialect: CDialect,
    keywords: *const Keywords,
) -> *mut LsimdTokenizer {
    guarded_or(null_mut(), || LsimdTokenizer::handle(dialect, keywords, Chunk::empty(), None))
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
            .core
            .change_options(with_flags(flags)?)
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
            .core
            .change_options(|options| options.limit = bytes)
    })
}

/// Starts a tokenizer over on another whole input, with the same dialect, keywords and options. It
/// does not allocate.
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
        tokenizer.core.reset(Some(len));
        (tokenizer.chunk, tokenizer.flow) = (chunk, Flow::Ready);
        (tokenizer.error, tokenizer.is_stuck) = (None, false);
        Ok(())
    })
}

/// Gives a stream its next chunk, of any size. The chunk is not copied, and must stay as it is
/// until lsimd_tokenizer_read has given 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_push(
    tokenizer: *mut LsimdTokenizer,
    chunk: *const c_char,
    len: usize,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        object_mut(tokenizer, null!("tokenizer"))?.push(Some(Chunk::new(chunk, len)?))
    })
}

/// Tells a stream that no more chunks will come. Its last tokens can then be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_finish(tokenizer: *mut LsimdTokenizer) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe { object_mut(tokenizer, null!("tokenizer")) }?.push(None))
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
    // SAFETY: the header's contract. A token and a span have one layout.
    let (tokenizer, out) = unsafe {
        (
            object_mut(tokenizer, null!("tokenizer")),
            outputs(out.cast::<Span>(), capacity, null!("out")),
        )
    };
    let Ok(tokenizer) = tokenizer.map_err(record) else { return 0 };
    match out
        .and_then(|out| if capacity == 0 { Err(Error::invalid("capacity is 0")) } else { Ok(out) })
    {
        _ if tokenizer.is_stuck => 0,
        Ok(_) if tokenizer.flow == Flow::End && tokenizer.error.is_none() => 0,
        Ok(out) => {
            let mut out = Output::new(out);
            // SAFETY: the header's contract.
            unsafe { tokenizer.read(&mut out) };
            out.len()
        }
        Err(error) => {
            record(error.clone());
            tokenizer.error = Some(error);
            0
        }
    }
}

/// How a tokenizer's last read ended: LSIMD_END once all tokens are read, LSIMD_NEED_MORE when a
/// stream wants its next chunk, LSIMD_OK with more to read, or else the failure.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_status(tokenizer: *const LsimdTokenizer) -> Status {
    // SAFETY: the header's contract.
    match unsafe { object(tokenizer, null!("tokenizer")) }.and_then(LsimdTokenizer::outcome) {
        Ok(Flow::Ready) => Status::Ok,
        Ok(Flow::NeedMore) => Status::NeedMore,
        Ok(Flow::End) => Status::End,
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
        let view = tokenizer.core.view(tokenizer.chunk.bytes());
        view.base.wrapping_add(token.start.addr().wrapping_sub(view.text.as_ptr().addr()) as u64)
    }
}

/// Once all tokens are read: a token of type LSIMD_TOKEN_EOF at the input's end. It fails before
/// that, and after a failed read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_end(
    tokenizer: *const LsimdTokenizer,
    out: *mut LsimdToken,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract. A token and a span have one layout.
        unsafe {
            let tokenizer = object(tokenizer, null!("tokenizer"))?;
            if tokenizer.outcome()? != Flow::End {
                return Err(Error::invalid("the tokenizer has not reached the end"));
            }
            let end = tokenizer.core.here(tokenizer.chunk.bytes(), TokenType::Eof.tag());
            output(out.cast::<Span>(), null!("out"))?.write(end);
        }
        Ok(())
    })
}

/// Frees a tokenizer. The tokens of a whole input stay valid as long as that input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_free(tokenizer: *mut LsimdTokenizer) {
    // SAFETY: the header's contract.
    unsafe { free_handle(tokenizer) };
}
