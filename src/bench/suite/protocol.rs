//! What a runner and its workers say to each other: a line of JSON each way, in strict turns.
//! A baseline may be linked to another release, so a new field needs a default, and any other change
//! a new `VERSION`.

use serde::{Deserialize, Serialize};

use crate::bench::outcome::FullName;
use crate::bench::timer::Turn;
use crate::bench::workload::{Figures, Options, Workload};

pub(super) const VERSION: u32 = 1;

/// Comes before the greeting, to mark the end of whatever the program printed while starting.
pub(super) const MARK: &str = "lime-simd worker ";

/// Names the directory that holds the fixtures' own. The runner removes it.
pub(super) const SCRATCH_VARIABLE: &str = "LIME_SIMD_SCRATCH";

#[derive(Deserialize, Serialize)]
pub(super) struct Greeting {
    pub step_ns: u64,
    pub listings: Vec<Listing>,
}

/// A benchmark's name and options.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Listing {
    pub name: FullName,
    pub has_inputs: bool,
    pub samples: Option<usize>,
    pub warmup: Option<usize>,
    pub calls_per_sample: Option<u32>,
    pub bytes_per_call: u64,
    pub limit_ns: Option<u64>,
    pub margin: Option<f64>,
    pub seed: u64,
    #[serde(default)]
    pub has_fixture: bool,
    pub unit: Option<String>,
    pub own_limit: Option<f64>,
}

impl Listing {
    pub fn new(name: FullName, work: &dyn Workload, options: &Options<'_>) -> Self {
        let Options { samples, warmup, calls_per_sample, bytes_per_call, margin, seed, .. } =
            *options;
        let (has_inputs, limit_ns) = (work.inputs_at_once().is_some(), options.limit_ns());
        Self {
            name,
            has_inputs,
            samples,
            warmup,
            calls_per_sample,
            bytes_per_call,
            limit_ns,
            margin,
            seed,
            has_fixture: work.has_fixture(),
            unit: None,
            own_limit: None,
        }
    }
}

#[derive(Deserialize, Serialize)]
pub(super) struct Request {
    /// An index into the greeting's listings.
    pub benchmark: usize,
    pub turn: Turn,
    /// Where to run, since two CPUs are seldom equally fast.
    pub cpu: Option<usize>,
    /// Ends the fixture, in place of a turn.
    #[serde(default)]
    pub is_end: bool,
}

#[derive(Default, Deserialize, Serialize)]
pub(super) struct Samples {
    pub samples_ns: Vec<u64>,
    /// The turn's whole time, which leaves out the journey between the processes.
    pub elapsed_ns: u64,
    /// At the end of a fixture.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub figures: Option<Figures>,
}

/// Every line that a worker sends.
pub(super) type Reply<T> = Result<T, String>;
