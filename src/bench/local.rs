//! Sides that run in this process.

use super::clock;
use super::sampler::Sides;
use super::timer::{Least, Timer, Turn};
use super::workload::Workload;
use crate::error::Result;

const PROGRESS_PERIOD_NS: u64 = 200_000_000;

pub(super) struct Local<'w, 'p, Clock, const N: usize> {
    timer: Timer<Clock>,
    works: [&'w mut dyn Workload; N],
    least: [Least; N],
    progress: Option<&'p mut dyn FnMut(f64)>,
    next_progress_ns: u64,
    fraction_done: f64,
}

impl<'w, 'p, Clock: clock::Clock, const N: usize> Local<'w, 'p, Clock, N> {
    pub fn new(
        clock: Clock,
        works: [&'w mut dyn Workload; N],
        seed: u64,
        progress: Option<&'p mut dyn FnMut(f64)>,
    ) -> Self {
        let timer = Timer::new(clock, seed);
        Self {
            timer,
            works,
            least: [Least::default(); N],
            progress,
            next_progress_ns: PROGRESS_PERIOD_NS,
            fraction_done: 0.0,
        }
    }

    /// What is reported never falls, even when a run is made longer.
    pub fn set_fraction_done(&mut self, fraction: f64) {
        self.fraction_done = self.fraction_done.max(fraction).min(1.0);
    }
}

impl<Clock: clock::Clock, const N: usize> Sides for Local<'_, '_, Clock, N> {
    fn take_turn(&mut self, side: usize, turn: Turn, samples: &mut Vec<u64>) -> Result<()> {
        if let Some(progress) = &mut self.progress
            && self.timer.now_ns >= self.next_progress_ns
        {
            progress(self.fraction_done);
            self.next_progress_ns = self.timer.now_ns + PROGRESS_PERIOD_NS;
        }
        self.timer.take_turn(self.works[side], &mut self.least[side], turn, samples)
    }

    fn have_inputs(&self) -> bool {
        self.works.iter().any(|work| work.inputs_at_once().is_some())
    }

    fn elapsed_ns(&self) -> u64 {
        self.timer.now_ns
    }

    fn step_ns(&self) -> u64 {
        self.timer.step_ns
    }
}
