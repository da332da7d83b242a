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

mod clock;
mod destination;
mod environment;
mod facts;
mod file;
mod format;
#[allow(unsafe_code)]
mod host;
mod json;
mod limits;
mod local;
mod measure;
mod outcome;
mod paired;
mod ratio;
mod report;
mod result;
mod sampler;
#[cfg(test)]
mod simulated;
mod stack;
mod stats;
mod suite;
mod timer;
mod verdict;
#[cfg(test)]
mod verdict_tests;
mod workload;

pub use environment::{Environment, environment};
pub use file::{load, save};
pub(crate) use limits::check_label;
pub use limits::{MAX_ENV_BYTES, MAX_FILE_BYTES, MAX_LABEL_BYTES};
pub use measure::measure;
pub use paired::paired;
#[cfg(feature = "c-bench")]
pub(crate) use report::environment_report;
pub use report::{compare_report, old_and_new_report, paired_report, report};
#[cfg(feature = "c-bench")]
pub(crate) use result::check_sample_count;
pub use result::{BenchResult, BenchStats, MAX_SAMPLES};
pub use suite::{Details, Name, Suite};
pub use verdict::{BenchComparison, Verdict, compare};
pub use workload::{Figures, Options, Workload};
