//! Every position of many random games, checked against the referee.

use proptest::{prelude::*, sample::Index};
use shogi_core::{Color, Handicap, Move, MoveClasses, Origin, PieceKind, Position, attacks};

use crate::{position, referee, seeded};

const MOST_MOVES: &str = "R8/2R2B3/4R1B2/9/9/9/9/9/9 b RBGSNLP 1";

const CROWDED: [&str; 8] = [
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w GR5pnsg 1",
    "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1",
    "7nl/9/5S1kp/6R1s/9/7p1/9/9/9 b Gr2b3g2s3n3l16p 1",
    "6nk1/6l1p/7G1/9/4B4/9/9/9/K8 b RGS2N2L5Prb2g2s4p 1",
    "ln3kp1+R/3grp3/3p1sGSp/p1N1p1bp1/9/PP2L2K1/1s+pS1P2P/3b1+n3/L+p5NL w 2g5p 112",
    // More pieces than a set has; the last has more moves than any position of one set.
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1R5R1/LNSGKGSNL b 2R3B2G2S2N2L9P2r3bgsnl9p 1",
    "4k4/3+r+b+p3/9/9/9/9/9/3+R+B+P3/4K4 b 5R5B7G7S7N7L34P 1",
    MOST_MOVES,
];

/// The positions of a game of up to `length` random moves.
fn game(length: usize) -> impl Strategy<Value = Vec<Position>> {
    let start = prop_oneof![
        1 => prop::sample::select(&Handicap::ALL[..]).prop_map(Handicap::position),
        3 => prop::sample::select(&CROWDED[..]).prop_map(position),
    ];
    (start, prop::collection::vec(any::<Index>(), length)).prop_map(|(mut position, choices)| {
        let mut positions = vec![position.clone()];
        for choice in choices {
            if !position.has_legal_move() {
                break;
            }
            position.make(*choice.get(&position.legal_moves()));
            positions.push(position.clone());
        }
        positions
    })
}

fn sorted(moves: impl IntoIterator<Item = Move>) -> Vec<Move> {
    let mut moves: Vec<_> = moves.into_iter().collect();
    moves.sort();
    moves
}

fn after(position: &Position, mv: Move) -> Position {
    let mut next = position.clone();
    next.make(mv);
    next
}

/// Whether `mv` mates by a single check from next to the king, or by a knight.
fn is_contact_mate(position: &Position, mv: Move) -> bool {
    let next = after(position, mv);
    let Some(king) = next.king(next.side_to_move()) else { return false };
    let is_knight = next.piece_on(mv.to()).is_some_and(|piece| piece.kind() == PieceKind::Knight);
    next.checkers().eq([mv.to()])
        && (is_knight || attacks::king(king).contains(mv.to()))
        && !next.has_legal_move()
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn legal_moves_are_the_referees(positions in game(70)) {
        for position in positions {
            let expected = referee::legal_moves(&position.setup());
            prop_assert_eq!(position.count_legal_moves() as usize, expected.len());
            prop_assert_eq!(sorted(position.legal_moves()), expected, "{}", position);
            prop_assert_eq!(position.in_check(), referee::in_check(&position.setup(), position.side_to_move()));
        }
    }

    #[test]
    fn making_a_move_equals_setting_up_afresh_and_unmaking_restores(positions in game(70)) {
        for before in positions {
            let mut position = before.clone();
            for mv in before.legal_moves() {
                let undo = position.make(mv);
                // Equality covers the keys, the bitboards, the checkers and the pins.
                let afresh = Position::try_from(referee::after(&before.setup(), mv));
                prop_assert_eq!(Ok(&position), afresh.as_ref());
                prop_assert_eq!(before.key_after(mv), position.key());
                prop_assert_eq!(before.gives_check(mv), position.in_check());
                prop_assert_eq!(undo.change().captured, before.piece_on(mv.to()));
                position.unmake(&undo);
                prop_assert_eq!(&position, &before);
            }
        }
    }

    #[test]
    fn of_all_16_bit_codes_exactly_the_legal_moves_are_accepted(positions in game(70)) {
        for position in positions.iter().step_by(4) {
            let accepted = (0..=u16::MAX).filter_map(Move::from_bits).filter(|&mv| position.is_legal(mv));
            prop_assert_eq!(sorted(accepted), sorted(position.legal_moves()), "{}", position);
        }
    }

    #[test]
    fn each_generator_gives_its_part_of_the_legal_moves(positions in game(100)) {
        for position in positions {
            let those = |wanted: &dyn Fn(&Move) -> bool| sorted(position.legal_moves().into_iter().filter(wanted));
            let generated = |class| sorted(position.moves(class | MoveClasses::DECLINED_PROMOTIONS));
            let captures = |mv: &Move| position.piece_on(mv.to()).is_some();
            prop_assert_eq!(generated(MoveClasses::CAPTURES), those(&captures));
            prop_assert_eq!(generated(MoveClasses::QUIETS), those(&|mv| !captures(mv) && !mv.is_drop()));
            prop_assert_eq!(generated(MoveClasses::DROPS), those(&|mv| mv.is_drop()));
            prop_assert_eq!(sorted(position.checks()), those(&|&mv| after(&position, mv).in_check()));

            let is_pointless = |mv: Move| {
                let Origin::Board(from) = mv.origin() else { return false };
                let gains_by_promoting = match position.moved_piece(mv).kind() {
                    PieceKind::Lance => mv.to().relative_to(position.side_to_move()).rank() == 2,
                    kind => matches!(kind, PieceKind::Pawn | PieceKind::Bishop | PieceKind::Rook),
                };
                gains_by_promoting && !mv.promotes() && position.is_legal(Move::new(from, mv.to(), true))
            };
            let searched = position.moves(MoveClasses::all() - MoveClasses::DECLINED_PROMOTIONS);
            prop_assert_eq!(sorted(searched), those(&|&mv| !is_pointless(mv)));
        }
    }

    #[test]
    fn sfen_and_rotation_round_trip(positions in game(100)) {
        for position in positions {
            prop_assert_eq!(&position.to_string().parse::<Position>()?, &position);
            let rotated = position.rotated();
            prop_assert_eq!(rotated.hand(Color::White), position.hand(Color::Black));
            prop_assert_eq!(sorted(rotated.legal_moves().into_iter().map(Move::rotated)), sorted(position.legal_moves()));
        }
    }
}

#[test]
fn a_move_list_has_room_for_the_moves_of_extra_pieces() {
    let position = position(MOST_MOVES);
    assert!(position.legal_moves().len() > 600);
    assert_eq!(sorted(position.legal_moves()), referee::legal_moves(&position.setup()));
}

#[test]
fn mate_in_one_invents_no_mate_and_finds_nearly_all_contact_mates() {
    let (found, missed) = (std::cell::Cell::new(0), std::cell::Cell::new(0));
    proptest!(seeded(300), |(positions in game(120))| {
        for position in positions.iter().filter(|position| !position.in_check()) {
            if let Some(mate) = position.mate_in_one() {
                prop_assert!(position.is_legal(mate), "{} in {}", mate, position);
                prop_assert!(referee::is_mate(&referee::after(&position.setup(), mate)), "{} in {}", mate, position);
                found.set(found.get() + 1);
            } else if position.checks().iter().any(|&mv| is_contact_mate(position, mv)) {
                missed.set(missed.get() + 1);
            }
        }
    });
    assert!(found.get() > 1000 && missed.get() * 50 < found.get(), "{found:?} {missed:?}");
}
