//! Walls.

use super::draft::{Draft, FLOOR, WALL};
use super::rng::Rng;

pub fn open(height: usize, width: usize, rng: &mut Rng) -> Draft {
    Draft::filled(height, width, FLOOR).with_cells(
        height,
        width,
        |_, _| if rng.percent(10) { WALL } else { FLOOR },
    )
}

/// Square rooms of a side (1 makes corridors), joined as a tree by doorways, and then by `loops` more.
/// `None` if there are not that many walls to open.
pub fn rooms(height: usize, width: usize, side: usize, loops: usize, rng: &mut Rng) -> Option<Draft> {
    let pitch = side + 1;
    let symbol =
        |row: usize, column: usize| if row % pitch == side || column % pitch == side { WALL } else { FLOOR };
    let mut draft = Draft::filled(0, 0, FLOOR).with_cells(height, width, symbol);
    // A cell for each room: walls until visited, then a bit for each of its doorways down and to the right.
    let mut rooms = Draft::filled(height.div_ceil(pitch), width.div_ceil(pitch), WALL);
    if loops > (rooms.height - 1) * (rooms.width - 1) {
        return None;
    }
    let mut join = |rooms: &mut Draft, a: usize, b: usize, rng: &mut Rng| {
        let first = a.min(b);
        let is_down = a / rooms.width != b / rooms.width;
        let top = first / rooms.width * pitch;
        let left = first % rooms.width * pitch;
        let bit = 1 << u8::from(is_down);
        if rooms.cells[first] & bit != 0 {
            return false;
        }
        rooms.cells[first] |= bit;
        let (row, column) = match is_down {
            true => (top + side, left + rng.below(side.min(width - left))),
            false => (top + rng.below(side.min(height - top)), left + side),
        };
        draft.cells[row * width + column] = FLOOR;
        true
    };
    let mut path = vec![rng.below(rooms.cells.len()) as u32];
    rooms.cells[path[0] as usize] = 0;
    while let Some(&room) = path.last() {
        let unvisited: Vec<usize> =
            rooms.around(room as usize).filter(|&next| rooms.cells[next] == WALL).collect();
        let Some(next) = rng.pick(&unvisited) else {
            path.pop();
            continue;
        };
        rooms.cells[next] = 0;
        join(&mut rooms, room as usize, next, rng);
        path.push(next as u32);
    }
    let mut left = loops;
    while left > 0 {
        let room = rng.below(rooms.cells.len());
        let next = rng.pick(&rooms.around(room).collect::<Vec<_>>())?;
        left -= usize::from(join(&mut rooms, room, next, rng));
    }
    Some(draft)
}

/// One corridor that winds through the rows, and its cells in order. With `walls` false, the rows touch.
pub fn serpentine(height: usize, width: usize, walls: bool) -> (Draft, Vec<usize>) {
    let mut draft = Draft::filled(height, width, WALL);
    let mut path = Vec::new();
    for (turn, row) in (0..height).step_by(1 + usize::from(walls)).enumerate() {
        let column = |step: usize| if turn % 2 == 0 { step } else { width - 1 - step };
        path.extend((0..width).map(|step| row * width + column(step)));
        path.extend((walls && row + 1 < height).then(|| (row + 1) * width + column(width - 1)));
    }
    for &cell in &path {
        draft.cells[cell] = FLOOR;
    }
    (draft, path)
}

/// Adds a wall all around.
pub fn framed(draft: &Draft) -> Draft {
    draft.with_cells(draft.height + 2, draft.width + 2, |row, column| {
        draft.at(row.wrapping_sub(1), column.wrapping_sub(1))
    })
}
