//! The readers of levels and rules. The input is a level, its rules, and the file that it refers to, parted by `\x01`.
#![no_main]

use std::ops::ControlFlow;

use keydoor::{Budget, LevelReader, Rules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.split(|&byte| byte == 1);
    let [level, rules, other] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let rules = Rules::parse(rules).unwrap_or_default();
    let mut reader = LevelReader::new(&rules).loader(|_| Ok(other.into()));
    if other.starts_with(b"{") {
        reader = reader.tiled_project("project");
    }
    if let Ok(starter) = reader.starter_rules(level, "") {
        Rules::parse(starter).unwrap();
    }
    for level in reader.read(level).into_iter().flatten().flatten() {
        if level.maze().height() * level.maze().width() < 1000 {
            keydoor::check(level.maze(), &mut Budget::new().observer(|_| ControlFlow::Break(())));
        }
    }
});
