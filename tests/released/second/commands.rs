//! The formats, commands, flags and JSON fields that were added.

use std::fmt::Write;

use insta::assert_snapshot;

use super::{FINDINGS, transcript};
use crate::command::run_in;
use crate::transcript::Transcript;

const MAZES: [(&str, &str); 4] = [
    ("boj4991", "4 2\n*.o*\nxx.x\n3 1\nox*\n0 0\n"),
    ("boj17244", "6 3\n######\n#XSE.#\n######\n"),
    ("programmers159993", "[\"SOEOL\",\"XXXXO\"]\n"),
    ("luogu4011", "1 3 1\n1\n1 2 1 3 1\n1\n1 2 1\n"),
];

/// An editor's level of one row, with these objects from the left.
fn level(classes: &[&str]) -> String {
    let object = |(x, class)| format!(r#"<object id="{}" type="{class}" x="{x}" y="0"/>"#, x + 1);
    format!(
        r#"<map orientation="orthogonal" width="{}" height="1" tilewidth="1" tileheight="1">
        <objectgroup>{}</objectgroup></map>"#,
        classes.len(),
        classes.iter().enumerate().map(object).collect::<String>()
    )
}

#[test]
fn formats() {
    let mut run = transcript(&MAZES);
    for (format, _) in MAZES {
        run.output(&format!("solve {format}"));
        run.json(&format!("solve --json --format {format} {format}"));
        run.code(&format!("validate --format {format} {format}"));
    }
    run.output("solve --format POJ2688 boj4991");
    assert_snapshot!(run.text);
}

#[test]
fn check() {
    let mut run = transcript(&[
        ("spent", "A.@aA1\n"),
        ("goalless.tmx", &level(&["Player", "Lamp"])),
        ("unknown.tmx", &level(&["Player", "Boulder", "Exit"])),
        ("kept.tmx", &level(&["Door", "Player", "Key", "Door", "Exit"])),
    ]);
    for args in ["--spend a spent", "goalless.tmx", "unknown.tmx", "kept.tmx"] {
        run.json(&format!("check --json {args}"));
    }
    for code in FINDINGS {
        run.code(&format!("check --allow no-goal --deny {code} unknown.tmx"));
        run.code(&format!("check --deny {code} kept.tmx"));
    }
    run.code("check --allow no-goal,uncertain goalless.tmx");
    run.code("check --init unknown.tmx kept.tmx");
    assert_snapshot!(run.text);
}

/// Records the FNV-1a hash of standard output.
fn record_hash(run: &mut Transcript, args: &str) {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    let hash = run.code(args).out.bytes().fold(0xCBF2_9CE4_8422_2325, step);
    writeln!(run.text, "{hash:016x}").unwrap();
}

#[test]
fn seeds() {
    let mut run = transcript(&[]);
    for (format, _) in MAZES {
        run.output(&format!("gen --format {format} --seed 7 --size 5x9"));
        for options in ["rooms --loops 2", "open --unsolvable", "chain", "corridors --cases 2"] {
            record_hash(&mut run, &format!("gen --format {format} --seed 3 --style {options}"));
        }
    }
    record_hash(&mut run, "gen --format grid --size 21 --keys 8 --style quadrants");
    record_hash(&mut run, "gen --format aoc2019 --seed 2 --size 31");
    run.code("gen --format luogu4011 --suite plain --layout plain");
    run.code("gen --format luogu4011 --suite kattis --layout kattis");
    run.code("gen --format luogu4011 --layout kattis");
    assert_snapshot!(run.text);
    assert!(!run.folder.read("plain/001.out").is_empty());
    assert!(run.folder.read("kattis/problem.yaml").contains("name:"));
}

#[test]
fn judge() {
    const MEASURED: [&str; 3] = ["tests", "seconds", "megabytes"];
    const FAILURE: [&str; 4] = ["input", "expected", "actual", "stderr"];
    let mut run = transcript(&[("4011.rs", "fn main() { oops }")]);
    // The programs under test are keydoor's own commands, which every system can run.
    let mut judge = |args: &str, unstable: &[&str]| {
        let program = |word| if word == "keydoor" { env!("CARGO_BIN_EXE_keydoor") } else { word };
        let ran = run_in(run.folder.0.path(), &args.split(' ').map(program).collect::<Vec<_>>(), "");
        writeln!(run.text, "$ keydoor {args}\nexit {}", ran.code).unwrap();
        run.objects(&ran, "judge", unstable);
    };
    let options = "--json --format luogu4011 --timeout 60 --memory 1G --threads 1";
    let failure = [&MEASURED[..], &FAILURE].concat();
    judge(&format!("judge {options} -- keydoor solve --format luogu4011"), &MEASURED);
    judge(&format!("judge {options} -- keydoor --version"), &failure);
    judge(
        &format!("judge {options} --save found -- keydoor solve missing"),
        &[&failure[..], &["saved"]].concat(),
    );
    judge("judge --json 4011.rs", &[&MEASURED[..], &["stderr"]].concat());
    judge("stress --json --memory 512 4011.rs", &["stderr"]);
    for args in
        ["judge", "judge missing1194.py", "judge --split-start 4011.rs", "judge --format grid -- none"]
    {
        run.code(args);
    }
    assert_snapshot!(run.text);
    assert!(!run.folder.read("found/stress-re-1.out").is_empty());
}

#[test]
fn routes_saved_as_json_are_replayed() {
    let solved = r#"{"file":"-","case":1,"format":"grid","goal":"escape","status":"stopped","answer":3,"output":"?","lower_bound":2,"route":[{"from":[0,2],"moves":"RRR"}]}"#;
    let checked = r#"{"file":"-","case":1,"level":null,"goal":"escape","beatable":true,"par":3,"route":[{"from":[0,2],"moves":"RRR"}],"spheres":[],"has_softlock":true,"softlock":{"moves":4,"route":[{"from":[0,2],"moves":"RLLL"}],"shortest":true},"findings":[],"complete":true}"#;
    let run = transcript(&[("maze", "A.@aA1\n")]);
    for route in [solved, checked] {
        assert_eq!(run.folder.run("verify --spend a maze -", route).out, "3\n");
    }
}
