//! What the searches found in a game. A ply counts the moves played, so ply 0 is the start.

use serde::{Deserialize, Serialize};
use shogi_core::{Color, Game, Move};

use super::{
    evaluation::{Evaluation, Odds},
    json,
};
use crate::language::t;

/// A loss must be this many times the engine's own unsteadiness to be believed...
const NOISE_MARGIN: f64 = 4.0;
/// ...which takes this many moves to know.
const NOISE_SAMPLES: usize = 5;
const BLUNDER: f64 = 0.25;

#[derive(Serialize, Deserialize)]
pub(super) struct GameAnalysis {
    pub(super) odds: Odds,
    /// By ply.
    pub(super) opinions: Vec<Opinion>,
}

/// What the engine thinks of one position.
#[derive(Serialize, Deserialize)]
pub(super) struct Opinion {
    pub(super) evaluation: Evaluation,
    /// The best play from here. It is empty if the game is over.
    #[serde(serialize_with = "json::write_moves", deserialize_with = "json::read_moves")]
    pub(super) line: Vec<Move>,
    /// Whether `line` is a mate by checks alone that the game's next move does not keep.
    pub(super) is_missed_mate: bool,
    /// Where the position makes a puzzle: other moves that solve it.
    #[serde(serialize_with = "json::write_moves", deserialize_with = "json::read_moves")]
    pub(super) also_good: Vec<Move>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fault {
    Inaccuracy,
    Mistake,
    Blunder,
    MissedMate,
}

impl Opinion {
    pub(super) fn new(evaluation: Evaluation, line: Vec<Move>) -> Self {
        Self { evaluation, line, is_missed_mate: false, also_good: Vec::new() }
    }
}

impl GameAnalysis {
    /// The chance of winning that the move from `ply` gave up. A pass, like the end, is no move.
    pub(super) fn loss(&self, game: &Game, ply: usize) -> Option<f64> {
        let played = game.moves().get(ply).filter(|mv| !mv.is_pass())?;
        let (before, after) = (&self.opinions[ply], &self.opinions[ply + 1]);
        // If the engine's own move turns out badly, the position was already worse than it thought.
        if before.line.first()? == played {
            return Some(0.0);
        }
        let color = game.positions()[ply].side_to_move();
        Some(self.odds.loss(before.evaluation, after.evaluation, color))
    }

    /// What is wrong with the move from `ply`.
    pub(super) fn fault(&self, game: &Game, ply: usize) -> Option<Fault> {
        let loss = self.loss(game, ply)?;
        if self.opinions[ply].is_missed_mate {
            return Some(Fault::MissedMate);
        }
        let grades = [(BLUNDER, Fault::Blunder), (0.15, Fault::Mistake), (0.08, Fault::Inaccuracy)];
        grades.into_iter().find(|&(least, _)| loss >= least).map(|(_, fault)| fault)
    }

    /// The least loss that is more than noise. The chance should not move when the engine's own
    /// choice is played, so how far it does shows how steady this engine is, in this game.
    pub(super) fn least_sure_loss(&self, game: &Game) -> f64 {
        let wobble = |(pair, played): (&[Opinion], &Move)| {
            let [before, after] = [pair[0].evaluation, pair[1].evaluation];
            let is_open = (0.1..0.9).contains(&self.odds.chance(before, Color::Black));
            let either_way = Color::ALL.map(|color| self.odds.loss(before, after, color));
            (is_open && pair[0].line.first() == Some(played))
                .then(|| either_way.iter().sum::<f64>())
        };
        let wobbles: Vec<_> =
            self.opinions.windows(2).zip(game.moves()).filter_map(wobble).collect();
        if wobbles.len() < NOISE_SAMPLES {
            return 0.0;
        }
        (NOISE_MARGIN * wobbles.iter().sum::<f64>() / wobbles.len() as f64).min(BLUNDER)
    }

    /// Whether this could be an analysis of `game`. One that was read from a file may be anything.
    pub(super) fn fits(&self, game: &Game) -> bool {
        self.opinions.len() == game.positions().len()
            && self.opinions.iter().zip(game.positions()).all(|(opinion, start)| {
                let mut position = start.clone();
                opinion.line.iter().all(|&mv| position.play(mv).is_ok())
                    && !(opinion.is_missed_mate && opinion.line.is_empty())
            })
    }
}

impl Fault {
    pub(super) const ALL: [Self; 4] =
        [Self::Blunder, Self::Mistake, Self::Inaccuracy, Self::MissedMate];

    pub(super) fn makes_a_puzzle(self) -> bool {
        matches!(self, Self::Blunder | Self::MissedMate)
    }

    pub(super) fn name(self) -> String {
        match self {
            Self::Inaccuracy => t!("inaccuracy"),
            Self::Mistake => t!("mistake"),
            Self::Blunder => t!("blunder"),
            Self::MissedMate => t!("missed-mate"),
        }
    }

    /// Such as `2 blunders`.
    pub(super) fn counted(self, count: usize) -> String {
        match self {
            Self::Inaccuracy => t!("inaccuracies", count = count),
            Self::Mistake => t!("mistakes", count = count),
            Self::Blunder => t!("blunders", count = count),
            Self::MissedMate => t!("missed-mates", count = count),
        }
    }

    pub(super) fn symbol(self) -> &'static str {
        match self {
            Self::Inaccuracy => "?!",
            Self::Mistake => "?",
            Self::Blunder => "??",
            Self::MissedMate => "#",
        }
    }
}
