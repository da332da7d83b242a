//! A benchmark harness: distributions, intervals, and a verdict that can be trusted.
//!
//! ```
//! use lime_simd::bench::{Options, paired};
//! use std::hint::black_box;
//!
//! let data = vec![1_u64; 4096];
//! let comparison = paired(
//!     &mut || _ = black_box(black_box(&data).iter().sum::<u64>()),
//!     &mut || _ = black_box(black_box(&data).iter().max()),
//!     Options { samples: Some(100), ..Options::default() },
//! )?;
//! print!("{}", lime_simd::bench::paired_report(&comparison, b"sum", b"max"));
//! # Ok::<(), lime_simd::Error>(())
//! ```

mod environment;
mod file;
mod format;
#[allow(unsafe_code)]
mod host;
mod measure;
mod paired;
mod report;
mod result;
mod sampler;
#[cfg(test)]
mod simulated;
mod stats;
mod units;
mod verdict;

pub use environment::{Environment, environment};
pub use file::{MAX_FILE_BYTES, load, save};
pub use measure::measure;
pub use paired::paired;
pub use report::{compare_report, paired_report, report};
pub(crate) use result::check_sample_count;
pub use result::{BenchResult, BenchStats, MAX_SAMPLES};
pub use sampler::{Options, Workload};
pub use verdict::{BenchComparison, Verdict, compare};
