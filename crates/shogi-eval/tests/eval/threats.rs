//! The threats that a native network is told of.

use rand::{SeedableRng, seq::IndexedRandom};
use shogi_core::{Color, Piece, Position, Setup, Square};
use shogi_eval::native::{Aspect, Threat, Threats};

use crate::{scores::STARTS, synthetic::Random};

/// The values of the threats of one aspect against the mover, or against the other side.
fn values(sfen: &str, against_mover: bool, aspect: Aspect) -> Vec<Vec<u16>> {
    let all: Vec<_> = Threat::all().collect();
    let threats = Threats::of(&sfen.parse().unwrap());
    let found = threats.as_slice().iter().map(|&number| &all[usize::from(number)]);
    found
        .filter(|threat| threat.against_mover == against_mover && threat.aspect == aspect)
        .map(|threat| threat.digits.iter().map(|&(_, value)| value).collect())
        .collect()
}

#[test]
fn a_gold_on_the_kings_head_is_seen_coming() {
    let sfen = "4k4/9/4P4/9/9/9/9/9/K8 b GN 1";
    let against_white = |aspect| values(sfen, false, aspect);
    // Of the five neighbours, the pawn takes the one straight ahead.
    assert_eq!(against_white(Aspect::Flights), [[1, 1, 0, 0, 0, 1, 1, 0]]);
    assert_eq!(against_white(Aspect::Neighbour), [[3, 0, 0, 0]]);
    assert_eq!(against_white(Aspect::SafeDrops), [[0, 0, 1, 0, 0, 0, 1]]);
    assert_eq!(against_white(Aspect::FlightCounts), [[3, 9]]);
    assert_eq!(against_white(Aspect::MatingNet), [[4]]);
    assert!(values(sfen, true, Aspect::MatingNet).is_empty());
}

#[test]
fn a_kings_room_ends_where_the_attacks_begin() {
    // The rook keeps the king on the last two ranks, where four steps reach ten squares.
    let sfen = "k8/9/9/9/9/9/r8/9/8K b - 1";
    assert_eq!(values(sfen, true, Aspect::Room), [[5, 1]]);
    // It attacks 1g, 2g and 3g.
    assert_eq!(values(sfen, true, Aspect::Approach), [[7, 0, 0, 0], [9, 0, 0, 0], [11, 0, 0, 0]]);
    // The other has a corner of five by five to itself.
    assert_eq!(values(sfen, false, Aspect::Room), [[12, 4]]);
}

#[test]
fn pieces_in_trouble_are_listed() {
    // The pawn attacks a silver that the gold guards, and the rook pins that gold.
    let sfen = "4k4/4g4/3s5/3P5/9/9/9/9/K3R4 w - 1";
    assert_eq!(values(sfen, true, Aspect::Attacked), [[6, 3, 0, 2], [3, 0, 0, 1]]);
    assert_eq!(values(sfen, true, Aspect::Looseness), [[0, 1, 0]]);
    assert_eq!(values(sfen, true, Aspect::Invasion), [[3, 0]]);
    // Of the rook's fourteen squares, the generals cover three.
    assert_eq!(values(sfen, false, Aspect::Mobility), [[1, 11]]);
    assert_eq!(values(sfen, false, Aspect::Attacked), [[0, 2, 0, 0]]);
    // White sees the gold on 5h and the silver on 4g. A pin is no bar to a flight here.
    assert_eq!(values(sfen, true, Aspect::Target), [[2, 43], [2, 33]]);
    assert_eq!(values(sfen, true, Aspect::Escapes), [[6, 2, 0, 1], [3, 2, 1, 1]]);
    assert_eq!(values(sfen, false, Aspect::Blocker), [[1, 6, 1, 0, 0]]);
}

#[test]
fn drops_that_win_a_piece_are_seen() {
    // A knight on 5d forks the gold and the rook, and a pawn on 4c or 6c strikes each.
    let sfen = "k8/3g1r3/9/4s4/9/9/9/9/K8 b NP 1";
    assert!(values(sfen, false, Aspect::Forks).is_empty(), "5d is taken");
    let sfen = "k8/3g1r3/9/9/9/9/9/9/K2L5 b NP 1";
    assert_eq!(values(sfen, false, Aspect::Forks), [[1, 0, 0, 0]]);
    // Only the lance's file has support for a pawn.
    assert_eq!(values(sfen, false, Aspect::PawnStrikes), [[0, 1, 0]]);
}

/// `position` with each square moved by `place`, and with the sides exchanged if `exchanges`.
fn transformed(position: &Position, place: fn(Square) -> Square, exchanges: bool) -> Position {
    let side = |color: Color| if exchanges { !color } else { color };
    let mut setup = Setup::empty();
    for (square, piece) in position.pieces() {
        setup.board[place(square)] = Some(Piece::new(side(piece.color()), piece.kind()));
    }
    for color in Color::ALL {
        setup.hands[side(color)] =
            shogi_core::HandKind::ALL.map(|kind| position.hand(color).count(kind));
    }
    setup.side_to_move = side(position.side_to_move());
    setup.try_into().unwrap()
}

#[test]
fn threats_are_the_same_for_either_colour_and_on_either_wing() {
    let sorted = |position: &Position| {
        let mut numbers = Threats::of(position).as_slice().to_vec();
        numbers.sort_unstable();
        numbers
    };
    let random = &mut Random::seed_from_u64(1);
    let mut compared = 0;
    for start in &STARTS[..4] {
        let mut position: Position = start.parse().unwrap();
        for _ in 0..200 {
            let Some(&mv) = position.legal_moves().choose(random) else { break };
            position.make(mv);
            let numbers = sorted(&position);
            // Past the list's limit, the order of the squares decides which count.
            if numbers.len() == 90 {
                continue;
            }
            assert_eq!(
                sorted(&transformed(&position, Square::rotated, true)),
                numbers,
                "{position}"
            );
            if Color::ALL.iter().all(|&color| position.king(color).unwrap().file() != 5) {
                assert_eq!(
                    sorted(&transformed(&position, Square::mirrored, false)),
                    numbers,
                    "{position}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 100, "only {compared} positions had both kings off the middle file");
}
