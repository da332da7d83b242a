//! Two sets of saved results, matched by label.

use super::escape::printable;
use super::text::{finding, report};
use crate::bench::result::BenchResult;
use crate::error::{Error, Result};
use crate::support::memory::{append, reserved};

const MACHINE_KEYS: [&str; 6] =
    ["processor", "machine", "cpu_count", "platform", "governor", "backend"];

/// Compares the results that share a label, and names the others. A label that repeats is matched
/// in order. Having none in common is an error.
pub fn old_and_new_report(old: &[&BenchResult], new: &[&BenchResult]) -> Result<String> {
    // By label and then in order, so that a label's next match is the first one not yet taken.
    let mut waiting = reserved(new.len())?;
    waiting.extend(new.iter().map(|result| result.label()).zip(0..).map(|key| (key, false)));
    waiting.sort_unstable();
    let (mut text, mut only_old, mut last_warning) = (String::new(), String::new(), String::new());
    for old in old {
        let next = waiting
            .partition_point(|&((label, _), is_taken)| (label, !is_taken) < (old.label(), true));
        let Some(((_, index), is_taken)) =
            waiting.get_mut(next).filter(|((label, _), _)| *label == old.label())
        else {
            append(&mut only_old, &["Only in the old file: ", &printable(old.label()), "\n"])?;
            continue;
        };
        *is_taken = true;
        let new: &BenchResult = new[*index];
        let warning = machine_warning(old, new);
        if warning != last_warning {
            append(&mut text, &[&warning])?;
            last_warning = warning;
        }
        let finding = finding(old, "old", new, "new")?;
        append(&mut text, &["old: ", &report(old)?, "new: ", &report(new)?, &finding, "\n"])?;
    }
    if text.is_empty() {
        return Err(Error::invalid(
            "nothing to compare: the old and new results have no label in common",
        ));
    }
    append(&mut text, &[&only_old])?;
    waiting.sort_unstable_by_key(|&((_, index), _)| index);
    for ((label, _), _) in waiting.iter().filter(|(_, is_taken)| !is_taken) {
        append(&mut text, &["Only in the new file: ", &printable(label), "\n"])?;
    }
    Ok(text)
}

fn machine_warning(old: &BenchResult, new: &BenchResult) -> String {
    // Python and we spell the same string in different ways.
    let words = |result: &BenchResult, key| {
        let facts = result.facts();
        let text = facts.get::<String>(key).map(|text| format!("\"{text}\""));
        Some(printable(text.as_deref().or(facts.json(key))?.as_bytes()))
    };
    let difference = |&key: &&'static str| {
        let (old, new) = (words(old, key)?, words(new, key)?);
        (old != new).then(|| format!("  {key}: old {old}, new {new}\n"))
    };
    match MACHINE_KEYS.iter().filter_map(difference).collect::<String>() {
        none if none.is_empty() => none,
        differences => {
            format!("warning: these runs are from different machines or settings\n{differences}\n")
        }
    }
}
