//! Faults that other engines have had at the level of the protocol.

use crate::engine::Engine;

const MATED: &str = "sfen 7k1/9/7P1/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1 moves G*2b";
const WHITE_HAS_27_POINTS: &str =
    "sfen K+P7/L+N+P3P2/8+P/B8/9/4s1g2/p+ns3g1+n/2l5+p/1+r2r1+b1k w 2GSNL9Psl3p 1";
const BLACK_HAS_27_POINTS: &str =
    "sfen K1+B1R2+R1/+P5L2/+N1G3S+NP/2G1S4/9/8b/+p8/2p3+p+nl/7+pk b SL3P2gsnl9p 1";

#[test]
fn a_position_with_one_king_and_no_move_number_is_searched() {
    let mut engine = Engine::ready();
    let reply = engine.search("sfen 7nl/9/5S1kp/6R1s/9/7p1/9/9/9 b Gr2b3g2s3n3l16p", "depth 8");
    assert_eq!((reply.best(), reply.field("mate")), ("G*2b", "3"));

    engine.send("position sfen 4+Rrkn1/4S4/6+S2/4gppp1/4N4/9/9/9/9 b L2b3g2s2n3l15p 1");
    let moves = engine.send("moves").expect("");
    assert_eq!(moves.last().split(' ').count(), 90);
    assert!(moves.last().split(' ').any(|mv| mv == "5a4b"));
}

#[test]
fn a_win_with_exactly_enough_points_and_pieces_is_declared() {
    let position =
        "sfen 6K1+P/5PG+B1/3+R5/9/P8/9/2pS1+pg+p1/1+p+s1+n+r+n2/+s1k6 w 2G2L8Pbs2n2l3p 334";
    assert_eq!(Engine::ready().search(position, "depth 4").best(), "win");
}

#[test]
fn declarations_follow_the_rule_in_force() {
    let mut engine = Engine::ready();
    assert_eq!(engine.search(WHITE_HAS_27_POINTS, "depth 2").best(), "win");
    engine.search(BLACK_HAS_27_POINTS, "depth 2").assert_legal_in(BLACK_HAS_27_POINTS);
    for rule in ["CSARule24", "NoEnteringKing", "TryRule"] {
        engine.set("EnteringKingRule", rule);
        engine.search(WHITE_HAS_27_POINTS, "depth 2").assert_legal_in(WHITE_HAS_27_POINTS);
    }
}

#[test]
fn a_handicap_is_credited_only_under_a_handicap_rule() {
    let position = "sfen 4K4/9/9/9/9/9/9/+p+p+p+p+p4/+p+p+p+p+pk3 w RB2G2S4N4L5P2g2s3p 1";
    let mut engine = Engine::ready();
    engine.search(position, "depth 2").assert_legal_in(position);
    assert_eq!(
        engine.set("EnteringKingRule", "CSARule27H").search(position, "depth 2").best(),
        "win"
    );
}

#[test]
fn the_movers_own_clock_wins_over_the_other_and_over_the_minimum_time() {
    let mut engine = Engine::ready();
    engine.set("MinimumThinkingTime", "100000");
    for (position, clocks) in [
        ("startpos", "btime 100 wtime 600000000 binc 0 winc 6000000"),
        ("startpos moves 7g7f", "btime 600000000 wtime 100 binc 6000000 winc 0"),
    ] {
        engine.search(position, clocks).assert_legal_in(position);
        engine.think(position, "ponder btime 600000000 wtime 600000000");
        engine.send(format!("ponderhit {clocks}")).expect("bestmove").assert_legal_in(position);
    }
}

#[test]
fn an_answer_that_needs_no_search_is_still_held_back() {
    let mut engine = Engine::ready();
    let ponder = "ponder btime 1000 wtime 1000 byoyomi 1000";
    for (position, answer) in
        [(MATED, "resign"), (WHITE_HAS_27_POINTS, "win"), ("sfen 9", "resign")]
    {
        for (limits, release) in [(ponder, "stop"), (ponder, "ponderhit"), ("infinite", "gameover")]
        {
            assert_eq!(
                engine.think(position, limits).send(release).expect("bestmove").best(),
                answer
            );
        }
    }
    assert_eq!(engine.close().count("bestmove"), 0);
}

#[test]
fn each_go_gets_exactly_one_answer() {
    let rounds = [
        "go infinite\nstop",
        "go ponder byoyomi 600000\nstop\nstop",
        "stop\nponderhit\ngo depth 1",
        "go infinite\ngo ponder\ngo\ngameover lose",
        "go ponder\nponderhit\nponderhit",
    ];
    let script = format!("{}\n", rounds.join("\n")).repeat(10);
    let mut engine = Engine::ready();
    let replies = engine.set("Threads", "2").send(&script).close();
    assert_eq!(
        replies.count("bestmove"),
        script.lines().filter(|line| line.starts_with("go")).count()
    );
}

#[test]
fn a_finished_game_still_gets_a_score_for_the_graph() {
    let mut engine = Engine::ready();
    for (position, plies) in [(MATED, "-1"), (WHITE_HAS_27_POINTS, "1")] {
        let reply = engine.search(position, "byoyomi 1000");
        assert!(reply.field("mate") == plies && !reply.report().contains(" pv"), "{reply:#?}");
        // Game analysis waits out its timer, and keeps the last line that it has seen by then.
        let early = engine.send("go infinite").expect("info depth");
        assert!(early.last().contains(&format!(" score mate {plies} ")), "{early:#?}");
        engine.send("stop").expect("bestmove");
    }
}

#[test]
fn a_pass_hands_over_the_turn_in_each_of_its_spellings() {
    let after = "sfen lnsgkgsnl/1r5b1/p1ppppppp/1p7/7P1/2P6/PP1PPPP1P/1B5R1/LNSGKGSNL w - 5";
    let mut engine = Engine::ready();
    for pass in ["pass", "0000", "null"] {
        let game = format!("startpos moves 7g7f 8c8d 2g2f {pass} 2f2e");
        engine.search(&game, "byoyomi 20").assert_legal_in(after);
        assert_eq!(engine.send("d").expect("sfen").last(), after);
        engine.sync();
    }
}

#[test]
fn a_pass_may_be_the_last_move_before_any_kind_of_go() {
    let mut engine = Engine::ready();
    let mut plays = |option, value, limits| {
        for game in ["startpos moves pass", "startpos moves 7g7f 3c3d 8h2b+ pass pass pass"] {
            engine.set(option, value).search(game, limits).assert_legal_in(game);
        }
    };
    plays("MultiPV", "1", "byoyomi 20");
    plays("Stochastic_Ponder", "true", "ponder byoyomi 20\nponderhit");
    plays("OpeningStyle", "FourthFileRook", "byoyomi 20");
    plays("SkillLevel", "3", "byoyomi 20");
    engine.send(
        "position sfen 7k1/9/7P1/9/9/9/9/9/9 w G2r2b3g4s4n4l17p 1 moves pass\ngo mate infinite",
    );
    assert_eq!(engine.expect("checkmate").last(), "checkmate G*2b");
}

#[test]
fn more_pieces_than_a_set_has_are_played_with_up_to_the_limit() {
    let mut engine = Engine::ready();
    for level in ["20", "5"] {
        for game in [
            "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1R5R1/LNSGKGSNL b - 1 moves 8h5h 3c3d",
            "sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w 5R5B3G3S3N3L18P 1",
        ] {
            engine.set("SkillLevel", level).search(game, "byoyomi 20").assert_legal_in(game);
            engine.search(game, "nodes 5000").assert_legal_in(game);
        }
    }
}
