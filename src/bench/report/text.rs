//! Results and comparisons as text.

use super::escape::printable;
use super::units::{byte_rate, op_rate, percent, ratio, time};
use crate::bench::environment::{is_loaded, load_and_cpus};
use crate::bench::result::BenchResult;
use crate::bench::stats::percentile;
use crate::bench::verdict::{BenchComparison, FEWEST_SAMPLES, Verdict, compare};
use crate::error::Result;

pub(super) const WHY_EMPTY: &str = "costs no more than an empty callback. Was its work optimised \
    away? Pass its result to lsimd_bench_keep, or give each call more to do.";
const CUT_SHORT: &str = ", stopped at the time limit";

const HISTOGRAM_ROWS: u64 = 6;
const HISTOGRAM_WIDTH: usize = 30;

/// A result's percentiles, rates, interval and histogram.
pub fn report(result: &BenchResult) -> Result<String> {
    let stats = result.stats()?;
    let at = |q| result.percentile_ns(q).map(time);
    let mut text = format!("{}  n={}", printable(result.label()), stats.count);
    if stats.timed_out {
        text += CUT_SHORT;
    }
    let interval = if stats.median_high_ns.is_finite() {
        format!("median 95% CI {} to {}", time(stats.median_low_ns), time(stats.median_high_ns))
    } else {
        "too few samples for an interval".into()
    };
    if stats.calls_per_sample > 1 {
        text +=
            &format!("  (batched: each sample is the mean of {} calls)", stats.calls_per_sample);
    }
    text += &format!(
        "\n  p50={}  p95={}  p99={}  max={}  [{interval}]\n  mean={}  stdev={}  {}",
        at(50.0)?,
        at(95.0)?,
        at(99.0)?,
        at(100.0)?,
        time(stats.mean_ns),
        time(stats.stdev_ns),
        op_rate(stats.ops_per_second),
    );
    if stats.bytes_per_call > 0 {
        text += &format!("  {}", byte_rate(stats.bytes_per_second));
    }
    if stats.is_empty {
        text += &format!("\n  note: it {WHY_EMPTY}");
    }
    let (load, cpus) = load_and_cpus(result.facts());
    Ok(text + "\n" + &histogram(result) + &load_warning(load, cpus))
}

/// Both reports, and what can be said of the two runs.
pub fn compare_report(a: &BenchResult, b: &BenchResult) -> Result<String> {
    let finding = finding(a, &printable(a.label()), b, &printable(b.label()))?;
    Ok(format!("{}{}{finding}", report(a)?, report(b)?))
}

pub(super) fn finding(
    a: &BenchResult,
    a_name: &str,
    b: &BenchResult,
    b_name: &str,
) -> Result<String> {
    let comparison = compare(a, b)?;
    let finding = if comparison.a_is_empty || comparison.b_is_empty {
        "no verdict: a side costs no more than an empty callback".into()
    } else if comparison.samples < FEWEST_SAMPLES {
        format!("inconclusive: too few samples (each side needs {FEWEST_SAMPLES})")
    } else if comparison.verdict == Verdict::Inconclusive {
        "the intervals overlap: no measurable difference".into()
    } else {
        format!(
            "these two runs differ: {b_name} took {}x the median time of {a_name}\n     \
             (the machine may have changed between them; a paired comparison judges the code)",
            ratio(comparison.ratio),
        )
    };
    Ok(format!("  -> {finding}\n"))
}

/// A paired comparison's verdict, and the figures behind it.
pub fn paired_report(comparison: &BenchComparison, a_label: &[u8], b_label: &[u8]) -> String {
    let c = comparison;
    let (a, b) = (printable(a_label), printable(b_label));
    let margin = percent(c.margin);
    let mut text = match c.verdict {
        Verdict::Faster => format!("{b} is faster than {a}: {}x the speed", ratio(1.0 / c.ratio)),
        Verdict::Slower => format!("{b} is slower than {a}: {}x the time", ratio(c.ratio)),
        Verdict::Equivalent => format!("{b} is equivalent to {a}, within {margin}"),
        Verdict::Inconclusive if c.a_is_empty || c.b_is_empty => {
            format!("{b} against {a} gets no verdict")
        }
        Verdict::Inconclusive => format!("{b} against {a} is inconclusive"),
    };
    text += "\n";
    if !(c.a_is_empty || c.b_is_empty) {
        let interval = if c.ratio_high.is_finite() {
            format!("95% CI {} to {}", ratio(c.ratio_low), ratio(c.ratio_high))
        } else {
            "too few pairs for an interval".into()
        };
        text += &format!("  time ratio {}  [{interval}]", ratio(c.ratio));
    }
    text += &format!("  pairs={}{}\n", c.samples, if c.timed_out { CUT_SHORT } else { "" });
    for (label, ns, mean_ns, calls, is_empty) in [
        (a, c.a_ns, c.a_mean_ns, c.a_calls_per_sample, c.a_is_empty),
        (b, c.b_ns, c.b_mean_ns, c.b_calls_per_sample, c.b_is_empty),
    ] {
        text += &format!("  {label}: {}  mean {}", time(ns), time(mean_ns));
        if c.bytes_per_call > 0 {
            text += &format!("  {}", byte_rate(c.bytes_per_call as f64 * 1e9 / ns));
        }
        if calls > 1 {
            text += &format!("  (batched: {calls} calls a sample)");
        }
        text += "\n";
        if is_empty {
            text += &format!("  note: {label} {WHY_EMPTY}\n");
        }
    }
    text + &load_warning(c.loadavg_1m, c.cpu_count as f64)
}

/// Even rows up to p99, so that one stall does not squash the rest, and a last row for the tail.
fn histogram(result: &BenchResult) -> String {
    let sorted = result.sorted();
    let (least, p99) = (sorted[0], percentile(sorted, 99.0));
    let step = (p99 - least).div_ceil(HISTOGRAM_ROWS).max(1);
    let mut bounds: Vec<u64> =
        (1..HISTOGRAM_ROWS).map(|row| least.saturating_add(row * step)).collect();
    bounds.retain(|&bound| bound < p99);
    bounds.extend([p99, sorted[sorted.len() - 1]]);
    bounds.dedup();

    let mut counted = 0;
    let rows: Vec<(u64, usize)> = (bounds.into_iter())
        .map(|bound| {
            let through = sorted.partition_point(|&sample| sample <= bound);
            (bound, through - std::mem::replace(&mut counted, through))
        })
        .collect();
    let tallest = rows.iter().map(|&(_, count)| count).max().unwrap_or(1);
    let row = |&(bound, count): &(u64, usize)| {
        let bar = "#".repeat((count * HISTOGRAM_WIDTH).div_ceil(tallest));
        let bound = time(result.per_call(bound as f64));
        format!("    <= {bound:>8} |{bar:<HISTOGRAM_WIDTH$} {count}\n")
    };
    rows.iter().map(row).collect()
}

pub(super) fn load_warning(load: f64, cpus: f64) -> String {
    if !is_loaded(load, cpus) {
        return String::new();
    }
    format!("  note: the machine was loaded (load {load:.2} on {cpus} CPUs)\n")
}
