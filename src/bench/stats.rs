//! Statistics on slices. Pure, and every slice has at least one element.
//!
//! The harness never calls std's logarithms or powers: static links would then need `-lm`.

use rand_mt::Mt;

use crate::error::Result;
use crate::support::memory::reserved;

/// The nearest-rank percentile: the ceil(q * n / 100)-th smallest.
pub(super) fn percentile<T: Copy>(sorted: &[T], q: f64) -> T {
    let count = sorted.len() as f64;
    // 99.9 is not a double, so 99.9% of 1,000 lands a hair above 999. No real rank is that close.
    let rounding_error = count * 4.0 * f64::EPSILON;
    let rank = (q * count / 100.0 - rounding_error).ceil() as usize;
    sorted[rank.clamp(1, sorted.len()) - 1]
}

pub(super) fn mean(samples: &[u64]) -> f64 {
    samples.iter().map(|&sample| u128::from(sample)).sum::<u128>() as f64 / samples.len() as f64
}

/// The sample standard deviation, or 0 for one sample.
pub(super) fn stdev(sorted: &[u64]) -> f64 {
    // Counting from the smallest keeps the low bits of large, close samples.
    let offsets = sorted.iter().map(|&sample| (sample - sorted[0]) as f64);
    let mean = offsets.clone().sum::<f64>() / sorted.len() as f64;
    let squares: f64 = offsets.map(|offset| (offset - mean) * (offset - mean)).sum();
    (squares / (sorted.len() - 1).max(1) as f64).sqrt()
}

/// The generator of Python's `random.Random(seed)`.
pub(super) fn python_random(seed: u64) -> Mt {
    let words = [seed as u32, (seed >> 32) as u32];
    Mt::new_with_key(words.into_iter().take(if words[1] == 0 { 1 } else { 2 }))
}

/// The bootstrap interval on the median, draw for draw as bench.py makes it.
///
/// A resample is never sorted. It is a tally of how often each sample was drawn, and its median
/// is found by walking that tally in the samples' order of size.
pub(super) fn bootstrap_median(
    samples: &[u64],
    resamples: usize,
    confidence: f64,
    seed: u64,
) -> Result<(f64, f64)> {
    let count = u32::try_from(samples.len()).expect("MAX_SAMPLES fits 32 bits");
    let mut by_size = reserved(samples.len())?;
    by_size.extend(0..count);
    by_size.sort_unstable_by_key(|&index| samples[index as usize]);

    // Rejected draws are tallied too, past the samples: that saves an unpredictable branch.
    let spare_bits = count.leading_zeros();
    let draw_range = 1 << (u32::BITS - spare_bits);
    let mut tally = reserved(draw_range)?;
    let mut medians = reserved(resamples)?;
    let (mut random, mut draws) = (python_random(seed), [0; 256]);
    for _ in 0..resamples {
        tally.clear();
        tally.resize(draw_range, 0_u32);
        let mut missing = samples.len();
        while missing > 0 {
            // Drawing and tallying in turn would make each wait for the other's stores.
            let draws = &mut draws[..missing.min(256)];
            draws.fill_with(|| random.next_u32() >> spare_bits);
            draws.iter().for_each(|&draw| tally[draw as usize] += 1);
            missing -= draws.iter().filter(|&&draw| draw < count).count();
        }
        medians.push(tallied_median(samples, &by_size, &tally));
    }
    medians.sort_unstable_by(f64::total_cmp);
    let tail = (100.0 - confidence) / 2.0;
    Ok((percentile(&medians, tail), percentile(&medians, 100.0 - tail)))
}

fn tallied_median(samples: &[u64], by_size: &[u32], tally: &[u32]) -> f64 {
    let (mut walked, mut drawn) = (0, 0);
    let mut value_at = |rank: usize| {
        while drawn <= rank {
            drawn += tally[by_size[walked] as usize] as usize;
            walked += 1;
        }
        samples[by_size[walked - 1] as usize] as f64
    };
    (value_at((samples.len() - 1) / 2) + value_at(samples.len() / 2)) / 2.0
}

/// The two samples that hold the true median between them, whatever the distribution, but for
/// this risk on each side. With too few samples there are none.
pub(super) fn median_interval<T: Copy>(sorted: &[T], risk: f64) -> Option<(T, T)> {
    let count = sorted.len();
    // The number of samples under the median is binomial. Its terms are taken relative to the
    // middle one and outwards from it, since the outer ones are too small for a double.
    let terms = (0..=count / 2).rev().scan(1.0, |term: &mut f64, under| {
        let next = *term * under as f64 / (count - under + 1) as f64;
        Some((under, std::mem::replace(term, next)))
    });
    let mut terms = terms.take_while(|&(_, term)| term > 1e-30);
    let mut tail: f64 = terms.clone().map(|(_, term)| term).sum();
    let total = 2.0 * tail - if count.is_multiple_of(2) { 1.0 } else { 0.0 };
    let (dropped, _) = terms.find(|&(_, term)| {
        let is_rare = tail <= risk * total;
        tail -= term;
        is_rare
    })?;
    Some((sorted[dropped], sorted[count - 1 - dropped]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_percentile_in_hundredths_has_its_true_rank() {
        for count in [1, 2, 7, 100, 1000, 2000, 10_000, 99_999] {
            let ranks: Vec<u64> = (1..=count).collect();
            for hundredths in 0..=10_000 {
                let expected = (hundredths * count).div_ceil(10_000).max(1);
                assert_eq!(percentile(&ranks, hundredths as f64 / 100.0), expected);
            }
        }
    }

    #[test]
    fn order_statistic_ranks_are_the_binomial_ones() {
        let ranks = |count: u32| median_interval(&(1..=count).collect::<Vec<_>>(), 0.025);
        assert_eq!(ranks(1), None);
        assert_eq!(ranks(5), None);
        assert_eq!(ranks(6), Some((1, 6)));
        assert_eq!(ranks(10), Some((2, 9)));
        assert_eq!(ranks(100), Some((40, 61)));
        assert_eq!(ranks(1500), Some((712, 789)));
    }

    #[test]
    fn huge_samples_keep_their_spread() {
        let samples = [u64::MAX - 2, u64::MAX - 1, u64::MAX];
        assert_eq!(stdev(&samples), 1.0);
        assert_eq!(mean(&samples), u64::MAX as f64);
    }
}
