//! Where a result stands in a suite's run. It is saved in the result's `env`.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::bench::environment::Environment;
use crate::bench::facts::Facts;
use crate::bench::json::{bad_format, parsed};
use crate::bench::result::BenchResult;
use crate::error::{Error, Result};

const PLACE_KEY: &str = "suite";

/// Those of one job, input and size are compared with the first of them.
#[derive(Clone, Default, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub(in crate::bench) struct FullName {
    pub job: String,
    pub variant: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub input: String,
    pub size: Option<u64>,
}

impl fmt::Display for FullName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.job)?;
        for part in [&self.variant, &self.input].into_iter().filter(|part| !part.is_empty()) {
            write!(f, "/{part}")?;
        }
        self.size.map_or(Ok(()), |size| write!(f, "/{size}"))
    }
}

/// What one call gets done, in the caller's own unit.
#[derive(Clone, Deserialize, Serialize)]
pub(in crate::bench) struct Items {
    pub unit: String,
    pub per_call: f64,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub(in crate::bench) struct Place {
    #[serde(flatten)]
    pub name: FullName,
    /// Results of one group were sampled together: their samples of one index are a pair.
    pub group: usize,
    pub is_baseline: bool,
    /// How many samples each process took, in order.
    pub process_samples: Vec<usize>,
    pub samples_per_turn: usize,
    pub clock_step_ns: u64,
    pub margin: f64,
    pub fail_above: Option<f64>,
    /// Takes the place of `fail_above` for this benchmark.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub own_limit: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub items: Option<Items>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub counters: BTreeMap<String, f64>,
    #[serde(flatten)]
    pub run: Run,
}

/// What is known of a run but belongs to no result. The first one carries it.
#[derive(Clone, Default, Deserialize, Serialize)]
pub(in crate::bench) struct Run {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only_new: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub only_baseline: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub broken_new: Vec<Broken>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub broken_baseline: Vec<Broken>,
}

/// A benchmark that could not be run.
#[derive(Clone, Deserialize, Serialize)]
pub(in crate::bench) struct Broken {
    #[serde(flatten)]
    pub name: FullName,
    pub cause: String,
}

impl Run {
    pub fn add(&mut self, other: Self) {
        self.title = self.title.take().or(other.title);
        self.only_new.extend(other.only_new);
        self.only_baseline.extend(other.only_baseline);
        self.broken_new.extend(other.broken_new);
        self.broken_baseline.extend(other.broken_baseline);
    }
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
    pub(super) fn of(result: &BenchResult) -> Result<Option<Self>> {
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

pub(super) fn mismatch(place: &Place) -> Error {
    bad_format(format!("the samples of {} do not match its env.{PLACE_KEY}", place.label()))
}
