//! Running the binary in a folder of its own.

use std::{
    fs,
    io::{Cursor, Write},
    path::PathBuf,
    process::{Child, Command, Output, Stdio},
    thread,
    time::{Duration, Instant},
};

use serde_json::{Value, json};
use tempfile::TempDir;
use tripole_core::{Alg, Metric, Scrambler};
use tripole_formats::record::{Reader, Record};

/// The binary under test.
pub const BINARY: &str = env!("CARGO_BIN_EXE_tripole");

/// The tables that all tests share.
pub const TABLES: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/tables");

/// A temporary folder in which commands run.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    /// A folder with a copy of each file in the folder `stored`.
    pub fn with_copies(stored: &str) -> Folder {
        let folder = Folder::new();
        for file in
            fs::read_dir(stored).unwrap().map(Result::unwrap).filter(|it| it.path().is_file())
        {
            fs::copy(file.path(), folder.0.path().join(file.file_name())).unwrap();
        }
        folder
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).env("TRIPOLE_TABLES", TABLES);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// `tripole` with `words` as its arguments and pipes for its streams, ready for more.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.program(BINARY);
        command.args(words.split_whitespace());
        command
    }

    /// Runs `tripole` to its end.
    pub fn run(&self, words: &str) -> Ran {
        self.command(words).output().unwrap().into()
    }

    /// Runs `tripole` to its end with `input` on a pipe.
    pub fn pipe(&self, input: &str, words: &str) -> Ran {
        let mut child = self.command(words).spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        thread::scope(|scope| {
            // A command that refuses its job may never read this.
            scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
            child.wait_with_output().unwrap().into()
        })
    }

    /// Runs a shell script, in which `"$0"` is `tripole`.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        self.program("sh").args(["-c", script, BINARY]).output().unwrap().into()
    }

    /// Starts `tripole`, sends it `input`, and leaves the pipe open.
    pub fn start(&self, input: &str, words: &str) -> Child {
        let mut child = self.command(words).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(input.as_bytes()).unwrap();
        child
    }

    /// Waits for a file to have at least `lines` lines.
    pub fn wait_for_lines(&self, name: &str, lines: usize) {
        let start = Instant::now();
        let ends = |bytes: Vec<u8>| bytes.iter().filter(|&&byte| byte == b'\n').count();
        while fs::read(self.path(name)).map_or(0, ends) < lines {
            assert!(start.elapsed() < Duration::from_secs(300), "{name} never had {lines} lines");
            thread::sleep(Duration::from_millis(5));
        }
    }
}

/// What a finished command did.
#[derive(Debug)]
pub struct Ran {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Ran {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Ran {
    /// Checks the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, Some(code), "{}", self.stderr);
        self
    }

    /// Checks that standard error has `words`.
    #[track_caller]
    pub fn says(self, words: &str) -> Ran {
        assert!(self.stderr.contains(words), "no {words:?} in:\n{}", self.stderr);
        self
    }
}

/// Lines of seeded scrambles of up to four face turns, which any engine solves at once.
pub fn easy_scrambles(count: usize) -> String {
    let mut scrambler = Scrambler::new(7);
    let scramble = |n| format!("{}\n", Alg::from_iter(scrambler.moves(Metric::Htm, 1 + n % 4)));
    (0..count).map(scramble).collect()
}

/// The records of jsonl, csv or tsv results, without the fields that vary from run to run.
pub fn records(results: &str) -> Vec<Record> {
    let reader = Reader::new("results", Cursor::new(results.to_owned())).unwrap();
    reader.map(|record| Record { nodes: None, seconds: None, ..record.unwrap() }).collect()
}

/// The objects of jsonl results, without the fields that vary from run to run.
pub fn objects(results: &str) -> Vec<Value> {
    let steady = |line: &str| {
        let mut record: Value = serde_json::from_str(line).unwrap();
        record.as_object_mut().unwrap().retain(|name, _| name != "nodes" && name != "seconds");
        record
    };
    results.lines().map(steady).collect()
}

/// What the script of a report's `page` is given.
pub fn page_data(page: &str) -> Value {
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// A csTimer backup with sessions of these names, scramble types and scrambles.
pub fn backup(sessions: &[(&str, &str, &[&str])]) -> String {
    let (mut backup, mut settings) = (json!({}), json!({}));
    for (number, (name, kind, scrambles)) in (1..).zip(sessions) {
        let solve = |scramble| json!([[0, 12_000], scramble, "", 1_740_823_200]);
        backup[format!("session{number}")] = scrambles.iter().map(solve).collect();
        settings[number.to_string()] = json!({"name": name, "opt": {"scrType": kind}});
    }
    backup["properties"] = json!({"sessionData": settings.to_string()});
    backup.to_string()
}

/// A puzzle of `count` pieces in a ring, which `A` turns by one and `B` swaps two pairs of.
pub fn ring(count: usize) -> String {
    let home = Vec::from_iter(0..count);
    let turned = Vec::from_iter((1..count).chain([0]));
    let swapped = Vec::from_iter([3, 2, 1, 0].into_iter().chain(4..count));
    json!({
        "name": "ring",
        "orbits": [{"orbitName": "O", "numPieces": count, "numOrientations": 1}],
        "defaultPattern": {"O": {"pieces": home}},
        "moves": {"A": {"O": {"permutation": turned}}, "B": {"O": {"permutation": swapped}}},
    })
    .to_string()
}
