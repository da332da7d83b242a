//! Arrays that are not cleared before use. Clearing them would take longer than reading a query.
//!
//! They start out with arbitrary bytes, on which no result may depend. A debug build fills them with
//! a pattern, so that the tests would see such a result.

use std::alloc::Layout;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

use bytemuck::Pod;

#[repr(C)]
pub(crate) struct Scratch<T> {
    value: MaybeUninit<T>,
    is_initialised: bool,
}

impl<T: Pod> Scratch<T> {
    #[inline(always)]
    pub fn new() -> Self {
        let mut scratch = MaybeUninit::<Self>::uninit();
        // SAFETY: the other field may be uninitialised. A struct literal would have it cleared.
        unsafe {
            (&raw mut (*scratch.as_mut_ptr()).is_initialised).write(false);
            scratch.assume_init()
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self) -> &mut T {
        if !std::mem::replace(&mut self.is_initialised, true) {
            fill_arbitrarily(std::slice::from_mut(&mut self.value));
        }
        // SAFETY: it has been filled, and any bytes are a `Pod`.
        unsafe { self.value.assume_init_mut() }
    }

    /// It panics before the first `get_mut`.
    #[inline(always)]
    pub fn get(&self) -> &T {
        assert!(self.is_initialised);
        // SAFETY: as in `get_mut`.
        unsafe { self.value.assume_init_ref() }
    }
}

/// A `Scratch` array on the heap, or `None` if memory runs out. `Vec::try_reserve` would take twice as long.
#[inline(always)]
pub(crate) fn scratch_vec<T: Pod>(length: usize) -> Option<Vec<T>> {
    let layout = Layout::array::<T>(length).ok().filter(|layout| layout.size() > 0)?;
    // SAFETY: the layout is not empty, and is that of such a vector. Any bytes are a `Pod`.
    unsafe {
        let items = NonNull::new(std::alloc::alloc(layout))?.as_ptr();
        fill_arbitrarily(std::slice::from_raw_parts_mut(items.cast::<MaybeUninit<T>>(), length));
        Some(Vec::from_raw_parts(items.cast(), length, length))
    }
}

#[inline(always)]
fn fill_arbitrarily<T>(items: &mut [MaybeUninit<T>]) {
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "riscv64"))]
    if !cfg!(debug_assertions) {
        // SAFETY: no instruction. The compiler must assume that it writes to the items.
        return unsafe {
            std::arch::asm!("/* {} */", in(reg) items.as_mut_ptr(), options(nostack, preserves_flags))
        };
    }
    // SAFETY: it writes within the slice, whose items may hold any bytes.
    unsafe { items.as_mut_ptr().write_bytes(0xA5, items.len()) }
}
