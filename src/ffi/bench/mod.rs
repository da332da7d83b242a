//! `lime_simd_bench.h`

mod arguments;
mod callback;
mod comparison;
mod fixture;
mod report;
mod result;
mod run;
mod suite;
