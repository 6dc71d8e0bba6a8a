//! Trying a network on positions whose worth anyone can see. Some ways of misreading a file leave
//! no trace but in its scores.

use std::{fmt, ops::RangeInclusive};

use shogi_core::{Color, HandKind, Piece, Position};

use crate::{PAWN_VALUE, evaluator::Evaluator, network::Network};

/// The start, and a double Yagura in which each side mirrors the other.
const LEVEL_POSITIONS: [&str; 2] = [
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    "ln4bnl/1r1s2gk1/p1pp1gspp/1p2ppp2/9/2PPP2P1/PPSG1PP1P/1KG2S1R1/LNB4NL b - 37",
];

// In centipawns. They are wide, since networks differ and a false alarm would teach users to
// ignore the true ones.
const LEVEL: RangeInclusive<i32> = -500..=500;
const ROOK_UP: RangeInclusive<i32> = 500..=10_000;

/// A network's scores for two level positions, and for each with one side's rook in the other's
/// hand. It displays as one line of ASCII.
///
/// ```
/// use shogi_eval::{Network, Trial};
///
/// assert!(Trial::of(&Network::builtin()).makes_sense());
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    level: [i32; 2],
    rook_up: [i32; 2],
    rook_down: [i32; 2],
}

impl Trial {
    /// Tries `network`.
    pub fn of(network: &Network) -> Self {
        let mut evaluator = Evaluator::new(network);
        let mut scores = |loser| {
            LEVEL_POSITIONS.map(|sfen| {
                let position = position(sfen, loser);
                evaluator.reset(&position);
                100 * evaluator.evaluate(&position) / PAWN_VALUE
            })
        };
        Self {
            level: scores(None),
            rook_up: scores(Some(Color::White)),
            rook_down: scores(Some(Color::Black)),
        }
    }

    /// Whether level positions score near zero, and a rook is worth much but not absurdly much.
    pub fn makes_sense(&self) -> bool {
        self.level.iter().all(|score| LEVEL.contains(score))
            && self.rook_up.iter().all(|score| ROOK_UP.contains(score))
            && self.rook_down.iter().all(|score| ROOK_UP.contains(&-score))
    }
}

impl Network {
    /// What the user should know before trusting this network, as lines of ASCII: each setting
    /// that is a guess, and a [`Trial`] that makes no sense.
    pub fn warnings(&self) -> Vec<String> {
        let trial = Trial::of(self);
        let failure = format!(
            "the network's scores make no sense ({trial}): it is untrained, or is being misread; \
             check FV_SCALE, and that all of its files are beside it"
        );
        self.doubts().iter().cloned().chain((!trial.makes_sense()).then_some(failure)).collect()
    }
}

impl fmt::Display for Trial {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [level, up, down] = [self.level, self.rook_up, self.rook_down]
            .map(|[first, second]| format!("{first:+} and {second:+}"));
        write!(formatter, "level {level}, a rook up {up}, a rook down {down} centipawns")
    }
}

/// The position `sfen`, after `loser` has lost the rook for nothing.
fn position(sfen: &str, loser: Option<Color>) -> Position {
    let mut setup = sfen.parse::<Position>().expect("the trial's positions are valid").setup();
    if let Some(loser) = loser {
        let rook = Piece::new(loser, HandKind::Rook.on_board());
        setup.board = setup.board.map(|piece| piece.filter(|&piece| piece != rook));
        setup.hands[!loser][HandKind::Rook] = 1;
    }
    setup.try_into().expect("neither rook shields a king")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_positions_are_the_same_for_both_sides() {
        for level in LEVEL_POSITIONS.map(|sfen| position(sfen, None)) {
            assert_eq!(level.rotated().setup().board, level.setup().board);
        }
    }

    #[test]
    fn each_kind_of_nonsense_is_noticed() {
        let sound = Trial { level: [60, -20], rook_up: [2000, 2500], rook_down: [-1900, -2600] };
        assert!(sound.makes_sense());
        for trial in [
            Trial { level: [60, 900], ..sound },
            Trial { rook_up: [2000, 100], ..sound },
            Trial { rook_up: [20_000, 25_000], ..sound },
            Trial { rook_down: [1900, -2600], ..sound },
        ] {
            assert!(!trial.makes_sense(), "{trial}");
        }
    }
}
