//! Runs `arena` in a folder of its own, and reads what it leaves there.

use std::{
    collections::BTreeMap,
    fs,
    path::PathBuf,
    process::{Command, Output},
    thread,
    time::{Duration, Instant},
};

use serde_json::Value;
use tempfile::TempDir;

use crate::mock;

pub(crate) struct Arena(TempDir);

impl Arena {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&fs::read(self.path(name)).unwrap()).into_owned()
    }

    /// Waits until the file `name` holds something.
    pub(crate) fn wait_for(&self, name: &str) {
        let started = Instant::now();
        while !fs::metadata(self.path(name)).is_ok_and(|file| file.len() > 0) {
            assert!(started.elapsed() < Duration::from_secs(120), "{name} never came");
            thread::sleep(Duration::from_millis(5));
        }
    }

    /// The words of `line` as arguments, with `--out out` after them. `MOCK` is the mock engine,
    /// and `~` a space within a word.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arena"));
        let word =
            |word: &str| if word == "MOCK" { mock::command() } else { word.replace('~', " ") };
        command.args(line.split_whitespace().map(word)).args(["--out", "out"]);
        command.current_dir(self.0.path()).env(mock::VARIABLE, "0");
        command
    }

    /// Runs a command that must succeed, and returns its standard output and error.
    pub(crate) fn run(&self, line: &str) -> (String, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(status.success(), "{line}: {stderr}");
        (stdout, stderr)
    }

    /// Runs a command that must fail with one line that contains `expected`.
    pub(crate) fn refuses(&self, line: &str, expected: &str) {
        let output = self.command(line).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}: {error}");
        assert!(error.contains(expected) && error.lines().count() == 1, "{line}: {error}");
    }

    pub(crate) fn summary(&self) -> Value {
        serde_json::from_str(&self.read("out/summary.json")).unwrap()
    }

    /// The journal, in the order of the games' numbers.
    pub(crate) fn games(&self) -> Vec<Value> {
        let journal = self.read("out/games.jsonl");
        let mut games: Vec<Value> =
            journal.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        games.sort_by_key(|game| game["game"].as_u64());
        games
    }

    pub(crate) fn csa(&self, game: usize) -> String {
        self.read(&format!("out/game-{game:05}.csa"))
    }

    /// The moves of a game, as CSA writes them.
    pub(crate) fn moves(&self, game: usize) -> Vec<String> {
        let is_move = |line: &&str| line.len() == 7 && line.starts_with(['+', '-']);
        self.csa(game).lines().filter(is_move).map(str::to_owned).collect()
    }

    /// Every file of the run.
    pub(crate) fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path("out")).unwrap().map(Result::unwrap);
        entries
            .map(|entry| {
                (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
            })
            // A kill may leave a half-written file, which is hidden.
            .filter(|(name, _)| !name.starts_with('.'))
            .collect()
    }

    pub(crate) fn count_lines(&self, name: &str, start: &str) -> usize {
        self.read(name).lines().filter(|line| line.starts_with(start)).count()
    }
}
