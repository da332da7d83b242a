//! One build of a suite, and the worker that runs it now.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::arguments::Arguments;
use super::process::Worker;
use super::protocol::{Greeting, Listing, SCRATCH_VARIABLE};
use crate::bench::outcome::FullName;
use crate::error::Result;

pub(super) const OURS: usize = 0;
pub(super) const BASELINE: usize = 1;

#[derive(Clone, Copy)]
pub(super) struct Program<'a> {
    pub path: &'a Path,
    pub title: &'a str,
    pub arguments: &'a Arguments,
    pub scratch: &'a Path,
}

pub(super) struct Build<'a> {
    pub program: Program<'a>,
    pub worker: Worker,
    pub step_ns: u64,
    pub listings: Vec<Listing>,
    pub indices: HashMap<FullName, usize>,
}

impl<'a> Program<'a> {
    pub fn start(self) -> Result<Build<'a>> {
        self.start_without(&[])
    }

    /// With these variables taken out of its environment.
    pub fn start_without(self, variables: &[&str]) -> Result<Build<'a>> {
        // Absolute, or a bare name would be looked for on the PATH.
        let mut command = Command::new(std::path::absolute(self.path)?);
        command.env(SCRATCH_VARIABLE, self.scratch);
        variables.iter().for_each(|name| _ = command.env_remove(name));
        let (worker, Greeting { step_ns, listings }) =
            Worker::start(command, self.arguments).map_err(|error| error.within(self.title))?;
        let indices = listings.iter().map(|listing| listing.name.clone()).zip(0..).collect();
        Ok(Build { program: self, worker, step_ns, listings, indices })
    }
}

/// Where the workers keep their fixtures' files. They make it if they need it.
pub(super) struct Scratch(pub PathBuf);

impl Scratch {
    pub fn new() -> Result<Self> {
        Ok(Self(
            std::path::absolute(std::env::temp_dir())?
                .join(crate::bench::destination::unique_name()),
        ))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.0);
    }
}
