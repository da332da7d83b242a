//! The saved form of results: bench.py's JSON, with our additions inside `env`.

use std::fmt;
use std::io::{self, Read, Write};

use serde::de::{self, SeqAccess};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Number, Value};

use super::environment::Environment;
use super::result::{BenchResult, MAX_SAMPLES, Sampling, too_many_samples};
use crate::error::{Error, Result, Status};
use crate::support::memory::reserved;

/// A tiny result takes twenty times more memory than file, so the size limit is not enough.
const MAX_RESULTS: usize = 100_000;

const VERSION: u64 = 1;
const VERSION_KEY: &str = "format_version";
const CALLS_KEY: &str = "calls_per_sample";
const BYTES_KEY: &str = "bytes_per_call";
const TIMED_OUT_KEY: &str = "timed_out";
const EMPTY_KEY: &str = "empty_work";
/// A label that is not UTF-8 cannot be a JSON string, so its bytes are kept here.
const LABEL_KEY: &str = "label_bytes";

#[derive(Serialize)]
struct SavedEntry<'a> {
    label: String,
    #[serde(serialize_with = "write_samples")]
    samples_ns: &'a BenchResult,
    env: Environment,
}

#[derive(Deserialize)]
#[serde(expecting = "a result with label, samples_ns and env")]
struct LoadedEntry {
    /// Bytes, since Python can write a lone surrogate.
    #[serde(with = "serde_bytes")]
    label: Vec<u8>,
    samples_ns: Bounded<Number, MAX_SAMPLES>,
    #[serde(default)]
    env: Environment,
}

pub(super) fn write(results: &[&BenchResult], mut out: impl Write) -> io::Result<()> {
    if results.len() > MAX_RESULTS {
        return Err(io::Error::other(too_many_results()));
    }
    serde_json::Serializer::new(&mut out).collect_seq(results.iter().copied().map(saved_entry))?;
    out.write_all(b"\n")?;
    out.flush()
}

fn saved_entry(result: &BenchResult) -> SavedEntry<'_> {
    let mut env = result.environment().clone();
    env.insert(VERSION_KEY.into(), VERSION.into());
    env.insert(CALLS_KEY.into(), result.sampling().calls.into());
    env.insert(BYTES_KEY.into(), result.sampling().bytes_per_call.into());
    for (key, is_so) in
        [(TIMED_OUT_KEY, result.sampling().timed_out), (EMPTY_KEY, result.sampling().is_empty)]
    {
        if is_so {
            env.insert(key.into(), true.into());
        }
    }
    if str::from_utf8(result.label()).is_err() {
        env.insert(LABEL_KEY.into(), result.label().into());
    }
    SavedEntry { label: String::from_utf8_lossy(result.label()).into(), samples_ns: result, env }
}

/// A batch is saved as the time of one call, so that bench.py reads the right figures too.
fn write_samples<S: Serializer>(
    result: &&BenchResult,
    serializer: S,
) -> std::result::Result<S::Ok, S::Error> {
    let samples = result.samples_ns().iter();
    match result.sampling().calls {
        1 => serializer.collect_seq(samples),
        _ => serializer.collect_seq(samples.map(|&batch_ns| result.per_call(batch_ns as f64))),
    }
}

pub(super) fn read(input: impl Read) -> Result<Vec<BenchResult>> {
    let entries: Bounded<LoadedEntry, MAX_RESULTS> =
        serde_json::from_reader(input).map_err(|error| {
            use serde_json::error::Category;
            match error.classify() {
                Category::Io => io::Error::from(error).into(),
                Category::Eof => bad_format(format!("the file is empty or cut off: {error}")),
                Category::Syntax => bad_format(format!("not JSON: {error}")),
                Category::Data => bad_format(format!("not a list of benchmark results: {error}")),
            }
        })?;
    let numbered = entries.0?.ok_or_else(too_many_results)?.into_iter().zip(1..);
    numbered
        .map(|(entry, n)| entry.into_result().map_err(|e| e.within(format!("result {n}"))))
        .collect()
}

/// A list for which too many items, or too little memory, is an error and not an abort. `None`
/// stands for too many.
struct Bounded<T, const MAX: usize>(Result<Option<Vec<T>>>);

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for Bounded<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        input.deserialize_seq(Self(Ok(Some(Vec::new()))))
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> de::Visitor<'de> for Bounded<T, MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> std::result::Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            let Ok(Some(list)) = &mut self.0 else { continue };
            if list.len() == MAX {
                self.0 = Ok(None);
            } else if let Err(error) = list.try_reserve(1) {
                self.0 = Err(error.into());
            } else {
                list.push(item);
            }
        }
        Ok(self)
    }
}

impl LoadedEntry {
    fn into_result(mut self) -> Result<BenchResult> {
        let version = take(&mut self.env, VERSION_KEY)?.unwrap_or(VERSION);
        if version > VERSION {
            return Err(bad_format(format!("format {version} needs a newer lime-simd")));
        }
        let sampling = Sampling {
            calls: take(&mut self.env, CALLS_KEY)?.map_or(1, std::num::NonZero::<u32>::get),
            bytes_per_call: take(&mut self.env, BYTES_KEY)?.unwrap_or(0),
            timed_out: take(&mut self.env, TIMED_OUT_KEY)?.unwrap_or(false),
            is_empty: take(&mut self.env, EMPTY_KEY)?.unwrap_or(false),
        };
        let label = take(&mut self.env, LABEL_KEY)?.unwrap_or(self.label);
        let saved = self.samples_ns.0?.ok_or_else(too_many_samples)?;
        if saved.is_empty() {
            return Err(bad_format("it has no samples".into()));
        }
        let mut samples = reserved(saved.len())?;
        for sample in saved {
            let not_a_time = || bad_format(format!("{sample} is not a time in whole nanoseconds"));
            samples.push(batch_ns(&sample, sampling.calls).ok_or_else(not_a_time)?);
        }
        BenchResult::new(&label, samples, sampling, self.env)
    }
}

fn batch_ns(call_ns: &Number, calls: u32) -> Option<u64> {
    if let Some(whole) = call_ns.as_u64() {
        return whole.checked_mul(calls.into());
    }
    let total = call_ns.as_f64()? * f64::from(calls);
    let is_whole = (total - total.round()).abs() <= total * 1e-12;
    (is_whole && (0.0..u64::MAX as f64).contains(&total)).then_some(total.round() as u64)
}

fn take<T: de::DeserializeOwned>(env: &mut Environment, key: &str) -> Result<Option<T>> {
    let value = env.remove(key).unwrap_or(Value::Null);
    serde_json::from_value(value).map_err(|error| bad_format(format!("env.{key}: {error}")))
}

fn too_many_results() -> Error {
    Error::limit("there are more than 100,000 results")
}

pub(super) fn bad_format(message: String) -> Error {
    Error::new(Status::BadFormat, message)
}
