//! What a suite's samples show. A fresh run and a saved one both come through here.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use super::Name;
use crate::bench::environment::Environment;
use crate::bench::facts::Facts;
use crate::bench::json::{bad_format, parsed};
use crate::bench::ratio::{Pairs, Ratio};
use crate::bench::result::BenchResult;
use crate::bench::stats::percentile;
use crate::bench::verdict::Verdict;
use crate::error::Result;
use crate::support::memory::copied;

const PLACE_KEY: &str = "suite";

/// Where a result stands in a run. It is saved in the result's `env`.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(in crate::bench) struct Place {
    #[serde(flatten)]
    pub name: Name,
    /// Results of one group were sampled together: their samples of one index are a pair.
    pub group: usize,
    pub is_baseline: bool,
    /// How many samples each process took, in order.
    pub process_samples: Vec<usize>,
    pub samples_per_turn: usize,
    pub clock_step_ns: u64,
    pub margin: f64,
    pub fail_above: Option<f64>,
    #[serde(flatten)]
    pub unmatched: Unmatched,
}

/// Benchmarks that only one build has. The first result carries them.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(in crate::bench) struct Unmatched {
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only_new: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only_baseline: Vec<String>,
}

impl Place {
    pub fn label(&self) -> String {
        format!("{}{}", self.name, if self.is_baseline { " (baseline)" } else { "" })
    }

    pub fn added_to(&self, mut environment: Environment) -> Result<Facts> {
        environment.insert(PLACE_KEY.into(), serde_json::to_value(self).expect("plain data"));
        Facts::new(environment)
    }

    /// `None` for a result that was measured by itself.
    fn of(result: &BenchResult) -> Result<Option<Self>> {
        // In a file from elsewhere, the key may mean something else.
        let is_ours = |json: &&str| {
            Facts::without(json, &[]).is_ok_and(|saved| saved.json("group").is_some())
        };
        let place = result.facts().json(PLACE_KEY).filter(is_ours).map(parsed::<Self>).transpose();
        let place = place.map_err(|error| error.within(format_args!("env.{PLACE_KEY}")))?;
        let is_whole = |place: &Self| {
            let total =
                place.process_samples.iter().try_fold(0_usize, |sum, &n| sum.checked_add(n));
            total == Some(result.samples_ns().len())
                && place.samples_per_turn > 0
                && !place.process_samples.contains(&0)
        };
        match place {
            Some(place) if !is_whole(&place) => Err(mismatch(&place)),
            place => Ok(place),
        }
    }
}

fn mismatch(place: &Place) -> crate::Error {
    bad_format(format!("the samples of {} do not match its env.{PLACE_KEY}", place.label()))
}

/// How a benchmark stands to the first of its group.
#[derive(Clone, Copy)]
pub(in crate::bench) enum Finding {
    Reference,
    /// One of the two costs no more than an empty callback.
    NoWork,
    Ratio(Ratio, Verdict),
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::bench) enum Gate {
    Passed,
    Undecided,
    Unjudged,
    Failed,
}

pub(in crate::bench) struct Row {
    pub result: BenchResult,
    pub place: Place,
    /// How far the median may be off, as a fraction, going by its spread between processes.
    pub median_error: Option<f64>,
    pub finding: Finding,
    pub gate: Option<Gate>,
}

pub(in crate::bench) struct Outcome {
    /// None is empty, and there is at least one.
    pub groups: Vec<Vec<Row>>,
    pub unmatched: Unmatched,
    pub fail_above: Option<f64>,
}

impl Outcome {
    /// A `fail_above` takes the place of the saved one.
    pub fn new(results: Vec<BenchResult>, fail_above: Option<f64>) -> Result<Self> {
        let mut outcome = Self { groups: Vec::new(), unmatched: Unmatched::default(), fail_above };
        let mut indices = HashMap::new();
        for result in results {
            let next = outcome.groups.len();
            let (index, mut place) = match Place::of(&result)? {
                Some(place) => (*indices.entry(place.group).or_insert(next), place),
                None => {
                    let job = String::from_utf8_lossy(result.label()).into();
                    (next, Place { name: Name { job, ..Name::default() }, ..Place::default() })
                }
            };
            outcome.fail_above = outcome.fail_above.or(place.fail_above);
            outcome.unmatched.only_new.append(&mut place.unmatched.only_new);
            outcome.unmatched.only_baseline.append(&mut place.unmatched.only_baseline);
            outcome.groups.resize_with(next.max(index + 1), Vec::new);
            let row = Row::new(result, place, outcome.groups[index].first(), outcome.fail_above)?;
            outcome.groups[index].push(row);
        }
        if outcome.groups.is_empty() {
            return Err(bad_format("there are no results".into()));
        }
        Ok(outcome)
    }

    pub fn rows(&self) -> impl Iterator<Item = &Row> + Clone {
        self.groups.iter().flatten()
    }

    pub fn has_baseline(&self) -> bool {
        self.rows().any(|row| row.place.is_baseline)
    }

    pub fn exit_status(&self) -> u8 {
        let any = |gate| self.rows().any(|row| row.gate == Some(gate));
        if any(Gate::Failed) { 1 } else { 2 * u8::from(any(Gate::Unjudged)) }
    }
}

impl Row {
    fn new(
        result: BenchResult,
        place: Place,
        first: Option<&Row>,
        fail_above: Option<f64>,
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
                let ratio = across_processes(pairs, &place.process_samples, place.margin)?;
                Finding::Ratio(ratio, ratio.verdict(place.margin))
            }
        };
        let is_gated = first.is_some_and(|first| first.place.is_baseline);
        let gate = fail_above.filter(|_| is_gated).map(|most| match finding {
            Finding::Ratio(ratio, _) if ratio.low > 1.0 + most => Gate::Failed,
            Finding::Ratio(ratio, _) if ratio.high <= 1.0 + most => Gate::Passed,
            Finding::Ratio(ratio, _) if ratio.high.is_finite() => Gate::Undecided,
            _ => Gate::Unjudged,
        });
        let median_error = median_error(&result, &place.process_samples)?;
        Ok(Self { result, place, median_error, finding, gate })
    }

    pub fn is_empty(&self) -> bool {
        self.result.sampling().is_empty
    }

    pub fn percentile_ns(&self, q: f64) -> f64 {
        self.result.per_call(percentile(self.result.sorted(), q) as f64)
    }
}

/// Where code and data fall in memory differs from one process to the next, and can outweigh all
/// noise within one. So each process gives one ratio, and the interval is on their median.
pub(super) fn across_processes(
    pairs: Pairs<'_>,
    process_samples: &[usize],
    margin: f64,
) -> Result<Ratio> {
    let of_process = |range: std::ops::Range<usize>| {
        let samples = pairs.samples.map(|samples| &samples[range.clone()]);
        Ok(Pairs { samples, ..pairs }.ratio(margin)?.value)
    };
    let mut ratios = ranges(process_samples).map(of_process).collect::<Result<Vec<_>>>()?;
    Ok(pairs.checked_by_totals(Ratio::median_of(&mut ratios), margin).0)
}

fn median_error(result: &BenchResult, process_samples: &[usize]) -> Result<Option<f64>> {
    let overall = percentile(result.sorted(), 50.0).max(1) as f64;
    let mut medians = Vec::new();
    for range in ranges(process_samples) {
        let mut samples = copied(&result.samples_ns()[range])?;
        samples.sort_unstable();
        medians.push(percentile(&samples, 50.0) as f64 / overall);
    }
    let spread = (!medians.is_empty()).then(|| Ratio::median_of(&mut medians));
    Ok(spread
        .map(|spread| (spread.high - 1.0).max(1.0 - spread.low))
        .filter(|error| error.is_finite()))
}

fn ranges(lengths: &[usize]) -> impl Iterator<Item = std::ops::Range<usize>> {
    lengths.iter().scan(0, |end, length| {
        *end += length;
        Some(*end - length..*end)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Processes that are each perfectly steady, at these times against 10,000 ns.
    fn verdict(times: &[u64]) -> Verdict {
        let b: Vec<_> = times.iter().flat_map(|&ns| [ns; 500]).collect();
        let a = vec![10_000; b.len()];
        let pairs = Pairs {
            samples: [&a, &b],
            calls_per_sample: [1, 1],
            samples_per_turn: 10,
            step_ns: 20,
        };
        across_processes(pairs, &vec![500; times.len()], 0.01).unwrap().verdict(0.01)
    }

    #[test]
    fn what_placement_changes_between_processes_gets_no_verdict() {
        let either_way = [10_900, 9300, 10_800, 10_700, 9400, 10_900, 10_600, 9200, 10_800];
        assert_eq!(verdict(&either_way), Verdict::Inconclusive);
        assert_eq!(verdict(&either_way.map(|ns| ns + 1000)), Verdict::Slower);
        assert_eq!(verdict(&[20_000; 5]), Verdict::Inconclusive);
    }
}
