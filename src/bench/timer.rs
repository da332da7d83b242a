//! Timing the calls of one workload.

use rand_mt::Mt;
use serde::{Deserialize, Serialize};

use super::workload::Workload;
use super::{clock, host, stack};
use crate::error::Result;

/// A stretch in which one side has the machine to itself.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
pub(super) struct Turn {
    pub calls_per_sample: u32,
    /// Samples that are thrown away, while the side wins its caches back.
    pub lead_in: u32,
    pub samples: u32,
    /// The number of the first call. A call's number decides its input.
    pub first_call: u64,
    /// Times an empty callback in place of the work.
    pub is_empty: bool,
}

impl Turn {
    pub fn calls(&self) -> u64 {
        (u64::from(self.lead_in) + u64::from(self.samples)) * u64::from(self.calls_per_sample)
    }
}

/// The least time for one call in any sample that had no stall.
#[derive(Clone, Copy, Default)]
pub(super) struct Least(Option<f64>);

impl Least {
    /// The system says only roughly how long a stall was, so too much may have been taken off.
    fn bound(&mut self, sample_ns: u64, calls: u32, had_stall: bool) -> u64 {
        if had_stall {
            return sample_ns.max((self.0.unwrap_or(0.0) * f64::from(calls)) as u64);
        }
        self.0 = Some(self.0.unwrap_or(f64::MAX).min(sample_ns as f64 / f64::from(calls)));
        sample_ns
    }
}

pub(super) struct Timer<Clock> {
    clock: Clock,
    pub step_ns: u64,
    /// The clock's last reading.
    pub now_ns: u64,
    depths: Mt,
}

impl<Clock: clock::Clock> Timer<Clock> {
    pub fn new(mut clock: Clock, seed: u64) -> Self {
        let step_ns = clock::step_ns(&mut clock);
        Self { clock, step_ns, now_ns: 0, depths: Mt::new(scrambled(seed) as u32) }
    }

    /// Adds the turn's samples to `samples`. `least` is kept for each work.
    pub fn take_turn(
        &mut self,
        work: &mut dyn Workload,
        least: &mut Least,
        mut turn: Turn,
        samples: &mut Vec<u64>,
    ) -> Result<()> {
        samples.try_reserve(turn.samples as usize)?;
        for index in 0..u64::from(turn.lead_in) + u64::from(turn.samples) {
            let (mut sample, stalls) = (Ok(0), self.clock.stalls());
            stack::at_depth(self.depths.next_u32() as u8, &mut || sample = self.sample(work, turn));
            let sample = if turn.is_empty {
                sample?
            } else {
                least.bound(sample?, turn.calls_per_sample, self.clock.stalls() > stalls)
            };
            if index >= turn.lead_in.into() {
                samples.push(sample);
            }
            turn.first_call = turn.first_call.wrapping_add(turn.calls_per_sample.into());
        }
        Ok(())
    }

    /// A sample is timed in pieces where its calls need preparing.
    fn sample(&mut self, work: &mut dyn Workload, turn: Turn) -> Result<u64> {
        let at_once = if work.needs_set_up() { 1 } else { work.inputs_at_once().unwrap_or(!0) };
        let (mut done, mut total_ns) = (0, 0);
        while done < turn.calls_per_sample {
            let calls = (turn.calls_per_sample - done).min(at_once.max(1));
            if !turn.is_empty {
                let seed = |call: u32| scrambled(turn.first_call.wrapping_add(call.into()));
                work.make_inputs(&mut (done..done + calls).map(seed))?;
                work.set_up();
            }
            total_ns += self.time(work, calls, turn.is_empty);
            done += calls;
        }
        Ok(total_ns.max(0) as u64)
    }

    /// The calls' time, less the clock's own, measured just before them. Never inlined, so
    /// that all sides run through the very same instructions.
    #[inline(never)]
    fn time(&mut self, work: &mut dyn Workload, calls: u32, is_empty: bool) -> i64 {
        let before = self.read_clock();
        let start = self.read_clock();
        if is_empty {
            work.run_empty(calls)
        } else {
            work.run(calls)
        }
        self.now_ns = self.read_clock();
        // Much more than a step is an interrupt, not the clock.
        (self.now_ns - start) as i64 - (start - before).min(4 * self.step_ns) as i64
    }

    #[inline(never)]
    pub fn read_clock(&mut self) -> u64 {
        host::finish_instructions();
        let now = self.clock.now();
        host::finish_instructions();
        now
    }
}

/// SplitMix64, so that neighbouring calls get unrelated seeds.
pub(super) fn scrambled(number: u64) -> u64 {
    let mut bits = number.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::bench::clock::StallFree;
    use crate::bench::host::Usage;
    use crate::bench::simulated::Machine;

    #[test]
    fn a_stall_that_is_overstated_makes_no_sample_too_short() {
        let (machine, usage, mut calls) = (Machine::default(), Cell::new(Usage::default()), 0);
        let mut work = || {
            calls += 1;
            machine.spend(if calls == 5 { 3_007_000 } else { 7000 });
            usage.set(Usage { preemptions: calls / 5, ..Usage::default() });
        };
        let (mut timer, mut samples) =
            (Timer::new(StallFree::new(machine.clock(), || usage.get()), 0), Vec::new());
        let turn = Turn { calls_per_sample: 1, samples: 8, ..Turn::default() };
        timer.take_turn(&mut work, &mut Least::default(), turn, &mut samples).unwrap();
        assert_eq!(samples, [7000; 8]);
    }
}
