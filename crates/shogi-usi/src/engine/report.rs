//! The `info` and `bestmove` lines.

use std::time::{Duration, Instant};

use shogi_core::Move;
use shogi_search::{Decision, Progress};

/// Keeps reports apart, because a flood can stall a GUI until the game is lost on time.
pub(super) struct Pace {
    interval: Option<Duration>,
    last: Option<Instant>,
}

impl Pace {
    pub(super) fn new(interval: Option<Duration>) -> Self {
        Self { interval, last: None }
    }

    /// Whether to report now. The first report is always due.
    pub(super) fn is_due(&mut self) -> bool {
        let due =
            self.last.zip(self.interval).is_none_or(|(last, interval)| last.elapsed() >= interval);
        if due {
            self.last = Some(Instant::now());
        }
        due
    }
}

/// One `info` line for each variation, best first.
pub(super) fn lines(progress: &Progress) -> Vec<String> {
    let Progress { nodes, hashfull, elapsed, .. } = *progress;
    let (speed, time) = (crate::nodes_per_second(nodes, elapsed), elapsed.as_millis());
    let lines = (1..).zip(&progress.lines).map(|(rank, line): (u32, _)| {
        let score = match line.score.mate_plies() {
            Some(plies) => format!("mate {plies}"),
            None => format!("cp {}", line.score.centipawns()),
        };
        format!(
            "info depth {} seldepth {} multipv {rank} score {score} nodes {nodes} nps {speed} \
             hashfull {hashfull} time {time} pv {}",
            line.depth,
            line.selective_depth,
            move_list(&line.moves)
        )
    });
    lines.collect()
}

/// The same, ending with the best: some clients read only the line before `bestmove`.
pub(super) fn final_lines(progress: &Progress) -> Vec<String> {
    let mut lines = lines(progress);
    if lines.len() > 1 {
        lines.push(lines[0].clone());
    }
    lines
}

/// Some clients start pondering whenever a reply is named, so it is named only if `may_ponder`.
pub(super) fn best_move(decision: &Decision, may_ponder: bool) -> String {
    match decision {
        Decision::Play { best, ponder: Some(reply) } if may_ponder => {
            format!("bestmove {best} ponder {reply}")
        }
        Decision::Play { best, .. } => format!("bestmove {best}"),
        Decision::Declare => "bestmove win".to_owned(),
        Decision::Resign => "bestmove resign".to_owned(),
    }
}

pub(super) fn move_list(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
