//! Custom properties, and the defaults that a Tiled project gives to classes. A map stores only what differs.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::project::Project;
use crate::budget::{Meter, Metered};
use crate::read::json::Lenient;
use crate::read::raw::{Thing, bytes_of_text};

/// These bound the work and the stack, since a project's classes might contain one another.
const MOST_EXPANDED: usize = 256;
const DEEPEST: usize = 32;
const WORK_PER_VALUE: usize = 100;
const UNSET_COLOUR: &str = "#00000000";

/// What a class is given to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum ClassUsage {
    Property,
    Map,
    Layer,
    Object,
    Tile,
}

/// As `useAs` spells them.
const USAGES: [(ClassUsage, &str); 5] = [
    (ClassUsage::Property, "property"),
    (ClassUsage::Map, "map"),
    (ClassUsage::Layer, "layer"),
    (ClassUsage::Object, "object"),
    (ClassUsage::Tile, "tile"),
];

/// A project's classes and enums, by usage and name.
#[derive(Default)]
pub struct CustomTypes<'a> {
    by_name: FxHashMap<(ClassUsage, &'a str), &'a Value>,
    pub is_used: Cell<bool>,
}

impl<'a> CustomTypes<'a> {
    pub fn of(project: &'a Project, meter: &mut Meter) -> Metered<Self> {
        let mut types = Self::default();
        for custom in project.property_types() {
            meter.tick(WORK_PER_VALUE)?;
            meter.grow_map(&mut types.by_name, USAGES.len())?;
            for (usage, name) in USAGES {
                if custom["useAs"].as_array().is_none_or(|usages| usages.iter().any(|listed| listed == name))
                {
                    types.by_name.entry((usage, custom.text("name"))).or_insert(custom);
                }
            }
        }
        for custom in project.object_types() {
            meter.tick(WORK_PER_VALUE)?;
            meter.grow_map(&mut types.by_name, 2)?;
            for usage in [ClassUsage::Object, ClassUsage::Tile] {
                types.by_name.entry((usage, custom.text("name"))).or_insert(custom);
            }
        }
        Ok(types)
    }

    pub fn add_defaults(
        &self,
        thing: &mut Thing,
        class: &str,
        usage: ClassUsage,
        meter: &mut Meter,
    ) -> Metered<()> {
        let class = self.named(usage, class);
        self.add(thing, class.get("members").unwrap_or(&class["properties"]), meter)
    }

    /// Adds properties over those that a thing has. The members of a class count as properties of their own.
    /// The thing must fit in the memory, but stays off the account.
    pub fn add(&self, thing: &mut Thing, properties: &Value, meter: &mut Meter) -> Metered<()> {
        if properties.is_null() {
            return Ok(());
        }
        meter.scoped(|meter| {
            meter.reserve(thing.bytes())?;
            PropertyVisitor { meter, types: self, thing, expanded: 0 }.all("", properties, &Value::Null)
        })
    }

    fn named(&self, usage: ClassUsage, name: &str) -> &'a Value {
        let by_name: &FxHashMap<(ClassUsage, &str), &'a Value> = &self.by_name;
        by_name.get(&(usage, name)).copied().inspect(|_| self.is_used.set(true)).unwrap_or(&Value::Null)
    }

    fn declared(&self, property: &Value) -> &'a Value {
        self.named(
            ClassUsage::Property,
            property["propertytype"].as_str().unwrap_or(property.text("propertyType")),
        )
    }
}

/// A pass over a tree of properties, in which a path is names parted by `/`.
struct PropertyVisitor<'a, 'm, 'b> {
    meter: &'a mut Meter<'m, 'b>,
    types: &'a CustomTypes<'a>,
    thing: &'a mut Thing,
    expanded: usize,
}

impl PropertyVisitor<'_, '_, '_> {
    /// `properties` is a list, or bare values by name whose types only `class` knows.
    fn all(&mut self, path: &str, properties: &Value, class: &Value) -> Metered<()> {
        if let Some(values) = properties.as_object() {
            let members = class.list("members");
            self.meter.tick(WORK_PER_VALUE * members.len())?;
            let by_name: FxHashMap<_, _> =
                members.iter().rev().map(|member| (member.text("name"), member)).collect();
            for (name, value) in values {
                let member = by_name.get(name.as_str()).copied().unwrap_or(&Value::Null);
                self.one(&format!("{path}/{name}"), name, member, value)?;
            }
        }
        for property in properties.as_array().into_iter().flatten() {
            let name = property.text("name");
            let path = format!("{path}/{name}");
            self.defaults(&path, property)?;
            self.one(&path, name, property, &property["value"])?;
        }
        Ok(())
    }

    fn defaults(&mut self, path: &str, property: &Value) -> Metered<()> {
        let class = self.types.declared(property);
        if class["members"].is_array() && self.expanded < MOST_EXPANDED && !is_too_deep(path) {
            self.expanded += 1;
            self.all(path, &class["members"], class)?;
        }
        Ok(())
    }

    fn charge(&mut self, text: &str) -> Metered<()> {
        self.meter.tick(WORK_PER_VALUE + text.len())?;
        self.meter.reserve(bytes_of_text(text))
    }

    fn one(&mut self, path: &str, name: &str, property: &Value, value: &Value) -> Metered<()> {
        let is_class = |property: &Value, value: &Value| property["type"] == "class" || value.is_object();
        self.charge(path)?;
        if is_too_deep(path) {
            return Ok(());
        }
        if is_class(property, value) {
            return self.all(path, value, self.types.declared(property));
        }
        let mut texts = Vec::new();
        let mut ids = Vec::new();
        let mut classes = Vec::new();
        let mut pending = vec![(property, value)];
        while let Some((item, value)) = pending.pop() {
            self.meter.tick(WORK_PER_VALUE)?;
            match (item.text("type"), value) {
                _ if is_class(item, value) => classes.push(item),
                (_, Value::Array(items)) => {
                    pending.extend(items.iter().rev().map(|item| (item, &item["value"])))
                }
                ("object", id) => ids.extend(id.plain().filter(|id| id != "0")),
                ("color", colour) if colour == UNSET_COLOUR => {}
                _ => {
                    let Some(text) = value.plain() else { continue };
                    let text = enum_names(self.types.declared(item), text);
                    self.charge(&text)?;
                    texts.push(text);
                }
            }
        }
        ids.iter().try_for_each(|id| self.charge(id))?;
        self.thing.references.set(path, ids);
        if property["type"] != "object" {
            let holder = path.strip_suffix(name).unwrap_or_default().trim_matches('/').replace('/', ".");
            self.thing.set_member(&holder, name, texts.join(","));
        }
        for (index, item) in classes.into_iter().enumerate() {
            let path = format!("{path}/{index}");
            self.defaults(&path, item)?;
            self.one(&path, name, item, &item["value"])?;
        }
        Ok(())
    }
}

fn is_too_deep(path: &str) -> bool {
    path.matches('/').count() > DEEPEST
}

/// The names of an enum's value that is stored as a number; any other value as it is.
fn enum_names(declared: &Value, value: String) -> String {
    let Some(number) = value.parse::<usize>().ok().filter(|_| declared["storageType"] == "int") else {
        return value;
    };
    let names = declared.list("values");
    if declared["valuesAsFlags"] != true {
        return names.get(number).and_then(Lenient::plain).unwrap_or(value);
    }
    let flagged = names.iter().take(32).enumerate().filter(|(index, _)| number >> index & 1 == 1);
    flagged.filter_map(|(_, name)| name.plain()).collect::<Vec<_>>().join(",")
}
