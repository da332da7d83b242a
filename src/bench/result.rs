//! One finished run: its raw samples, and the statistics that follow from them.

use std::sync::OnceLock;

use super::environment::{Environment, environment};
use super::facts::Facts;
use super::limits::check_label;
use super::stats;
use super::verdict::FEWEST_SAMPLES;
use crate::error::{Error, Result};
use crate::support::memory::{copied, reserved};

/// The most samples that a result holds.
pub const MAX_SAMPLES: usize = 100_000_000;

const MAX_RESAMPLES: u32 = 10_000_000;

/// Past this, a report's 2,000 resamples would take seconds, and it gives the order-statistic
/// interval that they converge to.
const MAX_BOOTSTRAPPED_SAMPLES: usize = 100_000;

/// A label, raw samples, and the environment that they were taken in.
#[derive(Clone, Debug)]
pub struct BenchResult {
    label_with_nul: Vec<u8>,
    samples: Vec<u64>,
    sorted: Vec<u64>,
    sampling: Sampling,
    facts: Facts,
    interval: OnceLock<(f64, f64)>,
}

/// How the samples were taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sampling {
    pub calls: u32,
    pub bytes_per_call: u64,
    pub timed_out: bool,
    pub is_empty: bool,
}

/// A result's summary. Times are for one call.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BenchStats {
    /// The number of samples.
    pub count: usize,
    /// Above 1 when calls were too short to time singly.
    pub calls_per_sample: u32,
    /// 0 when no size was given.
    pub bytes_per_call: u64,
    /// The nearest-rank median.
    pub median_ns: f64,
    /// The low end of the median's 95% interval. 0 with under 10 samples.
    pub median_low_ns: f64,
    /// The high end of the median's 95% interval. Infinity with under 10 samples.
    pub median_high_ns: f64,
    /// The arithmetic mean.
    pub mean_ns: f64,
    /// The sample standard deviation.
    pub stdev_ns: f64,
    /// From the median, and 0 if that is 0.
    pub ops_per_second: f64,
    /// From the median, and 0 without a size.
    pub bytes_per_second: f64,
    /// The time limit ended the run early.
    pub timed_out: bool,
    /// The work cost no more than an empty callback.
    pub is_empty: bool,
    /// Room to grow.
    pub reserved: [u64; 8],
}

pub(crate) fn check_sample_count(count: usize) -> Result<()> {
    match count {
        0 => Err(Error::invalid("there are no samples")),
        1..=MAX_SAMPLES => Ok(()),
        _ => Err(Error::limit("there are more than 100 million samples")),
    }
}

impl BenchResult {
    /// A result from the caller's own timings, each of one call.
    pub fn from_samples(label: impl AsRef<[u8]>, samples_ns: &[u64]) -> Result<Self> {
        check_sample_count(samples_ns.len())?;
        let sampling = Sampling { calls: 1, bytes_per_call: 0, timed_out: false, is_empty: false };
        Self::new(label.as_ref(), copied(samples_ns)?, sampling, Facts::new(environment())?)
    }

    pub(super) fn new(
        label: &[u8],
        samples: Vec<u64>,
        sampling: Sampling,
        facts: Facts,
    ) -> Result<Self> {
        check_sample_count(samples.len())?;
        let mut sorted = copied(&samples)?;
        sorted.sort_unstable();
        let mut label_with_nul = reserved(check_label(label)?.len() + 1)?;
        label_with_nul.extend(label.iter().chain(b"\0"));
        Ok(Self { label_with_nul, samples, sorted, sampling, facts, interval: OnceLock::new() })
    }

    /// The label, byte for byte as it was given.
    pub fn label(&self) -> &[u8] {
        &self.label_with_nul[..self.label_with_nul.len() - 1]
    }

    #[cfg(feature = "c-bench")]
    pub(crate) fn label_with_nul(&self) -> &[u8] {
        &self.label_with_nul
    }

    /// The raw samples in the order taken. Each is the time of `calls_per_sample` calls.
    pub fn samples_ns(&self) -> &[u64] {
        &self.samples
    }

    /// Where the samples were taken.
    pub fn environment(&self) -> Environment {
        self.facts.tree()
    }

    pub(super) fn facts(&self) -> &Facts {
        &self.facts
    }

    /// The nearest-rank percentile of one call's time, for `q` from 0 to 100.
    pub fn percentile_ns(&self, q: f64) -> Result<f64> {
        if !(0.0..=100.0).contains(&q) {
            return Err(Error::invalid(format!("the percentile must be from 0 to 100, not {q}")));
        }
        Ok(self.per_call(stats::percentile(&self.sorted, q) as f64))
    }

    /// bench.py's seeded bootstrap interval on the median. `confidence` is in percent.
    pub fn median_ci_ns(&self, resamples: u32, confidence: f64, seed: u64) -> Result<(f64, f64)> {
        if !(confidence > 0.0 && confidence < 100.0) {
            let message = format!("the confidence must be above 0 and below 100, not {confidence}");
            return Err(Error::invalid(message));
        }
        if resamples == 0 {
            return Err(Error::invalid("the bootstrap needs at least 1 iteration"));
        }
        if resamples > MAX_RESAMPLES {
            return Err(Error::limit("the bootstrap takes at most 10 million iterations"));
        }
        let (low, high) =
            stats::bootstrap_median(&self.samples, resamples as usize, confidence, seed)?;
        Ok((self.per_call(low), self.per_call(high)))
    }

    /// The summary that reports print.
    pub fn stats(&self) -> Result<BenchStats> {
        let median_ns = self.percentile_ns(50.0)?;
        let (median_low_ns, median_high_ns) = self.reported_interval()?;
        let ops_per_second = if median_ns == 0.0 { 0.0 } else { 1e9 / median_ns };
        Ok(BenchStats {
            count: self.samples.len(),
            calls_per_sample: self.sampling.calls,
            bytes_per_call: self.sampling.bytes_per_call,
            median_ns,
            median_low_ns,
            median_high_ns,
            mean_ns: self.per_call(stats::mean(&self.samples)),
            stdev_ns: self.per_call(stats::stdev(&self.sorted)),
            ops_per_second,
            bytes_per_second: ops_per_second * self.sampling.bytes_per_call as f64,
            timed_out: self.sampling.timed_out,
            is_empty: self.sampling.is_empty,
            reserved: [0; _],
        })
    }

    pub(super) fn sampling(&self) -> Sampling {
        self.sampling
    }

    pub(super) fn sorted(&self) -> &[u64] {
        &self.sorted
    }

    pub(super) fn per_call(&self, sample_ns: f64) -> f64 {
        sample_ns / f64::from(self.sampling.calls)
    }

    fn reported_interval(&self) -> Result<(f64, f64)> {
        if let Some(&known) = self.interval.get() {
            return Ok(known);
        }
        let interval = if self.samples.len() < FEWEST_SAMPLES {
            (0.0, f64::INFINITY)
        } else if self.samples.len() > MAX_BOOTSTRAPPED_SAMPLES {
            let (low, high) = stats::median_interval(&self.sorted, 0.025).expect("over six");
            (self.per_call(low as f64), self.per_call(high as f64))
        } else {
            self.median_ci_ns(2000, 95.0, 0)?
        };
        Ok(*self.interval.get_or_init(|| interval))
    }
}
