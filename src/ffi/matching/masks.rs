//! Masks of byte sets, and of quotes and escapes.

use core::ffi::c_char;

use crate::byteset::ByteSet;
use crate::dispatch::Backend;
use crate::error::{Result, Status};
use crate::ffi::boundary::CBool;
use crate::ffi::boundary::{items, items_mut, null, object, object_mut, outputs, to_status};
use crate::scan::{mark_escaped, mark_quoted};

/// Marks the members in a whole buffer: bit i % 64 of out[i / 64] for byte i. out gets
/// (len + 63) / 64 entries, and bits past len are 0. It must not overlap the input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_match(
    set: *const ByteSet,
    input: *const c_char,
    len: usize,
    out: *mut u64,
    out_count: usize,
) -> Status {
    // SAFETY: the header's contract.
    to_status(|| unsafe {
        let input = items(input.cast(), len, null!("input"))?;
        let out = outputs(out, out_count.min(len.div_ceil(64)), null!("out"))?;
        Backend::active().match_into(object(set, null!("set"))?, input, out)
    })
}

/// Marks the members of several sets, faster than a call of lsimd_match for each. With
/// n = (len + 63) / 64, set k gets the n entries from out[k * n]. out must not overlap the input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_match_sets(
    sets: *const ByteSet,
    set_count: usize,
    input: *const c_char,
    len: usize,
    out: *mut u64,
    out_count: usize,
) -> Status {
    // SAFETY: the header's contract.
    to_status(|| unsafe {
        let (sets, input) =
            (items(sets, set_count, null!("sets"))?, items(input.cast(), len, null!("input"))?);
        let out =
            outputs(out, out_count.min(len.div_ceil(64).saturating_mul(set_count)), null!("out"))?;
        Backend::active().match_sets_into(sets, input, out)
    })
}

/// Turns masks of quotes, in place, into masks of the bytes from each opening quote up to, but not
/// including, its closer. *is_inside says whether the text starts within quotes, and is left ready
/// for the text's next masks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_mark_quoted(
    masks: *mut u64,
    count: usize,
    is_inside: *mut CBool,
) -> Status {
    // SAFETY: the header's contract.
    to_status(|| unsafe {
        with_carry(
            mark_quoted,
            items_mut(masks, count, null!("masks"))?,
            object_mut(is_inside, null!("is_inside"))?,
        )
    })
}

/// Turns masks of backslashes, or of any escape, in place, into masks of the bytes that they escape,
/// other escapes aside. *is_escaped says whether the first byte is, and is left ready for the byte
/// after the last mask. So all chunks of a text but its last must be multiples of 64 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_mark_escaped(
    masks: *mut u64,
    count: usize,
    is_escaped: *mut CBool,
) -> Status {
    // SAFETY: the header's contract.
    to_status(|| unsafe {
        with_carry(
            mark_escaped,
            items_mut(masks, count, null!("masks"))?,
            object_mut(is_escaped, null!("is_escaped"))?,
        )
    })
}

fn with_carry(mark: fn(&mut [u64], &mut bool), masks: &mut [u64], carry: &mut CBool) -> Result<()> {
    let mut carried = carry.checked("the carried bool is neither true nor false")?;
    mark(masks, &mut carried);
    *carry = carried.into();
    Ok(())
}
