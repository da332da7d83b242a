//! The dialects. Each is a value, from which the scanner and the masks both work.

mod choice;
pub(super) mod classes;
mod forms;
pub(super) mod lime;
pub(super) mod mysql;
pub(super) mod postgresql;
pub(super) mod rules;
pub(super) mod sqlite;
mod syntax;

pub use choice::Dialect;
pub(super) use forms::{Flags, Forms};
pub(super) use syntax::{Lead, Syntax};
