//! The runner's end of a worker process.

use std::io::{self, BufRead, BufReader, PipeReader, PipeWriter, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use serde::de::DeserializeOwned;

use super::arguments::Arguments;
use super::protocol::{Greeting, MARK, Reply, Request, Samples, VERSION};
use super::system;
use crate::error::{Error, Result, Status};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(30);
/// How often to look whether a silent worker has died, and left its pipe open in a child.
const POLL_PERIOD: Duration = Duration::from_millis(100);
/// After an interrupt, how long a call or the end of a fixture may still take.
const GRACE: Duration = Duration::from_secs(2);
const LONGEST_LINE: usize = 1 << 26;

/// Dropping it ends the process.
pub(super) struct Worker {
    child: Child,
    /// Dropping it ends the processes that a benchmark has started.
    _group: system::ProcessGroup,
    requests: PipeWriter,
    /// Writing to a pipe that has no reader left would kill the runner.
    _request_reader: PipeReader,
    replies: BufReader<ChildStdout>,
    timeout: Duration,
    /// It has crashed or hung.
    is_lost: bool,
}

impl Worker {
    pub fn start(mut command: Command, arguments: &Arguments) -> Result<(Self, Greeting)> {
        let (request_reader, requests) = io::pipe()?;
        command.arg(format!("--worker={VERSION}"));
        command.args(arguments.shows_output.then_some("--show-output")).args(&arguments.passed_on);
        command.stdin(request_reader.try_clone()?).stdout(Stdio::piped());
        let group = system::ProcessGroup::for_command(&mut command)
            .map_err(|error| Error::from(error).within("cannot start /bin/sh to watch over it"))?;
        let mut child = command.spawn().map_err(|e| Error::from(e).within("cannot start it"))?;
        let replies = BufReader::new(child.stdout.take().expect("it is piped"));
        let timeout = arguments.timeout.unwrap_or(DEFAULT_TIMEOUT);
        let mut worker = Self {
            child,
            _group: group,
            requests,
            _request_reader: request_reader,
            replies,
            timeout,
            is_lost: false,
        };

        let deadline = Instant::now() + timeout;
        loop {
            let no_suite = "it is no benchmark suite, or failed before lsimd_bench_suite_main";
            let line = worker.read_line(deadline).map_err(|error| error.within(no_suite))?;
            if let Some(greeting) = line.strip_prefix(MARK.as_bytes()) {
                return Ok((worker, parse(greeting)?));
            }
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn ask(&mut self, request: &Request) -> Result<Samples> {
        if self.is_lost {
            return Err(failure("its process is gone".into()));
        }
        let line = serde_json::to_string(request).map_err(io::Error::from)? + "\n";
        self.requests.write_all(line.as_bytes())?;
        let reply =
            self.read_line(Instant::now() + self.timeout).inspect_err(|_| self.is_lost = true);
        let samples: Samples = parse(&reply?)?;
        if samples.samples_ns.len() != request.turn.samples as usize {
            return Err(failure("it sent the wrong number of samples".into()));
        }
        Ok(samples)
    }

    fn read_line(&mut self, mut deadline: Instant) -> Result<Vec<u8>> {
        let (mut line, mut is_closed) = (Vec::new(), false);
        while !line.ends_with(b"\n") && line.len() < LONGEST_LINE {
            if system::is_interrupted() {
                deadline = deadline.min(Instant::now() + GRACE);
            }
            if Instant::now() >= deadline {
                let seconds = self.timeout.as_secs_f64();
                return Err(failure(format!("it hung: no answer in {seconds} s (see --timeout)")));
            }
            let has_bytes = !is_closed
                && (!self.replies.buffer().is_empty()
                    || system::wait_until_readable(self.replies.get_ref(), POLL_PERIOD));
            if has_bytes {
                let mut available = self.replies.fill_buf()?;
                let taken = available.read_until(b'\n', &mut line)?;
                self.replies.consume(taken);
                is_closed = taken == 0;
            } else if let Some(status) = self.child.try_wait()? {
                let how = if status.code().is_some() { "exited" } else { "crashed" };
                return Err(failure(format!("it {how} ({status})")));
            } else if is_closed {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        Ok(line)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn parse<T: DeserializeOwned>(line: &[u8]) -> Result<T> {
    let garbled = |error| failure(format!("its answer is garbled: {error}"));
    serde_json::from_slice::<Reply<T>>(line).map_err(garbled)?.map_err(failure)
}

fn failure(message: String) -> Error {
    Error::new(Status::IoError, message)
}
