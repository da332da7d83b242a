//! Comparing two workloads in pairs, so that drift in the machine's speed hits both alike.

use std::time::Duration;

use super::host;
use super::sampler::{Options, Plan, Sampler, Workload, monotonic_clock};
use super::stats::{order_statistic_interval, percentile, python_random};
use super::verdict::{BenchComparison, Verdict};
use crate::error::{Error, Result};
use crate::memory::reserved;

const DEFAULTS: Plan = Plan { samples: 1500, warmup: 200, time_limit: Duration::from_secs(5) };
const DEFAULT_MARGIN: f64 = 0.005;

/// In shorter samples the clock's own cost hides a difference of the margin's size.
const SHORTEST_TELLING_SAMPLE_NS: f64 = 500.0;

/// Times `a` and `b` in pairs, each in random order, and judges the median of b's time over a's.
/// Give both the same input: separate buffers alone can differ by more than the margin.
pub fn paired(
    a: &mut dyn Workload,
    b: &mut dyn Workload,
    options: Options<'_>,
) -> Result<BenchComparison> {
    paired_by(monotonic_clock(), [a, b], options)
}

fn paired_by(
    clock: impl FnMut() -> u64,
    mut sides: [&mut dyn Workload; 2],
    options: Options<'_>,
) -> Result<BenchComparison> {
    let margin = options.margin.unwrap_or(DEFAULT_MARGIN);
    if !(margin > 0.0 && margin < 1.0) {
        return Err(Error::invalid(format!("the margin must be between 0 and 1, not {margin}")));
    }
    let bytes_per_call = options.bytes_per_call;
    let mut random = python_random(options.seed);
    let mut sampler = Sampler::new(clock, options, DEFAULTS)?;
    let [a, b] = sampler.warm_up(&mut sides);
    // Sides of similar speed get the same batch, so that the clock's cost weighs on both alike.
    let calls = if (0.5..=2.0).contains(&(a.call_ns / b.call_ns)) {
        [a.calls.max(b.calls); 2]
    } else {
        [a.calls, b.calls]
    };
    let pairs = sampler.collect(|sampler| {
        let first = (random.next_u32() >> 31) as usize;
        let mut pair = [0; 2];
        for side in [first, 1 - first] {
            pair[side] = sampler.time(sides[side], calls[side]);
        }
        pair
    })?;

    let per_call = |pair: &[u64; 2], side: usize| pair[side].max(1) as f64 / f64::from(calls[side]);
    let times =
        [sorted_by(&pairs, |pair| pair[0] as f64)?, sorted_by(&pairs, |pair| pair[1] as f64)?];
    let [a_sample_ns, b_sample_ns] = times.each_ref().map(|times| percentile(times, 50.0).max(1.0));
    let ratios = sorted_by(&pairs, |pair| per_call(pair, 1) / per_call(pair, 0))?;
    let (low, high) = order_statistic_interval(&ratios).unwrap_or((0.0, f64::INFINITY));
    // A clock that moves in steps rounds the median, and its whole interval, by up to half of one.
    let shorter_sample_ns = a_sample_ns.min(b_sample_ns);
    let blur = 1.0 + clock_step(&times) / 2.0 / shorter_sample_ns;
    let (low, high) = (low / blur, high * blur);
    let verdict = if high < 1.0 - margin {
        Verdict::Faster
    } else if low > 1.0 + margin {
        Verdict::Slower
    } else if low >= 1.0 - margin
        && high <= 1.0 + margin
        && shorter_sample_ns >= SHORTEST_TELLING_SAMPLE_NS
    {
        Verdict::Equivalent
    } else {
        Verdict::Inconclusive
    };
    Ok(BenchComparison {
        verdict,
        ratio: percentile(&ratios, 50.0),
        ratio_low: low,
        ratio_high: high,
        margin,
        a_ns: a_sample_ns / f64::from(calls[0]),
        b_ns: b_sample_ns / f64::from(calls[1]),
        samples: pairs.len(),
        a_calls_per_sample: calls[0],
        b_calls_per_sample: calls[1],
        bytes_per_call,
        loadavg_1m: host::load_average().unwrap_or(0.0),
        cpu_count: host::cpu_count().unwrap_or(0),
        timed_out: pairs.len() < sampler.samples_wanted(),
    })
}

/// The least gap between a side's times. Gaps of 1 ns may be a step's own rounding.
fn clock_step(sorted_times: &[Vec<f64>; 2]) -> f64 {
    let gaps = sorted_times.iter().flat_map(|times| times.windows(2).map(|two| two[1] - two[0]));
    gaps.filter(|&gap| gap > 1.0).min_by(f64::total_cmp).unwrap_or(0.0)
}

fn sorted_by(pairs: &[[u64; 2]], value: impl Fn(&[u64; 2]) -> f64) -> Result<Vec<f64>> {
    let mut values = reserved(pairs.len())?;
    values.extend(pairs.iter().map(value));
    values.sort_unstable_by(f64::total_cmp);
    Ok(values)
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;
    use crate::bench::simulated::Machine;

    /// Runs sides of the given costs on a machine that slows steadily, jitters, and stalls.
    fn on_noisy_machine(a_ns: f64, b_ns: f64, seed: u64) -> BenchComparison {
        let machine = Machine::default();
        let random = RefCell::new(python_random(seed));
        let work = |ns: f64| {
            let draw = f64::from(random.borrow_mut().next_u32()) / f64::from(u32::MAX);
            let drift = 1.0 + machine.now_ns() as f64 / 5e7;
            machine.spend((ns * drift * if draw > 0.98 { 9.0 } else { 1.0 + draw / 25.0 }) as u64);
        };
        let options = Options { seed, ..Options::default() };
        paired_by(machine.clock(), [&mut || work(a_ns), &mut || work(b_ns)], options).unwrap()
    }

    fn on_quiet_machine(a_ns: u64, b_ns: u64, options: Options<'_>) -> (BenchComparison, u64) {
        let machine = Machine::default();
        let (mut a, mut b) = (|| machine.spend(a_ns), || machine.spend(b_ns));
        (paired_by(machine.clock(), [&mut a, &mut b], options).unwrap(), machine.now_ns())
    }

    #[test]
    fn noise_and_drift_neither_fake_nor_hide_two_percent() {
        for seed in 0..50 {
            assert_eq!(on_noisy_machine(3000.0, 3000.0, seed).verdict, Verdict::Equivalent);
            assert_eq!(on_noisy_machine(3000.0, 3060.0, seed).verdict, Verdict::Slower);
            assert_eq!(on_noisy_machine(3060.0, 3000.0, seed).verdict, Verdict::Faster);
        }
    }

    #[test]
    fn an_interval_across_the_margin_is_inconclusive() {
        let comparison = on_noisy_machine(3000.0, 3015.0, 1);
        assert!(comparison.ratio_low < 1.005 && 1.005 < comparison.ratio_high);
        assert_eq!(comparison.verdict, Verdict::Inconclusive);
    }

    #[test]
    fn each_side_goes_first_about_half_the_time() {
        let machine = Machine::default();
        let order = RefCell::new(Vec::new());
        let work = |side| {
            order.borrow_mut().push(side);
            machine.spend(2000);
        };
        paired_by(machine.clock(), [&mut || work(0), &mut || work(1)], Options::default()).unwrap();
        let order = order.into_inner();
        assert_eq!(order.len(), 2 * (200 + 1500));
        assert!(order.chunks(2).all(|pair| pair[0] != pair[1]));
        assert!((680..820).contains(&order[400..].iter().step_by(2).sum::<i32>()));
    }

    #[test]
    fn batches_are_shared_by_close_sides_only() {
        let (close, _) = on_quiet_machine(983, 985, Options::default());
        assert_eq!(close.a_calls_per_sample, close.b_calls_per_sample);
        assert_eq!(close.verdict, Verdict::Equivalent);
        for a_ns in [4, 900] {
            let (far, _) = on_quiet_machine(a_ns, 400_000, Options::default());
            assert_eq!(far.b_calls_per_sample, 1);
            assert!((far.ratio * a_ns as f64 / 400_000.0 - 1.0).abs() < 0.005);
        }
    }

    #[test]
    fn slow_callbacks_stop_at_the_time_limit() {
        let (comparison, spent_ns) = on_quiet_machine(20_000_000, 40_000_000, Options::default());
        assert!(comparison.timed_out && spent_ns < 5_100_000_000);
        assert_eq!(comparison.verdict, Verdict::Slower);
    }

    #[test]
    fn too_few_pairs_are_inconclusive() {
        let (comparison, _) = on_quiet_machine(1_000_000_000, 9_000_000_000, Options::default());
        assert_eq!((comparison.samples, comparison.verdict), (1, Verdict::Inconclusive));
    }

    #[test]
    fn a_stepping_clock_never_gives_a_wrong_verdict() {
        for (a_ns, b_ns, wrong) in [(541, 545, Verdict::Equivalent), (1231, 1237, Verdict::Slower)]
        {
            let machine = Machine::default();
            let mut exact = machine.clock();
            let (mut a, mut b) = (|| machine.spend(a_ns), || machine.spend(b_ns));
            let options = Options { calls_per_sample: Some(1), ..Options::default() };
            let found = paired_by(|| exact() / 10 * 10, [&mut a, &mut b], options).unwrap();
            assert_ne!(found.verdict, wrong);
            assert!((found.ratio_low..found.ratio_high).contains(&(b_ns as f64 / a_ns as f64)));
        }
    }

    #[test]
    fn samples_too_short_for_the_clock_are_never_equivalent() {
        let options = Options { calls_per_sample: Some(1), ..Options::default() };
        assert_eq!(on_quiet_machine(3, 3, options).0.verdict, Verdict::Inconclusive);
    }
}
