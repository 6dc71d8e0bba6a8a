//! The facts of one game that the standings need: a line of `games.jsonl`.

use std::{fmt, num::NonZeroU64, time::Duration};

use serde::{Deserialize, Serialize};
use shogi_core::Color;

use crate::play::{PlayedGame, Reason, Thought};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct GameResult {
    pub(crate) game: NonZeroU64,
    pub(super) black: String,
    pub(super) white: String,
    result: Winner,
    pub(crate) reason: Reason,
    /// What the loser did, for a fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) detail: Option<String>,
    /// With those of the opening.
    moves: usize,
    pub(super) effort: [SearchTotals; Color::COUNT],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Winner {
    Black,
    White,
    Draw,
}

/// Totals over one side's moves. An engine may report nodes or depth for only some of them.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct SearchTotals {
    pub(super) time_ms: Sum,
    pub(super) depth: Sum,
    pub(super) nodes: Sum,
    /// The time that those nodes took.
    pub(super) search_ms: Sum,
    pub(super) worst_overrun_ms: f64,
}

/// A sum of figures. It is a float, so that no figure an engine makes up can overflow it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(super) struct Sum {
    pub(super) sum: f64,
    pub(super) count: u32,
}

impl Sum {
    fn of(figure: Option<f64>) -> Self {
        Self { sum: figure.unwrap_or(0.0), count: figure.is_some().into() }
    }

    fn add(&mut self, other: Self) {
        self.sum += other.sum;
        self.count = self.count.saturating_add(other.count);
    }

    pub(super) fn mean(self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / f64::from(self.count))
    }
}

impl SearchTotals {
    fn of(thought: &Thought) -> Self {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        let info = &thought.info;
        // Only the engine's own clock covers pondering, and leaves out what follows its last
        // report. Under ten of its whole milliseconds, though, it is too coarse.
        let own_time = info.time.filter(|time| time.as_millis() >= 10);
        let search_time = own_time.unwrap_or(thought.elapsed.max(info.time.unwrap_or_default()));
        Self {
            time_ms: Sum::of(Some(milliseconds(thought.elapsed))),
            depth: Sum::of(info.depth.map(f64::from)),
            nodes: Sum::of(info.nodes.map(|nodes| nodes as f64)),
            search_ms: Sum::of(info.nodes.map(|_| milliseconds(search_time))),
            worst_overrun_ms: milliseconds(thought.overrun),
        }
    }

    pub(super) fn add(&mut self, other: Self) {
        self.time_ms.add(other.time_ms);
        self.depth.add(other.depth);
        self.nodes.add(other.nodes);
        self.search_ms.add(other.search_ms);
        self.worst_overrun_ms = self.worst_overrun_ms.max(other.worst_overrun_ms);
    }
}

impl GameResult {
    pub(crate) fn new(game: NonZeroU64, names: [&str; Color::COUNT], played: &PlayedGame) -> Self {
        let mut effort = [SearchTotals::default(); Color::COUNT];
        for (mover, thought) in played.turns() {
            effort[mover].add(thought.map(SearchTotals::of).unwrap_or_default());
        }
        let [black, white] = names.map(str::to_owned);
        let result = match played.outcome.winner {
            Some(Color::Black) => Winner::Black,
            Some(Color::White) => Winner::White,
            None => Winner::Draw,
        };
        let (reason, detail) = (played.outcome.reason, played.outcome.detail.clone());
        Self {
            game,
            black,
            white,
            result,
            reason,
            detail,
            moves: played.game.moves().len(),
            effort,
        }
    }

    pub(crate) fn winner(&self) -> Option<Color> {
        match self.result {
            Winner::Black => Some(Color::Black),
            Winner::White => Some(Color::White),
            Winner::Draw => None,
        }
    }

    pub(super) fn name(&self, color: Color) -> &str {
        [&self.black, &self.white][color]
    }

    /// How it ended, such as `Old wins (crash: New ended unexpectedly ...)`.
    pub(super) fn verdict(&self) -> String {
        let reason = self.reason;
        match (self.winner(), &self.detail) {
            (None, _) => format!("draw ({reason})"),
            (Some(winner), None) => format!("{} wins ({reason})", self.name(winner)),
            (Some(winner), Some(detail)) => {
                format!("{} wins ({reason}: {} {detail})", self.name(winner), self.name(!winner))
            }
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { game, black, white, moves, .. } = self;
        write!(formatter, "game {game}, {black} - {white}, {moves} moves: {}", self.verdict())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Otherwise a continued run would rewrite its summary with other last digits.
    #[test]
    fn sums_are_read_back_exactly() {
        let mut total = Sum::default();
        for _ in 0..1000 {
            total.add(Sum::of(Some(0.123)));
            let read: Sum = serde_json::from_str(&serde_json::to_string(&total).unwrap()).unwrap();
            assert_eq!(read.sum.to_bits(), total.sum.to_bits());
        }
    }
}
