//! Timing one workload.

use super::clock::wall_clock;
use super::environment::environment;
use super::facts::Facts;
use super::limits::check_label;
use super::local::Local;
use super::result::{BenchResult, Sampling};
use super::sampler::{Sampler, Sides};
use super::verdict::is_empty_work;
use super::workload::{Options, Workload};
use crate::error::Result;

const DEFAULT_SAMPLES: usize = 1000;
const DEFAULT_WARMUP: usize = 100;

/// Warms `work` up, then samples it.
pub fn measure(
    label: impl AsRef<[u8]>,
    work: &mut dyn Workload,
    options: Options<'_>,
) -> Result<BenchResult> {
    measure_by(wall_clock(), label.as_ref(), work, options)
}

fn measure_by(
    clock: impl FnMut() -> u64,
    label: &[u8],
    work: &mut dyn Workload,
    options: Options<'_>,
) -> Result<BenchResult> {
    options.check()?;
    check_label(label)?;
    let wanted = options.samples.unwrap_or(DEFAULT_SAMPLES);
    let limit_ns = options.limit_ns().unwrap_or(u64::MAX);
    let mut side = Local::new(clock, [work], options.seed, options.progress);
    let mut sampler = Sampler::new(1, options.seed);

    let warmup = options.warmup.unwrap_or(DEFAULT_WARMUP);
    let floor_ns = sampler.floor_ns(&mut side, 0)?;
    sampler.reserve(wanted)?;
    sampler.warm_up(&mut side, warmup, limit_ns / 5)?;
    sampler.calibrate(&mut side, options.calls_per_sample, warmup > 0, limit_ns / 5)?;
    while sampler.count() == 0 || sampler.count() < wanted && side.elapsed_ns() < limit_ns {
        sampler.take_round(&mut side, 1)?;
        let by_time = side.elapsed_ns() as f64 / limit_ns as f64;
        side.set_fraction_done(by_time.max(sampler.count() as f64 / wanted as f64));
    }

    let (samples, calls) = (sampler.samples.swap_remove(0), sampler.paces[0].calls_per_sample);
    let sampling = Sampling {
        calls,
        bytes_per_call: options.bytes_per_call,
        timed_out: samples.len() < wanted,
        is_empty: is_empty_work(&samples, calls, floor_ns),
    };
    BenchResult::new(label, samples, sampling, Facts::new(environment())?)
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::bench::report;
    use crate::bench::simulated::{CLOCK_COST_NS, Machine};

    fn run(machine: &Machine, work: &mut dyn Workload, options: Options<'_>) -> BenchResult {
        measure_by(machine.clock(), b"", work, options).unwrap()
    }

    #[test]
    fn warm_up_stays_out_of_the_samples() {
        let machine = Machine::default();
        let mut calls = 0;
        let mut cold_at_first = || {
            calls += 1;
            machine.spend(if calls <= 100 { 90_000 } else { 2000 });
        };
        let result = run(&machine, &mut cold_at_first, Options::default());
        assert_eq!(result.samples_ns(), [2000; 1000]);
    }

    #[test]
    fn short_calls_are_batched_to_suit_the_clock() {
        for cost in [1, 4, 50, 600] {
            let machine = Machine::default();
            let result = run(&machine, &mut || machine.spend(cost), Options::default());
            assert!((180..240).contains(&(result.samples_ns()[0] / CLOCK_COST_NS)), "{cost} ns");
            assert!((result.percentile_ns(50.0).unwrap() / cost as f64 - 1.0).abs() < 0.005);
        }
    }

    #[test]
    fn set_up_is_untimed_and_precedes_every_call() {
        struct Sorting<'a>(&'a Machine, bool);
        impl Workload for Sorting<'_> {
            fn run(&mut self, calls: u32) {
                assert!(calls == 1 && std::mem::take(&mut self.1));
                self.0.spend(100);
            }
            fn set_up(&mut self) {
                self.1 = true;
                self.0.spend(77_777);
            }
            fn needs_set_up(&self) -> bool {
                true
            }
        }
        let machine = Machine::default();
        let result = run(&machine, &mut Sorting(&machine, false), Options::default());
        assert_eq!(result.samples_ns(), [100; 1000]);
        let batched = Options { calls_per_sample: Some(7), ..Options::default() };
        assert_eq!(run(&machine, &mut Sorting(&machine, false), batched).samples_ns(), [700; 1000]);
    }

    #[test]
    fn progress_rises_and_the_time_limit_holds() {
        let machine = Machine::default();
        let mut fractions = Vec::new();
        let options = Options {
            time_limit: Some(Duration::from_secs(2)),
            progress: Some(&mut |fraction| fractions.push(fraction)),
            ..Options::default()
        };
        let result = run(&machine, &mut || machine.spend(100_000_000), options);
        assert_eq!(result.samples_ns().len(), 16);
        assert_eq!(fractions.len(), 9);
        assert!(fractions.is_sorted() && fractions[8] < 1.0);
    }

    #[test]
    fn a_run_cut_short_says_so_and_has_no_interval() {
        let machine = Machine::default();
        let options = Options { time_limit: Some(Duration::from_secs(1)), ..Options::default() };
        let result = run(&machine, &mut || machine.spend(300_000_000), options);
        let stats = result.stats().unwrap();
        assert_eq!((stats.count, stats.timed_out, stats.median_high_ns), (3, true, f64::INFINITY));
        let text = report(&result).unwrap();
        assert!(text.contains("stopped at the time limit") && !text.contains("CI"), "{text}");
    }
}
