//! The rules of movement, written as plainly as possible on a mailbox board. It shares no logic
//! with the library, so the two check each other.

use shogi_core::{Color, HandKind, Move, Origin, Piece, PieceKind, Setup, Square};

/// How far `kind` may go in a direction, where forward is minus one rank.
fn range(kind: PieceKind, files: i8, ranks: i8) -> usize {
    use PieceKind::*;
    let (diagonal, forward) = (files != 0 && ranks != 0, ranks == -1);
    match kind {
        Knight => usize::from(ranks == -2 && files != 0),
        _ if ranks == -2 || (files, ranks) == (0, 0) => 0,
        Pawn => usize::from(forward && !diagonal),
        Lance => 8 * usize::from(forward && !diagonal),
        Silver => usize::from(forward || diagonal),
        Bishop => 8 * usize::from(diagonal),
        Rook => 8 * usize::from(!diagonal),
        Horse => 1 + 7 * usize::from(diagonal),
        Dragon => 1 + 7 * usize::from(!diagonal),
        King => 1,
        _ => usize::from(forward || !diagonal),
    }
}

fn attacks(setup: &Setup, piece: Piece, from: Square) -> Vec<Square> {
    let sign = if piece.color() == Color::Black { 1 } else { -1 };
    let mut reached = Vec::new();
    for files in -1..=1 {
        for ranks in -2..=1 {
            let mut square = from;
            for _ in 0..range(piece.kind(), files, ranks) {
                let Some(next) = square.offset(files, sign * ranks) else { break };
                square = next;
                reached.push(square);
                if setup.board[square].is_some() {
                    break;
                }
            }
        }
    }
    reached
}

fn pieces(setup: &Setup, color: Color) -> impl Iterator<Item = (Square, Piece)> {
    let all = Square::ALL.into_iter().filter_map(|square| Some((square, setup.board[square]?)));
    all.filter(move |(_, piece)| piece.color() == color)
}

pub(crate) fn in_check(setup: &Setup, color: Color) -> bool {
    let king = Some(Piece::new(color, PieceKind::King));
    pieces(setup, !color)
        .any(|(from, piece)| attacks(setup, piece, from).iter().any(|&to| setup.board[to] == king))
}

pub(crate) fn after(setup: &Setup, mv: Move) -> Setup {
    let (mut next, us) = (setup.clone(), setup.side_to_move);
    let piece = match mv.origin() {
        Origin::Board(from) => next.board[from].take().unwrap(),
        Origin::Hand(kind) => {
            next.hands[us][kind] -= 1;
            Piece::new(us, kind.on_board())
        }
    };
    let placed = if mv.promotes() { piece.promoted().unwrap() } else { piece };
    if let Some(victim) = next.board[mv.to()].replace(placed) {
        next.hands[us][victim.kind().in_hand().unwrap()] += 1;
    }
    next.side_to_move = !us;
    next.move_number += 1;
    next
}

/// Sorted.
pub(crate) fn legal_moves(setup: &Setup) -> Vec<Move> {
    let us = setup.side_to_move;
    let can_move_again = |piece, square| !attacks(&Setup::empty(), piece, square).is_empty();
    let in_zone = |square: Square| square.relative_to(us).rank() <= 3;
    let mut moves = Vec::new();
    for (from, piece) in pieces(setup, us) {
        for to in attacks(setup, piece, from) {
            if setup.board[to].is_some_and(|other| other.color() == us) {
                continue;
            }
            if can_move_again(piece, to) {
                moves.push(Move::new(from, to, false));
            }
            if piece.promoted().is_some() && (in_zone(from) || in_zone(to)) {
                moves.push(Move::new(from, to, true));
            }
        }
    }
    for kind in HandKind::ALL.into_iter().filter(|&kind| setup.hands[us][kind] > 0) {
        let piece = Piece::new(us, kind.on_board());
        for to in Square::ALL.into_iter().filter(|&to| setup.board[to].is_none()) {
            let two_pawns =
                || pieces(setup, us).any(|(at, own)| own == piece && at.file() == to.file());
            let forbidden = kind == HandKind::Pawn && two_pawns();
            if can_move_again(piece, to) && !forbidden {
                moves.push(Move::drop(kind, to));
            }
        }
    }
    moves.retain(|&mv| !in_check(&after(setup, mv), us));
    moves.retain(|&mv| mv.origin() != Origin::Hand(HandKind::Pawn) || !is_mate(&after(setup, mv)));
    moves.sort();
    moves
}

pub(crate) fn is_mate(setup: &Setup) -> bool {
    in_check(setup, setup.side_to_move) && legal_moves(setup).is_empty()
}
