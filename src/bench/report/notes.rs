//! The sentences before and after a suite's table.

use super::escape::printable;
use super::table::{label, verdict, worst_first};
use super::text::{WHY_EMPTY, load_warning};
use super::units::percent;
use crate::bench::environment::load_and_cpus;
use crate::bench::outcome::{Broken, Finding, Gate, Outcome, Row};

/// The table has the rest.
const MOST_NAMES: usize = 5;

/// A sentence, and the caller's own words that follow it.
pub(super) struct Note(String, Vec<String>);

impl Note {
    fn plain(sentence: impl Into<String>) -> Self {
        Self(sentence.into(), Vec::new())
    }

    /// `None` if there are no names.
    fn listing(sentence: impl Into<String>, names: &[String]) -> Option<Self> {
        let names: Vec<_> = names.iter().map(|name| printable(name.as_bytes())).collect();
        (!names.is_empty()).then(|| Self(sentence.into(), names))
    }

    pub fn text(&self, escaped: impl Fn(&str) -> String) -> String {
        let names: Vec<_> = self.1.iter().map(|name| escaped(name)).collect();
        format!("{} {}", self.0, names.join(", ")).trim_end().into()
    }
}

pub(super) fn title(outcome: &Outcome) -> Option<String> {
    outcome.run.title.as_ref().map(|title| printable(title.as_bytes()))
}

fn named(outcome: &Outcome, is_meant: impl Fn(&Row) -> bool) -> Vec<String> {
    outcome.rows().filter(|row| is_meant(row)).map(label).collect()
}

/// The verdict, and then what has no row.
pub(super) fn leading(outcome: &Outcome) -> Vec<Note> {
    let run = &outcome.run;
    let mut notes =
        outcome.limits.common.map_or_else(|| vec![tally(outcome)], |limit| of_gate(outcome, limit));
    let each = |sentence: &'static str| {
        move |broken: &Broken| {
            Note(
                sentence.into(),
                vec![printable(format!("{}: {}", broken.name, broken.cause).as_bytes())],
            )
        }
    };
    notes.extend(run.broken_new.iter().map(each("Could not be run in this build:")));
    notes.extend(Note::listing("Only in the baseline:", &run.only_baseline));
    notes.extend(
        run.broken_baseline.iter().map(each("Not compared, as the baseline could not run it:")),
    );
    notes
}

fn tally(outcome: &Outcome) -> Note {
    let count = |word| outcome.rows().filter(|row| verdict(row) == word).count();
    let words = ["slower", "faster", "equivalent", "undecided", "none"]
        .into_iter()
        .filter(|&word| count(word) > 0);
    let counts: Vec<_> = words
        .map(|word| format!("{} {}", count(word), word.replace("none", "with no verdict")))
        .collect();
    let against = if outcome.has_baseline() { "the baseline" } else { "each job's first variant" };
    Note::plain(match counts.join(", ") {
        none if none.is_empty() => "Nothing was compared.".into(),
        counts => format!("Against {against}: {counts}."),
    })
}

fn of_gate(outcome: &Outcome, limit: f64) -> Vec<Note> {
    let is_common = outcome.rows().filter_map(|row| row.gate).all(|(_, own)| own == limit);
    let over =
        if is_common { format!("over {} slower", percent(limit)) } else { "over its limit".into() };
    let sentences = [
        (Gate::Failed, format!("Shown to be {over}")),
        (Gate::Unjudged, "Could not be judged".into()),
        (Gate::Undecided, format!("May or may not be {over}")),
    ];
    let mut notes = Vec::new();
    for (gate, sentence) in sentences {
        let mut rows: Vec<_> = outcome.rows().filter(|row| row.is(gate)).collect();
        rows.sort_by(|a, b| worst_first(a, b));
        let names: Vec<_> = rows.into_iter().map(label).collect();
        let some = if names.len() > MOST_NAMES {
            format!(" ({} in all)", names.len())
        } else {
            String::new()
        };
        notes.extend(Note::listing(
            format!("{sentence}{some}:"),
            &names[..names.len().min(MOST_NAMES)],
        ));
    }
    let compared = outcome.rows().filter(|row| !matches!(row.finding, Finding::Reference)).count();
    let first = match outcome.exit_status() {
        1 => "The gate failed.".into(),
        0 if !notes.is_empty() => "The gate is undecided.".into(),
        0 if compared > 0 => format!("The gate passed: of {compared} compared, none is {over}."),
        0 => "The gate compared nothing.".into(),
        _ => "The gate has no verdict.".into(),
    };
    notes.insert(0, Note::plain(first));
    notes
}

pub(super) fn trailing(outcome: &Outcome) -> Vec<Note> {
    let mut notes = vec![
        Note::listing("Only in this build:", &outcome.run.only_new),
        Note::listing(
            "Stopped at the time limit:",
            &named(outcome, |row| row.result.sampling().timed_out),
        ),
        Note::listing(
            format!("Each of these {WHY_EMPTY} No verdict:"),
            &named(outcome, Row::is_empty),
        ),
    ];
    if outcome.rows().any(|row| row.result.sampling().calls > 1) {
        notes.push(Some(Note::plain(
            "Short calls are batched, and their percentiles are those of the batches.",
        )));
    }
    if let Some(facts) = outcome.rows().next().map(|row| row.result.facts()) {
        let machine = ["processor", "platform", "backend"].map(|key| facts.get::<String>(key));
        notes.push(Note::listing("Machine:", &machine.into_iter().flatten().collect::<Vec<_>>()));
        let (load, cpus) = load_and_cpus(facts);
        notes.push(
            Some(load_warning(load, cpus))
                .filter(|warning| !warning.is_empty())
                .map(|warning| Note::plain(warning.trim())),
        );
    }
    notes.into_iter().flatten().collect()
}
