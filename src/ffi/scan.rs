//! Whole buffers and byte sets.

use std::ffi::c_char;

use super::boundary::{items, items_mut, null, object, object_mut, output, to_status};
use crate::byteset::ByteSet;
use crate::class::Masks;
use crate::error::{Error, Status};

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
        crate::classify(input, items_mut(out, out_count.min(len.div_ceil(64)), null!("out"))?)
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
        let out = items_mut(out, out_count.min(len.div_ceil(64)), null!("out"))?;
        object(set, null!("set"))?.matches(input, out)
    })
}
