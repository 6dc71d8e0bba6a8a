//! Engines that crash, hang or cheat.

use serde_json::json;

use crate::harness::Arena;

/// The mock must lose with both colours for `reason`, and be started afresh each time.
fn assert_loses(flags: &str, reason: &str, detail: &str, csa_ending: &str) {
    let arena = Arena::new();
    let (report, _) = arena.run(&format!("match MOCK random --games 2 --option Log=log {flags}"));
    for (index, (game, winner)) in arena.games().iter().zip(["white", "black"]).enumerate() {
        assert_eq!((&game["result"], &game["reason"]), (&json!(winner), &json!(reason)));
        assert!(game["detail"].as_str().unwrap().contains(detail), "{game}");
        let csa = arena.csa(index + 1);
        assert!(csa.contains(csa_ending) && csa.contains(detail), "{csa}");
    }
    let summary = arena.summary();
    assert_eq!(summary["engines"][0]["faults"], json!({ reason: 2 }));
    assert_eq!(summary["engines"][1]["faults"], json!({}));
    assert!(report.contains(&format!("Mock lost by: {reason} 2")), "{report}");
    let starts = arena.read("log").lines().filter(|&line| line == "usi").count();
    assert_eq!(starts, 3, "once to check it, and once a game");
}

#[test]
fn a_crash_loses_and_is_explained() {
    let detail = r#": 3; it last said "out of tea""#;
    assert_loses("--nodes 1 --option Mode=crash", "crash", detail, "%ILLEGAL_MOVE");
}

#[test]
fn a_hang_loses() {
    let flags = "--byoyomi 10 --margin 10 --option Mode=hang";
    assert_loses(flags, "hang", "did not answer `stop`", "%TIME_UP");
}

#[test]
fn a_hang_without_a_clock_loses() {
    let flags = "--nodes 1 --move-timeout 50 --option Mode=hang";
    assert_loses(flags, "hang", "sent no `bestmove` within 50 ms", "%TIME_UP");
}

#[test]
fn endless_output_does_not_put_off_the_deadline() {
    let flags = "--nodes 1 --move-timeout 50 --option Mode=chatter";
    assert_loses(flags, "hang", "sent no `bestmove`", "%TIME_UP");
}

#[test]
fn an_overrun_loses_under_every_time_control() {
    for control in
        ["--time 10 --byoyomi 20", "--time 10 --increment 20", "--time 30", "--movetime 30"]
    {
        let flags = format!("{control} --margin 5 --option Mode=late");
        assert_loses(&flags, "time", "overran 30 ms and the margin of 5 ms", "%TIME_UP");
    }
}

#[test]
fn an_illegal_move_loses() {
    assert_loses("--nodes 1 --option Moves=R*5e", "illegal-move", "played R*5e", "%ILLEGAL_MOVE");
    assert_loses("--nodes 1 --option Moves=e2e4", "illegal-move", "not a move", "%ILLEGAL_MOVE");
}

#[test]
fn a_false_declaration_loses() {
    assert_loses("--nodes 1 --option Moves=win", "false-declaration", "CSARule27", "%ILLEGAL_MOVE");
}

#[test]
fn noise_on_either_stream_is_no_fault() {
    let arena = Arena::new();
    arena.run("match MOCK random --games 1 --nodes 1 --max-moves 20 --option Mode=noisy");
    assert_eq!(arena.games()[0]["reason"], "move-limit");
}

#[test]
fn an_engine_that_cannot_get_ready_ends_the_run_before_it_begins() {
    let arena = Arena::new();
    arena.refuses("match random MOCK --nodes 1 --option Mode=unready", "Error! : no network");
    arena.refuses("match random ./absent --nodes 1", r#"engine 2: there is no file "./absent""#);
    arena.refuses("match no-such-engine random --nodes 1", "cannot start no-such-engine");
    assert!(!arena.path("out").exists());
}

#[test]
fn leaving_between_games_is_no_fault() {
    let arena = Arena::new();
    arena.run("match MOCK random --games 2 --nodes 1 --max-moves 20 --option Mode=one-game");
    assert_eq!(arena.summary()["endings"], json!({ "move-limit": 2 }));
}

#[test]
fn what_an_engine_says_while_getting_ready_is_shown_once() {
    let line = "match random MOCK --games 2 --nodes 1 --max-moves 20 --option Mode=grumpy";
    let (_, progress) = Arena::new().run(line);
    assert_eq!(progress.matches("engine 2: no network, so I guess\n").count(), 1, "{progress}");
}
