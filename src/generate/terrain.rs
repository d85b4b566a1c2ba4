//! Walls.

use super::dice::Dice;
use super::sheet::{FLOOR, Sheet, WALL};

pub fn open(height: usize, width: usize, dice: &mut Dice) -> Sheet {
    Sheet::filled(height, width, FLOOR).redrawn(
        height,
        width,
        |_, _| if dice.percent(10) { WALL } else { FLOOR },
    )
}

/// Square rooms of a side (1 makes corridors), joined as a tree by doorways, and then by `loops` more.
/// `None` if there are not that many walls to open.
pub fn rooms(height: usize, width: usize, side: usize, loops: usize, dice: &mut Dice) -> Option<Sheet> {
    let pitch = side + 1;
    let symbol =
        |row: usize, column: usize| if row % pitch == side || column % pitch == side { WALL } else { FLOOR };
    let mut sheet = Sheet::filled(0, 0, FLOOR).redrawn(height, width, symbol);
    // A cell for each room: walls until visited, then a bit for each of its doorways down and to the right.
    let mut plan = Sheet::filled(height.div_ceil(pitch), width.div_ceil(pitch), WALL);
    if loops > (plan.height - 1) * (plan.width - 1) {
        return None;
    }
    let mut join = |plan: &mut Sheet, a: usize, b: usize, dice: &mut Dice| {
        let (first, is_down) = (a.min(b), a / plan.width != b / plan.width);
        let (top, left, bit) =
            (first / plan.width * pitch, first % plan.width * pitch, 1 << u8::from(is_down));
        if plan.cells[first] & bit != 0 {
            return false;
        }
        plan.cells[first] |= bit;
        let (row, column) = match is_down {
            true => (top + side, left + dice.below(side.min(width - left))),
            false => (top + dice.below(side.min(height - top)), left + side),
        };
        sheet.cells[row * width + column] = FLOOR;
        true
    };
    let mut path = vec![dice.below(plan.cells.len()) as u32];
    plan.cells[path[0] as usize] = 0;
    while let Some(&room) = path.last() {
        let unvisited: Vec<usize> =
            plan.around(room as usize).filter(|&next| plan.cells[next] == WALL).collect();
        let Some(next) = dice.pick(&unvisited) else {
            path.pop();
            continue;
        };
        plan.cells[next] = 0;
        join(&mut plan, room as usize, next, dice);
        path.push(next as u32);
    }
    let mut left = loops;
    while left > 0 {
        let room = dice.below(plan.cells.len());
        let next = dice.pick(&plan.around(room).collect::<Vec<_>>())?;
        left -= usize::from(join(&mut plan, room, next, dice));
    }
    Some(sheet)
}

/// One corridor that winds through the rows, and its cells in order. With `walls` false, the rows touch.
pub fn snake(height: usize, width: usize, walls: bool) -> (Sheet, Vec<usize>) {
    let (mut sheet, mut path) = (Sheet::filled(height, width, WALL), Vec::new());
    for (turn, row) in (0..height).step_by(1 + usize::from(walls)).enumerate() {
        let column = |step: usize| if turn % 2 == 0 { step } else { width - 1 - step };
        path.extend((0..width).map(|step| row * width + column(step)));
        path.extend((walls && row + 1 < height).then(|| (row + 1) * width + column(width - 1)));
    }
    path.iter().for_each(|&cell| sheet.cells[cell] = FLOOR);
    (sheet, path)
}

/// Adds a wall all around.
pub fn framed(sheet: &Sheet) -> Sheet {
    sheet.redrawn(sheet.height + 2, sheet.width + 2, |row, column| {
        sheet.at(row.wrapping_sub(1), column.wrapping_sub(1))
    })
}
