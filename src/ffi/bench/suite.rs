//! Suites of benchmarks.

use std::cell::RefCell;
use std::ffi::{c_char, c_int, c_void};
use std::io::{self, Write};
use std::ptr::null_mut;
use std::rc::Rc;

use super::arguments::{os_string, required};
use super::callback::{LsimdBenchFn, LsimdBenchOptions, Pool};
use crate::bench::{Name, Suite};
use crate::error::{Error, Result, Status};
use crate::ffi::boundary::{
    c_string, free_handle, guarded, guarded_or, into_handle, items, null, object_mut,
};

/// Benchmarks, with a command line to run them.
#[derive(Default)]
pub struct LsimdBenchSuite {
    suite: Suite<'static>,
    pool: Rc<RefCell<Pool>>,
}

/// An empty suite, or NULL if memory runs out.
#[unsafe(no_mangle)]
pub extern "C" fn lsimd_bench_suite_new() -> *mut LsimdBenchSuite {
    guarded_or(null_mut(), || into_handle(LsimdBenchSuite::default()))
}

/// Adds one benchmark. The name and the options, which may be NULL, are copied. A failure also
/// makes lsimd_bench_suite_main fail, so it need not be checked here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_suite_add(
    suite: *mut LsimdBenchSuite,
    name: *const c_char,
    r#fn: LsimdBenchFn,
    context: *mut c_void,
    options: *const LsimdBenchOptions,
) -> Status {
    // SAFETY: the header's contract, passed on.
    unsafe {
        lsimd_bench_suite_add_variant(
            suite,
            name,
            c"".as_ptr(),
            r#fn,
            context,
            null_mut(),
            0,
            options,
        )
    }
}

/// Adds one way to do a job, at each of size_count sizes. It is compared with the job's first
/// variant, whose options say how both are sampled. With sizes, fn is passed an LsimdBenchInput.
/// All but the context is copied, and options may be NULL. A failure also makes
/// lsimd_bench_suite_main fail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_suite_add_variant(
    suite: *mut LsimdBenchSuite,
    job: *const c_char,
    variant: *const c_char,
    r#fn: LsimdBenchFn,
    context: *mut c_void,
    sizes: *const usize,
    size_count: usize,
    options: *const LsimdBenchOptions,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract.
        let (suite, job, variant, sizes, options) = unsafe {
            (
                object_mut(suite, null!("suite"))?,
                c_string(job, null!("the name")),
                c_string(variant, null!("variant")),
                items(sizes, size_count, null!("sizes")),
                LsimdBenchOptions::or_defaults(options),
            )
        };
        let LsimdBenchSuite { suite, pool } = suite;
        suite.remembering_failure(|suite| {
            let [job, variant] =
                [job?, variant?].map(|name| String::from_utf8_lossy(name).into_owned());
            let (function, sizes) = (required(r#fn, null!("fn"))?, sizes?);
            for size in sizes.iter().copied().map(Some).chain(sizes.is_empty().then_some(None)) {
                let options =
                    LsimdBenchOptions { input_size: size.unwrap_or(options.input_size), ..options };
                let work = options.callback(function, context, size.is_some(), pool)?;
                let name = Name {
                    job: job.clone(),
                    variant: variant.clone(),
                    size: size.map(|size| size as u64),
                };
                options.apply(|options| suite.add(name, work, &options))?;
            }
            Ok(())
        })
    })
}

/// A benchmark program's whole command line; run it with --help. Pass main's own arguments, and
/// return the result from main. It starts the program again, several times, so all that comes
/// before it must bear repeating.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_suite_main(
    suite: *mut LsimdBenchSuite,
    argc: c_int,
    argv: *mut *mut c_char,
) -> c_int {
    let run = || -> Result<u8> {
        let count = usize::try_from(argc).map_err(|_| Error::invalid("argc is negative"))?;
        // SAFETY: the header's contract.
        let (suite, words) =
            unsafe { (object_mut(suite, null!("suite"))?, items(argv, count, null!("argv"))?) };
        // SAFETY: the header's contract.
        let words =
            words.iter().map(|&word| Ok(unsafe { os_string(word, null!("an argument")) }?.into()));
        Ok(suite.suite.main(words.collect::<Result<Vec<_>>>()?))
    };
    let complain = |error: &Error| _ = writeln!(io::stderr(), "error: {error}");
    guarded_or(2, || crate::ffi::boundary::catch(run).inspect_err(complain)).into()
}

/// Frees a suite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_suite_free(suite: *mut LsimdBenchSuite) {
    // SAFETY: the header's contract.
    unsafe { free_handle(suite) };
}
