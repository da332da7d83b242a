//! What a runner and its workers say to each other: a line of JSON each way, in strict turns.
//! A baseline may be linked to another release, so a change here needs a new `VERSION`.

use serde::{Deserialize, Serialize};

use super::Name;
use crate::bench::timer::Turn;
use crate::bench::workload::{Options, Workload};

pub(super) const VERSION: u32 = 1;

/// Comes before the greeting, to mark the end of whatever the program printed while starting.
pub(super) const MARK: &str = "lime-simd worker ";

#[derive(Deserialize, Serialize)]
pub(super) struct Greeting {
    pub step_ns: u64,
    pub listings: Vec<Listing>,
}

/// A benchmark's name and options.
#[derive(Clone, Deserialize, Serialize)]
pub(super) struct Listing {
    pub name: Name,
    pub has_inputs: bool,
    pub samples: Option<usize>,
    pub warmup: Option<usize>,
    pub calls_per_sample: Option<u32>,
    pub bytes_per_call: u64,
    pub limit_ns: Option<u64>,
    pub margin: Option<f64>,
    pub seed: u64,
}

impl Listing {
    pub fn new(name: Name, work: &dyn Workload, options: &Options<'_>) -> Self {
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
}

#[derive(Deserialize, Serialize)]
pub(super) struct Samples {
    pub samples_ns: Vec<u64>,
    /// The turn's whole time, which leaves out the journey between the processes.
    pub elapsed_ns: u64,
}

/// Every line that a worker sends.
pub(super) type Reply<T> = Result<T, String>;
