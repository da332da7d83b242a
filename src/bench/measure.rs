//! Timing one workload.

use std::time::Duration;

use super::environment::environment;
use super::result::{BenchResult, SampleUnit};
use super::sampler::{Batch, Options, Plan, Sampler, Workload, monotonic_clock};
use crate::error::Result;

const DEFAULTS: Plan = Plan { samples: 1000, warmup: 100, time_limit: Duration::MAX };

/// Warms `work` up, then samples it.
pub fn measure(
    label: impl AsRef<[u8]>,
    work: &mut dyn Workload,
    options: Options<'_>,
) -> Result<BenchResult> {
    measure_by(monotonic_clock(), label.as_ref(), work, options)
}

fn measure_by(
    clock: impl FnMut() -> u64,
    label: &[u8],
    work: &mut dyn Workload,
    options: Options<'_>,
) -> Result<BenchResult> {
    let bytes_per_call = options.bytes_per_call;
    let mut sampler = Sampler::new(clock, options, DEFAULTS)?;
    let [Batch { calls, .. }] = sampler.warm_up(&mut [&mut *work]);
    let samples = sampler.collect(|sampler| sampler.time(work, calls))?;
    BenchResult::new(label, samples, SampleUnit { calls, bytes_per_call }, environment())
}

#[cfg(test)]
mod tests {
    use super::*;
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
        assert_eq!(result.samples_ns(), [2000 + CLOCK_COST_NS; 1000]);
        assert_eq!(calls, 1100);
    }

    #[test]
    fn short_calls_are_batched_to_about_five_microseconds() {
        for cost in [1, 4, 50, 900] {
            let machine = Machine::default();
            let result = run(&machine, &mut || machine.spend(cost), Options::default());
            assert!((4000..6000).contains(&result.samples_ns()[0]), "{cost} ns");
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
        assert_eq!(result.samples_ns(), [100 + CLOCK_COST_NS; 1000]);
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
}
