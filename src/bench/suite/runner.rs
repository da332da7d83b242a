//! Samples groups of benchmarks, interleaved, in one fresh process after another.

use std::collections::HashMap;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::arguments::Arguments;
use super::outcome::{self, Outcome, Place, Unmatched};
use super::process::Worker;
use super::protocol::{Greeting, Listing, Request};
use super::{Name, system};
use crate::bench::environment::environment;
use crate::bench::ratio::Pairs;
use crate::bench::result::{BenchResult, Sampling};
use crate::bench::sampler::{Sampler, Sides};
use crate::bench::timer::Turn;
use crate::bench::verdict::{Verdict, is_empty_work};
use crate::error::{Error, Result};

/// The fewest whose extremes hold the median with over 99% confidence, and one to spare.
const USUAL_PROCESSES: usize = 9;
/// Wider than a paired run's, since a fresh process moves most code by more than that.
const DEFAULT_MARGIN: f64 = 0.01;
/// Long beside the journey between processes, and short beside a machine's changes of speed.
const TURN_NS: u64 = 200_000;
const WARM_UP_NS: u64 = 2_000_000;
const CALIBRATION_NS: u64 = 500_000_000;

const OURS: usize = 0;
const BASELINE: usize = 1;

/// A benchmark of one build.
struct Member {
    build: usize,
    listing: Listing,
}

/// Benchmarks that are sampled together, and compared with the first.
struct Group {
    members: Vec<Member>,
    sampler: Sampler,
    floors_ns: Vec<f64>,
    samples_per_turn: u32,
    process_samples: Vec<usize>,
    step_ns: u64,
}

/// A running worker of one build.
struct Build {
    worker: Worker,
    title: String,
    step_ns: u64,
    indices: HashMap<Name, usize>,
}

pub(super) fn run(listings: &[Listing], arguments: &Arguments) -> Result<Outcome> {
    let mut programs: Vec<(PathBuf, String)> =
        vec![(std::env::current_exe()?, "this build".into())];
    let selected = |listings: &[Listing]| -> Vec<Listing> {
        listings.iter().filter(|listing| arguments.selects(&listing.name)).cloned().collect()
    };
    let (mut groups, unmatched) = match &arguments.baseline {
        None => (by_job_and_size(selected(listings)), Unmatched::default()),
        Some(path) => {
            programs.push((path.clone(), format!("the baseline {}", path.display())));
            let (_, greeting) = start(path, &programs[BASELINE].1, arguments)?;
            with_baseline(selected(listings), selected(&greeting.listings))?
        }
    };

    let (least, most) = match (arguments.processes, &arguments.baseline) {
        (Some(exactly), _) => (exactly, exactly),
        (None, None) => (USUAL_PROCESSES, 2 * USUAL_PROCESSES - 1),
        (None, Some(_)) => (2 * USUAL_PROCESSES - 3, 5 * USUAL_PROCESSES),
    };
    let (progress, mut open) = (Progress::new(), (0..groups.len()).collect::<Vec<_>>());
    for process in 1..=most {
        let start_build = |(path, title): &(PathBuf, String)| Build::start(path, title, arguments);
        let mut builds = programs.iter().map(start_build).collect::<Result<Vec<_>>>()?;
        for (position, &index) in open.iter().enumerate() {
            progress.show(process, least, position, open.len());
            groups[index].sample(&mut builds, arguments, least)?;
        }
        // Every second count, since each look is another chance of a false verdict.
        if process >= least && (process - least) % 2 == 0 {
            open.retain(|&index| !groups[index].is_decided(arguments.fail_above));
        }
        if open.is_empty() {
            break;
        }
    }

    let mut results = Vec::new();
    for (index, group) in groups.into_iter().enumerate() {
        let unmatched = if index == 0 { unmatched.clone() } else { Unmatched::default() };
        group.finish(index, arguments.fail_above, unmatched, &mut results)?;
    }
    Outcome::new(results, None)
}

fn by_job_and_size(listings: Vec<Listing>) -> Vec<Group> {
    let (mut groups, mut indices) = (Vec::<Vec<_>>::new(), HashMap::new());
    for listing in listings {
        let key = (listing.name.job.clone(), listing.name.size);
        let index = *indices.entry(key).or_insert(groups.len());
        groups.resize_with(groups.len().max(index + 1), Vec::new);
        groups[index].push(Member { build: OURS, listing });
    }
    groups.into_iter().map(Group::new).collect()
}

fn with_baseline(ours: Vec<Listing>, theirs: Vec<Listing>) -> Result<(Vec<Group>, Unmatched)> {
    let mut left: HashMap<_, _> = theirs.iter().map(|listing| (&listing.name, listing)).collect();
    let (mut groups, mut unmatched) = (Vec::new(), Unmatched::default());
    for listing in ours {
        match left.remove(&listing.name) {
            Some(old) => groups.push(Group::new(vec![
                Member { build: BASELINE, listing: old.clone() },
                Member { build: OURS, listing },
            ])),
            None => unmatched.only_new.push(listing.name.to_string()),
        }
    }
    let only_old = theirs.iter().filter(|listing| left.contains_key(&listing.name));
    unmatched.only_baseline = only_old.map(|listing| listing.name.to_string()).collect();
    if groups.is_empty() {
        return Err(Error::invalid(
            "nothing to compare: the baseline has none of these benchmarks",
        ));
    }
    Ok((groups, unmatched))
}

fn start(program: &Path, title: &str, arguments: &Arguments) -> Result<(Worker, Greeting)> {
    Worker::start(program, arguments).map_err(|error| error.within(title))
}

impl Build {
    fn start(program: &Path, title: &str, arguments: &Arguments) -> Result<Self> {
        let (worker, Greeting { step_ns, listings }) = start(program, title, arguments)?;
        let indices = listings.into_iter().map(|listing| listing.name).zip(0..).collect();
        Ok(Self { worker, title: title.into(), step_ns, indices })
    }
}

impl Group {
    fn new(members: Vec<Member>) -> Self {
        let sampler = Sampler::new(members.len(), members[0].listing.seed);
        let (floors_ns, process_samples) = (Vec::new(), Vec::new());
        Self { members, sampler, floors_ns, samples_per_turn: 1, process_samples, step_ns: 0 }
    }

    /// The options that count for the whole group.
    fn options(&self) -> &Listing {
        let ours = self.members.iter().find(|member| member.build == OURS);
        &ours.unwrap_or(&self.members[0]).listing
    }

    fn margin(&self) -> f64 {
        self.options().margin.unwrap_or(DEFAULT_MARGIN)
    }

    fn sample(
        &mut self,
        builds: &mut [Build],
        arguments: &Arguments,
        processes: usize,
    ) -> Result<()> {
        let options = self.options().clone();
        let count = self.members.len() as u64;
        let usual_ns = if arguments.baseline.is_some() { 60_000_000 } else { 25_000_000 };
        let given_ns = arguments.sampling_time.map(|time| time.as_nanos() as u64);
        let time_ns = given_ns.or(options.limit_ns.map(|limit| limit / processes as u64));
        let time_ns = time_ns.unwrap_or(usual_ns).saturating_mul(count);
        let wanted = options.samples.map_or(usize::MAX, |samples| samples.div_ceil(processes));

        let cpu = system::current_cpu();
        let mut sides = Remote { builds, members: &self.members, cpu, elapsed_ns: 0 };
        let (warmup, deadline) =
            options.warmup.map_or((usize::MAX, count * WARM_UP_NS), |calls| (calls, u64::MAX));
        self.sampler.warm_up(&mut sides, warmup, deadline)?;
        if self.process_samples.is_empty() {
            let deadline = sides.elapsed_ns + CALIBRATION_NS.min(time_ns.saturating_mul(10));
            self.sampler.calibrate(&mut sides, options.calls_per_sample, warmup > 0, deadline)?;
            for side in 0..self.members.len() {
                self.floors_ns.push(self.sampler.floor_ns(&mut sides, side)?);
            }
            self.step_ns = sides.step_ns();
            let fit = count * TURN_NS / self.sampler.round_ns().max(1);
            let fit = fit.max(self.sampler.longest_lead_in().into());
            self.samples_per_turn = fit.clamp(1, wanted.min(1000) as u64) as u32;
        }

        let (before, start) = (self.sampler.count(), sides.elapsed_ns);
        loop {
            self.sampler.take_round(&mut sides, self.samples_per_turn)?;
            let taken = self.sampler.count() - before;
            if taken >= wanted || sides.elapsed_ns - start >= time_ns {
                self.process_samples.push(taken);
                return Ok(());
            }
        }
    }

    fn is_empty(&self, side: usize) -> bool {
        let calls = self.sampler.paces[side].calls_per_sample;
        is_empty_work(&self.sampler.samples[side], calls, self.floors_ns[side])
    }

    fn is_decided(&self, fail_above: Option<f64>) -> bool {
        (1..self.members.len()).filter(|&side| !self.is_empty(0) && !self.is_empty(side)).all(
            |side| {
                let pairs = Pairs {
                    samples: [0, side].map(|side| &self.sampler.samples[side][..]),
                    calls_per_sample: [0, side]
                        .map(|side| self.sampler.paces[side].calls_per_sample),
                    samples_per_turn: self.samples_per_turn as usize,
                    step_ns: self.step_ns,
                };
                let ratio = outcome::across_processes(pairs, &self.process_samples, self.margin());
                ratio.is_ok_and(|ratio| match fail_above {
                    Some(most) => ratio.low > 1.0 + most || ratio.high <= 1.0 + most,
                    None => ratio.verdict(self.margin()) != Verdict::Inconclusive,
                })
            },
        )
    }

    fn finish(
        mut self,
        group: usize,
        fail_above: Option<f64>,
        mut unmatched: Unmatched,
        results: &mut Vec<BenchResult>,
    ) -> Result<()> {
        for (side, Member { build, listing }) in self.members.iter().enumerate() {
            let place = Place {
                name: listing.name.clone(),
                group,
                is_baseline: *build == BASELINE,
                process_samples: self.process_samples.clone(),
                samples_per_turn: self.samples_per_turn as usize,
                clock_step_ns: self.step_ns,
                margin: self.margin(),
                fail_above,
                unmatched: std::mem::take(&mut unmatched),
            };
            let sampling = Sampling {
                calls: self.sampler.paces[side].calls_per_sample,
                bytes_per_call: listing.bytes_per_call,
                timed_out: false,
                is_empty: self.is_empty(side),
            };
            let samples = std::mem::take(&mut self.sampler.samples[side]);
            let environment = place.added_to(environment())?;
            results.push(BenchResult::new(
                place.label().as_bytes(),
                samples,
                sampling,
                environment,
            )?);
        }
        Ok(())
    }
}

/// A group's members, in the workers that are running now.
struct Remote<'a> {
    builds: &'a mut [Build],
    members: &'a [Member],
    cpu: Option<usize>,
    elapsed_ns: u64,
}

impl Sides for Remote<'_> {
    fn take_turn(&mut self, side: usize, turn: Turn, samples: &mut Vec<u64>) -> Result<()> {
        let Member { build, listing: Listing { name, .. } } = &self.members[side];
        let Build { worker, title, indices, .. } = &mut self.builds[*build];
        let reply = match indices.get(name) {
            Some(&benchmark) => worker.ask(&Request { benchmark, turn, cpu: self.cpu }),
            None => Err(Error::invalid("a fresh process did not register it")),
        };
        let reply = reply.map_err(|error| error.within(format_args!("{name}, in {title}")))?;
        self.elapsed_ns += reply.elapsed_ns;
        samples.try_reserve(reply.samples_ns.len())?;
        samples.extend(reply.samples_ns);
        Ok(())
    }

    fn have_inputs(&self) -> bool {
        self.members.iter().any(|member| member.listing.has_inputs)
    }

    fn elapsed_ns(&self) -> u64 {
        self.elapsed_ns
    }

    fn step_ns(&self) -> u64 {
        self.builds[OURS].step_ns
    }
}

/// One line on a terminal, which is wiped when this is dropped.
struct Progress {
    is_shown: bool,
}

impl Progress {
    const WIDTH: usize = 60;

    fn new() -> Self {
        Self { is_shown: io::stderr().is_terminal() }
    }

    fn show(&self, process: usize, planned: usize, done: usize, groups: usize) {
        self.write(&if process <= planned {
            let percent = 100 * ((process - 1) * groups + done) / (planned * groups);
            format!("sampling in process {process} of {planned}: {percent}%")
        } else {
            format!("sampling in process {process}: {groups} still undecided")
        });
    }

    fn write(&self, line: &str) {
        if self.is_shown {
            _ = write!(io::stderr(), "\r{line:<0$}\r", Self::WIDTH);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.write("");
    }
}
