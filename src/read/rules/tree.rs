//! The tables of a rules file, field by field. Derived readers would be compiled once for each way in which the
//! parser can present a table.

use std::fmt;
use std::ops::Range;

use serde::de::{Deserialize, Deserializer, Error as _, Visitor};
use toml::Spanned;
use toml::de::{DeTable, DeValue, Error, ValueDeserializer};

use crate::maze::order;

/// What is wrong with a value, and where.
pub struct Misfit {
    pub span: Range<usize>,
    pub message: String,
}

impl Misfit {
    /// `span` serves if the error has none.
    fn new(error: Error, span: Range<usize>) -> Self {
        Self { span: error.span().unwrap_or(span), message: error.message().into() }
    }
}

/// The fields that a table may have.
pub struct TableSchema {
    /// How errors call it.
    pub name: &'static str,
    pub fields: &'static [&'static str],
    pub required: &'static [&'static str],
    /// How many of them a list must give that stands for the table.
    pub least_items: usize,
}

pub struct TomlValue<'a>(Spanned<DeValue<'a>>);

impl<'a> TomlValue<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Misfit> {
        let table = DeTable::parse(text).map_err(|error| Misfit::new(error, 0..0))?;
        Ok(Self(Spanned::new(table.span(), DeValue::Table(table.into_inner()))))
    }

    pub fn span(&self) -> Range<usize> {
        self.0.span()
    }

    pub fn read<T: Deserialize<'a>>(self) -> Result<T, Misfit> {
        let span = self.span();
        T::deserialize(ValueDeserializer::from(self.0)).map_err(|error| Misfit::new(error, span))
    }

    pub fn items(self) -> Result<impl Iterator<Item = Self>, Misfit> {
        let span = self.span();
        match self.0.into_inner() {
            DeValue::Array(items) => Ok(items.into_iter().map(Self)),
            other => Err(wrong_type(other, span, "a sequence")),
        }
    }

    /// A table with any names, in their order.
    pub fn entries<T: Deserialize<'a>>(self) -> Result<Vec<(String, T)>, Misfit> {
        let span = self.span();
        let table = match self.0.into_inner() {
            DeValue::Table(table) => table,
            // The parser presents a date as a table of one entry.
            DeValue::Datetime(date) => {
                let text = DeValue::String(date.to_string().into());
                return Ok(vec![(date.to_string(), Self(Spanned::new(span, text)).read()?)]);
            }
            other => return Err(wrong_type(other, span, "a map")),
        };
        let mut entries = Vec::with_capacity(table.len());
        for (name, value) in table {
            entries.push((name.into_inner().into_owned(), Self(value).read()?));
        }
        order::sort_by(&mut entries, |a, b| a.0.cmp(&b.0));
        Ok(entries)
    }

    /// Calls `set` with each field that is given. A list of all the values in order may stand for the table.
    pub fn fields(
        self,
        schema: &TableSchema,
        set: &mut dyn FnMut(&str, Self) -> Result<(), Misfit>,
    ) -> Result<(), Misfit> {
        let span = self.span();
        match self.0.into_inner() {
            DeValue::Table(table) => {
                let missing = schema.required.iter().find(|&&name| !table.contains_key(name));
                for (name, value) in table {
                    if !schema.fields.contains(&&**name.get_ref()) {
                        return Err(Misfit::new(
                            Error::unknown_field(name.get_ref(), schema.fields),
                            name.span(),
                        ));
                    }
                    set(name.get_ref(), Self(value))?;
                }
                missing.map_or(Ok(()), |name| Err(Misfit::new(Error::missing_field(name), span)))
            }
            DeValue::Array(items) => {
                let count = items.len();
                for (name, value) in schema.fields.iter().zip(items) {
                    set(name, Self(value))?;
                }
                if count < schema.least_items {
                    let expected = format!("{} with {} elements", schema.name, schema.least_items);
                    return Err(Misfit::new(Error::invalid_length(count, &expected.as_str()), span));
                }
                Ok(())
            }
            other => Err(wrong_type(other, span, schema.name)),
        }
    }
}

fn wrong_type(value: DeValue, span: Range<usize>, expected: &'static str) -> Misfit {
    let Err(error) =
        ValueDeserializer::from(Spanned::new(span.clone(), value)).deserialize_any(Refusal(expected));
    Misfit::new(error, span)
}

/// Takes no value, so that the parser says what it found in place of what was expected.
struct Refusal(&'static str);

impl Visitor<'_> for Refusal {
    type Value = std::convert::Infallible;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}
