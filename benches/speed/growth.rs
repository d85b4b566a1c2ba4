//! How the time grows when a maze has ten times the cells.

use std::fmt;

use divan::Bencher;
use keydoor::Style;

use crate::families;
use crate::medians::{self, Medians};

const STYLES: [Style; 3] = [Style::Corridors, Style::Rooms, Style::Open];
const SIDES: [usize; 2] = [1024, 3240];
/// Where the keys happen to lie changes the time by half, so several mazes are timed together.
const MAZES: u32 = 4;

#[derive(Clone, Copy)]
struct Size {
    style: Style,
    side: usize,
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}, side {}", self.style, self.side)
    }
}

#[divan::bench(args = STYLES.into_iter().flat_map(|style| SIDES.map(|side| Size { style, side })))]
fn side(bencher: Bencher, Size { style, side }: Size) {
    let loops = if style == Style::Open { 0 } else { 20 };
    let files: Vec<String> = (0..MAZES)
        .map(|seed| families::text(families::escape(seed.into(), side, style, 4).loops(loops)))
        .collect();
    let solve = |file: &String| keydoor::solve(&keydoor::parse(file).unwrap()).answer().unwrap();
    bencher.bench_local(|| files.iter().map(solve).sum::<u64>());
}

pub fn print_table(medians: &Medians) {
    let row = |style: Style| {
        let [small, large] = SIDES.map(|side| medians.get(Size { style, side }).map(|time| time / MAZES));
        Some([
            format!("{style:?}"),
            medians::time(small?),
            medians::time(large?),
            medians::ratio(large, small),
        ])
    };
    let [small, large] = SIDES.map(|side| format!("{side} a side"));
    medians::print_table(["Style", &small, &large, "Times as long"], STYLES.into_iter().filter_map(row));
}
