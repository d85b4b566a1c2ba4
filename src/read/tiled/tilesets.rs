//! What tilesets say of their tiles.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde_json::Value;

use super::file;
use super::properties::CustomTypes;
use crate::budget::{Meter, Metered};
use crate::maze::{WORK_PER_ENTRY, order};
use crate::read::json::Lenient;
use crate::read::raw::{Oddity, Point, Thing};
use crate::read::side_files::{Opener, SideFile};
use crate::read::text::{ParseError, malformed};

pub struct Tileset<'a> {
    first_gid: u32,
    tree: Cow<'a, Value>,
    /// By number, its index among the tiles that the file describes.
    tiles: FxHashMap<u32, usize>,
}

#[derive(Default)]
pub struct Tilesets<'a>(Vec<Tileset<'a>>);

impl<'a> Tilesets<'a> {
    /// `entries` stand in the file at `referrer`.
    pub fn load(
        entries: &mut dyn Iterator<Item = Cow<'a, Value>>,
        referrer: &str,
        opener: &mut Opener,
        meter: &mut Meter,
    ) -> Result<Self, ParseError> {
        let mut sets = Vec::new();
        for entry in entries {
            let first_gid = entry.number("firstgid") as u32;
            let tree = match entry.text("source") {
                "" => entry,
                source if is_built_in(source) => entry,
                source => {
                    let side_file = SideFile::new("tileset", referrer, source);
                    let path = &side_file.path;
                    let tree = side_file.load(opener, file::parse, meter)?;
                    if !tree.text("source").is_empty() || !matches!(tree.text("type"), "" | "tileset") {
                        return Err(malformed(format!(
                            "\"{path}\" is no tileset, but refers on to other files, perhaps in a cycle"
                        )));
                    }
                    Cow::Owned(tree)
                }
            };
            let tiles = tree
                .list("tiles")
                .iter()
                .enumerate()
                .map(|(index, tile)| (tile.number("id") as u32, index))
                .collect();
            meter.tick(WORK_PER_ENTRY * (1 + tree.list("tiles").len()))?;
            meter.push(&mut sets, Tileset { first_gid, tree, tiles })?;
        }
        order::sort_by_key(&mut sets, |set| set.first_gid);
        Ok(Self(sets))
    }

    pub fn tile(&self, gid: u32) -> Result<TilesetTile<'_>, ParseError> {
        let set = self.0[..self.0.partition_point(|set| set.first_gid <= gid)].last();
        let set = set.ok_or_else(|| malformed(format!("tile {gid} is in no tileset")))?;
        let number = gid - set.first_gid;
        // Before Tiled 1.2, JSON kept tiles and their properties in objects, by number.
        let tree = match set.tiles.get(&number) {
            Some(&index) => &set.tree["tiles"][index],
            None => &set.tree["tiles"][number.to_string()],
        };
        Ok(TilesetTile { gid, number, tree, set: &set.tree })
    }
}

pub struct TilesetTile<'a> {
    gid: u32,
    /// In its tileset.
    number: u32,
    /// Null if the tileset says nothing of it.
    tree: &'a Value,
    pub set: &'a Value,
}

impl TilesetTile<'_> {
    pub fn class(&self) -> &str {
        class_of(self.tree)
    }

    /// In pixels; 0 where no file tells.
    pub fn size(&self) -> Point {
        let side = |name: &str| {
            let of_tile = self.tree.maybe_number(name).or_else(|| image_side(self.tree, name));
            of_tile.filter(|&side| side > 0.0).unwrap_or_else(|| self.set.number(&format!("tile{name}")))
        };
        (side("width"), side("height"))
    }

    /// Its collision shapes.
    pub fn shapes(&self) -> &[Value] {
        self.tree["objectgroup"].list("objects")
    }

    /// Gives a thing all that the tile has but its class.
    pub fn describe(&self, types: &CustomTypes, thing: &mut Thing, meter: &mut Meter) -> Metered<()> {
        thing.gid = Some(self.gid);
        thing.tile_name = format!("tile {} of \"{}\"", self.number, self.set.text("name"));
        types.add(thing, &self.tree["properties"], meter)?;
        types.add(thing, &self.set["tileproperties"][self.number.to_string()], meter)?;
        if !self.shapes().is_empty() {
            thing.set(Thing::COLLISION_SHAPE, "true".into());
        }
        if let Some(name) = image_of(self.tree).rsplit(['/', '\\']).next().filter(|name| !name.is_empty()) {
            thing.set(Thing::TILE_IMAGE, name.into());
        }
        if !self.is_in_its_set() {
            thing.oddity = Some(Oddity::NotInTileset);
        }
        Ok(())
    }

    fn is_in_its_set(&self) -> bool {
        // In a collection of images, each tile is listed, and the numbers may have gaps.
        let listed = self.set.list("tiles");
        let is_collection =
            image_of(self.set).is_empty() && listed.first().is_some_and(|first| !image_of(first).is_empty());
        let count =
            self.set.maybe_number("tilecount").filter(|&count| count > 0.0).or_else(|| self.tiles_in_image());
        !self.tree.is_null() || (!is_collection && count.is_none_or(|count| f64::from(self.number) < count))
    }

    fn tiles_in_image(&self) -> Option<f64> {
        let margin = self.set.number("margin");
        let spacing = self.set.number("spacing");
        let along = |name: &str| {
            let tile = self.set.positive(&format!("tile{name}")).ok()?;
            Some(((image_side(self.set, name)? - margin + spacing) / (tile + spacing)).floor())
        };
        Some(along("width")? * along("height")?)
    }
}

/// Tiled holds these itself, and their tiles only mark the rules of automapping. Versions that lack them save the
/// path as a relative one.
fn is_built_in(source: &str) -> bool {
    source.trim_start_matches("../").trim_start_matches("qrc").starts_with(":/")
}

/// Tiled 1.9 alone calls it `class`.
pub fn class_of(owner: &Value) -> &str {
    Some(owner.text("class")).filter(|class| !class.is_empty()).unwrap_or(owner.text("type"))
}

/// XML has an element for an image, and JSON has fields of its owner.
fn image_of(owner: &Value) -> &str {
    owner["image"].as_str().unwrap_or(owner["image"].text("source"))
}

fn image_side(owner: &Value, name: &str) -> Option<f64> {
    owner["image"].maybe_number(name).or_else(|| owner.maybe_number(&format!("image{name}")))
}
