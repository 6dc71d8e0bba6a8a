//! Runs that are cut off, lengthened, or aimed at a folder that is in use.

use std::{
    fs,
    io::{BufRead, BufReader, Lines},
    process::{Child, ChildStderr, Stdio},
};

use crate::{harness::Arena, mock};

const MATCH: &str = "match MOCK random --nodes 1 --max-moves 40 --games";

/// Starts four games, and returns when the mock has stalled in the third.
fn stalled_run(arena: &Arena) -> (Child, Lines<BufReader<ChildStderr>>) {
    let mut command = arena.command(&format!("{MATCH} 4"));
    command.env(mock::VARIABLE, "3").stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap()).lines();
    let has_two_games = progress.any(|line| line.unwrap().starts_with("[2/4]"));
    assert!(has_two_games);
    arena.wait_for(mock::STALLED);
    (child, progress)
}

/// Finishes the run, which must then be what it would have been without a break.
fn assert_resumes(arena: &Arena) {
    let first_record = arena.csa(1);
    let (_, progress) = arena.run(&format!("{MATCH} 4"));
    assert!(progress.starts_with("continuing after 2 saved games\n[3/4]"), "{progress}");
    assert_eq!(arena.csa(1), first_record);

    let unbroken = Arena::new();
    unbroken.run(&format!("{MATCH} 4"));
    assert!(arena.files().keys().eq(unbroken.files().keys()));
    assert!((1..=4).all(|game| arena.moves(game) == unbroken.moves(game)));
    assert_eq!(arena.games().len(), 4);
    assert_eq!(arena.summary()["pairings"], unbroken.summary()["pairings"]);
}

#[test]
fn a_killed_run_resumes_but_a_live_one_is_left_alone() {
    let arena = Arena::new();
    let (mut child, _progress) = stalled_run(&arena);
    arena.refuses(&format!("{MATCH} 4"), "another arena is playing in out");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_resumes(&arena);
}

#[cfg(unix)]
#[test]
fn ctrl_c_blames_no_engine() {
    let arena = Arena::new();
    let (mut child, progress) = stalled_run(&arena);
    let interrupt = format!("kill -INT {}", child.id());
    std::process::Command::new("sh").args(["-c", &interrupt]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(progress.last().unwrap().unwrap().contains("interrupted"));
    assert_eq!(arena.summary()["finished"], false);
    assert_resumes(&arena);
}

/// A shutdown signals arena and its engines in no fixed order.
#[cfg(unix)]
#[test]
fn a_shutdown_blames_no_engine() {
    for script in ["kill -TERM $ARENA $ENGINE", "kill -TERM $ENGINE; sleep 0.1; kill -TERM $ARENA"]
    {
        let arena = Arena::new();
        let (mut child, _progress) = stalled_run(&arena);
        let mut shutdown = std::process::Command::new("sh");
        shutdown.env("ARENA", child.id().to_string()).env("ENGINE", arena.read(mock::STALLED));
        assert!(shutdown.args(["-c", script]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), Some(1));
        assert_resumes(&arena);
    }
}

#[test]
fn a_game_that_was_half_saved_is_played_again() {
    let arena = Arena::new();
    arena.run(&format!("{MATCH} 3"));
    let journal = arena.read("out/games.jsonl");
    arena.write("out/games.jsonl", &journal[..journal.len() - 30]);
    assert_resumes(&arena);
}

#[test]
fn more_games_continue_a_run_and_fewer_lose_nothing() {
    let arena = Arena::new();
    arena.run(&format!("{MATCH} 2"));
    assert_resumes(&arena);
    let files = arena.files();
    arena.run(&format!("{MATCH} 1 -j 2"));
    assert!(arena.files() == files);
}

#[test]
fn other_settings_are_refused_and_named() {
    let arena = Arena::new();
    arena.run(&format!("{MATCH} 1"));
    let files = arena.files();
    for (flags, difference) in [
        ("--depth 4", "engines 1 limits depth was 0, now 4"),
        ("--option Score=1", r#"engines 1 options Score was null, now "1""#),
        ("--seed 2", "seed was 1, now 2"),
        ("--handicap rook", "entering_king was"),
    ] {
        arena.refuses(&format!("{MATCH} 2 {flags}"), difference);
    }
    assert!(arena.files() == files);
}

#[test]
fn another_network_in_the_same_place_is_refused() {
    for (file, flag) in [
        ("eval/nn.bin", ""),
        ("eval/latest.nnue", ""),
        ("eval/unpacked/eval/nn.bin", ""),
        ("mine/nn.bin", "--option evaldir=mine"),
        ("mine/nn.bin", "--option EvalFile=mine"),
        ("one.nnue", "--option EvalFile=one.nnue"),
        ("eval_options.txt", "--option EvalFile=one.nnue"),
    ] {
        let arena = Arena::new();
        arena.write("one.nnue", "weights");
        arena.write(file, "old");
        arena.run(&format!("{MATCH} 1 {flag}"));
        arena.write(file, "new");
        let output = arena.command(&format!("{MATCH} 2 {flag}")).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("engines 1 network was"));
    }
}

#[cfg(unix)]
#[test]
fn an_engine_or_network_that_changes_during_the_run_ends_it() {
    use std::os::unix::fs::PermissionsExt;

    for (file, complaint) in [("engine", "engine has changed"), ("eval/nn.bin", "the network of")] {
        let arena = Arena::new();
        arena.write("eval/nn.bin", "weights");
        arena.write("engine", &format!("#!/bin/sh\necho >>{file}\nexec {}\n", mock::command()));
        fs::set_permissions(arena.path("engine"), fs::Permissions::from_mode(0o755)).unwrap();
        arena.refuses("match ./engine random --nodes 1", complaint);
    }
}

#[test]
fn records_are_kept_when_the_journal_is_lost_and_blank_lines_in_it_are_skipped() {
    let arena = Arena::new();
    arena.run(&format!("{MATCH} 2"));
    let journal = arena.read("out/games.jsonl");
    fs::remove_file(arena.path("out/games.jsonl")).unwrap();
    arena.refuses(&format!("{MATCH} 2"), "but no games.jsonl");
    arena.write("out/games.jsonl", &format!("\r\n{journal}\n"));
    assert!(arena.run(&format!("{MATCH} 3")).1.starts_with("continuing after 2 saved games"));
}

#[test]
fn damaged_foreign_and_later_files_are_refused() {
    let arena = Arena::new();
    arena.write("out/game-00001.kif", "precious");
    arena.refuses(&format!("{MATCH} 1"), "out holds game-00001.kif but no run.json");
    assert_eq!(arena.files().len(), 1);

    let arena = Arena::new();
    arena.run(&format!("{MATCH} 1"));
    let journal = arena.read("out/games.jsonl");
    arena.write("out/games.jsonl", &journal.repeat(2));
    arena.refuses(&format!("{MATCH} 2"), "games.jsonl:2: game 1 is there twice");
    arena.write("out/games.jsonl", &format!("oops\n{journal}"));
    arena.refuses(&format!("{MATCH} 2"), "games.jsonl:1: ");
    for (damaged, complaint) in [
        (journal.replace(r#""game":1"#, r#""game":999"#), ":1: game 999 has no record"),
        (journal.replace(r#""game":1"#, r#""game":2"#), ":1: game 2 should be random - Mock"),
        (journal.replace('\n', "\r").repeat(2), ":1: its lines end in CR"),
    ] {
        arena.write("out/games.jsonl", &damaged);
        arena.refuses(&format!("{MATCH} 2"), complaint);
        assert_eq!(arena.read("out/games.jsonl"), damaged);
    }
    let run = arena.read("out/run.json");
    arena.write("out/run.json", &run.replace(r#""version": 1"#, r#""version": 2"#));
    arena.refuses(&format!("{MATCH} 2"), "from a later arena");
}

/// Later releases must go on reading this, and must draw the same opening for its second game.
#[test]
fn a_folder_of_version_1_opens() {
    let arena = Arena::new();
    arena.write("out/run.json", include_str!("version-1/run.json"));
    arena.write("out/games.jsonl", include_str!("version-1/games.jsonl"));
    arena.run("match random random --games 2 --max-moves 20");
    assert_eq!(arena.summary()["pairings"][0]["pentanomial"], serde_json::json!([0, 0, 1, 0, 0]));
    assert_eq!(
        arena.moves(2)[..8].concat(),
        "+2878HI-8384FU+7776FU-3334FU+8877KA-7172GI+7968GI-4132KI"
    );
}
