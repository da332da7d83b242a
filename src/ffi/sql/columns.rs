//! Tokens as arrays.

use std::ffi::c_char;
use std::ops::ControlFlow;
use std::ptr::{NonNull, null};

use super::tokenizer::LsimdTokenizer;
use crate::error::{Error, Status};
use crate::ffi::boundary::{guarded, null, object_mut, output, record};
use crate::sql::tokens::Progress;

/// Some tokens, as arrays that the tokenizer owns until its next read. Token i is the bytes from
/// text + starts[i] up to text + ends[i].
#[repr(C)]
pub struct LsimdColumns {
    /// Where starts and ends count from. It differs from one read to the next.
    pub text: *const c_char,
    /// Each token's first byte.
    pub starts: *const u32,
    /// The byte after each token.
    pub ends: *const u32,
    /// Each token's LsimdTokenType. A keyword is an identifier here.
    pub types: *const i8,
    /// Each token's code if it has one, and otherwise its type. NULL without a keyword set.
    pub codes: *const i32,
    /// Each token's LsimdCause: 0 unless it is illegal.
    pub causes: *const u8,
    /// The offset of text, in bytes from the input's start.
    pub offset: u64,
    /// The LsimdMode bits that these tokens were read under.
    pub mode: u32,
    /// Room to grow.
    pub reserved: [u32; 7],
}

/// Points out at the next tokens, and gives their number. This is the quickest way to read them. On
/// 0, lsimd_tokenizer_status says why, and out is untouched. A token of over 2 GiB is a failure.
/// Calls may be mixed with those of lsimd_tokenizer_read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_read_columns(
    tokenizer: *mut LsimdTokenizer,
    out: *mut LsimdColumns,
) -> usize {
    // SAFETY: the header's contract.
    unsafe {
        let Ok(tokenizer) = object_mut(tokenizer, null!("tokenizer")).map_err(record) else {
            return 0;
        };
        match output(out, null!("out")) {
            Ok(_) if tokenizer.ends_columns() => 0,
            Ok(out) => read_columns(tokenizer, out),
            Err(error) => tokenizer.refuse(error),
        }
    }
}

/// # Safety
/// As for `LsimdTokenizer::read`, and `out` may be written to.
#[inline(never)]
unsafe fn read_columns(tokenizer: &mut LsimdTokenizer, out: NonNull<LsimdColumns>) -> usize {
    let mut count = 0;
    // SAFETY: the caller's promise.
    unsafe {
        tokenizer.read(
            #[inline(always)]
            |tokenizer, chunk, keywords| {
                let columns = match tokenizer.next_columns(chunk, keywords)? {
                    ControlFlow::Continue(columns) => columns,
                    ControlFlow::Break(progress) => return Ok(progress),
                };
                out.write(LsimdColumns {
                    text: columns.text.as_ptr().cast(),
                    starts: columns.starts.as_ptr(),
                    ends: columns.ends.as_ptr(),
                    types: columns.types.as_ptr().cast(),
                    codes: columns.codes.map_or(null(), <[_]>::as_ptr),
                    causes: columns.causes.as_ptr(),
                    offset: columns.offset,
                    mode: columns.mode.bits().into(),
                    reserved: [0; _],
                });
                count = columns.starts.len();
                Ok(Progress::Ready)
            },
        )
    };
    count
}

/// The line and column, both from 1, of one token of the last columns. They are counted only when
/// asked for, which is quickest in the tokens' order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_tokenizer_locate(
    tokenizer: *mut LsimdTokenizer,
    token: usize,
    line: *mut u64,
    column: *mut u64,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let tokenizer = object_mut(tokenizer, null!("tokenizer"))?;
        let (line, column) = (output(line, null!("line"))?, output(column, null!("column"))?);
        if !tokenizer.is_reading() {
            return Err(Error::invalid("the last read gave no columns"));
        }
        let position = tokenizer.tokenizer.locate(tokenizer.chunk.bytes(), token)?;
        line.write(position.line);
        column.write(position.column);
        Ok(())
    })
}
