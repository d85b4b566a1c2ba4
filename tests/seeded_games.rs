//! Seeded games as Tiled maps: the engines, the replay and the plain search must agree on each.
#![cfg(feature = "reports")]

mod support;

use std::collections::BTreeMap;
use std::path::PathBuf;

use keydoor::{Budget, Goal, LoadOptions, Loader, Outcome, SwitchMode};
use rand::Rng;
use rand::seq::SliceRandom;
use support::{Ask, Sketch, Square, rng};

const RULES: &str = r#"
[[rule]]
match = { label = "Hero", property = { rich = true } }
is = "start"
holds = ["a", "a"]

[[rule]]
match = { label = "Warp", property = { lock = "*" } }
is = "teleport"
target = { file = "{map}", property = { id = "{to}" } }
kind_from = "lock"

[[rule]]
match = { label = "Warp" }
is = "teleport"
target = { file = "{map}", property = { id = "{to}" } }

[[rule]]
match = { label = "Gate" }
is = "door"
switches = "all"
"#;
const WIDTH: usize = 4;
const NAMES: [char; 2] = ['a', 'b'];

/// A game as the objects of its maps, and as one sketch with a row of walls under each map.
struct Game {
    sketch: Sketch,
    height: usize,
    objects: Vec<String>,
    /// By map, the squares that hold nothing yet.
    free: Vec<Vec<usize>>,
}

impl Game {
    fn new(maps: usize, height: usize, rng: &mut impl Rng) -> Self {
        let mut sketch = Sketch::blank(maps * (height + 1), WIDTH, Goal::Escape);
        let mut free = Vec::new();
        for (map, squares) in sketch.squares.chunks_mut((height + 1) * WIDTH).enumerate() {
            squares[height * WIDTH..].fill(Square::Wall);
            free.push(Vec::from_iter((0..height * WIDTH).map(|square| map * (height + 1) * WIDTH + square)));
            free[map].shuffle(rng);
        }
        Self { sketch, height, objects: vec![String::new(); maps], free }
    }

    fn map_of(&self, square: usize) -> usize {
        square / WIDTH / (self.height + 1)
    }

    fn take(&mut self, rng: &mut impl Rng) -> Option<usize> {
        let map = rng.random_range(0..self.free.len());
        self.free[map].pop()
    }

    /// `properties` are parted by blanks, and one called `opens` is a reference.
    fn put(&mut self, square: usize, class: &str, properties: &str) {
        let property = |pair: &str| {
            let (name, value) = pair.split_once('=').unwrap();
            format!(
                r#"<property name="{name}" type="{}" value="{value}"/>"#,
                if name == "opens" { "object" } else { "string" }
            )
        };
        let properties: String = properties.split_whitespace().map(property).collect();
        let x = square % WIDTH;
        let y = square / WIDTH % (self.height + 1);
        let map = self.map_of(square);
        self.objects[map] += &format!(
            r#"<object id="{}" type="{class}" x="{x}5" y="{y}5"><properties>{properties}</properties></object>"#,
            square + 1
        );
    }

    fn warp(&mut self, from: usize, to: usize, rng: &mut impl Rng) {
        let mut properties = format!("id={from} to={to} map=M{}", self.map_of(to));
        if rng.random_bool(0.3) {
            let kind = rng.random_range(0..2);
            properties += &format!(" lock={}", NAMES[kind]);
            self.sketch.extras.doors.push((from, Ask::Keys(kind, 1)));
        }
        self.sketch.squares[from] = Square::Teleporter(to);
        self.put(from, "Warp", &properties);
    }

    fn join(&mut self, from: usize, to: usize, rng: &mut impl Rng) {
        self.warp(from, to, rng);
        if rng.random_bool(0.8) { self.warp(to, from, rng) } else { self.put(to, "Pad", &format!("id={to}")) }
    }

    fn add_start(&mut self, square: usize, rng: &mut impl Rng) {
        let is_rich = rng.random_bool(0.3);
        self.put(square, "Hero", &format!("rich={is_rich}"));
        if self.map_of(square) == 0 {
            self.sketch.starts.push(square);
            self.sketch.extras.keys.extend(vec![(square, 0, Vec::new()); 2 * usize::from(is_rich)]);
        }
    }

    fn add_something(&mut self, rng: &mut impl Rng) -> Option<()> {
        let square = self.take(rng)?;
        let kind = rng.random_range(0..2);
        let colour = format!("color={}", NAMES[kind]);
        match rng.random_range(0..12) {
            0 => {
                self.sketch.squares[square] = Square::Wall;
                self.put(square, "Wall", "");
            }
            1..=4 => {
                self.sketch.squares[square] = Square::Key(kind);
                self.put(square, "Key", &colour);
            }
            5..=7 => {
                self.sketch.squares[square] = Square::Door { kind, needs: 1, id: square };
                self.put(square, "Door", &colour);
            }
            // The plain search has a state for each pair of places.
            8 if self.map_of(square) > 0
                || (self.sketch.starts.len() < 2 && self.sketch.squares.len() <= 6 * WIDTH) =>
            {
                self.add_start(square, rng)
            }
            9 => {
                let other = self.take(rng)?;
                self.join(square, other, rng);
            }
            _ if self.sketch.switches.len() > 2 => {}
            _ => {
                let map = self.map_of(square);
                let levers = [self.free[map].pop()?, self.free[map].pop()?];
                let mut switches = 0;
                for lever in levers {
                    let own_kind = 3 + self.sketch.switches.len();
                    switches |= 1 << own_kind;
                    self.sketch.switches.push((lever, own_kind, SwitchMode::On));
                    self.put(lever, "Lever", &format!("opens={}", square + 1));
                }
                let takes_key = rng.random_bool(0.4);
                self.sketch
                    .extras
                    .doors
                    .push((square, Ask::KeyOrSwitches(if takes_key { kind } else { 2 }, switches)));
                self.put(square, "Gate", if takes_key { &colour } else { "" });
            }
        }
        Some(())
    }

    fn files(&self, rules: String) -> BTreeMap<PathBuf, Vec<u8>> {
        let head = format!(
            r#"<map orientation="orthogonal" width="{WIDTH}" height="{}" tilewidth="10" tileheight="10">"#,
            self.height
        );
        let file = |(map, objects)| {
            (format!("m{map}.tmx").into(), format!("{head}<objectgroup>{objects}</objectgroup></map>").into())
        };
        self.objects.iter().enumerate().map(file).chain([("keydoor.toml".into(), rules.into())]).collect()
    }
}

#[test]
fn the_engines_the_replay_and_the_plain_search_agree() {
    let mut stuck = 0;
    let mut sound = 0;
    for seed in 0..1500 {
        let rng = &mut rng(seed);
        let maps = rng.random_range(2..5);
        let mut game = Game::new(maps, rng.random_range(2..4), rng);
        let start = game.free[0].pop().unwrap();
        game.add_start(start, rng);
        for map in 1..maps {
            let ends = [rng.random_range(0..map), map].map(|map| game.free[map].pop().unwrap());
            game.join(ends[0], ends[1], rng);
        }
        let exit = game.free[maps - 1].pop().unwrap();
        game.sketch.squares[exit] = Square::Exit;
        game.put(exit, "Exit", "");
        for _ in 0..rng.random_range(2..5 + maps) {
            game.add_something(rng);
        }
        game.sketch.spent = (0..2).filter(|_| rng.random_bool(0.6)).collect();
        let spent: Vec<char> = game.sketch.spent.iter().map(|&kind| NAMES[kind]).collect();
        let loader = Loader::new(
            game.files(format!("first_map = 'm0'\nspend = {spent:?}\n{RULES}")),
            LoadOptions::default(),
        );
        let budget = &mut Budget::new();
        let given = PathBuf::from(format!("m{}.tmx", seed as usize % maps));
        let case = loader.open(&given).pick(None, budget).unwrap();
        let context = format!("seed {seed}\n{}", game.sketch.describe());
        let (is_beatable, softlock) = game.sketch.shortest_softlock();
        let answer = game.sketch.answer();
        let checked = case.check(&[], &[], budget);
        let report = checked.report();
        assert_eq!(case.maze().maps().len(), maps, "{context}");
        assert_eq!(
            (report.is_beatable(), report.par().and_then(Outcome::answer)),
            (Some(is_beatable), answer),
            "{context}"
        );
        assert_eq!(report.softlock().map(|softlock| softlock.route().moves()), softlock, "{context}");
        let solved = case.solve(budget);
        assert_eq!(solved.outcome().answer(), answer, "{context}");
        for saved in [solved.legs().collect::<Vec<_>>().join("\n"), serde_json::to_string(&solved).unwrap()] {
            let replayed = case.verify("route", saved).ok().and_then(|report| report.moves().ok());
            assert_eq!(replayed, answer, "{context}");
        }
        stuck += usize::from(softlock.is_some());
        sound += usize::from(is_beatable && softlock.is_none());
    }
    assert!(stuck > 100 && sound > 300, "{stuck} {sound}");
}
