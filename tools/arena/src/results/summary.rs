//! The state of a run as it is published, in `summary.json`.

use std::collections::BTreeMap;

use serde::Serialize;
use shogi_match::{Estimate, Hypothesis, MatchScore, Sprt};

use super::{game_result::SearchTotals, versioned};
use crate::play::Reason;

#[derive(Serialize)]
pub(crate) struct TournamentSummary {
    /// Whether every game has been played, or the SPRT has decided.
    pub(crate) finished: bool,
    pub(crate) games: u64,
    pub(crate) planned_games: u64,
    pub(super) black_wins: u64,
    pub(super) white_wins: u64,
    pub(super) draws: u64,
    pub(super) endings: BTreeMap<Reason, u64>,
    pub(super) engines: Vec<EngineSummary>,
    pub(super) pairings: Vec<PairingSummary>,
    pub(super) sprt: Option<SprtSummary>,
}

#[derive(Serialize)]
pub(super) struct EngineSummary {
    pub(super) name: String,
    /// Against all its opponents together.
    #[serde(flatten)]
    pub(super) rated: RatedScore,
    /// The games that it lost by misbehaving.
    pub(super) faults: BTreeMap<Reason, u64>,
    moves: u32,
    pub(super) mean_time_ms: Option<f64>,
    pub(super) mean_depth: Option<f64>,
    pub(super) mean_nodes: Option<f64>,
    pub(super) nodes_per_second: Option<f64>,
    /// The furthest that a move went into the margin.
    pub(super) worst_overrun_ms: f64,
}

#[derive(Serialize)]
pub(super) struct PairingSummary {
    /// Places in the list of engines, from 0. The score is the first one's.
    pub(super) engines: [usize; 2],
    #[serde(flatten)]
    pub(super) rated: RatedScore,
}

#[derive(Serialize)]
pub(super) struct RatedScore {
    #[serde(flatten)]
    pub(super) score: MatchScore,
    /// From whole pairs only.
    pub(super) rating: Option<Estimate>,
}

#[derive(Serialize)]
pub(super) struct SprtSummary {
    #[serde(flatten)]
    pub(super) test: Sprt,
    pub(super) bounds: [f64; 2],
    pub(super) llr: f64,
    pub(super) pairs: u64,
    pub(super) accepted: Option<Hypothesis>,
}

impl TournamentSummary {
    pub(crate) fn to_json(&self) -> String {
        versioned::to_json("summary", self)
    }
}

impl EngineSummary {
    pub(super) fn new(
        name: &str,
        score: MatchScore,
        faults: BTreeMap<Reason, u64>,
        effort: SearchTotals,
    ) -> Self {
        let seconds = effort.search_ms.sum / 1000.0;
        Self {
            name: name.to_owned(),
            rated: score.into(),
            faults,
            moves: effort.time_ms.count,
            mean_time_ms: effort.time_ms.mean(),
            mean_depth: effort.depth.mean(),
            mean_nodes: effort.nodes.mean(),
            nodes_per_second: (seconds > 0.0).then(|| effort.nodes.sum / seconds),
            worst_overrun_ms: effort.worst_overrun_ms,
        }
    }
}

impl From<MatchScore> for RatedScore {
    fn from(score: MatchScore) -> Self {
        Self { score, rating: score.pentanomial.estimate() }
    }
}
