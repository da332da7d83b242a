//! Benchmarks that are sampled together, and compared with the first.

use std::collections::BTreeMap;

use super::arguments::Arguments;
use super::build::{BASELINE, Build, OURS};
use super::plan::Plan;
use super::protocol::Listing;
use super::remote::Remote;
use crate::bench::environment::environment;
use crate::bench::outcome::{Doubt, Gate, Items, Place, across_processes};
use crate::bench::ratio::Pairs;
use crate::bench::result::{BenchResult, Sampling};
use crate::bench::sampler::{Sampler, Sides};
use crate::bench::stats::percentile;
use crate::bench::verdict::{Verdict, is_empty_work};
use crate::bench::workload::Figures;
use crate::error::{Error, Result};

/// So many more are taken to see whether one odd process stays alone.
const PROCESSES_FOR_DOUBT: usize = 6;
/// Long beside the journey between processes, and short beside a machine's changes of speed.
const TURN_NS: u64 = 200_000;
const WARM_UP_NS: u64 = 2_000_000;
const CALIBRATION_NS: u64 = 500_000_000;

/// A benchmark of one build.
pub(super) struct Member {
    pub build: usize,
    pub listing: Listing,
}

/// A member that could not be run.
pub(super) struct Trouble {
    pub side: usize,
    pub error: Error,
}

pub(super) struct Group<'a> {
    members: Vec<Member>,
    /// For each member, what each process said.
    figures: Vec<Vec<Figures>>,
    plan: Plan<'a>,
    samples: Samples,
    is_done: bool,
}

struct Samples {
    sampler: Sampler,
    floors_ns: Vec<f64>,
    per_turn: u32,
    per_process: Vec<usize>,
    step_ns: u64,
}

impl<'a> Group<'a> {
    /// One of the members is ours.
    pub fn new(members: Vec<Member>, arguments: &'a Arguments) -> Self {
        let ours = members.iter().find(|member| member.build == OURS).unwrap_or(&members[0]);
        let plan = Plan::new(ours.listing.clone(), arguments);
        let sampler = Sampler::new(members.len(), members[0].listing.seed);
        let samples = Samples {
            sampler,
            floors_ns: Vec::new(),
            per_turn: 1,
            per_process: Vec::new(),
            step_ns: 0,
        };
        Self { figures: vec![Vec::new(); members.len()], members, plan, samples, is_done: false }
    }

    pub fn is_done(&self) -> bool {
        self.is_done
    }

    pub fn least_processes(&self) -> usize {
        self.plan.least_processes
    }

    pub fn start_again_without(&mut self, side: usize) -> Member {
        let lost = self.members.remove(side);
        if self.members.iter().any(|member| member.build == OURS) {
            *self = Self::new(std::mem::take(&mut self.members), self.plan.arguments);
        } else {
            (self.members, self.is_done) = (Vec::new(), true);
        }
        lost
    }

    /// In one more process.
    pub fn sample(&mut self, builds: &mut [Build<'_>]) -> Result<Option<Trouble>> {
        let mut sides = Remote::new(builds, &self.members);
        let taken = self.samples.take(&mut sides, &self.plan);
        match (taken.and(sides.end()), sides.failed_side) {
            (Ok(ends), _) => {
                self.figures.iter_mut().zip(ends).for_each(|(all, last)| all.extend(last))
            }
            (Err(error), Some(side)) => return Ok(Some(Trouble { side, error })),
            (Err(error), None) => return Err(error),
        }
        let count = self.samples.per_process.len();
        // Every second count, since each look is another chance of a false verdict.
        let is_time_to_look =
            count.checked_sub(self.plan.least_processes).is_some_and(|more| more % 2 == 0);
        self.is_done = is_time_to_look && (self.look()? || count >= self.plan.most_processes());
        Ok(None)
    }

    /// True if every comparison is decided.
    fn look(&mut self) -> Result<bool> {
        let (samples, plan) = (&self.samples, &mut self.plan);
        (plan.has_rare_calls, plan.is_unjudged) = (false, false);
        let may_doubt = samples.per_process.len() < plan.least_processes + PROCESSES_FOR_DOUBT;
        let mut are_all_settled = true;
        for side in
            (1..self.members.len()).filter(|&side| !samples.is_empty(0) && !samples.is_empty(side))
        {
            let (ratio, Doubt { has_odd_process, has_rare_calls }) =
                across_processes(samples.pairs(side), &samples.per_process, plan.margin())?;
            let gate = plan.limit().map(|limit| Gate::of(ratio, limit));
            // A verdict that is plain stands, whatever one odd process turns out to mean.
            let (is_decided, is_plain) = match gate {
                Some(gate) => (matches!(gate, Gate::Passed | Gate::Failed), gate == Gate::Failed),
                None => (
                    ratio.verdict(plan.margin()) != Verdict::Inconclusive,
                    ratio.low > 1.5 || ratio.high < 1.0 / 1.5,
                ),
            };
            let is_settled = is_decided && (is_plain || !(may_doubt && has_odd_process));
            are_all_settled &= is_settled;
            plan.has_rare_calls |= !is_settled && has_rare_calls;
            plan.is_unjudged |= gate == Some(Gate::Unjudged);
        }
        Ok(are_all_settled)
    }

    pub fn finish(mut self, group: usize, results: &mut Vec<BenchResult>) -> Result<()> {
        for (side, Member { build, listing }) in self.members.iter().enumerate() {
            let (figures, name) = (typical(&self.figures[side]), &listing.name);
            let bytes_per_call = if figures.bytes_per_call > 0 {
                figures.bytes_per_call
            } else {
                listing.bytes_per_call
            };
            let per_call = Some(figures.items_per_call)
                .filter(|&items| items > 0.0)
                .or(name.size.map(|size| size as f64));
            // A size is not known to count bytes, unless the benchmark says so.
            let unit = listing
                .unit
                .clone()
                .or(per_call.filter(|_| bytes_per_call == 0).map(|_| "items".into()));
            let place = Place {
                name: name.clone(),
                group,
                is_baseline: *build == BASELINE,
                process_samples: self.samples.per_process.clone(),
                samples_per_turn: self.samples.per_turn as usize,
                clock_step_ns: self.samples.step_ns,
                margin: self.plan.margin(),

                own_limit: listing.own_limit,
                items: unit.map(|unit| Items { unit, per_call: per_call.unwrap_or(1.0) }),
                counters: figures.counters,
                ..Place::default()
            };
            let calls = self.samples.sampler.paces[side].calls_per_sample;
            let sampling = Sampling {
                calls,
                bytes_per_call,
                timed_out: false,
                is_empty: self.samples.is_empty(side),
            };
            let samples = std::mem::take(&mut self.samples.sampler.samples[side]);
            results.push(BenchResult::new(
                place.label().as_bytes(),
                samples,
                sampling,
                place.added_to(environment())?,
            )?);
        }
        Ok(())
    }
}

impl Samples {
    fn take(&mut self, sides: &mut impl Sides, plan: &Plan<'_>) -> Result<()> {
        let (options, count) = (&plan.options, self.sampler.paces.len() as u64);
        let wanted =
            options.samples.map_or(usize::MAX, |samples| samples.div_ceil(plan.least_processes));
        let is_first = self.per_process.is_empty();
        if is_first && options.warmup.is_none() {
            // A first call may be very slow, and must not be taken for the pace of the rest.
            self.sampler.warm_up(sides, 1, 0)?;
        }
        let (warmup, deadline) =
            options.warmup.map_or((usize::MAX, sides.elapsed_ns() + count * WARM_UP_NS), |calls| {
                (calls, u64::MAX)
            });
        self.sampler.warm_up(sides, warmup, deadline)?;
        if is_first {
            let deadline = sides.elapsed_ns()
                + CALIBRATION_NS.min(plan.usual_time_ns().saturating_mul(10 * count));
            self.sampler.calibrate(sides, options.calls_per_sample, warmup > 0, deadline)?;
            for side in 0..self.sampler.paces.len() {
                self.floors_ns.push(self.sampler.floor_ns(sides, side)?);
            }
            self.step_ns = sides.step_ns();
            let fit = count * TURN_NS / self.sampler.round_ns().max(1);
            let fit = fit.max(self.sampler.longest_lead_in().into());
            self.per_turn = fit.clamp(1, wanted.min(1000) as u64) as u32;
        }

        let time_ns = plan.time_ns(self.per_process.len()).saturating_mul(count);
        let (before, start) = (self.sampler.count(), sides.elapsed_ns());
        loop {
            self.sampler.take_round(sides, self.per_turn)?;
            let taken = self.sampler.count() - before;
            if taken >= wanted || sides.elapsed_ns() - start >= time_ns {
                self.per_process.push(taken);
                return Ok(());
            }
        }
    }

    fn is_empty(&self, side: usize) -> bool {
        let calls = self.sampler.paces[side].calls_per_sample;
        is_empty_work(&self.sampler.samples[side], calls, self.floors_ns[side])
    }

    fn pairs(&self, side: usize) -> Pairs<'_> {
        Pairs {
            samples: [0, side].map(|side| &self.sampler.samples[side][..]),
            calls_per_sample: [0, side].map(|side| self.sampler.paces[side].calls_per_sample),
            samples_per_turn: self.per_turn as usize,
            step_ns: self.step_ns,
        }
    }
}

/// The last process's amounts, and each counter's median.
fn typical(figures: &[Figures]) -> Figures {
    let mut values = BTreeMap::<_, Vec<_>>::new();
    for (name, &value) in figures.iter().flat_map(|figures| &figures.counters) {
        values.entry(name.clone()).or_default().push(value);
    }
    let median = |(name, mut values): (String, Vec<f64>)| {
        values.sort_unstable_by(f64::total_cmp);
        (name, percentile(&values, 50.0))
    };
    Figures {
        counters: values.into_iter().map(median).collect(),
        ..figures.last().cloned().unwrap_or_default()
    }
}
