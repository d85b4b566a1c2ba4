//! What a project says of its IntGrid values and its tiles.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use serde_json::Value;

use crate::budget::{Meter, Metered};
use crate::read::json::Lenient;

const WORK_PER_ENTRY: usize = 32;

type Uid = Option<i64>;

/// Each table goes by the `uid` of a layer or a tileset, and then by a number in that.
#[derive(Default)]
pub struct Definitions<'a> {
    pub project: &'a Value,
    values: FxHashMap<(Uid, i64), &'a Value>,
    groups: FxHashMap<(Uid, Uid), &'a Value>,
    tilesets: FxHashMap<Uid, &'a Value>,
    /// By `iid`, their names.
    levels: FxHashMap<&'a str, &'a str>,
    custom_data: FxHashMap<(Uid, u64), &'a Value>,
    tags: FxHashMap<(Uid, u64), Vec<&'a str>>,
}

impl<'a> Definitions<'a> {
    pub fn of(project: &'a Value, meter: &mut Meter) -> Metered<Self> {
        let mut all = Self { project, ..Self::default() };
        for layer in project["defs"].list("layers") {
            for known in layer.list("intGridValues") {
                let Some(value) = known["value"].as_i64() else { continue };
                entry(&mut all.values, (layer["uid"].as_i64(), value), known, meter)?;
            }
            for group in layer.list("intGridValuesGroups") {
                entry(&mut all.groups, (layer["uid"].as_i64(), group["uid"].as_i64()), group, meter)?;
            }
        }
        for tileset in project["defs"].list("tilesets") {
            all.add_tileset(tileset, meter)?;
        }
        for level in
            [project].into_iter().chain(project.list("worlds")).flat_map(|world| world.list("levels"))
        {
            entry(&mut all.levels, level.text("iid"), level.text("identifier"), meter)?;
        }
        Ok(all)
    }

    pub fn level_name(&self, iid: &str) -> Option<&'a str> {
        self.levels.get(iid).copied().filter(|_| !iid.is_empty())
    }

    fn add_tileset(&mut self, tileset: &'a Value, meter: &mut Meter) -> Metered<()> {
        let uid = tileset["uid"].as_i64();
        entry(&mut self.tilesets, uid, tileset, meter)?;
        for custom in tileset.list("customData") {
            let Some(tile) = custom["tileId"].as_u64() else { continue };
            entry(&mut self.custom_data, (uid, tile), custom, meter)?;
        }
        for tag in tileset.list("enumTags") {
            for tile in tag.list("tileIds").iter().filter_map(Value::as_u64) {
                let tags = entry(&mut self.tags, (uid, tile), Vec::new(), meter)?;
                meter.push(tags, tag.text("enumValueId"))?;
            }
        }
        Ok(())
    }

    /// The names of a value and of its group, which may be empty.
    pub fn value_names(&self, layer: &Value, value: i64) -> [&'a str; 2] {
        let uid = layer["layerDefUid"].as_i64();
        let known = self.values.get(&(uid, value)).copied().unwrap_or(&Value::Null);
        let group = self.groups.get(&(uid, known["groupUid"].as_i64())).copied().unwrap_or(&Value::Null);
        [known, group].map(|named| named.text("identifier"))
    }

    pub fn tileset_name(&self, layer: &Value) -> &'a str {
        self.tilesets.get(&tileset_of(layer)).map_or("", |tileset| tileset.text("identifier"))
    }

    pub fn custom_data(&self, layer: &Value, tile: u32) -> Option<&'a str> {
        self.custom_data.get(&(tileset_of(layer), tile.into())).map(|custom| custom.text("data"))
    }

    pub fn tags(&self, layer: &Value, tile: u32) -> &[&'a str] {
        self.tags.get(&(tileset_of(layer), tile.into())).map_or(&[], Vec::as_slice)
    }
}

fn tileset_of(layer: &Value) -> Uid {
    layer["__tilesetDefUid"].as_i64()
}

/// Of two with one key, the first counts.
fn entry<'m, K: Eq + Hash, V>(
    map: &'m mut FxHashMap<K, V>,
    key: K,
    value: V,
    meter: &mut Meter,
) -> Metered<&'m mut V> {
    meter.tick(WORK_PER_ENTRY)?;
    meter.grow_map(map, 1)?;
    Ok(map.entry(key).or_insert(value))
}
