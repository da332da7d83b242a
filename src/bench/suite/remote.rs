//! A group's members, in the workers that are running now.

use super::build::{Build, OURS};
use super::group::Member;
use super::protocol::{Request, Samples};
use super::system;
use crate::bench::sampler::Sides;
use crate::bench::timer::Turn;
use crate::bench::workload::Figures;
use crate::error::{Error, Result};

pub(super) struct Remote<'a, 'b> {
    builds: &'a mut [Build<'b>],
    members: &'a [Member],
    cpu: Option<usize>,
    elapsed_ns: u64,
    /// The first whose worker gave an error, or no answer.
    pub failed_side: Option<usize>,
}

impl<'a, 'b> Remote<'a, 'b> {
    pub fn new(builds: &'a mut [Build<'b>], members: &'a [Member]) -> Self {
        Self { builds, members, cpu: system::current_cpu(), elapsed_ns: 0, failed_side: None }
    }

    /// Ends every fixture, even if one fails.
    pub fn end(&mut self) -> Result<Vec<Option<Figures>>> {
        let members = self.members;
        let end = |(side, member): (usize, &Member)| match member.listing.has_fixture {
            true => self.ask(side, Turn::default(), true).map(|reply| reply.figures),
            false => Ok(None),
        };
        members.iter().enumerate().map(end).collect::<Vec<_>>().into_iter().collect()
    }

    fn ask(&mut self, side: usize, turn: Turn, is_end: bool) -> Result<Samples> {
        let Member { build, listing } = &self.members[side];
        let Build { worker, indices, .. } = &mut self.builds[*build];
        let reply = match indices.get(&listing.name) {
            Some(&benchmark) => worker.ask(&Request { benchmark, turn, cpu: self.cpu, is_end }),
            None => Err(Error::invalid("a fresh process did not register it")),
        };
        reply.inspect_err(|_| _ = self.failed_side.get_or_insert(side))
    }
}

impl Sides for Remote<'_, '_> {
    fn take_turn(&mut self, side: usize, turn: Turn, samples: &mut Vec<u64>) -> Result<()> {
        if system::is_interrupted() {
            return Err(Error::invalid("interrupted"));
        }
        let reply = self.ask(side, turn, false)?;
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
