//! Which line is given: for the defender to move, for composers, and on long problems.

use shogi_core::{Color, Hand, Position};
use shogi_mate::{Answer, Convention, Goal, attacker};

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
    assert!(futile.starts_with("S*2a 3a2a"), "{futile}");
}

#[test]
fn an_interposition_from_the_board_may_be_futile() {
    let sfen = "8k/6spp/8N/9/9/9/9/9/9 b R 1";
    let mut limits = limits(Goal::Shortest, 10_000);
    limits.moves = vec!["R*5a".parse().unwrap()];
    for (convention, plies) in [(Convention::EveryDefence, 3), (Convention::Composers, 1)] {
        limits.convention = convention;
        let Answer::Mate { line, shortest: true } = solve(sfen, &limits, 1) else { panic!() };
        assert_eq!(line.len(), plies, "{line:?}");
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
