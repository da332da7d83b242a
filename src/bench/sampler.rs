//! Sampling several sides in turns: warm-up, sizing the samples, and the rounds themselves.

use rand_mt::Mt;

use super::stats::python_random;
use super::timer::{Turn, scrambled};
use crate::error::Result;

/// In the clock's steps. Rounding then moves a sample by a quarter of a percent at most.
const STEPS_IN_A_BATCH: u64 = 200;
/// In steps too: 1 µs or so. A lone side's calls are timed singly from here, to keep their tail.
const STEPS_IN_A_SHORT_CALL: u64 = 40;
/// A side stops following the others' batch size when its own would take this many times longer.
const LONGEST_BATCH: f64 = 20.0;
const MAX_CALLS: f64 = 1e6;

/// How long a side runs alone to show its settled speed.
const SETTLING_NS: u64 = 2_000_000;
const SETTLING_TRIALS: usize = 5;
/// Refilling any cache is a small part of a sample this long.
const TOO_LONG_TO_EVICT_NS: u64 = 100_000_000;

/// Workloads that take turns, in this process or in others.
pub(super) trait Sides {
    /// Adds the turn's samples to `samples`.
    fn take_turn(&mut self, side: usize, turn: Turn, samples: &mut Vec<u64>) -> Result<()>;
    /// Whether calls get fresh input.
    fn have_inputs(&self) -> bool;
    fn elapsed_ns(&self) -> u64;
    fn step_ns(&self) -> u64;
}

/// How one side is sampled.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    pub calls_per_sample: u32,
    pub lead_in: u32,
    /// Roughly what a sample takes, with its preparation.
    pub wall_ns: u64,
    next_call: u64,
}

pub(super) struct Sampler {
    pub paces: Vec<Pace>,
    /// Each side's samples. Those of one index were taken together.
    pub samples: Vec<Vec<u64>>,
    order: Vec<usize>,
    random: Mt,
}

impl Sampler {
    pub fn new(sides: usize, seed: u64) -> Self {
        let pace = Pace { calls_per_sample: 1, lead_in: 0, wall_ns: 0, next_call: scrambled(seed) };
        Self {
            paces: vec![pace; sides],
            samples: vec![Vec::new(); sides],
            order: (0..sides).collect(),
            random: python_random(seed),
        }
    }

    pub fn count(&self) -> usize {
        self.samples[0].len()
    }

    pub fn reserve(&mut self, total: usize) -> Result<()> {
        let more = total.saturating_sub(self.count());
        Ok(self.samples.iter_mut().try_for_each(|samples| samples.try_reserve_exact(more))?)
    }

    /// Each side takes a turn, in random order.
    pub fn take_round(&mut self, sides: &mut impl Sides, samples: u32) -> Result<()> {
        for last in 1..self.order.len() {
            self.order.swap(last, self.random.next_u32() as usize % (last + 1));
        }
        // With a fixed lead-in, a slow call that comes at a fixed period could always fall in it.
        let extra = self.random.next_u32() % 2;
        for &side in &self.order {
            let pace = &mut self.paces[side];
            let lead_in = if pace.lead_in == 0 { 0 } else { pace.lead_in + extra };
            pace.take_turn(sides, side, lead_in, samples, &mut self.samples[side])?;
        }
        Ok(())
    }

    /// Takes `count` samples of each side, or as many as fit before the deadline, and drops them.
    pub fn warm_up(&mut self, sides: &mut impl Sides, count: usize, deadline: u64) -> Result<()> {
        let mut done = 0;
        while done < count && (done == 0 || sides.elapsed_ns() < deadline) {
            let time_left = deadline.saturating_sub(sides.elapsed_ns()).min(10 * SETTLING_NS);
            let fit = (time_left / self.round_ns().max(1)) as usize;
            let samples = done.min(fit).clamp(1, count - done);
            for side in 0..self.paces.len() {
                self.try_out(sides, side, samples as u32)?;
            }
            done += samples;
        }
        Ok(())
    }

    /// Roughly what one sample of every side takes.
    pub fn round_ns(&self) -> u64 {
        self.paces.iter().map(|pace| pace.wall_ns).sum()
    }

    pub fn longest_lead_in(&self) -> u32 {
        self.paces.iter().map(|pace| pace.lead_in).max().unwrap_or(0)
    }

    /// Sizes the samples and their lead-ins. Trying sides out would warm them up, so cold ones get
    /// neither.
    pub fn calibrate(
        &mut self,
        sides: &mut impl Sides,
        calls_per_sample: Option<u32>,
        is_warm: bool,
        deadline: u64,
    ) -> Result<()> {
        if let Some(calls) = calls_per_sample {
            for pace in &mut self.paces {
                pace.wall_ns = pace.wall_ns.saturating_mul(calls.into());
                pace.calls_per_sample = calls;
            }
        } else if is_warm {
            self.size_batches(sides)?;
        }
        if is_warm && self.paces.len() > 1 { self.find_lead_ins(sides, deadline) } else { Ok(()) }
    }

    /// Grows the batches together until the shortest suits the clock, so that sides of like speed
    /// make the same calls on the same inputs.
    fn size_batches(&mut self, sides: &mut impl Sides) -> Result<()> {
        let wanted_ns = (STEPS_IN_A_BATCH * sides.step_ns()) as f64;
        let has_room = |pace: &Pace, growth: f64| {
            pace.wall_ns as f64 * growth < LONGEST_BATCH * wanted_ns
                && f64::from(pace.calls_per_sample) * growth <= MAX_CALLS
        };
        let mut enough_ns = match self.paces.len() {
            1 => (STEPS_IN_A_SHORT_CALL * sides.step_ns()) as f64,
            _ => 0.9 * wanted_ns,
        };
        let mut growing: Vec<_> = (0..self.paces.len()).collect();
        // A slow call or a stall may have swollen the warm-up's figure, so this is generous.
        growing.retain(|&side| has_room(&self.paces[side], 0.01));
        loop {
            let mut shortest_ns = f64::INFINITY;
            for &side in &growing {
                shortest_ns = shortest_ns.min(median(&mut self.try_out(sides, side, 5)?) as f64);
            }
            if shortest_ns >= enough_ns {
                return Ok(());
            }
            enough_ns = 0.9 * wanted_ns;
            let growth = (wanted_ns / shortest_ns).min(4.0);
            growing.retain(|&side| has_room(&self.paces[side], growth));
            for &side in &growing {
                let calls = &mut self.paces[side].calls_per_sample;
                *calls = ((f64::from(*calls) * growth).round() as u32).max(*calls + 1);
            }
        }
    }

    /// Finds how long each side is slowed by having had another run before it.
    fn find_lead_ins(&mut self, sides: &mut impl Sides, deadline: u64) -> Result<()> {
        let wall_times = self.paces.iter().map(|pace| pace.wall_ns.max(1));
        let mut lengths: Vec<_> = wall_times.map(|ns| (SETTLING_NS / ns).clamp(8, 2048)).collect();
        self.keep_in_step(sides, &mut lengths);
        let trial_ns = lengths.iter().zip(&self.paces).map(|(&n, p)| n.saturating_mul(p.wall_ns));
        let time_left = deadline.saturating_sub(sides.elapsed_ns());
        if trial_ns.sum::<u64>() > time_left / SETTLING_TRIALS as u64 {
            for pace in &mut self.paces {
                pace.lead_in = (pace.wall_ns < TOO_LONG_TO_EVICT_NS).into();
            }
            return Ok(());
        }
        let mut trials = vec![Vec::new(); self.paces.len()];
        for _ in 0..SETTLING_TRIALS {
            for (side, trials) in trials.iter_mut().enumerate() {
                trials.push(self.try_out(sides, side, lengths[side] as u32)?);
            }
        }
        let mut lead_ins: Vec<_> = trials.iter().map(|trials| lead_in(trials)).collect();
        self.keep_in_step(sides, &mut lead_ins);
        self.paces.iter_mut().zip(lead_ins).for_each(|(pace, n)| pace.lead_in = n as u32);
        Ok(())
    }

    /// What one call of an empty callback takes, when timed as this side's calls are.
    pub fn floor_ns(&self, sides: &mut impl Sides, side: usize) -> Result<f64> {
        const CALLS: u32 = 256;
        let turn = Turn { calls_per_sample: CALLS, lead_in: 1, samples: 9, ..Turn::default() };
        let mut samples = Vec::new();
        sides.take_turn(side, Turn { is_empty: true, ..turn }, &mut samples)?;
        Ok(median(&mut samples) as f64 / f64::from(CALLS))
    }

    /// Gives sides that share a batch size the same count too, so that pairs share their inputs.
    fn keep_in_step(&self, sides: &impl Sides, counts: &mut [u64]) {
        let calls = |side: usize| self.paces[side].calls_per_sample;
        let is_like = |a: usize, b: usize| {
            calls(a) == calls(b) && self.paces[a].wall_ns / 32 <= self.paces[b].wall_ns
        };
        for side in (0..counts.len()).filter(|_| sides.have_inputs()) {
            let alike = (0..counts.len()).filter(|&other| is_like(side, other));
            counts[side] = alike.map(|other| counts[other]).max().unwrap_or(0);
        }
    }

    fn try_out(&mut self, sides: &mut impl Sides, side: usize, count: u32) -> Result<Vec<u64>> {
        let (start, mut samples) = (sides.elapsed_ns(), Vec::new());
        self.paces[side].take_turn(sides, side, 0, count, &mut samples)?;
        // Not the mean, which one slow call would swell.
        let untimed = (sides.elapsed_ns() - start).saturating_sub(samples.iter().sum());
        self.paces[side].wall_ns = untimed / u64::from(count) + median(&mut samples.clone());
        Ok(samples)
    }
}

impl Pace {
    fn take_turn(
        &mut self,
        sides: &mut impl Sides,
        side: usize,
        lead_in: u32,
        samples: u32,
        out: &mut Vec<u64>,
    ) -> Result<()> {
        let Self { calls_per_sample, next_call: first_call, .. } = *self;
        let turn = Turn { calls_per_sample, lead_in, samples, first_call, is_empty: false };
        self.next_call = first_call.wrapping_add(turn.calls());
        sides.take_turn(side, turn, out)
    }
}

/// Twice the samples that a turn takes to come within 1% of its settled speed.
fn lead_in(trials: &[Vec<u64>]) -> u64 {
    let typical_at = |index| median(&mut trials.iter().map(|t| t[index]).collect::<Vec<_>>());
    let mut typical: Vec<_> = (0..trials[0].len()).map(typical_at).collect();
    let (early, late) = typical.split_at_mut(trials[0].len() / 2);
    let settled = median(late);
    2 * early.iter().take_while(|&&ns| ns > settled + settled / 100).count() as u64
}

fn median(times: &mut [u64]) -> u64 {
    *times.select_nth_unstable((times.len() - 1) / 2).1
}
