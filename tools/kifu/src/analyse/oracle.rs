//! What the analyst asks of an engine, and how Narigoma's own search answers.

use std::{fmt, time::Duration};

use anyhow::{Result, ensure};
use indicatif::HumanCount;
use shogi_core::{Game, Position};
use shogi_search::{Control, Decision, Limits, Options, Scale, Searcher};

use super::{analysis::Opinion, evaluation::Evaluation};
use crate::language::t;

/// What each of the scale's positions is given.
const GLANCE_NODES: u64 = 1000;
const GLANCE_TIME: Duration = Duration::from_millis(50);

/// What one search may take.
#[derive(Clone, Copy, Debug)]
pub(super) enum Allowance {
    Nodes(u64),
    Time(Duration),
}

impl Allowance {
    pub(super) fn times(self, factor: u32) -> Self {
        match self {
            Self::Nodes(nodes) => Self::Nodes(nodes.saturating_mul(factor.into())),
            Self::Time(time) => Self::Time(time * factor),
        }
    }

    fn limits(self) -> Limits {
        let mut limits = Limits::default();
        match self {
            Self::Nodes(nodes) => limits.nodes = Some(nodes),
            Self::Time(time) => limits.move_time = Some(time),
        }
        limits
    }
}

/// Such as `500 ms a position`.
impl fmt::Display for Allowance {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&match *self {
            Self::Nodes(nodes) => t!("nodes-a-position", nodes = HumanCount(nodes).to_string()),
            Self::Time(time) => t!("time-a-position", millis = time.as_millis()),
        })
    }
}

/// An engine that gives its opinion of positions.
pub(super) trait Oracle: Send {
    /// Forgets the last game, so that no analysis depends on what came before it.
    fn begin_game(&mut self) -> Result<()>;

    /// Up to `count` best lines, the best first. There are none if the engine gave no score.
    fn search(&mut self, game: &Game, allowance: Allowance, count: usize) -> Result<Vec<Opinion>>;

    /// Whether it can give more than one line, and is quick enough for many small searches.
    fn is_flexible(&self) -> bool;

    /// Measures the size of its scores, with a glance at each of the scale's positions.
    fn scale(&mut self, allowance: Allowance) -> Result<Scale> {
        let glance = match allowance {
            Allowance::Time(time) if !self.is_flexible() => Allowance::Time(time.min(GLANCE_TIME)),
            _ => Allowance::Nodes(GLANCE_NODES),
        };
        self.begin_game()?;
        let mut last = None;
        // An engine that is slow to wake may miss a few, for which a neighbour's score stands in.
        let scale = Scale::measure(|position: &Position| -> Result<i32> {
            let opinions = self.search(&Game::new(position.clone()), glance, 1)?;
            last = opinions.first().map(|best| best.evaluation.lead()).or(last);
            Ok(last.unwrap_or(0))
        })?;
        ensure!(last.is_some(), t!("engine-gives-no-scores"));
        Ok(scale)
    }
}

impl Oracle for Searcher {
    fn begin_game(&mut self) -> Result<()> {
        self.clear();
        Ok(())
    }

    fn search(&mut self, game: &Game, allowance: Allowance, count: usize) -> Result<Vec<Opinion>> {
        let (mover, mut options) = (game.position().side_to_move(), Options::default());
        options.multi_pv = count;
        // The analyst asks a solver of its own about every position.
        options.mate_solver = false;
        let outcome =
            Self::search(self, game, &allowance.limits(), &options, &Control::new(), |_| {});
        let won = |winner| vec![Opinion::new(Evaluation::Won(winner), Vec::new())];
        Ok(match outcome.decision {
            Decision::Declare => won(mover),
            Decision::Resign => won(!mover),
            Decision::Play { .. } => (outcome.progress.lines.into_iter())
                .map(|line| Opinion::new(Evaluation::new(line.score, mover), line.moves))
                .collect(),
        })
    }

    fn is_flexible(&self) -> bool {
        true
    }
}
