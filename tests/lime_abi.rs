//! Lime's 32-byte call, as C sees it, on every backend.

#![allow(unsafe_code)]

mod common;

use std::mem::offset_of;

use common::{Random, backends, class_masks};
use lime_simd::CharClassVector;

type ClassifyFunc = unsafe extern "C" fn(*const u8, usize) -> CharClassVector;

unsafe extern "C" {
    safe fn get_classify_func() -> ClassifyFunc;
}

fn check(classify: ClassifyFunc, block: &[u8], offset: usize) {
    // SAFETY: the function is of a usable backend, and reads the 32 bytes at the offset.
    let got = unsafe { classify(block[..offset + 32].as_ptr(), offset) };
    let got = [got.is_alpha_mask, got.is_digit_mask, got.is_space_mask, got.is_high_byte_mask];
    assert_eq!(got.map(u64::from), class_masks(&block[offset..][..32]), "{block:?}");
}

/// One test, because the backend in use is the whole process's.
#[test]
fn every_backend_gives_the_plain_answer() {
    let mut random = Random::new(1);
    for backend in backends() {
        backend.activate();
        let classify = get_classify_func();
        for (value, lane) in (0..=255).flat_map(|value| (0..32).map(move |lane| (value, lane))) {
            let offset = random.below(33);
            let mut block = random.bytes(offset + 32);
            block[offset + lane] = value;
            check(classify, &block, offset);
        }
        #[cfg(unix)]
        for edge in common::guard::EDGES {
            check(classify, common::guard::Guarded::new().place(&random.bytes(32), edge), 0);
        }
    }
}

#[test]
fn the_struct_is_laid_out_as_limes() {
    let offsets = [
        offset_of!(CharClassVector, is_alpha_mask),
        offset_of!(CharClassVector, is_digit_mask),
        offset_of!(CharClassVector, is_space_mask),
        offset_of!(CharClassVector, is_high_byte_mask),
    ];
    assert_eq!((offsets, size_of::<CharClassVector>()), ([0, 4, 8, 12], 16));
}
