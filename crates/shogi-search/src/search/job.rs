//! One search, as all its threads share it.

use std::{
    sync::{
        Mutex, OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use shogi_core::{Game, Move, MoveClasses};
use shogi_mate::Solver;

use super::proofs::Mates;
use crate::{
    Control, Limits, Line, Options, Progress, Score,
    table::Table,
    time::{Budget, Confidence, last_moment_at_same_charge},
    units::Units,
};

/// A counter with a cache line to itself, so that threads do not slow each other down.
#[derive(Default)]
#[repr(align(128))]
struct NodeCounter(AtomicU64);

/// What the searcher provides for a job.
pub(crate) struct Means<'a> {
    pub(crate) table: &'a Table,
    pub(crate) solver: &'a Mutex<Solver>,
    pub(crate) threads: usize,
    pub(crate) units: Units,
}

pub(crate) struct Job<'a> {
    pub(super) game: &'a Game,
    pub(super) limits: &'a Limits,
    pub(super) options: &'a Options,
    pub(super) table: &'a Table,
    pub(super) mates: Mates<'a>,
    pub(super) units: Units,
    pub(crate) root_moves: Vec<Move>,
    control: &'a Control,
    nodes: Vec<NodeCounter>,
    finished: AtomicBool,
    /// Once the search has had enough: how much time it may use at no further charge.
    free_time: OnceLock<Duration>,
}

impl<'a> Job<'a> {
    pub(crate) fn new(
        game: &'a Game,
        limits: &'a Limits,
        options: &'a Options,
        control: &'a Control,
        Means { table, solver, threads, units }: Means<'a>,
    ) -> Self {
        let position = game.position();
        let mut root_moves = Vec::new();
        if !limits.moves.is_empty() {
            root_moves
                .extend(position.legal_moves().into_iter().filter(|mv| limits.moves.contains(mv)));
        }
        if root_moves.is_empty() {
            let mut classes = MoveClasses::all();
            classes.set(MoveClasses::DECLINED_PROMOTIONS, options.all_promotions);
            root_moves.extend(position.moves(classes));
        }
        let nodes = (0..threads).map(|_| NodeCounter::default()).collect();
        Self {
            game,
            limits,
            options,
            table,
            mates: Mates::new(solver),
            units,
            root_moves,
            control,
            nodes,
            finished: AtomicBool::new(false),
            free_time: OnceLock::new(),
        }
    }

    pub(super) fn publish_nodes(&self, thread: usize, nodes: u64) {
        self.nodes[thread].0.store(nodes, Relaxed);
    }

    fn nodes(&self) -> u64 {
        self.nodes.iter().map(|counter| counter.0.load(Relaxed)).sum()
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.limits.nodes.map_or(u64::MAX, |limit| limit.saturating_sub(self.nodes()))
    }

    /// Runs the main thread's `search`, and then tells the helpers to stop, even after a panic.
    pub(crate) fn lead<T>(&self, search: impl FnOnce() -> T) -> T {
        struct Finish<'a>(&'a AtomicBool);
        impl Drop for Finish<'_> {
            fn drop(&mut self) {
                self.0.store(true, Relaxed);
            }
        }
        let _finish = Finish(&self.finished);
        search()
    }

    pub(super) fn is_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }

    /// The time since the search was asked for, any pondering included.
    pub(super) fn elapsed(&self) -> Duration {
        self.control.created().elapsed()
    }

    /// The time that our clock has run and its budget, unless we are pondering or have no limit.
    fn budget(&self) -> Option<(Duration, Budget)> {
        let start = self.control.clock_start()?;
        let (move_number, forced) =
            (self.game.position().move_number(), self.root_moves.len() == 1);
        let pondered = start.at.duration_since(self.control.created());
        let planned = start.clock.or(self.limits.clock).map(|clock| {
            let budget = Budget::plan(clock, move_number, forced, self.options);
            budget.after_pondering(pondered).rounded(self.options)
        });
        let fixed = self.limits.move_time.map(|time| Budget::fixed(time, self.options));
        let budget = planned.into_iter().chain(fixed).reduce(Budget::within)?;
        Some((start.at.elapsed(), budget))
    }

    /// Whether the search must end now, in the middle of an iteration.
    pub(super) fn must_stop(&self) -> bool {
        let is_late = |(spent, budget): (Duration, Budget)| {
            spent >= budget.hard || self.free_time.get().is_some_and(|&time| spent >= time)
        };
        self.control.is_stopped()
            || self.limits.nodes.is_some_and(|limit| self.nodes() >= limit)
            || self.budget().is_some_and(is_late)
    }

    /// Whether another iteration is worth starting, now that one has given `best`.
    pub(super) fn should_deepen(&self, best: &Line, confidence: Confidence) -> bool {
        if self.must_stop() || self.limits.soft_nodes.is_some_and(|limit| self.nodes() >= limit) {
            return false;
        }
        // Reductions can hide a quicker mate or a longer defence, so look well beyond it first.
        let mate_is_settled = self.options.multi_pv <= 1
            && best
                .score
                .mate_plies()
                .is_some_and(|plies| best.depth >= 2 * plies.unsigned_abs() + 6);
        let Some((spent, budget)) = self.budget() else {
            return !mate_is_settled || self.limits.nodes.is_none();
        };
        // Time spent pondering has gone into this move too.
        let thought = self.elapsed();
        let had_enough =
            budget.soft.is_some_and(|soft| thought >= soft.mul_f32(confidence.time_scale()));
        if had_enough && !mate_is_settled && self.options.round_up_to_second {
            self.free_time
                .get_or_init(|| last_moment_at_same_charge(spent.max(budget.least), self.options));
            return true;
        }
        !(mate_is_settled || had_enough) || spent < budget.least
    }

    /// What a draw is worth to the side to move at the root, in the network's units.
    pub(super) fn draw_score(&self) -> Score {
        self.options.draw_scores[self.game.position().side_to_move()]
    }

    /// The search's `lines` as the caller is to see them, with the work so far.
    pub(crate) fn progress(&self, mut lines: Vec<Line>) -> Progress {
        // A draw is shown at the very score that it was given, whatever the rounding.
        let (draw, units) = (self.draw_score(), self.units);
        for Line { score, .. } in &mut lines {
            let is_draw = *score == units.inward(draw.value());
            *score = if is_draw { draw } else { units.outward(*score) };
        }
        let nodes = self.nodes();
        // A thousand entries take longer to read than a few nodes to search.
        let hashfull = if nodes < 1000 { 0 } else { self.table.fullness() };
        Progress { lines, nodes, elapsed: self.elapsed(), hashfull, current_move: None }
    }
}

#[cfg(test)]
mod tests {
    use shogi_eval::Network;

    use super::*;
    use crate::{Clock, ScoreKind, threads::Threads};

    /// Whether a search goes on after an iteration, and the time that it then allows itself. The
    /// clock has days on it, so that only `time_percent` decides whether the target is reached.
    fn after_iteration(options: &Options, score: Score) -> (bool, Option<Duration>) {
        let clock = Clock { remaining: Duration::from_secs(1_000_000), ..Clock::default() };
        let limits = Limits { clock: Some(clock), ..Limits::default() };
        let (game, table) = (Game::default(), Table::new(1, &Threads::default()).unwrap());
        let (control, solver) = (Control::new(), Mutex::new(Solver::new(1).unwrap()));
        let units = Units::of(&Network::builtin());
        let means = Means { table: &table, solver: &solver, threads: 1, units };
        let job = Job::new(&game, &limits, options, &control, means);
        let moves = job.root_moves[..1].to_vec();
        let best = Line { depth: 20, selective_depth: 20, score, kind: ScoreKind::Exact, moves };
        let confidence = Confidence { best_move_share: 0.5, stable_iterations: 3, score_drop: 0 };
        (job.should_deepen(&best, confidence), job.free_time.get().copied())
    }

    #[test]
    fn the_search_ends_at_its_target_or_a_settled_mate_but_not_before_its_minimum() {
        let (level, mate) = (Score::default(), Score::mate_at(5));
        let (usual, hasty) =
            (Options::default(), Options { time_percent: 0, ..Options::default() });
        assert_eq!(after_iteration(&usual, level), (true, None));
        assert_eq!(after_iteration(&usual, mate), (false, None));
        assert_eq!(after_iteration(&usual, Score::mate_at(9)), (true, None));
        assert_eq!(after_iteration(&hasty, level), (false, None));
        let patient = Options { minimum_time: Duration::from_secs(3600), ..hasty };
        assert_eq!(after_iteration(&patient, mate), (true, None));
    }

    #[test]
    fn a_second_that_is_begun_is_used_up() {
        let options = Options { time_percent: 0, round_up_to_second: true, ..Options::default() };
        let (goes_on, until) = after_iteration(&options, Score::default());
        assert_eq!((goes_on, until.map(|time| time.subsec_millis())), (true, Some(990)));
    }
}
