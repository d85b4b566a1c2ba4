//! The values of a rules file that may be written in more than one way.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use toml::Value;

use crate::maze::order;

/// One value, or a list of them.
#[derive(Clone, Debug, PartialEq)]
pub struct OneOrMany<T>(pub Vec<T>);

impl<'de, T: DeserializeOwned> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let items = match Value::deserialize(deserializer)? {
            Value::Array(items) => items,
            one => vec![one],
        };
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(item.try_into().map_err(|error| D::Error::custom(error.message()))?);
        }
        Ok(Self(values))
    }
}

/// As [`OneOrMany`], but sorted, since only membership matters.
#[derive(Clone, Debug, PartialEq)]
pub struct Choices<T>(pub Vec<T>);

impl<'de, T: DeserializeOwned + Ord> Deserialize<'de> for Choices<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let OneOrMany(mut values) = OneOrMany::deserialize(deserializer)?;
        order::sort_by(&mut values, T::cmp);
        Ok(Self(values))
    }
}

/// Any value as text, so that `kind = 7` and `kind = "7"` agree.
#[derive(Clone, Debug, PartialEq)]
pub struct AnyText(pub String);

impl<'de> Deserialize<'de> for AnyText {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(match Value::deserialize(deserializer)? {
            Value::String(text) => text,
            other => other.to_string(),
        }))
    }
}

/// How many keys of one kind a lock asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Needs {
    /// At least 1.
    Keys(u32),
    /// As many as lie in the level.
    All,
}

impl Needs {
    pub const ONE: Self = Self::Keys(1);

    /// From the value of an editor's property.
    pub fn from_text(text: &str) -> Option<Self> {
        if text.eq_ignore_ascii_case("all") {
            return Some(Self::All);
        }
        let number = text.trim().parse::<f64>().ok()?;
        (number.fract() == 0.0 && (1.0..=u32::MAX.into()).contains(&number))
            .then_some(Self::Keys(number as u32))
    }
}

impl<'de> Deserialize<'de> for Needs {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::Integer(count @ 1..=0xFFFF_FFFF) => Ok(Self::Keys(count as u32)),
            Value::Integer(0) => Err(D::Error::custom("a lock needs at least 1 key")),
            Value::String(word) if word == "all" => Ok(Self::All),
            _ => Err(D::Error::custom("a lock needs a whole number of keys, or \"all\"")),
        }
    }
}
