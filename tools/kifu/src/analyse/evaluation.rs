//! Who is ahead, by how much, and what that means for their chance of winning.

use std::fmt;

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Position};
use shogi_search::{Scale, Score};

use super::json;
use crate::{language::t, words};

/// The lead at which the odds of winning are taken to be e to 1, as a multiple of the scale's spread.
const SPREADS_PER_LOGIT: f64 = 1.5;

/// What a position is worth. Unlike a [`Score`], it does not depend on whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Evaluation {
    /// Black's lead in centipawns.
    Lead(i32),
    /// A forced mate.
    Mate {
        #[serde(with = "json::SideJson")]
        winner: Color,
        plies: usize,
    },
    /// The game is over or can be ended by a declaration, or there is a mate of unknown length.
    Won(#[serde(with = "json::SideJson")] Color),
}

impl Evaluation {
    pub(super) fn new(score: Score, side_to_move: Color) -> Self {
        match score.mate_plies() {
            Some(plies) => {
                let winner = if plies > 0 { side_to_move } else { !side_to_move };
                Self::Mate { winner, plies: plies.unsigned_abs() as usize }
            }
            None => Self::Lead(score.centipawns() * [1, -1][side_to_move]),
        }
    }

    /// Black's lead, with a win beyond any other.
    pub(super) fn lead(self) -> i32 {
        match self {
            Self::Lead(lead) => lead,
            Self::Mate { winner, .. } | Self::Won(winner) => [i32::MAX, -i32::MAX][winner],
        }
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Lead(0) => out.write_str("0"),
            Self::Lead(lead) => write!(out, "{lead:+}"),
            Self::Mate { winner, plies } => {
                out.write_str(&t!("mates-in", side = words::side(winner), plies = plies))
            }
            Self::Won(winner) => out.write_str(&t!("wins", side = words::side(winner))),
        }
    }
}

/// Turns evaluations into chances of winning. Mistakes are measured in those and not in
/// centipawns, as giving away a piece matters little in a game that is already decided.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Odds {
    /// The size of the engine's scores: see [`Scale::spread`].
    spread: i32,
    /// Black's lead at the start of a handicap game, which is fair to its players. Otherwise 0.
    handicap: i32,
}

impl Odds {
    /// For a game from `start`, which is worth `first`.
    pub(super) fn new(scale: Scale, start: &Position, first: Evaluation) -> Self {
        let handicap = match first {
            Evaluation::Lead(lead) if receiver(start).is_some() => lead,
            _ => 0,
        };
        Self { spread: scale.spread(), handicap }
    }

    /// How likely `color` is to win, from 0 to 1. A handicap game starts at a half, on a curve that
    /// is flatter the larger the handicap, so that all of it can be seen to melt away.
    pub(super) fn chance(self, evaluation: Evaluation, color: Color) -> f64 {
        let width = self.width() + f64::from(self.handicap).abs() / 2.0;
        logistic(evaluation, color, self.handicap, width)
    }

    /// The chance that `color` gave up in going from `before` to `after`. Whatever is left of a
    /// handicap counts as level, so that a piece is worth as much as in an even game.
    pub(super) fn loss(self, before: Evaluation, after: Evaluation, color: Color) -> f64 {
        let level = before.lead().clamp(self.handicap.min(0), self.handicap.max(0));
        let chance = |evaluation| logistic(evaluation, color, level, self.width());
        (chance(before) - chance(after)).max(0.0)
    }

    fn width(self) -> f64 {
        SPREADS_PER_LOGIT * f64::from(self.spread.max(1))
    }
}

fn logistic(evaluation: Evaluation, color: Color, level: i32, width: f64) -> f64 {
    let lead = (f64::from(evaluation.lead()) - f64::from(level)) * [1.0, -1.0][color];
    1.0 / (1.0 + (-lead / width).exp())
}

/// Who receives a handicap in a game from `start`. A diagram may give one that has no name.
pub(super) fn receiver(start: &Position) -> Option<Color> {
    let even = Position::start();
    let is_whole = |color| {
        let mut army = even.pieces().filter(|(_, piece)| piece.color() == color);
        army.all(|(square, piece)| start.piece_on(square) == Some(piece))
    };
    let is_short = |color| start.occupied_by(color).len() < even.occupied_by(color).len();
    Color::ALL.into_iter().find(|&color| is_whole(color) && is_short(!color))
}

#[cfg(test)]
mod tests {
    use shogi_core::Handicap;

    use super::{Evaluation::Lead, *};

    #[test]
    fn chances_do_not_depend_on_the_size_of_the_scores() {
        let chance =
            |k: i32| Odds { spread: 300 * k, handicap: 0 }.chance(Lead(450 * k), Color::Black);
        assert!((chance(1) - 0.731).abs() < 0.001 && chance(1) == chance(3));
    }

    #[test]
    fn a_piece_costs_as_much_at_any_stage_of_losing_a_handicap() {
        let [even, odds] = [0, 3000].map(|handicap| Odds { spread: 300, handicap });
        assert_eq!(odds.chance(Lead(3000), Color::Black), 0.5);
        for lead in [3000, 1500, 0] {
            let loss = odds.loss(Lead(lead), Lead(lead - 700), Color::Black);
            assert_eq!(loss, even.loss(Lead(0), Lead(-700), Color::Black));
        }
        assert!(odds.loss(Lead(6000), Lead(5300), Color::Black) < 0.01);
    }

    #[test]
    fn every_handicap_has_a_receiver() {
        for handicap in Handicap::ALL {
            let expected = (handicap != Handicap::Even).then_some(Color::Black);
            assert_eq!(receiver(&handicap.position()), expected, "{handicap}");
        }
    }
}
