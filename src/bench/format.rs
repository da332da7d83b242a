//! The saved form of results: bench.py's JSON, with our additions inside `env`.

use std::io::{self, Write};
use std::num::NonZero;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serializer};
use serde_json::value::RawValue;
use serde_json::{Number, to_writer};

use super::facts::Facts;
use super::json::{bad_format, each_item, each_member, parsed};
use super::limits::{check_env, check_result_count};
use super::result::{BenchResult, Sampling, check_sample_count};
use crate::error::Result;
use crate::support::memory::reserved;

const VERSION: u64 = 1;
const VERSION_KEY: &str = "format_version";
const CALLS_KEY: &str = "calls_per_sample";
const BYTES_KEY: &str = "bytes_per_call";
const TIMED_OUT_KEY: &str = "timed_out";
const EMPTY_KEY: &str = "empty_work";
/// A label that is not UTF-8 cannot be a JSON string, so its bytes are kept here.
const LABEL_KEY: &str = "label_bytes";
const OWN_KEYS: [&str; 6] =
    [VERSION_KEY, CALLS_KEY, BYTES_KEY, TIMED_OUT_KEY, EMPTY_KEY, LABEL_KEY];

#[derive(Deserialize)]
#[serde(expecting = "a result with label, samples_ns and env")]
struct Entry<'a> {
    /// Bytes, since Python can write a lone surrogate.
    #[serde(with = "serde_bytes")]
    label: Vec<u8>,
    #[serde(borrow)]
    samples_ns: &'a RawValue,
    env: Option<&'a RawValue>,
}

pub(super) fn write(results: &[&BenchResult], mut out: impl Write) -> io::Result<()> {
    check_result_count(results.len()).map_err(io::Error::other)?;
    out.write_all(b"[")?;
    for (index, result) in results.iter().enumerate() {
        out.write_all(if index == 0 { b"" } else { b"," })?;
        write_entry(result, &mut out)?;
    }
    out.write_all(b"]\n")?;
    out.flush()
}

fn write_entry(result: &BenchResult, mut out: impl Write) -> io::Result<()> {
    let Sampling { calls, bytes_per_call, timed_out, is_empty } = result.sampling();
    out.write_all(br#"{"label":"#)?;
    to_writer(&mut out, &String::from_utf8_lossy(result.label()))?;

    // A batch is saved as the time of one call, so that bench.py reads the right figures too.
    out.write_all(br#","samples_ns":"#)?;
    let (samples, json) = (result.samples_ns().iter(), &mut serde_json::Serializer::new(&mut out));
    match calls {
        1 => json.collect_seq(samples),
        _ => json.collect_seq(samples.map(|&batch_ns| result.per_call(batch_ns as f64))),
    }?;

    write!(out, r#","env":{{"{VERSION_KEY}":{VERSION},"{CALLS_KEY}":{calls}"#)?;
    write!(out, r#","{BYTES_KEY}":{bytes_per_call}"#)?;
    for (key, is_so) in [(TIMED_OUT_KEY, timed_out), (EMPTY_KEY, is_empty)] {
        if is_so {
            write!(out, r#","{key}":true"#)?;
        }
    }
    if str::from_utf8(result.label()).is_err() {
        write!(out, r#","{LABEL_KEY}":"#)?;
        to_writer(&mut out, result.label())?;
    }
    let members = result.facts().members();
    write!(out, "{}{members}}}}}", if members.is_empty() { "" } else { "," })
}

/// The text has been through a `Watch`.
pub(super) fn read(text: &[u8]) -> Result<Vec<BenchResult>> {
    let list = serde_json::from_slice::<&RawValue>(text).map_err(|error| {
        let cause = if error.is_eof() { "the file is empty or cut off" } else { "not JSON" };
        bad_format(format!("{cause}: {error}"))
    })?;
    let count =
        count_items(list).map_err(|error| error.within("not a list of benchmark results"))?;
    check_result_count(count)?;
    let mut results = reserved(count)?;
    each_item(list.get(), |entry| {
        let number = results.len() + 1;
        results.push(
            read_entry(entry).map_err(|error| error.within(format_args!("result {number}")))?,
        );
        Ok(())
    })?;
    Ok(results)
}

fn count_items(list: &RawValue) -> Result<usize> {
    let mut count = 0;
    each_item(list.get(), |_| {
        count += 1;
        Ok(())
    })?;
    Ok(count)
}

fn read_entry(entry: &str) -> Result<BenchResult> {
    let entry: Entry<'_> = parsed(entry)?;
    let env = entry.env.map_or("{}", RawValue::get);
    let facts = Facts::without(env, &OWN_KEYS)?;
    let version = own(env, VERSION_KEY)?.unwrap_or(VERSION);
    if version > VERSION {
        return Err(bad_format(format!("format {version} needs a newer lime-simd")));
    }
    let sampling = Sampling {
        calls: own(env, CALLS_KEY)?.map_or(1, NonZero::<u32>::get),
        bytes_per_call: own(env, BYTES_KEY)?.unwrap_or(0),
        timed_out: own(env, TIMED_OUT_KEY)?.unwrap_or(false),
        is_empty: own(env, EMPTY_KEY)?.unwrap_or(false),
    };
    let label = own(env, LABEL_KEY)?.unwrap_or(entry.label);
    BenchResult::new(&label, read_samples(entry.samples_ns, sampling.calls)?, sampling, facts)
}

fn read_samples(list: &RawValue, calls: u32) -> Result<Vec<u64>> {
    let count = count_items(list).map_err(|error| error.within("samples_ns"))?;
    if count == 0 {
        return Err(bad_format("it has no samples".into()));
    }
    check_sample_count(count)?;
    let mut samples = reserved(count)?;
    each_item(list.get(), |sample| {
        let sample: Number = parsed(sample)?;
        let not_a_time = || bad_format(format!("{sample} is not a time in whole nanoseconds"));
        samples.push(batch_ns(&sample, calls).ok_or_else(not_a_time)?);
        Ok(())
    })?;
    Ok(samples)
}

fn batch_ns(call_ns: &Number, calls: u32) -> Option<u64> {
    if let Some(whole) = call_ns.as_u64() {
        return whole.checked_mul(calls.into());
    }
    let total = call_ns.as_f64()? * f64::from(calls);
    let is_whole = (total - total.round()).abs() <= total * 1e-12;
    (is_whole && (0.0..u64::MAX as f64).contains(&total)).then_some(total.round() as u64)
}

fn own<T: DeserializeOwned>(env: &str, wanted: &str) -> Result<Option<T>> {
    let mut found = None;
    each_member(env, |key, value| {
        if &key[1..key.len() - 1] == wanted {
            check_env(value.len())?;
            found = parsed(value).map_err(|error| error.within(format_args!("env.{wanted}")))?;
        }
        Ok(())
    })?;
    Ok(found)
}
