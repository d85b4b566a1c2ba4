//! Custom properties, and the defaults that a Tiled project gives to classes. A map stores only what differs.

use std::cell::Cell;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::project::Project;
use crate::read::json::Lenient;
use crate::read::raw::Thing;

/// These bound the work and the stack, since a project's classes might contain one another.
const MOST_EXPANDED: usize = 256;
const DEEPEST: usize = 32;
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
    pub fn of(project: &'a Project) -> Self {
        let mut types = Self::default();
        for custom in project.property_types() {
            for (usage, name) in USAGES {
                if custom["useAs"].as_array().is_none_or(|usages| usages.iter().any(|listed| listed == name))
                {
                    types.by_name.entry((usage, custom.text("name"))).or_insert(custom);
                }
            }
        }
        for custom in project.object_types() {
            for usage in [ClassUsage::Object, ClassUsage::Tile] {
                types.by_name.entry((usage, custom.text("name"))).or_insert(custom);
            }
        }
        types
    }

    pub fn add_defaults(&self, thing: &mut Thing, class: &str, usage: ClassUsage) {
        let class = self.named(usage, class);
        self.add(thing, class.get("members").unwrap_or(&class["properties"]));
    }

    /// Adds properties over those that a thing has. The members of a class count as properties of their own.
    pub fn add(&self, thing: &mut Thing, properties: &Value) {
        PropertyVisitor { types: self, thing, expanded: 0 }.all("", properties, &Value::Null);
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
struct PropertyVisitor<'a> {
    types: &'a CustomTypes<'a>,
    thing: &'a mut Thing,
    expanded: usize,
}

impl PropertyVisitor<'_> {
    /// `properties` is a list, or bare values by name whose types only `class` knows.
    fn all(&mut self, path: &str, properties: &Value, class: &Value) {
        for (name, value) in properties.as_object().into_iter().flatten() {
            let member = class.list("members").iter().find(|member| member.text("name") == name);
            self.one(&format!("{path}/{name}"), name, member.unwrap_or(&Value::Null), value);
        }
        for property in properties.as_array().into_iter().flatten() {
            let name = property.text("name");
            let path = format!("{path}/{name}");
            self.defaults(&path, property);
            self.one(&path, name, property, &property["value"]);
        }
    }

    fn defaults(&mut self, path: &str, property: &Value) {
        let class = self.types.declared(property);
        if class["members"].is_array() && self.expanded < MOST_EXPANDED && !is_too_deep(path) {
            self.expanded += 1;
            self.all(path, &class["members"], class);
        }
    }

    fn one(&mut self, path: &str, name: &str, property: &Value, value: &Value) {
        let is_class = |property: &Value, value: &Value| property["type"] == "class" || value.is_object();
        if is_too_deep(path) {
            return;
        }
        if is_class(property, value) {
            return self.all(path, value, self.types.declared(property));
        }
        let mut texts = Vec::new();
        let mut ids = Vec::new();
        let mut classes = Vec::new();
        let mut pending = vec![(property, value)];
        while let Some((item, value)) = pending.pop() {
            match (item.text("type"), value) {
                _ if is_class(item, value) => classes.push(item),
                (_, Value::Array(items)) => {
                    pending.extend(items.iter().rev().map(|item| (item, &item["value"])))
                }
                ("object", id) => ids.extend(id.plain().filter(|id| id != "0")),
                ("color", colour) if colour == UNSET_COLOUR => {}
                _ => texts.extend(value.plain().map(|text| enum_names(self.types.declared(item), text))),
            }
        }
        self.thing.refer(path, ids);
        if property["type"] != "object" {
            let holder = path.strip_suffix(name).unwrap_or_default().trim_matches('/').replace('/', ".");
            self.thing.set_member(&holder, name, texts.join(","));
        }
        for (index, item) in classes.into_iter().enumerate() {
            let path = format!("{path}/{index}");
            self.defaults(&path, item);
            self.one(&path, name, item, &item["value"]);
        }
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
    let is_flags = declared["valuesAsFlags"] == true;
    let is_meant =
        |index: usize| if is_flags { index < 32 && number >> index & 1 == 1 } else { index == number };
    let names = declared.list("values").iter().enumerate().filter(|&(index, _)| is_meant(index));
    let names: Vec<String> = names.filter_map(|(_, name)| name.plain()).collect();
    if names.is_empty() && !is_flags { value } else { names.join(",") }
}
