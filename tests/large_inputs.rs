//! Large and extreme inputs: the work of reading grows as they do, and the budget sees all of it.
#![cfg(feature = "reports")]

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::PathBuf;

use base64::Engine;
use keydoor::{
    Action, Budget, Case, Cell, Direction, FileError, Kind, Leg, LoadOptions, Loader, Lock, MazeBuilder,
    ParseErrorKind, Route, Rules,
};
use serde_json::{Value, json};

fn loader(level: &str, rules: &str) -> Loader {
    let files = [("level", level), ("keydoor.toml", rules)].into_iter().filter(|(_, text)| !text.is_empty());
    let files: BTreeMap<PathBuf, Vec<u8>> = files.map(|(path, text)| (path.into(), text.into())).collect();
    Loader::new(files, LoadOptions::default())
}

fn read(level: &str, rules: &str, budget: &mut Budget) -> Result<Case, FileError> {
    loader(level, rules).open("level".as_ref()).pick(None, budget)
}

fn observer_calls(work: impl FnOnce(&mut Budget)) -> usize {
    let mut calls = 0;
    work(&mut Budget::new().observer(|_| {
        calls += 1;
        ControlFlow::Continue(())
    }));
    calls
}

fn stopping() -> Budget<'static> {
    Budget::new().observer(|_| ControlFlow::Break(()))
}

/// One row, with the start in its first cell.
fn map(width: usize, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="1" tilewidth="1" tileheight="1">{body}
        <objectgroup><object type="Hero"/></objectgroup></map>"#
    )
}

fn each(count: usize, text: impl Fn(usize) -> String) -> String {
    (1..=count).map(text).collect()
}

fn labelled_objects(count: usize) -> String {
    let object = |x| {
        format!(
            r#"<object name="t{x}" x="{x}"><properties><property name="n" value="{x}"/></properties></object>"#
        )
    };
    map(count + 1, &format!("<objectgroup>{}</objectgroup>", each(count, object)))
}

fn treasure_rule(matcher: String) -> String {
    format!("[[rule]]\nmatch = {{ {matcher} }}\nis = 'treasure'\n")
}

fn world(count: usize) -> String {
    let layers = json!([{"__type": "Entities", "__gridSize": 1, "entityInstances": []}]);
    let level = |x| json!({"identifier": format!("L{x}"), "worldX": x, "pxWid": 1, "pxHei": 1, "layerInstances": layers});
    json!({"jsonVersion": "1", "worldLayout": "Free", "levels": (0..=count).map(level).collect::<Value>()})
        .to_string()
}

/// Levels of one row and their rules, which make a treasure of every cell after the start.
fn levels_with_many_rules(count: usize) -> Vec<(String, String)> {
    let rules = |matcher: fn(usize) -> String| each(count, |x| treasure_rule(matcher(x)));
    let start = "[[rule]]\nmatch = { level = 'L0', at = [0, 0] }\nis = 'start'\n";
    vec![
        (format!("@{}", ".".repeat(count)), rules(|x| format!("at = [0, {x}]"))),
        (labelled_objects(count), rules(|x| format!("at = [0, {x}]"))),
        (labelled_objects(count), rules(|x| format!("label = 'T{x}'"))),
        (labelled_objects(count), rules(|x| format!("label = 't*', property = {{ N = {x}.0 }}"))),
        (
            labelled_objects(count),
            treasure_rule(format!("label = [{}]", each(count, |x| format!("'t{x}',")))),
        ),
        (world(count), rules(|x| format!("level = 'L{x}', at = [0, 0]")) + start),
    ]
}

#[test]
fn ten_times_the_rules_and_things_take_ten_times_the_work() {
    let calls = |count: usize| {
        levels_with_many_rules(count).into_iter().map(move |(level, rules)| {
            observer_calls(|budget| {
                let case = read(&level, &rules, budget).unwrap();
                assert!((1..=count).all(|x| case.maze().get((0, x)) == Some(Cell::Treasure)));
            })
        })
    };
    for (index, (few, many)) in calls(300).zip(calls(3000)).enumerate() {
        assert!(few > 0 && many < 14 * few, "{index}: {few}, {many}");
    }
}

#[test]
fn ten_times_the_labels_take_ten_times_the_work_to_list() {
    let calls = |count: usize| {
        let loader = loader(&labelled_objects(count), "");
        observer_calls(|budget| {
            let first = loader.open("level".as_ref()).starter_rules("", budget).unwrap();
            assert_eq!(first.matches("label = \"t").count(), 50, "the rest are folded");
            assert_eq!(loader.open("level".as_ref()).starter_rules(&first, budget).unwrap(), first);
        })
    };
    assert!(calls(3000) < 14 * calls(300));
}

#[test]
fn the_first_rule_wins_whichever_field_it_is_found_by() {
    let matchers = [
        "label = 't1'",
        "label = 't?'",
        "property = { n = 1 }",
        "at = [0, 1]",
        "file = 'LEVEL', label = '?1'",
    ];
    for first in matchers {
        let walls: String =
            matchers.map(|other| format!("[[rule]]\nmatch = {{ {other} }}\nis = 'wall'\n")).concat();
        let case = read(&labelled_objects(1), &(treasure_rule(first.into()) + &walls), &mut Budget::new());
        assert_eq!(case.unwrap().maze().get((0, 1)), Some(Cell::Treasure), "{first}");
    }
}

#[test]
fn a_long_rules_file_keeps_its_line_numbers() {
    let rules = each(3000, |x| treasure_rule(format!("label = 't{x}'")));
    let error = Rules::parse(rules.clone() + "[[rule]]\nmatch = { gid = 1 }\nis = 'nothing'").unwrap_err();
    assert_eq!(error.place(), Some((9003, 6)));
    let loader = loader(&labelled_objects(2999), &rules);
    assert!(loader.open("level".as_ref()).pick(None, &mut Budget::new()).is_ok());
    let warnings: Vec<_> = loader.warnings().into_iter().map(|notice| notice.message).collect();
    assert_eq!(warnings, ["the rule at line 8998 of the rules file matches nothing"]);
}

fn packed_layer(compression: &str, data: &[u8]) -> String {
    let data = base64::engine::general_purpose::STANDARD.encode(data);
    let data = format!(r#"<data encoding="base64" compression="{compression}">{data}</data>"#);
    map(4, &format!(r#"<layer width="4" height="1">{data}</layer>"#))
}

#[test]
fn zstd_stops_at_the_layer_s_size_whatever_its_window() {
    let header_of_128_mb = [0x28, 0xB5, 0x2F, 0xFD, 0, 17 << 3];
    let zeros = |count: u32, is_last: bool| (count << 3 | 2 | u32::from(is_last)).to_le_bytes();
    let sound = [&header_of_128_mb[..], &zeros(16, true)].concat();
    assert!(read(&packed_layer("zstd", &sound), "", &mut Budget::new().memory(1 << 20)).is_ok());
    // It has no last block, so a decoder that went on would call it invalid.
    let endless = [&header_of_128_mb[..], &zeros(128 << 10, false).repeat(100)].concat();
    let error = read(&packed_layer("zstd", &endless), "", &mut Budget::new()).unwrap_err();
    assert!(error.to_string().contains("inflates past"), "{error}");
}

#[test]
fn the_observer_stops_a_short_file_that_means_much_work() {
    let empty_blocks = [&[0x78, 0x9C][..], &[0x02, 0x08, 0x20, 0x80, 0x00].repeat(10_000)].concat();
    for level in [packed_layer("zlib", &empty_blocks), "100000 1 1\n0\n0\n".into()] {
        assert_eq!(read(&level, "", &mut stopping()).unwrap_err().cause().kind(), ParseErrorKind::Stopped);
    }
}

#[test]
fn the_observer_stops_the_way_to_a_late_case() {
    let loader = loader(&"1 2\n*X\n".repeat(200_000), "");
    let error = loader.open("level".as_ref()).pick(Some(200_000), &mut stopping()).unwrap_err();
    assert_eq!(error.cause().kind(), ParseErrorKind::Stopped);
}

#[test]
fn a_maze_s_side_tables_count_against_the_search() {
    let level = format!("@a{}", "1".repeat(20_000));
    let status = |lock: &str| {
        let rules = format!("[[rule]]\nmatch = {{ char = '1' }}\nis = 'exit'\n{lock}");
        let case = read(&level, &rules, &mut Budget::new()).unwrap();
        case.solve(&mut Budget::new().memory(1 << 20)).status()
    };
    assert_eq!([status(""), status("kind = 'a'")], ["solved", "stopped"]);
}

#[test]
fn a_count_of_keys_is_read_up_to_its_limit() {
    let par = |on_key: u32, on_door: u32| {
        let counted = |class: &str, x: usize, count: u32| {
            format!(
                r#"<object type="{class}" x="{x}"><properties><property name="count" value="{count}"/></properties></object>"#
            )
        };
        let objects =
            counted("Key", 1, on_key) + &counted("Door", 2, on_door) + r#"<object type="Exit" x="3"/>"#;
        let budget = &mut Budget::new();
        let case = read(&map(4, &format!("<objectgroup>{objects}</objectgroup>")), "", budget);
        case.map(|case| case.solve(budget).to_string()).map_err(|error| error.cause().kind())
    };
    assert_eq!(par(5000, 5000).unwrap(), "3");
    assert_eq!(par(5000, 5001).unwrap(), "-1");
    assert_eq!(par(1, u32::MAX).unwrap(), "-1");
    assert_eq!(par((1 << 22) + 1, 1), Err(ParseErrorKind::Limit));
}

/// With a look at every walker for each leg or each key, this would take minutes.
#[test]
fn walkers_who_wait_on_locked_exits_get_out_with_the_last_key() {
    let count = 50_000;
    let gem = Kind::new(0).unwrap();
    let mut builder = MazeBuilder::new(3, count);
    for column in 0..count {
        builder.start((0, column)).set((1, column), Cell::Key(gem));
        builder.add_locked_exit((2, column), Lock::every_key(gem), false);
    }
    let route: Route = (0..count).map(|column| Leg::new((0, column), vec![Direction::Down; 2])).collect();
    let events = builder.build().unwrap().replay(&route).unwrap();
    let out = events.iter().filter(|event| event.action == Action::ExitReached);
    let last_move = route.moves();
    let expected = (0..count).map(|walker| (walker, last_move - u64::from(walker < count - 1)));
    assert!(out.map(|event| (event.walker, event.moves)).eq(expected));
}
