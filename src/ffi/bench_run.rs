//! Running benchmarks.

use std::ffi::{c_char, c_void};
use std::time::Duration;

use super::boundary::{c_string, guarded, into_handle, null, output};
use crate::bench::{self, BenchComparison, BenchResult, Options, Workload};
use crate::class::CharClassVector;
use crate::error::{Error, Result, Status};

/// Work to time. It must return: no longjmp or C++ exception may leave it.
pub type LsimdBenchFn = Option<unsafe extern "C" fn(context: *mut c_void)>;

/// Told the fraction done, from 0 to 1.
pub type LsimdProgressFn = Option<unsafe extern "C" fn(fraction: f64, context: *mut c_void)>;

/// How to sample. A zero field takes its default, so name only what you change. Where two
/// defaults are given, the first is lsimd_bench_measure's and the second lsimd_bench_paired's.
#[repr(C)]
pub struct LsimdBenchOptions {
    /// 1,000 samples; 1,500 pairs. At most 100 million.
    pub samples: usize,
    /// 100 untimed calls; 200 of each side.
    pub warmup: usize,
    /// Times the very first call too. Calls are then not batched by default.
    pub skip_warmup: bool,
    /// 1, or about 5 us of calls when one takes under 1 us.
    pub calls_per_sample: u32,
    /// When given, reports show bytes a second.
    pub bytes_per_call: u64,
    /// No limit; 5 seconds. At least one sample is taken.
    pub max_seconds: f64,
    /// Paired only: differences within this fraction count as none. 0.005.
    pub margin: f64,
    /// Paired only: seeds the order within the pairs.
    pub seed: u64,
    /// Runs untimed before each sample, with the work's context. Calls are then not batched by
    /// default.
    pub setup: LsimdBenchFn,
    /// Called between samples, about five times a second.
    pub progress: LsimdProgressFn,
    /// Passed to progress.
    pub progress_context: *mut c_void,
}

struct Callback {
    function: unsafe extern "C" fn(*mut c_void),
    set_up: LsimdBenchFn,
    context: *mut c_void,
}

impl Workload for Callback {
    fn run(&mut self, calls: u32) {
        let Self { function, context, .. } = *self;
        for _ in 0..calls {
            // SAFETY: the caller gave this function and this context together.
            unsafe { function(context) };
        }
    }

    fn set_up(&mut self) {
        if let Some(set_up) = self.set_up {
            // SAFETY: as above.
            unsafe { set_up(self.context) };
        }
    }

    fn needs_set_up(&self) -> bool {
        self.set_up.is_some()
    }
}

impl LsimdBenchOptions {
    unsafe fn or_defaults(options: *const Self) -> Self {
        if options.is_null() { std::mem::zeroed() } else { options.read() }
    }

    fn callback(
        &self,
        function: LsimdBenchFn,
        context: *mut c_void,
        if_null: &'static str,
    ) -> Result<Callback> {
        let function = function.ok_or_else(|| Error::invalid(if_null))?;
        Ok(Callback { function, set_up: self.setup, context })
    }

    unsafe fn apply<T>(&self, run: impl FnOnce(Options<'_>) -> Result<T>) -> Result<T> {
        let seconds = self.max_seconds;
        if seconds.is_nan() || seconds < 0.0 {
            return Err(Error::invalid(format!("max_seconds must be 0 or more, not {seconds}")));
        }
        run(Options {
            samples: given(self.samples),
            warmup: if self.skip_warmup { Some(0) } else { given(self.warmup) },
            calls_per_sample: given(self.calls_per_sample),
            bytes_per_call: self.bytes_per_call,
            time_limit: given(seconds)
                .map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
            margin: given(self.margin),
            seed: self.seed,
            progress: Some(&mut |fraction| {
                if let Some(progress) = self.progress {
                    progress(fraction, self.progress_context);
                }
            }),
        })
    }
}

fn given<T: Default + PartialEq>(field: T) -> Option<T> {
    (field != T::default()).then_some(field)
}

/// Compares two functions in pairs, each pair in random order, so that a busy machine slows both
/// alike. Give both the same input buffer. options may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_paired(
    a: LsimdBenchFn,
    a_context: *mut c_void,
    b: LsimdBenchFn,
    b_context: *mut c_void,
    options: *const LsimdBenchOptions,
    out: *mut BenchComparison,
) -> Status {
    guarded(|| {
        let options = LsimdBenchOptions::or_defaults(options);
        let mut a = options.callback(a, a_context, null!("a"))?;
        let mut b = options.callback(b, b_context, null!("b"))?;
        let out = output(out, null!("out"))?;
        out.write(options.apply(|options| bench::paired(&mut a, &mut b, options))?);
        Ok(())
    })
}

/// Warms fn up, then samples it. options may be NULL. Free *out with lsimd_bench_result_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_measure(
    label: *const c_char,
    r#fn: LsimdBenchFn,
    context: *mut c_void,
    options: *const LsimdBenchOptions,
    out: *mut *mut BenchResult,
) -> Status {
    guarded(|| {
        let label = c_string(label, null!("label"))?;
        let options = LsimdBenchOptions::or_defaults(options);
        let mut work = options.callback(r#fn, context, null!("fn"))?;
        let out = output(out, null!("out"))?;
        let result = options.apply(|options| bench::measure(label, &mut work, options))?;
        out.write(into_handle(result)?);
        Ok(())
    })
}

/// Keeps work from being optimised away: the compiler must assume that this reads and changes
/// whatever the pointer leads to.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_bench_keep(pointer: *const c_void) {
    std::hint::black_box(pointer);
}

/// A ClassifyFunc that reads nothing and gives zeros: the cost of a call into this library.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_bench_empty_classifier(
    _input: *const c_char,
    _offset: usize,
) -> CharClassVector {
    CharClassVector::default()
}
