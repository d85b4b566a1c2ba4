//! The languages, as a table.

use std::ffi::OsString;
use std::path::Path;

use keydoor::Language;
use keydoor::message;

use crate::failure::Failure;

/// In a command, `{tool}` is the first of the tools that is installed, `{folder}` is where the program is built,
/// `{sources}` are its files, `{entry}` is its script or main class, and `{heap}` is the memory limit in MB.
pub struct Toolchain {
    pub name: &'static str,
    pub endings: &'static [&'static str],
    pub language: Language,
    pub tools: &'static [&'static str],
    /// Arguments that make the tool print its own path. A launcher such as pyenv's would slow every run.
    pub locate: &'static [&'static str],
    pub compile: &'static str,
    /// What `{dialect}` stands for, each tried in turn, as a judge lets one choose among them.
    pub dialects: &'static [&'static str],
    /// What makes the compiler check each access to memory, if it can.
    pub sanitizers: &'static str,
    pub run: &'static str,
    /// The names, without versions, by which a command is known to be in this language.
    pub interpreters: &'static [&'static str],
    /// The runtime's own code, which all its processes share, and which a judge does not count.
    pub shared_megabytes: u64,
}

const NATIVE: Toolchain = Toolchain {
    name: "",
    endings: &[],
    language: Language::Native,
    tools: &[],
    locate: &[],
    compile: "",
    dialects: &[""],
    sanitizers: "",
    run: "{folder}/program.exe",
    interpreters: &[],
    shared_megabytes: 0,
};

const SANITIZERS: &str =
    "-O0 -g -fsanitize=address,bounds,return -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS";

static TOOLCHAINS: &[Toolchain] = &[
    Toolchain {
        name: "Python",
        endings: &["py"],
        language: Language::Python,
        tools: &["python3", "python", "py"],
        locate: &["-X", "utf8", "-c", "import sys; print(sys.executable)"],
        compile: "{tool} -W ignore -m py_compile {sources}",
        run: "{tool} -X utf8 -W ignore {entry}",
        interpreters: &["python", "pypy", "py"],
        ..NATIVE
    },
    Toolchain {
        name: "C",
        endings: &["c"],
        tools: &["gcc", "clang", "cc"],
        compile: "{tool} -O2 -w {dialect} -DONLINE_JUDGE -DBOJ -o program.exe {sources} -lm",
        dialects: &["-std=gnu11", "-std=gnu2x", "-std=gnu89"],
        sanitizers: SANITIZERS,
        ..NATIVE
    },
    Toolchain {
        name: "C++",
        endings: &["cpp", "cc", "cxx", "c++"],
        tools: &["g++", "clang++", "c++"],
        compile: "{tool} -O2 -w {dialect} -DONLINE_JUDGE -DBOJ -idirafter include -pthread -o program.exe {sources}",
        dialects: &["-std=gnu++17", "-std=gnu++2b", "-std=gnu++11"],
        sanitizers: SANITIZERS,
        ..NATIVE
    },
    Toolchain {
        name: "Java",
        endings: &["java"],
        language: Language::Java,
        tools: &["javac"],
        compile: "{tool} -J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 -nowarn -d . {sources}",
        run: "java -Xss512m -Xms8m -Xmx{heap}m -XX:+UseSerialGC -XX:-UsePerfData -Dfile.encoding=UTF-8 \
              -DONLINE_JUDGE=1 -DBOJ=1 -cp {folder} {entry}",
        interpreters: &["java", "kotlin"],
        shared_megabytes: 24,
        ..NATIVE
    },
    Toolchain {
        name: "JavaScript",
        endings: &["js", "cjs", "mjs"],
        language: Language::JavaScript,
        tools: &["node", "nodejs"],
        locate: &["-p", "process.execPath"],
        compile: "{tool} --check {sources}",
        run: "{tool} --stack-size=65536 --max-old-space-size={heap} {entry}",
        interpreters: &["node", "nodejs", "deno", "bun"],
        shared_megabytes: 32,
        ..NATIVE
    },
    Toolchain {
        name: "Rust",
        endings: &["rs"],
        tools: &["rustc"],
        compile: "{tool} -O -A warnings --edition {dialect} -o program.exe {sources}",
        dialects: &["2021", "2024", "2015"],
        ..NATIVE
    },
    Toolchain {
        name: "Go",
        endings: &["go"],
        tools: &["go"],
        compile: "{tool} build -o program.exe {sources}",
        ..NATIVE
    },
];

pub fn ending_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn of_source(source: &Path) -> Result<&'static Toolchain, Failure> {
    let ending = ending_of(source);
    TOOLCHAINS.iter().find(|toolchain| toolchain.endings.contains(&&*ending)).ok_or_else(|| {
        let known: Vec<String> =
            TOOLCHAINS.iter().map(|toolchain| format!(".{}", toolchain.endings[0])).collect();
        Failure::in_file(source, message!("ending-unknown", endings = known.join(" ")))
            .with_remedy(message!("ending-unknown-remedy"))
    })
}

pub fn of_command(command: &[OsString]) -> Option<&'static Toolchain> {
    let name = Path::new(command.first()?).file_name()?.to_str()?.trim_end_matches(".exe");
    let name = name.trim_end_matches(|character: char| character.is_ascii_digit() || character == '.');
    TOOLCHAINS.iter().find(|toolchain| toolchain.interpreters.contains(&name))
}
