//! A result's `env`. It is kept as JSON text, so that unknown keys survive and cost only their size.

use serde::Deserialize;
use serde_json::Value;

use super::environment::Environment;
use super::json::{each_member, parsed};
use super::limits::check_env;
use crate::error::Result;
use crate::support::memory::append;

#[derive(Clone, Debug)]
pub(super) struct Facts(String);

impl Facts {
    pub fn new(environment: Environment) -> Result<Self> {
        Self::without(&Value::Object(environment).to_string(), &[])
    }

    /// Copies a valid object, less these keys.
    pub fn without(object: &str, left_out: &[&str]) -> Result<Self> {
        let mut text = String::new();
        append(&mut text, &["{"])?;
        each_member(object, |key, value| {
            if left_out.contains(&&key[1..key.len() - 1]) {
                return Ok(());
            }
            check_env(text.len() + key.len() + value.len())?;
            let comma = if text.len() > 1 { "," } else { "" };
            append(&mut text, &[comma, key, ":", value])
        })
        .map_err(|error| error.within("env"))?;
        append(&mut text, &["}"])?;
        Ok(Self(text))
    }

    /// The object, without its braces.
    pub fn members(&self) -> &str {
        &self.0[1..self.0.len() - 1]
    }

    pub fn each<'a>(&'a self, visit: impl FnMut(&'a str, &'a str) -> Result<()>) -> Result<()> {
        each_member(&self.0, visit)
    }

    /// A key's value as JSON.
    pub fn json(&self, wanted: &str) -> Option<&str> {
        let mut found = None;
        let look = |key: &str, value| {
            found = if &key[1..key.len() - 1] == wanted { Some(value) } else { found };
            Ok(())
        };
        self.each(look).ok().and(found)
    }

    /// `None` if it is missing, or no `T`.
    pub fn get<'a, T: Deserialize<'a>>(&'a self, key: &str) -> Option<T> {
        serde_json::from_str(self.json(key)?).ok()
    }

    /// What no `Value` can hold, such as a lone surrogate, comes as a string of its JSON.
    pub fn tree(&self) -> Environment {
        let mut tree = Environment::new();
        let insert = |key: &str, value: &str| {
            let key = parsed(key).unwrap_or_else(|_| key.into());
            tree.insert(key, parsed(value).unwrap_or_else(|_| value.into()));
            Ok(())
        };
        self.each(insert).expect("a valid object");
        tree
    }
}
