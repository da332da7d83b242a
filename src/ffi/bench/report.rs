//! Reports, each to a stream and to a buffer.

use std::ffi::c_char;
use std::io;

use libc::FILE;

use super::arguments::objects;
use super::comparison::LsimdBenchComparison;
use crate::bench::{self, BenchResult};
use crate::error::{Error, Result, Status};
use crate::ffi::boundary::{c_string, guarded, null, object, output};

/// Flushes too, or a full disk would go unnoticed.
unsafe fn print(text: String, stream: *mut FILE) -> Result<()> {
    let stream = output(stream, null!("stream"))?.as_ptr();
    // SAFETY: the stream is the caller's own, and the text has this length.
    if unsafe {
        libc::fwrite(text.as_ptr().cast(), 1, text.len(), stream) < text.len()
            || libc::fflush(stream) != 0
    } {
        return Err(Error::from(io::Error::last_os_error()).within("cannot print"));
    }
    Ok(())
}

unsafe fn copy(text: String, buffer: *mut c_char, size: usize, needed: *mut usize) -> Result<()> {
    let text = text + "\0";
    if !needed.is_null() {
        // SAFETY: the caller's promise.
        unsafe { needed.write(text.len()) };
    }
    if size < text.len() {
        let message = format!("the buffer has {size} bytes and the text needs {}", text.len());
        return Err(Error::new(Status::BufferTooSmall, message));
    }
    let buffer = output(buffer, null!("buffer"))?.as_ptr();
    // SAFETY: the buffer has `size` bytes.
    unsafe { buffer.copy_from_nonoverlapping(text.as_ptr().cast(), text.len()) };
    Ok(())
}

unsafe fn report(result: *const BenchResult) -> Result<String> {
    // SAFETY: the caller's promise.
    bench::report(unsafe { object(result, null!("result")) }?)
}

unsafe fn compare_report(a: *const BenchResult, b: *const BenchResult) -> Result<String> {
    // SAFETY: the caller's promise.
    unsafe { bench::compare_report(object(a, null!("a"))?, object(b, null!("b"))?) }
}

unsafe fn paired_report(
    comparison: *const LsimdBenchComparison,
    a_label: *const c_char,
    b_label: *const c_char,
) -> Result<String> {
    // SAFETY: the caller's promise.
    let (comparison, a, b) = unsafe {
        (
            object(comparison, null!("comparison"))?,
            c_string(a_label, null!("a_label"))?,
            c_string(b_label, null!("b_label"))?,
        )
    };
    Ok(bench::paired_report(&comparison.checked()?, bench::check_label(a)?, bench::check_label(b)?))
}

unsafe fn environment(result: *const BenchResult) -> Result<String> {
    // SAFETY: the caller's promise.
    bench::environment_report(unsafe { result.as_ref() })
}

/// Prints a result's percentiles, rates, interval and histogram.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_report(
    result: *const BenchResult,
    stream: *mut FILE,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe { print(report(result)?, stream) })
}

/// Writes to a buffer what lsimd_bench_report prints. needed may be NULL.
/// Otherwise it gets the size that the text needs with its NUL, also on LSIMD_BUFFER_TOO_SMALL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_report_text(
    result: *const BenchResult,
    buffer: *mut c_char,
    size: usize,
    needed: *mut usize,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe { copy(report(result)?, buffer, size, needed) })
}

/// Prints two results' reports, and what lsimd_bench_compare finds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_compare_report(
    a: *const BenchResult,
    b: *const BenchResult,
    stream: *mut FILE,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe { print(compare_report(a, b)?, stream) })
}

/// Writes to a buffer what lsimd_bench_compare_report prints. needed may be NULL.
/// Otherwise it gets the size that the text needs with its NUL, also on LSIMD_BUFFER_TOO_SMALL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_compare_report_text(
    a: *const BenchResult,
    b: *const BenchResult,
    buffer: *mut c_char,
    size: usize,
    needed: *mut usize,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe { copy(compare_report(a, b)?, buffer, size, needed) })
}

/// Prints a comparison of the old and new results that share a label, as lsimd_bench_load gives
/// them. It names the others, and flags different machines. No label in common is an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_old_and_new_report(
    old_results: *const *mut BenchResult,
    old_count: usize,
    new_results: *const *mut BenchResult,
    new_count: usize,
    stream: *mut FILE,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let old = objects(old_results, old_count, null!("old_results"))?;
        let new = objects(new_results, new_count, null!("new_results"))?;
        print(bench::old_and_new_report(&old, &new)?, stream)
    })
}

/// Prints what lsimd_bench_paired found.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_paired_report(
    comparison: *const LsimdBenchComparison,
    a_label: *const c_char,
    b_label: *const c_char,
    stream: *mut FILE,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe { print(paired_report(comparison, a_label, b_label)?, stream) })
}

/// Writes to a buffer what lsimd_bench_paired_report prints. needed may be NULL.
/// Otherwise it gets the size that the text needs with its NUL, also on LSIMD_BUFFER_TOO_SMALL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_paired_report_text(
    comparison: *const LsimdBenchComparison,
    a_label: *const c_char,
    b_label: *const c_char,
    buffer: *mut c_char,
    size: usize,
    needed: *mut usize,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe { copy(paired_report(comparison, a_label, b_label)?, buffer, size, needed) })
}

/// Prints, as JSON, the environment that a result was taken in. For NULL, the present one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_environment(
    result: *const BenchResult,
    stream: *mut FILE,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe { print(environment(result)?, stream) })
}

/// Writes to a buffer what lsimd_bench_environment prints. needed may be NULL.
/// Otherwise it gets the size that the text needs with its NUL, also on LSIMD_BUFFER_TOO_SMALL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_environment_text(
    result: *const BenchResult,
    buffer: *mut c_char,
    size: usize,
    needed: *mut usize,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe { copy(environment(result)?, buffer, size, needed) })
}
