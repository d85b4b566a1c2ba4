//! The command as a process: closed pipes, streaming, limits and signals.
#![cfg(all(feature = "cli", unix))]

#[allow(dead_code, reason = "each test program uses a part")]
#[path = "support/command.rs"]
mod command;

use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use command::{Folder, run};
use serde_json::json;

#[test]
fn a_closed_pipe_never_turns_a_verdict_into_a_pass() {
    let folder =
        Folder::with(&[("good", "1 2\n01\n"), ("bad", "1 3\n0#1\n"), ("right", "R"), ("invalid", "1 2\n01")]);
    let keydoor = env!("CARGO_BIN_EXE_keydoor");
    for (args, code) in [
        ("check good", 141),
        ("check bad good", 1),
        ("check missing good", 2),
        ("verify good right", 141),
        ("verify bad right", 1),
        ("validate --format boj1194 good", 141),
        ("validate --format boj1194 invalid", 1),
        ("stress --format boj1194 --runs 2 --timeout 60 -- keydoor solve", 141),
        ("stress --format boj1194 --runs 2 --timeout 60 -- false", 1),
        ("solve good bad", 0),
        ("show good", 0),
        ("gen --format grid", 0),
        ("--help", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let words = args.split(' ').map(|word| if word == "keydoor" { keydoor } else { word });
        let output = command::command(folder.0.path()).args(words).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(code), "{args}: {output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn output_that_cannot_be_written_is_an_error() {
    let folder = Folder::with(&[("maze", "@1")]);
    for args in [
        "--help",
        "-V",
        "help gen",
        "solve -h",
        "completions zsh",
        "solve maze",
        "show maze",
        "gen --format grid",
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = command::command(folder.0.path()).args(args.split(' ')).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{args}");
        assert!(
            String::from_utf8_lossy(&output.stderr).contains("cannot write to standard output"),
            "{args}"
        );
    }
}

#[test]
fn a_suite_that_cannot_be_written_leaves_nothing_behind() {
    let folder = Folder::with(&[("submissions", "a file in the way of a folder")]);
    std::fs::create_dir(folder.0.path().join("data")).unwrap();
    for target in [".".into(), format!("new/{}", "n".repeat(300))] {
        assert_eq!(
            folder.run(&format!("gen --format luogu4011 --layout kattis --suite {target}"), "").code,
            2
        );
        assert_eq!(folder.0.path().read_dir().unwrap().count(), 2);
        assert_eq!(folder.0.path().join("data").read_dir().unwrap().count(), 0);
    }
}

#[test]
fn check_prints_the_levels_of_a_file_before_the_file_ends() {
    let folder = Folder::with(&[("last", "@1")]);
    for args in ["check -", "check --threads 2 - last"] {
        let mut child = command::command(folder.0.path()).args(args.split(' ')).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        let stdout = child.stdout.take().unwrap();
        stdin.write_all("1 2\n*X\n".repeat(2000).as_bytes()).unwrap();
        let mut lines = BufReader::new(stdout).lines().map(Result::unwrap);
        assert_eq!(lines.next().unwrap(), "-: beatable, par 1, no softlock");
        drop(stdin);
        assert_eq!(lines.filter(|line| line.starts_with("-, case")).count(), 1999);
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn many_results_behind_a_slow_file_keep_their_order() {
    let slow = "1 2\n*X\n".repeat(20_000);
    let quick = "1 3\n*.X\n".repeat(15_000);
    let folder = Folder::with(&[("slow", &slow), ("quick", &quick)]);
    let answers =
        |threads: u32| folder.run(&format!("solve --json --threads {threads} slow quick quick slow"), "").out;
    assert!(answers(4) == answers(1));
}

/// A map of `side` x `side` tiles, all walls but for the first row.
fn large_map(side: usize) -> String {
    let tiles = "0,".repeat(side) + &"1,".repeat(side * (side - 1));
    format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="1" tileheight="1"><tileset firstgid="1"/>
        <layer name="Walls" width="{side}" height="{side}"><data encoding="csv">{tiles}</data></layer>
        <objectgroup><object type="Hero"/><object type="Exit" x="5"/></objectgroup></map>"#
    )
}

#[test]
fn the_limits_cover_reading() {
    let folder = Folder::with(&[("map.tmx", &large_map(2048))]);
    for (args, code, words) in [
        ("solve --memory-limit 32M", 3, "stopped by the memory limit while reading"),
        ("check --memory-limit 32M", 2, "too large for the memory limit"),
        ("check --init --memory-limit 32M", 2, "too large for the memory limit"),
        ("show --memory-limit 32M", 2, "too large for the memory limit"),
        ("solve --time-limit 0", 3, "stopped by the time limit while reading"),
        ("check --time-limit 0", 3, "stopped by the time limit while reading"),
        ("show --time-limit 0", 3, "stopped by the time limit"),
    ] {
        let ran = folder.run(&format!("{args} map.tmx"), "");
        assert!(ran.code == code && ran.err.contains(words), "{args}: {} {}", ran.code, ran.err);
    }
    let unread = &folder.run("check --json --time-limit 0 map.tmx", "").json()[0];
    assert_eq!(
        [&unread["beatable"], &unread["has_softlock"], &unread["complete"]],
        [&json!(null), &json!(null), &json!(false)]
    );
}

/// The system itself refuses all memory past the limit, so an allocation that no budget counted would abort.
#[cfg(target_os = "linux")]
fn run_within(megabytes: usize, folder: &Folder, args: &str) -> std::process::Output {
    let script = format!("ulimit -d {} && exec \"$0\" {args} --memory-limit {megabytes}M", megabytes << 10);
    let mut shell = Command::new("sh");
    shell.current_dir(folder.0.path()).args(["-c", &script, env!("CARGO_BIN_EXE_keydoor")]).output().unwrap()
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_report_and_its_picture_stay_within_the_memory_limit() {
    let maze = format!("@{}", &format!("{}\n", "$".repeat(1024)).repeat(2048)[1..]);
    let folder = Folder::with(&[("maze", &maze)]);
    let solved = run_within(56, &folder, "solve --goal loot --json maze");
    assert_eq!(solved.status.code(), Some(0));
    assert_eq!(solved.stdout.iter().filter(|&&byte| byte == b'[').count(), 1024 * 2048);
    assert_eq!(run_within(56, &folder, "show --goal loot maze").status.code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn reading_stays_within_the_memory_limit() {
    let objects = format!(r#"{{"a": [{}1]}}"#, r#"{"b":1},"#.repeat(400_000));
    let folder = Folder::with(&[("map.tmx", &large_map(2048)), ("objects", &objects)]);
    for (file, megabytes, code) in
        [("map.tmx", 16, 3), ("map.tmx", 32, 3), ("map.tmx", 64, 3), ("map.tmx", 160, 0), ("objects", 64, 3)]
    {
        let output = run_within(megabytes, &folder, &format!("solve {file}"));
        assert_eq!(output.status.code(), Some(code), "{file}, {megabytes}");
    }
}

#[test]
fn a_file_that_needs_more_than_its_thread_s_share_is_read_alone() {
    let folder = Folder::with(&[("map.tmx", &large_map(700))]);
    let ran = folder.run("solve --memory-limit 32M --threads 8 map.tmx map.tmx map.tmx", "");
    assert_eq!((ran.code, ran.out.as_str()), (0, "5\n5\n5\n"), "{}", ran.err);
}

#[test]
fn ctrl_c_ends_a_reading_that_waits_for_a_pipe() {
    use std::os::unix::process::ExitStatusExt;

    // A job in the background ignores the signal, and so would its children. A handler is not inherited.
    signal_hook::flag::register_conditional_default(
        signal_hook::consts::SIGINT,
        std::sync::Arc::new(true.into()),
    )
    .unwrap();
    let mut child = command::command(".".as_ref()).arg("solve").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(&vec![b'\n'; 4 << 20]).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
fn sizes_are_binary_and_a_garbled_one_is_refused() {
    let code = |size: &str| run(&format!("solve --memory-limit {size}"), "@1").code;
    assert_eq!(["1M", "1024k", "0.5GiB", "512mb", "1048576"].map(code), [0; 5]);
    assert_eq!(["4GIIIBBB", "1000K", "much"].map(code), [2; 3]);
}

#[test]
fn the_command_s_messages_name_its_flags() {
    assert!(run("solve", "Input\na.@A1").err.contains("use `--format grid`"));
    let ran = run("solve --spend z,a", "@aA1");
    assert_eq!(
        (ran.code, ran.err.as_str()),
        (0, "warning: `--spend` names \"z\", which is no kind of any maze that was read\n")
    );
}
