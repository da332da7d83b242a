//! What a comparison found, and the comparison of two finished runs.

use super::environment::load_and_cpus;
use super::result::BenchResult;
use crate::error::Result;

/// With fewer, a bootstrap interval is far narrower than it claims.
pub(super) const FEWEST_SAMPLES: usize = 10;

/// Whether most samples cost no more than an empty callback. The allowance is for the branch
/// predictor, which makes the same call up to three cycles dearer.
pub(super) fn is_empty_work(samples: &[u64], calls_per_sample: u32, floor_ns: f64) -> bool {
    let most_ns = (floor_ns + (floor_ns / 3.0).max(1.1)) * f64::from(calls_per_sample);
    samples.iter().filter(|&&ns| ns as f64 <= most_ns).count() > samples.len() / 2
}

/// Said of b, against a.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Too few samples, too much noise or too little work to say.
    Inconclusive = 0,
    /// The whole interval is below 1 - margin.
    Faster = 1,
    /// The whole interval is above 1 + margin.
    Slower = 2,
    /// The whole interval is within the margin.
    Equivalent = 3,
}

/// The outcome of a comparison. Times are for one call.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BenchComparison {
    /// What the interval allows one to say.
    pub verdict: Verdict,
    /// b's cost over a's.
    pub ratio: f64,
    /// The low end of the ratio's interval, of at least 95%. 0 where there is none.
    pub ratio_low: f64,
    /// Its high end. Infinity where there is none.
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
    /// Its CPUs, or 0 if unknown.
    pub cpu_count: usize,
    /// The time limit ended the run early.
    pub timed_out: bool,
    /// a cost no more than an empty callback, so there is no verdict.
    pub a_is_empty: bool,
    /// b cost no more than an empty callback, so there is no verdict.
    pub b_is_empty: bool,
    /// a's mean time.
    pub a_mean_ns: f64,
    /// b's mean time.
    pub b_mean_ns: f64,
}

/// Compares two finished runs: faster or slower where their medians' intervals are apart, else
/// inconclusive. That says only that these runs differ, as the machine may have changed between
/// them. `paired` judges the code.
pub fn compare(a: &BenchResult, b: &BenchResult) -> Result<BenchComparison> {
    let (loadavg_1m, cpu_count) = load_and_cpus(b.facts());
    let (a, b) = (a.stats()?, b.stats()?);
    let over = |b_ns: f64, a_ns: f64| if b_ns == a_ns { 1.0 } else { b_ns / a_ns };
    let samples = a.count.min(b.count);
    let (ratio_low, ratio_high) = if samples < FEWEST_SAMPLES || a.is_empty || b.is_empty {
        (0.0, f64::INFINITY)
    } else {
        (over(b.median_low_ns, a.median_high_ns), over(b.median_high_ns, a.median_low_ns))
    };
    let verdict = if ratio_high < 1.0 {
        Verdict::Faster
    } else if ratio_low > 1.0 {
        Verdict::Slower
    } else {
        Verdict::Inconclusive
    };
    Ok(BenchComparison {
        verdict,
        ratio: over(b.median_ns, a.median_ns),
        ratio_low,
        ratio_high,
        margin: 0.0,
        a_ns: a.median_ns,
        b_ns: b.median_ns,
        samples,
        a_calls_per_sample: a.calls_per_sample,
        b_calls_per_sample: b.calls_per_sample,
        bytes_per_call: if a.bytes_per_call == b.bytes_per_call { a.bytes_per_call } else { 0 },
        loadavg_1m,
        cpu_count: cpu_count as usize,
        timed_out: a.timed_out || b.timed_out,
        a_is_empty: a.is_empty,
        b_is_empty: b.is_empty,
        a_mean_ns: a.mean_ns,
        b_mean_ns: b.mean_ns,
    })
}
