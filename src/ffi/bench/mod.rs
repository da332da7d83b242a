//! `lime_simd_bench.h`

mod arguments;
mod callback;
mod comparison;
mod report;
mod result;
mod run;
mod suite;
