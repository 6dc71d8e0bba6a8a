//! What a search is asked to do.

use std::time::Duration;

use shogi_core::{Color, Move, Rules};

use crate::Score;

/// When one search ends: at the first limit that it reaches. With none it analyses until stopped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Limits {
    /// The last iteration.
    pub depth: Option<u32>,
    /// Nodes over all threads. A node is a move made, or a position that the mate solver expands.
    pub nodes: Option<u64>,
    /// No iteration starts after this many nodes.
    pub soft_nodes: Option<u64>,
    /// A fixed time for this move.
    pub move_time: Option<Duration>,
    /// The mover's clock, from which the search plans its own time.
    pub clock: Option<Clock>,
    /// The moves to choose from. Illegal ones are ignored; if none is left, all moves count.
    pub moves: Vec<Move>,
}

/// One player's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// Main time. It may or may not include this move's increment; both are safe.
    pub remaining: Duration,
    /// Time added for each move.
    pub increment: Duration,
    /// Time for each move once main time has run out. It does not carry over.
    pub byoyomi: Duration,
    /// The moves for which main time must last, if it is then renewed.
    pub moves_to_go: Option<u32>,
}

/// Settings that stay the same from move to move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// How many best lines to find.
    pub multi_pv: usize,
    /// The rules of the game.
    pub rules: Rules,
    /// What a draw is worth when playing each colour.
    pub draw_scores: [Score; Color::COUNT],
    /// Also search the declined promotions that are almost never good.
    pub all_promotions: bool,
    /// Let the mate solver look for long mates along the main line.
    pub mate_solver: bool,
    /// The time that each move is expected to lose on its way to the referee.
    pub network_delay: Duration,
    /// The time kept back where an overrun would lose the game.
    pub forfeit_margin: Duration,
    /// The least time to think, unless that is more than the move's share of the clock.
    pub minimum_time: Duration,
    /// The percentage of the usual time to aim for. The least and the most stay as they are.
    pub time_percent: u32,
    /// The referee drops fractions of a second, so a second that is begun may as well be used up.
    pub round_up_to_second: bool,
    /// Report inside iterations too: this often, and whenever a single line fails high or low.
    pub report_interval: Option<Duration>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            multi_pv: 1,
            rules: Rules::default(),
            draw_scores: [Score::default(); Color::COUNT],
            all_promotions: false,
            mate_solver: true,
            network_delay: Duration::from_millis(10),
            forfeit_margin: Duration::from_millis(40),
            minimum_time: Duration::ZERO,
            time_percent: 100,
            round_up_to_second: false,
            report_interval: None,
        }
    }
}
