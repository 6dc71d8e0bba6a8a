//! The command line.

use std::process::{Command, Output};

use crate::engine::PROGRAM;

fn usi(arguments: &[&str]) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(arguments);
    command
}

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn perft_counts_on_any_number_of_threads() {
    assert_eq!(printed(&mut usi(&["perft", "0"])), "Nodes searched: 1\n");
    assert_eq!(printed(&mut usi(&["perft", "5", "--threads", "3"])), "Nodes searched: 19861490\n");
    let one_move = ["perft", "1", "--divide", "--sfen", "8k/9/8G/9/9/9/9/9/4K4 w - 1"];
    assert_eq!(printed(&mut usi(&one_move)), "1a2a: 1\nNodes searched: 1\n");
}

#[test]
fn bench_gives_one_count_on_the_best_and_the_portable_path() {
    let counts = ["", "portable"].map(|path| {
        let line =
            printed(usi(&["bench", "--depth", "4", "--hash", "1"]).env("NARIGOMA_CPU", path));
        match line.split(' ').collect::<Vec<_>>()[..] {
            [nodes, "nodes", speed, "nps\n"] if speed.parse::<u64>().is_ok() => nodes.to_owned(),
            _ => panic!("{line:?}"),
        }
    });
    assert_eq!(counts[0], counts[1]);
}

#[test]
fn a_failure_is_one_line_that_names_its_cause() {
    for (arguments, cause) in [
        (&["perft", "99"][..], "depth"),
        (&["perft", "1", "--threads", "0"], "threads"),
        (&["perft", "1", "--sfen", "9/9 b -"], "2 ranks"),
        (&["bench", "--depth", "0"], "depth"),
        (&["bench", "--eval-dir", "no such folder"], "no such folder"),
    ] {
        let Output { status, stdout, stderr } = usi(arguments).output().unwrap();
        let message = String::from_utf8(stderr).unwrap();
        assert_eq!((status.code(), stdout.len(), message.lines().count()), (Some(1), 0, 1));
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn there_is_a_version_and_a_help_text() {
    let version = format!("Narigoma {}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(printed(&mut usi(&["--version"])), version);
    assert!(printed(&mut usi(&["--help"])).contains("perft"));
}
