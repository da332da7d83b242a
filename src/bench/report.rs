//! Results and comparisons as text.

use super::environment::{is_loaded, load_and_cpus};
use super::result::BenchResult;
use super::stats::percentile;
use super::units::{byte_rate, op_rate, ratio, time};
use super::verdict::{BenchComparison, MIN_SAMPLES_TO_COMPARE, Verdict, compare};
use crate::error::Result;

const HISTOGRAM_ROWS: u64 = 6;
const HISTOGRAM_WIDTH: usize = 30;

/// A result's percentiles, rates, interval and histogram.
pub fn report(result: &BenchResult) -> Result<String> {
    let stats = result.stats()?;
    let at = |q| result.percentile_ns(q).map(time);
    let mut text = format!("{}  n={}", printable(result.label()), stats.count);
    if stats.calls_per_sample > 1 {
        text +=
            &format!("  (batched: each sample is the mean of {} calls)", stats.calls_per_sample);
    }
    text += &format!(
        "\n  p50={}  p95={}  p99={}  max={}  [median 95% CI {} to {}]\n  mean={}  stdev={}  {}",
        at(50.0)?,
        at(95.0)?,
        at(99.0)?,
        at(100.0)?,
        time(stats.median_low_ns),
        time(stats.median_high_ns),
        time(stats.mean_ns),
        time(stats.stdev_ns),
        op_rate(stats.ops_per_second),
    );
    if stats.bytes_per_call > 0 {
        text += &format!("  {}", byte_rate(stats.bytes_per_second));
    }
    let (load, cpus) = load_and_cpus(result.environment());
    Ok(text + "\n" + &histogram(result) + &load_warning(load, cpus))
}

/// Both reports, and what can be said of the two runs.
pub fn compare_report(a: &BenchResult, b: &BenchResult) -> Result<String> {
    let comparison = compare(a, b)?;
    let finding = if comparison.samples < MIN_SAMPLES_TO_COMPARE {
        format!("inconclusive: too few samples (each side needs {MIN_SAMPLES_TO_COMPARE})")
    } else if comparison.verdict == Verdict::Inconclusive {
        "the intervals overlap: no measurable difference".into()
    } else {
        format!(
            "these two runs differ: {} took {}x the median time of {}\n     \
             (the machine may have changed between them; a paired comparison judges the code)",
            printable(b.label()),
            ratio(comparison.ratio),
            printable(a.label()),
        )
    };
    Ok(format!("{}{}  -> {finding}\n", report(a)?, report(b)?))
}

/// A paired comparison's verdict, and the figures behind it.
pub fn paired_report(comparison: &BenchComparison, a_label: &[u8], b_label: &[u8]) -> String {
    let c = comparison;
    let (a, b) = (printable(a_label), printable(b_label));
    let margin = (c.margin * 1e6).round() / 1e4;
    let mut text = match c.verdict {
        Verdict::Faster => format!("{b} is faster than {a}: {}x the speed", ratio(1.0 / c.ratio)),
        Verdict::Slower => format!("{b} is slower than {a}: {}x the time", ratio(c.ratio)),
        Verdict::Equivalent => format!("{b} is equivalent to {a}, within {margin}%"),
        Verdict::Inconclusive => format!("{b} against {a} is inconclusive"),
    };
    text += &format!("\n  time ratio {}", ratio(c.ratio));
    text += &if c.ratio_high.is_finite() {
        format!("  [95% CI {} to {}]", ratio(c.ratio_low), ratio(c.ratio_high))
    } else {
        "  [too few pairs for an interval]".into()
    };
    let cut_short = if c.timed_out { ", stopped at the time limit" } else { "" };
    text += &format!("  pairs={}{cut_short}\n", c.samples);
    for (label, ns, calls) in [(a, c.a_ns, c.a_calls_per_sample), (b, c.b_ns, c.b_calls_per_sample)]
    {
        text += &format!("  {label}: {}", time(ns));
        if c.bytes_per_call > 0 {
            text += &format!("  {}", byte_rate(c.bytes_per_call as f64 * 1e9 / ns));
        }
        if calls > 1 {
            text += &format!("  (batched: {calls} calls a sample)");
        }
        text += "\n";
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

fn load_warning(load: f64, cpus: f64) -> String {
    if !is_loaded(load, cpus) {
        return String::new();
    }
    format!("  note: the machine was loaded (load {load:.2} on {cpus} CPUs)\n")
}

/// A label may come from a file, and must not steer the terminal or forge a line.
fn printable(label: &[u8]) -> String {
    let escaped = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.into() };
    String::from_utf8_lossy(label).chars().map(escaped).collect()
}
