//! What a reading has guessed, kept so that a check can tell whether its verdict depends on it.

#![cfg_attr(not(feature = "reports"), allow(dead_code, reason = "only reports weigh the guesses"))]

use crate::maze::Position;

#[derive(Clone, Debug, Default)]
pub struct Guesses {
    /// What was not understood and may be solid.
    pub obstacles: Vec<PossibleWall>,
    /// Whether nothing is a wall, and one of those would reach across the level.
    pub lacks_its_walls: bool,
    pub doubts: Vec<Doubt>,
    /// The place and the words of each.
    pub broken_links: Vec<(Option<Position>, String)>,
    /// The rule that makes an exit of some free cell.
    pub placed_exit: Option<String>,
    /// Which of the doubts is the first about a way to another map.
    pub first_lead: Option<usize>,
    /// If there is no exit, the thing that is likeliest to be one.
    pub likely_exit: Option<LikelyExit>,
    /// If there are keys but no lock, the rule that makes the exit need them.
    pub exit_lock: Option<String>,
}

impl Guesses {
    pub(super) fn texts(&self) -> impl Iterator<Item = &String> {
        let of_obstacles = self.obstacles.iter().flat_map(|obstacle| [&obstacle.title, &obstacle.rule]);
        let of_links = self.broken_links.iter().map(|link| &link.1);
        of_obstacles.chain(of_links).chain(self.doubts.iter().flat_map(|doubt| [&doubt.claim, &doubt.remedy]))
    }

    pub(super) fn bytes_of_cells(&self) -> usize {
        let of_obstacles =
            self.obstacles.iter().map(|obstacle| obstacle.cells.len() + 2 * obstacle.edges.len());
        let of_doubts = self.doubts.iter().map(|doubt| match &doubt.matters {
            Matters::IfInTheWay(cells) | Matters::IfNear(cells) => cells.len(),
            Matters::IfItChanges(changes) => changes.iter().map(|change| change.cells().len()).sum(),
            Matters::Always | Matters::IfUnbeatable => 0,
        });
        of_obstacles.chain(of_doubts).sum::<usize>() * size_of::<usize>()
    }
}

/// All the things of one label that were not understood.
#[derive(Clone, Debug)]
pub struct PossibleWall {
    pub title: String,
    /// The rule that makes it a wall.
    pub rule: String,
    /// The plain floor that it lies on.
    pub cells: Vec<usize>,
    /// The steps that it crosses, the lower cell first.
    pub edges: Vec<(usize, usize)>,
}

#[derive(Clone, Debug)]
pub struct LikelyExit {
    pub title: String,
    pub at: Option<Position>,
    pub rule: String,
}

#[derive(Clone, Debug)]
pub struct Doubt {
    pub at: Option<Position>,
    /// What the verdict rests on, as a clause.
    pub claim: String,
    /// How to settle it. As a rule it ends with rules to paste, on lines of their own.
    pub remedy: String,
    pub matters: Matters,
}

#[derive(Clone, Debug)]
pub enum Matters {
    Always,
    IfUnbeatable,
    /// If the level cannot be beaten, but could if these walls were floor.
    IfInTheWay(Vec<usize>),
    /// If any one of these changes the verdict or par.
    IfItChanges(Vec<Change>),
    /// If a walker can get to one of these cells.
    IfNear(Vec<usize>),
}

/// How the maze would differ under another reading.
#[derive(Clone, Debug)]
pub enum Change {
    /// All that lies on these cells is gone, a wall too.
    Clear(Vec<usize>),
    /// The floor and the doors among them are walls.
    Fill(Vec<usize>),
    MakeExits(Vec<usize>),
}

impl Change {
    pub fn cells(&self) -> &[usize] {
        let (Self::Clear(cells) | Self::Fill(cells) | Self::MakeExits(cells)) = self;
        cells
    }
}
