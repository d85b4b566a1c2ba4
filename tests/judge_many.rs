//! `judge` on a folder of programs, on a given input, and in Korean.
#![cfg(all(feature = "cli", unix))]

#[allow(dead_code, reason = "each test program uses a part")]
#[path = "support/command.rs"]
mod command;

use command::Folder;

/// Rust is the one language that is sure to be installed. It solves one row without doors.
const SOLVES_A_ROW: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let row = text.lines().nth(1).unwrap();
    println!("{}", row.find('0').unwrap().abs_diff(row.find('1').unwrap()));
}"#;

fn class() -> Folder {
    let folder = Folder::with(&[("row.txt", "1 3\r\n0.1"), ("notes.txt", "")]);
    let sources = [
        ("1194/=가.rs", SOLVES_A_ROW.to_owned()),
        ("1194/나, 다/main.rs", SOLVES_A_ROW.replace("println!(\"{}", "println!(\"answer: {}")),
        ("1194/broken.rs", "fn main() {".into()),
        ("1194/flood.rs", "fn main() { loop { println!(\"{:999}\", 1) } }".into()),
        ("1194/.hidden/skipped.rs", String::new()),
        ("1194/notes.txt", String::new()),
        ("unknown/a.rs", String::new()),
    ];
    for (name, source) in sources {
        let path = folder.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, source).unwrap();
    }
    folder
}

#[test]
fn each_program_gets_a_line_and_a_row_and_none_stops_another() {
    let folder = class();
    std::os::unix::fs::symlink("gone", folder.0.path().join("1194/link.rs")).unwrap();
    std::fs::copy(folder.0.path().join("1194/=가.rs"), folder.0.path().join("=1194.rs")).unwrap();
    let ran = folder.run("judge --input row.txt --csv marks.csv unknown 1194 =1194.rs", "");
    let lines: Vec<Vec<&str>> = ran
        .out
        .lines()
        .map(|line| line.split("  ").filter(|cell| !cell.is_empty()).map(str::trim).take(2).collect())
        .collect();
    let marks = [
        ["1194/=가.rs", "AC"],
        ["1194/broken.rs", "CE"],
        ["1194/flood.rs", "OLE"],
        ["1194/link.rs", "-"],
        ["1194/나, 다/main.rs", "WA"],
        ["=1194.rs", "AC"],
        ["unknown/a.rs", "-"],
    ];
    assert_eq!((ran.code, &lines[..7]), (2, &marks.map(Vec::from)[..]), "{}", ran.out);
    assert!(ran.out.ends_with("\n7 programs: AC 2, not judged 2, CE 1, OLE 1, WA 1\n"), "{}", ran.out);
    let table = folder.read("marks.csv");
    let rows: Vec<&str> = table.split("\r\n").collect();
    assert_eq!(rows[0], "\u{feff}file,problem,verdict,mistake,seconds,megabytes");
    assert_eq!((rows[2], rows[7]), ("1194/broken.rs,boj1194,CE,,,", "unknown/a.rs,,,,,"));
    assert!(
        rows[5].starts_with("\"1194/나, 다/main.rs\",boj1194,WA,,0.") && rows[6].starts_with("'=1194.rs,"),
        "{table}"
    );
}

#[test]
fn json_has_an_object_for_each_program() {
    let ran = class().run("judge --json --input row.txt unknown 1194/broken.rs", "");
    let [broken, unknown] = &ran.json()[..] else { panic!("{}", ran.out) };
    assert_eq!((&broken["file"], &broken["verdict"]), (&"1194/broken.rs".into(), &"CE".into()));
    assert!(
        unknown["verdict"].is_null()
            && unknown["message"].as_str().unwrap().contains("does not tell the problem")
    );
}

#[test]
fn a_table_never_takes_the_place_of_a_source() {
    let folder = class();
    assert_eq!(folder.run("judge --csv 1194/broken.rs 1194/flood.rs", "").code, 2);
    assert_eq!(folder.read("1194/broken.rs"), "fn main() {");
}

#[test]
fn an_input_that_the_problem_rules_out_is_refused() {
    let folder = Folder::with(&[("two.txt", "1 3\n001\n")]);
    let ran = folder.run("judge --format boj1194 --input two.txt -- true", "");
    assert!(
        ran.code == 2 && ran.out.is_empty() && ran.err.contains("two.txt:2:2: a second start"),
        "{}",
        ran.err
    );
}

#[test]
fn words_follow_the_system_but_json_follows_only_the_flag() {
    let folder = Folder::with(&[
        ("maze.txt", "1 3\n0A1\n"),
        ("late.txt", "2 2 2\n@.\n.^\n"),
        ("short.txt", "1 3\n01\n"),
    ]);
    let printed = |words: &str| {
        let output = command::command(folder.0.path())
            .env("LANGUAGE", "ko_KR")
            .args(words.split(' '))
            .output()
            .unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    assert!(
        printed("show maze.txt")
            .contains("[0, 2]의 출구는 [0, 1]의 문 A 뒤에 있습니다. 열쇠 a가 어디에도 없습니다")
    );
    assert!(printed("solve short.txt").contains("이 행은 2칸인데"));
    assert!(printed("show late.txt").contains("정답은 -1입니다"));
    assert!(printed("check maze.txt").contains("there is no key a"));
    assert!(printed("show --lang en maze.txt").contains("there is no key a"));
    let judge = "judge --format boj1194 --input maze.txt";
    assert!(printed(&format!("{judge} -- echo 2")).starts_with("WA: 틀렸습니다"));
    let label = |flags: &str| {
        let report: serde_json::Value =
            serde_json::from_str(&printed(&format!("{judge} {flags} -- echo 2"))).unwrap();
        report["test"].clone()
    };
    assert_eq!(label("--json"), "a maze of 1 x 2 that can be solved");
    assert_eq!(label("--json --lang ko"), "목표에 닿을 수 있는 1 x 2 미로");
}
