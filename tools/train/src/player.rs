//! The engine's search, as self-play and matches use it.

use shogi_core::{Color, Game, Move, Rules};
use shogi_eval::Network;
use shogi_search::{Control, Decision, Limits, Options, Searcher};

/// A game that lasts this many moves is drawn.
const MAX_MOVES: usize = 400;

/// Scores from here up are the search's proofs, such as mates, and not the network's estimates.
pub(crate) const PROVEN_SCORE: i32 = 30_000;

pub(crate) struct Player {
    searcher: Searcher,
    limits: Limits,
    options: Options,
}

pub(crate) enum Turn {
    /// The move to play, and the mover's score.
    Play(Move, i32),
    /// The game is over, and this is its winner.
    Over(Option<Color>),
}

/// How far each search goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Effort {
    Depth(u32),
    /// The search stops after the first iteration that reaches this many nodes.
    Nodes(u64),
}

impl Player {
    pub(crate) fn new(network: &Network, effort: Effort) -> Self {
        let mut limits = Limits::default();
        match effort {
            Effort::Depth(depth) => limits.depth = Some(depth),
            Effort::Nodes(nodes) => {
                limits.soft_nodes = Some(nodes);
                limits.nodes = Some(nodes.saturating_mul(8));
            }
        }
        Self { searcher: Searcher::new(network), limits, options: Options::default() }
    }

    /// Forgets earlier games, so that the next does not depend on them.
    pub(crate) fn forget(&mut self) {
        self.searcher.clear();
    }

    pub(crate) fn take_turn(&mut self, game: &Game) -> Turn {
        if let Some(ending) = game.ending(Rules::default()) {
            return Turn::Over(ending.winner());
        }
        if game.moves().len() >= MAX_MOVES {
            return Turn::Over(None);
        }
        let us = game.position().side_to_move();
        let outcome =
            self.searcher.search(game, &self.limits, &self.options, &Control::new(), |_| ());
        match outcome.decision {
            Decision::Play { best, .. } => {
                Turn::Play(best, outcome.progress.lines[0].score.value())
            }
            Decision::Declare => Turn::Over(Some(us)),
            Decision::Resign => Turn::Over(Some(!us)),
        }
    }
}

/// Calls a game once both sides have agreed for some moves on who is winning.
pub(crate) struct Adjudicator {
    margin: i32,
    /// For how many moves in a row Black (above zero) or White has led by the margin.
    streak: i32,
}

impl Adjudicator {
    const MOVES: i32 = 4;

    pub(crate) fn new(margin: i32) -> Self {
        Self { margin, streak: 0 }
    }

    /// Takes the `mover`'s latest score, and returns the winner if there now is one.
    pub(crate) fn judge(&mut self, mover: Color, score: i32) -> Option<Color> {
        let lead = if mover == Color::Black { score } else { -score };
        self.streak = match lead {
            _ if lead.abs() < self.margin => 0,
            0.. => self.streak.max(0) + 1,
            _ => self.streak.min(0) - 1,
        };
        let leader = if lead > 0 { Color::Black } else { Color::White };
        (self.streak.abs() >= Self::MOVES).then_some(leader)
    }
}
