//! The byte sets of `lime_simd_scan.h`.

mod masks;
mod sets;
