//! The shapes of the marks on a cell or an edge.

use super::shape::{self, PagePoint, PageShape};
use super::{Page, Sprite};
use crate::budget::{Meter, Metered};
use crate::message::Locale;
use crate::render::icon::Icon;
use crate::render::marks::{Mark, MarkRole};
use crate::render::place::Side;
use crate::render::scene::{Panel, Scene};
use crate::render::timeline::Timeline;

/// Where an icon stands, from the middle of its place, and how large it is; all as shares of a lone icon's size.
#[derive(Clone, Copy)]
struct Slot {
    offset: PagePoint,
    size: f32,
}

/// Adds the marks of one place.
pub fn add(
    page: &mut Page,
    scene: &Scene,
    panel: &Panel,
    corner: PagePoint,
    marks: &[Mark],
    meter: &mut Meter,
) -> Metered<()> {
    let (x, y) = page.place(scene.maze, corner, marks[0].place);
    let has_start = marks.iter().any(|mark| mark.role == MarkRole::Start);
    let whole = if has_start { page.icon_size.max(9.0) } else { page.icon_size };
    for (index, mark) in marks.iter().enumerate().filter(|(_, mark)| !scene.marks.is_gone(mark, panel.time)) {
        let Slot { offset, size } = slot(marks, index);
        let centre = (x + offset.0 * whole, y + offset.1 * whole);
        let (mut before, mut after) = looks(page, scene.marks.icon(mark), mark, centre, size * whole);
        if mark.is_highlighted && marks.iter().position(|mark| mark.is_highlighted) == Some(index) {
            let ring = shape::highlight((x, y), if marks.len() > 1 { whole } else { size * whole });
            before.extend(ring.clone());
            after.extend(ring);
        }
        let timeline = scene.marks.timeline(mark);
        if panel.time.is_some_and(|time| timeline.holds_at(time)) {
            before = std::mem::take(&mut after);
        }
        let timeline = if page.is_animated { timeline.clone() } else { Timeline::default() };
        meter.reserve(
            (before.capacity() + after.capacity()) * size_of::<PageShape>() + size_of_val(timeline.flips()),
        )?;
        for shape in before.iter().chain(&after) {
            shape.charge(meter)?;
        }
        meter.push(&mut page.sprites, Sprite { centre: (x, y), timeline, before, after })?;
    }
    Ok(())
}

/// A door, an exit or a start keeps its size, with the rest along its foot. Other things share their cell equally.
fn slot(marks: &[Mark], index: usize) -> Slot {
    let count = marks.len() as f32;
    let place = index as f32;
    if marks[0].place.side != Side::Middle {
        Slot { offset: (0.0, 0.0), size: 0.66 }
    } else if marks.len() == 1 || (marks[0].role <= MarkRole::Start && index == 0) {
        Slot { offset: (0.0, 0.0), size: if marks.len() == 1 { 1.0 } else { 0.9 } }
    } else if marks[0].role <= MarkRole::Start {
        let pitch = (0.76 / (count - 2.0).max(1.0)).min(0.5);
        Slot { offset: (0.38 - (count - 1.0 - place) * pitch, 0.38), size: 0.52 }
    } else if marks.len() == 2 {
        Slot { offset: ((place - 0.5) * 0.46, (place - 0.5) * 0.46), size: 0.62 }
    } else {
        let across = count.sqrt().ceil();
        let along = |place: f32| ((place + 0.5) / across - 0.5) * 1.05;
        Slot { offset: (along(place % across), along((place / across).floor())), size: 1.02 / across }
    }
}

/// A mark as it lies in the level; and once it is taken, open or unlocked.
fn looks(
    page: &Page,
    icon: &Icon,
    mark: &Mark,
    centre: PagePoint,
    size: f32,
) -> (Vec<PageShape>, Vec<PageShape>) {
    let bar =
        page.edge_bar(centre, mark.place.side).map(|bar| PageShape::Fill(shape::path_of(bar), icon.colour));
    let before = bar.into_iter().chain(shape::icon(icon, centre, size)).collect();
    let after = match mark.role {
        MarkRole::Door => {
            let outline = shape::outline(icon.backdrop, centre, size);
            Vec::from_iter(outline.map(|path| PageShape::Stroke(path, icon.colour, (size / 8.0).max(1.0))))
        }
        MarkRole::Exit => shape::icon(&Icon::exit(Locale::English), centre, size),
        _ => Vec::new(),
    };
    (before, after)
}
