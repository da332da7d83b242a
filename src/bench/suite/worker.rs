//! A worker: it takes the turns that its runner asks for, until the runner goes away.

use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::{env, fs};

use serde::Serialize;

use super::protocol::{Greeting, MARK, Reply, Request, SCRATCH_VARIABLE, Samples, VERSION};
use super::{Suite, system};
use crate::bench::clock::{Clock, stall_free_clock};
use crate::bench::timer::{Least, Timer};
use crate::bench::workload::{Figures, Workload};
use crate::error::{Error, Result};

pub(super) fn serve(suite: &mut Suite<'_>, version: u32, shows_output: bool) -> io::Result<()> {
    let (requests, mut replies) = system::take_standard_streams(shows_output)?;
    let mut timer = Timer::new(stall_free_clock(), std::process::id().into());
    let greeting = match &suite.failure {
        _ if version != VERSION => Err(format!("it is linked to lime-simd {}", crate::VERSION)),
        Some(error) => Err(error.to_string()),
        None => Ok(Greeting { step_ns: timer.step_ns, listings: suite.listings.clone() }),
    };
    write!(replies, "\n{MARK}")?;
    send(&mut replies, greeting)?;

    let mut states: Vec<_> = suite.works.iter().map(|_| State::default()).collect();
    for line in BufReader::new(requests).lines() {
        let request: Request = serde_json::from_str(&line?)?;
        let work = suite.works.get_mut(request.benchmark).ok_or(io::ErrorKind::InvalidInput)?;
        let reply = states[request.benchmark].obey(&mut **work, &request, &mut timer);
        send(&mut replies, reply.map_err(|error| error.to_string()))?;
    }
    Ok(())
}

/// Of one benchmark.
#[derive(Default)]
struct State {
    least: Least,
    /// While its fixture is up.
    directory: Option<PathBuf>,
}

impl State {
    fn obey(
        &mut self,
        work: &mut dyn Workload,
        request: &Request,
        timer: &mut Timer<impl Clock>,
    ) -> Result<Samples> {
        if request.is_end {
            return Ok(Samples { figures: self.end(work)?, ..Samples::default() });
        }
        if work.has_fixture() && self.directory.is_none() {
            let directory = new_directory(request.benchmark)
                .map_err(|error| Error::from(error).within("cannot make its directory"))?;
            work.begin(&directory)
                .map_err(|error| Error::from(error).within("it could not begin"))?;
            self.directory = Some(directory);
        }
        request.cpu.inspect(|&cpu| system::move_to_cpu(cpu));
        let (start, mut samples_ns) = (timer.read_clock(), Vec::new());
        timer.take_turn(work, &mut self.least, request.turn, &mut samples_ns)?;
        Ok(Samples { samples_ns, elapsed_ns: timer.read_clock() - start, figures: None })
    }

    fn end(&mut self, work: &mut dyn Workload) -> Result<Option<Figures>> {
        let Some(directory) = self.directory.take() else { return Ok(None) };
        let figures = work.end();
        _ = fs::remove_dir_all(directory);
        let items = ("items_per_call", figures.items_per_call);
        let counters = figures.counters.iter().map(|(name, &value)| (name.as_str(), value));
        if let Some((name, value)) = counters.chain([items]).find(|(_, value)| !value.is_finite()) {
            return Err(Error::invalid(format!("its {name} is {value}")));
        }
        Ok(Some(figures))
    }
}

fn new_directory(benchmark: usize) -> io::Result<PathBuf> {
    let scratch = env::var_os(SCRATCH_VARIABLE).map_or_else(env::temp_dir, PathBuf::from);
    let directory = scratch.join(format!("{}-{benchmark}", std::process::id()));
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(&directory).map(|()| directory)
}

fn send(replies: &mut impl Write, reply: Reply<impl Serialize>) -> io::Result<()> {
    replies.write_all((serde_json::to_string(&reply)? + "\n").as_bytes())
}
