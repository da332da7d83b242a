//! Whole buffers and byte sets.

use std::ffi::c_char;

use super::boundary::{items, items_mut, null, object, object_mut, output, outputs, to_status};
use super::checked::CBool;
use crate::byteset::ByteSet;
use crate::class::Masks;
use crate::dispatch::Backend;
use crate::error::{Error, Result, Status};
use crate::scan::{classify_into, mark_escaped, mark_quoted};

/// Classifies a whole buffer, which needs no padding or alignment. out gets (len + 63) / 64
/// entries, and bits past len are 0. It must not overlap the input.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_classify(
    input: *const c_char,
    len: usize,
    out: *mut Masks,
    out_count: usize,
) -> Status {
    to_status(|| {
        let input = items(input.cast(), len, null!("input"))?;
        classify_into(input, outputs(out, out_count.min(len.div_ceil(64)), null!("out"))?)
    })
}

/// Makes the set of these count bytes. NUL and high bytes are members like any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_byteset_init(
    set: *mut ByteSet,
    members: *const c_char,
    count: usize,
) -> Status {
    to_status(|| {
        let members = items(members.cast(), count, null!("members"))?;
        output(set, null!("set"))?.write(ByteSet::new(members));
        Ok(())
    })
}

/// Adds the bytes from first to last, both included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_byteset_add_range(set: *mut ByteSet, first: u8, last: u8) -> Status {
    to_status(|| {
        if first > last {
            return Err(Error::invalid("the range's first byte is above its last"));
        }
        object_mut(set, null!("set"))?.add_range(first..=last);
        Ok(())
    })
}

/// Replaces the set by the bytes that are not in it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_byteset_complement(set: *mut ByteSet) -> Status {
    to_status(|| {
        let set = object_mut(set, null!("set"))?;
        *set = set.complement();
        Ok(())
    })
}

/// As strspn: the number of leading bytes that are in the set. 0 if a pointer is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_span(
    set: *const ByteSet,
    input: *const c_char,
    len: usize,
) -> usize {
    match (object(set, ""), items(input.cast(), len, "")) {
        (Ok(set), Ok(input)) => set.span(input),
        _ => 0,
    }
}

/// As strcspn: the number of leading bytes that are not in the set. 0 if a pointer is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_cspan(
    set: *const ByteSet,
    input: *const c_char,
    len: usize,
) -> usize {
    match (object(set, ""), items(input.cast(), len, "")) {
        (Ok(set), Ok(input)) => set.cspan(input),
        _ => 0,
    }
}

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
    to_status(|| {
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
    to_status(|| {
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
    to_status(|| {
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
    to_status(|| {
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
