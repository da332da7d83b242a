//! The input of github-action-benchmark's `customSmallerIsBetter` tool.

use serde_json::{Value, json};

use super::table::{counters, label, rate_of};
use super::units::time;
use crate::bench::outcome::{Outcome, Row};

pub(in crate::bench) fn action_json(outcome: &Outcome) -> String {
    let entry = |row: &Row| {
        let median_ns = row.percentile_ns(50.0);
        let times = format!("p99 {}, mean {}", time(row.percentile_ns(99.0)), time(row.mean_ns()));
        let parts =
            [times, rate_of(row), counters(row, None)].into_iter().filter(|part| !part.is_empty());
        let extra = parts.collect::<Vec<_>>().join(", ");
        let mut entry =
            json!({"name": label(row), "unit": "ns", "value": median_ns, "extra": extra});
        if let Some(error) = row.median_error {
            entry["range"] = format!("± {:.3}", error * median_ns).into();
        }
        entry
    };
    let entries: Value = outcome.rows().filter(|row| !row.place.is_baseline).map(entry).collect();
    format!("{entries:#}\n")
}
