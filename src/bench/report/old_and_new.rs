//! Two sets of saved results, matched by label.

use std::collections::{HashMap, VecDeque};

use serde_json::Value;

use super::escape::printable;
use super::text::{finding, report};
use crate::bench::result::BenchResult;
use crate::error::{Error, Result};

const MACHINE_KEYS: [&str; 6] =
    ["processor", "machine", "cpu_count", "platform", "governor", "backend"];

/// Compares the results that share a label, and names the others. A label that repeats is matched
/// in order. Having none in common is an error.
pub fn old_and_new_report(old: &[&BenchResult], new: &[&BenchResult]) -> Result<String> {
    let mut waiting = HashMap::<_, VecDeque<_>>::new();
    for (index, result) in new.iter().enumerate() {
        waiting.entry(result.label()).or_default().push_back(index);
    }
    let (mut text, mut only_old, mut is_matched) =
        (String::new(), String::new(), vec![false; new.len()]);
    let mut last_warning = String::new();
    for old in old {
        let Some(index) = waiting.get_mut(old.label()).and_then(VecDeque::pop_front) else {
            only_old += &format!("Only in the old file: {}\n", printable(old.label()));
            continue;
        };
        is_matched[index] = true;
        let (new, warning) = (new[index], machine_warning(old, new[index]));
        if warning != last_warning {
            text += &warning;
            last_warning = warning;
        }
        text += &format!(
            "old: {}new: {}{}\n",
            report(old)?,
            report(new)?,
            finding(old, "old", new, "new")?
        );
    }
    if text.is_empty() {
        return Err(Error::invalid(
            "nothing to compare: the old and new results have no label in common",
        ));
    }
    text += &only_old;
    for (result, _) in new.iter().zip(is_matched).filter(|(_, is_matched)| !is_matched) {
        text += &format!("Only in the new file: {}\n", printable(result.label()));
    }
    Ok(text)
}

fn machine_warning(old: &BenchResult, new: &BenchResult) -> String {
    let words = |value: &Value| printable(value.to_string().as_bytes());
    let difference = |key: &&str| {
        let (old, new) = (old.environment().get(*key)?, new.environment().get(*key)?);
        (old != new).then(|| format!("  {key}: old {}, new {}\n", words(old), words(new)))
    };
    match MACHINE_KEYS.iter().filter_map(difference).collect::<String>() {
        none if none.is_empty() => none,
        differences => {
            format!("warning: these runs are from different machines or settings\n{differences}\n")
        }
    }
}
