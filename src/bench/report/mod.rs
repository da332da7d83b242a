//! Results and comparisons in forms for people and for other programs.

mod action;
mod canvas;
mod charts;
mod escape;
mod html;
mod old_and_new;
mod table;
mod text;
mod units;

pub(super) use action::action_json;
pub(super) use charts::charts;
pub(super) use escape::printable;
pub(super) use html::html;
pub use old_and_new::old_and_new_report;
pub(super) use table::{markdown, plain_table};
pub(crate) use text::environment_report;
pub use text::{compare_report, paired_report, report};
