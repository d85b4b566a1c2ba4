//! Levels shaped like those of games: a lattice of rooms, opened one after another by a random mix of all rules for one walker.

use std::ops::RangeInclusive;

use keydoor::{Goal, SwitchMode};
use rand::Rng;
use rand::seq::{IndexedRandom, SliceRandom};

use super::sketch::{Ask, DIRECTIONS, Sketch, Square};

/// Kinds. Small keys are spent, and each of the two tools drops the other.
const SMALL_KEYS: usize = 0;
const TOOLS: usize = 3;
const CHIP: usize = 5;
const BOOTS: usize = 6;
const TOGGLES: usize = 10;
const LEVERS: usize = 12;

/// How a doorway is closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Obstacle {
    SmallKey,
    Boots,
    Toggle,
    Lever,
    Tool,
    Shutter,
    Ledge,
    Stairs,
    Teleporter,
}

/// Each with the share of levels that have it, and its weight there among doorways.
const OBSTACLES: [(Obstacle, f64, u32); 9] = [
    (Obstacle::SmallKey, 0.8, 12),
    (Obstacle::Boots, 0.7, 5),
    (Obstacle::Toggle, 0.4, 5),
    (Obstacle::Lever, 0.4, 3),
    (Obstacle::Tool, 0.15, 2),
    (Obstacle::Shutter, 0.15, 1),
    (Obstacle::Ledge, 0.4, 3),
    (Obstacle::Stairs, 0.3, 2),
    (Obstacle::Teleporter, 0.15, 1),
];

struct Author<'r, R> {
    rng: &'r mut R,
    sketch: Sketch,
    columns: usize,
    /// A room and one of its walls.
    pitch: usize,
    /// In the order in which they open.
    rooms: Vec<usize>,
    obstacles: Vec<(Obstacle, u32)>,
    colours: usize,
    /// The kinds of which a key or a switch has been placed.
    placed: Vec<usize>,
}

/// Its sides have so many rooms, and a room's so many cells. Each key lies before its door, yet not every level can be beaten.
pub fn adventure(rng: &mut impl Rng, rooms: RangeInclusive<usize>, cells: RangeInclusive<usize>) -> Sketch {
    let rows = rng.random_range(rooms.clone());
    let columns = rng.random_range(rooms);
    let pitch = 1 + rng.random_range(cells);
    let mut sketch = Sketch::blank(rows * pitch - 1, columns * pitch - 1, Goal::Escape);
    for (at, square) in sketch.squares.iter_mut().enumerate() {
        let is_wall = [at / sketch.width, at % sketch.width].iter().any(|line| line % pitch == pitch - 1);
        *square = if is_wall { Square::Wall } else { Square::Floor };
    }
    sketch.spent = (SMALL_KEYS..TOOLS).collect();
    let obstacles = OBSTACLES.iter().filter(|row| rng.random_bool(row.1)).map(|row| (row.0, row.2)).collect();
    let colours = *[1, 1, 2, 3].choose(rng).unwrap();
    let rooms = vec![rng.random_range(0..rows * columns)];
    let mut author = Author { rng, sketch, columns, pitch, rooms, obstacles, colours, placed: Vec::new() };
    author.sketch.starts = author.free_square(author.rooms[0]).into_iter().collect();
    author.join_rooms(rows * columns);
    author.add_goal();
    author.add_scenery();
    author.sketch
}

impl<R: Rng> Author<'_, R> {
    fn join_rooms(&mut self, count: usize) {
        let neighbours = |room: usize| {
            let across = (room % self.columns + 1 < self.columns).then_some((room, room + 1));
            across.into_iter().chain((room + self.columns < count).then_some((room, room + self.columns)))
        };
        let mut walls: Vec<(usize, usize)> = (0..count).flat_map(neighbours).collect();
        walls.shuffle(self.rng);
        while let Some(index) =
            walls.iter().position(|(a, b)| self.rooms.contains(a) != self.rooms.contains(b))
        {
            let (a, b) = walls.remove(index);
            let (from, to) = if self.rooms.contains(&a) { (a, b) } else { (b, a) };
            self.join(from, to, true);
            self.rooms.push(to);
        }
        // Those that are left make loops. A ledge leads back to the earlier room.
        for (a, b) in walls {
            if self.rng.random_bool(0.25) {
                let is_later = self.rooms.iter().find(|&&room| room == a || room == b) == Some(&b);
                if is_later {
                    self.join(a, b, false)
                } else {
                    self.join(b, a, false)
                };
            }
        }
    }

    /// If the way `is_needed`, what opens it is placed too.
    fn join(&mut self, from: usize, to: usize, is_needed: bool) -> Option<()> {
        let direction = match (from.abs_diff(to) == self.columns, from < to) {
            (true, is_onward) => DIRECTIONS[usize::from(is_onward)],
            (false, is_onward) => DIRECTIONS[2 + usize::from(is_onward)],
        };
        let along = self.rng.random_range(0..self.pitch - 1);
        let (row, column) =
            if from.abs_diff(to) == self.columns { (self.pitch - 1, along) } else { (along, self.pitch - 1) };
        let doorway = self.square(from.min(to), row, column);
        self.sketch.squares[doorway] = Square::Floor;
        let obstacle = self.obstacles.choose_weighted(self.rng, |row| row.1).ok()?.0;
        self.rng.random_bool(if is_needed { 0.5 } else { 0.8 }).then_some(())?;
        let door = |kind| Square::Door { kind, needs: 1, id: doorway };
        let unused = self.placed.iter().fold(LEVERS, |unused, &kind| unused.max(kind + 1));
        self.sketch.squares[doorway] = match obstacle {
            Obstacle::SmallKey => {
                let kind = SMALL_KEYS + self.rng.random_range(0..self.colours);
                let keys = usize::from(is_needed || self.rng.random_bool(0.8))
                    + usize::from(self.rng.random_bool(0.1));
                (0..keys).try_for_each(|_| self.put(Square::Key(kind)))?;
                door(kind)
            }
            Obstacle::Boots => {
                let kind = BOOTS + self.rng.random_range(0..4);
                self.once(kind, |author| author.put(Square::Key(kind)))?;
                door(kind)
            }
            Obstacle::Toggle => {
                let kind = TOGGLES + usize::from(self.rng.random_bool(0.2));
                if !self.placed.contains(&kind) || self.rng.random_bool(0.5) {
                    let at = self.free_square(from)?;
                    self.sketch.switches.push((at, kind, SwitchMode::Toggle));
                    self.placed.push(kind);
                }
                if self.rng.random() { door(kind) } else { Square::Shutter(kind) }
            }
            Obstacle::Lever => {
                let at = self.free_square_so_far()?;
                self.sketch.switches.push((at, unused, SwitchMode::On));
                self.placed.push(unused);
                door(unused)
            }
            Obstacle::Tool => {
                let which = self.rng.random_range(0..2);
                let at = self.free_square(from)?;
                self.sketch.extras.keys.push((at, TOOLS + which, vec![TOOLS + 1 - which]));
                door(TOOLS + which)
            }
            Obstacle::Shutter => {
                let behind = self.sketch.beside(doorway, direction)?;
                self.sketch.switches.push((behind, unused, SwitchMode::On));
                self.placed.push(unused);
                Square::Shutter(unused)
            }
            Obstacle::Ledge if !is_needed => Square::OneWay(direction),
            Obstacle::Ledge => Square::Floor,
            Obstacle::Stairs | Obstacle::Teleporter => {
                let here = self.free_square_so_far()?;
                let there = self.free_square(to)?;
                self.sketch.squares[here] = Square::Teleporter(there);
                if obstacle == Obstacle::Teleporter {
                    return Some(());
                }
                self.sketch.squares[there] = Square::Teleporter(here);
                Square::Wall
            }
        };
        Some(())
    }

    fn add_goal(&mut self) -> Option<()> {
        let exit = self.free_square(*self.rooms.last()?)?;
        self.sketch.squares[exit] = Square::Exit;
        let chips = self.rng.random_range(1..=self.rooms.len().min(28).div_ceil(2));
        self.rng.random_bool(0.5).then_some(())?;
        (0..chips).try_for_each(|_| self.put(Square::Key(CHIP)))?;
        let ask = if self.rng.random_bool(0.75) {
            Ask::Every(CHIP)
        } else {
            Ask::Keys(CHIP, (2 * chips).div_ceil(3) as u32)
        };
        self.sketch.extras.exits.push((exit, vec![ask], self.rng.random()));
        Some(())
    }

    /// Pillars, and pools that need boots, in the middles of the rooms.
    fn add_scenery(&mut self) {
        let boots: Vec<usize> =
            self.placed.iter().copied().filter(|kind| (BOOTS..TOGGLES).contains(kind)).collect();
        for room in self.rooms.clone() {
            let pool = boots.choose(self.rng).copied().filter(|_| self.rng.random_bool(0.4));
            let middle = self.pitch / 2 - 1;
            let near = middle.saturating_sub(1).max(1)..(middle + 2).min(self.pitch - 2);
            for (row, column) in near.clone().flat_map(|row| near.clone().map(move |column| (row, column))) {
                let at = self.square(room, row, column);
                if self.is_free(at) && self.rng.random_bool(if pool.is_some() { 0.7 } else { 0.2 }) {
                    self.sketch.squares[at] =
                        pool.map_or(Square::Wall, |kind| Square::Door { kind, needs: 1, id: at });
                }
            }
        }
    }

    fn once(&mut self, kind: usize, place: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        if !self.placed.contains(&kind) {
            place(self)?;
            self.placed.push(kind);
        }
        Some(())
    }

    fn put(&mut self, square: Square) -> Option<()> {
        let at = self.free_square_so_far()?;
        self.sketch.squares[at] = square;
        Some(())
    }

    fn square(&self, room: usize, row: usize, column: usize) -> usize {
        (room / self.columns * self.pitch + row) * self.sketch.width
            + room % self.columns * self.pitch
            + column
    }

    fn free_square_so_far(&mut self) -> Option<usize> {
        let room = *self.rooms.choose(self.rng)?;
        self.free_square(room)
    }

    fn free_square(&mut self, room: usize) -> Option<usize> {
        let side = self.pitch - 1;
        let squares = (0..side * side).map(|index| self.square(room, index / side, index % side));
        squares.filter(|&at| self.is_free(at)).collect::<Vec<_>>().choose(self.rng).copied()
    }

    fn is_free(&self, at: usize) -> bool {
        let Sketch { squares, starts, switches, extras, .. } = &self.sketch;
        squares[at] == Square::Floor
            && !starts.contains(&at)
            && !squares.contains(&Square::Teleporter(at))
            && switches.iter().all(|switch| switch.0 != at)
            && extras.keys.iter().all(|key| key.0 != at)
    }
}
