//! What a caller gives the harness: the work, and how to sample it.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::io;
use std::path::Path;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::result::check_sample_count;
use crate::error::{Error, Result};
use crate::support::opaque_debug;

/// The work to time. Any `FnMut()` is one.
pub trait Workload {
    /// Does the work `calls` times.
    fn run(&mut self, calls: u32);

    /// Runs untimed before each `run`.
    fn set_up(&mut self) {}

    /// True has each call timed by itself, after its own set-up.
    fn needs_set_up(&self) -> bool {
        false
    }

    /// Makes, untimed, the inputs of the next `run`: one for each of its calls. Each side of a
    /// comparison is asked for the same seeds in the same order.
    fn make_inputs(&mut self, _seeds: &mut dyn ExactSizeIterator<Item = u64>) -> Result<()> {
        Ok(())
    }

    /// The most inputs to make at once, or `None` for work that takes none.
    fn inputs_at_once(&self) -> Option<u32> {
        None
    }

    /// True has a suite call `begin` and `end` in each process that samples this work.
    fn has_fixture(&self) -> bool {
        false
    }

    /// Runs untimed before all calls. The directory is empty, and is removed even after a crash.
    fn begin(&mut self, _directory: &Path) -> io::Result<()> {
        Ok(())
    }

    /// Runs untimed after all calls, if `begin` succeeded.
    fn end(&mut self) -> Figures {
        Figures::default()
    }

    /// As `run`, but without the work. Work that costs no more than this gets no verdict.
    fn run_empty(&mut self, calls: u32) {
        for _ in 0..calls {
            black_box(());
        }
    }
}

/// What is known of some work only once it has begun.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Figures {
    /// When not 0, takes the place of the option.
    pub bytes_per_call: u64,
    /// In the benchmark's unit. When not 0, takes the place of its size.
    pub items_per_call: f64,
    /// Such as a compression ratio. Reports give the median over the processes.
    pub counters: BTreeMap<String, f64>,
}

impl<F: FnMut()> Workload for F {
    fn run(&mut self, calls: u32) {
        for _ in 0..calls {
            self();
        }
    }
}

/// How to sample. `None` takes the default, given as for `measure` and for `paired`.
#[derive(Default)]
pub struct Options<'a> {
    /// 1,000 samples; as many pairs as a verdict needs.
    pub samples: Option<usize>,
    /// 100 untimed calls; 200 of each side. `Some(0)` also turns automatic batching off.
    pub warmup: Option<usize>,
    /// As many as suit the clock.
    pub calls_per_sample: Option<u32>,
    /// When not 0, reports show bytes a second.
    pub bytes_per_call: u64,
    /// No limit; about 5 seconds, and longer for slow work. At least one sample is taken.
    pub time_limit: Option<Duration>,
    /// Paired only: differences within this fraction count as none. 0.005.
    pub margin: Option<f64>,
    /// Seeds the inputs, and the order within the pairs.
    pub seed: u64,
    /// Told the fraction done, between samples, about five times a second.
    pub progress: Option<&'a mut dyn FnMut(f64)>,
}

impl Options<'_> {
    pub(crate) fn check(&self) -> Result<()> {
        self.samples.map_or(Ok(()), check_sample_count)?;
        if self.calls_per_sample == Some(0) {
            return Err(Error::invalid("a sample needs at least 1 call"));
        }
        match self.margin {
            Some(margin) if !(margin > 0.0 && margin < 1.0) => {
                Err(Error::invalid(format!("the margin must be between 0 and 1, not {margin}")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn limit_ns(&self) -> Option<u64> {
        self.time_limit.map(|limit| u64::try_from(limit.as_nanos()).unwrap_or(u64::MAX))
    }
}

opaque_debug!(Options<'_>);
