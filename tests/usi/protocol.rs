//! The handshake, options, bad input, and the commands for people.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use crate::engine::{Engine, PROGRAM};

#[test]
fn the_handshake_starts_with_the_name_and_may_be_repeated() {
    let mut engine = Engine::launch(PROGRAM);
    let first = engine.send("\u{feff}usi\r").expect("usiok");
    assert_eq!(first.0[0], format!("id name Narigoma {}", env!("CARGO_PKG_VERSION")));
    assert_eq!(engine.send("usi\nquit").await_exit().0, first.0);
}

#[test]
fn every_option_accepts_its_default_and_is_in_the_manual() {
    let mut engine = Engine::launch(PROGRAM);
    let declarations = engine.send("usi").expect("usiok").0;
    let options = declarations.iter().filter_map(|line| line.strip_prefix("option name "));
    let manual =
        [include_str!("../../docs/options.md"), include_str!("../../docs/books.md")].concat();
    let labels = include_str!("../../crates/usi/usi_ja.txt");
    for option in options {
        let words: Vec<_> = option.split(' ').collect();
        let (name, default) = (words[0], words[4]);
        engine.set(name, default);
        // The constants of a tuning build are in lower case.
        if name.starts_with(char::is_uppercase) {
            assert!(manual.contains(&format!("| `{name}` | `{default}` |")), "{option}");
            assert!(labels.contains(&format!("\n{name} ")), "{name} has no Japanese label");
        }
    }
    assert_eq!(engine.close().0, [""; 0]);
}

#[test]
fn mistakes_get_a_message_and_change_nothing() {
    let mut engine = Engine::ready();
    for (line, message) in [
        ("frobnicate now", "unknown command \"frobnicate\""),
        ("setoption name Colour value red", "unknown option \"Colour\""),
        ("setoption name", "setoption name NAME value VALUE"),
        ("setoption name Threads value many", "Threads is unchanged"),
        ("setoption name EnteringKingRule value 27", "CSARule27 or CSARule27H"),
        ("go perft 300", "from 0 to 20"),
        ("bench 16 1 15000 default depth", "the depth must be"),
    ] {
        engine.send(line).expect("info string").assert_says(message);
    }
    engine.send([0xff; 1 << 20]).search("startpos", "depth 1").assert_legal_in("startpos");
}

#[test]
fn a_refused_position_is_never_replaced_by_the_one_before() {
    let mut engine = Engine::ready();
    for (position, reason) in [
        ("startpos moves 7g7f 3c3e", "move 2, 3c3e, is illegal"),
        ("sfen 4k4/9/9/9/4R4/9/9/9/4K4 b - 1", "White is in check"),
        ("", "starts with"),
        ("sfen 4k4/9/9/9/9/9/9/9/2K3K2 b G 1", "king"),
        ("sfen 4k4/9/9/9/9/9/9/9/4K4 b 19P18p 1", "limit of 36"),
        ("sfen 4k4/1r7/9/9/9/9/9/7R1/4K4 b 6R 1", "limit of 7"),
        ("sfen 4k4/9/9/9/9/9/9/9/4K4 b 999P 1", "bad position"),
        ("sfen 4k4/9/9/9/9/9/9/9/4K4 b 257G 1", "bad position"),
        ("sfen 4k4/9/9/9/9/9/9/9/4K4 b 18446744073709551617G 1", "bad position"),
        ("startpos moves 7g7f 3c3d 8h3c+ pass", "move 4, pass, is illegal"),
    ] {
        engine.search("startpos", "depth 1").assert_legal_in("startpos");
        assert_eq!(engine.search(position, "depth 1").assert_says(reason).best(), "resign");
    }
}

#[test]
fn quit_and_the_end_of_input_stop_a_search() {
    let mut engine = Engine::ready();
    assert_eq!(engine.think("startpos", "infinite").send("quit").await_exit().count("bestmove"), 1);
    assert_eq!(Engine::ready().think("startpos", "ponder").close().count("bestmove"), 1);
}

#[test]
fn the_engine_leaves_quietly_when_no_one_reads_its_output() {
    let mut command = Command::new(PROGRAM);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut process = command.spawn().unwrap();
    process.stdout = None;
    let mut input = process.stdin.take().unwrap();
    while input.write_all(b"usi\n").is_ok() {}
    let output = process.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(1), 0));
}

#[test]
fn a_script_gets_its_answers_in_order() {
    let script = "position startpos moves 7g7f 3c3d 8h2b+\nd\neval\nposition startpos\ngo perft 4";
    let mut engine = Engine::launch(PROGRAM);
    let lines = engine.send(script).expect("Nodes searched").0;
    assert_eq!(lines[2], "  .  r  .  .  .  .  . +B  .  b");
    assert!(lines[10].ends_with("/7R1/LNSGKGSNL w B 4"));
    assert!(lines[13].strip_prefix("eval ").unwrap().parse::<i32>().is_ok());
    assert_eq!(lines[14..].len(), 31);
    assert_eq!(lines[44], "Nodes searched: 719731");
}

#[test]
fn stop_ends_perft_and_bench() {
    let mut engine = Engine::ready();
    engine.send("go perft 20\nstop").sync().assert_says("perft was stopped");
    engine.send("bench 1 1 100 default depth").send("stop").sync().assert_says("bench was stopped");
}

#[cfg(feature = "tune")]
#[test]
fn a_tuning_build_searches_with_the_constants_it_is_given() {
    let mut engine = Engine::ready();
    let before = engine.search("startpos", "depth 8").field("nodes").to_owned();
    engine.set("aspiration_window", "5").send("usinewgame");
    assert_ne!(engine.search("startpos", "depth 8").field("nodes"), before);
}

#[cfg(feature = "tune")]
#[test]
fn a_tuning_build_lists_its_constants_for_openbench() {
    let mut engine = Engine::launch(PROGRAM);
    let declared = engine.send("usi").expect("usiok").0;
    let lines = engine.send("spsa").close().0;
    assert!(!lines.is_empty());
    for line in lines {
        let [name, "int", value, min, max, step, "0.002"] =
            line.split(", ").collect::<Vec<_>>()[..]
        else {
            panic!("{line}");
        };
        let option = format!("option name {name} type spin default {value} min {min} max {max}");
        assert!(declared.contains(&option) && step.parse::<f64>().unwrap() >= 0.5, "{line}");
    }
}
