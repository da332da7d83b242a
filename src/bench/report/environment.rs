//! A result's environment as text, which C callers get in place of a map.

use super::escape::is_unprintable;
use crate::bench::environment::environment;
use crate::bench::facts::Facts;
use crate::bench::result::BenchResult;
use crate::error::Result;
use crate::support::memory::append;

/// A result's environment, or the present one, as a JSON object with a key on each line.
pub(crate) fn environment_report(result: Option<&BenchResult>) -> Result<String> {
    let facts = match result {
        Some(result) => result.facts(),
        None => &Facts::new(environment())?,
    };
    let mut text = String::from("{");
    facts.each(|key, value| {
        let separator = if text.len() > 1 { ",\n  " } else { "\n  " };
        append(&mut text, &[separator])?;
        [key, ": ", value].into_iter().try_for_each(|json| append_json(&mut text, json))
    })?;
    append(&mut text, &["\n}\n"])?;
    Ok(text)
}

/// Valid JSON with the same meaning, all on one line, that is safe to print.
fn append_json(text: &mut String, json: &str) -> Result<()> {
    json.chars().try_for_each(|c| match c {
        // In valid JSON these are only between tokens.
        '\t' | '\n' | '\r' => Ok(()),
        _ if is_unprintable(c) => append(text, &[&format!("\\u{:04x}", u32::from(c))]),
        _ => append(text, &[c.encode_utf8(&mut [0; 4])]),
    })
}
