//! The units in which the search counts.
//!
//! One of Narigoma's own networks may state any scale for its scores, so that a GUI draws honest
//! win rates from them. The search's margins are tuned for one scale. Scores are therefore
//! converted as they enter the search, and back as they leave it.

use shogi_eval::Network;

use crate::Score;

/// What a logit of one is worth inside the search: the scale with which the margins were tuned.
const TUNED_SCORE_PER_LOGIT: i64 = 956;

const ONE: i64 = 1 << 16;

/// What a network's unit is worth inside the search, in parts of [`ONE`].
#[derive(Clone, Copy)]
pub(crate) struct Units(i64);

impl Units {
    /// YaneuraOu's networks do not say what their scores mean, so those are taken as they are.
    pub(crate) fn of(network: &Network) -> Self {
        let stated = network.score_per_logit().map_or(TUNED_SCORE_PER_LOGIT, i64::from);
        Self(ONE * TUNED_SCORE_PER_LOGIT / stated)
    }

    /// The search's score for the network's `value`.
    #[inline(always)]
    pub(crate) fn inward(self, value: i32) -> Score {
        Score::from_evaluation((i64::from(value) * self.0 / ONE) as i32)
    }

    /// The search's `score` in the network's units. A win or a loss has none.
    pub(crate) fn outward(self, score: Score) -> Score {
        if score.is_decisive() {
            return score;
        }
        Score::from_evaluation((i64::from(score.value()) * ONE / self.0) as i32)
    }
}
