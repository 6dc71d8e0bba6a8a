//! Varied, level openings without an engine: both sides make random developing moves that neither
//! give nor threaten to take material.

use shogi_core::{Game, Move, MoveClasses, Origin, PieceKind, Position};

use crate::seeded::Dice;

/// Enough to see an exchange of bishops, or a raid by one, to its end.
const EXCHANGE_DEPTH: u32 = 6;

/// A game of `plies` moves from `start`; shorter if a side runs out of calm moves.
pub(super) fn opening(start: Position, plies: u32, dice: &mut Dice) -> Game {
    let mut game = Game::new(start);
    for _ in 0..plies {
        let Some(mv) = choose(&game, dice) else { break };
        game.play(mv).expect("it is one of the legal moves");
    }
    game
}

fn choose(game: &Game, dice: &mut Dice) -> Option<Move> {
    let position = game.position();
    let mut moves = position.moves(MoveClasses::QUIETS).to_vec();
    // Sorted, so that the openings do not depend on the order in which moves are generated.
    moves.sort_unstable();
    let copies = |mv| std::iter::repeat_n(mv, weight(game, mv));
    let mut urn: Vec<Move> = moves.into_iter().flat_map(copies).collect();
    while !urn.is_empty() {
        let drawn = urn[dice.below(urn.len())];
        if is_calm(position, drawn) {
            return Some(drawn);
        }
        urn.retain(|&mv| mv != drawn);
    }
    None
}

/// How likely a move is to be drawn. Squares are as Black sees them, and nothing passes rank 6.
fn weight(game: &Game, mv: Move) -> usize {
    let position = game.position();
    let us = position.side_to_move();
    let Origin::Board(origin) = mv.origin() else { return 0 };
    let (from, to) = (origin.relative_to(us), mv.to().relative_to(us));
    let advances = to.rank() < from.rank();
    let is_unmoved = game.moves().iter().all(|earlier| earlier.to() != origin);
    let off_centre = |file: u8| file.abs_diff(5);
    match (position.moved_piece(mv).kind(), to.file(), to.rank()) {
        (PieceKind::Pawn, 2 | 7, 6) => 12,
        (PieceKind::Pawn, 3..=6, 6) => 3,
        (PieceKind::Pawn, 1 | 9, 6) => 1,
        (PieceKind::Silver, 3..=7, 7..) if advances => 4,
        (PieceKind::Gold, 5 | 7, 8) if advances => 4,
        (PieceKind::King, 3..=7, 8..) if off_centre(to.file()) > off_centre(from.file()) => {
            // A king walks away from its rook.
            let is_rook_near = position.pieces().any(|(square, piece)| {
                (piece.color(), piece.kind()) == (us, PieceKind::Rook)
                    && (square.relative_to(us).file() < 5) == (to.file() < 5)
            });
            if is_rook_near { 0 } else { 4 }
        }
        (PieceKind::Bishop, 7, 7) if is_unmoved => 2,
        (PieceKind::Rook, 5..=7, 8) if is_unmoved && is_king_home(position) => 1,
        _ => 0,
    }
}

fn is_king_home(position: &Position) -> bool {
    position.king(position.side_to_move()).is_some_and(|king| king.file() == 5)
}

/// Whether after `mv` neither side, given the turn, could win anything.
fn is_calm(position: &Position, mv: Move) -> bool {
    let mut next = position.clone();
    next.make(mv);
    if next.in_check() || gain(&mut next, EXCHANGE_DEPTH, 0, 1) > 0 {
        return false;
    }
    next.pass();
    gain(&mut next, EXCHANGE_DEPTH, 0, 1) <= 0
}

/// What the side to move wins by captures and promotions, within the window `alpha..beta`.
fn gain(position: &mut Position, depth: u32, alpha: i32, beta: i32) -> i32 {
    let mut best = 0;
    if depth == 0 {
        return best;
    }
    for mv in position.moves(MoveClasses::CAPTURES | MoveClasses::QUIETS).iter().copied() {
        let mover = position.moved_piece(mv).kind();
        let taken = position.piece_on(mv.to()).map(|piece| piece.kind());
        let won = taken.map_or(0, |kind| worth(kind) + worth(kind.unpromoted()))
            + mover.promoted().filter(|_| mv.promotes()).map_or(0, |to| worth(to) - worth(mover));
        let alpha = alpha.max(best);
        if alpha >= beta {
            break;
        }
        if won > alpha {
            let undo = position.make(mv);
            best = best.max(won - gain(position, depth - 1, won - beta, won - alpha));
            position.unmake(&undo);
        }
    }
    best
}

/// In pawns, roughly.
fn worth(kind: PieceKind) -> i32 {
    match kind {
        PieceKind::Pawn => 1,
        PieceKind::Lance | PieceKind::Knight => 4,
        PieceKind::Silver => 5,
        PieceKind::Bishop | PieceKind::Rook => 9,
        PieceKind::Horse | PieceKind::Dragon => 12,
        _ => 6,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use shogi_core::Handicap;

    use super::*;
    use crate::seeded::Purpose;

    fn nth(handicap: Handicap, index: u64) -> Game {
        opening(handicap.position(), 16, &mut Dice::new(1, Purpose::Opening(index)))
    }

    #[test]
    fn openings_differ_and_have_their_full_length() {
        let games: Vec<Game> = (0..200).map(|index| nth(Handicap::Even, index)).collect();
        assert!(games.iter().all(|game| game.moves().len() == 16));
        let positions: HashSet<_> = games.iter().map(|game| game.position().to_string()).collect();
        assert_eq!(positions.len(), games.len());
    }

    #[test]
    fn every_handicap_gives_a_game_that_can_go_on() {
        for handicap in Handicap::ALL {
            let game = nth(handicap, 0);
            assert!(!game.moves().is_empty() && game.ending(Default::default()).is_none());
        }
    }

    #[test]
    fn a_move_that_loses_or_threatens_material_is_not_calm() {
        let game: Game = "startpos moves 7g7f 3c3d".parse().unwrap();
        let calm = |mv: &str| is_calm(game.position(), mv.parse().unwrap());
        assert!(calm("2g2f"), "the bishops may be exchanged, but that is level");
        assert!(!calm("7i6h"), "it leaves the bishop unguarded");
    }
}
