//! `tokenize_simd.h` and most of `lime_simd_scan.h`. This part also holds what the others share.

mod backend;
mod lime;
mod masks;
mod status;
