//! What a benchmark needs set up once, and what it then has to tell.

use std::ffi::{CString, c_char, c_void};
use std::io;
use std::path::Path;
use std::ptr::null;

use crate::bench::Figures;
use crate::ffi::boundary::c_string;

/// A figure to report beside the times, such as a compression ratio.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LsimdBenchCounter {
    /// NULL for none. It is read after end has returned.
    pub name: *const c_char,
    /// Reports give its median over the processes.
    pub value: f64,
}

/// One benchmark, at one input and size, in one process. begin and end are passed the same one.
#[repr(C)]
pub struct LsimdBenchCase {
    /// At first the benchmark's own. What begin leaves here is the work's context.
    pub context: *mut c_void,
    /// One of the inputs, or NULL if there are none.
    pub input: *const c_char,
    /// One of the sizes, or 0 if there are none.
    pub size: usize,
    /// An empty directory, which is removed afterwards, even if the process crashes.
    pub directory: *const c_char,
    /// begin or end may set this and the rest. It takes the place of the option.
    pub bytes_per_call: u64,
    /// In the benchmark's unit. By default, the size.
    pub items_per_call: f64,
    /// In any order.
    pub counters: [LsimdBenchCounter; 8],
    /// Room to grow.
    pub reserved: [u64; 8],
}

/// Runs untimed, before all calls. It returns NULL, or else why it failed.
pub type LsimdBenchBeginFn =
    Option<unsafe extern "C" fn(bench: *mut LsimdBenchCase) -> *const c_char>;

/// Runs untimed, after all calls, unless begin failed.
pub type LsimdBenchEndFn = Option<unsafe extern "C" fn(bench: *mut LsimdBenchCase)>;

pub(super) struct Fixture {
    begin: LsimdBenchBeginFn,
    end: LsimdBenchEndFn,
    /// The case points into these.
    _input: Option<CString>,
    directory: CString,
    case: LsimdBenchCase,
}

impl Fixture {
    pub fn new(
        begin: LsimdBenchBeginFn,
        end: LsimdBenchEndFn,
        context: *mut c_void,
        input: Option<CString>,
        size: usize,
    ) -> Self {
        let case = LsimdBenchCase {
            context,
            input: input.as_ref().map_or(null(), |input| input.as_ptr()),
            size,
            directory: null(),
            bytes_per_call: 0,
            items_per_call: 0.0,
            counters: [LsimdBenchCounter { name: null(), value: 0.0 }; _],
            reserved: [0; _],
        };
        Self { begin, end, _input: input, directory: CString::default(), case }
    }

    /// Gives the work's context.
    pub fn begin(&mut self, directory: &Path) -> io::Result<*mut c_void> {
        self.directory = CString::new(directory.as_os_str().as_encoded_bytes())?;
        self.case.directory = self.directory.as_ptr();
        // SAFETY: the caller gave this function for such a case, and it returns NULL or a string.
        match self.begin.and_then(|begin| unsafe { text(begin(&mut self.case)) }) {
            Some(why) => Err(io::Error::other(why)),
            None => Ok(self.case.context),
        }
    }

    pub fn end(&mut self) -> Figures {
        // SAFETY: the caller gave this function for such a case.
        self.end.inspect(|end| unsafe { end(&mut self.case) });
        let LsimdBenchCase { bytes_per_call, items_per_call, counters, .. } = self.case;
        // SAFETY: the header's contract.
        let counters = counters
            .iter()
            .filter_map(|counter| Some((unsafe { text(counter.name) }?, counter.value)))
            .collect();
        Figures { bytes_per_call, items_per_call, counters }
    }
}

/// # Safety
/// It is NULL, or a string.
pub(super) unsafe fn text(string: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    unsafe { c_string(string, "") }.ok().map(|bytes| String::from_utf8_lossy(bytes).into())
}
