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
