//! Tiled's XML in the shape of its JSON, so that one reader serves both.

use serde_json::{Map, Value, json};

use super::xml_reader::{XmlElement, XmlReader};
use crate::budget::{Meter, Metered};
use crate::read::json::{BYTES_PER_FIELD, Lenient};
use crate::read::text::ParseError;

/// What an element takes in its parent's list, which grows by doubling, and for the fields that are added to it.
const BYTES_PER_ELEMENT: usize = 2 * size_of::<Value>() + BYTES_PER_FIELD;
const WORK_PER_ELEMENT: usize = 200;

/// The tree stays on the meter's account.
pub fn parse(text: &str, meter: &mut Meter) -> Result<Value, ParseError> {
    XmlReader::with_root(text, meter, |reader, mut root, meter| {
        let mut tree = Converter { reader, meter }.convert(&mut root)?;
        tree["type"] = root.name().into();
        Ok(tree)
    })
}

struct Converter<'r, 'a, 'm, 'b> {
    reader: &'r mut XmlReader<'a>,
    meter: &'r mut Meter<'m, 'b>,
}

impl<'a> Converter<'_, 'a, '_, '_> {
    fn attributes(&mut self, element: &XmlElement) -> Result<Map<String, Value>, ParseError> {
        self.meter.tick(WORK_PER_ELEMENT)?;
        self.meter.reserve(BYTES_PER_ELEMENT)?;
        let mut fields = Map::new();
        self.reader.attributes(element, self.meter, |name, value, meter| {
            meter.reserve(BYTES_PER_FIELD + name.len())?;
            fields.insert(name.into(), string(value, meter)?);
            Ok(())
        })?;
        Ok(fields)
    }

    fn convert(&mut self, element: &mut XmlElement<'a>) -> Result<Value, ParseError> {
        let mut object = self.attributes(element)?;
        while let Some(child) = self.reader.next_child(element, self.meter)? {
            self.add_child(&mut object, element.name(), child)?;
        }
        Ok(Value::Object(object))
    }

    fn add_child(
        &mut self,
        object: &mut Map<String, Value>,
        parent: &str,
        mut child: XmlElement<'a>,
    ) -> Result<(), ParseError> {
        let name = child.name().to_owned();
        match (parent, name.as_str()) {
            (_, "properties") => _ = object.insert(name, self.properties(child)?),
            ("object", "polygon" | "polyline") => {
                _ = object.insert(name, points(&self.convert(&mut child)?, self.meter)?)
            }
            ("template" | "object", _) | ("tile", "objectgroup") | ("tile" | "tileset", "image") => {
                _ = object.insert(name, self.convert(&mut child)?)
            }
            ("layer", "data") => object.extend(self.data(child)?),
            ("property" | "item", "item") => push(object, "items", self.property(child)?),
            (_, "layer") => push(object, "layers", self.layer(child, "tilelayer")?),
            (_, "objectgroup" | "group") => push(object, "layers", self.layer(child, &name)?),
            ("objecttype", "property") => push(object, "properties", self.member(child)?),
            ("objecttypes", "objecttype") | (_, "tileset" | "tile" | "object") => {
                push(object, &format!("{name}s"), self.convert(&mut child)?)
            }
            _ => self.reader.skip(child, self.meter)?,
        }
        Ok(())
    }

    fn layer(&mut self, mut element: XmlElement<'a>, layer_type: &str) -> Result<Value, ParseError> {
        let mut layer = self.convert(&mut element)?;
        layer["type"] = layer_type.into();
        Ok(layer)
    }

    /// A property of an object type.
    fn member(&mut self, mut element: XmlElement<'a>) -> Result<Value, ParseError> {
        let mut property = self.convert(&mut element)?;
        if let Some(default) = property.get_mut("default").map(Value::take) {
            property["value"] = default;
        }
        Ok(property)
    }

    fn properties(&mut self, mut element: XmlElement<'a>) -> Result<Value, ParseError> {
        self.reader.check_tag(&element, self.meter)?;
        let mut properties = Vec::new();
        while let Some(child) = self.reader.next_child(&mut element, self.meter)? {
            properties.push(self.property(child)?);
        }
        Ok(properties.into())
    }

    fn property(&mut self, mut element: XmlElement<'a>) -> Result<Value, ParseError> {
        let mut property = self.convert(&mut element)?;
        if property["type"] == "list" {
            property["value"] = property.get_mut("items").map_or(json!([]), Value::take);
        } else if let Some(members) = property.get_mut("properties").map(Value::take) {
            property["type"] = "class".into();
            property["value"] = members;
        } else if property.get("value").is_none() {
            property["value"] = string(element.text.trim(), self.meter)?;
        }
        Ok(property)
    }

    /// The fields of a layer's data or of a chunk: encoded text, or the old form with an element for each tile.
    fn data(&mut self, mut element: XmlElement<'a>) -> Result<Map<String, Value>, ParseError> {
        let mut fields = self.attributes(&element)?;
        let mut tiles = Vec::new();
        let mut chunks = Vec::new();
        while let Some(child) = self.reader.next_child(&mut element, self.meter)? {
            match child.name() {
                "chunk" => chunks.push(Value::Object(self.data(child)?)),
                "tile" => {
                    let gid = self.gid(child)?;
                    self.meter.push(&mut tiles, gid)?;
                }
                _ => self.reader.skip(child, self.meter)?,
            }
        }
        let data = if tiles.is_empty() { string(&element.text, self.meter)? } else { tiles.into() };
        self.meter.reserve(2 * BYTES_PER_FIELD)?;
        fields.extend([("chunks".into(), chunks.into()), ("data".into(), data)]);
        Ok(fields)
    }

    fn gid(&mut self, tile: XmlElement<'a>) -> Result<Value, ParseError> {
        let mut gid = Value::from(0);
        self.reader.attributes(&tile, self.meter, |name, value, _| {
            if name == "gid" {
                gid = value.trim().parse::<u32>().map_or(Value::Null, Value::from);
            }
            Ok(())
        })?;
        self.reader.skip_children(tile, self.meter)?;
        Ok(gid)
    }
}

fn push(object: &mut Map<String, Value>, list: &str, item: Value) {
    if let Value::Array(items) = object.entry(list).or_insert(json!([])) {
        items.push(item);
    }
}

fn string(text: &str, meter: &mut Meter) -> Metered<Value> {
    meter.reserve(text.len())?;
    Ok(text.into())
}

fn points(shape: &Value, meter: &mut Meter) -> Metered<Value> {
    let mut points = Vec::new();
    for pair in shape.text("points").split_whitespace() {
        meter.tick(WORK_PER_ELEMENT)?;
        if let Some((x, y)) = pair.split_once(',') {
            meter.reserve(2 * BYTES_PER_FIELD + pair.len())?;
            meter.push(&mut points, json!({"x": x, "y": y}))?;
        }
    }
    Ok(points.into())
}
