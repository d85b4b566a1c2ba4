//! `stress` against programs that misbehave.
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
    let (folder, ignores_doors) = (Folder::with(&[]), r#"echo note >&2; tr A-F . | "$0" solve"#);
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
