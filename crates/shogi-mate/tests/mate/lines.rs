//! Which line is given: for the defender to move, for composers, and on long problems.

use std::sync::atomic::AtomicBool;

use shogi_core::{Color, Hand, Position};
use shogi_mate::{Answer, Convention, Goal, Progress, Solver, attacker};

use crate::{limits, replay, solve};

fn defend(sfen: &str, convention: Convention) -> Option<String> {
    let mut limits = limits(Goal::Shortest, 10_000);
    (limits.attacker, limits.convention) = (Some(attacker(&sfen.parse().unwrap())), convention);
    match solve(sfen, &limits, 1) {
        Answer::Mate { line, shortest: true } => {
            Some(line.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
        }
        Answer::NoMate => None,
        answer => panic!("{sfen}: {answer:?}"),
    }
}

#[test]
fn the_side_that_alone_has_a_king_defends() {
    let side = |sfen: &str| attacker(&sfen.parse::<Position>().unwrap());
    assert_eq!(side("7kl/6S2/5+P3/9/9/9/9/9/9 w G 1"), Color::Black);
    assert_eq!(side("7kl/6S2/5+P3/9/9/9/9/9/K8 w G 1"), Color::White);
    assert_eq!(side("7kl/9/5+P3/9/9/9/9/9/9 b G 1"), Color::Black);
}

#[test]
fn the_defenders_line_starts_with_a_defence() {
    let every = Convention::EveryDefence;
    let line = defend("7kl/6S2/5+P3/9/9/9/9/9/9 w G2r2b3g3s4n3l17p 1", every).unwrap();
    assert!(["2a1b G*2c", "2a2b G*2c"].contains(&line.as_str()), "{line}");
    assert_eq!(defend("7kl/6S2/5+P3/9/9/9/9/9/9 w 2r2b4g3s4n3l17p 1", every), None);
    assert_eq!(defend("7k1/7G1/7P1/9/9/9/9/9/9 w - 1", every).unwrap(), "");
    // The last move was no check.
    assert_eq!(defend("8k/9/7+PP/9/9/9/9/9/9 w 2G 1", every), None);
    assert_eq!(defend("6R1k/7pp/9/9/9/9/9/9/9 w g 1", Convention::Composers), None);
    // Only a futile defence is left.
    let futile = defend("6R1k/7pp/8N/9/9/9/9/9/9 w s 1", Convention::Composers).unwrap();
    assert!(["S*2a 3a2a", "S*2a 1c2a+"].iter().any(|line| futile.starts_with(line)), "{futile}");
}

#[test]
fn a_futile_interposition_may_come_from_the_board_and_be_taken_by_any_piece() {
    for (sfen, check) in [
        ("8k/6spp/8N/9/9/9/9/9/9 b R 1", "R*5a"),
        // Only the horse mates by taking on 2h.
        ("9/9/9/5nSp1/8p/9/5N+B2/8l/4+p1rk1 b Rg 1", "R*2g"),
    ] {
        let mut limits = limits(Goal::Shortest, 10_000);
        limits.moves = vec![check.parse().unwrap()];
        for (convention, plies) in [(Convention::EveryDefence, 3), (Convention::Composers, 1)] {
            limits.convention = convention;
            let Answer::Mate { line, shortest: true } = solve(sfen, &limits, 1) else { panic!() };
            assert_eq!(line.len(), plies, "{line:?}");
        }
    }
}

#[test]
fn a_composition_passes_over_a_longer_defence_that_leaves_a_piece() {
    // Number 19 of Shogi Zuko has a solution of 21 plies, and a variation of 25.
    let composed = "2+b6/P1l+R5/pk7/N1P6/1S7/2p6/1R7/9/9 b 3Pb4g3s3n3l11p 1";
    let from_a_game = "2+b6/P1l+R5/pk7/N1P6/1S7/2p6/1R7/7PP/7GK b 3Pb3g3s3n3l9p 1";
    let mut limits = limits(Goal::Shortest, 100_000);
    limits.convention = Convention::Composers;
    for (sfen, is_composed) in [(composed, true), (from_a_game, false)] {
        let (mut solver, mut last) = (Solver::new(16).unwrap(), Progress::default());
        let stop = AtomicBool::new(false);
        solver.solve(&sfen.parse().unwrap(), &limits, &stop, |now| last = now.clone());
        let spare = replay(sfen, &last.line).hand(Color::Black);
        assert!(last.plies >= 25 && last.passes_over_longer == is_composed, "{last:?}");
        assert_eq!((last.line.len() == 21, spare == Hand::EMPTY), (is_composed, is_composed));
    }
}

#[test]
fn classics_get_their_composers_length_and_leave_no_piece() {
    // Numbers 5, 34 and 81 of Ito Kanju's Shogi Zuko.
    for (sfen, plies) in [
        ("n+B1sS4/1R1g5/1Ls6/2k6/2n6/3L5/R8/9/9 b B2P3gs2n2l16p 1", 21),
        ("9/7lS/7pb/5S1B1/5rgk1/8p/4+R2G1/9/9 b SN2gs3n3l16p 1", 17),
        ("3n5/1lR2g3/2+Bl1G3/3P5/2G1k+b3/1+pLp1Pp2/4S4/9/4R4 b Pg3s3nl12p 1", 17),
    ] {
        let mut limits = limits(Goal::Shortest, 100_000);
        limits.convention = Convention::Composers;
        let Answer::Mate { line, .. } = solve(sfen, &limits, 16) else { panic!("{sfen}") };
        assert_eq!((line.len(), replay(sfen, &line).hand(Color::Black)), (plies, Hand::EMPTY));
    }
}

#[test]
fn futile_interpositions_that_lead_round_in_a_circle_end() {
    // Each capture uncovers another check, which can be blocked in its turn.
    let sfen = "9/3G2k2/9/3+pR2p+P/9/9/9/9/9 b RS2b3g3s4n4l15p 1";
    let mut limits = limits(Goal::Shortest, 400_000);
    limits.convention = Convention::Composers;
    let Answer::Mate { line, shortest } = solve(sfen, &limits, 16) else { panic!() };
    assert_eq!((line.len(), shortest), (5, true), "{line:?}");
}
