//! An engine process, talked to as a GUI would.

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_usi");

/// Silence for this long is a hang, however busy the machine.
const HANG: Duration = Duration::from_secs(60);

/// Long enough, on a quiet machine, for an answer that should be held back to slip out.
const PAUSE: Duration = Duration::from_millis(100);

pub(crate) struct Engine {
    process: Child,
    lines: Receiver<String>,
}

/// The lines up to and including the one that was waited for.
#[derive(Debug)]
pub(crate) struct Reply(pub(crate) Vec<String>);

impl Engine {
    /// An engine that has been sent nothing.
    pub(crate) fn launch(program: impl AsRef<Path>) -> Self {
        Self::spawn(&mut Command::new(program.as_ref()))
    }

    pub(crate) fn spawn(command: &mut Command) -> Self {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { process, lines }
    }

    /// An engine with a small table, ready to play.
    pub(crate) fn ready() -> Self {
        let mut engine = Self::launch(PROGRAM);
        engine.send("usi");
        engine.set("USI_Hash", "1").sync();
        engine
    }

    pub(crate) fn send(&mut self, lines: impl AsRef<[u8]>) -> &mut Self {
        let input = self.process.stdin.as_mut().unwrap();
        input.write_all(&[lines.as_ref(), b"\n"].concat()).unwrap();
        self
    }

    pub(crate) fn set(&mut self, name: &str, value: &str) -> &mut Self {
        self.send(format!("setoption name {name} value {value}"))
    }

    /// Reads up to a line that starts with `start`.
    pub(crate) fn expect(&mut self, start: &str) -> Reply {
        let mut lines = Vec::new();
        while !lines.last().is_some_and(|line: &String| line.starts_with(start)) {
            let line = self.lines.recv_timeout(HANG);
            let line =
                line.unwrap_or_else(|error| panic!("no {start:?} after {lines:#?}: {error}"));
            assert!(line.is_ascii(), "{line}");
            lines.push(line);
        }
        Reply(lines)
    }

    /// Everything up to the answer to a new `isready`.
    pub(crate) fn sync(&mut self) -> Reply {
        self.send("isready").expect("readyok")
    }

    pub(crate) fn search(&mut self, position: &str, limits: &str) -> Reply {
        self.send(format!("position {position}\ngo {limits}")).expect("bestmove")
    }

    /// Starts a search, and checks that it does not answer by itself.
    pub(crate) fn think(&mut self, position: &str, limits: &str) -> &mut Self {
        self.send(format!("position {position}\ngo {limits}"));
        thread::sleep(PAUSE);
        assert_eq!(self.sync().count("bestmove"), 0, "`go {limits}` did not wait in {position}");
        self
    }

    /// The memory that the engine has really touched, and still holds.
    #[cfg(target_os = "linux")]
    pub(crate) fn resident_megabytes(&self) -> i64 {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let figure = status.split_whitespace().skip_while(|&word| word != "VmRSS:").nth(1);
        figure.unwrap().parse::<i64>().unwrap() / 1024
    }

    /// Ends the input, checks for a clean exit, and returns what was still unread.
    pub(crate) fn close(&mut self) -> Reply {
        self.process.stdin = None;
        self.await_exit()
    }

    pub(crate) fn await_exit(&mut self) -> Reply {
        let mut lines = Vec::new();
        loop {
            match self.lines.recv_timeout(HANG) {
                Ok(line) => lines.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("still running after {lines:#?}"),
            }
        }
        assert!(self.process.wait().unwrap().success());
        Reply(lines)
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

impl Reply {
    pub(crate) fn last(&self) -> &str {
        self.0.last().unwrap()
    }

    /// The word after `bestmove`.
    pub(crate) fn best(&self) -> &str {
        self.last().split(' ').nth(1).unwrap()
    }

    /// The line directly before the last.
    pub(crate) fn report(&self) -> &str {
        &self.0[self.0.len() - 2]
    }

    /// The word after `name` in [`Self::report`].
    pub(crate) fn field(&self, name: &str) -> &str {
        let value = self.report().split(' ').skip_while(|&word| word != name).nth(1);
        value.unwrap_or_else(|| panic!("no {name} in {self:#?}"))
    }

    /// How many lines start with `start`.
    pub(crate) fn count(&self, start: &str) -> usize {
        self.0.iter().filter(|line| line.starts_with(start)).count()
    }

    /// Whether an `info string` contains `text`.
    pub(crate) fn says(&self, text: &str) -> bool {
        self.0.iter().any(|line| line.starts_with("info string ") && line.contains(text))
    }

    #[track_caller]
    pub(crate) fn assert_says(&self, text: &str) -> &Self {
        assert!(self.says(text), "no {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn assert_legal_in(&self, position: &str) -> &Self {
        let mut game: shogi_core::Game = position.parse().unwrap();
        assert!(self.best().parse().is_ok_and(|mv| game.play(mv).is_ok()), "{self:#?}");
        self
    }
}
