//! A scene as text. A cell is two characters wide, which makes it square and leaves room for a second pass.

use std::fmt::Write;
use std::ops::Range;

use super::colour::{self, Colour};
use super::look::{Look, Outline};
use super::scene::{FIRST_SHADE, OUT_OF_REACH, Panel, Scene, WALL};

/// A maze too wide for the terminal is cut into at most this many strips; a wider one is scaled down.
const MOST_STRIPS: usize = 3;

#[derive(Clone, Copy)]
struct Glyph {
    character: char,
    ink: Colour,
    ground: Colour,
}

/// A cell, and how much it matters when several must share a place.
#[derive(Clone, Copy)]
struct Square {
    glyphs: [Glyph; 2],
    weight: u8,
}

pub fn draw(scene: &Scene, columns: Option<usize>, has_colour: bool) -> String {
    let (maze, room, mut text) =
        (scene.maze, columns.map_or(usize::MAX, |columns| (columns / 2).max(4)), String::new());
    let strips = maze.width().div_ceil(room);
    let (scale, strips) = if strips > MOST_STRIPS { (strips, 1) } else { (1, strips) };
    let _ =
        writeln!(text, "{}{}{}", scene.title, if scene.title.is_empty() { "" } else { ": " }, scene.headline);
    for panel in &scene.panels {
        let squares = squares(scene, panel, has_colour);
        if !panel.caption.is_empty() {
            let _ = writeln!(text, "\n{}", panel.caption);
        }
        let width = maze.width().div_ceil(strips);
        for left in (0..maze.width()).step_by(width) {
            let part = left..maze.width().min(left + width);
            if strips > 1 {
                let _ = writeln!(text, "\ncolumns {} to {}", part.start, part.end - 1);
            }
            write_rows(scene, &squares, part, scale, has_colour, &mut text);
        }
    }
    if scale > 1 {
        let _ =
            writeln!(text, "Each square stands for {scale} x {scale} cells; `-o maze.png` shows them all.");
    }
    write_legend(scene, columns.unwrap_or(100), has_colour, &mut text);
    for line in &scene.lines {
        if let Some(swatch) = line.swatch.filter(|_| has_colour) {
            paint(&[Glyph { character: ' ', ink: swatch, ground: swatch }; 2], true, &mut text);
            text.push(' ');
        }
        let number = line.number.map_or(String::new(), |number| format!("{number}."));
        let _ = writeln!(
            text,
            "{number:width$}{}",
            line.text,
            width = if scene.story.stretches.is_empty() { 0 } else { 4 }
        );
    }
    text
}

fn look_glyphs(look: &Look, ground: Colour) -> [Glyph; 2] {
    let (ink, ground) = if look.outline == Outline::Bare {
        (look.colour, ground)
    } else {
        (look.colour.contrast(), look.colour)
    };
    let mut characters = look.text.chars();
    [(); 2].map(|()| Glyph { character: characters.next().unwrap_or(' '), ink, ground })
}

fn squares(scene: &Scene, panel: &Panel, has_colour: bool) -> Vec<Square> {
    let bare = |&ground: &u8| {
        let characters = match ground {
            WALL => {
                if has_colour {
                    [' '; 2]
                } else {
                    ['█'; 2]
                }
            }
            OUT_OF_REACH => ['░'; 2],
            FIRST_SHADE.. => [char::from_digit(u32::from(ground - FIRST_SHADE) % 10, 10).unwrap_or(' '), ' '],
            _ => [' '; 2],
        };
        let colour = scene.grounds[usize::from(ground)];
        Square {
            glyphs: characters.map(|character| Glyph {
                character,
                ink: colour.mixed(colour::INK, 0.3),
                ground: colour,
            }),
            weight: u8::from(ground != WALL),
        }
    };
    let (mut squares, mut passes): (Vec<Square>, _) =
        (panel.ground.iter().map(bare).collect(), vec![0u32; panel.ground.len()]);
    for stretch in &scene.story.stretches[panel.stretches.clone()] {
        for (cell, &(direction, _)) in stretch.cells().zip(&stretch.steps) {
            passes[cell] += 1;
            let square = &mut squares[cell];
            let arrow = Glyph {
                character: ['↑', '↓', '←', '→'][direction as usize],
                ink: stretch.colour,
                ground: square.glyphs[0].ground,
            };
            square.glyphs = match passes[cell] {
                1 => [arrow, Glyph { character: ' ', ..arrow }],
                2 => [square.glyphs[0], arrow],
                count => [arrow, Glyph { character: char::from_digit(count, 10).unwrap_or('+'), ..arrow }],
            };
            square.weight = 2;
        }
    }
    for mark in scene.marks_in(panel) {
        let mut glyphs = look_glyphs(&mark.look, squares[mark.cell].glyphs[0].ground);
        if glyphs[1].character == ' ' && passes[mark.cell] > 0 {
            glyphs[1].character = squares[mark.cell].glyphs[0].character;
        }
        if mark.is_alarming {
            glyphs[1] = Glyph { character: '!', ink: colour::PAPER, ground: colour::ALARM };
        }
        squares[mark.cell] = Square {
            glyphs,
            weight: if mark.look.outline == Outline::Disc || mark.look.meaning == "exit" { 4 } else { 3 },
        };
    }
    squares
}

fn write_rows(
    scene: &Scene,
    squares: &[Square],
    columns: Range<usize>,
    scale: usize,
    has_colour: bool,
    text: &mut String,
) {
    let maze = scene.maze;
    for top in (0..maze.height()).step_by(scale) {
        let block = |left: usize| {
            let rows = top..maze.height().min(top + scale);
            let cells = rows.flat_map(|row| {
                (left..columns.end.min(left + scale)).map(move |column| maze.cell((row, column).into()))
            });
            cells.map(|cell| squares[cell]).max_by_key(|square| square.weight).map(|square| square.glyphs)
        };
        paint(
            columns.clone().step_by(scale).filter_map(block).collect::<Vec<_>>().as_flattened(),
            has_colour,
            text,
        );
        text.push('\n');
    }
}

fn write_legend(scene: &Scene, columns: usize, has_colour: bool, text: &mut String) {
    let plain = |sample: &str| Look {
        outline: Outline::Bare,
        colour: colour::INK,
        text: sample.into(),
        meaning: String::new(),
    };
    let mut entries: Vec<(Look, &str)> =
        scene.legend().into_iter().map(|look| (look.clone(), look.meaning.as_str())).collect();
    let samples = [
        (scene.story.lanes > 1 && scene.panels.len() == 1).then_some(("←→", "walked twice")),
        (scene.story.lanes > 2 && scene.panels.len() == 1).then_some(("→3", "3 times")),
        scene.marks.iter().any(|mark| mark.is_alarming).then_some((" !", "stops the walker")),
        scene.has_ground(OUT_OF_REACH).then_some(("░░", "out of reach")),
        scene.scale.map(|scale| ("0 ", scale)),
    ];
    entries.extend(samples.into_iter().flatten().map(|(sample, meaning)| (plain(sample), meaning)));
    let mut used = 0;
    text.push('\n');
    for (look, meaning) in entries {
        let length = 3 + meaning.chars().count();
        if used > 0 && used + 3 + length > columns {
            text.push('\n');
            used = 0;
        } else if used > 0 {
            text.push_str("   ");
            used += 3;
        }
        paint(&look_glyphs(&look, colour::FLOOR), has_colour, text);
        let _ = write!(text, " {meaning}");
        used += length;
    }
    text.push('\n');
}

fn paint(glyphs: &[Glyph], has_colour: bool, text: &mut String) {
    let mut last = None;
    for glyph in glyphs {
        if has_colour && last.replace((glyph.ink, glyph.ground)) != Some((glyph.ink, glyph.ground)) {
            let _ = write!(
                text,
                "\x1b[1;38;5;{};48;5;{}m",
                nearest_of_256(glyph.ink),
                nearest_of_256(glyph.ground)
            );
        }
        text.push(glyph.character);
    }
    text.push_str(if has_colour { "\x1b[0m" } else { "" });
}

/// Every terminal with colours has these: a cube of 6 x 6 x 6, and a ramp of greys.
fn nearest_of_256(Colour(channels): Colour) -> u8 {
    let (low, high) = (channels.into_iter().min().unwrap_or(0), channels.into_iter().max().unwrap_or(0));
    if high - low < 28 {
        return if low > 240 { 231 } else { 232 + (channels[1].saturating_sub(3) / 10).min(23) };
    }
    16 + channels
        .into_iter()
        .fold(0, |index, channel| index * 6 + if channel < 48 { 0 } else { (channel.max(75) - 35) / 40 })
}
