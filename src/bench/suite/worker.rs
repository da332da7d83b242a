//! A worker: it takes the turns that its runner asks for, until the runner goes away.

use std::io::{self, BufRead, BufReader, Write};

use serde::Serialize;

use super::protocol::{Greeting, MARK, Reply, Request, Samples, VERSION};
use super::{Suite, system};
use crate::bench::clock::stall_free_clock;
use crate::bench::timer::Timer;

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

    for line in BufReader::new(requests).lines() {
        let Request { benchmark, turn, cpu } = serde_json::from_str(&line?)?;
        let work = suite.works.get_mut(benchmark).ok_or(io::ErrorKind::InvalidInput)?;
        cpu.inspect(|&cpu| system::move_to_cpu(cpu));
        let (start, mut samples_ns) = (timer.read_clock(), Vec::new());
        let taken = timer.take_turn(&mut **work, turn, &mut samples_ns);
        let samples = Samples { samples_ns, elapsed_ns: timer.read_clock() - start };
        send(&mut replies, taken.map(|()| samples).map_err(|error| error.to_string()))?;
    }
    Ok(())
}

fn send(replies: &mut impl Write, reply: Reply<impl Serialize>) -> io::Result<()> {
    replies.write_all((serde_json::to_string(&reply)? + "\n").as_bytes())
}
