//! Each public item that was added, with its signature and its traits. Most of this passes by compiling.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use keydoor::{
    Action, Budget, Case, Cases, CheckReport, Code, Ending, FailedTest, Figure, FileError, Files, Finding,
    Form, Format, Goal, Job, Kind, Language, LevelReader, LoadOptions, Loader, Lock, Maze, MazeBuilder,
    MazeError, Notes, Notice, Obstacle, Outcome, ParseError, ParseErrorKind, Position, Problem, Puzzle,
    Report, RouteError, Rules, Run, RunLimits, Setting, Softlock, SolveReport, StopReason, Stress,
    StressReport, Style, SuiteTest, SwitchMode, Trials, Verdict, VerifyReport, View,
};
use serde::Serialize;

implement!([Send] Cases<'static>);
implement!([Send + Sync] Loader);
implement!([Send + Debug] Stress);
implement!([Send + Sync + Unpin + Clone + Debug + 'static]
    Case, CheckReport, Ending, FailedTest, Figure, FileError, Form, Job, Language, LoadOptions, Lock, Notice,
    Problem, Run, RunLimits, Setting, SolveReport, StressReport, SuiteTest, SwitchMode, Verdict, VerifyReport);
implement!([Eq] Ending, FailedTest, FileError, Lock, Notice, Run, StressReport, SuiteTest, VerifyReport);
implement!([Copy + Eq] Form, Language, Problem, RunLimits, Setting, SwitchMode, Verdict);
implement!([Hash] Language, Lock, Problem, Setting, SwitchMode, Verdict);
implement!([Default] LoadOptions, SwitchMode);
implement!([Display]
    CheckReport, Notice, Problem, Setting, SolveReport, StressReport, Style, Verdict, VerifyReport, View);
implement!([Serialize] CheckReport, FileError, SolveReport, StressReport);
implement!([Error] FileError);
implement!([From<Format>] Problem);
implement!([From<StopReason>] ParseError);
implement!([Files] BTreeMap<PathBuf, Vec<u8>>);

type Spelling = fn(Setting) -> String;
type Loaded<T> = Result<T, FileError>;
type Runner = fn(&Job) -> Run;

signatures! {
    keydoor::printable => fn(&str) -> Cow<'_, str>;
    Goal::ALL => &[Goal];
    Style::ALL => &[Style];
    View::ALL => &[View];
    Format::alias => fn(Format) -> Option<&'static str>;
    Setting::flag => Spelling;
    Softlock::is_shortest => fn(&Softlock) -> bool;
    Trials::SUITE => usize;
    Trials::label => fn(&Trials, usize) -> String;
    ParseError::spelled => fn(ParseError, Spelling) -> ParseError;
    ParseError::stop_reason => fn(&ParseError) -> Option<StopReason>;
    Rules::FILE_NAME => &str;
    Rules::denied => fn(&Rules) -> &[Code];
    LevelReader::file_name => fn(LevelReader<'static>, String) -> LevelReader<'static>;
    LevelReader::ldtk_project => fn(LevelReader<'static>, &'static str) -> LevelReader<'static>;

    Lock::keys => fn(Kind, u32) -> Lock;
    Lock::every_key => fn(Kind) -> Lock;
    Lock::while_off => fn(Kind) -> Lock;
    Lock::and => fn(Lock, Lock) -> Lock;
    MazeBuilder::add_door::<Position> => fn(&mut MazeBuilder, Lock, Vec<Position>) -> &mut MazeBuilder;
    MazeBuilder::add_exit => fn(&mut MazeBuilder, Position) -> &mut MazeBuilder;
    MazeBuilder::add_locked_exit => fn(&mut MazeBuilder, (usize, usize), Lock, bool) -> &mut MazeBuilder;
    MazeBuilder::add_key => for<'a> fn(&'a mut MazeBuilder, Position, Kind, &[Kind]) -> &'a mut MazeBuilder;
    MazeBuilder::add_treasure => fn(&mut MazeBuilder, Position) -> &mut MazeBuilder;
    MazeBuilder::add_switch => fn(&mut MazeBuilder, Position, Kind, SwitchMode) -> &mut MazeBuilder;
    MazeBuilder::wall_between => fn(&mut MazeBuilder, Position, (usize, usize)) -> &mut MazeBuilder;
    MazeBuilder::door_between => fn(&mut MazeBuilder, Position, Position, Lock) -> &mut MazeBuilder;

    Loader::new => fn(BTreeMap<PathBuf, Vec<u8>>, LoadOptions) -> Loader;
    Loader::open => for<'a> fn(&'a Loader, &'a Path) -> Cases<'a>;
    Loader::stream => fn(&'static Loader, &str, io::Stdin) -> Cases<'static>;
    Loader::warnings => fn(&Loader) -> Vec<Notice>;
    Cases::read => fn(&mut Cases<'static>, &mut Budget) -> Option<Loaded<Case>>;
    Cases::pick => fn(&mut Cases<'static>, Option<usize>, &mut Budget) -> Loaded<Case>;
    Cases::take_notices => fn(&mut Cases<'static>) -> Vec<Notice>;
    Cases::starter_rules => fn(Cases<'static>, &str, &mut Budget) -> Loaded<String>;
    FileError::new => fn(&str, usize, ParseError) -> FileError;
    FileError::unreadable => fn(&Path, io::Error) -> FileError;
    FileError::file => fn(&FileError) -> &str;
    FileError::faulty_file => fn(&FileError) -> &str;
    FileError::case => fn(&FileError) -> usize;
    FileError::cause => fn(&FileError) -> &ParseError;

    Case::file => fn(&Case) -> &str;
    Case::number => fn(&Case) -> usize;
    Case::spelled => fn(Case, Spelling) -> Case;
    Case::maze => fn(&Case) -> &Maze;
    Case::level_name => fn(&Case) -> Option<&str>;
    Case::format_name => fn(&Case) -> &'static str;
    Case::puzzle => fn(&Case) -> Option<&Puzzle>;
    Case::solve => fn(&Case, &mut Budget) -> SolveReport;
    Case::solve_for_answer => fn(&Case, &mut Budget) -> SolveReport;
    Case::is_solvable => fn(&Case, &mut Budget) -> Option<bool>;
    Case::check => fn(&Case, &[Code], &[Code], &mut Budget) -> CheckReport;
    Case::verify => fn(&Case, &str, Vec<u8>) -> Loaded<VerifyReport>;
    Case::figure => fn(Case, View, &mut Budget) -> Loaded<Figure>;
    Case::softlock_figure => fn(Case, &mut Budget) -> Loaded<Figure>;

    SolveReport::of_stopped_reading => fn(&FileError) -> Option<SolveReport>;
    SolveReport::outcome => fn(&SolveReport) -> &Outcome;
    SolveReport::status => fn(&SolveReport) -> &'static str;
    SolveReport::bound => fn(&SolveReport) -> Option<u64>;
    SolveReport::stop_summary => fn(&SolveReport) -> Option<String>;
    CheckReport::of_stopped_reading => fn(&FileError) -> Option<CheckReport>;
    CheckReport::report => fn(&CheckReport) -> &Report;
    CheckReport::notes => fn(&CheckReport) -> &Notes;
    CheckReport::is_error => fn(&CheckReport, &Finding) -> bool;
    CheckReport::has_error => fn(&CheckReport) -> bool;
    VerifyReport::moves => fn(&VerifyReport) -> Result<u64, &RouteError>;

    Figure::new => fn(Case, Outcome, View) -> Figure;
    Figure::of_check => fn(Case, &Report, &mut Budget) -> Figure;
    Figure::subject => fn(&Figure) -> String;
    Figure::restore => fn(Case, &str, View) -> Option<Figure>;
    Figure::titled => fn(Figure, &'static str) -> Figure;
    Figure::notice => fn(&Figure) -> Option<&Notice>;
    Figure::stop_summary => fn(&Figure) -> Option<String>;
    Figure::is_complete => fn(&Figure) -> bool;
    Figure::draw => fn(&Figure, Form, &mut Budget) -> Loaded<Vec<u8>>;
    Form::from_extension => fn(&str) -> Option<Form>;

    Problem::from_name => fn(&str) -> Option<Problem>;
    Problem::from_path => fn(&Path) -> Option<Problem>;
    Problem::with_split_start => fn(Problem) -> Option<Problem>;
    Problem::format => fn(Problem) -> Format;
    Problem::limits => fn(Problem, Language) -> RunLimits;
    Problem::function => fn(Problem) -> Option<&'static str>;
    Problem::usual_runs => fn(Problem) -> usize;
    Problem::calls => fn(Problem, &str) -> bool;
    Problem::wrap => fn(Problem, Language, &str) -> Option<String>;
    Problem::suite => fn(Problem, u64) -> Vec<SuiteTest>;
    Problem::kattis_package => fn(Problem, u64) -> Vec<(String, String)>;
    RunLimits::timeout => fn(Duration) -> RunLimits;
    Run::new => fn(Ending, &'static str, Duration) -> Run;
    Job::input => fn(&Job) -> &str;
    Job::timeout => fn(&Job) -> Duration;
    Job::limits => fn(&Job) -> RunLimits;
    Job::output_limit => fn(&Job) -> usize;
    Stress::new => fn(Format, u64, usize, Duration) -> Stress;
    Stress::within => fn(Problem, u64, usize, RunLimits) -> Stress;
    Stress::judge => fn(Problem, RunLimits) -> Stress;
    Stress::is_searching => fn(&Stress) -> bool;
    Stress::needs => fn(&Stress, &Job) -> bool;
    Stress::next_job => fn(&mut Stress) -> Option<Job>;
    Stress::record => fn(&mut Stress, Job, Run);
    Stress::runs => fn(&Stress) -> (usize, usize);
    Stress::progress => fn(&Stress) -> String;
    Stress::finish => fn(Stress, Runner) -> StressReport;
    Stress::compile_error => fn(Stress, String) -> StressReport;
    Stress::report => fn(Stress) -> StressReport;
    StressReport::verdict => fn(&StressReport) -> Verdict;
    StressReport::terminal => fn(&StressReport, Option<usize>, bool) -> String;
}

/// Each field is public, and has this type.
macro_rules! fields {
    ($($owner:ty { $($field:ident: $type:ty),+ })+) => {
        $($(const _: fn(&mut $owner) -> &mut $type = |owner| &mut owner.$field;)+)+
    };
}

fields! {
    Notes { unread: Vec<String> }
    Notice { is_warning: bool, file: Option<String>, message: String }
    LoadOptions {
        format: Option<Format>, goal: Option<Goal>, split_start: bool, rules: Option<PathBuf>,
        level: Option<String>, spend: Vec<String>, spelling: Spelling
    }
    RunLimits { time: Duration, is_cpu_time: bool, memory: Option<u64> }
    Run { ending: Ending, output: String, errors: String, time: Duration, memory: Option<u64> }
    SuiteTest { label: String, input: String, expected: String }
    FailedTest {
        verdict: Verdict, number: usize, label: String, needs_large_input: bool, input: String,
        expected: String, run: Run, saved: Option<PathBuf>
    }
    StressReport {
        format: Format, problem: Problem, limits: RunLimits, seed: u64, runs: usize, most_time: Duration,
        most_memory: Option<u64>, is_complete: bool, failures: Vec<FailedTest>, compile_error: Option<String>,
        warnings: Vec<String>, repeat: Option<String>
    }
}

const _: fn(Kind, Position) = |kind, at| {
    use Setting as S;
    let _ = [Action::KeysDropped(kind), Action::SwitchedOff(kind)];
    let _ = [Obstacle::ShutDoor(kind), Obstacle::LockedExit(kind)];
    let _ = [MazeError::SharedCell(at), MazeError::NotNeighbours(at, at)];
    let _ = [ParseErrorKind::Stopped, ParseErrorKind::Unsuitable];
    let _ = [SwitchMode::On, SwitchMode::Off, SwitchMode::Toggle];
    let _ = [Language::Native, Language::Java, Language::JavaScript, Language::Python];
    let _ = [Ending::Finished, Ending::Failed(String::new()), Ending::TimedOut];
    let _ = [Ending::OutOfMemory, Ending::Flooded, Ending::Cancelled];
    let _ = [S::Format, S::GridFormat, S::Level, S::Case, S::Spend, S::LootGoal];
    let _ = [S::StarterRules, S::Json, S::Route, S::Layers, S::Goal];
};

fn names<T: ToString>(values: impl IntoIterator<Item = T>) -> String {
    values.into_iter().map(|value| value.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn names_stay() {
    use {Format::*, Style::*, Verdict::*};
    let formats = [Boj4991, Boj17244, Programmers159993, Luogu4011];
    assert_eq!(names(formats), "boj4991 boj17244 programmers159993 luogu4011");
    assert!(formats.iter().all(|format| Format::ALL.contains(format)));

    let codes = [Code::NoGoal, Code::Uncertain, Code::SoftlockIfSpent];
    assert_eq!(codes.map(Code::name), super::FINDINGS);
    assert_eq!(codes.map(Code::is_error), [true, false, false]);

    assert_eq!(names([Corridors, Rooms, Open, Chain, Quadrants]), "corridors rooms open chain quadrants");
    assert_eq!(names([View::Route, View::Layers, View::Spheres]), "route layers spheres");
    assert_eq!(names([Accepted, WrongAnswer, RuntimeError, CompileError]), "AC WA RE CE");
    assert_eq!(names([TimeLimitExceeded, OutputLimitExceeded, MemoryLimitExceeded]), "TLE OLE MLE");

    let forms: Vec<Form> = Form::extensions().filter_map(Form::from_extension).collect();
    assert!([Form::Svg, Form::Png, Form::Gif, Form::Html].iter().all(|form| forms.contains(form)));
}

/// Has only the methods that the trait required.
struct OneMaze;

impl Files for OneMaze {
    fn open(&self, _: &Path) -> io::Result<Box<dyn Read + Send + '_>> {
        Ok(Box::new("a@A1b".as_bytes()))
    }

    fn is_file(&self, path: &Path) -> bool {
        path == "maze"
    }

    fn list(&self, _: &Path) -> Vec<String> {
        Vec::new()
    }
}

#[test]
fn a_file_is_loaded_reported_on_and_drawn() {
    let budget = &mut Budget::new();
    let loader = Loader::new(OneMaze, LoadOptions::default());
    let case = loader.open("maze".as_ref()).pick(None, budget).unwrap();
    assert_eq!(OneMaze.resolve("a".as_ref()), Path::new("a"));
    assert_eq!(case.solve(budget).to_string(), "4");
    assert_eq!(case.verify("route", "LRRR").unwrap().moves(), Ok(4));
    let report = case.check(&[], &[Code::UnusedKey], budget);
    assert!(report.findings().clone().any(|finding| report.is_error(finding)));
    let figure = case.figure(View::Route, budget).unwrap();
    assert!(!figure.draw(Form::Terminal { columns: None, has_colour: false }, budget).unwrap().is_empty());
}
