//! Seeded mazes in which keys matter: doors go on the way to what was placed before, and their keys off it.

use keydoor::{Goal, SwitchMode};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::sketch::{DIRECTIONS, Sketch, Square};

pub fn rng(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Corridors,
    /// Square rooms of this side, with a doorway between some.
    Rooms(usize),
    Open,
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub height: usize,
    pub width: usize,
    pub style: Style,
    pub loops: usize,
    pub kinds: usize,
    pub extra_keys: usize,
    pub extra_doors: usize,
    pub walkers: usize,
    pub goal: Goal,
}

impl Shape {
    pub fn new(height: usize, width: usize, style: Style, kinds: usize, goal: Goal) -> Self {
        Self { height, width, style, loops: 0, kinds, extra_keys: 0, extra_doors: 0, walkers: 1, goal }
    }

    pub fn random(rng: &mut impl Rng, (height, width): (usize, usize), kinds: usize) -> Self {
        let style = *[Style::Corridors, Style::Corridors, Style::Rooms(4), Style::Open].choose(rng).unwrap();
        let mut sometimes = |most: usize| if rng.random_bool(0.5) { rng.random_range(0..=most) } else { 0 };
        let loops = sometimes(8);
        let extra_keys = sometimes(kinds);
        let extra_doors = sometimes(2 * kinds);
        let goal = if rng.random_bool(0.5) { Goal::Escape } else { Goal::Collect };
        Self { loops, extra_keys, extra_doors, ..Self::new(height, width, style, kinds, goal) }
    }

    pub fn draw(&self, rng: &mut impl Rng) -> Sketch {
        let height = self.height;
        let width = self.width;
        let goal = self.goal;
        let mut sketch = Sketch::blank(height, width, goal);
        self.build_walls(&mut sketch, rng);
        for _ in 0..self.walkers {
            let start = sketch.free_square(rng).unwrap_or(0);
            sketch.squares[start] = Square::Floor;
            sketch.starts.push(start);
        }
        let mut prize = sketch
            .depths()
            .into_iter()
            .enumerate()
            .filter(|&(_, depth)| depth != usize::MAX)
            .max_by_key(|pair| pair.1)
            .unwrap()
            .0;
        if goal == Goal::Escape {
            sketch.squares[prize] = Square::Exit;
        }
        for kind in 0..self.kinds {
            prize = sketch.lock_away(prize, kind, rng).unwrap_or(prize);
        }
        for extra in 0..self.extra_keys + self.extra_doors {
            let kind = rng.random_range(0..self.kinds.max(1));
            if let Some(id) = sketch.free_square(rng) {
                sketch.squares[id] = if extra < self.extra_keys {
                    Square::Key(kind)
                } else {
                    Square::Door { kind, needs: 1, id }
                };
            }
        }
        sketch
    }

    fn build_walls(&self, sketch: &mut Sketch, rng: &mut impl Rng) {
        let side = match self.style {
            Style::Open => {
                return sketch
                    .squares
                    .iter_mut()
                    .filter(|_| rng.random_bool(0.1))
                    .for_each(|square| *square = Square::Wall);
            }
            Style::Corridors => 1,
            Style::Rooms(side) => side,
        };
        let pitch = side + 1;
        let width = self.width;
        for index in (0..sketch.squares.len())
            .filter(|index| index / width % pitch == side || index % width % pitch == side)
        {
            sketch.squares[index] = Square::Wall;
        }
        let rows = self.height.div_ceil(pitch);
        let columns = width.div_ceil(pitch);
        let rooms = Sketch { height: rows, width: columns, ..sketch.clone() };
        let mut join = |a: usize, b: usize, offset: usize| {
            let top = a.min(b) / columns * pitch;
            let left = a.min(b) % columns * pitch;
            let (row, column) = if a / columns == b / columns {
                (top + offset, left + side)
            } else {
                (top + side, left + offset)
            };
            sketch.squares[row.min(self.height - 1) * width + column.min(width - 1)] = Square::Floor;
        };
        let mut is_seen = vec![false; rows * columns];
        let mut path = vec![rng.random_range(0..rows * columns)];
        while let Some(&room) = path.last() {
            is_seen[room] = true;
            let unseen: Vec<usize> = DIRECTIONS
                .iter()
                .filter_map(|&way| rooms.beside(room, way))
                .filter(|&next| !is_seen[next])
                .collect();
            match unseen.choose(rng) {
                Some(&next) => {
                    join(room, next, rng.random_range(0..side));
                    path.push(next);
                }
                None => drop(path.pop()),
            }
        }
        for _ in 0..self.loops {
            let room = rng.random_range(0..rows * columns);
            if let Some(next) = rooms.beside(room, *DIRECTIONS.choose(rng).unwrap()) {
                join(room, next, rng.random_range(0..side));
            }
        }
    }
}

impl Sketch {
    pub fn free_square(&self, rng: &mut impl Rng) -> Option<usize> {
        (0..50).map(|_| rng.random_range(0..self.squares.len())).find(|&square| self.is_free(square))
    }

    fn is_free(&self, square: usize) -> bool {
        let is_target = self.squares.len() < 500 && self.squares.contains(&Square::Teleporter(square));
        self.squares[square] == Square::Floor && !self.starts.contains(&square) && !is_target
    }

    /// Each square's distance from the starts without passing a door.
    fn depths(&self) -> Vec<usize> {
        let mut depths = vec![usize::MAX; self.squares.len()];
        let mut queue = std::collections::VecDeque::from(self.starts.clone());
        self.starts.iter().for_each(|&start| depths[start] = 0);
        while let Some(square) = queue.pop_front() {
            for next in DIRECTIONS.iter().filter_map(|&way| self.beside(square, way)) {
                if depths[next] == usize::MAX
                    && !matches!(self.squares[next], Square::Wall | Square::Door { .. })
                {
                    depths[next] = depths[square] + 1;
                    queue.push_back(next);
                }
            }
        }
        depths
    }

    /// Puts a door on the way to `prize`, or a ring of them around it, and their key where it can still be had.
    fn lock_away(&mut self, prize: usize, kind: usize, rng: &mut impl Rng) -> Option<usize> {
        let depths = self.depths();
        let around = |square: usize| DIRECTIONS.map(|way| self.beside(square, way)).into_iter().flatten();
        let closer = |&square: &usize| {
            around(square).find(|&next| depths[next].checked_add(1) == Some(depths[square]))
        };
        let way: Vec<usize> = std::iter::successors(Some(prize), closer)
            .skip(1)
            .filter(|&square| self.is_free(square))
            .collect();
        let is_narrow =
            |&square: &usize| around(square).filter(|&next| self.squares[next] != Square::Wall).count() <= 2;
        let narrows: Vec<usize> = way[..way.len().div_ceil(3)].iter().copied().filter(is_narrow).collect();
        let ring = || around(prize).filter(|&next| self.is_free(next)).collect();
        for id in narrows.choose(rng).map_or_else(ring, |&square| vec![square]) {
            self.squares[id] = Square::Door { kind, needs: 1, id };
        }
        let depths = self.depths();
        let spots: Vec<usize> = (0..depths.len())
            .filter(|&square| depths[square] != usize::MAX && self.is_free(square))
            .collect();
        let key = spots.choose_multiple(rng, 3).copied().max_by_key(|&square| depths[square])?;
        self.squares[key] = Square::Key(kind);
        Some(key)
    }

    /// Adds some of everything that the judges' mazes lack.
    pub fn add_level_rules(&mut self, kinds: usize, rng: &mut impl Rng) {
        self.spent = (0..kinds).filter(|_| rng.random_bool(0.5)).collect();
        self.held = (0..kinds).filter(|_| rng.random_bool(0.1)).collect();
        for _ in 0..rng.random_range(0..5) {
            let square = self.free_square(rng);
            let kind = rng.random_range(0..kinds);
            let Some(square) = square else { continue };
            match rng.random_range(0..6) {
                0 => self.squares[square] = Square::OneWay(*DIRECTIONS.choose(rng).unwrap()),
                1 => {
                    let is_fit = |&to: &usize| {
                        !matches!(self.squares[to], Square::Wall | Square::Door { .. } | Square::OneWay(_))
                    };
                    let to = (0..9)
                        .map(|_| rng.random_range(0..self.squares.len()))
                        .find(is_fit)
                        .unwrap_or(square);
                    self.squares[square] = Square::Teleporter(to);
                    if self.squares[to] == Square::Floor && rng.random_bool(0.5) {
                        self.squares[to] = Square::Teleporter(square);
                    }
                }
                2 => self.switches.push((rng.random_range(0..self.squares.len()), kind, SwitchMode::On)),
                3 => self.squares[square] = Square::Key(kind),
                _ => {
                    let door = Square::Door { kind, needs: rng.random_range(1..=2), id: square };
                    self.squares[square] = door;
                    if let Some(next) = self
                        .beside(square, *DIRECTIONS.choose(rng).unwrap())
                        .filter(|&next| self.is_free(next))
                    {
                        self.squares[next] = door;
                    }
                }
            }
        }
    }

    /// Opens some walls one way, and scatters keys.
    pub fn add_ledges_and_spare_keys(&mut self, kinds: usize, rng: &mut impl Rng) {
        for _ in 0..rng.random_range(1..5) {
            let square = rng.random_range(0..self.squares.len());
            if self.squares[square] == Square::Wall {
                self.squares[square] = Square::OneWay(*DIRECTIONS.choose(rng).unwrap());
            } else if self.is_free(square) {
                self.squares[square] = Square::Key(rng.random_range(0..kinds));
            }
        }
    }

    pub fn make_loot(&mut self, treasures: usize, rng: &mut impl Rng) {
        self.goal = Goal::Loot;
        for _ in 0..treasures {
            if let Some(square) = self.free_square(rng) {
                self.squares[square] = Square::Treasure;
            }
        }
    }
}
