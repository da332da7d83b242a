//! Workloads that mislead a naive harness, on a simulated clock and with the default options.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use super::paired::paired_by;
use super::simulated::Machine;
use super::stats::python_random;
use super::{BenchComparison, Options, Verdict, Workload, paired_report};
use crate::error::Result;

const SECOND: u64 = 1_000_000_000;

/// Each side's cost, by the number of its call.
type Cost<'a> = &'a dyn Fn(u64) -> u64;

/// Runs on a machine that drifts, jitters and, about 50 times a second, stalls for a millisecond.
fn on_noisy_machine(costs: [Cost<'_>; 2], options: Options<'_>) -> (BenchComparison, u64) {
    let machine = Machine::default();
    let random = RefCell::new(python_random(options.seed + 1));
    let draw = || f64::from(random.borrow_mut().next_u32()) / f64::from(u32::MAX);
    let [mut a, mut b] = costs.map(|cost| {
        let (mut call, machine) = (0, &machine);
        move || {
            call += 1;
            let drift = 1.0 + machine.now_ns() as f64 / 1e11;
            let ns = cost(call) as f64 * drift * (1.0 + draw() / 25.0);
            machine.spend(ns as u64 + if draw() < ns / 2e7 { 1_000_000 } else { 0 });
        }
    });
    (paired_by(machine.clock(), [&mut a, &mut b], options).unwrap(), machine.now_ns())
}

fn judged(a: Cost<'_>, b: Cost<'_>, seed: u64) -> BenchComparison {
    on_noisy_machine([a, b], Options { seed, ..Options::default() }).0
}

fn on_quiet_machine(
    machine: &Machine,
    a: &mut dyn Workload,
    b: &mut dyn Workload,
) -> BenchComparison {
    paired_by(machine.clock(), [a, b], Options::default()).unwrap()
}

#[track_caller]
fn assert_ratio(found: BenchComparison, truth: f64, verdict: Verdict) {
    assert!(found.verdict == verdict && (found.ratio / truth - 1.0).abs() < 0.06, "{found:#?}");
}

#[test]
fn stalls_and_drift_neither_fake_nor_hide_two_percent() {
    for seed in 0..8 {
        let options = Options { seed, ..Options::default() };
        let (same, spent_ns) = on_noisy_machine([&|_| 3000, &|_| 3000], options);
        assert!(same.verdict == Verdict::Equivalent && spent_ns < SECOND, "{same:#?}");
        assert_eq!(judged(&|_| 3000, &|_| 3060, seed).verdict, Verdict::Slower);
        assert_eq!(judged(&|_| 3060, &|_| 3000, seed).verdict, Verdict::Faster);
    }
}

#[test]
fn rare_slow_calls_count_however_calls_are_batched() {
    for period in [2, 4, 64, 100, 1000, 3000] {
        for (scale, calls_per_sample) in [(5, None), (1, None), (5, Some(1)), (5, Some(12))] {
            let b =
                |call: u64| scale * (270 + u64::from(call.is_multiple_of(period)) * 300 * period);
            let options = Options { calls_per_sample, ..Options::default() };
            let (found, _) = on_noisy_machine([&|_| scale * 300, &b], options);
            assert_eq!(found.verdict, Verdict::Slower, "1 in {period}: {found:#?}");
            assert!(period > 1000 || (1.7..2.1).contains(&found.ratio), "{found:#?}");
        }
    }
}

#[test]
fn the_same_slow_calls_on_both_sides_are_equivalent() {
    for period in [4, 64, 1000] {
        let with_slow_calls =
            |call: u64| 1500 + u64::from(call.is_multiple_of(period)) * 1500 * period;
        assert_ratio(judged(&with_slow_calls, &with_slow_calls, 0), 1.0, Verdict::Equivalent);
    }
}

#[test]
fn a_vector_that_grows_by_64_is_slower_than_one_that_doubles() {
    let doubling = |push: u64| 5 + if push.is_power_of_two() { push / 8 } else { 0 };
    let by_64 = |push: u64| 5 + if push.is_multiple_of(64) { 100_000 } else { 0 };
    let found = judged(&doubling, &by_64, 0);
    assert!(found.verdict == Verdict::Slower && found.ratio > 10.0, "{found:#?}");
}

#[test]
fn one_long_stall_changes_nothing() {
    let stalled = |call| if call == 20_000 { 300_000_000 } else { 3000 };
    assert_ratio(judged(&|_| 3000, &stalled, 0), 1.0, Verdict::Equivalent);
}

#[test]
fn neither_side_gains_from_the_stacks_position() {
    for period in [64, 4096] {
        let machine = Machine::default();
        let copy_to_stack = |deeper: usize| {
            let local = 0_u8;
            let address = std::ptr::from_ref(std::hint::black_box(&local)).addr() - deeper;
            machine.spend(if address % period < period / 2 { 6000 } else { 9000 });
        };
        let (a, b) = (&mut || copy_to_stack(0), &mut || copy_to_stack(period / 2));
        assert_ratio(on_quiet_machine(&machine, a, b), 1.0, Verdict::Equivalent);
    }
}

#[test]
fn neither_side_gains_from_evicting_the_other() {
    for calls_to_refill in [1_u64, 3, 20] {
        let (machine, cold_calls) = (Machine::default(), Cell::new(0));
        let mut sweep = || {
            cold_calls.set(calls_to_refill);
            machine.spend(100_000);
        };
        let mut chase = || {
            machine.spend(37_000 + 60_000 * cold_calls.get() / calls_to_refill);
            cold_calls.set(cold_calls.get().saturating_sub(1));
        };
        assert_ratio(on_quiet_machine(&machine, &mut sweep, &mut chase), 0.37, Verdict::Faster);
    }
}

/// A sort that is quick on keys that it has just seen, and notes each call's seed.
struct Sort<'a> {
    machine: &'a Machine,
    fresh_ns: u64,
    made: Vec<u64>,
    seen: Vec<u64>,
}

impl Workload for Sort<'_> {
    fn run(&mut self, calls: u32) {
        assert_eq!(self.made.len(), calls as usize);
        for seed in self.made.drain(..) {
            self.machine.spend(if self.seen.last() == Some(&seed) { 50 } else { self.fresh_ns });
            self.seen.push(seed);
        }
    }
    fn make_inputs(&mut self, seeds: &mut dyn ExactSizeIterator<Item = u64>) -> Result<()> {
        self.machine.spend(300 * seeds.len() as u64);
        self.made.extend(seeds);
        Ok(())
    }
    fn inputs_at_once(&self) -> Option<u32> {
        Some(5)
    }
}

#[test]
fn every_call_gets_fresh_input_and_both_sides_the_same() {
    let machine = Machine::default();
    let [mut radix, mut quick] =
        [200, 900].map(|fresh_ns| Sort { machine: &machine, fresh_ns, made: vec![], seen: vec![] });
    let found = on_quiet_machine(&machine, &mut radix, &mut quick);
    assert_ratio(found, 4.5, Verdict::Slower);
    assert!(found.a_calls_per_sample > 5 && radix.seen == quick.seen);
    radix.seen.sort_unstable();
    assert!(radix.seen.windows(2).all(|two| two[0] != two[1]));
}

/// Work that is quick unless its set-up came just before.
struct Restored<'a> {
    machine: &'a Machine,
    ns: u64,
    is_restored: bool,
}

impl Workload for Restored<'_> {
    fn run(&mut self, calls: u32) {
        for _ in 0..calls {
            self.machine.spend(if std::mem::take(&mut self.is_restored) { self.ns } else { 1 });
        }
    }
    fn set_up(&mut self) {
        self.machine.spend(40);
        self.is_restored = true;
    }
    fn needs_set_up(&self) -> bool {
        true
    }
}

#[test]
fn each_call_has_its_set_up_and_the_clock_hides_nothing() {
    for (costs, calls_per_sample) in [([6, 18], None), ([6, 18], Some(1)), ([900, 2700], Some(100))]
    {
        let machine = Machine::default();
        let [mut a, mut b] = costs.map(|ns| Restored { machine: &machine, ns, is_restored: false });
        let options = Options { calls_per_sample, ..Options::default() };
        let found = paired_by(machine.clock(), [&mut a, &mut b], options).unwrap();
        assert_ratio(found, 3.0, Verdict::Slower);
    }
}

#[test]
fn work_that_was_compiled_away_gets_no_verdict() {
    let machine = Machine::default();
    let found = on_quiet_machine(&machine, &mut || machine.spend(2500), &mut || {});
    assert_eq!(
        (found.verdict, found.a_is_empty, found.b_is_empty),
        (Verdict::Inconclusive, false, true)
    );
    let text = paired_report(&found, b"old", b"new");
    assert!(text.contains("new costs no more than an empty callback") && !text.contains("ratio"));
}

#[test]
fn slow_functions_get_the_pairs_that_a_verdict_needs() {
    let found = judged(&|_| 3 * SECOND / 10, &|_| 6 * SECOND / 10, 0);
    assert_ratio(found, 2.0, Verdict::Slower);
    assert_eq!(found.samples, 10);
}

#[test]
fn a_run_cut_short_says_so_and_has_no_interval() {
    let options = Options { time_limit: Some(Duration::from_secs(8)), ..Options::default() };
    let (found, spent_ns) = on_noisy_machine([&|_| 3 * SECOND / 10, &|_| 6 * SECOND / 10], options);
    assert!(found.timed_out && found.samples < 10 && spent_ns < 9 * SECOND);
    assert_eq!((found.verdict, found.ratio_high), (Verdict::Inconclusive, f64::INFINITY));
    assert!(paired_report(&found, b"a", b"b").contains("stopped at the time limit"));
}

#[test]
fn batches_suit_the_clocks_step() {
    for step in [10, 42, 100, 1000] {
        for (b_ns, verdict) in [(2500, Verdict::Equivalent), (2550, Verdict::Slower)] {
            let machine = Machine::default();
            let mut exact = machine.clock();
            let (mut a, mut b) = (|| machine.spend(2500), || machine.spend(b_ns));
            let found = paired_by(|| exact() / step * step, [&mut a, &mut b], Options::default());
            assert_ratio(found.unwrap(), 1.0, verdict);
        }
    }
}

#[test]
fn an_interval_across_the_margin_is_inconclusive() {
    let (found, spent_ns) = on_noisy_machine([&|_| 3000, &|_| 3015], Options::default());
    assert!(found.ratio_low < 1.005 && 1.005 < found.ratio_high && spent_ns < SECOND);
    assert_eq!(found.verdict, Verdict::Inconclusive);
}

#[test]
fn each_side_goes_first_about_half_the_time() {
    let (machine, order) = (Machine::default(), RefCell::new(Vec::new()));
    let work = |side| {
        order.borrow_mut().push(side);
        machine.spend(2000);
    };
    let options = Options { samples: Some(1500), warmup: Some(0), ..Options::default() };
    paired_by(machine.clock(), [&mut || work(0), &mut || work(1)], options).unwrap();
    let order = order.into_inner();
    assert!(order.len() == 3000 && order.chunks(2).all(|pair| pair[0] != pair[1]));
    assert!((680..820).contains(&order.iter().step_by(2).sum::<i32>()));
}

#[test]
fn batches_are_shared_by_close_sides_only() {
    let close = judged(&|_| 983, &|_| 985, 0);
    assert_eq!(close.a_calls_per_sample, close.b_calls_per_sample);
    let far = judged(&|_| 900, &|_| 400_000, 0);
    assert!(far.a_calls_per_sample > 1 && far.b_calls_per_sample == 1);
    assert_ratio(far, 400_000.0 / 900.0, Verdict::Slower);
}
