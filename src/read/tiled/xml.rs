//! Tiled's XML in the shape of its JSON, so that one reader serves both.

use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value, json};

use crate::budget::{Meter, Metered};
use crate::read::json::BYTES_PER_FIELD;
use crate::read::text::{ParseError, malformed};

const DEEPEST: usize = 100;
/// What the parser takes for a tag, with the text after it, and for an attribute.
const PARSER_BYTES_PER_TAG: usize = 192;
const PARSER_BYTES_PER_ATTRIBUTE: usize = 96;
/// What an element takes in its parent's list, which grows by doubling, and for the fields that are added to it.
const BYTES_PER_ELEMENT: usize = 2 * size_of::<Value>() + BYTES_PER_FIELD;
const WORK_PER_ELEMENT: usize = 200;

/// The tree stays on the meter's account.
pub fn parse(text: &str, meter: &mut Meter) -> Result<Value, ParseError> {
    if text.contains("<!ENTITY") {
        return Err(malformed("the XML defines entities, which Tiled never does"));
    }
    if depth(text, meter)? > DEEPEST {
        return Err(malformed("the XML is nested too deeply"));
    }
    let count = |byte| memchr::memchr_iter(byte, text.as_bytes()).count();
    // The parser copies each text that holds an entity.
    let copies = if text.contains('&') { 2 * text.len() } else { 0 };
    let parser_bytes = count(b'<') * PARSER_BYTES_PER_TAG + count(b'=') * PARSER_BYTES_PER_ATTRIBUTE + copies;
    meter.reserve(parser_bytes)?;
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options).map_err(|error| invalid(text, &error))?;
    let mut tree = convert(document.root_element(), meter)?;
    tree["type"] = document.root_element().tag_name().name().into();
    meter.release(parser_bytes);
    Ok(tree)
}

fn invalid(text: &str, error: &roxmltree::Error) -> ParseError {
    if matches!(error, roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode) {
        let cut_short = malformed("this is not valid XML: the file is cut short");
        return cut_short.at_line(text, text.lines().count(), usize::MAX);
    }
    let place = error.pos();
    malformed(format!("this is not valid XML: {error}")).at_line(text, place.row as usize, place.col as usize)
}

/// At least the depth of the elements. The parser recurses, so this is measured before it runs.
fn depth(text: &str, meter: &mut Meter) -> Metered<usize> {
    let mut depth = 0usize;
    let mut deepest = 0;
    let mut rest = text;
    while let Some((_, tag)) = rest.split_once('<') {
        let hidden = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")]
            .into_iter()
            .find(|pair| tag.starts_with(pair.0));
        let mut quote = None;
        let is_end = |character: char| {
            quote = if quote.is_none() {
                Some(character).filter(|&mark| mark == '"' || mark == '\'')
            } else {
                quote.filter(|&mark| mark != character)
            };
            quote.is_none() && character == '>'
        };
        let end = hidden
            .map_or_else(
                || tag.find(is_end),
                |pair| tag[pair.0.len()..].find(pair.1).map(|end| end + pair.0.len()),
            )
            .unwrap_or(tag.len());
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if hidden.is_none() && !tag[..end].ends_with('/') {
            depth += 1;
        }
        meter.tick(end)?;
        deepest = deepest.max(depth);
        rest = &tag[end..];
    }
    Ok(deepest)
}

fn string(text: &str, meter: &mut Meter) -> Metered<Value> {
    meter.reserve(text.len())?;
    Ok(text.into())
}

fn attributes(element: Node, meter: &mut Meter) -> Metered<Map<String, Value>> {
    meter.tick(WORK_PER_ELEMENT)?;
    meter.reserve(BYTES_PER_ELEMENT)?;
    let mut fields = Map::new();
    for attribute in element.attributes() {
        meter.reserve(BYTES_PER_FIELD + attribute.name().len())?;
        fields.insert(attribute.name().into(), string(attribute.value(), meter)?);
    }
    Ok(fields)
}

fn convert(element: Node, meter: &mut Meter) -> Metered<Value> {
    let mut object = attributes(element, meter)?;
    let parent = element.tag_name().name();
    for child in element.children().filter(Node::is_element) {
        let (list, layer_type) = match (parent, child.tag_name().name()) {
            (_, "properties") => {
                let properties = child.children().filter(Node::is_element).map(|node| property(node, meter));
                object.insert("properties".into(), properties.collect::<Metered<_>>()?);
                continue;
            }
            ("template", name)
            | ("tile", name @ "objectgroup")
            | ("tile" | "tileset", name @ "image")
            | ("object", name) => {
                let part =
                    if name.starts_with("poly") { points(child, meter) } else { convert(child, meter) };
                object.insert(name.into(), part?);
                continue;
            }
            ("layer", "data") => {
                object.extend(attributes(child, meter)?);
                let chunks = child.children().filter(|node| node.has_tag_name("chunk"));
                object
                    .insert("chunks".into(), chunks.map(|node| chunk(node, meter)).collect::<Metered<_>>()?);
                object.insert("data".into(), data(child, meter)?);
                continue;
            }
            (_, "layer") => ("layers", Some("tilelayer")),
            (_, name @ ("objectgroup" | "group")) => ("layers", Some(name)),
            ("objecttypes", "objecttype") => ("objecttypes", None),
            ("objecttype", "property") => ("properties", None),
            (_, "tileset") => ("tilesets", None),
            (_, "tile") => ("tiles", None),
            (_, "object") => ("objects", None),
            _ => continue,
        };
        let mut item = convert(child, meter)?;
        if let Some(name) = layer_type {
            item["type"] = name.into();
        }
        if let Some(default) = item.get_mut("default").map(Value::take) {
            item["value"] = default;
        }
        if let Value::Array(items) = object.entry(list).or_insert(json!([])) {
            items.push(item);
        }
    }
    Ok(Value::Object(object))
}

fn property(element: Node, meter: &mut Meter) -> Metered<Value> {
    let mut property = convert(element, meter)?;
    let items = element.children().filter(|node| node.has_tag_name("item"));
    property["value"] = match (element.attribute("type"), element.attribute("value")) {
        (Some("list"), _) => items.map(|item| self::property(item, meter)).collect::<Metered<_>>()?,
        _ if property.get("properties").is_some() => {
            property["type"] = "class".into();
            property["properties"].take()
        }
        (_, value) => string(value.or(element.text().map(str::trim)).unwrap_or_default(), meter)?,
    };
    Ok(property)
}

fn chunk(element: Node, meter: &mut Meter) -> Metered<Value> {
    let mut fields = Value::Object(attributes(element, meter)?);
    fields["data"] = data(element, meter)?;
    Ok(fields)
}

/// Encoded text, or the old form with an element for each tile.
fn data(element: Node, meter: &mut Meter) -> Metered<Value> {
    let mut tiles = Vec::new();
    for tile in element.children().filter(|node| node.has_tag_name("tile")) {
        let gid = tile.attribute("gid").unwrap_or("0").trim().parse::<u32>();
        meter.tick(16)?;
        meter.push(&mut tiles, gid.map_or(Value::Null, Value::from))?;
    }
    if tiles.is_empty() { string(element.text().unwrap_or_default(), meter) } else { Ok(tiles.into()) }
}

fn points(element: Node, meter: &mut Meter) -> Metered<Value> {
    let pairs = element.attribute("points").unwrap_or_default().split_whitespace();
    let mut points = Vec::new();
    for (x, y) in pairs.filter_map(|pair| pair.split_once(',')) {
        meter.tick(WORK_PER_ELEMENT)?;
        meter.reserve(2 * BYTES_PER_FIELD + x.len() + y.len())?;
        meter.push(&mut points, json!({"x": x, "y": y}))?;
    }
    Ok(points.into())
}
