//! `judge` and `stress` against programs that misbehave.
#![cfg(all(feature = "cli", unix))]

#[allow(dead_code, reason = "each test program uses a part")]
#[path = "support/command.rs"]
mod command;

use command::{Folder, Ran, run_in};

/// In `script`, `$0` is keydoor itself, a right solver.
fn stress(folder: &Folder, options: &str, script: &str) -> Ran {
    let start = ["stress", "--format", "boj1194"].into_iter().chain(options.split(' '));
    run_in(
        folder.0.path(),
        &start.chain(["--", "sh", "-c", script, env!("CARGO_BIN_EXE_keydoor")]).collect::<Vec<_>>(),
        "",
    )
}

fn verdict(options: &str, script: &str) -> serde_json::Value {
    stress(&Folder::with(&[]), &format!("--json {options}"), script).json().remove(0)
}

#[test]
fn a_right_program_is_accepted_whatever_its_trailing_blanks() {
    let ran = stress(&Folder::with(&[]), "--runs 30 --timeout 60", r#"printf '%s \r\n\n' "$("$0" solve)""#);
    assert_eq!((ran.code, ran.out.as_str()), (0, "AC: no failure in 30 runs (seed 1)\n"));
}

#[test]
fn a_wrong_answer_is_shrunk_shown_and_saved_without_overwriting() {
    let folder = Folder::with(&[]);
    let ignores_doors = r#"echo note >&2; tr A-F . | "$0" solve"#;
    std::fs::create_dir(folder.0.path().join("test")).unwrap();
    std::fs::write(folder.0.path().join("test/stress-wa-1.out"), "mine").unwrap();
    let ran = stress(&folder, "--threads 1", ignores_doors);
    assert_eq!(ran.code, 1);
    for words in [
        "WA: ",
        "Input:\n1 3\n0A1\n",
        "Expected:\n-1\n",
        "Actual:\n2\n",
        "Standard error:\nnote\n",
        "no key a",
        "--seed 1 --runs 2000",
    ] {
        assert!(ran.out.contains(words), "{words}\n{}", ran.out);
    }
    assert_eq!(
        ["1.out", "2.in", "2.out"].map(|name| folder.read(&format!("test/stress-wa-{name}"))),
        ["mine", "1 3\n0A1\n", "-1\n"]
    );
    assert_eq!(stress(&folder, "--threads 4", ignores_doors).out, ran.out);
}

#[test]
fn each_way_to_fail_has_its_verdict() {
    assert_eq!(verdict("--runs 9", "exit 7")["verdict"], "RE");
    assert_eq!(verdict("--runs 9", "kill -KILL $$")["verdict"], "RE");
    assert_eq!(verdict("--runs 9", "yes")["verdict"], "OLE");
    assert_eq!(verdict("--timeout 0.2", "sleep 60")["verdict"], "TLE");
    assert!(
        stress(&Folder::with(&[]), "--runs 9", "true").out.contains("must read the maze from standard input")
    );
    assert_eq!(command::run("stress --format boj1194 -- ./no-such-program", "").code, 2);
}

#[test]
fn a_slow_case_does_not_end_the_search_for_a_wrong_answer() {
    let result = verdict(
        "--timeout 1",
        r#"maze=$(cat); case $maze in *'#'*) sleep 60;; esac; echo "$maze" | tr A-F . | "$0" solve"#,
    );
    assert_eq!(result["verdict"], "WA");
    assert!(result["slow"]["input"].as_str().unwrap().contains('#'));
}

#[cfg(target_os = "linux")]
#[test]
fn children_left_behind_are_ended() {
    let folder = Folder::with(&[]);
    assert_eq!(stress(&folder, "--runs 4", r#"sleep 60 & echo $! >> children; "$0" solve"#).code, 0);
    let is_alive = |child: &str| {
        std::fs::read_to_string(format!("/proc/{child}/stat")).is_ok_and(|stat| stat.contains("(sleep) S"))
    };
    let children = folder.read("children");
    assert_eq!((children.lines().count(), children.lines().any(is_alive)), (4, false));
}

/// In `script`, `$0` is keydoor itself, a right solver.
fn judge(folder: &Folder, options: &str, script: &str) -> (i32, serde_json::Value) {
    let start = ["judge", "--json"].into_iter().chain(options.split(' '));
    let words: Vec<_> = start.chain(["--", "sh", "-c", script, env!("CARGO_BIN_EXE_keydoor")]).collect();
    let ran = run_in(folder.0.path(), &words, "");
    (ran.code, ran.json().remove(0))
}

#[test]
fn the_judge_accepts_with_figures_and_fails_with_a_label() {
    let folder = Folder::with(&[]);
    let (code, result) = judge(&folder, "--format luogu4011", r#""$0" solve"#);
    assert_eq!((code, &result["verdict"], &result["tests"]), (0, &"AC".into(), &100.into()));
    assert!(result["seconds"].is_number() && result["megabytes"].as_f64() > Some(0.0));
    let (code, result) = judge(&folder, "--format boj1194", r#"tr A-F . | "$0" solve"#);
    let fields = ["verdict", "test", "input", "expected", "actual", "stderr"]
        .map(|name| result[name].as_str().unwrap());
    assert_eq!(
        (code, fields),
        (1, ["WA", "a maze of 1 x 3 that cannot be solved", "1 3\n0A1\n", "-1\n", "2\n", ""])
    );
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 0);
}

#[test]
fn the_judge_counts_processor_time_and_still_ends_a_program_that_only_waits() {
    let folder = Folder::with(&[]);
    let options = "--format boj1194 --timeout 0.3";
    let (_, result) = judge(&folder, options, "sleep 0.5; echo 7");
    assert_eq!(result["verdict"], "WA");
    for script in ["sleep 60", "(while :; do :; done) & wait"] {
        assert_eq!(judge(&folder, options, script).1["verdict"], "TLE", "{script}");
    }
}

#[test]
fn a_race_between_runs_is_a_warning_and_no_verdict() {
    // The first run fails once another has begun beside it.
    let script = r#"maze=$(cat); if test "$(echo $maze)" = "1 2 1 0 0" && mkdir first; then until test -e second; do sleep 0.01; done; exit 1; fi; touch second; echo "$maze" | "$0" solve"#;
    let (code, result) = judge(&Folder::with(&[]), "--format luogu4011 --threads 2", script);
    assert_eq!((code, &result["verdict"]), (0, &"AC".into()));
    assert!(result["warnings"][0].as_str().unwrap().contains("not when run again alone"));
}

#[test]
fn a_source_is_compiled_and_run_in_a_folder_of_its_own() {
    let right = format!(
        r#"fn main() {{
            std::fs::File::create_new("mine").unwrap();
            std::process::Command::new({:?}).args(["solve", "input.txt"]).status().unwrap();
        }}"#,
        env!("CARGO_BIN_EXE_keydoor")
    );
    let runaway = "fn main() { loop { std::mem::forget(std::hint::black_box(vec![1u8; 1 << 20])); } }";
    let folder =
        Folder::with(&[("4011.rs", &right), ("1194.rs", runaway), ("9328.rs", "fn main() { oops }")]);
    let ran = folder.run("judge 4011.rs", "");
    assert!(
        ran.out.starts_with("AC: passed 100 tests; slowest") && ran.err.contains("luogu4011"),
        "{}",
        ran.out
    );
    assert!(folder.run("stress --runs 3 4011.rs", "").out.starts_with("AC: no failure in 3 runs"));
    assert!(folder.run("judge 1194.rs", "").out.starts_with("MLE: the program took more than 128 MB"));
    let ran = folder.run("judge 9328.rs", "");
    assert!(ran.code == 1 && ran.out.starts_with("CE") && ran.out.contains("9328.rs:1:13"), "{}", ran.out);
}

#[test]
fn what_is_missing_is_named_and_is_no_verdict() {
    let folder = Folder::with(&[("1194.cpp", ""), ("mine.py", ""), ("1194.kt", "")]);
    for (args, words) in [
        ("judge 1194.cpp", "`g++`"),
        ("stress 1194.cpp", "`g++`"),
        ("judge gone/1194.py", "gone/1194.py"),
        ("stress --format boj1194 gone.py", "gone.py"),
        ("stress --format boj1194 -- python3 gone.py", "gone.py"),
        ("judge mine.py", "--format"),
        ("judge 1194.kt", "after `--`"),
        ("judge --split-start 1194.cpp", "aoc2019"),
    ] {
        let output = command::command(folder.0.path())
            .args(args.split(' '))
            .env("PATH", folder.0.path())
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && said.contains(words), "{args}: {said}");
    }
    assert!(!folder.0.path().join("test").exists());
}

#[test]
fn advent_of_code_s_answers_are_looked_for_among_the_numbers_printed() {
    let folder = Folder::with(&[]);
    let first = r#"maze=$(cat); echo "Day 18, part 1: $(echo "$maze" | "$0" solve) (3 ms)""#;
    let both = format!(r#"{first}; echo "$maze" | "$0" solve --split-start"#);
    assert_eq!(judge(&folder, "--format aoc2019", first).1["verdict"], "AC");
    assert_eq!(judge(&folder, "--format aoc2019 --split-start", &both).1["verdict"], "AC");
    let (_, result) = judge(&folder, "--format aoc2019 --split-start", first);
    assert_eq!((&result["verdict"], result["input"].as_str().unwrap().len()), (&"WA".into(), 81 * 82));
}

#[test]
fn a_kattis_package_has_what_its_specification_requires() {
    let folder = Folder::with(&[]);
    assert_eq!(folder.run("gen --format boj1194 --suite moon --layout kattis", "").code, 0);
    for (file, words) in [
        ("problem.yaml", "limits:\n  memory: 128\n"),
        ("domjudge-problem.ini", "timelimit='2'"),
        ("problem_statement/problem.en.tex", "\\texttt{\\#} wall"),
        ("input_validators/validate.py", "sys.exit(42)"),
        ("submissions/accepted/search.cpp", "int main()"),
        ("data/sample/005.in", "a0A1"),
        ("data/sample/005.ans", "4\n"),
        ("data/secret/003.desc", "a door without its key\n"),
    ] {
        assert!(folder.read(&format!("moon/{file}")).contains(words), "{file}");
    }
}
