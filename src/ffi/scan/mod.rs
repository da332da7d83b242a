//! `lime_simd_scan.h`, but for its byte sets.

mod backend;
mod masks;
mod status;
