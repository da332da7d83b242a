//! A suite's table, before it is laid out.

use std::cmp::Ordering;

use super::escape::printable;
use super::units::{amount, counter, rate, ratio, rounded, time};
use crate::bench::outcome::{Finding, Gate, Outcome, Row};
use crate::bench::verdict::Verdict;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holds {
    /// The caller's own words.
    Names,
    Numbers,
    /// With the caller's own unit.
    Rates,
    Verdicts,
}

/// Makes a cell from a row, and from the first of its group if that is another.
type Cell = fn(&Row, Option<&Row>) -> String;

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub heading: &'static str,
    pub holds: Holds,
    cell: Cell,
}

const fn column(heading: &'static str, holds: Holds, cell: Cell) -> Column {
    Column { heading, holds, cell }
}

const NAME: Column = column("benchmark", Holds::Names, |row, _| label(row));
const VERDICT: Column = column("verdict", Holds::Verdicts, |row, _| verdict(row));
const RATIO: Column = column("time ratio", Holds::Numbers, |row, _| match row.finding {
    Finding::Ratio(found, _) => ratio(found.value),
    _ => String::new(),
});
const INTERVAL: Column = column("interval", Holds::Numbers, |row, _| match row.finding {
    Finding::Ratio(found, _) if found.high.is_infinite() => "too few processes".into(),
    Finding::Ratio(found, _) => format!("{} to {}", ratio(found.low), ratio(found.high)),
    _ => String::new(),
});
const CALLS: Column = column("calls", Holds::Numbers, |row, first| {
    rounded(&amount(first.unwrap_or(row).calls().min(row.calls())))
});
const RATE: Column = column("rate", Holds::Rates, |row, _| rate_of(row));
const COUNTERS: Column = column("counters", Holds::Names, |row, first| {
    counters(row, first.filter(|first| first.place.is_baseline))
});

const OF_VARIANTS: &[Column] = &[
    NAME,
    column("median", Holds::Numbers, |row, _| time(row.percentile_ns(50.0))),
    column("+/-", Holds::Numbers, |row, _| {
        row.median_error.map_or(String::new(), |error| format!("{:.1}%", 100.0 * error))
    }),
    column("p99", Holds::Numbers, |row, _| time(row.percentile_ns(99.0))),
    column("mean", Holds::Numbers, |row, _| time(row.mean_ns())),
    RATE,
    COUNTERS,
    CALLS,
    RATIO,
    INTERVAL,
    VERDICT,
];
const WITH_BASELINE: &[Column] = &[
    NAME,
    VERDICT,
    RATIO,
    INTERVAL,
    CALLS,
    column("mean was", Holds::Numbers, |_, first| {
        first.map_or(String::new(), |first| time(first.mean_ns()))
    }),
    column("mean", Holds::Numbers, |row, _| time(row.mean_ns())),
    column("median", Holds::Numbers, |row, _| time(row.percentile_ns(50.0))),
    RATE,
    COUNTERS,
];

pub(super) struct Line<'a> {
    pub row: &'a Row,
    pub cells: Vec<String>,
}

/// Columns with nothing in them are left out.
pub(super) struct Table<'a> {
    pub columns: Vec<Column>,
    /// Against a baseline, one for each comparison with the worst first. Otherwise one for each row.
    pub lines: Vec<Line<'a>>,
    /// Those that are the same as in the baseline.
    pub unchanged: Vec<Line<'a>>,
}

impl<'a> Table<'a> {
    pub fn of(outcome: &'a Outcome) -> Self {
        let with_first = |rows: &'a Vec<Row>| {
            rows.iter().enumerate().map(|(at, row)| (row, (at > 0).then(|| &rows[0])))
        };
        let mut rows: Vec<_> = outcome
            .groups
            .iter()
            .flat_map(with_first)
            .filter(|(row, _)| !row.place.is_baseline)
            .collect();
        let has_baseline = outcome.has_baseline();
        if has_baseline {
            rows.sort_by(|(a, _), (b, _)| worst_first(a, b));
        }
        let is_used = |column: &Column| {
            rows.iter().any(|&(row, first)| !(column.cell)(row, first).is_empty())
        };
        let columns: Vec<_> = if has_baseline { WITH_BASELINE } else { OF_VARIANTS }
            .iter()
            .copied()
            .filter(is_used)
            .collect();
        let line = |(row, first)| Line {
            row,
            cells: columns.iter().map(|column| (column.cell)(row, first)).collect(),
        };
        let (unchanged, lines): (Vec<_>, Vec<_>) =
            rows.into_iter().partition(|&(row, first)| is_unchanged(row, first));
        let [lines, unchanged] =
            [lines, unchanged].map(|rows| rows.into_iter().map(line).collect());
        Self { columns, lines, unchanged }
    }

    pub fn headings(&self) -> Vec<String> {
        self.columns.iter().map(|column| column.heading.into()).collect()
    }
}

pub(super) fn worst_first(a: &Row, b: &Row) -> Ordering {
    let gate = |row: &Row| row.gate.map(|(gate, _)| gate);
    let value =
        |row: &Row| if let Finding::Ratio(found, _) = row.finding { found.value } else { 0.0 };
    gate(b).cmp(&gate(a)).then(value(b).total_cmp(&value(a)))
}

fn is_unchanged(row: &Row, first: Option<&Row>) -> bool {
    let is_same = match row.finding {
        Finding::Ratio(_, Verdict::Equivalent) => row.gate.is_none() || row.is(Gate::Passed),
        Finding::Ratio(_, Verdict::Inconclusive) => row.is(Gate::Passed),
        _ => false,
    };
    is_same
        && first.is_some_and(|first| {
            first.place.is_baseline && first.place.counters == row.place.counters
        })
}

pub(super) fn label(row: &Row) -> String {
    printable(row.place.label().as_bytes())
}

pub(super) fn rate_of(row: &Row) -> String {
    row.rate().map_or(String::new(), |(per_second, unit)| rate(per_second, unit))
}

pub(super) fn counters(row: &Row, baseline: Option<&Row>) -> String {
    let one = |(name, &value): (&String, &f64)| {
        let old = baseline
            .and_then(|baseline| baseline.place.counters.get(name))
            .filter(|&&old| old != value);
        let old = old.map_or(String::new(), |&old| format!(" (was {})", counter(old)));
        format!("{}={}{old}", printable(name.as_bytes()), counter(value))
    };
    row.place.counters.iter().map(one).collect::<Vec<_>>().join(", ")
}

/// Under a gate, that comes first.
pub(super) fn verdict(row: &Row) -> String {
    let found = match row.finding {
        Finding::Reference => "",
        Finding::Ratio(_, Verdict::Faster) => "faster",
        Finding::Ratio(_, Verdict::Slower) => "slower",
        Finding::Ratio(_, Verdict::Equivalent) => "equivalent",
        Finding::Ratio(found, _) if found.high.is_finite() => "undecided",
        _ => "none",
    };
    match row.gate.map(|(gate, _)| gate) {
        Some(Gate::Failed) => "FAILED".into(),
        Some(Gate::Unjudged) => "NOT JUDGED".into(),
        Some(Gate::Undecided) => "undecided".into(),
        Some(Gate::Passed) if matches!(found, "faster" | "slower") => format!("passed, {found}"),
        Some(Gate::Passed) => "passed".into(),
        None => found.into(),
    }
}
