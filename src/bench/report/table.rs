//! A suite's table and the notes under it, as plain text and as Markdown.

use super::escape::{in_markdown, printable};
use super::text::{WHY_EMPTY, load_warning};
use super::units::{byte_rate, percent, ratio, time};
use crate::bench::environment::load_and_cpus;
use crate::bench::stats::mean;
use crate::bench::suite::{Finding, Gate, Outcome, Row};
use crate::bench::verdict::Verdict;

const HEADINGS: [&str; 10] = [
    "benchmark",
    "median",
    "+/-",
    "p99",
    "mean",
    "bytes/s",
    "time ratio",
    "interval",
    "verdict",
    "gate",
];

/// Only the first column holds names. Columns with nothing in them are left out.
pub(super) struct Table {
    pub headings: Vec<String>,
    pub is_numeric: Vec<bool>,
    /// The cells of each row of each group.
    pub groups: Vec<Vec<Vec<String>>>,
}

/// A sentence, and the names that follow it.
pub(super) struct Note(pub String, pub Vec<String>);

impl Table {
    pub fn of(outcome: &Outcome) -> Self {
        let all: Vec<Vec<_>> =
            outcome.groups.iter().map(|rows| rows.iter().map(cells).collect()).collect();
        let is_used = |&column: &usize| {
            column == 0 || all.iter().flatten().any(|row| !row[column].is_empty())
        };
        let used: Vec<_> = (0..HEADINGS.len()).filter(is_used).collect();
        let kept = |row: &[String; 10]| used.iter().map(|&column| row[column].clone()).collect();
        Self {
            headings: kept(&HEADINGS.map(String::from)),
            is_numeric: used.iter().map(|column| (1..=7).contains(column)).collect(),
            groups: all.iter().map(|rows| rows.iter().map(kept).collect()).collect(),
        }
    }
}

pub(super) fn label(row: &Row) -> String {
    printable(row.place.label().as_bytes())
}

pub(super) fn mean_ns(row: &Row) -> f64 {
    row.result.per_call(mean(row.result.samples_ns()))
}

fn cells(row: &Row) -> [String; 10] {
    let (median_ns, bytes) = (row.percentile_ns(50.0), row.result.sampling().bytes_per_call);
    let (value, interval, verdict) = match row.finding {
        Finding::Reference => (String::new(), String::new(), ""),
        Finding::NoWork => (String::new(), String::new(), "none"),
        Finding::Ratio(found, _) if found.high.is_infinite() => {
            (ratio(found.value), "too few processes".into(), "none")
        }
        Finding::Ratio(found, verdict) => {
            let verdict = match verdict {
                Verdict::Faster => "faster",
                Verdict::Slower => "slower",
                Verdict::Equivalent => "equivalent",
                Verdict::Inconclusive => "undecided",
            };
            (ratio(found.value), format!("{} to {}", ratio(found.low), ratio(found.high)), verdict)
        }
    };
    let gate = row.gate.map_or("", |gate| match gate {
        Gate::Passed => "passed",
        Gate::Undecided => "undecided",
        Gate::Unjudged => "NOT JUDGED",
        Gate::Failed => "FAILED",
    });
    let has_rate = bytes > 0 && median_ns > 0.0 && !row.is_empty();
    [
        label(row),
        time(median_ns),
        row.median_error.map_or(String::new(), |error| format!("{:.1}%", 100.0 * error)),
        time(row.percentile_ns(99.0)),
        time(mean_ns(row)),
        if has_rate { byte_rate(bytes as f64 * 1e9 / median_ns) } else { String::new() },
        value,
        interval,
        verdict.into(),
        gate.into(),
    ]
}

pub(super) fn notes(outcome: &Outcome) -> Vec<Note> {
    let named = |is_meant: &dyn Fn(&Row) -> bool| {
        outcome.rows().filter(|row| is_meant(row)).map(label).collect()
    };
    let listed = |names: &[String]| names.iter().map(|name| printable(name.as_bytes())).collect();
    let mut notes = vec![
        Note("Only in this build:".into(), listed(&outcome.unmatched.only_new)),
        Note("Only in the baseline:".into(), listed(&outcome.unmatched.only_baseline)),
        Note("Stopped at the time limit:".into(), named(&|row| row.result.sampling().timed_out)),
        Note(format!("Each of these {WHY_EMPTY} No verdict:"), named(&Row::is_empty)),
    ];
    let most = outcome.fail_above.map(percent).unwrap_or_default();
    for (gate, sentence) in [
        (Gate::Undecided, format!("Undecided, with an interval on both sides of {most} slower:")),
        (Gate::Unjudged, "Could not be judged:".into()),
        (
            Gate::Failed,
            format!("The gate failed. Shown to be over {most} slower than the baseline:"),
        ),
    ] {
        notes.push(Note(sentence, named(&|row| row.gate == Some(gate))));
    }
    notes.retain(|Note(_, names)| !names.is_empty());
    if outcome.fail_above.is_some() && outcome.exit_status() == 0 {
        let sentence = format!("The gate passed: nothing is shown to be over {most} slower.");
        notes.push(Note(sentence, Vec::new()));
    }

    let facts = outcome.groups[0][0].result.facts();
    let (load, cpus) = load_and_cpus(facts);
    let warning = load_warning(load, cpus);
    let machine = ["processor", "platform", "backend"].map(|key| facts.get::<String>(key));
    let machine: Vec<_> =
        machine.into_iter().flatten().map(|fact| printable(fact.as_bytes())).collect();
    let mut context = vec![Note("Machine:".into(), machine)];
    context.retain(|Note(_, facts)| !facts.is_empty());
    context.extend((!warning.is_empty()).then(|| Note(warning.trim().into(), Vec::new())));
    if outcome.rows().any(|row| row.result.sampling().calls > 1) {
        let sentence = "Short calls are batched, and their percentiles are those of the batches.";
        context.push(Note(sentence.into(), Vec::new()));
    }
    context.into_iter().chain(notes).collect()
}

impl Note {
    pub fn text(&self, escaped: impl Fn(&str) -> String) -> String {
        let names: Vec<_> = self.1.iter().map(|name| escaped(name)).collect();
        format!("{} {}", self.0, names.join(", ")).trim_end().into()
    }
}

pub(in crate::bench) fn plain_table(outcome: &Outcome) -> String {
    let table = Table::of(outcome);
    let rows = || table.groups.iter().flatten().chain([&table.headings]);
    // One long name must not pad every line.
    let width = |column: usize| rows().map(|row| row[column].chars().count().min(100)).max();
    let widths: Vec<_> = (0..table.headings.len()).filter_map(width).collect();
    let line = |row: &Vec<String>| {
        let padded =
            row.iter().zip(&widths).zip(&table.is_numeric).map(|((cell, &width), &is_numeric)| {
                if is_numeric { format!("{cell:>width$}") } else { format!("{cell:<width$}") }
            });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    let gap = if table.groups.iter().any(|rows| rows.len() > 1) { "\n" } else { "" };
    let groups: Vec<String> =
        table.groups.iter().map(|rows| rows.iter().map(line).collect()).collect();
    let notes: String = notes(outcome).iter().map(|note| note.text(str::to_owned) + "\n").collect();
    line(&table.headings) + &groups.join(gap) + "\n" + &notes
}

pub(in crate::bench) fn markdown(outcome: &Outcome) -> String {
    let table = Table::of(outcome);
    let line = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
    let rule =
        table.is_numeric.iter().map(|&is_numeric| if is_numeric { "---:" } else { "---" }.into());
    let mut text = line(&table.headings) + &line(&rule.collect::<Vec<_>>());
    for mut row in table.groups.into_iter().flatten() {
        row[0] = in_markdown(&row[0]);
        text += &line(&row);
    }
    notes(outcome).iter().fold(text, |text, note| text + "\n" + &note.text(in_markdown) + "\n")
}
