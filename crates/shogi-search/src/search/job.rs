//! One search, as all its threads share it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use shogi_core::{Game, Move, MoveClasses};

use crate::{
    Control, Limits, Line, Options, Progress,
    control::Turn,
    table::Table,
    time::{Budget, Confidence},
};

/// A counter with a cache line to itself, so that threads do not slow each other down.
#[derive(Default)]
#[repr(align(128))]
struct NodeCounter(AtomicU64);

pub(crate) struct Job<'a> {
    pub(super) game: &'a Game,
    pub(super) limits: &'a Limits,
    pub(super) options: &'a Options,
    pub(super) table: &'a Table,
    pub(crate) root_moves: Vec<Move>,
    control: &'a Control,
    nodes: Vec<NodeCounter>,
    finished: AtomicBool,
}

impl<'a> Job<'a> {
    pub(crate) fn new(
        game: &'a Game,
        limits: &'a Limits,
        options: &'a Options,
        control: &'a Control,
        table: &'a Table,
        threads: usize,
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
            root_moves,
            control,
            nodes,
            finished: AtomicBool::new(false),
        }
    }

    pub(super) fn publish_nodes(&self, thread: usize, nodes: u64) {
        self.nodes[thread].0.store(nodes, Relaxed);
    }

    fn nodes(&self) -> u64 {
        self.nodes.iter().map(|counter| counter.0.load(Relaxed)).sum()
    }

    /// Tells the helper threads to stop.
    pub(super) fn finish(&self) {
        self.finished.store(true, Relaxed);
    }

    pub(super) fn is_finished(&self) -> bool {
        self.finished.load(Relaxed)
    }

    /// Our turn and its time, unless we are pondering or have no time limit.
    fn budget(&self) -> Option<(Turn, Budget)> {
        let turn = self.control.turn()?;
        let (move_number, forced) =
            (self.game.position().move_number(), self.root_moves.len() == 1);
        let clock = turn.clock.or(self.limits.clock);
        let pondered = turn.started.duration_since(self.control.created());
        let planned = clock.map(|clock| {
            Budget::plan(clock, move_number, forced, self.options).after_pondering(pondered)
        });
        let fixed = self.limits.move_time.map(|time| Budget::fixed(time, self.options));
        Some((turn, planned.into_iter().chain(fixed).reduce(Budget::within)?))
    }

    /// Whether the search must end now, in the middle of an iteration.
    pub(super) fn must_stop(&self) -> bool {
        self.control.is_stopped()
            || self.limits.nodes.is_some_and(|limit| self.nodes() >= limit)
            || self.budget().is_some_and(|(turn, budget)| turn.started.elapsed() >= budget.hard)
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
        let Some((turn, budget)) = self.budget() else {
            return !mate_is_settled || self.limits.nodes.is_none();
        };
        // Time spent pondering has gone into this move too.
        let thought = self.control.created().elapsed();
        let had_enough =
            budget.soft.is_some_and(|soft| thought >= soft.mul_f32(confidence.time_scale()));
        !(mate_is_settled || had_enough) || turn.started.elapsed() < budget.least
    }

    pub(crate) fn progress(&self, lines: Vec<Line>) -> Progress {
        let elapsed = self.control.created().elapsed();
        let nodes = self.nodes();
        // A thousand entries take longer to read than a few nodes to search.
        let hashfull = if nodes < 1000 { 0 } else { self.table.fullness() };
        Progress { lines, nodes, elapsed, hashfull }
    }
}
