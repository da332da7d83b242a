//! What a suite's samples show. A fresh run and a saved one both come through here.

mod place;
mod processes;

use std::collections::HashMap;

use place::mismatch;
pub(super) use place::{Broken, FullName, Items, Place, Run};
use processes::median_error;
pub(super) use processes::{Doubt, across_processes};

use super::ratio::{Pairs, Ratio};
use super::result::BenchResult;
use super::stats::{mean, percentile};
use super::verdict::Verdict;
use crate::error::Result;

/// An interval that reaches this many times the limit rules out too little to be called undecided.
const GROSS: f64 = 1.25;

/// How a benchmark stands to the first of its group.
#[derive(Clone, Copy)]
pub(super) enum Finding {
    Reference,
    /// One of the two costs no more than an empty callback.
    NoWork,
    Ratio(Ratio, Verdict),
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) enum Gate {
    Passed,
    Undecided,
    Unjudged,
    Failed,
}

impl Gate {
    pub fn of(ratio: Ratio, limit: f64) -> Self {
        match 1.0 + limit {
            most if ratio.low > most => Self::Failed,
            most if ratio.high <= most => Self::Passed,
            most if ratio.high <= GROSS * most => Self::Undecided,
            _ => Self::Unjudged,
        }
    }
}

/// What the command line asks of the gate. It takes the place of what was saved.
#[derive(Clone, Default)]
pub(super) struct Limits {
    /// A fraction, as the others are.
    pub common: Option<f64>,
    pub by_name: HashMap<String, f64>,
    pub fails_undecided: bool,
}

impl Limits {
    /// `None` where there is no gate.
    pub fn of(&self, name: &FullName, own_limit: Option<f64>) -> Option<f64> {
        let named = self.by_name.get(&name.to_string()).copied();
        self.common.map(|common| named.or(own_limit).unwrap_or(common))
    }
}

pub(super) struct Row {
    pub result: BenchResult,
    pub place: Place,
    /// How far the median may be off, as a fraction, going by its spread between processes.
    pub median_error: Option<f64>,
    pub finding: Finding,
    /// With its limit.
    pub gate: Option<(Gate, f64)>,
}

pub(super) struct Outcome {
    /// None is empty. There are none if every benchmark crashed.
    pub groups: Vec<Vec<Row>>,
    pub run: Run,
    pub limits: Limits,
}

impl Outcome {
    pub fn new(results: Vec<BenchResult>, limits: Limits) -> Result<Self> {
        let mut outcome = Self { groups: Vec::new(), run: Run::default(), limits };
        let mut indices = HashMap::new();
        for result in results {
            let next = outcome.groups.len();
            let (index, mut place) = match Place::of(&result)? {
                Some(place) => (*indices.entry(place.group).or_insert(next), place),
                None => {
                    let job = String::from_utf8_lossy(result.label()).into();
                    (
                        next,
                        Place { name: FullName { job, ..FullName::default() }, ..Place::default() },
                    )
                }
            };
            outcome.limits.common = outcome.limits.common.or(place.fail_above);
            outcome.run.add(std::mem::take(&mut place.run));
            outcome.groups.resize_with(next.max(index + 1), Vec::new);
            let row = Row::new(result, place, outcome.groups[index].first(), &outcome.limits)?;
            outcome.groups[index].push(row);
        }
        Ok(outcome)
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.groups.iter().flatten()
    }

    /// With the title and the limits that are now in force, whichever rows are left.
    pub fn results(&self) -> Result<Vec<BenchResult>> {
        let mut run = Some(self.run.clone());
        let result = |Row { result, place, .. }: &Row| {
            if place.process_samples.is_empty() {
                return Ok(result.clone());
            }
            let own_limit =
                self.limits.by_name.get(&place.name.to_string()).copied().or(place.own_limit);
            let place = Place {
                run: run.take().unwrap_or_default(),
                fail_above: self.limits.common,
                own_limit,
                ..place.clone()
            };
            BenchResult::new(
                result.label(),
                result.samples_ns().into(),
                result.sampling(),
                place.added_to(result.environment())?,
            )
        };
        self.rows().map(result).collect()
    }

    pub fn has_baseline(&self) -> bool {
        !self.run.broken_baseline.is_empty() || self.rows().any(|row| row.place.is_baseline)
    }

    pub fn exit_status(&self) -> u8 {
        let any = |gate| self.rows().any(|row| row.is(gate));
        if any(Gate::Failed) || self.limits.fails_undecided && any(Gate::Undecided) {
            return 1;
        }
        2 * u8::from(any(Gate::Unjudged) || !self.run.broken_new.is_empty())
    }
}

impl Row {
    fn new(
        result: BenchResult,
        place: Place,
        first: Option<&Row>,
        limits: &Limits,
    ) -> Result<Self> {
        let finding = match first {
            None => Finding::Reference,
            Some(first) if first.place.process_samples != place.process_samples => {
                return Err(mismatch(&place));
            }
            Some(first) if first.is_empty() || result.sampling().is_empty => Finding::NoWork,
            Some(first) => {
                let pairs = Pairs {
                    samples: [first.result.samples_ns(), result.samples_ns()],
                    calls_per_sample: [first.result.sampling().calls, result.sampling().calls],
                    samples_per_turn: place.samples_per_turn,
                    step_ns: place.clock_step_ns,
                };
                let (ratio, _) = across_processes(pairs, &place.process_samples, place.margin)?;
                Finding::Ratio(ratio, ratio.verdict(place.margin))
            }
        };
        let is_gated = first.is_some_and(|first| first.place.is_baseline);
        let gate =
            limits.of(&place.name, place.own_limit).filter(|_| is_gated).map(
                |limit| match finding {
                    Finding::Ratio(ratio, _) => (Gate::of(ratio, limit), limit),
                    _ => (Gate::Unjudged, limit),
                },
            );
        let median_error = median_error(&result, &place.process_samples)?;
        Ok(Self { result, place, median_error, finding, gate })
    }

    pub fn is(&self, gate: Gate) -> bool {
        self.gate.is_some_and(|(found, _)| found == gate)
    }

    pub fn is_empty(&self) -> bool {
        self.result.sampling().is_empty
    }

    pub fn percentile_ns(&self, q: f64) -> f64 {
        self.result.per_call(percentile(self.result.sorted(), q) as f64)
    }

    pub fn mean_ns(&self) -> f64 {
        self.result.per_call(mean(self.result.samples_ns()))
    }

    /// Those that were timed.
    pub fn calls(&self) -> f64 {
        self.result.samples_ns().len() as f64 * f64::from(self.result.sampling().calls)
    }

    /// From the median: so many a second of the caller's unit, or else of bytes.
    pub fn rate(&self) -> Option<(f64, Option<&str>)> {
        let (amount, unit) = match &self.place.items {
            Some(items) => (items.per_call, Some(items.unit.as_str())),
            None => (self.result.sampling().bytes_per_call as f64, None),
        };
        let rate = amount * 1e9 / self.percentile_ns(50.0);
        (rate > 0.0 && rate.is_finite() && !self.is_empty()).then_some((rate, unit))
    }
}
