//! A teleporter's `target`: a `match` in whose values `{NAME}` stands for a property of the teleporter.

use super::matcher::Matcher;
use super::patterns::{NamePatterns, ValuePattern, marked, unmarked};
use super::tree::{Misfit, TableSchema, TomlValue};
use super::values::{AnyText, Choices, OneOrMany};
use crate::maze::order;
use crate::read::raw::Thing;

#[derive(Clone, Debug, Default)]
pub struct Target {
    file: Option<String>,
    level: Option<String>,
    /// The other fields but `property`, each with its values.
    fields: Vec<(String, Vec<String>)>,
    properties: Vec<(String, String)>,
}

/// A target as it is for one teleporter.
pub struct Destination {
    pub file: Option<String>,
    pub level: Option<String>,
    pub matcher: Matcher,
    /// The matcher as a rule would have it, for messages. Empty if it asks for nothing.
    pub text: String,
}

impl Target {
    const SCHEMA: TableSchema = TableSchema { name: "a target", ..Matcher::SCHEMA };

    pub(super) fn read(table: TomlValue) -> Result<Self, Misfit> {
        let mut target = Self::default();
        table.fields(&Self::SCHEMA, &mut |name, value| {
            match name {
                "file" => target.file = Some(value.read()?),
                "level" => target.level = Some(value.read()?),
                "property" => {
                    let entries = value.entries::<AnyText>()?;
                    target.properties = entries.into_iter().map(|(name, text)| (name, text.0)).collect();
                }
                _ => {
                    let OneOrMany::<AnyText>(texts) = value.read()?;
                    target.fields.push((name.into(), texts.into_iter().map(|text| text.0).collect()));
                }
            }
            Ok(())
        })?;
        Ok(target)
    }

    pub(super) fn mistake(&self) -> Option<String> {
        if self.texts().next().is_none() {
            return Some("this rule's `target` is empty".into());
        }
        // Every field takes a digit.
        let filled = |text: &str| Ok(if names_in(text).next().is_some() { "0".into() } else { marked(text) });
        self.destination(&filled).err().map(|cause| format!("this rule's `target` {cause}"))
    }

    fn texts(&self) -> impl Iterator<Item = &String> {
        let of_fields = self.fields.iter().flat_map(|field| &field.1);
        self.file
            .iter()
            .chain(&self.level)
            .chain(of_fields)
            .chain(self.properties.iter().map(|entry| &entry.1))
    }

    /// The properties of the teleporter that it uses.
    pub fn property_names(&self) -> impl Iterator<Item = &str> {
        self.texts().flat_map(|text| names_in(text))
    }

    /// The error is a clause whose subject is the target.
    pub fn of(&self, teleporter: &Thing) -> Result<Destination, String> {
        self.destination(&|text| filled(text, teleporter))
    }

    /// `fill` returns a text with its wildcards [`marked`].
    fn destination(&self, fill: &dyn Fn(&str) -> Result<String, String>) -> Result<Destination, String> {
        let name = |text: &Option<String>| {
            text.as_deref().map(|text| fill(text).map(|name| unmarked(&name))).transpose()
        };
        let mut destination = Destination {
            file: name(&self.file)?,
            level: name(&self.level)?,
            matcher: Matcher::default(),
            text: String::new(),
        };
        let matcher = &mut destination.matcher;
        let mut parts = Vec::new();
        for (field, texts) in &self.fields {
            let mut values = Vec::new();
            for text in texts {
                values.push(fill(text)?);
            }
            let plain: Vec<String> = values.iter().map(|value| unmarked(value)).collect();
            let shown = if let [one] = &plain[..] { format!("{one:?}") } else { format!("{plain:?}") };
            let shown = format!(
                "{field} = {}",
                if ["char", "label", "layer"].contains(&&**field) { shown } else { shown.replace('"', "") }
            );
            let misfit = |wanted: &str| format!("has `{shown}`, where it takes {wanted}");
            match (field.as_str(), &plain[..]) {
                (_, []) => return Err(misfit("a value")),
                ("label", _) => matcher.label = Some(NamePatterns::of_marked(values)?),
                ("layer", _) => matcher.layer = Some(NamePatterns::of_marked(values)?),
                ("char", _) => {
                    matcher.symbol = Some(
                        choices(&plain, |text| text.parse().ok()).ok_or_else(|| misfit("one character"))?,
                    )
                }
                ("value", _) => {
                    matcher.value = Some(choices(&plain, whole).ok_or_else(|| misfit("a whole number"))?)
                }
                ("gid", _) => {
                    matcher.gid = Some(choices(&plain, whole).ok_or_else(|| misfit("a tile's number"))?)
                }
                (_, [row, column]) if let (Some(row), Some(column)) = (whole(row), whole(column)) => {
                    matcher.at = Some([row, column])
                }
                _ => return Err(misfit("a row and a column")),
            }
            parts.push(shown);
        }
        for (name, text) in &self.properties {
            let value = fill(text)?;
            parts.push(format!("the property {name} = {:?}", unmarked(&value)));
            matcher.property.get_or_insert_default().push((name.clone(), ValuePattern::of_marked(value)?));
        }
        destination.text = parts.join(", ");
        Ok(destination)
    }
}

/// The text before the first `{NAME}`, that name, and the rest.
fn split_at_name(text: &str) -> Option<(&str, &str, &str)> {
    let open = text.find('{')?;
    let (name, rest) = text[open + 1..].split_once('}')?;
    (!name.is_empty()).then_some((&text[..open], name, rest))
}

fn names_in(text: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(split_at_name(text), |&(_, _, rest)| split_at_name(rest)).map(|part| part.1)
}

fn filled(mut text: &str, teleporter: &Thing) -> Result<String, String> {
    let mut result = String::new();
    while let Some((before, name, rest)) = split_at_name(text) {
        let value =
            teleporter.value(name).ok_or_else(|| format!("uses the property \"{name}\", which it lacks"))?;
        result += &marked(before);
        result += &unmarked(value);
        text = rest;
    }
    Ok(result + &marked(text))
}

fn choices<T: Ord>(texts: &[String], parse: fn(&str) -> Option<T>) -> Option<Choices<T>> {
    let mut values = Vec::new();
    for text in texts {
        values.push(parse(text)?);
    }
    order::sort_by(&mut values, T::cmp);
    Some(Choices(values))
}

fn whole<T: TryFrom<i64>>(text: &str) -> Option<T> {
    let number = text.trim().parse::<f64>().ok().filter(|number| number.fract() == 0.0)?;
    T::try_from(number as i64).ok()
}
