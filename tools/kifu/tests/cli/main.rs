//! Tests that drive the real `kifu` program.

mod analyse;
mod convert;
mod files;
mod folder;
mod language;
mod mate;
mod play;
mod usi_engine;

use std::{
    fs,
    io::Write,
    process::{Command, Stdio},
};

use shogi_formats::Record;
use tempfile::TempDir;

/// An empty folder to run the program in.
struct Desk(TempDir);

struct Run {
    succeeded: bool,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(TempDir::new().unwrap());
        for (name, text) in files {
            fs::write(desk.0.path().join(name), text).unwrap();
        }
        desk
    }

    #[cfg(unix)]
    fn add_script(&self, name: &str, script: &str) {
        // A shell writes it. Were it open in this process while another test starts a program, it
        // could not be run.
        let write = r#"printf '#!/bin/sh\n%s\n' "$1" > "$0" && chmod +x "$0""#;
        let status =
            Command::new("sh").args(["-c", write, name, script]).current_dir(&self.0).status();
        assert!(status.unwrap().success());
    }

    fn run(&self, arguments: &str) -> Run {
        self.run_with_input(arguments, "")
    }

    fn run_with_input(&self, arguments: &str, input: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kifu"));
        if !arguments.contains("--lang") {
            command.args(["--lang", "en"]);
        }
        command.args(arguments.split(' ')).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { succeeded: output.status.success(), stdout, stderr }
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn record(&self, name: &str) -> Record {
        Record::read(&self.bytes(name)).unwrap().record
    }
}

impl Run {
    #[track_caller]
    fn assert_prints(&self, text: &str) {
        assert!(self.succeeded && self.stdout.contains(text), "{}{}", self.stdout, self.stderr);
    }

    #[track_caller]
    fn assert_fails_with(&self, text: &str) {
        assert!(!self.succeeded && self.stderr.contains(text), "{}", self.stderr);
        assert_eq!((self.stdout.as_str(), self.stderr.lines().count()), ("", 1));
    }
}
