//! The things that lie on a maze's cells and edges, each with its icon.

use rustc_hash::FxHashMap;

use super::icon::{Icon, IconSet, START_ICONS};
use super::place::{CellOrEdge, Side};
use super::sort;
use super::story::Story;
use super::timeline::{History, Timeline};
use crate::budget::{Meter, Metered};
use crate::maze::{Cell, Direction, Item, Kind, Lock, Maze, SwitchMode, code, order};
use crate::message::Locale;
use crate::task::Gate;
use crate::translate::{Grid, Step};

const MOST_LEGEND_ENTRIES: usize = 200;

/// What sort of thing a mark is. The marks of one cell are in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MarkRole {
    Door,
    Exit,
    /// A one-way cell or a teleporter.
    Passage,
    Start,
    Key,
    Treasure,
    Switch,
    Unknown,
}

pub struct Mark {
    pub place: CellOrEdge,
    pub role: MarkRole,
    /// Whether it stops the walker.
    pub is_highlighted: bool,
    pub icon: IconId,
    /// An index into [`Marks::timelines`].
    timeline: u32,
}

impl Mark {
    /// The id of its [`Gate`]. An exit has the one that it would have if it blocked.
    pub fn gate(&self, grid: &Grid) -> Option<usize> {
        match self.role {
            MarkRole::Door => door_at(grid, self.place).map(|gate| gate.id),
            MarkRole::Exit => Some(Grid::exit_id(self.place.cell())),
            _ => None,
        }
    }
}

#[derive(Clone, Copy)]
pub struct IconId(u32);

pub struct Marks {
    /// Sorted by place, then by role.
    pub list: Vec<Mark>,
    /// A maze may have millions of marks, but few icons.
    icons: Vec<Icon>,
    /// The first is that of all marks that never change.
    timelines: Vec<Timeline>,
}

impl Marks {
    pub fn of(maze: &Maze, story: &Story, locale: Locale, meter: &mut Meter) -> Metered<Self> {
        let mut collector = Collector {
            marks: Self { list: Vec::new(), icons: Vec::new(), timelines: vec![Timeline::default()] },
            grid: Grid::new(maze),
            icons: IconSet::of(maze, locale),
            history: History::new(maze, story, meter)?,
            known: FxHashMap::default(),
        };
        for row in maze.cells().step_by(maze.stride()) {
            meter.tick(maze.width())?;
            for cell in row..row + maze.width() {
                if !matches!(maze.codes[cell], code::FLOOR | code::WALL) {
                    collector.add_content(cell, meter)?;
                }
            }
        }
        collector.add_side_tables(meter)?;
        let mut marks = collector.marks;
        // Most of the list is in order already, so the stable sort is quick, but it takes a copy.
        meter.scoped(|meter| meter.reserve(size_of_val(marks.list.as_slice())))?;
        marks.list.sort_by_key(|mark| (mark.place, mark.role));
        marks.list.dedup_by(|a, b| {
            a.place == b.place && a.role == MarkRole::Unknown && b.role == MarkRole::Unknown
        });
        Ok(marks)
    }

    pub fn add_icon(&mut self, icon: Icon) -> IconId {
        self.icons.push(icon);
        IconId(self.icons.len() as u32 - 1)
    }

    pub fn icon(&self, mark: &Mark) -> &Icon {
        &self.icons[mark.icon.0 as usize]
    }

    /// When a key or a treasure is gone, a door stands open, or an exit's lock is met.
    pub fn timeline(&self, mark: &Mark) -> &Timeline {
        &self.timelines[mark.timeline as usize]
    }

    /// Whether it is a key or a treasure that has been taken by a move.
    pub fn is_gone(&self, mark: &Mark, time: Option<u64>) -> bool {
        matches!(mark.role, MarkRole::Key | MarkRole::Treasure)
            && time.is_some_and(|time| self.timeline(mark).holds_at(time))
    }

    /// The marks of each place that has any.
    pub fn by_place(&self) -> impl Iterator<Item = &[Mark]> {
        self.list.chunk_by(|a, b| a.place == b.place)
    }

    pub fn has_highlight(&self) -> bool {
        self.list.iter().any(|mark| mark.is_highlighted)
    }

    /// The first mark with each icon.
    pub fn examples(&self) -> impl Iterator<Item = &Mark> {
        let mut is_seen = vec![false; self.icons.len()];
        self.list.iter().filter(move |mark| !std::mem::replace(&mut is_seen[mark.icon.0 as usize], true))
    }

    /// One icon for each meaning.
    pub fn legend(&self) -> Vec<&Icon> {
        let first = [MarkRole::Start, MarkRole::Exit, MarkRole::Key];
        let rank = |mark: &Mark| first.iter().position(|&role| role == mark.role).unwrap_or(first.len());
        let mut examples: Vec<&Mark> = self.examples().collect();
        order::sort_by_key(&mut examples, |mark| {
            (rank(mark), &self.icon(mark).meaning, &self.icon(mark).text)
        });
        let mut legend: Vec<&Icon> = examples.into_iter().map(|mark| self.icon(mark)).collect();
        legend.dedup_by(|a, b| a.meaning == b.meaning);
        legend.truncate(MOST_LEGEND_ENTRIES);
        legend
    }
}

fn door_at<'a>(grid: &Grid<'a>, place: CellOrEdge) -> Option<Gate<'a>> {
    let direction = match place.side {
        Side::Middle => return grid.cell_gate(place.cell()).or_else(|| grid.teleporter_gate(place.cell())),
        Side::Right => Direction::Right,
        Side::Below => Direction::Down,
    };
    grid.edge_gate(Step { from: place.cell(), direction, to: place.other_cell(grid.maze) })
}

/// All that decides a mark's icon.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum MarkSubject<'a> {
    Door(&'a Lock),
    Exit,
    LockedExit { lock: &'a Lock, blocks: bool },
    OneWay(Direction),
    Teleporter,
    Start { walker: usize },
    Item(Item),
    Switch(Kind, SwitchMode),
    Unknown,
}

impl MarkSubject<'_> {
    fn role(self) -> MarkRole {
        match self {
            Self::Door(_) => MarkRole::Door,
            Self::Exit | Self::LockedExit { .. } => MarkRole::Exit,
            Self::OneWay(_) | Self::Teleporter => MarkRole::Passage,
            Self::Start { .. } => MarkRole::Start,
            Self::Item(Item::Key { .. }) => MarkRole::Key,
            Self::Item(Item::Treasure) => MarkRole::Treasure,
            Self::Switch(..) => MarkRole::Switch,
            Self::Unknown => MarkRole::Unknown,
        }
    }

    fn icon(self, icons: &IconSet) -> Icon {
        match self {
            Self::Door(lock) => icons.of_door(lock),
            Self::Exit => icons.exit(),
            Self::LockedExit { lock, blocks } => icons.of_locked_exit(lock, blocks),
            Self::OneWay(direction) => icons.one_way(direction),
            Self::Teleporter => icons.teleporter(),
            Self::Start { walker } => icons.of_start(walker),
            Self::Item(item) => icons.of_item(item),
            Self::Switch(kind, mode) => icons.of_switch(kind, mode),
            Self::Unknown => icons.unknown(),
        }
    }
}

struct Collector<'a> {
    marks: Marks,
    grid: Grid<'a>,
    icons: IconSet<'a>,
    history: History<'a>,
    known: FxHashMap<MarkSubject<'a>, IconId>,
}

impl<'a> Collector<'a> {
    fn add_content(&mut self, cell: usize, meter: &mut Meter) -> Metered<()> {
        let maze = self.grid.maze;
        let place = CellOrEdge::on(cell);
        match maze.content(cell) {
            Cell::Door(_) => self.add_door(place, meter)?,
            Cell::Exit => self.add_exit(cell, meter)?,
            Cell::OneWay(direction) => self.add(place, MarkSubject::OneWay(direction), meter)?,
            Cell::Teleporter(_) => {
                self.add_door(place, meter)?;
                self.add(place, MarkSubject::Teleporter, meter)?;
            }
            Cell::Floor | Cell::Wall | Cell::Key(_) | Cell::Treasure => {}
        }
        for &item in maze.items(cell) {
            let timeline = self.history.of_items(cell);
            meter.reserve(size_of_val(timeline.flips()))?;
            self.add_changing(place, MarkSubject::Item(item), timeline, meter)?;
        }
        Ok(())
    }

    fn add_side_tables(&mut self, meter: &mut Meter) -> Metered<()> {
        let maze = self.grid.maze;
        let first_edge = self.marks.list.len();
        for &(a, b) in maze.edges.keys() {
            meter.tick(8)?;
            self.add_door(CellOrEdge::between(a, b), meter)?;
        }
        sort::by_key(&mut self.marks.list[first_edge..], |mark| mark.place, meter)?;
        for switch in &maze.switches {
            let mode = if maze.codes[switch.cell] == code::WALL { SwitchMode::On } else { switch.mode };
            self.add(CellOrEdge::on(switch.cell), MarkSubject::Switch(switch.kind, mode), meter)?;
        }
        for (walker, &cell) in maze.starts.iter().enumerate() {
            self.add(CellOrEdge::on(cell), MarkSubject::Start { walker: walker % START_ICONS }, meter)?;
        }
        for &cell in &maze.unknown_cells {
            self.add(CellOrEdge::on(cell), MarkSubject::Unknown, meter)?;
        }
        Ok(())
    }

    fn add_door(&mut self, place: CellOrEdge, meter: &mut Meter) -> Metered<()> {
        let Some(gate) = door_at(&self.grid, place) else { return Ok(()) };
        let timeline = self.history.of_door(gate, meter)?;
        self.add_changing(place, MarkSubject::Door(gate.lock), timeline, meter)
    }

    fn add_exit(&mut self, cell: usize, meter: &mut Meter) -> Metered<()> {
        let Some(exit) = self.grid.maze.locked_exits.get(&cell) else {
            return self.add(CellOrEdge::on(cell), MarkSubject::Exit, meter);
        };
        let thing = MarkSubject::LockedExit { lock: &exit.lock, blocks: exit.blocks };
        let timeline = self.history.of_exit(&exit.lock, meter)?;
        self.add_changing(CellOrEdge::on(cell), thing, timeline, meter)
    }

    fn add(&mut self, place: CellOrEdge, thing: MarkSubject<'a>, meter: &mut Meter) -> Metered<()> {
        self.add_changing(place, thing, Timeline::default(), meter)
    }

    fn add_changing(
        &mut self,
        place: CellOrEdge,
        thing: MarkSubject<'a>,
        changes: Timeline,
        meter: &mut Meter,
    ) -> Metered<()> {
        meter.tick(16)?;
        let icon = self.icon_of(thing, meter)?;
        let mut timeline = 0;
        if !changes.flips().is_empty() {
            timeline = self.marks.timelines.len() as u32;
            meter.push(&mut self.marks.timelines, changes)?;
        }
        meter.push(
            &mut self.marks.list,
            Mark { place, role: thing.role(), is_highlighted: false, icon, timeline },
        )
    }

    fn icon_of(&mut self, thing: MarkSubject<'a>, meter: &mut Meter) -> Metered<IconId> {
        if let Some(&known) = self.known.get(&thing) {
            return Ok(known);
        }
        let icon = thing.icon(&self.icons);
        meter.tick(1000)?;
        meter.reserve(3 * size_of::<Icon>() + icon.meaning.len())?;
        let id = self.marks.add_icon(icon);
        self.known.insert(thing, id);
        Ok(id)
    }
}
