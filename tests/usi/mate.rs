//! `go mate`.

use crate::engine::{Engine, Reply};

const MICROCOSMOS: &str = "sfen g1+P1k1+P+P+L/1p3P3/+R+p2pp1pl/1NNsg+p2+R/+b+nL+P1+p3/1P3ssP1/\
    2P1+Ps2N/4+P1P1L/+B5G1g b - 1";

fn solve(engine: &mut Engine, sfen: &str) -> Reply {
    engine.send(format!("position sfen {sfen}\ngo mate infinite")).expect("checkmate")
}

#[test]
fn a_mate_is_reported_and_then_given_in_full() {
    let mut engine = Engine::ready();
    for (sfen, first, plies) in [
        ("7nl/9/5S1kp/6R1s/9/7p1/9/9/9 b Gr2b3g2s3n3l16p", "G*2b", 3),
        ("5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1", "4a2c", 5),
    ] {
        let reply = solve(&mut engine, sfen);
        let line = reply.last().strip_prefix("checkmate ").unwrap();
        assert_eq!((reply.best(), line.split(' ').count()), (first, plies));
        assert!(reply.report().ends_with(&format!(" pv {line}")), "{reply:#?}");
    }
    engine.search("startpos", "depth 2").assert_legal_in("startpos");
}

#[test]
fn futile_interpositions_count_unless_the_option_says_not() {
    let sfen = "5pk2/7P1/4+R1+P1+b/8b/6R2/9/9/9/9 b 4g4s4n4l15p 1";
    let mut engine = Engine::ready();
    assert_eq!(solve(&mut engine, sfen).field("mate"), "5");
    assert_eq!(solve(engine.set("MateConvention", "Composers"), sfen).field("mate"), "3");
}

#[test]
fn nomate_is_said_only_when_it_is_proved() {
    let mut engine = Engine::ready();
    assert_eq!(solve(&mut engine, "7nk/9/7G1/9/9/9/9/9/9 b P2r2b3g4s3n4l17p 1").best(), "nomate");
    assert_eq!(solve(&mut engine, "9/9 b -").assert_says("bad position").best(), "timeout");
    engine.send(format!("position {MICROCOSMOS}\ngo mate 20"));
    assert_eq!(engine.expect("checkmate").best(), "timeout");
    engine.think(MICROCOSMOS, "mate infinite");
    assert_eq!(engine.send("stop").expect("checkmate").best(), "timeout");
    assert_eq!(engine.close().count("checkmate"), 0);
}

#[test]
fn a_long_problem_is_answered_unprompted_and_says_what_is_not_proved() {
    // Number 11 of Ito Kanju's Shogi Zuko, whose shortest mate is far out of reach.
    let reply = solve(
        &mut Engine::ready(),
        "r+b2n4/1Pk1p4/pp1sG4/N1+s1+p4/2P1+R4/+pB1LN4/9/9/9 b SN3gs3l11p 1",
    );
    assert_eq!(
        reply.assert_says("not that this line is the solution").last().split(' ').count(),
        50
    );
}

#[test]
fn the_defender_may_be_to_move() {
    let mut engine = Engine::ready();
    let reply = solve(&mut engine, "7kl/6S2/5+P3/9/9/9/9/9/9 w G2r2b3g3s4n3l17p 1");
    assert!(["checkmate 2a1b G*2c", "checkmate 2a2b G*2c"].contains(&reply.last()), "{reply:#?}");
    assert_eq!((reply.field("mate"), reply.says("solution")), ("-2", false));
    solve(&mut engine, "7k1/7G1/7P1/9/9/9/9/9/9 w - 1").assert_says("mated already");
}

#[test]
fn several_mates_and_certain_moves_may_be_asked_for() {
    let position = "position sfen 3sks3/9/4S4/9/9/8B/9/9/9 b GS2rb3g4n4l18p 1";
    let mut engine = Engine::ready();
    for (only, answer) in [("G*5b", "G*5b"), ("1f5b+", "1f5b+"), ("1f2e", "nomate")] {
        engine.send(format!("{position}\ngo mate infinite searchmoves {only}"));
        assert_eq!(engine.expect("checkmate").best(), answer);
    }
    let reply = engine.set("MultiPV", "2").send("go mate infinite").expect("checkmate");
    assert_eq!((reply.field("multipv"), reply.field("mate")), ("2", "3"));
    assert_ne!(reply.field("pv"), reply.best());
}

#[test]
fn no_score_is_shorter_than_the_mate() {
    // A mate in 11, whose first proof is read out along a defence of 9.
    let sfen = "ln1g1k1nl/1r2Pgg2/p2p+Bs1pp/2p3n2/7P1/2P1pb2P/PP1P5/1K4Pr1/LN1+p4L w GSP2s2p 114";
    let lines = solve(&mut Engine::ready(), sfen);
    let scores = lines.0.iter().filter_map(|line| line.split_once("score mate "));
    let plies = scores.map(|(_, rest)| rest.split(' ').next().unwrap().parse::<u32>().unwrap());
    assert_eq!(plies.min(), Some(11));
}
