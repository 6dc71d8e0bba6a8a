//! Opening, middle game and endgame.

use serde::Serialize;
use shogi_core::{Bitboard, Color, Game, HandKind, PieceKind, Position, Square};

use crate::language::t;

/// Before this move, an exchange of pawns or of bishops is part of the opening.
const LAST_EXCHANGE: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Phase {
    Opening,
    MiddleGame,
    Endgame,
}

impl Phase {
    pub(super) const ALL: [Self; 3] = [Self::Opening, Self::MiddleGame, Self::Endgame];

    /// The phase of each position of `game`. It never goes back to an earlier one.
    pub(super) fn by_ply(game: &Game) -> Vec<Self> {
        let mut phase = Self::Opening;
        let next = |(ply, position): (usize, &Position)| {
            if phase == Self::Opening && (is_fight(game, ply) || has_spoils(position)) {
                phase = Self::MiddleGame;
            }
            let is_race = Color::ALL.into_iter().all(|color| has_broken_in(position, color));
            if is_race || Color::ALL.into_iter().any(|color| is_besieged(position, color)) {
                phase = Self::Endgame;
            }
            phase
        };
        game.positions().iter().enumerate().map(next).collect()
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Opening => t!("phase-opening"),
            Self::MiddleGame => t!("phase-middle-game"),
            Self::Endgame => t!("phase-endgame"),
        }
    }
}

/// Whether the move from `ply` is a capture that comes too late to be part of the opening.
fn is_fight(game: &Game, ply: usize) -> bool {
    let position = &game.positions()[ply];
    let played = game.moves().get(ply).filter(|mv| !mv.is_pass());
    position.move_number() > LAST_EXCHANGE
        && played.is_some_and(|mv| position.piece_on(mv.to()).is_some())
}

/// Whether a hand holds anything but pawns and bishops.
fn has_spoils(position: &Position) -> bool {
    let mut kinds = (HandKind::BY_VALUE.into_iter())
        .filter(|kind| !matches!(kind.on_board(), PieceKind::Pawn | PieceKind::Bishop));
    kinds.any(|kind| Color::ALL.into_iter().any(|color| position.hand(color).has(kind)))
}

/// Whether `color` has a piece in the opponent's camp, after more than an exchange of bishops.
fn has_broken_in(position: &Position, color: Color) -> bool {
    position.occupied_by(color).intersects(Bitboard::promotion_zone(color)) && has_spoils(position)
}

/// Whether two pieces bear on the squares round `color`'s king, and make four with those in hand.
/// The proverb says that an attack of four pieces never runs out.
fn is_besieged(position: &Position, color: Color) -> bool {
    let Some(king) = position.king(color) else { return false };
    let near = Square::ALL.into_iter().filter(|square| square.distance(king) <= 1);
    let attackers = near.map(|square| position.attackers(!color, square, position.occupied()));
    let on_board = attackers.reduce(|all, more| all | more).map_or(0, |all| all.len());
    let kinds = HandKind::BY_VALUE.into_iter().filter(|kind| kind.on_board() != PieceKind::Pawn);
    let in_hand: u32 = kinds.map(|kind| u32::from(position.hand(!color).count(kind))).sum();
    on_board >= 2 && in_hand >= 1 && on_board + in_hand >= 4 && has_spoils(position)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_exchange_of_bishops_is_opening_and_a_besieged_king_is_endgame() {
        for (game, phase) in [
            ("startpos moves 7g7f 3c3d 8h2b+ 3a2b", Phase::Opening),
            ("startpos moves 7g7f 3c3d 8h2b+ 9c9d 2b3a", Phase::MiddleGame),
            ("sfen 4k4/9/3+P1S3/9/9/9/9/9/4K4 w GN 1", Phase::Endgame),
        ] {
            assert_eq!(Phase::by_ply(&game.parse().unwrap()).last(), Some(&phase), "{game}");
        }
    }
}
