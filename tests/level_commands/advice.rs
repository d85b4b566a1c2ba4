//! Every rule that a message suggests parses, matches something, and settles that message.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use keydoor::{Budget, LoadOptions, Loader};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};

use crate::command::Folder;
use crate::points::map;

const THINGS: &str = "wall wall . . . . . . . . . . key key_red key_hint_x door door door_red FinalDoor gate gate,open=false \
    door,keyId=blue door,cost=2 door,requiresSwitch=true door,to=#1 door,by=#0 door,requires=red exit exit,opened_by=red \
    exit,needs=#0 exit,next=other Warp,map=other,toSpawn=hero LevelEnd roof chest Crowbar lever lever,opens=#2 lever,opens=#3 \
    button,opens=#2,duration=2 plate,opens=#2 plate crate crate,solid=true portal wall+key wall,locked=true WallShadow \
    tree_collision fake_wall door_lintel exit_banner Poster:exit Chest:spawn spawn spawn Knight ground_water \
    floor,canWalk=false piano_key StairsUp exit,enabled=false door,state=locked door,oneWay=left wooden_door Sign,about=#2 \
    door_red,map=other Door:,map=other,requires=red";

/// The messages on a level, and the warnings on its rules.
fn messages(level: &str, rules: &str) -> (Vec<String>, String) {
    let files = [("level.tmx", level), ("other.tmx", &map("hero . exit")), ("keydoor.toml", rules)];
    let files: BTreeMap<PathBuf, Vec<u8>> =
        files.into_iter().map(|(name, text)| (name.into(), text.into())).collect();
    let loader = Loader::new(files, LoadOptions::default());
    let budget = &mut Budget::new();
    let messages = match loader.open("level.tmx".as_ref()).pick(None, budget) {
        Ok(case) => case.check(&[], &[], budget).findings().map(|finding| finding.message().into()).collect(),
        Err(error) => vec![format!("refused: {error}. {}", error.cause().remedy().unwrap_or_default())],
    };
    (messages, loader.warnings().iter().map(ToString::to_string).collect())
}

#[test]
fn each_suggested_rule_parses_matches_and_settles_its_message() {
    let things: Vec<&str> = THINGS.split_whitespace().collect();
    let mut sorts = BTreeSet::new();
    let mut faults = BTreeMap::new();
    for seed in 0..3000 {
        let rng = &mut rand_pcg::Pcg64::seed_from_u64(seed);
        let width = rng.random_range(4..7);
        let mut cells: Vec<&str> =
            (0..width * rng.random_range(1..3)).map(|_| *things.choose(rng).unwrap()).collect();
        for (thing, share) in [("exit", 0.7), ("hero", 0.85)] {
            let at = rng.random_range(0..cells.len());
            cells[at] = if rng.random_bool(share) { thing } else { "." };
        }
        let rows = cells.chunks(width).map(|row| row.join(" ")).collect::<Vec<_>>().join(" / ");
        let level = map(&rows);
        for message in messages(&level, "").0 {
            let Some((words, rules)) = message.split_once('\n') else { continue };
            let sort: String = words.split('"').step_by(2).collect::<String>().replace(char::is_numeric, "");
            // An error lists rules of which any one will do.
            let choices =
                if words.starts_with("refused") { rules.split("\n# ").collect() } else { vec![rules] };
            for rules in choices {
                let rules = rules.find("[[rule]]").map_or(rules, |first| &rules[first..]);
                let (after, warnings) = messages(&level, rules);
                let is_unsettled = |later: &String| *later == message || later.starts_with("refused");
                if warnings.contains("matches nothing") || after.iter().any(is_unsettled) {
                    faults
                        .entry(sort.clone())
                        .or_insert(format!("{rows}\n{message}\n{after:?} {warnings}\n"));
                }
            }
            sorts.insert(sort);
        }
    }
    assert!(faults.is_empty(), "{}", Vec::from_iter(faults.into_values()).join("\n"));
    assert!(sorts.len() >= 30, "{sorts:#?}");
}

#[test]
fn no_start_lists_the_likeliest_things_and_a_cell() {
    let err = Folder::with(&[("a.tmx", &map("vase Knight . . exit"))]).run("check a.tmx", "").err;
    let place = |words: &str| err.find(words).unwrap_or_else(|| panic!("{words}: {err}"));
    assert!(place("label = \"Knight\"") < place("label = \"vase\""));
    assert!(place("label = \"vase\"") < place("at = [0, 2], file = \"a.tmx\""));
}

#[test]
fn init_puts_decisions_first_folds_the_rest_and_writes_only_plain_text() {
    let many: String = (0..300).map(|number| format!("prop{number}x,size={number} ")).collect();
    let tiles = r#"<tileset firstgid="1"><tile id="0"><image source="Wall1.png"/></tile></tileset>
        <layer name="Top" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    let level =
        map(&format!("a&#x202E;b&#x200F;&#x85;,c=&#x2067;&#10; Knight {many}exit")).replace("</map>", tiles);
    let folder = Folder::with(&[("a.tmx", &level)]);
    assert_eq!(folder.run("check --init a.tmx", "").code, 0);
    let rules = folder.read("keydoor.toml");
    assert!(
        rules.lines().count() < 100
            && rules.chars().all(|letter| letter == '\n' || matches!(letter, ' '..='~')),
        "{rules}"
    );
    assert!(rules.contains("\"Wall*.png\" } }\n# is = \"wall\""), "{rules}");
    assert!(rules.find("\"Knight\"") < rules.find("prop0x"), "{rules}");
    assert!(keydoor::Rules::parse(rules).is_ok());
}
