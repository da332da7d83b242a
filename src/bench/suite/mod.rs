//! A benchmark program's whole command line.
//!
//! The program that the user starts only directs. It starts copies of itself as workers, and of the
//! baseline if there is one, and tells each when to take a turn.

mod arguments;
mod build;
mod command;
mod group;
mod libraries;
mod plan;
mod process;
mod progress;
mod protocol;
mod remote;
mod runner;
#[allow(unsafe_code)]
mod system;
mod worker;

use std::collections::HashSet;
use std::ffi::OsString;
use std::fmt;

use protocol::Listing;
use serde::{Deserialize, Serialize};

use super::outcome::FullName;
use super::workload::{Options, Workload};
use crate::bench::check_label;
use crate::error::{Error, Result, Status};
use crate::support::opaque_debug;

/// A benchmark's name. Those of one job and size are compared with the first of them.
#[derive(Clone, Debug, Default, Deserialize, Eq, Hash, PartialEq, Serialize)]
pub struct Name {
    /// What is done, such as "sort".
    pub job: String,
    /// How, such as "radix". Empty for a job that is done in only one way.
    pub variant: String,
    /// On how much, in any unit.
    pub size: Option<u64>,
}

impl Name {
    fn with_input(self, input: String) -> FullName {
        FullName { job: self.job, variant: self.variant, input, size: self.size }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.clone().with_input(String::new()).fmt(f)
    }
}

/// What only some benchmarks need. Start from `Details::default()`.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Details {
    /// What it works on, such as a file's name. Only those of one input are compared.
    pub input: String,
    /// What its size counts, such as "rows". Reports then give so many a second.
    pub unit: Option<String>,
    /// A fraction that takes the place of the gate's limit.
    pub fail_above: Option<f64>,
}

/// Benchmarks with a command line to run them.
#[derive(Default)]
pub struct Suite<'a> {
    listings: Vec<Listing>,
    works: Vec<Box<dyn Workload + 'a>>,
    full_names: HashSet<String>,
    title: Option<String>,
    /// The first failure to add a benchmark, which must not vanish from a gate unnoticed.
    failure: Option<Error>,
}

opaque_debug!(Suite<'_>);

impl<'a> Suite<'a> {
    /// Adds a benchmark. A failure also makes `main` fail.
    pub fn add(
        &mut self,
        name: Name,
        work: impl Workload + 'a,
        options: &Options<'_>,
    ) -> Result<()> {
        self.add_with(name, Details::default(), work, options)
    }

    /// `add`, with more to say.
    pub fn add_with(
        &mut self,
        name: Name,
        details: Details,
        work: impl Workload + 'a,
        options: &Options<'_>,
    ) -> Result<()> {
        self.remembering_failure(|suite| {
            options.check()?;
            let name = name.with_input(details.input);
            if details.fail_above.is_some_and(|limit| !(0.0..=1e4).contains(&limit)) {
                return Err(Error::invalid(format!("the limit of {name} is out of range")));
            }
            if name.job.is_empty() {
                return Err(Error::invalid("a benchmark's name is empty"));
            }
            check_label(format!("{name} (baseline)").as_bytes())?;
            if !suite.full_names.insert(name.to_string()) {
                return Err(Error::new(Status::Duplicate, format!("duplicate benchmark {name}")));
            }
            suite.listings.push(Listing {
                unit: details.unit,
                own_limit: details.fail_above,
                ..Listing::new(name, &work, options)
            });
            suite.works.push(Box::new(work));
            Ok(())
        })
    }

    /// Heads the reports, unless `--title` gives another.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.title = Some(title.into());
    }

    /// Does what the program's arguments say, and gives its exit status. The first argument is the
    /// program's name.
    pub fn main(&mut self, arguments: impl IntoIterator<Item = OsString>) -> u8 {
        command::main(self, arguments.into_iter().collect())
    }

    pub(crate) fn remembering_failure(
        &mut self,
        add: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        add(self).inspect_err(|error| _ = self.failure.get_or_insert_with(|| error.clone()))
    }
}
