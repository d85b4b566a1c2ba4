//! Where a maze's walls, keys and doors are, as a bit for each cell.

use fearless_simd::Level as SimdLevel;

use super::bitgrid::Plane;
use crate::budget::{Meter, Metered};
use crate::maze::{KindSet, Maze, code};

pub struct Planes<'a> {
    pub maze: &'a Maze,
    /// The vector instructions to use.
    pub simd: SimdLevel,
    pub walls: Plane,
    /// Not those that lie on a door or an exit.
    pub keys: Plane,
    pub doors: Plane,
    /// The kinds of all keys in the maze, as far as a mask holds them.
    pub key_kinds: u64,
}

impl<'a> Planes<'a> {
    pub fn new(maze: &'a Maze, simd: SimdLevel, meter: &mut Meter) -> Metered<Self> {
        let keys = Plane::of(simd, &maze.codes, code::KEY..=code::DOOR - 1, meter)?;
        let kinds =
            keys.cells().map(|cell| code::kind(maze.codes[cell])).chain(maze.special_keys().map(|key| key.1));
        let key_kinds = kinds.collect::<KindSet>().mask();
        let walls = Plane::of(simd, &maze.codes, code::WALL..=code::WALL, meter)?;
        let doors = Plane::of(simd, &maze.codes, code::DOOR..=u8::MAX, meter)?;
        Ok(Self { maze, simd, walls, keys, doors, key_kinds })
    }

    pub fn plane_of(&self, byte: u8, meter: &mut Meter) -> Metered<Plane> {
        Plane::of(self.simd, &self.maze.codes, byte..=byte, meter)
    }
}
