//! Classes of whole buffers.

use core::ffi::c_char;

use crate::class::Masks;
use crate::error::Status;
use crate::ffi::boundary::{items, null, outputs, to_status};
use crate::scan::classify_into;

/// Classifies a whole buffer, which needs no padding or alignment. out gets (len + 63) / 64
/// entries, and bits past len are 0. It must not overlap the input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_classify(
    input: *const c_char,
    len: usize,
    out: *mut Masks,
    out_count: usize,
) -> Status {
    // SAFETY: the header's contract.
    to_status(|| unsafe {
        let input = items(input.cast(), len, null!("input"))?;
        classify_into(input, outputs(out, out_count.min(len.div_ceil(64)), null!("out"))?)
    })
}
