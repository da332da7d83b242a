//! A comparison as C holds it.

use super::arguments::CVerdict;
use crate::bench::BenchComparison;
use crate::error::Result;
use crate::ffi::boundary::CBool;

/// The outcome of a comparison. Times are for one call.
#[repr(C)]
pub struct LsimdBenchComparison {
    /// What the interval allows one to say.
    pub verdict: CVerdict,
    /// b's cost over a's.
    pub ratio: f64,
    /// The low end of the ratio's interval, of at least 95%. 0 where there is none.
    pub ratio_low: f64,
    /// The high end of the ratio's interval. Infinity where there is none.
    pub ratio_high: f64,
    /// Differences within this fraction count as none.
    pub margin: f64,
    /// a's median time.
    pub a_ns: f64,
    /// b's median time.
    pub b_ns: f64,
    /// The number of pairs, or the smaller run's samples.
    pub samples: usize,
    /// Above 1 when a's calls were batched.
    pub a_calls_per_sample: u32,
    /// Above 1 when b's calls were batched.
    pub b_calls_per_sample: u32,
    /// 0 when no size was given.
    pub bytes_per_call: u64,
    /// The machine's load, or 0 if unknown.
    pub loadavg_1m: f64,
    /// The machine's CPUs, or 0 if unknown.
    pub cpu_count: usize,
    /// The time limit ended the run early.
    pub timed_out: CBool,
    /// a cost no more than an empty callback, so there is no verdict.
    pub a_is_empty: CBool,
    /// b cost no more than an empty callback, so there is no verdict.
    pub b_is_empty: CBool,
    /// a's mean time.
    pub a_mean_ns: f64,
    /// b's mean time.
    pub b_mean_ns: f64,
    /// Room to grow.
    pub reserved: [u64; 8],
}

/// The fields that need no check, then the others as given.
macro_rules! converted {
    ($from:ident => $type:ident { $($other:tt)* }) => {
        converted!($from => $type { $($other)* } ratio ratio_low ratio_high margin a_ns b_ns samples
            a_calls_per_sample b_calls_per_sample bytes_per_call loadavg_1m cpu_count a_mean_ns b_mean_ns)
    };
    ($from:ident => $type:ident { $($other:tt)* } $($field:ident)+) => {
        $type { $($field: $from.$field,)+ $($other)* }
    };
}

impl From<BenchComparison> for LsimdBenchComparison {
    fn from(found: BenchComparison) -> Self {
        converted!(found => Self {
            verdict: CVerdict(found.verdict as _),
            timed_out: found.timed_out.into(),
            a_is_empty: found.a_is_empty.into(),
            b_is_empty: found.b_is_empty.into(),
            reserved: [0; _],
        })
    }
}

impl LsimdBenchComparison {
    pub(super) fn checked(&self) -> Result<BenchComparison> {
        Ok(converted!(self => BenchComparison {
            verdict: self.verdict.checked()?,
            timed_out: self.timed_out.checked("timed_out is neither true nor false")?,
            a_is_empty: self.a_is_empty.checked("a_is_empty is neither true nor false")?,
            b_is_empty: self.b_is_empty.checked("b_is_empty is neither true nor false")?,
        }))
    }
}
