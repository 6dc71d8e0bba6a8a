//! Searches, their limits and their reports.

use shogi_core::{Game, Rules};

use crate::engine::Engine;

#[test]
fn a_whole_game_is_played_to_its_end() {
    let mut engine = Engine::ready();
    let mut game = Game::default();
    let rules = Rules::new(Default::default(), Some(300));
    engine.set("MaxMovesToDraw", "300").set("EnteringKingRule", "NoEnteringKing");
    while game.ending(rules).is_none() {
        let reply = engine.search(&game.to_string(), "nodes 300");
        assert_eq!(reply.field("pv"), reply.best());
        game.play(reply.best().parse().unwrap()).unwrap();
    }
}

#[test]
fn an_option_applies_to_the_next_search_and_the_lower_limit_wins() {
    let mut engine = Engine::ready();
    engine.set("DepthLimit", "3");
    assert_eq!(engine.search("startpos", "depth 5").field("depth"), "3");
    assert_eq!(engine.search("startpos", "depth 2").field("depth"), "2");
    engine.set("DepthLimit", "0").set("NodesLimit", "2000");
    let nodes = engine.search("startpos", "byoyomi 600000").field("nodes").parse().unwrap();
    assert!((2000..4000).contains(&nodes), "{nodes}");
}

#[test]
fn a_reply_is_named_only_when_pondering_is_on() {
    let mut engine = Engine::ready();
    assert!(!engine.search("startpos", "depth 4").last().contains("ponder"));
    assert!(
        engine.set("USI_Ponder", "true").search("startpos", "depth 4").last().contains(" ponder ")
    );
}

#[test]
fn a_signal_that_overtakes_its_go_ponder_still_ends_it_and_no_other_search() {
    let mut engine = Engine::ready();
    for signal in ["stop", "gameover", "ponderhit", "ponderhit byoyomi 10"] {
        engine
            .search(&format!("startpos\n{signal}"), "ponder byoyomi 20")
            .assert_legal_in("startpos");
        engine.think(&format!("startpos\n{signal}"), "infinite").send("stop").expect("bestmove");
        engine.send(signal).think("startpos", "ponder byoyomi 20").send("stop").expect("bestmove");
    }
}

#[test]
fn with_several_lines_the_best_is_repeated_last() {
    let mut engine = Engine::ready();
    let reply = engine.set("USI_MultiPV", "3").search("startpos", "depth 3");
    assert_eq!((reply.field("multipv"), reply.field("pv")), ("1", reply.best()));
    assert!(reply.0[reply.0.len() - 3].contains(" multipv 3 "));
}

#[test]
fn reports_are_limited_in_games_but_not_in_analysis() {
    let mut engine = Engine::ready();
    engine.set("PvInterval", "100000000");
    assert_eq!(engine.search("startpos", "depth 5").count("info depth"), 2);
    assert_eq!(engine.send("go infinite").expect("info depth 5").count("info depth"), 5);
}

const SHARP: &str = "sfen l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w GR5pnsg 1";

#[test]
fn bounds_are_shown_unless_turned_off_and_are_never_the_last_word() {
    let mut engine = Engine::ready();
    engine.set("PvInterval", "0");
    // One position's score may only ever fall, or only rise, so each mark gets many to appear in.
    let pushes = (1..=6).map(|file| format!("startpos moves 7g7f 3c3d {file}g{file}f"));
    let positions = [SHARP.to_owned()].into_iter().chain(pushes);
    for mark in [" lowerbound nodes ", " upperbound nodes "] {
        let shows =
            |position: String| engine.search(&position, "depth 12").0.concat().contains(mark);
        assert!(positions.clone().any(shows), "no line has{mark}");
    }
    for nodes in (1000..20_000).step_by(1000) {
        let reply = engine.search(SHARP, &format!("nodes {nodes}"));
        assert!(!reply.report().contains("bound") && reply.field("pv") == reply.best());
    }
    let reply = engine.set("OutputFailLHPV", "false").send("usinewgame").search(SHARP, "depth 12");
    assert!(!reply.0.concat().contains("bound"), "{reply:#?}");
}

#[test]
fn a_long_search_shows_its_current_move_beside_its_line() {
    let mut engine = Engine::ready();
    engine.send("position startpos\ngo infinite");
    let line = std::iter::repeat_with(|| engine.expect("info").last().to_owned())
        .find(|line| line.contains(" currmove "))
        .unwrap();
    assert!(
        [" nps ", " currmovenumber ", " pv "].iter().all(|field| line.contains(field)),
        "{line}"
    );
}

#[test]
fn searchmoves_confines_the_choice_and_skips_illegal_moves() {
    let reply = Engine::ready().search("startpos", "searchmoves 7g7e 9i9h depth 3");
    assert_eq!(reply.assert_says("illegal 7g7e").best(), "9i9h");
}

#[test]
fn the_engine_resigns_only_when_told_how_far_behind() {
    let mated_in_two = "sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b S2rb4g4n4l18p 1 moves 1f5b+";
    let mut engine = Engine::ready();
    assert_eq!(
        engine.search(mated_in_two, "depth 6").assert_legal_in(mated_in_two).field("mate"),
        "-2"
    );
    assert_eq!(engine.set("ResignValue", "3000").search(mated_in_two, "depth 6").best(), "resign");
    engine.search("startpos", "depth 2").assert_legal_in("startpos");
}

#[test]
fn a_draw_by_the_move_limit_has_the_movers_draw_value() {
    let mut engine = Engine::ready();
    engine.set("MaxMovesToDraw", "2").set("DrawValueBlack", "500").set("DrawValueWhite", "-300");
    for (position, value) in [("startpos", 500), ("startpos moves 7g7f", -300)] {
        let score: i32 =
            engine.send("usinewgame").search(position, "depth 5").field("cp").parse().unwrap();
        assert!(score.abs_diff(value) < 5, "{score} in {position}");
    }
}

#[test]
fn a_mate_on_the_last_allowed_move_wins_or_draws_as_the_option_says() {
    let mate_in_three = "sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b S2rb4g4n4l18p 1";
    let mut engine = Engine::ready();
    for (limit, choice, score) in
        [("3", "Win", "mate 3"), ("3", "Draw", "cp "), ("4", "Draw", "mate 3")]
    {
        engine.set("MaxMovesToDraw", limit).set("MateOnLastMove", choice).send("usinewgame");
        let reply = engine.search(mate_in_three, "depth 10");
        assert!(
            reply.report().contains(&format!(" score {score}")),
            "{limit} {choice}: {reply:#?}"
        );
    }
}

#[test]
fn slow_mover_scales_the_time_and_rounding_stays_within_the_clock() {
    let mut engine = Engine::ready();
    engine.set("USI_OwnBook", "false").set("SlowMover", "1");
    // At 100 this clock would give the move minutes, which counts as a hang.
    engine.search("startpos", "btime 9000000 wtime 0").assert_legal_in("startpos");

    // A busy machine can only lengthen a move.
    let reply = engine.set("RoundUpToFullSecond", "true").search("startpos", "btime 60000 wtime 0");
    assert!(reply.field("time").parse::<u64>().unwrap() >= 990, "{reply:#?}");
    engine.search("startpos", "btime 10 wtime 0").assert_legal_in("startpos");
}
