//! Levels in which every cell holds a key, and the exit needs them all.

use keydoor::Goal;
use rand::Rng;

use super::shapes::rng;
use super::sketch::{Ask, Sketch, Square};

/// Corridors in every `pitch`-th row and column, which for 1 is a room. Some cells between their crossings are pillars.
pub fn all_needed(seed: u64, side: usize, pitch: usize) -> Sketch {
    let rng = &mut rng(seed);
    let mut sketch = Sketch::blank(side, side, Goal::Escape);
    for (at, square) in sketch.squares.iter_mut().enumerate() {
        let row = at / side;
        let column = at % side;
        // No pillar cuts anything off.
        let may_be_pillar =
            if pitch == 1 { row % 2 == 1 && column % 2 == 1 } else { row > 0 && column % pitch == 1 };
        let is_open = (row.is_multiple_of(pitch) || column.is_multiple_of(pitch))
            && !(may_be_pillar && rng.random_bool(0.2));
        *square = if is_open { Square::Key(0) } else { Square::Wall };
    }
    let exit = (side - 1) * side;
    sketch.squares[0] = Square::Floor;
    sketch.squares[exit] = Square::Exit;
    sketch.starts = vec![0];
    sketch.extras.exits.push((exit, vec![Ask::Every(0)], false));
    sketch
}
