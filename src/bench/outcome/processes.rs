//! The ratio of total costs over many processes.
//!
//! Where code and data fall in memory differs from one process to the next, and can outweigh all
//! noise within one. So each process gives one ratio, and the interval is on their median. Two
//! costs hide from a median: processes that are slow, and rare slow calls. Each is looked for in the
//! totals, always without the worst process, which the machine may have disturbed.

use std::ops::Range;

use crate::bench::ratio::{Pairs, Ratio};
use crate::bench::result::BenchResult;
use crate::bench::stats::{median_interval, percentile};
use crate::error::Result;
use crate::support::memory::copied;

/// A total this far outside the interval is worth more samples.
const NOTABLE: f64 = 0.02;
const FEWEST_FOR_TOTALS: usize = 8;

/// Why more processes might change a ratio, though its interval is narrow.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::bench) struct Doubt {
    /// One process stands apart. It may be the first of many.
    pub has_odd_process: bool,
    /// Some calls were far slower than the rest, so processes should live longer.
    pub has_rare_calls: bool,
}

struct Process {
    ratio: f64,
    /// The first side's median.
    typical_ns: f64,
    /// The second side's total as that ratio would have it, and what it was above that.
    expected_ns: f64,
    excess_ns: f64,
    /// The sum of the squares of each turn's excess.
    squares: f64,
}

pub(in crate::bench) fn across_processes(
    pairs: Pairs<'_>,
    process_samples: &[usize],
    margin: f64,
) -> Result<(Ratio, Doubt)> {
    let of_range = |range: Range<usize>| {
        Process::of(
            Pairs { samples: pairs.samples.map(|samples| &samples[range.clone()]), ..pairs },
            margin,
        )
    };
    let mut processes = ranges(process_samples).map(of_range).collect::<Result<Vec<_>>>()?;
    processes.sort_unstable_by(|a, b| a.ratio.total_cmp(&b.ratio));
    let usual = with_slow_processes(&processes);
    let (ratio, has_rare_calls) = with_rare_calls(usual, &mut processes, margin);
    let has_odd_process = has_rare_calls || gap(total(&processes), usual) > NOTABLE;
    Ok((ratio, Doubt { has_odd_process, has_rare_calls }))
}

impl Process {
    fn of(pairs: Pairs<'_>, margin: f64) -> Result<Self> {
        let (ratio, typical_ns) = (pairs.ratio(margin)?.value, median(pairs.samples[0])?.max(1.0));
        let mut process =
            Self { ratio, typical_ns, expected_ns: 0.0, excess_ns: 0.0, squares: 0.0 };
        for [a, b] in pairs.sums_of(pairs.samples_per_turn) {
            let excess = b - ratio * a;
            process.expected_ns += ratio * a;
            process.excess_ns += excess;
            process.squares += excess * excess;
        }
        Ok(process)
    }
}

fn sum(processes: &[Process], figure: impl Fn(&Process) -> f64) -> f64 {
    processes.iter().map(figure).sum()
}

/// The ratio of the two sides' costs, had each process made the same number of usual calls.
fn total(processes: &[Process]) -> f64 {
    sum(processes, |process| process.ratio * process.typical_ns)
        / sum(processes, |process| process.typical_ns)
}

/// How far a value lies outside an interval, as a fraction.
fn gap(value: f64, interval: Ratio) -> f64 {
    (value / interval.high).max(interval.low / value).max(1.0) - 1.0
}

/// The processes are in the order of their ratios.
fn with_slow_processes(processes: &[Process]) -> Ratio {
    let median =
        Ratio::median_of(&mut processes.iter().map(|process| process.ratio).collect::<Vec<_>>());
    if processes.len() < FEWEST_FOR_TOTALS {
        return median;
    }
    let totals = trimmed_total(&processes[1..processes.len() - 1]);
    if totals.is_clear_of(median) || totals.high - totals.low < median.high - median.low {
        totals
    } else if gap(totals.value, median) > NOTABLE {
        Ratio { low: totals.low.min(median.low), high: totals.high.max(median.high), ..totals }
    } else {
        median
    }
}

/// Yuen's 99% interval. The process that was dropped at each end counts as its neighbour.
fn trimmed_total(kept: &[Process]) -> Ratio {
    let (value, count, ends) = (total(kept), kept.len() as f64, [&kept[0], &kept[kept.len() - 1]]);
    let squares: f64 = kept
        .iter()
        .chain(ends)
        .map(|process| (process.ratio - value) * process.typical_ns)
        .map(|off| off * off)
        .sum();
    let error = (squares * count / (count - 1.0)).sqrt() / sum(kept, |process| process.typical_ns);
    // Within 3% of Student's t, from 5 degrees of freedom up.
    let reach = (2.58 + 6.8 / (count - 1.0)) * error;
    Ratio { value, low: (value - reach).max(ends[0].ratio.min(value)), high: value + reach }
}

/// Also gives whether there are signs of rare calls that do not yet prove them.
fn with_rare_calls(usual: Ratio, processes: &mut [Process], margin: f64) -> (Ratio, bool) {
    let factor = |processes: &[Process]| {
        1.0 + sum(processes, |process| process.excess_ns)
            / sum(processes, |process| process.expected_ns)
    };
    let size = |factor: f64| factor.max(1.0 / factor) - 1.0;
    let of_all = factor(processes);
    processes.sort_unstable_by(|a, b| a.excess_ns.total_cmp(&b.excess_ns));
    let others = if of_all > 1.0 { &processes[..processes.len() - 1] } else { &processes[1..] };
    if others.is_empty() {
        return (usual, false);
    }
    // If the excess comes from k like events, its size over its scatter is the root of k. One stall
    // gives 1, however long, and chance passes 3.3 once in a thousand.
    let (excess, scatter) =
        (sum(others, |process| process.excess_ns), sum(others, |process| process.squares).sqrt());
    let (factor, evidence) = (factor(others), excess.abs() / scatter);
    let scaled =
        Ratio { value: usual.value * factor, low: usual.low * factor, high: usual.high * factor };
    if size(factor) > margin && evidence > 3.3 {
        (
            scaled.widened(
                1.0 + 2.75 * scatter
                    / sum(others, |process| process.expected_ns + process.excess_ns),
            ),
            false,
        )
    } else if size(factor) > 0.05 && evidence > 1.3 {
        (Ratio { low: usual.low.min(scaled.low), high: usual.high.max(scaled.high), ..usual }, true)
    } else {
        (usual, size(of_all) > 1.5 * NOTABLE)
    }
}

fn median(samples: &[u64]) -> Result<f64> {
    Ok(*copied(samples)?.select_nth_unstable((samples.len() - 1) / 2).1 as f64)
}

/// At 95%, so that one process of nine does not set it.
pub(super) fn median_error(result: &BenchResult, process_samples: &[usize]) -> Result<Option<f64>> {
    let mut medians = ranges(process_samples)
        .map(|range| median(&result.samples_ns()[range]))
        .collect::<Result<Vec<_>>>()?;
    medians.sort_unstable_by(f64::total_cmp);
    let overall = percentile(result.sorted(), 50.0).max(1) as f64;
    let interval = (!medians.is_empty()).then(|| median_interval(&medians, 0.025)).flatten();
    Ok(interval.map(|(low, high)| (high - overall).max(overall - low) / overall))
}

fn ranges(lengths: &[usize]) -> impl Iterator<Item = Range<usize>> {
    lengths.iter().scan(0, |end, length| {
        *end += length;
        Some(*end - length..*end)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::outcome::Gate;
    use crate::bench::verdict::Verdict;

    /// Processes that are each perfectly steady, at these times against 10,000 ns. Then `change` has
    /// its way with the samples.
    fn judged(times: &[u64], change: impl Fn(&mut [u64])) -> (Ratio, Doubt) {
        let mut b: Vec<_> = times.iter().flat_map(|&ns| [ns; 500]).collect();
        change(&mut b);
        let a = vec![10_000; b.len()];
        let pairs = Pairs {
            samples: [&a, &b],
            calls_per_sample: [1, 1],
            samples_per_turn: 10,
            step_ns: 20,
        };
        across_processes(pairs, &vec![500; times.len()], 0.01).unwrap()
    }

    fn gate(slow: usize, all: usize, ns: u64) -> Gate {
        let times: Vec<_> =
            (0..all).map(|process| if process < slow { ns } else { 10_000 }).collect();
        Gate::of(judged(&times, |_| {}).0, 0.03)
    }

    #[test]
    fn what_placement_changes_between_processes_gets_no_verdict() {
        let verdict = |times: &[u64]| judged(times, |_| {}).0.verdict(0.01);
        let either_way = [10_900, 9300, 10_800, 10_700, 9400, 10_900, 10_600, 9200, 10_800];
        assert_eq!(verdict(&either_way), Verdict::Inconclusive);
        assert_eq!(verdict(&either_way.map(|ns| ns + 1000)), Verdict::Slower);
        assert_eq!(verdict(&[20_000; 5]), Verdict::Inconclusive);
    }

    #[test]
    fn slow_processes_count_but_one_does_not() {
        assert_eq!(
            [gate(22, 45, 30_000), gate(15, 45, 30_000), gate(10, 45, 30_000)],
            [Gate::Failed; 3]
        );
        assert_eq!([gate(5, 45, 30_000), gate(2, 45, 30_000)], [Gate::Unjudged, Gate::Undecided]);
        assert_eq!([gate(1, 15, 30_000), gate(1, 15, 10_000_000)], [Gate::Passed; 2]);
    }

    #[test]
    fn rare_calls_count_but_one_stall_does_not() {
        let with_events = |count| {
            judged(&[10_000; 15], |b| {
                b.iter_mut().step_by(500).take(count).for_each(|ns| *ns += 5_000_000)
            })
        };
        assert_eq!(
            [1, 6, 15].map(|count| Gate::of(with_events(count).0, 0.03)),
            [Gate::Passed, Gate::Unjudged, Gate::Failed]
        );
        assert_eq!(
            [0, 1, 6, 15].map(|count| with_events(count).1.has_rare_calls),
            [false, true, true, false]
        );
        assert!((with_events(15).0.value - 2.0).abs() < 0.01);
        let (partly_disturbed, _) = judged(&[10_000; 15], |b| b[..200].fill(90_000));
        assert_eq!(Gate::of(partly_disturbed, 0.03), Gate::Passed);
    }

    #[test]
    fn one_slow_process_of_nine_leaves_the_median_sure() {
        let samples = [10_000, 10_010, 10_020, 10_030, 10_040, 10_050, 10_055, 10_060, 19_300];
        let result = BenchResult::from_samples("", &samples).unwrap();
        assert!(median_error(&result, &[1; 9]).unwrap().unwrap() < 0.006);
    }
}
