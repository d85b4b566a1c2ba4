//! Small dungeons: rooms with loose keys, joined by gaps, doors and drops.

use keydoor::Goal;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::sketch::{DIRECTIONS, Sketch, Square};

/// Two rows of three or four rooms, each 3 x 3. Most kinds are spent.
pub fn dungeon(rng: &mut impl Rng) -> Sketch {
    let height = 7;
    let width = 4 * rng.random_range(3..=4) - 1;
    let kinds = rng.random_range(1..=2);
    let mut square = |id: usize| match (id / width % 4, id % width % 4) {
        (3, 1) | (1, 3) => {
            let along = if id / width == 3 { &DIRECTIONS[..2] } else { &DIRECTIONS[2..] };
            match rng.random_range(0..10) {
                0..2 => Square::Wall,
                2..4 => Square::Floor,
                4..6 => Square::OneWay(*along.choose(rng).unwrap()),
                _ => Square::Door {
                    kind: rng.random_range(0..kinds),
                    needs: 1 + u32::from(rng.random_bool(0.1)),
                    id,
                },
            }
        }
        (3, _) | (_, 3) => Square::Wall,
        (0, 0) | (2, 2) if rng.random_bool(0.4) => Square::Key(rng.random_range(0..kinds)),
        (1, 0) if rng.random_bool(0.1) => Square::Key(rng.random_range(0..kinds)),
        _ => Square::Floor,
    };
    let mut squares: Vec<Square> = (0..height * width).map(&mut square).collect();
    // The plain search is exponential in the keys.
    let keys = squares.iter_mut().filter(|square| matches!(square, Square::Key(_)));
    keys.skip(6).for_each(|square| *square = Square::Floor);
    squares[height * width - 2] = Square::Exit;
    let spent = (0..kinds).filter(|_| rng.random_bool(0.85)).collect();
    Sketch { squares, starts: vec![width + 1], spent, ..Sketch::blank(height, width, Goal::Escape) }
}
