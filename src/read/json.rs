//! Editors' files as JSON trees, read leniently: versions differ in which fields they write.

use std::fmt;

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::text::{ParseError, malformed};
use crate::budget::{Meter, Metered, StopReason};

/// What a field of an object takes beside its texts: its entry in a table that grows by doubling, and the blocks
/// of its name and value.
pub const BYTES_PER_FIELD: usize = 2 * size_of::<(usize, String, Value, usize)>() + 64;
/// What the allocator adds to a small block.
const BYTES_PER_BLOCK: usize = 32;
const WORK_PER_VALUE: usize = 8;

/// The tree stays on the meter's account.
pub fn parse(text: &str, meter: &mut Meter) -> Result<Value, ParseError> {
    // The parser makes a copy of each string that holds an escape.
    let scratch = if text.contains('\\') { text.len() } else { 0 };
    meter.reserve(scratch)?;
    let mut parser = serde_json::Deserializer::from_str(text);
    let mut builder = TreeBuilder { meter, stop: None };
    let tree = builder.deserialize(&mut parser).and_then(|tree| parser.end().map(|()| tree));
    builder.meter.release(scratch);
    tree.map_err(|error| builder.stop.map_or_else(|| invalid(text, &error), ParseError::from))
}

fn invalid(text: &str, error: &serde_json::Error) -> ParseError {
    let cause = error.to_string();
    let cause = if error.is_eof() {
        "the file is cut short"
    } else {
        cause.split(" at line ").next().unwrap_or_default()
    };
    malformed(format!("this is not valid JSON: {cause}")).at_line(text, error.line(), error.column())
}

/// Builds a [`Value`] within a budget. A tree may be forty times as large as its text.
struct TreeBuilder<'a, 'm, 'b> {
    meter: &'a mut Meter<'m, 'b>,
    stop: Option<StopReason>,
}

impl TreeBuilder<'_, '_, '_> {
    fn charge<E: de::Error>(&mut self, step: impl FnOnce(&mut Meter) -> Metered<()>) -> Result<(), E> {
        self.stop = self.meter.tick(WORK_PER_VALUE).and_then(|()| step(self.meter)).err();
        if self.stop.is_some() { Err(E::custom("stopped")) } else { Ok(()) }
    }
}

impl<'de> DeserializeSeed<'de> for &mut TreeBuilder<'_, '_, '_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &mut TreeBuilder<'_, '_, '_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any JSON value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_i64<E>(self, value: i64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_u64<E>(self, value: u64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        Ok(value.into())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Value, E> {
        self.charge(|meter| {
            meter.tick(text.len() / 4).and_then(|()| meter.reserve(text.len() + BYTES_PER_BLOCK))
        })?;
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = source.next_element_seed(&mut *self)? {
            self.charge(|meter| meter.push(&mut items, item))?;
        }
        self.meter.release((items.capacity() - items.len()) * size_of::<Value>());
        items.shrink_to_fit();
        Ok(items.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut source: A) -> Result<Value, A::Error> {
        // A table starts with room for several fields.
        self.charge(|meter| meter.reserve(BYTES_PER_FIELD))?;
        let mut fields = Map::new();
        while let Some(name) = source.next_key::<String>()? {
            self.charge(|meter| meter.reserve(name.len() + BYTES_PER_FIELD))?;
            fields.insert(name, source.next_value_seed(&mut *self)?);
        }
        Ok(fields.into())
    }
}

pub trait Lenient {
    fn list(&self, field: &str) -> &[Value];
    fn text(&self, field: &str) -> &str;
    /// XML's numbers are strings.
    fn maybe_number(&self, field: &str) -> Option<f64>;
    /// A string, a number or a truth value, as text.
    fn plain(&self) -> Option<String>;

    fn number(&self, field: &str) -> f64 {
        self.maybe_number(field).unwrap_or(0.0)
    }

    fn positive(&self, field: &str) -> Result<f64, ParseError> {
        self.maybe_number(field)
            .filter(|&number| number >= 1.0)
            .ok_or_else(|| malformed(format!("`{field}` is missing, or less than 1")))
    }
}

impl Lenient for Value {
    fn list(&self, field: &str) -> &[Value] {
        self[field].as_array().map_or(&[], Vec::as_slice)
    }

    fn text(&self, field: &str) -> &str {
        self[field].as_str().unwrap_or_default()
    }

    fn maybe_number(&self, field: &str) -> Option<f64> {
        self[field]
            .as_f64()
            .or_else(|| self.text(field).trim().parse().ok())
            .filter(|number| number.abs() < 1e15)
    }

    fn plain(&self) -> Option<String> {
        match self {
            Value::String(text) => Some(text.clone()),
            Value::Number(_) | Value::Bool(_) => Some(self.to_string()),
            _ => None,
        }
    }
}
