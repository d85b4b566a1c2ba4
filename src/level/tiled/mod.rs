//! Tiled's maps to a plan.

mod data;
mod tilesets;
mod xml;

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use rustc_hash::FxHashMap;
use serde_json::Value;
pub use xml::from_xml;

use self::tilesets::{Tilesets, add_properties};
use super::json::{self, Lenient};
use super::outline::{self, Point};
use super::plan::{Area, Plan, Spot, Thing, whole};
use super::{Loader, builtin, malformed};
use crate::text::{ParseError, ParseErrorKind};

struct MapReader<'a, 'l> {
    plan: Plan,
    loader: &'a mut Loader<'l>,
    tilesets: Tilesets,
    /// By path: the object, and the tilesets that its tile is from.
    templates: FxHashMap<String, (Value, Tilesets)>,
    /// A cell's size in the units of objects.
    cell: Point,
    is_isometric: bool,
}

pub fn read(map: &Value, loader: &mut Loader) -> Result<Plan, ParseError> {
    if !matches!(map.text("type"), "" | "map") || map["orientation"].is_null() {
        return Err(ParseError::new(
            ParseErrorKind::Layout,
            "this is neither a Tiled map nor an LDtk project",
        )
        .with_remedy("name the map's file, and not a tileset or a template"));
    }
    let is_isometric = match map.text("orientation") {
        "orthogonal" | "oblique" => false,
        "isometric" => true,
        other => {
            return Err(ParseError::new(ParseErrorKind::Layout, format!("{other} maps are not modelled"))
                .with_remedy(
                    "keydoor moves up, down, left and right, so it reads orthogonal and isometric maps only",
                ));
        }
    };
    let cell =
        (map.positive(if is_isometric { "tileheight" } else { "tilewidth" })?, map.positive("tileheight")?);
    let mut plan = Plan::new("tiled");
    let is_infinite = matches!(map["infinite"].plain().as_deref(), Some("1" | "true"));
    if !is_infinite {
        plan.areas.push(Area {
            top: 0,
            left: 0,
            bottom: whole(map.positive("height")?),
            right: whole(map.positive("width")?),
        });
        plan.bounds().size()?;
    }
    let mut own = Thing::default();
    add_properties(&mut own, &map["properties"]);
    if own.properties.keys().any(|name| name.contains("gravity")) {
        plan.warn("the map has a gravity property, but gravity is not modelled: the walker moves freely in all four directions".into());
    }
    let tilesets = Tilesets::load(map.list("tilesets"), "", loader)?;
    let mut reader =
        MapReader { plan, loader, tilesets, templates: FxHashMap::default(), cell, is_isometric };
    reader.layers(map, "", (0.0, 0.0))?;
    let mut plan = reader.plan;
    if is_infinite {
        plan.areas.extend(
            plan.things.iter().flat_map(|thing| &thing.cells).map(|&spot| Area::of(spot)).reduce(Area::with),
        );
    }
    Ok(plan)
}

impl MapReader<'_, '_> {
    /// Reads the layers of a map or a group, whose offset in cells is `shift`. A group's telling name is that of
    /// the layers in it whose own names tell nothing.
    fn layers(&mut self, parent: &Value, group: &str, shift: Point) -> Result<(), ParseError> {
        for layer in parent.list("layers") {
            let (x, y) = (layer.number("offsetx"), layer.number("offsety"));
            // An isometric layer's offset is on the screen, where it shows height and moves no cell.
            let shift = if self.is_isometric {
                shift
            } else {
                (shift.0 + x / self.cell.0, shift.1 + y / self.cell.1)
            };
            let name = Some(layer.text("name"))
                .filter(|own| builtin::is_telling(own) || !builtin::is_telling(group))
                .unwrap_or(group);
            let mut blank = Thing { layer: name.into(), ..Thing::default() };
            add_properties(&mut blank, &layer["properties"]);
            match layer.text("type") {
                "group" => self.layers(layer, name, shift)?,
                "tilelayer" => self.tile_layer(layer, &blank, shift)?,
                _ => {
                    layer.list("objects").iter().try_for_each(|object| self.object(object, &blank, shift))?
                }
            }
        }
        Ok(())
    }

    fn tile_layer(&mut self, layer: &Value, blank: &Thing, shift: Point) -> Result<(), ParseError> {
        let is_empty =
            layer["data"].as_str().is_some_and(|text| text.trim().is_empty()) && self.plan.areas.is_empty();
        let is_chunked = !layer.list("chunks").is_empty()
            || (layer["chunks"].is_array() && (layer["data"].is_null() || is_empty));
        let mut by_gid = BTreeMap::<u32, Vec<Spot>>::new();
        for part in if is_chunked { layer.list("chunks") } else { std::slice::from_ref(layer) } {
            let (top, left) =
                (whole(part.number("y") + shift.1 + 0.5), whole(part.number("x") + shift.0 + 0.5));
            let (height, width) = (part.positive("height")? as usize, part.positive("width")? as usize);
            self.plan.reserve(height.saturating_mul(width))?;
            for (index, tile) in data::tiles(layer, &part["data"], height * width)?.into_iter().enumerate() {
                if let gid @ 1.. = tile & data::GID_BITS {
                    by_gid
                        .entry(gid)
                        .or_default()
                        .push((top + (index / width) as i32, left + (index % width) as i32));
                }
            }
        }
        for (gid, cells) in by_gid {
            let mut thing = Thing { cells, ..blank.clone() };
            self.tilesets.describe(gid, &mut thing)?;
            thing.label(layer.text("class"));
            self.plan.things.push(thing);
        }
        Ok(())
    }

    fn template(&mut self, path: &str) -> Result<(Value, Tilesets), ParseError> {
        if !path.is_empty() && !self.templates.contains_key(path) {
            let (full, tree) = json::load(self.loader, "template", "", path)?;
            if !tree["object"].is_object() || !tree["object"].text("template").is_empty() {
                return Err(malformed(format!(
                    "the template \"{full}\" holds no object of its own; it may be part of a cycle of references"
                )));
            }
            let entries: Vec<Value> = tree.get("tileset").cloned().into_iter().collect();
            self.templates
                .insert(path.into(), (tree["object"].clone(), Tilesets::load(&entries, &full, self.loader)?));
        }
        Ok(self.templates.get(path).cloned().unwrap_or_default())
    }

    fn object(&mut self, own: &Value, blank: &Thing, shift: Point) -> Result<(), ParseError> {
        let (template, template_sets) = self.template(own.text("template"))?;
        // A field that the object lacks is its template's.
        let source = |field: &str| if own[field].is_null() || own[field] == "" { &template } else { own };
        if !source("text")["text"].is_null() {
            return Ok(());
        }
        let mut thing = Thing { id: own["id"].plain(), ..blank.clone() };
        ["type", "class", "name"].into_iter().for_each(|field| thing.label(source(field).text(field)));
        let (mut size, mut corner) =
            ((source("width").number("width"), source("height").number("height")), (0.0, 0.0));
        if let gid @ 1.. = source("gid").number("gid") as u32 & data::GID_BITS {
            let tileset = if own["gid"].is_null() { &template_sets } else { &self.tilesets }
                .describe(gid, &mut thing)?;
            size = if size == (0.0, 0.0) {
                (tileset.number("tilewidth"), tileset.number("tileheight"))
            } else {
                size
            };
            let (x, y) = anchor(tileset.text("objectalignment"));
            // An isometric tile stands upright on its anchor, whatever its picture's size.
            (size, corner) = if self.is_isometric {
                (self.cell, (-self.cell.0, -self.cell.1))
            } else {
                (size, (-x * size.0, -y * size.1))
            };
        }
        [&template, own].into_iter().for_each(|object| add_properties(&mut thing, &object["properties"]));
        let points = |field: &str| {
            source(field)
                .list(field)
                .iter()
                .map(|point| (point.number("x"), point.number("y")))
                .collect::<Vec<_>>()
        };
        let on_ellipse = |step: u8| (f64::from(step) / 24.0 * TAU).sin_cos();
        let (shape, is_closed) = match (points("polygon"), points("polyline")) {
            (polygon, _) if !polygon.is_empty() => (polygon, true),
            (_, line) if !line.is_empty() => (line, false),
            _ if !matches!(source("ellipse")["ellipse"], Value::Null | Value::Bool(false)) => (
                (0..24)
                    .map(on_ellipse)
                    .map(|(x, y)| ((1.0 + x) * size.0 / 2.0, (1.0 + y) * size.1 / 2.0))
                    .collect(),
                true,
            ),
            _ => (outline::rectangle(corner, size), true),
        };
        let (sin, cos) = source("rotation").number("rotation").to_radians().sin_cos();
        let in_cells = |(x, y): Point| {
            (
                (own.number("x") + x * cos - y * sin) / self.cell.0 + shift.0,
                (own.number("y") + x * sin + y * cos) / self.cell.1 + shift.1,
            )
        };
        outline::cover(
            &mut thing,
            &shape.into_iter().map(in_cells).collect::<Vec<_>>(),
            is_closed,
            &mut self.plan,
        )?;
        self.plan.things.push(thing);
        Ok(())
    }
}

/// Where in a tile object its position is, as shares of its width and height.
fn anchor(alignment: &str) -> Point {
    let share = |low: &str, high: &str| {
        if alignment.contains(low) {
            0.0
        } else if alignment.contains(high) {
            1.0
        } else {
            0.5
        }
    };
    if matches!(alignment, "" | "unspecified") {
        (0.0, 1.0)
    } else {
        (share("left", "right"), share("top", "bottom"))
    }
}
