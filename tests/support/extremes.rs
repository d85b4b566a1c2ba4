//! Mazes with very many of one thing, on which work or memory could escape the budget.

use keydoor::{Cell, Direction, Goal, Kind, Lock, Maze, MazeBuilder, SwitchMode};

/// Puts a thing on a cell. The cells are numbered from 0.
type Scatter = fn(&mut MazeBuilder, (usize, usize), usize) -> &mut MazeBuilder;

pub struct Extreme {
    pub name: &'static str,
    scatter: Scatter,
    /// The lock of the exit in the far corner, given the number of things.
    exit: fn(usize) -> Lock,
}

fn kind(index: usize) -> Kind {
    Kind::new(index).unwrap()
}

fn counted_keys(builder: &mut MazeBuilder, at: (usize, usize), _: usize) -> &mut MazeBuilder {
    builder.set(at, Cell::Key(kind(0)))
}

fn keys_and_doors(builder: &mut MazeBuilder, at: (usize, usize), number: usize) -> &mut MazeBuilder {
    let kind = kind(number / 2 % 20);
    builder.set(at, if number.is_multiple_of(2) { Cell::Key(kind) } else { Cell::Door(kind) })
}

fn one_key(_: usize) -> Lock {
    Lock::keys(kind(0), 1)
}

fn twenty_kinds(_: usize) -> Lock {
    (1..20).fold(one_key(0), |lock, index| lock.and(Lock::keys(kind(index), 1)))
}

pub const EXTREMES: [Extreme; 14] = [
    Extreme { name: "keys, all needed", scatter: counted_keys, exit: |_| Lock::every_key(kind(0)) },
    Extreme {
        name: "keys, some needed",
        scatter: counted_keys,
        exit: |count| Lock::keys(kind(0), count as u32 / 9),
    },
    Extreme { name: "kept keys and doors", scatter: keys_and_doors, exit: twenty_kinds },
    Extreme {
        name: "spent keys and doors",
        scatter: |builder, at, number| {
            builder
                .spend(kind(0))
                .set(at, if number % 3 == 0 { Cell::Key(kind(0)) } else { Cell::Door(kind(0)) })
        },
        exit: |_| Lock::keys(kind(0), 9),
    },
    Extreme {
        name: "doors that need different numbers",
        scatter: |builder, at, number| match number % 2 {
            0 => counted_keys(builder, at, number),
            _ => builder.add_door(Lock::keys(kind(0), number as u32 / 2 + 1), [at]),
        },
        exit: |count| Lock::keys(kind(0), count as u32 / 4),
    },
    Extreme {
        name: "doors without keys",
        scatter: |builder, at, number| builder.set(at, Cell::Door(kind(number % 20))),
        exit: twenty_kinds,
    },
    Extreme {
        name: "locked exits",
        scatter: |builder, at, number| match number {
            ..20 => builder.set(at, Cell::Key(kind(number))),
            _ => builder.add_locked_exit(at, twenty_kinds(0), false),
        },
        exit: twenty_kinds,
    },
    Extreme {
        name: "locked exits and keys",
        scatter: |builder, at, number| match number % 2 {
            0 => counted_keys(builder, at, number),
            _ => builder.add_locked_exit(at, Lock::every_key(kind(0)), true),
        },
        exit: |_| Lock::every_key(kind(0)),
    },
    Extreme {
        name: "walkers",
        scatter: |builder, at, number| match number % 8 {
            0 => builder.set(at, Cell::Key(kind(number / 8 % 20))),
            _ => builder.start(at),
        },
        exit: twenty_kinds,
    },
    Extreme {
        name: "walkers and spent keys",
        scatter: |builder, at, number| match number % 3 {
            0 => builder.start(at),
            _ => keys_and_doors(builder.spend(kind(0)), at, number),
        },
        exit: twenty_kinds,
    },
    Extreme {
        name: "switches",
        scatter: |builder, at, number| builder.add_switch(at, kind(number % 20), SwitchMode::Toggle),
        exit: twenty_kinds,
    },
    Extreme {
        name: "one-way cells and teleporters",
        scatter: |builder, at, number| match number % 3 {
            0 => builder.set(at, Cell::OneWay(Direction::Right)),
            1 => builder.set(at, Cell::Teleporter((at.1 / 2 * 2, at.0 / 2 * 2).into())),
            _ => builder.set(at, Cell::Key(kind(number / 3 % 20))),
        },
        exit: twenty_kinds,
    },
    Extreme {
        name: "doors on edges",
        scatter: |builder, at, number| {
            keys_and_doors(builder, at, 2 * number);
            builder.door_between(at, (at.0 - 1, at.1), Lock::keys(kind(number % 7), 1))
        },
        exit: twenty_kinds,
    },
    Extreme {
        name: "treasures and one-way cells",
        scatter: |builder, at, number| {
            builder
                .goal(Goal::Loot)
                .set(at, if number % 4 == 0 { Cell::OneWay(Direction::Down) } else { Cell::Treasure })
        },
        exit: one_key,
    },
];

impl Extreme {
    /// A square field with a thing on each cell of an odd row and column, and a start in its first corner.
    pub fn maze(&self, side: usize) -> Maze {
        let mut builder = MazeBuilder::new(side, side);
        let odd = || (1..side - 1).step_by(2);
        let mut count = 0;
        for at in odd().flat_map(|row| odd().map(move |column| (row, column))) {
            (self.scatter)(&mut builder, at, count);
            count += 1;
        }
        builder.start((0, 0)).add_locked_exit((side - 1, side - 1), (self.exit)(count), true).build().unwrap()
    }
}
