//! `Stochastic_Ponder`, which thinks for the opponent until the opponent has moved.

use shogi_core::Game;

use crate::engine::Engine;

const BEFORE: &str = "startpos moves 1g1f 9c9d";
const AFTER: &str = "startpos moves 1g1f 9c9d 1f1e";

fn engine() -> Engine {
    let mut engine = Engine::ready();
    engine.set("USI_Ponder", "true").set("Stochastic_Ponder", "true").set("PvInterval", "0");
    engine
}

#[test]
fn it_searches_before_the_last_move_and_then_answers_once_for_the_whole_position() {
    let mut engine = engine();
    for (limits, release) in [
        ("byoyomi 20", "ponderhit"),
        ("", "ponderhit byoyomi 20"),
        ("depth 2", "ponderhit"),
        ("byoyomi 36000000", "stop"),
    ] {
        let pondered =
            engine.send(format!("position {AFTER}\ngo ponder {limits}")).expect("info depth");
        let first = pondered.last().split(" pv ").nth(1).unwrap().split(' ').next().unwrap();
        assert!(BEFORE.parse::<Game>().unwrap().play(first.parse().unwrap()).is_ok(), "{first}");
        assert_eq!(engine.sync().count("bestmove"), 0);

        let reply = engine.send(release).expect("bestmove");
        assert_eq!(reply.assert_legal_in(AFTER).field("pv"), reply.best());
    }
    assert_eq!(engine.close().count("bestmove"), 0);
}

#[test]
fn a_hit_that_comes_at_once_and_a_position_with_no_last_move_are_answered_too() {
    let mut engine = engine();
    for _ in 0..10 {
        engine.search(AFTER, "ponder byoyomi 4\nponderhit").assert_legal_in(AFTER);
    }
    engine.think("startpos", "ponder byoyomi 20").send("ponderhit");
    engine.expect("bestmove").assert_legal_in("startpos");
}
