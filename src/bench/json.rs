//! Walks JSON without building a tree, which would take up to 90 times the text's size.

use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess};
use serde_json::value::RawValue;

use crate::error::{Error, Result, Status};

pub(super) fn bad_format(message: String) -> Error {
    Error::new(Status::BadFormat, message)
}

/// A part of a file. The error gives no line or column, since those would count from the part.
pub(super) fn parsed<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| {
        let message = error.to_string();
        bad_format(message.rsplit_once(" at line ").map_or(&*message, |parts| parts.0).into())
    })
}

/// Visits each member of a valid object, by its key with the quotes, and stops at a failure.
pub(super) fn each_member<'a>(
    object: &'a str,
    visit: impl FnMut(&'a str, &'a str) -> Result<()>,
) -> Result<()> {
    walk(object, '{', "an object", visit)
}

pub(super) fn each_item<'a>(
    list: &'a str,
    mut visit: impl FnMut(&'a str) -> Result<()>,
) -> Result<()> {
    walk(list, '[', "a list", |_, item| visit(item))
}

fn walk<'a>(
    json: &'a str,
    opener: char,
    kind: &str,
    visit: impl FnMut(&'a str, &'a str) -> Result<()>,
) -> Result<()> {
    if !json.starts_with(opener) {
        return Err(bad_format(format!("expected {kind}")));
    }
    let mut walker = Walker { visit, outcome: Ok(()) };
    let walked = serde_json::Deserializer::from_str(json).deserialize_any(&mut walker);
    walker.outcome.and_then(|()| walked.map_err(|error| bad_format(error.to_string())))
}

struct Walker<F> {
    visit: F,
    outcome: Result<()>,
}

impl<'a, F: FnMut(&'a str, &'a str) -> Result<()>> de::Visitor<'a> for &mut Walker<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    // After a failure these read on, since stopping would have serde allocate an error.
    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> std::result::Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            if self.outcome.is_ok() {
                self.outcome = (self.visit)("", item.get());
            }
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> std::result::Result<(), A::Error> {
        while let Some((key, value)) = members.next_entry::<&RawValue, &RawValue>()? {
            if self.outcome.is_ok() {
                self.outcome = (self.visit)(key.get(), value.get());
            }
        }
        Ok(())
    }
}
