//! Results and comparisons in forms for people and for other programs.

mod action;
mod canvas;
mod charts;
#[cfg(feature = "c-bench")]
mod environment;
mod escape;
mod html;
mod markdown;
mod notes;
mod old_and_new;
mod plain;
mod table;
mod text;
mod units;

pub(super) use action::action_json;
pub(super) use charts::charts;
#[cfg(feature = "c-bench")]
pub(crate) use environment::environment_report;
pub(super) use escape::printable;
pub(super) use html::html;
pub(super) use markdown::markdown;
pub use old_and_new::old_and_new_report;
pub(super) use plain::plain_table;
pub use text::{compare_report, paired_report, report};
