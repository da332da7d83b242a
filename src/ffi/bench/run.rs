//! Running benchmarks.

use std::ffi::{c_char, c_void};
use std::hint::black_box;
use std::rc::Rc;

use super::arguments::required;
use super::callback::{LsimdBenchFn, LsimdBenchOptions};
use super::comparison::LsimdBenchComparison;
use crate::bench::{self, BenchResult};
use crate::class::CharClassVector;
use crate::error::Status;
use crate::ffi::boundary::{c_string, guarded, into_handle, null, output};

/// Compares the total cost of two functions in pairs, each in random order, so that a busy machine
/// slows both alike. Set make_input, or else give both the same buffer. options may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_paired(
    a: LsimdBenchFn,
    a_context: *mut c_void,
    b: LsimdBenchFn,
    b_context: *mut c_void,
    options: *const LsimdBenchOptions,
    out: *mut LsimdBenchComparison,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let options = LsimdBenchOptions::or_defaults(options);
        let pool = Rc::default();
        let mut a = options.callback(required(a, null!("a"))?, a_context, false, &pool)?;
        let mut b = options.callback(required(b, null!("b"))?, b_context, false, &pool)?;
        let out = output(out, null!("out"))?;
        out.write(options.apply(|options| bench::paired(&mut a, &mut b, options))?.into());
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
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let label = c_string(label, null!("label"))?;
        let options = LsimdBenchOptions::or_defaults(options);
        let mut work =
            options.callback(required(r#fn, null!("fn"))?, context, false, &Rc::default())?;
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
    black_box(pointer);
}

/// Keeps the work behind an integer of any type from being optimised away.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_bench_keep_int(value: u64) {
    black_box(value);
}

/// Keeps the work behind a float or a double from being optimised away.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_bench_keep_double(value: f64) {
    black_box(value);
}

/// A ClassifyFunc that reads nothing and gives zeros: the cost of a call into this library.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_bench_empty_classifier(
    _input: *const c_char,
    _offset: usize,
) -> CharClassVector {
    CharClassVector::default()
}
