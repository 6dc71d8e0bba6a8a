//! Published perft counts, and faults in move generation that other programs have had.

use proptest::prelude::*;
use shogi_core::{Hand, HandKind, IllegalMove, Position, perft};

use crate::{position, seeded};

fn verdict(sfen: &str, mv: &str) -> Result<(), IllegalMove> {
    let (position, mv) = (position(sfen), mv.parse().unwrap());
    assert_eq!(position.legal_moves().contains(&mv), position.is_legal(mv));
    position.check_move(mv)
}

#[test]
fn perft_matches_the_published_counts() {
    let start = Position::start();
    assert_eq!([0, 1, 2, 3, 4].map(|depth| perft(&start, depth)), [1, 30, 900, 25_470, 719_731]);
    let matsuri = position("l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w GR5pnsg 1");
    assert_eq!([1, 2, 3].map(|depth| perft(&matsuri, depth)), [207, 28_684, 4_809_015]);
    let most_moves = position("R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1");
    assert_eq!([1, 3].map(|depth| perft(&most_moves, depth)), [593, 53_393_368]);
}

#[test]
fn a_pawn_drop_may_not_mate_whether_or_not_the_attacker_has_a_king() {
    for (sfen, moves) in [("8k/9/7+R1/9/9/9/9/9/9 b P 1", 90), ("8k/9/7+R1/9/9/9/9/9/K8 b P 1", 92)]
    {
        assert_eq!(verdict(sfen, "P*1b"), Err(IllegalMove::PawnDropMate));
        assert_eq!(position(sfen).legal_moves().len(), moves);
    }
}

#[test]
fn a_dropped_pawn_can_open_a_flight_by_blocking_its_own_bishop() {
    let mut position = position("6nk1/6l1p/7G1/9/4B4/9/9/9/K8 b P 1");
    assert_eq!(position.legal_moves().len(), 97);
    position.play("P*2b".parse().unwrap()).unwrap();
    assert_eq!(position.legal_moves().as_slice(), ["2a1a".parse().unwrap()]);
}

#[test]
fn the_opponents_pawn_does_not_close_a_file() {
    let sfen = "lr7/3skgg1+B/2n2s1pp/p1p1ppP2/3p1np2/1PPPP4/PS1G1P2P/2GS3R1/LNK4NL w L2pb 58";
    assert_eq!(verdict(sfen, "P*8e"), Ok(()));
    assert_eq!(position(sfen).legal_moves().len(), 92);
}

#[test]
fn a_bishop_may_check_without_promoting() {
    let position = position("5B1n1/8k/6Rpp/9/9/9/1+p7/9/K8 b rb4g4s3n4l15p 1");
    assert!(position.checks().contains(&"4a2c".parse().unwrap()));
}

#[test]
fn no_move_is_lost_when_there_is_one_king() {
    let sfen = "4+Rrkn1/4S4/6+S2/4gppp1/4N4/9/9/9/9 b L2b3g2s2n3l15p 1";
    assert_eq!(verdict(sfen, "5a4b"), Ok(()));
    assert_eq!(position(sfen).legal_moves().len(), 90);
}

#[test]
fn an_illegal_move_names_its_rule() {
    let sfen = "4k4/2P6/9/4r4/9/9/9/4G4/4K4 b NP 1";
    for (mv, reason) in [
        ("1e1d", IllegalMove::NoPiece),
        ("5d5e", IllegalMove::OpponentsPiece),
        ("5h5f", IllegalMove::Unreachable),
        ("5i5h", IllegalMove::Occupied),
        ("5h5g+", IllegalMove::CannotPromote),
        ("7b7a", IllegalMove::DeadPiece),
        ("N*1b", IllegalMove::DeadPiece),
        ("G*1e", IllegalMove::NotInHand),
        ("P*7e", IllegalMove::TwoPawns),
        ("5h4h", IllegalMove::KingInCheck),
    ] {
        assert_eq!(verdict(sfen, mv), Err(reason), "{mv}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn hands_compare_kind_by_kind(left in counts(), right in counts()) {
        let hand = |count: &dyn Fn(HandKind) -> u8| {
            HandKind::ALL.into_iter().fold(Hand::EMPTY, |hand, kind| hand.holding(kind, count(kind)))
        };
        let (a, b) = (hand(&|kind| left[kind]), hand(&|kind| right[kind]));
        prop_assert_eq!(HandKind::ALL.map(|kind| a.count(kind)), left);
        prop_assert_eq!(a.dominates(b), HandKind::ALL.iter().all(|&kind| left[kind] >= right[kind]));
        prop_assert_eq!(a.union(b), hand(&|kind| left[kind].max(right[kind])));
        prop_assert_eq!(a.intersection(b), hand(&|kind| left[kind].min(right[kind])));
        prop_assert!(a.union(b).dominates(a));
    }
}

fn counts() -> impl Strategy<Value = [u8; HandKind::COUNT]> {
    HandKind::ALL.map(|kind| 0..=kind.limit())
}
