//! Which of the layers' grids is the maze's.

use serde_json::Value;

use super::definitions::Definitions;
use super::layers;
use crate::budget::{Meter, Metered};
use crate::read::json::Lenient;
use crate::read::raw::Thing;
use crate::read::rules::Role;
use crate::read::text::ParseError;

/// What a thing is, by the rules or the built-in reading.
pub type RoleOf<'a> = &'a dyn Fn(&Thing, &mut Meter) -> Metered<Option<Role>>;

/// In pixels. Entities on a finer grid are placed freely.
const LEAST_ENTITY_GRID: f64 = 8.0;

fn read_layers(level: &Value) -> impl Iterator<Item = &Value> {
    level.list("layerInstances").iter().filter(|layer| layer.text("__type") != "AutoLayer")
}

/// The side of the grid that all of a level's layers have, if they agree.
pub fn common(level: &Value) -> Option<f64> {
    let mut sides = read_layers(level).filter_map(|layer| layer.positive("__gridSize").ok());
    sides.next().filter(|&first| sides.all(|side| side == first))
}

/// The finest grid among some layers of each type.
#[derive(Default)]
struct Finest {
    int_grid: Option<f64>,
    tiles: Option<f64>,
    entities: Option<f64>,
}

impl Finest {
    fn add(&mut self, layer: &Value, side: f64) {
        let finest = match layer.text("__type") {
            "IntGrid" => &mut self.int_grid,
            "Tiles" => &mut self.tiles,
            _ => &mut self.entities,
        };
        *finest = finer(*finest, Some(side));
    }

    fn first(&self) -> Option<f64> {
        self.int_grid.or(self.tiles).or(self.entities)
    }
}

#[derive(Default)]
pub struct Survey {
    all: Finest,
    filled: Finest,
    with_walls: Finest,
}

impl Survey {
    pub fn add(
        &mut self,
        definitions: &Definitions,
        level: &Value,
        role_of: RoleOf,
        meter: &mut Meter,
    ) -> Result<(), ParseError> {
        for layer in read_layers(level) {
            let side = layer.positive("__gridSize")?;
            let things = layers::things_of(definitions, layer, side, meter)?;
            self.all.add(layer, side);
            for thing in things {
                let role = role_of(&thing, meter)?;
                if !matches!(role, Some(Role::Floor | Role::Ignore)) {
                    self.filled.add(layer, side);
                }
                if role.map_or(thing.is_unnamed_value, |role| role == Role::Wall) {
                    self.with_walls.add(layer, side);
                }
            }
        }
        Ok(())
    }

    /// The finest grid of walls loses nothing. But tiles that are finer than both the IntGrid layers and the
    /// entities are parts of a picture.
    pub fn cell_size(&self) -> Option<f64> {
        let least_tile = self.all.int_grid.and(finer(self.all.int_grid, self.all.entities));
        let tiles = self.with_walls.tiles.map(|side| side.max(least_tile.unwrap_or(side)));
        let entities = self.with_walls.entities.filter(|&side| side >= LEAST_ENTITY_GRID);
        finer(self.with_walls.int_grid, tiles).or(entities).or(self.filled.first()).or(self.all.first())
    }
}

fn finer(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    a.into_iter().chain(b).reduce(f64::min)
}
