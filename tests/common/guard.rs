//! Memory between two pages that fault when touched.

#![cfg(unix)]
#![allow(unsafe_code)]

use std::{ptr, slice};

/// A multiple of every page size in use.
const PAGE: usize = 1 << 16;

#[derive(Clone, Copy, Debug)]
pub enum Edge {
    Start,
    End,
}

pub const EDGES: [Edge; 2] = [Edge::Start, Edge::End];

pub struct Guarded(*mut u8);

impl Guarded {
    pub fn new() -> Self {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANON;
        // SAFETY: a new mapping, and its own middle third.
        unsafe {
            let mapping = libc::mmap(ptr::null_mut(), 3 * PAGE, libc::PROT_NONE, flags, -1, 0);
            assert_ne!(mapping, libc::MAP_FAILED);
            let middle = mapping.byte_add(PAGE);
            assert_eq!(libc::mprotect(middle, PAGE, libc::PROT_READ | libc::PROT_WRITE), 0);
            Self(middle.cast())
        }
    }

    /// A copy of `items` that touches the guard page at `edge`.
    pub fn place<T: Copy>(&mut self, items: &[T], edge: Edge) -> &mut [T] {
        let spare = PAGE.checked_sub(size_of_val(items)).expect("the items fit");
        // SAFETY: the copy lies within the open third, whose ends are aligned for any type.
        unsafe {
            let start = self.0.add(if let Edge::End = edge { spare } else { 0 }).cast::<T>();
            start.copy_from_nonoverlapping(items.as_ptr(), items.len());
            slice::from_raw_parts_mut(start, items.len())
        }
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        // SAFETY: the mapping that `new` made.
        unsafe { libc::munmap(self.0.sub(PAGE).cast(), 3 * PAGE) };
    }
}
