//! Adds the rules of real games to a sketch, each where it is likely to change the result.

use keydoor::{Goal, SwitchMode};
use rand::Rng;
use rand::seq::IndexedRandom;

use super::sketch::{Ask, DIRECTIONS, Sketch, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    LockedExit,
    CompoundLock,
    Chest,
    SharedCell,
    Edge,
    Drop,
    SwitchOff,
    Shutter,
    Stairs,
    LockedTeleporter,
}

impl Rule {
    pub const ALL: [Self; 10] = [
        Self::LockedExit,
        Self::CompoundLock,
        Self::Chest,
        Self::SharedCell,
        Self::Edge,
        Self::Drop,
        Self::SwitchOff,
        Self::Shutter,
        Self::Stairs,
        Self::LockedTeleporter,
    ];
    /// Those under which no move can hurt.
    pub const HARMLESS: [Self; 5] =
        [Self::LockedExit, Self::CompoundLock, Self::Chest, Self::SharedCell, Self::Edge];
}

impl Sketch {
    /// Does nothing where the sketch has no room for the rule.
    pub fn add_rule(&mut self, rule: Rule, kinds: usize, rng: &mut impl Rng) {
        let _ = self.try_rule(rule, kinds, rng);
    }

    fn try_rule(&mut self, rule: Rule, kinds: usize, rng: &mut impl Rng) -> Option<()> {
        let kind = rng.random_range(0..kinds);
        let other = rng.random_range(0..kinds);
        let ask =
            *[Ask::Keys(kind, 1), Ask::Keys(kind, 1), Ask::Every(kind), Ask::Keys(kind, 2)].choose(rng)?;
        match rule {
            Rule::LockedExit => {
                let on_door = self
                    .square_where(rng, |square| matches!(square, Square::Door { .. }))
                    .filter(|_| rng.random_bool(0.2));
                let exit =
                    self.square_where(rng, |square| square == Square::Exit).filter(|_| rng.random_bool(0.6));
                let at = on_door.or(exit).or_else(|| self.open_square(rng))?;
                let blocks = rng.random_bool(0.4)
                    && !self.starts.contains(&at)
                    && !self.squares.contains(&Square::Teleporter(at));
                let asks = if on_door.is_some() { Vec::new() } else { vec![ask, Ask::Keys(other, 1)] };
                let count = asks.len().min(rng.random_range(1..=2));
                self.extras.exits.push((at, asks[..count].to_vec(), blocks));
                self.add_key(kind, rng);
                self.goal =
                    if rng.random_bool(0.8) && self.goal == Goal::Collect { Goal::Escape } else { self.goal };
            }
            Rule::CompoundLock => {
                self.extras
                    .doors
                    .push((self.square_where(rng, |square| matches!(square, Square::Door { .. }))?, ask));
                self.add_key(kind, rng);
            }
            Rule::Chest | Rule::SharedCell => {
                let fits = |square| match square {
                    Square::Door { .. } | Square::Shutter(_) => rule == Rule::Chest,
                    Square::Key(_) | Square::Exit | Square::Treasure | Square::OneWay(_) => {
                        rule == Rule::SharedCell
                    }
                    _ => false,
                };
                let at = self.square_where(rng, fits).filter(|_| rule == Rule::Chest || rng.random_bool(0.9));
                let at = at.or(self
                    .starts
                    .first()
                    .copied()
                    .filter(|&start| self.squares[start] == Square::Floor))?;
                let moved =
                    self.square_where(rng, |square| square == Square::Key(kind)).filter(|&other| other != at);
                moved
                    .into_iter()
                    .filter(|_| rng.random_bool(0.5))
                    .for_each(|index| self.squares[index] = Square::Floor);
                self.extras.keys.push((at, kind, Vec::new()));
                self.extras.treasures.extend(rng.random_bool(0.3).then_some(at));
            }
            Rule::Edge => {
                for _ in 0..1 + self.squares.len() / 8 {
                    let a = rng.random_range(0..self.squares.len());
                    let Some(b) = self.beside(a, *DIRECTIONS.choose(rng)?) else { continue };
                    let asks = if rng.random_bool(0.4)
                        || self.is_locked_teleporter(a)
                        || self.is_locked_teleporter(b)
                    {
                        Vec::new()
                    } else {
                        vec![Ask::Keys(rng.random_range(0..kinds), 1)]
                    };
                    self.extras.edges.push((a.min(b), a.max(b), asks));
                }
            }
            Rule::Stairs => {
                let ends = [self.open_square(rng)?, self.open_square(rng)?];
                // Each leads to the other, or to a cell beside it.
                let is_beside = rng.random_bool(0.3);
                for (from, to) in [(ends[0], ends[1]), (ends[1], ends[0])] {
                    let mut sides = DIRECTIONS.iter().filter_map(|&side| self.beside(to, side));
                    let is_floor = |&at: &usize| {
                        self.squares[at] == Square::Floor && self.extras.exits.iter().all(|exit| exit.0 != at)
                    };
                    self.squares[from] =
                        Square::Teleporter(sides.find(is_floor).filter(|_| is_beside).unwrap_or(to));
                }
            }
            Rule::LockedTeleporter => {
                self.add_rule(Rule::Stairs, kinds, rng);
                let at = self.square_where(rng, |square| matches!(square, Square::Teleporter(_)))?;
                self.extras.edges.retain(|edge| edge.0 != at && edge.1 != at);
                self.extras.doors.push((at, if rng.random_bool(0.9) { ask } else { Ask::Off(kind) }));
                self.add_key(kind, rng);
            }
            Rule::Drop => {
                for _ in 0..2 {
                    let at = self.square_where(rng, |square| matches!(square, Square::Key(_)))?;
                    let Square::Key(held) = std::mem::replace(&mut self.squares[at], Square::Floor) else {
                        return None;
                    };
                    let drops = (0..kinds).filter(|_| rng.random_bool(0.7)).collect();
                    self.extras.keys.push((at, held, drops));
                }
                self.add_key(kind, rng);
            }
            Rule::SwitchOff => {
                self.square_where(rng, |square| square == Square::Key(kind))
                    .into_iter()
                    .for_each(|at| self.squares[at] = Square::Floor);
                let modes =
                    [&[SwitchMode::Toggle][..], &[SwitchMode::On, SwitchMode::Off], &[SwitchMode::Toggle; 2]];
                for &mode in *modes.choose(rng)? {
                    let anywhere = rng.random_range(0..self.squares.len());
                    self.switches.push((
                        self.open_square(rng).filter(|_| rng.random_bool(0.7)).unwrap_or(anywhere),
                        kind,
                        mode,
                    ));
                }
            }
            Rule::Shutter => {
                let mode = *[SwitchMode::On, SwitchMode::Toggle].choose(rng)?;
                self.switches.push((self.open_square(rng)?, kind, mode));
                match (rng.random_range(0..6), self.extras.edges.last_mut()) {
                    (0, Some(edge)) => edge.2.push(Ask::Off(kind)),
                    (1, _) => self.extras.doors.push((
                        self.square_where(rng, |square| matches!(square, Square::Door { .. }))?,
                        Ask::Off(kind),
                    )),
                    (2, _) if !self.extras.exits.is_empty() => self.extras.exits[0].1.push(Ask::Off(kind)),
                    _ => {
                        for _ in 0..2 {
                            let at = self.open_square(rng)?;
                            self.squares[at] = Square::Shutter(kind);
                        }
                    }
                }
            }
        }
        Some(())
    }

    fn is_locked_teleporter(&self, at: usize) -> bool {
        matches!(self.squares[at], Square::Teleporter(_)) && self.extras.doors.iter().any(|door| door.0 == at)
    }

    fn add_key(&mut self, kind: usize, rng: &mut impl Rng) {
        self.open_square(rng).into_iter().for_each(|at| self.squares[at] = Square::Key(kind));
    }

    /// Free floor that is no exit.
    fn open_square(&self, rng: &mut impl Rng) -> Option<usize> {
        let is_bare = |&at: &usize| {
            self.extras.exits.iter().all(|exit| exit.0 != at)
                && self.extras.keys.iter().all(|key| key.0 != at)
                && !self.extras.treasures.contains(&at)
        };
        self.free_square(rng).filter(is_bare)
    }

    fn square_where(&self, rng: &mut impl Rng, holds: impl Fn(Square) -> bool) -> Option<usize> {
        (0..self.squares.len()).filter(|&at| holds(self.squares[at])).collect::<Vec<_>>().choose(rng).copied()
    }
}
