//! `keydoor check`

use std::fmt::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use keydoor::{Code, Finding, Goal, Maze, Notes, Outcome, Report, Rules, Solution};
use serde_json::{Value, json};

use crate::args::{Limits, Reading, files_or_stdin};
use crate::failure::{Failure, Status};
use crate::limits::Halt;
use crate::loaded::Loaded;
use crate::reply::Reply;
use crate::{batch, console, input, interrupt, json, levels, output};

const EXAMPLES: &str = "Examples:
  keydoor check levels/*.tmx
  keydoor check --spend '*' --deny unused-key world.ldtk
  keydoor check --init levels/*.tmx";

/// A report in words lists this many findings of one code, and this many spheres.
const MOST_LISTED: usize = 12;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Options {
    /// Tiled maps, LDtk projects or text mazes; `-` or none for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON object for each level
    #[arg(long)]
    json: bool,
    /// Leave out the findings of this code
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code_parser())]
    allow: Vec<Code>,
    /// Make the findings of this code errors
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = code_parser())]
    deny: Vec<Code>,
    /// Write a starting rules file that lists the labels found: keydoor.toml beside the first file, or --rules
    #[arg(long, conflicts_with_all = ["json", "allow", "deny"])]
    init: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    limits: Limits,
}

fn code_parser() -> impl TypedValueParser<Value = Code> {
    PossibleValuesParser::new(Code::ALL.iter().map(|code| code.name()))
        .try_map(|name| Code::from_name(&name).ok_or("no such code"))
}

pub fn run(options: &Options) -> Result<Status, Failure> {
    let (files, mut status) = (files_or_stdin(&options.files), Status::Done);
    if options.init {
        return init(&files, &options.reading);
    }
    let work = |path: &PathBuf, sharers| {
        let (name, mut reply) = (path.to_string_lossy(), Reply::default());
        for case in input::cases(path, &options.reading, options.limits.memory() / sharers)
            .take_while(|_| !interrupt::is_raised())
        {
            reply.err += &case.notes;
            match case.loaded {
                Ok(loaded) => options.check(&name, case.number, &loaded, sharers, &mut reply),
                Err(failure) => reply.fail(&name, case.number, &failure, options.json),
            }
        }
        reply
    };
    batch::in_order(
        files.iter().take_while(|_| !interrupt::is_raised()),
        || options.limits.threads(),
        work,
        |reply| reply.deliver(&mut status),
    );
    Ok(status)
}

fn init(files: &[PathBuf], reading: &Reading) -> Result<Status, Failure> {
    let (none, mut text) = (Rules::default(), String::new());
    for path in files {
        let bytes = input::read_all(path, "a level", levels::LARGEST_FILE)?;
        text = levels::reader(path, &none, reading)
            .starter_rules(&bytes, &text)
            .map_err(|error| Failure::from(error).in_file(&path.to_string_lossy()))?;
    }
    let target = reading.rules.clone().unwrap_or_else(|| files[0].with_file_name(levels::RULES_FILE));
    output::create_all([(Path::new(&target), text.as_bytes())])?;
    console::tell(&console::note(
        &target.to_string_lossy(),
        "written; edit it, and run `keydoor check` again",
    ));
    Ok(Status::Done)
}

/// A level's report, with the findings that count and whether each is an error.
struct Verdict<'a> {
    maze: &'a Maze,
    report: &'a Report,
    findings: Vec<(&'a Finding, bool)>,
    notes: Notes,
}

impl Options {
    fn check(&self, file: &str, case: usize, loaded: &Loaded, sharers: usize, reply: &mut Reply) {
        let (report, halt) = self.limits.check(file, loaded.maze(), sharers);
        let counts = |code: Code| {
            self.deny.contains(&code) || !(self.allow.contains(&code) || loaded.allowed().contains(&code))
        };
        let weighed = report.findings().iter().filter(|finding| counts(finding.code()));
        let findings = weighed
            .map(|finding| (finding, finding.code().is_error() || self.deny.contains(&finding.code())))
            .collect();
        let verdict = Verdict { maze: loaded.maze(), report: &report, findings, notes: notes(loaded) };
        if !report.is_complete() {
            reply.stop(
                file,
                case,
                &format!("stopped by {}; the report is not complete", Halt::describe(halt)),
            );
        }
        if verdict.findings.iter().any(|finding| finding.1) {
            reply.status = reply.status.max(Status::AtFault);
        }
        let which = loaded
            .name()
            .map(|name| format!(", level {name}"))
            .or((case > 1).then(|| format!(", case {case}")));
        reply.out += &match self.json {
            true => json::line(&verdict.object(file, case, loaded.name())),
            false => verdict.words(&format!("{file}{}", which.unwrap_or_default())),
        };
    }
}

/// How the level was read. No file says whether keys are spent, so that is always stated.
fn notes(loaded: &Loaded) -> Notes {
    let (maze, mut notes) = (loaded.maze(), loaded.notes().cloned().unwrap_or_default());
    if maze.goal() == Goal::Collect {
        notes
            .assumed
            .push("the goal is to collect a key of every kind; `--goal loot` asks for the treasures".into());
    }
    let (spent, kept): (Vec<_>, Vec<_>) = maze.kinds().partition(|&kind| maze.is_spent(kind));
    notes.assumed.extend(match (spent.is_empty(), kept.is_empty()) {
        (true, true) => None,
        (true, false) => {
            Some("keys are kept; if doors use them up, say so with `--spend` or in the rules file".into())
        }
        (false, true) => Some("doors use up their keys".into()),
        (false, false) => Some(format!(
            "doors use up the keys of kind {}, and the rest are kept",
            spent.iter().map(|&kind| maze.kind_name(kind)).collect::<Vec<_>>().join(", ")
        )),
    });
    notes
}

fn severity(is_error: bool) -> &'static str {
    if is_error { "error" } else { "warning" }
}

impl Verdict<'_> {
    fn object(&self, file: &str, case: usize, level: Option<&str>) -> Value {
        let (maze, report, notes) = (self.maze, self.report, &self.notes);
        let sphere = |sphere: &keydoor::Sphere| {
            let keys = sphere
                .keys()
                .iter()
                .map(|&(kind, at)| json!({"kind": maze.kind_name(kind), "at": json::position(at)}));
            json!({"cells": sphere.cells(), "keys": keys.collect::<Value>()})
        };
        let finding = |&(finding, is_error): &(&Finding, bool)| json!({"code": finding.code().name(), "severity": severity(is_error), "at": finding.at().map(json::position), "message": finding.message()});
        json!({
            "file": file,
            "case": case,
            "level": level,
            "goal": maze.goal().to_string(),
            "beatable": report.is_beatable(),
            "par": report.par().and_then(Outcome::answer),
            "route": report.par().and_then(Outcome::best).and_then(Solution::route).map(json::route),
            "spheres": report.spheres().iter().map(sphere).collect::<Value>(),
            "softlock": report.softlock().map(|softlock| json!({"moves": softlock.route().moves(), "route": json::route(softlock.route())})),
            "findings": self.findings.iter().map(finding).collect::<Value>(),
            "complete": report.is_complete(),
            "reading": {"taken_as": notes.taken_as, "assumed": notes.assumed, "not_understood": notes.not_understood, "warnings": notes.warnings},
        })
    }

    fn headline(&self) -> String {
        let par = match self.report.par() {
            Some(Outcome::Solved(best)) => format!(", par {}", best.answer()),
            Some(stopped @ Outcome::Stopped(known)) => {
                format!(
                    ", par not proven (at least {}{})",
                    known.bound(),
                    stopped.best().map(|best| format!(", at most {}", best.answer())).unwrap_or_default()
                )
            }
            _ => String::new(),
        };
        let softlock = match self.report.has_softlock() {
            Some(true) => "but a player can get stuck",
            Some(false) => "no softlock",
            None => "softlocks not ruled out",
        };
        match self.report.is_beatable() {
            Some(true) if self.maze.goal() == Goal::Loot => {
                format!("every treasure can be taken, {softlock}")
            }
            Some(true) => format!("beatable{par}, {softlock}"),
            Some(false) => "not beatable".into(),
            None => "not decided".into(),
        }
    }

    fn words(&self, name: &str) -> String {
        let mut lines = vec![format!("{name}: {}", self.headline())];
        for same in self.findings.chunk_by(|a, b| a.0.code() == b.0.code()) {
            for &(finding, is_error) in same.iter().take(MOST_LISTED) {
                let at = finding.at().map(|at| format!(" at {at}")).unwrap_or_default();
                lines.push(format!(
                    "  {}[{}]{at}: {}",
                    severity(is_error),
                    finding.code(),
                    finding.message()
                ));
            }
            lines.extend((same.len() > MOST_LISTED).then(|| {
                format!("  and {} more of {}; `--json` lists all", same.len() - MOST_LISTED, same[0].0.code())
            }));
        }
        let mut section = |label: &str, items: &mut dyn Iterator<Item = String>| {
            lines.extend(
                items
                    .enumerate()
                    .map(|(index, item)| format!("  {:<10}{item}", if index == 0 { label } else { "" })),
            );
        };
        let stuck = self.report.softlock().map(keydoor::Softlock::route);
        section("stuck by", &mut stuck.iter().flat_map(|route| route.legs()).map(short_leg));
        let best = self.report.par().and_then(Outcome::best).and_then(Solution::route);
        section("route", &mut best.iter().flat_map(|route| route.legs()).map(short_leg));
        let sphere = |(number, sphere): (usize, &keydoor::Sphere)| {
            let keys = sphere
                .keys()
                .iter()
                .take(MOST_LISTED)
                .map(|&(kind, at)| format!(", {} at {at}", self.maze.kind_name(kind)));
            format!(
                "{number}: {} cell{}{}{}",
                sphere.cells(),
                if sphere.cells() == 1 { "" } else { "s" },
                keys.collect::<String>(),
                if sphere.keys().len() > MOST_LISTED { ", ..." } else { "" }
            )
        };
        section("spheres", &mut self.report.spheres().iter().enumerate().take(64).map(sphere));
        section("read as", &mut self.notes.taken_as.iter().cloned());
        section("assumed", &mut self.notes.assumed.iter().cloned());
        let unknown = &self.notes.not_understood;
        section(
            "unknown",
            &mut (!unknown.is_empty()).then(|| format!("{} (read as floor)", unknown.join(", "))).into_iter(),
        );
        lines.iter().fold(String::new(), |mut text, line| {
            let _ = writeln!(text, "{}", console::printable(line));
            text
        })
    }
}

fn short_leg(leg: &keydoor::Leg) -> String {
    let text = leg.to_string();
    if text.len() > 400 {
        format!("{}... (`--json` has all {} moves)", &text[..400], leg.moves().len())
    } else {
        text
    }
}
