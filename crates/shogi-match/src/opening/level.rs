//! Varied, level openings without an engine: both sides make random developing moves that neither
//! give nor threaten to take material.

use shogi_core::{Game, Move, Origin, Piece, PieceKind, Position, Square};

use super::safety::{draw, is_calm};
use crate::dice::Dice;

/// A game of `plies` random moves from `start` towards a usual formation, none of which loses or
/// threatens material; shorter if a side runs out of those.
///
/// The same dice give the same game in every release.
pub fn level(start: Position, plies: u32, dice: &mut Dice) -> Game {
    let mut game = Game::new(start);
    for _ in 0..plies {
        let position = game.position();
        // The giver of a large handicap soon has nothing left to develop.
        let drawn = draw(position, developing, is_calm, dice)
            .or_else(|| draw(position, waiting, is_calm, dice));
        let Some(mv) = drawn else { break };
        game.play(mv).expect("it is one of the legal moves");
    }
    game
}

/// The weights of steps towards a usual formation. Random moves of the generals would leave the
/// head of the bishop without a guard. The pawn on 3g stays, or after an exchange of bishops a drop
/// on 5e would fork the rook and the lance.
fn developing(position: &Position, mv: Move) -> usize {
    use {PieceKind::*, Square::*};
    let us = position.side_to_move();
    let Origin::Board(from) = mv.origin() else { return 0 };
    // Squares are as Black sees them.
    let holds = |square: Square, kind| {
        position.piece_on(square.relative_to(us)) == Some(Piece::new(us, kind))
    };
    let is_ranging = [S5h, S6h, S7h].into_iter().any(|square| holds(square, Rook));
    let is_uncommitted = holds(S5i, King) && holds(S2g, Pawn) && holds(S6i, Gold);
    let kind = position.moved_piece(mv).kind();
    match (kind, from.relative_to(us), mv.to().relative_to(us)) {
        (Pawn, S7g, _) => 16,
        (Pawn, S6g, _) if holds(S7f, Pawn) => 4,
        (Pawn, S1g | S9g | S5g, _) => 2,
        (Silver, S6h | S7h, S6g) => 8,
        (Rook, S2h, S5h | S6h | S7h) if is_uncommitted => 2,

        (Bishop, S8h, S7g) if is_ranging => 16,
        (King, S5i, S4h) | (King, S4h, S3h) | (King, S3h, S2h) if is_ranging => 12,
        (Silver, S7i, S6h | S7h) | (Gold, S6i, S5h) if is_ranging => 4,
        (Silver, S3i, S3h) if is_ranging && holds(S2h, King) => 12,
        _ if is_ranging => 0,

        (Gold, S6i, S7h) | (Silver, S6h, S7g) => 16,
        (Pawn, S2g, _) | (Silver, S3i, S3h | S4h) => 6,
        (Silver, S7i, S6h) | (King, S5i, S6i) if holds(S7h, Gold) => 6,
        (Pawn, S4g, _) | (Gold, S4i, S5h) | (Silver, S3h | S4h, S4g | S5g) => 2,
        _ => 0,
    }
}

/// Equal weights for all moves within the mover's own camp.
fn waiting(position: &Position, mv: Move) -> usize {
    usize::from(mv.to().relative_to(position.side_to_move()).rank() >= 7)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use shogi_core::Handicap;

    use super::*;

    fn nth(handicap: Handicap, index: u64) -> Game {
        level(handicap.position(), 16, &mut Dice::new(1, 2 * index + 1))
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
            assert!(game.moves().len() == 16 && game.ending(Default::default()).is_none());
        }
    }
}
