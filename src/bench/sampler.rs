//! Taking samples: the options, the clock, warm-up, and batching of short calls.

use std::time::{Duration, Instant};

use super::result::check_sample_count;
use crate::error::{Error, Result};
use crate::memory::reserved;

/// Shorter calls are batched, because reading the clock would be a large part of their time.
const SHORT_CALL_NS: f64 = 1000.0;
const BATCH_NS: f64 = 5000.0;
const MAX_BATCH: f64 = 1e6;
const PROGRESS_PERIOD_NS: u64 = 200_000_000;

/// The work to time. Any `FnMut()` is one.
pub trait Workload {
    /// Does the work `calls` times.
    fn run(&mut self, calls: u32);

    /// Runs, untimed, before each sample and each warm-up call.
    fn set_up(&mut self) {}

    /// True keeps calls from being batched, so that each gets its own set-up.
    fn needs_set_up(&self) -> bool {
        false
    }
}

impl<F: FnMut()> Workload for F {
    fn run(&mut self, calls: u32) {
        for _ in 0..calls {
            self();
        }
    }
}

/// How to sample. `None` takes the default, given as for `measure` and for `paired`.
#[derive(Default)]
pub struct Options<'a> {
    /// 1,000 samples; 1,500 pairs.
    pub samples: Option<usize>,
    /// 100 untimed calls; 200 of each side. `Some(0)` also turns automatic batching off.
    pub warmup: Option<usize>,
    /// 1, or about 5 µs of calls when one takes under 1 µs.
    pub calls_per_sample: Option<u32>,
    /// When not 0, reports show bytes a second.
    pub bytes_per_call: u64,
    /// No limit; 5 seconds. At least one sample is taken.
    pub time_limit: Option<Duration>,
    /// Paired only: differences within this fraction count as none. 0.005.
    pub margin: Option<f64>,
    /// Paired only: seeds the order within the pairs.
    pub seed: u64,
    /// Told the fraction done, between samples, about five times a second.
    pub progress: Option<&'a mut dyn FnMut(f64)>,
}

/// The defaults that differ between `measure` and `paired`.
pub(super) struct Plan {
    pub samples: usize,
    pub warmup: usize,
    pub time_limit: Duration,
}

/// What warm-up learned of a workload.
#[derive(Clone, Copy)]
pub(super) struct Batch {
    /// The calls to time in one sample.
    pub calls: u32,
    /// A rough time for one call, or NaN where `calls` is not ours to choose.
    pub call_ns: f64,
}

/// Nanoseconds since the call.
pub(super) fn monotonic_clock() -> impl FnMut() -> u64 {
    let start = Instant::now();
    move || start.elapsed().as_nanos() as u64
}

pub(super) struct Sampler<'a, Clock> {
    clock: Clock,
    samples: usize,
    warmup: usize,
    calls_per_sample: Option<u32>,
    limit_ns: u64,
    progress: Option<&'a mut dyn FnMut(f64)>,
    next_progress_ns: u64,
    /// The clock's last reading.
    elapsed_ns: u64,
}

impl<'a, Clock: FnMut() -> u64> Sampler<'a, Clock> {
    pub fn new(clock: Clock, options: Options<'a>, defaults: Plan) -> Result<Self> {
        let samples = options.samples.unwrap_or(defaults.samples);
        check_sample_count(samples)?;
        if options.calls_per_sample == Some(0) {
            return Err(Error::invalid("a sample needs at least 1 call"));
        }
        let limit = options.time_limit.unwrap_or(defaults.time_limit);
        Ok(Self {
            clock,
            samples,
            warmup: options.warmup.unwrap_or(defaults.warmup),
            calls_per_sample: options.calls_per_sample,
            limit_ns: u64::try_from(limit.as_nanos()).unwrap_or(u64::MAX),
            progress: options.progress,
            next_progress_ns: PROGRESS_PERIOD_NS,
            elapsed_ns: 0,
        })
    }

    /// Never inlined, so that both sides of a pair run through the very same instructions.
    #[inline(never)]
    pub fn time(&mut self, work: &mut dyn Workload, calls: u32) -> u64 {
        work.set_up();
        let start = (self.clock)();
        work.run(calls);
        self.elapsed_ns = (self.clock)();
        self.elapsed_ns - start
    }

    /// Warms the sides up in turn, and sizes each one's samples.
    pub fn warm_up<const N: usize>(&mut self, sides: &mut [&mut dyn Workload; N]) -> [Batch; N] {
        const REMEMBERED: usize = 15;
        let mut recent = [[0; REMEMBERED]; N];
        let mut rounds = 0;
        while rounds < self.warmup && self.elapsed_ns <= self.limit_ns / 5 {
            for (work, times) in sides.iter_mut().zip(&mut recent) {
                times[rounds % REMEMBERED] = self.time(*work, 1);
            }
            rounds += 1;
            self.report_progress(0);
        }
        std::array::from_fn(|side| match self.calls_per_sample {
            Some(calls) => Batch { calls, call_ns: f64::NAN },
            None if rounds == 0 || sides[side].needs_set_up() => {
                Batch { calls: 1, call_ns: f64::NAN }
            }
            None => {
                self.size_batch(sides[side], median(&mut recent[side][..rounds.min(REMEMBERED)]))
            }
        })
    }

    /// A short call's time is mostly the clock's, so the estimate is refined with trial batches.
    fn size_batch(&mut self, work: &mut dyn Workload, single_call_ns: u64) -> Batch {
        let (mut calls, mut batch_ns) = (1, single_call_ns as f64);
        for _ in 0..8 {
            let call_ns = batch_ns / f64::from(calls);
            if call_ns >= SHORT_CALL_NS {
                return Batch { calls: 1, call_ns };
            }
            if (batch_ns / BATCH_NS - 1.0).abs() < 0.2 {
                break;
            }
            let growth = (BATCH_NS / batch_ns).min(10.0);
            calls = (f64::from(calls) * growth).round().clamp(1.0, MAX_BATCH) as u32;
            batch_ns = median(&mut [(); 3].map(|()| self.time(work, calls))) as f64;
        }
        Batch { calls, call_ns: batch_ns / f64::from(calls) }
    }

    /// Takes samples until there are enough or time is up. It allocates only before the first.
    pub fn collect<T>(&mut self, mut take: impl FnMut(&mut Self) -> T) -> Result<Vec<T>> {
        let mut taken = reserved(self.samples)?;
        loop {
            taken.push(take(self));
            if taken.len() == self.samples || self.elapsed_ns >= self.limit_ns {
                return Ok(taken);
            }
            self.report_progress(taken.len());
        }
    }

    pub fn samples_wanted(&self) -> usize {
        self.samples
    }

    fn report_progress(&mut self, taken: usize) {
        if let Some(progress) = &mut self.progress
            && self.elapsed_ns >= self.next_progress_ns
        {
            let by_time = self.elapsed_ns as f64 / self.limit_ns as f64;
            progress((taken as f64 / self.samples as f64).max(by_time).min(1.0));
            self.next_progress_ns = self.elapsed_ns + PROGRESS_PERIOD_NS;
        }
    }
}

fn median(times: &mut [u64]) -> u64 {
    *times.select_nth_unstable(times.len() / 2).1
}
