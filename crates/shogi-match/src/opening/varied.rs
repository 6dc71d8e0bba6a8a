//! The mixture of starts that self-play needs.

use shogi_core::{Game, Handicap, Position};

use super::{entering_kings, plans, safety::safe_move};
use crate::dice::Dice;

/// The handicaps that people give most; the others are drawn less often.
const USUAL_HANDICAPS: [Handicap; 5] =
    [Handicap::Lance, Handicap::Bishop, Handicap::Rook, Handicap::RookLance, Handicap::TwoPiece];

/// What [`varied`] draws.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct VariedOpening {
    /// Its start and its moves.
    pub game: Game,
    /// Whether the sides should be level, so that a lopsided score means a blunder was made.
    pub is_even: bool,
}

/// A few random moves after the usual start, a castle, a handicap or a race of entering kings.
/// The mixture may change between releases.
pub fn varied(dice: &mut Dice) -> VariedOpening {
    let (start, is_even, is_planned) = match dice.below(100) {
        0..2 => (entering_kings::position(dice), false, false),
        2..4 => (dice.pick(&Handicap::ALL).position(), false, true),
        4..8 => (dice.pick(&USUAL_HANDICAPS).position(), false, true),
        8..60 => (Position::start(), true, true),
        _ => (Position::start(), true, false),
    };
    let mut game = Game::new(start);
    if is_planned {
        plans::follow(&mut game, dice);
    }
    for _ in 0..2 + dice.below(5) {
        let Some(mv) = safe_move(game.position(), dice) else { break };
        game.play(mv).expect("it is one of the legal moves");
    }
    VariedOpening { game, is_even }
}

#[cfg(test)]
mod tests {
    use shogi_core::{Color, Piece, Square};

    use super::*;

    #[test]
    fn there_are_handicaps_ranging_rooks_and_entering_kings() {
        let mut dice = Dice::new(1, 0);
        let games: Vec<_> = (0..400).map(|_| varied(&mut dice).game).collect();
        let count = |test: fn(&Game) -> bool| games.iter().filter(|game| test(game)).count();
        assert!(count(|game| Handicap::of(game.start()) == Some(Handicap::TwoPiece)) > 0);
        assert!(count(|game| game.position().piece_on(Square::S6h) == Some(Piece::BlackRook)) > 10);
        assert!(count(|game| game.start().king(Color::Black).is_some_and(|k| k.rank() <= 3)) > 0);
    }
}
