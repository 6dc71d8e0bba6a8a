//! The engine's search, as self-play and matches use it.

use shogi_core::{Color, Game, Move, Rules};
use shogi_eval::Network;
use shogi_match::{Adjudication, Adjudicator};
use shogi_search::{Control, Decision, Limits, Options, Searcher};

/// A game that lasts this many moves is drawn.
const MAX_MOVES: usize = 400;

/// Scores from here up are the search's proofs, such as mates, and not the network's estimates.
pub(crate) const PROVEN_SCORE: i32 = 30_000;

pub(crate) struct Contestant {
    searcher: Searcher,
    limits: Limits,
    options: Options,
}

pub(crate) enum Reply {
    /// The move to play, and the mover's score.
    Play(Move, i32),
    /// The game is over, and this is its winner.
    Over(Option<Color>),
}

/// How far each search goes.
#[derive(Clone, Copy, Debug)]
pub(crate) enum SearchSize {
    Depth(u32),
    /// The search stops after the first iteration that reaches this many nodes.
    Nodes(u64),
}

impl Contestant {
    pub(crate) fn new(network: &Network, size: SearchSize) -> Self {
        let mut limits = Limits::default();
        match size {
            SearchSize::Depth(depth) => limits.depth = Some(depth),
            SearchSize::Nodes(nodes) => {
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

    pub(crate) fn reply(&mut self, game: &Game) -> Reply {
        if let Some(ending) = game.ending(Rules::default()) {
            return Reply::Over(ending.winner());
        }
        if game.moves().len() >= MAX_MOVES {
            return Reply::Over(None);
        }
        let us = game.position().side_to_move();
        let outcome =
            self.searcher.search(game, &self.limits, &self.options, &Control::new(), |_| ());
        match outcome.decision {
            Decision::Play { best, .. } => {
                Reply::Play(best, outcome.progress.lines[0].score.value())
            }
            Decision::Declare => Reply::Over(Some(us)),
            Decision::Resign => Reply::Over(Some(!us)),
        }
    }
}

/// Calls a game once both sides have agreed for two moves each that one leads by `score`.
pub(crate) fn adjudicator(score: i32) -> Adjudicator {
    Adjudicator::new(Adjudication {
        win: Some(score.unsigned_abs()),
        moves: 2,
        ..Default::default()
    })
}
