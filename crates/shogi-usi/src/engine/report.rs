//! The `info` and `bestmove` lines.

use std::time::{Duration, Instant};

use shogi_core::Move;
use shogi_search::{CurrentMove, Decision, Line, Outcome, Progress, ScoreKind};

use crate::{options::Settings, speed::nodes_per_second};

/// A decision, and the `info` lines that go directly before it.
pub(super) struct Answer {
    pub(super) info: Vec<String>,
    pub(super) decision: Decision,
}

impl Answer {
    /// For when there is nothing to search, or nothing to search with.
    pub(super) const RESIGNATION: Self = Self { info: Vec::new(), decision: Decision::Resign };
}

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

/// Chooses which of a search's reports to show.
pub(super) struct Reporter {
    pace: Pace,
    shows_every_iteration: bool,
    shows_bounds: bool,
    /// Some clients take a bound for the score, so the score that follows one is always shown.
    owes_a_score: bool,
    /// What periodic reports repeat in place of a bound that is not shown.
    last_exact: Vec<Line>,
}

impl Reporter {
    pub(super) fn new(settings: &Settings, shows_every_iteration: bool) -> Self {
        let pace = Pace::new(Some(settings.pv_interval));
        Self {
            pace,
            shows_every_iteration,
            shows_bounds: settings.shows_bounds,
            owes_a_score: true,
            last_exact: Vec::new(),
        }
    }

    /// The `info` lines for `progress`. There are often none.
    pub(super) fn lines(&mut self, progress: &Progress) -> Vec<String> {
        let is_periodic = progress.current_move.is_some();
        let is_bound = progress.lines.iter().any(|line| !line.kind.is_exact());
        if !is_bound {
            self.last_exact.clone_from(&progress.lines);
        }
        if progress.lines.is_empty() || is_bound && !self.shows_bounds {
            return match (is_periodic, &self.last_exact[..]) {
                (false, _) => Vec::new(),
                // With no line beside it, a current move would take the line's place in ShogiHome.
                (true, []) => vec![format!("info {}", work(progress))],
                (true, lines) => variations(lines, progress),
            };
        }
        let is_wanted = !is_bound && (self.shows_every_iteration || self.owes_a_score);
        if !(self.pace.is_due() || is_periodic || is_wanted) {
            return Vec::new();
        }
        self.owes_a_score = is_bound;
        variations(&progress.lines, progress)
    }

    /// The lines that go before `bestmove`. Some clients read only the last, and fail on a bound,
    /// so the last is always the best line with a plain score.
    pub(super) fn final_lines(&self, Outcome { decision, progress, .. }: &Outcome) -> Vec<String> {
        let Some(best) = progress.lines.first() else {
            // A mate in 0 would be read as a win by some clients, whatever its sign.
            let plies = if *decision == Decision::Declare { 1 } else { -1 };
            return vec![format!("info depth 0 multipv 1 score mate {plies} {}", work(progress))];
        };
        let plain = variation(1, best, ScoreKind::Exact, progress);
        let says_more = progress.lines.len() > 1 || !best.kind.is_exact() && self.shows_bounds;
        let mut lines = if says_more { variations(&progress.lines, progress) } else { Vec::new() };
        lines.push(plain);
        lines
    }
}

/// One `info` line for each variation, best first.
fn variations(lines: &[Line], progress: &Progress) -> Vec<String> {
    (1..).zip(lines).map(|(rank, line)| variation(rank, line, line.kind, progress)).collect()
}

fn variation(rank: u32, line: &Line, kind: ScoreKind, progress: &Progress) -> String {
    let score = match line.score.mate_plies() {
        Some(plies) => format!("mate {plies}"),
        None => format!("cp {}", line.score.centipawns()),
    };
    let bound = match kind {
        ScoreKind::Exact => "",
        ScoreKind::LowerBound => " lowerbound",
        ScoreKind::UpperBound => " upperbound",
    };
    let current =
        progress.current_move.map_or(String::new(), |CurrentMove { mv, number, .. }| {
            format!(" currmove {mv} currmovenumber {number}")
        });
    format!(
        "info depth {} seldepth {} multipv {rank} score {score}{bound} {}{current} pv {}",
        line.depth,
        line.selective_depth,
        work(progress),
        move_list(&line.moves)
    )
}

fn work(&Progress { nodes, hashfull, elapsed, .. }: &Progress) -> String {
    let (speed, time) = (nodes_per_second(nodes, elapsed), elapsed.as_millis());
    format!("nodes {nodes} nps {speed} hashfull {hashfull} time {time}")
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

#[cfg(test)]
mod tests {
    use shogi_core::Game;
    use shogi_eval::Network;
    use shogi_search::{Control, Limits, Options, Searcher};

    use super::*;

    #[test]
    fn periodic_reports_repeat_the_last_score_while_a_bound_is_hidden() {
        let mut reporter =
            Reporter { shows_bounds: false, ..Reporter::new(&Settings::default(), true) };
        let (mut limits, mut options) = (Limits::default(), Options::default());
        (limits.depth, options.report_interval) = (Some(6), Some(Duration::ZERO));
        let mut periodic = Progress::default();
        let keep = |progress: &Progress| {
            if progress.current_move.is_some() {
                periodic = progress.clone();
            }
        };
        let mut searcher = Searcher::new(&Network::builtin());
        searcher.search(&Game::default(), &limits, &options, &Control::new(), keep);

        periodic.lines[0].kind = ScoreKind::Exact;
        let shown = reporter.lines(&periodic);
        assert!(shown[0].contains(" currmove "));
        (periodic.lines[0].kind, periodic.lines[0].depth) = (ScoreKind::UpperBound, 99);
        assert_eq!(reporter.lines(&periodic), shown);
    }
}
