//! A C function and its options, as a workload.

use std::cell::RefCell;
use std::ffi::c_void;
use std::hint::black_box;
use std::io;
use std::path::Path;
use std::ptr::null_mut;
use std::rc::Rc;
use std::time::Duration;

use super::fixture::Fixture;
use crate::bench::{Figures, Options, Workload};
use crate::error::{Error, Result};
use crate::ffi::boundary::CBool;

/// Work to time. It must return: no longjmp or C++ exception may leave it.
pub type LsimdBenchFn = Option<unsafe extern "C" fn(context: *mut c_void)>;

/// Told the fraction done, from 0 to 1.
pub type LsimdProgressFn = Option<unsafe extern "C" fn(fraction: f64, context: *mut c_void)>;

/// One call's input. Work that has make_input, or a size in a suite, is passed a pointer to one
/// of these in place of its context.
#[repr(C)]
pub struct LsimdBenchInput {
    /// Room for size items, aligned to 64 bytes, which the work may change. NULL without
    /// make_input.
    pub data: *mut c_void,
    /// In items of item_bytes.
    pub size: usize,
    /// 64 random bits, new for each call. Every side gets the same sequence.
    pub seed: u64,
    /// The work's context.
    pub context: *mut c_void,
}

/// Fills input->data, going by input->seed.
pub type LsimdMakeInputFn = Option<unsafe extern "C" fn(input: *mut LsimdBenchInput)>;

/// How to sample. A zero field takes its default, so name only what you change. Where two
/// defaults are given, the first is lsimd_bench_measure's and the second lsimd_bench_paired's.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LsimdBenchOptions {
    /// 1,000 samples; as many pairs as a verdict needs. At most 100 million.
    pub samples: usize,
    /// 100 untimed calls; 200 of each side.
    pub warmup: usize,
    /// Times the very first call too. Calls are then not batched by default.
    pub skip_warmup: CBool,
    /// As many as suit the clock.
    pub calls_per_sample: u32,
    /// When given, reports show bytes a second. By default, the size of the input.
    pub bytes_per_call: u64,
    /// No limit; about 5 seconds, and longer for slow work. At least one sample is taken.
    pub max_seconds: f64,
    /// Differences within this fraction count as none. 0.005 in a pair, and 0.01 in a suite.
    pub margin: f64,
    /// Seeds the inputs, and the order within the pairs.
    pub seed: u64,
    /// Runs untimed before each call, and is passed what the work is.
    pub setup: LsimdBenchFn,
    /// Called between samples, about five times a second. A suite shows its own.
    pub progress: LsimdProgressFn,
    /// Passed to progress.
    pub progress_context: *mut c_void,
    /// Makes, untimed, a fresh input for each call.
    pub make_input: LsimdMakeInputFn,
    /// The items in an input. A suite's sizes take its place.
    pub input_size: usize,
    /// The bytes in an item: 1. A suite's sizes count bytes only with this or make_input.
    pub item_bytes: usize,
    /// Room to grow. Leave it zero.
    pub reserved: [u64; 8],
}

/// Inputs made at once stay within this, so that each is in the first cache whatever the batch.
const POOL_BYTES: usize = 16 << 10;

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct CacheLine([u8; 64]);

/// Shared by all sides, since two buffers can differ in speed by themselves.
#[derive(Default)]
pub(super) struct Pool {
    lines: Vec<CacheLine>,
    inputs: Vec<LsimdBenchInput>,
}

pub(super) struct Callback {
    function: unsafe extern "C" fn(*mut c_void),
    context: *mut c_void,
    set_up: LsimdBenchFn,
    make_input: LsimdMakeInputFn,
    /// `Some` where the function is passed an input.
    size: Option<usize>,
    lines_per_input: usize,
    pool: Rc<RefCell<Pool>>,
    pub fixture: Option<Fixture>,
}

impl Callback {
    /// Never inlined, so that the work and the empty callback go through the same loop.
    #[inline(never)]
    fn call(&self, function: unsafe extern "C" fn(*mut c_void), calls: u32) {
        let (mut argument, stride) = match (self.size, self.make_input) {
            (None, _) => (self.context, 0),
            (Some(_), make_input) => (
                self.pool.borrow_mut().inputs.as_mut_ptr().cast(),
                make_input.map_or(0, |_| size_of::<LsimdBenchInput>()),
            ),
        };
        for _ in 0..calls {
            // SAFETY: the caller gave this function for this context, or for the inputs that
            // `make_inputs` has just made, one for each call.
            unsafe { function(argument) };
            argument = argument.wrapping_byte_add(stride);
        }
    }
}

impl Workload for Callback {
    fn run(&mut self, calls: u32) {
        self.call(self.function, calls);
    }

    fn run_empty(&mut self, calls: u32) {
        extern "C" fn empty(_: *mut c_void) {}
        self.call(black_box(empty), calls);
    }

    fn set_up(&mut self) {
        self.set_up.inspect(|&set_up| self.call(set_up, 1));
    }

    fn has_fixture(&self) -> bool {
        self.fixture.is_some()
    }

    fn begin(&mut self, directory: &Path) -> io::Result<()> {
        if let Some(fixture) = &mut self.fixture {
            self.context = fixture.begin(directory)?;
        }
        Ok(())
    }

    fn end(&mut self) -> Figures {
        self.fixture.as_mut().map(Fixture::end).unwrap_or_default()
    }

    fn needs_set_up(&self) -> bool {
        self.set_up.is_some()
    }

    fn make_inputs(&mut self, seeds: &mut dyn ExactSizeIterator<Item = u64>) -> Result<()> {
        let Some(size) = self.size else { return Ok(()) };
        let count = if self.make_input.is_some() { seeds.len() } else { 1 };
        let Pool { lines, inputs } = &mut *self.pool.borrow_mut();
        let missing = (count * self.lines_per_input).saturating_sub(lines.len());
        lines.try_reserve_exact(missing)?;
        lines.resize(lines.len() + missing, CacheLine([0; _]));
        inputs.clear();
        inputs.try_reserve(count)?;
        for (index, seed) in seeds.take(count).enumerate() {
            let mut input = LsimdBenchInput { data: null_mut(), size, seed, context: self.context };
            if let Some(make_input) = self.make_input {
                input.data = lines.as_mut_ptr().wrapping_add(index * self.lines_per_input).cast();
                // SAFETY: the caller gave this function to fill an input of this size.
                unsafe { make_input(&mut input) };
            }
            inputs.push(input);
        }
        Ok(())
    }

    fn inputs_at_once(&self) -> Option<u32> {
        let bytes = (self.lines_per_input + 1).saturating_mul(size_of::<CacheLine>());
        self.make_input.map(|_| (POOL_BYTES / bytes).max(1) as u32)
    }
}

impl LsimdBenchOptions {
    /// # Safety
    /// `options` is NULL or valid.
    pub(super) unsafe fn or_defaults(options: *const Self) -> Self {
        // SAFETY: the caller's promise, and zeros are valid for every field.
        unsafe { options.as_ref().copied().unwrap_or(std::mem::zeroed()) }
    }

    /// The bytes in an input.
    fn input_bytes(&self) -> Result<usize> {
        let bytes = self.input_size.checked_mul(self.item_bytes.max(1));
        bytes.ok_or_else(|| Error::limit("the input is larger than any object"))
    }

    pub(super) fn callback(
        &self,
        function: unsafe extern "C" fn(*mut c_void),
        context: *mut c_void,
        has_size: bool,
        pool: &Rc<RefCell<Pool>>,
    ) -> Result<Callback> {
        let Self { setup: set_up, make_input, .. } = *self;
        let lines = self.input_bytes()?.div_ceil(size_of::<CacheLine>()).max(1);
        let size = (has_size || make_input.is_some()).then_some(self.input_size);
        let lines_per_input = make_input.map_or(0, |_| lines);
        Ok(Callback {
            function,
            context,
            set_up,
            make_input,
            size,
            lines_per_input,
            pool: pool.clone(),
            fixture: None,
        })
    }

    pub(super) fn apply<T>(&self, run: impl FnOnce(Options<'_>) -> Result<T>) -> Result<T> {
        let seconds = self.max_seconds;
        if seconds.is_nan() || seconds < 0.0 {
            return Err(Error::invalid(format!("max_seconds must be 0 or more, not {seconds}")));
        }
        run(Options {
            samples: given(self.samples),
            warmup: if self.skip_warmup.checked("skip_warmup is neither true nor false")? {
                Some(0)
            } else {
                given(self.warmup)
            },
            calls_per_sample: given(self.calls_per_sample),
            bytes_per_call: given(self.bytes_per_call).unwrap_or(self.input_bytes()? as u64),
            time_limit: given(seconds)
                .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
            margin: given(self.margin),
            seed: self.seed,
            progress: Some(&mut |fraction| {
                if let Some(progress) = self.progress {
                    // SAFETY: the caller gave this function and this context together.
                    unsafe { progress(fraction, self.progress_context) };
                }
            }),
        })
    }
}

fn given<T: Default + PartialEq>(field: T) -> Option<T> {
    (field != T::default()).then_some(field)
}
