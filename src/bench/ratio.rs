//! The ratio of two sides' total cost, with its interval.
//!
//! A mean follows every outside stall, and a median misses rare slow calls. So the median is
//! taken of single pairs, then of sums of 4, of 16 and so on. Slow calls that keep coming show in
//! nearly every long sum, and a stall in only one.

use super::stats::{median_interval, percentile};
use super::verdict::Verdict;
use crate::error::Result;
use crate::support::memory::reserved;

/// The chance of missing the median on one side.
const USUAL_RISK: f64 = 0.005;
/// The same, for overruling a finer scale, which many scales have the chance to do.
const OVERRULING_RISK: f64 = 0.0005;
const FEWEST_SUMS: usize = 12;
const BLOCKS_IN_TOTALS: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Ratio {
    pub value: f64,
    /// 0 without an interval.
    pub low: f64,
    /// Infinite without an interval.
    pub high: f64,
}

impl Ratio {
    /// The median of independent ratios, of which there is at least one.
    pub fn median_of(ratios: &mut [f64]) -> Self {
        ratios.sort_unstable_by(f64::total_cmp);
        Self::of_sorted(ratios, USUAL_RISK)
    }

    fn of_sorted(ratios: &[f64], risk: f64) -> Self {
        // Six or seven still give 95%.
        let interval = median_interval(ratios, risk).or_else(|| median_interval(ratios, 0.025));
        let (low, high) = interval.unwrap_or((0.0, f64::INFINITY));
        Self { value: percentile(ratios, 50.0), low, high }
    }

    pub fn without_interval(self) -> Self {
        Self { low: 0.0, high: f64::INFINITY, ..self }
    }

    pub fn verdict(self, margin: f64) -> Verdict {
        if self.high < 1.0 - margin {
            Verdict::Faster
        } else if self.low > 1.0 + margin {
            Verdict::Slower
        } else if self.low >= 1.0 - margin && self.high <= 1.0 + margin {
            Verdict::Equivalent
        } else {
            Verdict::Inconclusive
        }
    }

    pub fn widened(self, factor: f64) -> Self {
        Self { low: self.low / factor, high: self.high * factor, ..self }
    }

    pub fn is_clear_of(self, other: Self) -> bool {
        self.low > other.high || self.high < other.low
    }
}

/// Two sides' samples. Those of one index were taken together, and there is at least one pair.
#[derive(Clone, Copy)]
pub(super) struct Pairs<'a> {
    pub samples: [&'a [u64]; 2],
    pub calls_per_sample: [u32; 2],
    /// A turn's samples are not independent, so they are only ever taken as a sum.
    pub samples_per_turn: usize,
    pub step_ns: u64,
}

impl Pairs<'_> {
    /// The second side's cost over the first's.
    pub fn ratio(self, margin: f64) -> Result<Ratio> {
        let mut length = self.samples_per_turn;
        let (mut best, _) = self.by_sums_of(length)?;
        while self.samples[0].len() / length / 4 >= FEWEST_SUMS {
            length *= 4;
            let (coarser, surely) = self.by_sums_of(length)?;
            let is_narrower = coarser.high / coarser.low < best.high / best.low;
            if is_narrower || surely.widened(1.0 + margin).is_clear_of(best) {
                best = coarser;
            }
        }
        Ok(best)
    }

    /// Sets a ratio against the plain totals, which hold slow calls too rare for any sum. Also
    /// gives whether the two disagree, so that more samples would help.
    pub fn checked_by_totals(self, ratio: Ratio, margin: f64) -> (Ratio, bool) {
        let length = self.samples[0].len().div_ceil(BLOCKS_IN_TOTALS);
        let blocks = || self.sums_of(length);
        let [a, b] = blocks().fold([0.0; 2], |[a, b], block| [a + block[0], b + block[1]]);
        let totals = b / a;
        let nearest = totals.min(ratio.high).max(ratio.low);
        let gap = (totals / nearest).max(nearest / totals) - 1.0;
        if gap <= margin {
            return (ratio, false);
        }
        // The gap's size against its lumpiness. If it comes from k like events this is about the
        // root of k. One stall gives 1, however long, and chance passes 3.3 once in a thousand.
        let scatter = |r: f64| blocks().map(|[a, b]| (b - r * a) * (b - r * a)).sum::<f64>().sqrt();
        let evidence = (b - nearest * a).abs() / scatter(nearest);
        if evidence > 3.3 {
            let exact = Ratio { value: totals, low: totals, high: totals };
            (exact.widened(1.0 + 2.75 * scatter(totals) / b), false)
        } else if evidence > 1.3 && gap > 0.05 {
            (Ratio { low: ratio.low.min(totals), high: ratio.high.max(totals), ..ratio }, true)
        } else {
            (ratio, gap > 0.02)
        }
    }

    /// The usual interval, and the one fit to overrule another.
    fn by_sums_of(self, length: usize) -> Result<(Ratio, Ratio)> {
        let count = (self.samples[0].len() / length).max(1);
        let (mut ratios, mut shorter) = (reserved(count)?, reserved(count)?);
        for [a, b] in self.sums_of(length).take(count) {
            ratios.push(b / a);
            let [a_calls, b_calls] = self.calls_per_sample.map(f64::from);
            shorter.push((a * a_calls).min(b * b_calls));
        }
        ratios.sort_unstable_by(f64::total_cmp);
        // A clock that moves in steps rounds a median, and its whole interval, by half of one.
        let typical_ns = *shorter.select_nth_unstable_by(count / 2, f64::total_cmp).1;
        let blur = 1.0 + self.step_ns as f64 / 2.0 / typical_ns;
        let at = |risk| Ratio::of_sorted(&ratios, risk).widened(blur);
        Ok((at(USUAL_RISK), at(OVERRULING_RISK)))
    }

    /// Never 0, and divided by the calls in a sample.
    pub fn sums_of(self, length: usize) -> impl Iterator<Item = [f64; 2]> {
        let [a, b] = [0, 1].map(|side| {
            self.samples[side].chunks(length).map(move |samples| {
                let sum: f64 = samples.iter().map(|&ns| ns as f64).sum();
                sum.max(1.0) / f64::from(self.calls_per_sample[side])
            })
        });
        a.zip(b).map(Into::into)
    }
}
