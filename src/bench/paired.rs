//! Comparing two workloads in pairs, so that drift in the machine's speed hits both alike.

use super::clock::{Clock, stall_free_clock};
use super::host;
use super::local::Local;
use super::ratio::{Pairs, Ratio};
use super::sampler::{Sampler, Sides};
use super::stats::{mean, percentile};
use super::verdict::{BenchComparison, FEWEST_SAMPLES, Verdict, is_empty_work};
use super::workload::{Options, Workload};
use crate::error::Result;
use crate::support::memory::copied;

const DEFAULT_WARMUP: usize = 200;
const DEFAULT_MARGIN: f64 = 0.005;
const SECOND: u64 = 1_000_000_000;
const USUAL_LIMIT_NS: u64 = 5 * SECOND;

/// Enough to meet one slow call in 1,000 twenty times.
const USUAL_PAIRS: usize = 20_480;

/// Times `a` and `b` in pairs, each in random order, and judges b's total cost against a's.
pub fn paired(
    a: &mut dyn Workload,
    b: &mut dyn Workload,
    options: Options<'_>,
) -> Result<BenchComparison> {
    paired_by(stall_free_clock(), [a, b], options)
}

/// When to stop sampling.
struct Budget {
    pairs: Option<usize>,
    limit_ns: Option<u64>,
}

impl Budget {
    /// Without a limit from the caller, slow work gets the pairs that an interval needs.
    fn is_spent(&self, pairs: usize, elapsed_ns: u64, is_in_doubt: bool) -> bool {
        match self.limit_ns {
            Some(limit) => elapsed_ns >= limit,
            None if pairs < FEWEST_SAMPLES => false,
            None if pairs < 4 * FEWEST_SAMPLES && is_in_doubt => elapsed_ns >= 60 * SECOND,
            None => elapsed_ns >= USUAL_LIMIT_NS,
        }
    }

    /// Work of up to 100 µs has its verdict within a second.
    fn has_enough(&self, pairs: usize, elapsed_ns: u64, is_in_doubt: bool) -> bool {
        let patience = if is_in_doubt { SECOND / 5 * 4 } else { SECOND / 5 * 2 };
        self.pairs.is_none() && pairs >= 1500 && elapsed_ns >= patience
    }
}

pub(super) fn paired_by(
    clock: impl Clock,
    works: [&mut dyn Workload; 2],
    options: Options<'_>,
) -> Result<BenchComparison> {
    options.check()?;
    let margin = options.margin.unwrap_or(DEFAULT_MARGIN);
    let budget = Budget { pairs: options.samples, limit_ns: options.limit_ns() };
    let limit_ns = budget.limit_ns.unwrap_or(USUAL_LIMIT_NS);
    let mut sides = Local::new(clock, works, options.seed, options.progress);
    let mut sampler = Sampler::new(2, options.seed);

    let warmup = options.warmup.unwrap_or(DEFAULT_WARMUP);
    sampler.warm_up(&mut sides, warmup, limit_ns / 10)?;
    sampler.calibrate(&mut sides, options.calls_per_sample, warmup > 0, limit_ns / 5)?;
    let floors = [sampler.floor_ns(&mut sides, 0)?, sampler.floor_ns(&mut sides, 1)?];

    let (mut wanted, mut is_in_doubt) = (budget.pairs.unwrap_or(USUAL_PAIRS), false);
    // A long lead-in is worth as many samples, as long as the turns stay many.
    let most = (wanted as u64).min(limit_ns / 10 / sampler.round_ns().max(1)) / 100;
    let turn = sampler.longest_lead_in().min(most as u32).max(1) as usize;
    loop {
        sampler.reserve(wanted)?;
        let must_stop = |pairs, now, is_in_doubt| {
            budget.is_spent(pairs, now, is_in_doubt) || budget.has_enough(pairs, now, is_in_doubt)
        };
        loop {
            sampler.take_round(&mut sides, turn.min(wanted - sampler.count()) as u32)?;
            let (pairs, now) = (sampler.count(), sides.elapsed_ns());
            if pairs == wanted || must_stop(pairs, now, is_in_doubt) {
                break;
            }
            sides.set_fraction_done(f64::max(
                pairs as f64 / wanted as f64,
                now as f64 / limit_ns as f64,
            ));
        }
        let (pairs, now) = (sampler.count(), sides.elapsed_ns());
        let timed_out = pairs < wanted && !budget.has_enough(pairs, now, is_in_doubt);
        let mut found;
        (found, is_in_doubt) = judge(&sampler, turn, sides.step_ns(), floors, margin, timed_out)?;
        if !is_in_doubt || budget.pairs.is_some() || must_stop(pairs, now, true) {
            found.bytes_per_call = options.bytes_per_call;
            return Ok(found);
        }
        wanted = 2 * pairs;
    }
}

/// The comparison, and whether more pairs might change it.
fn judge(
    sampler: &Sampler,
    samples_per_turn: usize,
    step_ns: u64,
    floors: [f64; 2],
    margin: f64,
    timed_out: bool,
) -> Result<(BenchComparison, bool)> {
    let samples = [&sampler.samples[0][..], &sampler.samples[1][..]];
    let calls = [0, 1].map(|side| sampler.paces[side].calls_per_sample);
    let pairs = Pairs { samples, calls_per_sample: calls, samples_per_turn, step_ns };
    let (mut ratio, totals_disagree) = pairs.checked_by_totals(pairs.ratio(margin)?, margin);

    let mut medians = [0.0; 2];
    for side in 0..2 {
        let mut sorted = copied(samples[side])?;
        sorted.sort_unstable();
        medians[side] = percentile(&sorted, 50.0) as f64 / f64::from(calls[side]);
    }
    let means = [0, 1].map(|side| mean(samples[side]) / f64::from(calls[side]));
    let is_empty = [0, 1].map(|side| is_empty_work(samples[side], calls[side], floors[side]));
    let has_empty_side = is_empty.contains(&true);
    if has_empty_side || timed_out && sampler.count() < FEWEST_SAMPLES {
        ratio = ratio.without_interval();
    }
    let (Ratio { value, low, high }, verdict) = (ratio, ratio.verdict(margin));
    let comparison = BenchComparison {
        verdict,
        ratio: value,
        ratio_low: low,
        ratio_high: high,
        margin,
        a_ns: medians[0],
        b_ns: medians[1],
        samples: sampler.count(),
        a_calls_per_sample: calls[0],
        b_calls_per_sample: calls[1],
        bytes_per_call: 0,
        loadavg_1m: host::load_average().unwrap_or(0.0),
        cpu_count: host::cpu_count().unwrap_or(0),
        timed_out,
        a_is_empty: is_empty[0],
        b_is_empty: is_empty[1],
        a_mean_ns: means[0],
        b_mean_ns: means[1],
    };
    Ok((comparison, !has_empty_side && (totals_disagree || verdict == Verdict::Inconclusive)))
}
