//! The runner's command line.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use lexopt::Arg::{Long, Short, Value};
use lexopt::{Parser, ValueExt};

use crate::bench::outcome::{FullName, Limits};

pub(super) const HELP: &str = "[OPTIONS] [FILTER...] [-- ARGUMENTS]

Runs the benchmarks whose name contains any FILTER, or all of them. ARGUMENTS are left to the
program itself, and are passed on to each process that it starts.

  --exact               A FILTER, or the TEXT of --exclude, is a whole name
  --exclude TEXT        Leave out those whose name contains this. It may be given many times.
  --list                Print the names and stop
  --baseline PROGRAM    Run another build of this suite too, and compare each benchmark with it
  --fail-above PERCENT  Exit with 1 if one is shown to be that much slower than the baseline
  --fail-above NAME=PERCENT  Beside that: the limit for the benchmark of this whole name
  --fail-undecided      Exit with 1 too if one cannot be shown to be within its limit
  --processes N         Sample in exactly N fresh processes (default: 9, and more while undecided)
  --seconds S           Sample a benchmark for S seconds in each, on average (default: 0.025;
                        0.06 with a baseline)
  --timeout S           Take a process that is silent for S seconds to have hung (default: 30)
  --show-output         Send what the benchmarks print to standard error (default: drop it)

  --title TEXT          Head the reports with this
  --markdown FILE       Write the table for a pull request
  --html FILE           Write one page with the table and charts, and each chart as SVG beside it
  --action-json FILE    Write github-action-benchmark's customSmallerIsBetter input
  --save FILE           Write all raw samples
  --load FILE           Run nothing, and report on saved samples
A FILE of - is standard output, in place of the plain table.

Exit status: 0, or 1 if the gate fails, or 2 if a benchmark could not be run or judged.
";

pub(super) const NO_GATE: &str =
    "--fail-undecided and a limit for one benchmark need --fail-above PERCENT";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Output {
    Samples,
    Markdown,
    Html,
    ActionJson,
}

#[derive(Default)]
pub(super) struct Arguments {
    pub wants_help: bool,
    pub wants_list: bool,
    /// The protocol version that the starting process speaks.
    pub as_worker: Option<u32>,
    pub shows_output: bool,
    pub baseline: Option<PathBuf>,
    pub limits: Limits,
    pub title: Option<String>,
    pub processes: Option<usize>,
    pub sampling_time: Option<Duration>,
    pub timeout: Option<Duration>,
    pub load: Option<PathBuf>,
    pub outputs: Vec<(Output, PathBuf)>,
    pub filters: Vec<String>,
    pub excluded: Vec<String>,
    is_exact: bool,
    /// The `--` and what follows it.
    pub passed_on: Vec<OsString>,
}

impl Arguments {
    pub fn parse(mut words: Vec<OsString>) -> Result<Self, lexopt::Error> {
        let own = words.iter().position(|word| word == "--").unwrap_or(words.len());
        let mut given = Self { passed_on: words.split_off(own), ..Self::default() };
        let parser = &mut Parser::from_iter(words);
        while let Some(argument) = parser.next()? {
            match argument {
                Long("help") | Short('h') => given.wants_help = true,
                Long("list") => given.wants_list = true,
                Long("worker") => given.as_worker = Some(parser.value()?.parse()?),
                Long("show-output") => given.shows_output = true,
                Long("baseline") => given.baseline = Some(parser.value()?.into()),
                Long("fail-above") => given.add_limit(&parser.value()?.to_string_lossy())?,
                Long("fail-undecided") => given.limits.fails_undecided = true,
                Long("exact") => given.is_exact = true,
                Long("exclude") => given.excluded.push(parser.value()?.to_string_lossy().into()),
                Long("title") => given.title = Some(parser.value()?.to_string_lossy().into()),
                Long("processes") => given.processes = Some(count(parser, "processes")?),
                Long("seconds") => given.sampling_time = Some(seconds(parser, "seconds", 0.0)?),
                Long("timeout") => given.timeout = Some(seconds(parser, "timeout", 0.001)?),
                Long("load") => given.load = Some(parser.value()?.into()),
                Long("save") => given.add_output(Output::Samples, parser)?,
                Long("markdown") => given.add_output(Output::Markdown, parser)?,
                Long("html") => given.add_output(Output::Html, parser)?,
                Long("action-json") => given.add_output(Output::ActionJson, parser)?,
                Value(filter) => given.filters.push(filter.to_string_lossy().into()),
                _ => return Err(argument.unexpected()),
            }
        }
        match (&given.baseline, &given.load) {
            (Some(_), Some(_)) => Err("--load runs nothing, so it takes no --baseline".into()),
            (None, None) if given.limits.common.is_some() => {
                Err("--fail-above needs --baseline".into())
            }
            (_, None) if given.limits.common.is_none() && given.refines_gate() => {
                Err(NO_GATE.into())
            }
            _ => Ok(given),
        }
    }

    pub fn refines_gate(&self) -> bool {
        self.limits.fails_undecided || !self.limits.by_name.is_empty()
    }

    pub fn selects(&self, name: &FullName) -> bool {
        let name = name.to_string();
        let fits = |text: &String| if self.is_exact { name == *text } else { name.contains(text) };
        (self.filters.is_empty() || self.filters.iter().any(fits))
            && !self.excluded.iter().any(fits)
    }

    fn add_limit(&mut self, text: &str) -> Result<(), lexopt::Error> {
        let fraction = |percent| number(percent, "fail-above", 0.0).map(|percent| percent / 100.0);
        match text.rsplit_once('=') {
            Some((name, percent)) => {
                _ = self.limits.by_name.insert(name.into(), fraction(percent)?)
            }
            None => self.limits.common = Some(fraction(text)?),
        }
        Ok(())
    }

    fn add_output(&mut self, output: Output, parser: &mut Parser) -> Result<(), lexopt::Error> {
        let path = PathBuf::from(parser.value()?);
        if self
            .outputs
            .iter()
            .any(|(_, other)| std::path::absolute(other).ok() == std::path::absolute(&path).ok())
        {
            return Err(format!("two outputs go to {}", path.display()).into());
        }
        self.outputs.push((output, path));
        Ok(())
    }
}

fn number(text: &str, option: &str, least: f64) -> Result<f64, lexopt::Error> {
    let number = text.trim_end_matches('%').parse().ok().filter(|n| (least..=1e6).contains(n));
    Ok(number.ok_or(format!("--{option} needs a number from {least} to 1000000, not '{text}'"))?)
}

fn seconds(parser: &mut Parser, option: &str, least: f64) -> Result<Duration, lexopt::Error> {
    number(&parser.value()?.string()?, option, least).map(Duration::from_secs_f64)
}

fn count(parser: &mut Parser, option: &str) -> Result<usize, lexopt::Error> {
    let text = parser.value()?.string()?;
    let count = text.parse().ok().filter(|count| (1..=1000).contains(count));
    Ok(count.ok_or(format!("--{option} needs a whole number from 1 to 1000, not '{text}'"))?)
}
