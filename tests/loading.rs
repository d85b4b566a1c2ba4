//! The library as a front uses it: any file in, reports out, within a budget.
#![cfg(feature = "reports")]

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::ControlFlow;
use std::path::PathBuf;

use keydoor::{
    Budget, Case, Code, FileError, Form, Format, LoadOptions, Loader, ParseErrorKind, Setting, SolveReport,
    View,
};
use serde_json::{json, to_value};

fn loader(files: &[(&str, &str)], change: impl FnOnce(&mut LoadOptions)) -> Loader {
    let files: BTreeMap<PathBuf, Vec<u8>> =
        files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    let mut options = LoadOptions::default();
    change(&mut options);
    Loader::new(files, options)
}

fn first(loader: &Loader, path: &str) -> Result<Case, FileError> {
    loader.open(path.as_ref()).pick(None, &mut Budget::new())
}

fn answer(case: Result<Case, FileError>) -> Result<String, ParseErrorKind> {
    case.map(|case| case.solve(&mut Budget::new()).to_string()).map_err(|error| error.cause().kind())
}

fn under_rules(grid: &str, rules: Option<&str>) -> Result<Case, FileError> {
    let files: Vec<_> =
        rules.map(|rules| ("keydoor.toml", rules)).into_iter().chain([("grid", grid)]).collect();
    first(&loader(&files, |_| {}), "grid")
}

fn example(name: &str) -> String {
    std::fs::read_to_string(format!("examples/levels/{name}")).unwrap()
}

const A_RULE: &str = "[[rule]]\nmatch = { char = '~' }\nis = 'wall'";

#[test]
fn a_rules_file_that_says_nothing_of_cells_changes_no_reading() {
    let grids = [
        "Input\na.@A1",
        "Title\n@.1",
        "Sample Input 1\n@.1",
        "예제 입력\n@.1",
        "Level-1\n@.1",
        "```\n@ . 1\n```",
        "~~~\n@.1\n~~~",
        "@.1\n..",
        "@. .1",
        "ab?c\n@...1",
        "#?###\n@...1",
        "\u{FEFF} @.1 \r\n\r\n...\u{1A}",
        "",
    ];
    for grid in grids {
        for rules in ["", "# nothing\nallow = ['unused-key']"] {
            let place = |case: Result<Case, FileError>| case.err().and_then(|error| error.cause().place());
            assert_eq!(answer(under_rules(grid, Some(rules))), answer(under_rules(grid, None)), "{grid}");
            assert_eq!(place(under_rules(grid, Some(rules))), place(under_rules(grid, None)), "{grid}");
        }
    }
    assert_eq!(answer(under_rules(grids[0], Some(""))), Err(ParseErrorKind::Ambiguous));
}

#[test]
fn under_a_rule_or_a_spend_a_first_line_that_can_be_a_row_is_one() {
    for rules in [A_RULE, "spend = ['z']", "spend = []"] {
        assert_eq!(answer(under_rules("Input\na.@A1", Some(rules))).unwrap(), "4");
        assert_eq!(answer(under_rules("Level 1:\na.@A1", Some(rules))).unwrap(), "6");
        assert_eq!(answer(under_rules("wood\na.@A1", Some(rules))), Err(ParseErrorKind::Layout));
    }
    let named = loader(&[("keydoor.toml", ""), ("grid", "Input\na.@A1")], |options| {
        options.format = Some(Format::Grid)
    });
    assert_eq!(answer(first(&named, "grid")).unwrap(), "4");
}

/// Gives one byte at a time, and must not be asked again after its end, as a terminal would then wait.
struct Drip(Option<std::vec::IntoIter<u8>>);

impl Read for Drip {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let Some(byte) = self.0.as_mut().unwrap().next() else {
            self.0 = None;
            return Ok(0);
        };
        buffer[0] = byte;
        Ok(1)
    }
}

#[test]
fn the_format_does_not_depend_on_how_the_bytes_arrive() {
    let texts = [
        (example("sound.ldtk"), "ldtk"),
        (" \n".repeat(9000) + &example("sound.ldtk"), "ldtk"),
        (example("sound.tmx"), "tiled"),
        ("1 2\n01\n".into(), "boj1194"),
        ("@1".into(), "grid"),
    ];
    for (text, format) in texts {
        let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.clone().into_bytes(), format!("\u{FEFF}{text}").into_bytes(), utf16] {
            for rules in [None, Some("rules".into())] {
                let loader = loader(&[("rules", "")], |options| options.rules = rules);
                let case =
                    loader.stream("-", Drip(Some(bytes.clone().into_iter()))).pick(None, &mut Budget::new());
                assert_eq!(case.unwrap().format_name(), format);
            }
        }
    }
}

#[test]
fn other_encodings_are_refused_with_the_remedy() {
    let unmarked = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for bytes in [unmarked("@.1"), unmarked(&example("sound.tmx")), b"@.a\xA0\n@.1".into()] {
        let error = loader(&[], |_| {}).stream("-", &bytes[..]).pick(None, &mut Budget::new()).unwrap_err();
        assert!(error.cause().remedy().unwrap().contains("UTF-8"), "{error}");
    }
}

#[test]
fn side_files_and_the_project_come_from_the_caller() {
    let map = r#"<map orientation="orthogonal" width="3" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" source="../sets/a.tsx"/><layer width="3" height="1"><data encoding="csv">0,1,0</data></layer>
        <objectgroup><object type="Hero"/><object type="Exit" x="2"/></objectgroup></map>"#;
    let project = r#"{"propertyTypes": [{"name": "Rock", "members": [{"name": "solid", "value": true}]}]}"#;
    let set = r#"<tileset><tile id="0" type="Rock"/></tileset>"#;
    let files = [
        ("game/maps/a.tmx", map),
        ("game/sets/a.tsx", set),
        ("a.tiled-project", project),
        ("game/.git/HEAD", ""),
    ];
    let solved = |count: usize| answer(first(&loader(&files[..count], |_| {}), "game/maps/a.tmx"));
    assert_eq!(
        [1, 2, 3, 4].map(solved),
        [Err(ParseErrorKind::Io), Ok("2".into()), Ok("-1".into()), Ok("2".into())]
    );
}

#[test]
fn spending_is_spelled_as_in_the_rules_file_and_warns_only_of_a_kind_that_no_maze_has() {
    let level = example("softlocked.tmx");
    for name in ["Key_small", "small", "SMALL", "smallKey"] {
        let names = vec![name.into(), "z".into(), "a".into(), "silver".into(), "*".into()];
        let one = loader(&[("level", &level)], |options| options.spend = names[..1].into());
        let report = first(&one, "level").unwrap().check(&[], &[], &mut Budget::new());
        assert_eq!((report.report().has_softlock(), one.warnings()), (Some(true), vec![]));

        let all = loader(&[("level", &level), ("grid", "@aA1")], |options| options.spend = names);
        assert!(first(&all, "level").is_ok() && first(&all, "grid").is_ok());
        let warnings: Vec<_> = all.warnings().into_iter().map(|notice| notice.message).collect();
        assert!(
            matches!(&warnings[..], [z, silver] if z.contains("\"z\"") && silver.contains("\"silver\"")),
            "{warnings:?}"
        );
    }
}

#[test]
fn messages_name_no_flag_unless_the_front_spells_one() {
    let files = [
        ("title", "Input\na.@A1"),
        ("keys", "@aA"),
        ("no-start.tmx", &example("sound.tmx").replace("Player", "Dog")),
    ];
    let said = |spelling: Option<fn(Setting) -> String>| {
        let loader = loader(&files, |options| options.spelling = spelling.unwrap_or(options.spelling));
        let remedy = |name| first(&loader, name).unwrap_err().cause().remedy().unwrap().to_owned();
        let report = first(&loader, "keys").unwrap().check(&[], &[], &mut Budget::new());
        format!("{} {} {report}", remedy("title"), remedy("no-start.tmx"))
    };
    assert!(!said(None).contains("--"), "{}", said(None));
    let spelled = said(Some(|setting| format!("<{setting:?}>")));
    for setting in ["<GridFormat>", "<StarterRules>", "<LootGoal>", "<Spend>"] {
        assert!(spelled.contains(setting), "{spelled}");
    }
}

#[test]
fn reports_are_typed_and_serialise() {
    let loader = loader(&[("m", "b@.1"), ("bad", "1 3\n0?1")], |_| {});
    let budget = &mut Budget::new();
    let case = first(&loader, "m").unwrap();
    let solved = to_value(case.solve(budget)).unwrap();
    assert_eq!((&solved["answer"], &solved["route"]), (&json!(2), &json!([{"from": [0, 1], "moves": "RR"}])));
    assert_eq!(case.verify("route", solved.to_string()).unwrap().moves(), Ok(2));
    assert!(case.verify("route", "U").unwrap().moves().is_err());
    assert_eq!(case.verify("route", "R\n Rx").unwrap_err().cause().place(), Some((2, 3)));

    let unused = [Code::UnusedKey];
    let mut weigh = |allow: &[Code], deny: &[Code]| {
        let report = case.check(allow, deny, budget);
        assert_eq!(to_value(&report).unwrap()["has_softlock"], false);
        (report.findings().count(), report.has_error())
    };
    assert_eq!(
        [weigh(&[], &[]), weigh(&unused, &[]), weigh(&unused, &unused)],
        [(1, false), (0, false), (1, true)]
    );

    let error = to_value(first(&loader, "bad").unwrap_err()).unwrap();
    assert_eq!([&error["status"], &error["line"], &error["column"]], [&json!("error"), &json!(2), &json!(2)]);
    assert!(case.figure(View::Route, budget).unwrap().draw(Form::Svg, budget).unwrap().starts_with(b"<svg"));
}

#[test]
fn a_softlock_figure_searches_no_more_than_a_check() {
    let maze = keydoor::Generator::new(Format::Grid, 1).size(1200, 1200).keys(4).generate().unwrap().text();
    let case = first(&loader(&[("m", &maze)], |_| {}), "m").unwrap();
    let polls = |work: &dyn Fn(&mut Budget)| {
        let mut count = 0;
        work(&mut Budget::new().observer(|_| {
            count += 1;
            ControlFlow::Continue(())
        }));
        count
    };
    assert!(polls(&|budget| drop(case.solve(budget))) > 0, "the maze is too easy to tell");
    let figure =
        |budget: &mut Budget| assert!(case.clone().softlock_figure(budget).unwrap().notice().is_some());
    assert_eq!(polls(&figure), polls(&|budget| drop(case.check(&[], &[], budget))));
}

/// For each way in which a file can be large: the files, of which `level` is the one to read.
fn large_levels() -> Vec<Vec<(&'static str, String)>> {
    let map = |side: usize, body: &str| {
        format!(
            r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="1" tileheight="1">{body}
            <objectgroup><object type="Hero"/></objectgroup></map>"#
        )
    };
    let csv = format!(
        r#"<layer width="1000" height="1000"><data encoding="csv">{}</data></layer>"#,
        "0,".repeat(1_000_000)
    );
    let zipped = {
        use base64::Engine;
        let mut packed = Vec::new();
        flate2::read::ZlibEncoder::new(&vec![0; 4_000_000][..], Default::default())
            .read_to_end(&mut packed)
            .unwrap();
        let data = base64::engine::general_purpose::STANDARD.encode(packed);
        format!(
            r#"<layer width="1000" height="1000"><data encoding="base64" compression="zlib">{data}</data></layer>"#
        )
    };
    let objects = format!("<objectgroup>{}</objectgroup>", "<object x='1'/>".repeat(10_000));
    let tiles = format!("<tileset>{}</tileset>", "<tile id='1'/>".repeat(10_000));
    let padded = example("sound.ldtk").replacen('{', &format!("{{\"a\":[{}0],", "0,".repeat(100_000)), 1);
    let rows =
        |count: usize| format!("@{}\n", ".".repeat(999)) + &format!("{}\n", ".".repeat(1000)).repeat(count);
    vec![
        vec![("level", map(1000, &csv))],
        vec![("level", map(1000, &zipped))],
        vec![("level", map(2, &objects))],
        vec![(
            "level",
            map(2000, r#"<objectgroup><object type="Wall" x="1" width="900" height="900"/></objectgroup>"#),
        )],
        vec![("level", map(2, r#"<tileset firstgid="1" source="set"/>"#)), ("set", tiles)],
        vec![("level", padded)],
        vec![("level", rows(2000))],
        vec![("level", rows(500)), ("keydoor.toml", A_RULE.into())],
    ]
}

#[test]
fn the_budget_stops_every_reader() {
    for (index, files) in large_levels().iter().enumerate() {
        let files: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_str())).collect();
        let loader = loader(&files, |_| {});
        let read = |mut budget: Budget| loader.open("level".as_ref()).pick(None, &mut budget).err();
        let lacking = read(Budget::new().memory(2 << 20)).unwrap();
        let stopped = read(Budget::new().observer(|_| ControlFlow::Break(()))).unwrap();
        assert_eq!(
            [lacking.cause().kind(), stopped.cause().kind()],
            [ParseErrorKind::Memory, ParseErrorKind::Stopped],
            "{index}"
        );
        assert_eq!(SolveReport::of_stopped_reading(&stopped).unwrap().status(), "stopped");
        assert_eq!(read(Budget::new().memory(64 << 20)), None, "{index}");
    }
}

#[test]
fn the_observer_stops_an_endless_stream() {
    for byte in [b'\n', b' ', b'.'] {
        let budget = &mut Budget::new().observer(|_| ControlFlow::Break(()));
        let error = loader(&[], |_| {}).stream("-", std::io::repeat(byte)).pick(None, budget).unwrap_err();
        assert_eq!(error.cause().kind(), ParseErrorKind::Stopped);
    }
}
