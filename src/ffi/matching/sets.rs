//! Byte sets and spans.

use core::ffi::c_char;

use crate::byteset::ByteSet;
use crate::error::{Error, Status};
use crate::ffi::boundary::{items, null, object, object_mut, output, to_status};

/// Makes the set of these count bytes. NUL and high bytes are members like any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_byteset_init(
    set: *mut ByteSet,
    members: *const c_char,
    count: usize,
) -> Status {
    // SAFETY: the header's contract.
    to_status(|| unsafe {
        let members = items(members.cast(), count, null!("members"))?;
        output(set, null!("set"))?.write(ByteSet::new(members));
        Ok(())
    })
}

/// Adds the bytes from first to last, both included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_byteset_add_range(set: *mut ByteSet, first: u8, last: u8) -> Status {
    // SAFETY: the header's contract.
    to_status(|| unsafe {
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
    // SAFETY: the header's contract.
    to_status(|| unsafe {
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
    // SAFETY: the header's contract.
    match unsafe { (object(set, ""), items(input.cast(), len, "")) } {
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
    // SAFETY: the header's contract.
    match unsafe { (object(set, ""), items(input.cast(), len, "")) } {
        (Ok(set), Ok(input)) => set.cspan(input),
        _ => 0,
    }
}
