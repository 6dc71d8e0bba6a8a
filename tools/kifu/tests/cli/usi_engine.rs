//! `kifu analyse --engine`, with shell scripts for engines.

#![cfg(unix)]

use crate::Desk;

const GAME: (&str, &str) = ("game", "▲７六歩△３四歩");

/// Thinks that whoever is to move is a little ahead, except that 7g7f loses. Its scores are `$unit`
/// times some number, and its lines end in an illegal move.
const ENGINE: &str = r#"unit=1
while read -r line; do case $line in
    usi) printf 'id name <Mock>\noption name Unit type spin default 1 min 1 max 99\nusiok\n' ;;
    "setoption name Unit value "*) unit=${line##* } ;;
    isready) echo readyok ;;
    "position startpos") score=0 move=2g2f ;;
    *7g7f) score=200 move=3c3d ;;
    *3c3d) score=-200 move=2g2f ;;
    position*) score=100 move=2g2f ;;
    "go nodes"* | stop) printf 'info score cp %s pv %s 1a9i\nbestmove %s\n' $((score * unit)) $move $move ;;
    quit) exit ;;
esac; done"#;

#[test]
fn the_verdicts_are_the_same_whatever_the_size_of_the_scores() {
    let desk = Desk::with(&[GAME]);
    desk.add_script("mock", ENGINE);
    let [small, large] = ["--nodes 10", "--nodes 10 --option Unit=30"]
        .map(|flags| desk.run(&format!("analyse game --engine mock --json {flags}")).json());
    assert_eq!(small["engine"], "<Mock>");
    assert_eq!(
        [&small, &large].map(|all| &all["positions"][1]["evaluation"]["lead"]),
        [-200, -6000]
    );
    assert_eq!(small["findings"][0]["fault"], "blunder");
    assert_eq!(small["findings"][0]["better"], serde_json::json!(["2g2f"]));
    assert_eq!(small["findings"], large["findings"]);
}

#[test]
fn an_engine_that_is_given_time_is_stopped() {
    let desk = Desk::with(&[GAME]);
    desk.add_script("mock", ENGINE);
    desk.run("analyse game --engine mock --move-time 1 --html out")
        .assert_prints("1. ▲７六歩  blunder");
    assert!(String::from_utf8(desk.bytes("out")).unwrap().contains("by &#60;Mock&#62; at 1 ms"));
}

#[test]
fn what_an_engine_says_as_it_gets_ready_is_passed_on_once() {
    let desk = Desk::with(&[GAME]);
    desk.add_script(
        "mock",
        &ENGINE.replace("echo readyok", "echo info string no network; echo readyok"),
    );
    let run = desk.run("analyse game --engine mock --nodes 10");
    assert_eq!(run.stderr.matches("mock: no network").count(), 1, "{}", run.stderr);
}

#[test]
fn an_engine_that_cannot_do_the_work_is_named_with_the_cause() {
    let desk = Desk::with(&[GAME]);
    desk.add_script("mock", ENGINE);
    desk.add_script("mute", &ENGINE.replace("score cp", "hashfull"));
    desk.add_script("quitter", "exit 3");
    for (flags, cause) in [
        ("./absent", "./absent: "),
        ("quitter", "quitter: ended unexpectedly"),
        ("mock --option Colour=red", "mock: it has no option Colour"),
        ("mute", "reports no scores"),
    ] {
        desk.run(&format!("analyse game --nodes 10 --engine {flags}")).assert_fails_with(cause);
    }
}
