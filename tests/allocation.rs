//! The paths that promise not to allocate.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::hint::black_box;

use lime_simd::bench::{self, Options};
use lime_simd::sql::{Dialect, Sql};
use lime_simd::{Backend, ByteSet, Masks};

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

// SAFETY: it passes every call on to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn dispatch_and_scanning() {
    let input = "SELECT 'é', 1e9, ü /* c */ FROM t; ".repeat(20).into_bytes();
    let before = ALLOCATIONS.get();
    black_box(Backend::active());
    for backend in Backend::usable() {
        let set = ByteSet::new(b"SELECT");
        backend.classify(&input, &mut [Masks::default(); 16]).unwrap();
        backend.classify(&input, &mut []).unwrap_err();
        backend.matches(&set, &input, &mut [0; 16]).unwrap();
        assert_eq!((backend.span(&set, &input), backend.cspan(&set, &input)), (6, 0));
    }
    assert_eq!(ALLOCATIONS.get(), before);
}

#[test]
fn a_stream_once_it_is_under_way() {
    let chunk = "INSERT INTO t VALUES ('é', 1e9, ü /* c */); ".repeat(20).into_bytes();
    let sql = Sql::new(Dialect::Mysql);
    let (mut tokens, mut pieces) = (sql.token_stream().unwrap(), sql.piece_stream());
    let mut push_all = || {
        for part in chunk.chunks(333) {
            tokens.push(part, |_| {}).unwrap();
            pieces.push(part, |_| {}).unwrap();
        }
        ALLOCATIONS.get()
    };
    let before = push_all();
    assert_eq!(push_all(), before);
}

#[test]
fn taking_samples() {
    let mut seen = Vec::with_capacity(6000);
    let options = Options { samples: Some(5000), calls_per_sample: Some(1), ..Options::default() };
    bench::measure("", &mut || seen.push(ALLOCATIONS.get()), options).unwrap();
    assert!(seen.len() == 5100 && seen[100] == seen[5099]);
}
