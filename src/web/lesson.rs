//! The textbook searches, recorded step by step: breadth-first search over cell and key mask, and for loot, one
//! flood in which doors wait for their keys. They teach; every answer that the page states is the solver's.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::maze::{Cell, Direction, Goal, Kind, Maze};
use crate::read::judges::Puzzle;
use crate::task::{Feature, Features, features};
use crate::translate::features_of;

/// A door has one kind, and only an exit may have several. Only the flood takes several walkers.
const ACCEPTS: Features = features! { SeveralWalkers, CompoundLocks, LockedExits };

const MOST_CELLS: usize = 128 * 128;
/// Enough for every state of a 50 x 50 maze with six keys.
const MOST_STATES: usize = 160_000;
/// A mask is a JavaScript integer.
const MOST_KINDS: usize = 31;

/// Why a maze has no lesson.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum NoLesson {
    /// It has too many cells or states to watch.
    TooLarge,
    /// It has a rule that the textbook searches lack.
    OtherRules,
}

/// A search. Step `n` takes state `n` from the queue, which then holds the states from `n + 1` up to `ends[n]`.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Lesson {
    /// The names of the mask's bits, from the lowest.
    pub kinds: Vec<String>,
    /// In the order in which they are queued.
    pub states: Vec<LessonState>,
    /// How many states are queued before the first step.
    pub seeds: usize,
    /// How many have been queued after each step.
    pub ends: Vec<usize>,
    /// In a flood, the doors that were found shut.
    pub waits: Vec<Wait>,
    /// What this search answers.
    pub answer: Option<u64>,
    /// Where a search that forgets the keys loses the best route, if it does.
    pub mistake: Option<Mistake>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct LessonState {
    pub at: [usize; 2],
    pub mask: u32,
    /// The moves to it; in a flood, the treasures taken once it has left the queue.
    pub count: u64,
    #[serde(skip)]
    cell: usize,
    #[serde(skip)]
    parent: usize,
}

/// A door that waits once `from` steps are made, and until `until` are.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Wait {
    pub at: [usize; 2],
    pub from: usize,
    pub until: Option<usize>,
}

/// The first state of a best route that is never queued.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Mistake {
    pub lost: LessonState,
    /// The keys with which its cell had been seen.
    pub seen_mask: u32,
    /// How many steps are made once it has been refused.
    pub step: usize,
}

/// The search that suits the maze's goal. With `forgets_keys`, a cell is seen once whatever the keys.
///
/// # Errors
/// If there is none.
pub fn lesson(puzzle: &Puzzle, forgets_keys: bool) -> Result<Lesson, NoLesson> {
    let maze = puzzle.maze();
    let search = Textbook { maze, kinds: (maze.key_kinds() | maze.door_kinds()).iter().collect() };
    if maze.height() * maze.width() > MOST_CELLS || search.kinds.len() > MOST_KINDS {
        return Err(NoLesson::TooLarge);
    }
    let features = features_of(maze);
    let is_plain = features.are_within(ACCEPTS)
        && (maze.goal() == Goal::Loot || !features.has(Feature::SeveralWalkers))
        && maze.spent.is_empty()
        && maze.special_doors.is_empty()
        && maze.locked_exits.values().all(|exit| !exit.blocks);
    let mut lesson = match maze.goal() {
        _ if !is_plain => return Err(NoLesson::OtherRules),
        Goal::Loot => search.flood(),
        _ if forgets_keys => with_mistake(search.breadth_first(0)?, &search.breadth_first(u32::MAX)?),
        _ => search.breadth_first(u32::MAX)?,
    };
    lesson.kinds = search.kinds.iter().map(|&kind| maze.kind_name(kind).into_owned()).collect();
    Ok(lesson)
}

fn with_mistake(mut wrong: Lesson, right: &Lesson) -> Lesson {
    if wrong.answer == right.answer || right.answer.is_none() {
        return wrong;
    }
    let by_cell: FxHashMap<usize, usize> = wrong.states.iter().map(|state| state.cell).zip(0..).collect();
    let mut index = right.ends.len() - 1;
    while index > 0 {
        let lost = right.states[index];
        let before = right.states[right.states[index].parent];
        if let (Some(&seen), Some(&step)) = (by_cell.get(&lost.cell), by_cell.get(&before.cell)) {
            let is_same = |a: LessonState, b: LessonState| (a.mask, a.count) == (b.mask, b.count);
            if is_same(wrong.states[step], before) && !is_same(wrong.states[seen], lost) {
                wrong.mistake = Some(Mistake { lost, seen_mask: wrong.states[seen].mask, step: step + 1 });
            }
        }
        index = lost.parent;
    }
    wrong
}

struct Textbook<'a> {
    maze: &'a Maze,
    kinds: Vec<Kind>,
}

impl Textbook<'_> {
    fn mask(&self, kinds: impl Iterator<Item = Kind>) -> u32 {
        let bit = |kind| self.kinds.iter().position(|&listed| listed == kind).map_or(0, |bit| 1 << bit);
        kinds.fold(0, |mask, kind| mask | bit(kind))
    }

    fn held(&self) -> u32 {
        let counts = self.maze.held_counts();
        self.mask(self.kinds.iter().copied().filter(|kind| counts[kind.index()] > 0))
    }

    fn key_at(&self, cell: usize) -> u32 {
        if let Cell::Key(kind) = self.maze.content(cell) { self.mask([kind].into_iter()) } else { 0 }
    }

    fn can_enter(&self, cell: usize, mask: u32) -> bool {
        match self.maze.content(cell) {
            Cell::Wall => false,
            Cell::Door(kind) => mask & self.mask([kind].into_iter()) != 0,
            _ => true,
        }
    }

    fn is_goal(&self, state: LessonState, all_keys: u32) -> bool {
        if self.maze.goal() == Goal::Collect {
            return state.mask & all_keys == all_keys;
        }
        let parts = self.maze.locked_exits.get(&state.cell).into_iter().flat_map(|exit| &exit.lock.parts);
        let needed = self.mask(parts.map(|part| part.kind));
        self.maze.content(state.cell) == Cell::Exit && state.mask & needed == needed
    }

    fn state(&self, cell: usize, mask: u32, count: u64, parent: usize) -> LessonState {
        let at = self.maze.position(cell);
        LessonState { at: [at.row, at.column], mask, count, cell, parent }
    }

    /// Two states on a cell are the same if their masks agree in the bits of `remembered`.
    fn breadth_first(&self, remembered: u32) -> Result<Lesson, NoLesson> {
        let start = self.maze.starts[0];
        let all_keys = self.mask(self.maze.key_kinds().iter());
        let mut lesson = Lesson { seeds: 1, ..Lesson::default() };
        lesson.states.push(self.state(start, self.held(), 0, 0));
        let mut seen = rustc_hash::FxHashSet::from_iter([(start, self.held() & remembered)]);
        while let Some(&state) = lesson.states.get(lesson.ends.len()) {
            if self.is_goal(state, all_keys) {
                lesson.answer = Some(state.count);
                lesson.ends.push(lesson.states.len());
                break;
            }
            for cell in Direction::ALL.map(|direction| self.maze.beside(state.cell, direction)) {
                let mask = state.mask | self.key_at(cell);
                if self.can_enter(cell, state.mask) && seen.insert((cell, mask & remembered)) {
                    lesson.states.push(self.state(cell, mask, state.count + 1, lesson.ends.len()));
                }
            }
            if lesson.states.len() > MOST_STATES {
                return Err(NoLesson::TooLarge);
            }
            lesson.ends.push(lesson.states.len());
        }
        Ok(lesson)
    }

    fn flood(&self) -> Lesson {
        let maze = self.maze;
        let mut flood =
            LessonFlood { lesson: Lesson::default(), seen: vec![false; maze.codes.len()], mask: self.held() };
        let outside = maze.border().filter(|_| maze.starts_outside()).map(|(at, _)| maze.cell(at));
        for cell in outside.chain(maze.starts.iter().copied()) {
            self.reach(&mut flood, cell, 0);
        }
        flood.lesson.seeds = flood.lesson.states.len();
        let mut treasures = 0;
        while let Some(&LessonState { cell, .. }) = flood.lesson.states.get(flood.lesson.ends.len()) {
            let index = flood.lesson.ends.len();
            treasures += u64::from(maze.content(cell) == Cell::Treasure);
            if self.key_at(cell) & !flood.mask != 0 {
                flood.mask |= self.key_at(cell);
                self.wake_doors(&mut flood, index + 1);
            }
            flood.lesson.states[index] = self.state(cell, flood.mask, treasures, 0);
            for direction in Direction::ALL {
                self.reach(&mut flood, maze.beside(cell, direction), index + 1);
            }
            flood.lesson.ends.push(flood.lesson.states.len());
        }
        Lesson { answer: Some(treasures), ..flood.lesson }
    }

    fn reach(&self, flood: &mut LessonFlood, cell: usize, step: usize) {
        if self.maze.content(cell) == Cell::Wall || std::mem::replace(&mut flood.seen[cell], true) {
            return;
        }
        let state = self.state(cell, flood.mask, 0, 0);
        if self.can_enter(cell, flood.mask) {
            flood.lesson.states.push(state);
        } else {
            flood.lesson.waits.push(Wait { at: state.at, from: step, until: None });
        }
    }

    fn wake_doors(&self, flood: &mut LessonFlood, step: usize) {
        for wait in flood.lesson.waits.iter_mut().filter(|wait| wait.until.is_none()) {
            let cell = self.maze.cell((wait.at[0], wait.at[1]).into());
            if self.can_enter(cell, flood.mask) {
                wait.until = Some(step);
                flood.lesson.states.push(self.state(cell, flood.mask, 0, 0));
            }
        }
    }
}

struct LessonFlood {
    lesson: Lesson,
    seen: Vec<bool>,
    mask: u32,
}
