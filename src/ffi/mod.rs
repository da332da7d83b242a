//! The C exports. Their doc comments go into the headers, so they speak to C programmers.
//!
//! All exports share one safety contract, which opens `lime_simd.h`: a pointer is NULL or valid
//! for its stated length and lifetime, and a string ends in NUL.

// That contract is the reason for every unsafe operation in an export's body.
#![allow(unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]

mod backend;
mod bench_callback;
mod bench_comparison;
mod bench_report;
mod bench_result;
mod bench_run;
mod bench_suite;
mod boundary;
mod checked;
mod lime;
mod scan;
mod sql_source;
mod sql_splitter;
mod sql_token;
mod sql_tokenizer;
mod status;
