//! How far a run has come.

use std::io::{self, IsTerminal, Write};

/// One line on a terminal, which is wiped when this is dropped.
pub(super) struct Progress {
    is_shown: bool,
}

impl Progress {
    const WIDTH: usize = 60;

    pub fn new() -> Self {
        Self { is_shown: io::stderr().is_terminal() }
    }

    pub fn show(&self, process: usize, planned: usize, done: usize, groups: usize) {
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
