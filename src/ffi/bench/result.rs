//! Making, querying, saving and loading results.

use std::ffi::c_char;
use std::ptr;

use super::arguments::{self, objects};
use super::comparison::LsimdBenchComparison;
use crate::bench::{self, BenchResult, BenchStats};
use crate::error::Status;
use crate::ffi::boundary::{
    c_string, free_handle, guarded, into_handle, items, null, object, output,
};
use crate::support::memory::reserved;

/// Makes a result from your own timings, each of one call. They are copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_from_samples(
    label: *const c_char,
    samples_ns: *const u64,
    count: usize,
    out: *mut *mut BenchResult,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let label = c_string(label, null!("label"))?;
        bench::check_sample_count(count)?;
        let samples = items(samples_ns, count, null!("samples_ns"))?;
        let out = output(out, null!("out"))?;
        out.write(into_handle(BenchResult::from_samples(label, samples)?)?);
        Ok(())
    })
}

/// Frees a result.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_result_free(result: *mut BenchResult) {
    // SAFETY: the header's contract.
    unsafe {
        free_handle(result);
    }
}

/// The label, which lives as long as the result. "" for NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_label(result: *const BenchResult) -> *const c_char {
    // SAFETY: the header's contract.
    unsafe {
        result.as_ref().map_or(c"".as_ptr(), |result| result.label_with_nul().as_ptr().cast())
    }
}

/// The raw samples in the order taken, which live as long as the result. Each is the time of
/// calls_per_sample calls: see lsimd_bench_stats.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_samples(
    result: *const BenchResult,
    samples_ns: *mut *const u64,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let samples = object(result, null!("result"))?.samples_ns();
        let samples_ns = output(samples_ns, null!("samples_ns"))?;
        output(count, null!("count"))?.write(samples.len());
        samples_ns.write(samples.as_ptr());
        Ok(())
    })
}

/// The median and its interval, the mean, the standard deviation and the rates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_stats(
    result: *const BenchResult,
    out: *mut BenchStats,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        output(out, null!("out"))?.write(object(result, null!("result"))?.stats()?);
        Ok(())
    })
}

/// The nearest-rank percentile of one call's time, for q from 0 to 100.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_percentile(
    result: *const BenchResult,
    q: f64,
    ns: *mut f64,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        output(ns, null!("ns"))?.write(object(result, null!("result"))?.percentile_ns(q)?);
        Ok(())
    })
}

/// The seeded bootstrap interval on the median. conf is in percent, above 0 and below 100.
/// Reports use 2000, 95.0 and 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_median_ci(
    result: *const BenchResult,
    iters: u32,
    conf: f64,
    seed: u64,
    low_ns: *mut f64,
    high_ns: *mut f64,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let low_ns = output(low_ns, null!("low_ns"))?;
        let high_ns = output(high_ns, null!("high_ns"))?;
        let (low, high) = object(result, null!("result"))?.median_ci_ns(iters, conf, seed)?;
        low_ns.write(low);
        high_ns.write(high);
        Ok(())
    })
}

/// Compares two finished runs: faster or slower where their medians' intervals are apart, else
/// inconclusive. That says only that these runs differ. lsimd_bench_paired judges the code.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_compare(
    a: *const BenchResult,
    b: *const BenchResult,
    out: *mut LsimdBenchComparison,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let (a, b) = (object(a, null!("a"))?, object(b, null!("b"))?);
        output(out, null!("out"))?.write(bench::compare(a, b)?.into());
        Ok(())
    })
}

/// Saves results as JSON, with their raw samples. If it fails, an old file stays whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_save(
    path: *const c_char,
    results: *const *mut BenchResult,
    count: usize,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        bench::save(arguments::path(path)?, &objects(results, count, null!("results"))?)
    })
}

/// Loads a file of up to 1 GiB from lsimd_bench_save or bench.py. Free the array and its results
/// with lsimd_bench_results_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_load(
    path: *const c_char,
    results: *mut *mut *mut BenchResult,
    count: *mut usize,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let results = output(results, null!("results"))?;
        let count = output(count, null!("count"))?;
        let loaded = bench::load(arguments::path(path)?)?;
        let mut handles = reserved(loaded.len())?;
        for result in loaded {
            let free_all = |_: &_| handles.iter().for_each(|&handle| free_handle(handle));
            let handle = into_handle(result).inspect_err(free_all)?;
            handles.push(handle);
        }
        let handles = handles.into_boxed_slice();
        count.write(handles.len());
        results.write(Box::into_raw(handles).cast());
        Ok(())
    })
}

/// Frees what lsimd_bench_load gave, with the count that it gave. To keep a result, set its
/// entry to NULL first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_results_free(results: *mut *mut BenchResult, count: usize) {
    // SAFETY: the header's contract.
    unsafe {
        if !results.is_null() {
            for handle in Box::from_raw(ptr::slice_from_raw_parts_mut(results, count)) {
                free_handle(handle);
            }
        }
    }
}
