//! Positions on which other solvers have gone wrong, and the corners of the rules.

use shogi_mate::{Answer, Convention, Goal};

use crate::{limits, mating_line, replay, solve};

const NODES: u64 = 2_000_000;

fn assert_shortest(sfen: &str, plies: usize, first: &str) {
    let answer = solve(sfen, &limits(Goal::Shortest, NODES), 16);
    let line = mating_line(sfen, &answer);
    assert!(matches!(answer, Answer::Mate { shortest: true, .. }), "{sfen}: {answer:?}");
    assert_eq!((line.len(), line[0].to_string().as_str()), (plies, first), "{sfen}: {line:?}");
}

fn assert_no_mate(sfen: &str) {
    assert_eq!(solve(sfen, &limits(Goal::Shortest, NODES), 16), Answer::NoMate, "{sfen}");
}

#[test]
fn a_promotion_is_declined_to_get_round_mate_by_a_pawn_drop() {
    assert_shortest("5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1", 5, "4a2c");
}

#[test]
fn a_pawn_drop_may_not_mate() {
    assert_no_mate("7nk/9/7G1/9/9/9/9/9/9 b P2r2b3g4s3n4l17p 1");
    assert_no_mate("7nk/7p1/9/7N1/9/9/9/9/9 b P2r2b4g4s2n4l16p 1");
}

#[test]
fn mates_that_the_one_ply_shortcut_misses_are_found() {
    let distant = "ln3kp1+R/3grp3/3p1sGSp/p1N1p1bp1/9/PP2L2K1/1s+pS1P2P/3b1+n3/L+p5NL w 2g5p 112";
    assert_shortest(distant, 5, "G*2e");
    let one = "l2srk1nl/7p1/p1np2+B2/2p3P2/P7p/2P+BP4/4GP2P/1S1K2S2/L4G2L b 2GSN7Prn 77";
    assert_shortest(one, 1, "G*4b");
}

#[test]
fn the_attacker_may_have_no_king_or_be_in_check() {
    assert_shortest("7nl/9/5S1kp/6R1s/9/7p1/9/9/9 b Gr2b3g2s3n3l16p", 3, "G*2b");
    assert_shortest("7k1/R6g1/7K1/9/9/9/9/9/9 b - 1", 1, "9b2b+");
    // G*2b would mate, but does not answer the check.
    assert_no_mate("7k1/9/7P1/9/9/9/9/9/K7r b G 1");
}

#[test]
fn there_is_no_mate_without_a_king_or_a_check() {
    assert_no_mate("9/9/7P1/9/9/9/9/9/K8 b G 1");
    assert_no_mate("lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1");
}

#[test]
fn a_hand_may_hold_more_than_a_set_has() {
    let sfen = "9/9/9/9/4k4/9/9/9/9 b 7R7G 1";
    mating_line(sfen, &solve(sfen, &limits(Goal::FirstProof, NODES), 16));
    assert_shortest("8k/7pp/8N/9/9/9/9/9/9 b 3R3r 1", 1, "R*2a");
}

#[test]
fn perpetual_check_is_no_mate() {
    assert_no_mate("8k/9/9/9/9/9/9/9/K6R1 b - 1");
}

#[test]
fn a_mate_among_loops_of_checks_is_not_denied() {
    let sfen = "7k1/5+Bp2/7Ss/9/9/9/1n7/9/9 b 2rb4g2s3n4l17p 1";
    mating_line(sfen, &solve(sfen, &limits(Goal::FirstProof, NODES), 16));
}

#[test]
fn interpositions_are_not_dismissed() {
    let sfen = "8k/R7s/g5N2/1R7/8L/4+b4/9/9/9 b b3g3s3n3l18p 1";
    let line = mating_line(sfen, &solve(sfen, &limits(Goal::Shortest, NODES), 16));
    assert!(line.len() > 9, "{line:?}");
}

#[test]
fn futile_interpositions_count_unless_the_composers_convention_is_asked_for() {
    let sfen = "5pk2/7P1/4+R1+P1+b/8b/6R2/9/9/9/9 b 4g4s4n4l15p 1";
    let mut limits = limits(Goal::Shortest, NODES);
    assert_eq!(mating_line(sfen, &solve(sfen, &limits, 16)).len(), 5);

    limits.convention = Convention::Composers;
    let Answer::Mate { line, shortest: true } = solve(sfen, &limits, 16) else { panic!() };
    assert_eq!(line.len(), 3, "{line:?}");
    assert!(replay(sfen, &line).legal_moves().iter().all(|mv| mv.is_drop()));
}

#[test]
fn the_composers_line_is_not_padded_when_a_plain_mate_is_as_quick() {
    for sfen in ["1RK6/9/k8/9/9/9/9/9/9 b R4s 1", "S8/4L4/k1K6/2p6/9/9/9/9/4B4 b RLb 1"] {
        let mut limits = limits(Goal::Shortest, NODES);
        let plain = mating_line(sfen, &solve(sfen, &limits, 16));
        limits.convention = Convention::Composers;
        let Answer::Mate { line, shortest: true } = solve(sfen, &limits, 16) else { panic!() };
        assert!(line.len() <= plain.len(), "{sfen}: {line:?} against {plain:?}");
    }
}
