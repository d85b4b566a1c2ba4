//! A level's layers.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::definitions::Definitions;
use crate::budget::Meter;
use crate::read::json::Lenient;
use crate::read::raw::{
    Area, CellsByNumber, Coord, Orientation, Point, RawLevel, Thing, bytes_of_text, outline, whole,
};
use crate::read::text::{ParseError, malformed};

/// What a level takes if it holds nothing, from its raw form to its maze and its notes, and the work in that.
const BYTES_PER_LEVEL: usize = 4096;
const WORK_PER_FIELD: usize = 100;
const WORK_PER_SQUARE: usize = 16;

struct LayerReader<'a, 'm, 'b> {
    meter: &'a mut Meter<'m, 'b>,
    definitions: &'a Definitions<'a>,
    raw: RawLevel,
    /// A cell's side in pixels.
    cell: f64,
}

/// `origin` is the level's corner in its world, and `cell` a cell's side, both in pixels.
pub fn read_level(
    definitions: &Definitions,
    level: &Value,
    origin: Point,
    cell: f64,
    meter: &mut Meter,
) -> Result<RawLevel, ParseError> {
    let name = level.text("identifier");
    let layers = level["layerInstances"]
        .as_array()
        .ok_or_else(|| malformed(format!("the level \"{name}\" has no layers")))?;
    meter.tick(BYTES_PER_LEVEL)?;
    meter.reserve(BYTES_PER_LEVEL + bytes_of_text(name))?;
    let mut raw = RawLevel::new("ldtk");
    let edge = |pixels: f64| whole(pixels / cell + 0.5);
    let right = edge(origin.0 + level.positive("pxWid")?);
    let bottom = edge(origin.1 + level.positive("pxHei")?);
    raw.areas.push(Area { top: edge(origin.1), left: edge(origin.0), bottom, right });
    raw.bounds().size()?;
    raw.name = Some(name.into());
    raw.area_names.push(name.into());
    raw.notes.assumed.push(format!("the grid has cells of {cell} x {cell} pixels"));
    let mut reader = LayerReader { meter, definitions, raw, cell };
    for layer in layers {
        reader.layer(layer, origin)?;
    }
    Ok(reader.raw)
}

/// What one layer holds.
pub fn things_of(
    definitions: &Definitions,
    layer: &Value,
    cell: f64,
    meter: &mut Meter,
) -> Result<Vec<Thing>, ParseError> {
    let mut reader = LayerReader { meter, definitions, raw: RawLevel::new("ldtk"), cell };
    reader.layer(layer, (0.0, 0.0))?;
    Ok(reader.raw.things)
}

impl LayerReader<'_, '_, '_> {
    fn layer(&mut self, layer: &Value, origin: Point) -> Result<(), ParseError> {
        self.meter.tick(WORK_PER_FIELD)?;
        let origin =
            (origin.0 + layer.number("__pxTotalOffsetX"), origin.1 + layer.number("__pxTotalOffsetY"));
        match layer.text("__type") {
            "IntGrid" => self.int_grid(layer, origin),
            "Tiles" => self.tiles(layer, origin),
            _ => {
                layer.list("entityInstances").iter().try_for_each(|entity| self.entity(layer, entity, origin))
            }
        }
    }

    /// Adds the cells under a square of a layer's own grid; for a small one, the cell that holds its middle.
    fn place(&mut self, cells: &mut Vec<Coord>, corner: Point, side: f64) -> Result<(), ParseError> {
        let span = |low: f64| {
            let middle = whole((low + side / 2.0) / self.cell);
            let covered = whole(low / self.cell + 0.5)..whole((low + side) / self.cell + 0.5);
            if side < self.cell { middle..middle + 1 } else { covered }
        };
        let rows = span(corner.1);
        let columns = span(corner.0);
        let count = rows.len().saturating_mul(columns.len());
        self.raw.count_placed(count, self.meter)?;
        self.meter.tick(WORK_PER_SQUARE)?;
        self.meter.grow(cells, count)?;
        cells.extend(rows.flat_map(|row| columns.clone().map(move |column| (row, column))));
        Ok(())
    }

    fn int_grid(&mut self, layer: &Value, origin: Point) -> Result<(), ParseError> {
        let side = layer.positive("__gridSize")?;
        let width = layer.positive("__cWid")? as usize;
        let values = layer.list("intGridCsv");
        if values.len() != width.saturating_mul(layer.positive("__cHei")? as usize)
            || !values.iter().all(Value::is_i64)
        {
            return Err(malformed(format!(
                "the values of layer \"{}\" do not fit its size; LDtk 1.0 or later is needed",
                layer.text("__identifier")
            )));
        }
        let mut by_value = CellsByNumber::new();
        for (index, value) in
            values.iter().filter_map(Value::as_i64).enumerate().filter(|&(_, value)| value != 0)
        {
            let corner = (origin.0 + (index % width) as f64 * side, origin.1 + (index / width) as f64 * side);
            self.place(by_value.entry(value).or_default(), corner, side)?;
        }
        let has_several = by_value.len() > 1;
        for (value, cells) in by_value {
            let mut thing = Thing {
                value: Some(value),
                cells: distinct(cells),
                layer: layer.text("__identifier").into(),
                ..Thing::default()
            };
            for name in self.definitions.value_names(layer, value) {
                thing.label(name);
            }
            thing.is_unnamed_value = has_several && thing.labels.is_empty();
            self.raw.add(thing, self.meter)?;
        }
        Ok(())
    }

    fn tiles(&mut self, layer: &Value, origin: Point) -> Result<(), ParseError> {
        let side = layer.positive("__gridSize")?;
        let mut by_tile = CellsByNumber::new();
        for tile in layer.list("gridTiles") {
            let at = pair(&tile["px"]);
            let number = i64::from(tile.number("t") as u32) << u8::BITS | i64::from(tile.number("f") as u8);
            self.place(by_tile.entry(number).or_default(), (origin.0 + at.0, origin.1 + at.1), side)?;
        }
        for (number, cells) in by_tile {
            let tile = (number >> u8::BITS) as u32;
            let flips = number as u8;
            let sign = |bit: u8| if flips & bit == 0 { 1.0 } else { -1.0 };
            let mut thing = Thing {
                gid: Some(tile),
                orientation: Orientation::new(|(x, y)| (x * sign(1), y * sign(2))),
                cells: distinct(cells),
                layer: layer.text("__identifier").into(),
                ..Thing::default()
            };
            thing.tile_name = format!("tile {tile} of \"{}\"", self.definitions.tileset_name(layer));
            if let Some(data) = self.definitions.custom_data(layer, tile) {
                thing.set("data", data.into());
            }
            let mut seen = FxHashSet::default();
            let tags = self.definitions.tags(layer, tile).iter().copied();
            thing
                .labels
                .extend(tags.filter(|tag| !tag.trim().is_empty() && seen.insert(*tag)).map(String::from));
            self.raw.add(thing, self.meter)?;
        }
        Ok(())
    }

    fn entity(&mut self, layer: &Value, entity: &Value, origin: Point) -> Result<(), ParseError> {
        let mut thing =
            Thing { id: entity["iid"].plain(), layer: layer.text("__identifier").into(), ..Thing::default() };
        thing.label(entity.text("__identifier"));
        entity.list("__tags").iter().filter_map(Value::as_str).for_each(|tag| thing.set(tag, "true".into()));
        for field in entity.list("fieldInstances") {
            let name = field.text("__identifier");
            let value = &field["__value"];
            let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            self.meter.tick(WORK_PER_FIELD + items.len())?;
            thing.references.set(name, items.iter().filter_map(|item| item["entityIid"].plain()).collect());
            if let Some(level) =
                items.iter().find_map(|item| self.definitions.level_name(item.text("levelIid")))
            {
                thing.referred_levels.insert(name.to_lowercase(), level.into());
            }
            if let Some(text) = items.iter().filter_map(Lenient::plain).reduce(|a, b| a + "," + &b) {
                thing.set(name, text);
            } else if value["cx"].is_number() {
                let middle = |start: f64, axis: &str| {
                    whole((start + (value.number(axis) + 0.5) * layer.number("__gridSize")) / self.cell)
                };
                thing.point = Some((middle(origin.1, "cy"), middle(origin.0, "cx")));
            }
        }
        let at = pair(&entity["px"]);
        let pivot = pair(&entity["__pivot"]);
        let size = (entity.number("width"), entity.number("height"));
        let corner = (
            (origin.0 + at.0 - pivot.0 * size.0) / self.cell,
            (origin.1 + at.1 - pivot.1 * size.1) / self.cell,
        );
        outline::cover(
            &mut thing,
            &outline::rectangle(corner, (size.0 / self.cell, size.1 / self.cell)),
            true,
            &mut self.raw,
            self.meter,
        )?;
        self.raw.add(thing, self.meter)?;
        Ok(())
    }
}

fn distinct(mut cells: Vec<Coord>) -> Vec<Coord> {
    cells.sort_unstable();
    cells.dedup();
    cells
}

fn pair(value: &Value) -> Point {
    let coordinate = |index: usize| value[index].as_f64().filter(|number| number.abs() < 1e15).unwrap_or(0.0);
    (coordinate(0), coordinate(1))
}
