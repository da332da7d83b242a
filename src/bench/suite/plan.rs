//! For how long a group is sampled in each process, and in how many.

use super::arguments::Arguments;
use super::protocol::Listing;

/// The fewest whose extremes hold the median with over 99% confidence, and one to spare.
const USUAL_PROCESSES: usize = 9;
const PROCESSES_WITH_BASELINE: usize = 15;
/// Wider than a paired run's, since a fresh process moves most code by more than that.
const DEFAULT_MARGIN: f64 = 0.01;

/// What the command line and the first of our members ask for.
pub(super) struct Plan<'a> {
    pub arguments: &'a Arguments,
    pub options: Listing,
    pub least_processes: usize,
    /// What the last look found.
    pub has_rare_calls: bool,
    pub is_unjudged: bool,
}

impl<'a> Plan<'a> {
    pub fn new(options: Listing, arguments: &'a Arguments) -> Self {
        let least_processes = arguments.processes.unwrap_or(if arguments.baseline.is_some() {
            PROCESSES_WITH_BASELINE
        } else {
            USUAL_PROCESSES
        });
        Self { arguments, options, least_processes, has_rare_calls: false, is_unjudged: false }
    }

    pub fn limit(&self) -> Option<f64> {
        self.arguments.limits.of(&self.options.name, self.options.own_limit)
    }

    /// A tight limit takes more, and so does ruling out a gross slowdown, unless processes are long.
    pub fn most_processes(&self) -> usize {
        let is_hard = self.is_unjudged || self.limit().is_some_and(|limit| limit < 0.02);
        match (self.arguments.processes, &self.arguments.baseline) {
            (Some(exactly), _) => exactly,
            (None, None) => 2 * self.least_processes - 1,
            (None, Some(_)) if is_hard && !self.has_rare_calls => 9 * self.least_processes,
            (None, Some(_)) => 3 * self.least_processes,
        }
    }

    pub fn margin(&self) -> f64 {
        self.options.margin.unwrap_or(DEFAULT_MARGIN)
    }

    /// For one member, on average.
    pub fn usual_time_ns(&self) -> u64 {
        let usual_ns = if self.arguments.baseline.is_some() { 60_000_000 } else { 25_000_000 };
        let given_ns = self.arguments.sampling_time.map(|time| time.as_nanos() as u64);
        given_ns
            .or(self.options.limit_ns.map(|limit| limit / self.least_processes as u64))
            .unwrap_or(usual_ns)
    }

    /// Some costs come only after many calls, so one process in eight gets over half of the time.
    pub fn time_ns(&self, process: usize) -> u64 {
        let halves = match process % 8 {
            _ if self.has_rare_calls => 24,
            1 if self.least_processes >= 8 => 9,
            _ if self.least_processes >= 8 => 1,
            _ => 2,
        };
        (self.usual_time_ns() / 2).saturating_mul(halves)
    }
}
