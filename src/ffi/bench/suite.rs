//! Suites of benchmarks.

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int, c_void};
use std::io::{self, Write};
use std::ptr::{self, null_mut};
use std::rc::Rc;

use super::arguments::{os_string, required};
use super::callback::{LsimdBenchFn, LsimdBenchOptions, Pool};
use super::fixture::{Fixture, LsimdBenchBeginFn, LsimdBenchEndFn, text};
use crate::bench::{Details, Name, Suite};
use crate::error::{Error, Result, Status};
use crate::ffi::boundary::{
    c_string, free_handle, guarded, guarded_or, into_handle, items, null, object, object_mut,
};

/// Benchmarks, with a command line to run them.
#[derive(Default)]
pub struct LsimdBenchSuite {
    suite: Suite<'static>,
    pool: Rc<RefCell<Pool>>,
}

/// One way to do a job, on each input at each size. Only job and fn are needed, so name only what you
/// use.
#[repr(C)]
pub struct LsimdBenchmark {
    /// What is done, such as "compress".
    pub job: *const c_char,
    /// How. It is compared with the job's first variant, whose options say how both are sampled.
    pub variant: *const c_char,
    /// The work. With sizes or make_input it is passed an LsimdBenchInput, and else its context.
    pub r#fn: LsimdBenchFn,
    /// Not copied. begin may give the work another.
    pub context: *mut c_void,
    /// Names, such as those of files, for begin to act on.
    pub inputs: *const *const c_char,
    /// Their number.
    pub input_count: usize,
    /// In the unit, if there is one.
    pub sizes: *const usize,
    /// Their number.
    pub size_count: usize,
    /// Runs for each input and size, in each process that samples it.
    pub begin: LsimdBenchBeginFn,
    /// The same, afterwards.
    pub end: LsimdBenchEndFn,
    /// Such as "rows". Reports then give so many a second.
    pub unit: *const c_char,
    /// In percent. When not 0, takes the place of the limit that --fail-above gives.
    pub fail_above: f64,
    /// How to sample.
    pub options: *const LsimdBenchOptions,
    /// Room to grow. Leave it zero.
    pub reserved: [u64; 8],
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
    let benchmark = LsimdBenchmark {
        job,
        variant,
        r#fn,
        context,
        sizes,
        size_count,
        options,
        inputs: ptr::null(),
        input_count: 0,
        begin: None,
        end: None,
        unit: ptr::null(),
        fail_above: 0.0,
        reserved: [0; _],
    };
    // SAFETY: the header's contract, passed on.
    unsafe { lsimd_bench_suite_add_benchmark(suite, &benchmark) }
}

/// Adds a benchmark that needs more than lsimd_bench_suite_add_variant takes. All but the context is
/// copied. A failure also makes lsimd_bench_suite_main fail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_suite_add_benchmark(
    suite: *mut LsimdBenchSuite,
    benchmark: *const LsimdBenchmark,
) -> Status {
    // SAFETY: the header's contract.
    guarded(|| unsafe {
        let LsimdBenchSuite { suite, pool } = object_mut(suite, null!("suite"))?;
        suite
            .remembering_failure(|suite| object(benchmark, null!("benchmark"))?.add_to(suite, pool))
    })
}

impl LsimdBenchmark {
    /// # Safety
    /// Its pointers keep the header's contract.
    unsafe fn add_to(&self, suite: &mut Suite<'static>, pool: &Rc<RefCell<Pool>>) -> Result<()> {
        // SAFETY: the caller's promise.
        let ([job, variant, unit], sizes, inputs, options) = unsafe {
            let copy =
                |&input| c_string(input, null!("an input")).map(|input| CString::new(input).ok());
            (
                [self.job, self.variant, self.unit].map(|name| text(name)),
                items(self.sizes, self.size_count, null!("sizes"))?,
                items(self.inputs, self.input_count, null!("inputs"))?
                    .iter()
                    .map(copy)
                    .collect::<Result<Vec<_>>>()?,
                LsimdBenchOptions::or_defaults(self.options),
            )
        };
        let (job, function) =
            (required(job, null!("the name"))?, required(self.r#fn, null!("fn"))?);
        if !inputs.is_empty() && self.begin.is_none() {
            return Err(Error::invalid(format!("{job} has inputs, but no begin to give them to")));
        }
        let sizes_are_bytes = options.item_bytes > 0 || options.make_input.is_some();
        for input in if inputs.is_empty() { vec![None] } else { inputs } {
            for size in sizes.iter().copied().map(Some).chain(sizes.is_empty().then_some(None)) {
                let sized =
                    LsimdBenchOptions { input_size: size.unwrap_or(options.input_size), ..options };
                let mut work = sized.callback(function, self.context, size.is_some(), pool)?;
                work.fixture = (self.begin.is_some() || self.end.is_some()).then(|| {
                    Fixture::new(
                        self.begin,
                        self.end,
                        self.context,
                        input.clone(),
                        size.unwrap_or(0),
                    )
                });
                let name = Name {
                    job: job.clone(),
                    variant: variant.clone().unwrap_or_default(),
                    size: size.map(|size| size as u64),
                };
                let details = Details {
                    input: input
                        .as_ref()
                        .map_or(String::new(), |input| input.to_string_lossy().into()),
                    unit: unit.clone(),
                    fail_above: (self.fail_above != 0.0).then_some(self.fail_above / 100.0),
                };
                if sizes_are_bytes { sized } else { options }
                    .apply(|options| suite.add_with(name, details, work, &options))?;
            }
        }
        Ok(())
    }
}

/// Heads a suite's reports, unless --title gives another. It is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn lsimd_bench_suite_set_title(
    suite: *mut LsimdBenchSuite,
    title: *const c_char,
) -> Status {
    guarded(|| {
        // SAFETY: the header's contract.
        let (suite, title) = unsafe { (object_mut(suite, null!("suite"))?, text(title)) };
        required(title, null!("title")).map(|title| suite.suite.set_title(title))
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
