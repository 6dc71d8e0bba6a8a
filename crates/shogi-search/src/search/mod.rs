//! One thread's search.
//!
//! `deepening` searches the root again and again, one ply deeper each time. `node` is the
//! alpha-beta search itself. It calls `moves` for the move loop, `pruning` for reasons to give up a
//! node or a move, and `depth` for how far to search one. `learning` is what it leaves in the
//! histories, `quiescence` settles the leaves, and `mates` brings in the mate solver.

mod deepening;
mod depth;
mod job;
mod learning;
mod mates;
mod move_info;
mod moves;
mod node;
mod proofs;
mod pruning;
mod quiescence;
mod reports;
mod root;
mod stack;
mod terms;

use std::collections::TryReserveError;

use shogi_core::{
    Declaration, EnteringKingRule, Move, Position, Square,
    cpu::{Cpu, CpuLevel},
    dispatch,
};
use shogi_eval::{Evaluator, Network};

use self::{proofs::Spending, reports::Reports, root::Root, stack::Stack};
pub(crate) use job::{Job, Means};

use crate::{
    Line, MAX_PLY, Ply, Progress, Score,
    correction::{Corrections, Features},
    ordering::history::{Context, Histories, PieceTo},
    repetition::{Path, Repetition},
    table::{Bound, Entry, Table},
};

/// What one thread keeps from search to search.
pub(crate) struct Worker {
    pub(crate) evaluator: Evaluator,
    histories: Histories,
    corrections: Corrections,
}

impl Worker {
    pub(crate) fn new(network: &Network) -> Result<Self, TryReserveError> {
        Ok(Self {
            evaluator: Evaluator::new(network),
            histories: Histories::new()?,
            corrections: Corrections::new()?,
        })
    }

    pub(crate) fn clear(&mut self) {
        self.histories.clear();
        self.corrections.clear();
    }

    /// Does this thread's part of `job`, and returns its best lines. Thread 0 is the main one: it
    /// keeps to the limits, and reports.
    pub(crate) fn run(
        &mut self,
        job: &Job,
        thread: usize,
        report: &mut dyn FnMut(&Progress),
    ) -> Vec<Line> {
        dispatch!(CpuLevel::active(), cpu => Search::new(cpu, self, job, thread, report).deepen())
    }
}

/// The state of one thread during one search, compiled once for each kind of CPU.
struct Search<'a, C> {
    cpu: C,
    job: &'a Job<'a>,
    table: &'a Table,
    worker: &'a mut Worker,
    thread: usize,
    position: Position,
    path: Path,
    stack: Stack,
    root: Root,
    spending: Spending,
    reports: Reports<'a>,
    /// The distance of `position` from the root.
    ply: Ply,

    nodes: u64,
    /// The node count at which to look at the clock and the signals again.
    next_poll: u64,
    /// Once set, every score is meaningless and the search unwinds without storing anything.
    aborted: bool,
}

impl<'a, C: Cpu> Search<'a, C> {
    fn new(
        cpu: C,
        worker: &'a mut Worker,
        job: &'a Job<'a>,
        thread: usize,
        report: &'a mut dyn FnMut(&Progress),
    ) -> Self {
        let position = job.game.position().clone();
        worker.evaluator.reset(&position);
        worker.histories.fade();

        Self {
            cpu,
            job,
            table: job.table,
            worker,
            thread,
            position,
            path: Path::new(job.game),
            stack: Stack::new(job.game),
            root: Root::new(&job.root_moves),
            spending: Spending::default(),
            reports: Reports::new(job, thread, report),
            ply: 0,

            nodes: 0,
            next_poll: 0,
            aborted: false,
        }
    }

    /// Sends for the table's entry of the position after `mv`. It takes longer to come than the move
    /// takes to make, so the earlier the better.
    #[inline(always)]
    fn prefetch(&self, mv: Move) {
        self.table.prefetch(self.position.key_after(mv));
    }

    /// Makes `mv`, runs `search` in the position after it, and takes it back. A position is ten
    /// vectors long, so copying it there and back is quicker than unmaking the move.
    #[inline(always)]
    fn after_move(&mut self, mv: Move, search: impl FnOnce(&mut Self) -> Score) -> Score {
        let before = self.position.clone();
        self.make(mv);
        let score = search(self);
        self.ply -= 1;
        self.path.pop();
        self.worker.evaluator.pop();
        self.position.clone_from(&before);
        score
    }

    /// Like the other long steps, this is compiled once and called, so that the search stays small
    /// enough for the instruction cache.
    #[inline(always)]
    fn make(&mut self, mv: Move) {
        self.cpu.enter(
            #[inline(always)]
            move || {
                let change = self.position.make(mv).change();
                let frame = &mut self.stack[self.ply];
                frame.played = Some(change);
                frame.context = Context::after(PieceTo::new(change.placed, mv.is_drop(), mv.to()));
                self.worker.evaluator.push(change);
                self.path.push(&self.position, true);
                self.nodes += 1;
                self.ply += 1;
            },
        );
    }

    /// The same for a pass.
    #[inline(always)]
    fn after_null_move(&mut self, search: impl FnOnce(&mut Self) -> Score) -> Score {
        self.position.pass();
        self.table.prefetch(self.position.key());
        let frame = &mut self.stack[self.ply];
        (frame.played, frame.context) = (None, Context::NONE);
        self.path.push(&self.position, false);
        self.ply += 1;

        let score = search(self);

        self.ply -= 1;
        self.path.pop();
        self.position.pass();
        score
    }

    #[inline(always)]
    fn features(&self) -> Features {
        let last = |back| self.stack.before(self.ply, back).context;
        Features::of(&self.position, [last(1), last(2)])
    }

    /// The network's score.
    #[inline(always)]
    fn evaluate(&mut self) -> Score {
        self.job.units.inward(self.worker.evaluator.evaluate(&self.position))
    }

    /// The network's score plus `correction`. It is taken from `entry`, or else left there.
    #[inline(always)]
    fn corrected_evaluation(&mut self, entry: &mut Entry, correction: i32) -> Score {
        let raw = match entry.evaluation {
            Some(stored) => stored,
            None => *entry.evaluation.insert(self.evaluate()),
        };
        Score::from_evaluation(raw.value() + correction)
    }

    fn draw(&self) -> Score {
        let root_side = self.job.game.position().side_to_move();
        let score = self.job.units.inward(self.job.draw_score().value());
        if self.position.side_to_move() == root_side { score } else { -score }
    }

    /// The score of a node below the root at which the search, the game or the line is over. Such
    /// scores depend on the path, so they are returned before anything is stored.
    #[inline(always)]
    fn ended(&mut self) -> Option<Score> {
        if self.nodes >= self.next_poll {
            self.poll();
        }
        if self.aborted {
            return Some(Score::default());
        }
        let rules = self.job.options.rules;
        if rules.entering_king == EnteringKingRule::Try && self.position.lost_by_try() {
            return Some(-Score::mate_at(self.ply));
        }
        match self.path.repetition() {
            Some(Repetition::Draw) => return Some(self.draw()),
            Some(Repetition::Better) => return Some(Score::SUPERIOR),
            Some(Repetition::Worse) => return Some(-Score::SUPERIOR),
            None => {}
        }
        let past_limit = rules.move_limit.is_some_and(|limit| self.position.move_number() > limit);
        (past_limit || self.ply >= MAX_PLY).then(|| {
            let is_mated =
                !self.position.has_legal_move() && rules.mate_wins(self.position.move_number() - 1);
            if is_mated { -Score::mate_at(self.ply) } else { self.draw() }
        })
    }

    /// The score of a node at which the side to move can declare, or win with one move.
    #[inline(always)]
    fn immediate_win<const PV: bool>(&mut self, entry: &Entry) -> Option<Score> {
        // Such wins are not stored, so a position that has a score in the table has none. The
        // root of an earlier search is the exception, which only a PV node need worry about.
        if !PV && entry.bound != Bound::None {
            return None;
        }
        let rules = self.job.options.rules;
        if self.position.declaration(rules.entering_king) != Declaration::Win {
            let tries = rules.entering_king == EnteringKingRule::Try;
            let win = match tries.then(|| self.try_in_one()).flatten() {
                Some(step) => step,
                None => {
                    self.mate_in_one().filter(|_| rules.mate_wins(self.position.move_number()))?
                }
            };
            if PV {
                self.stack.clear_line(self.ply + 1);
                self.stack.set_line(self.ply, win);
            }
        }
        Some(Score::mate_at(self.ply + 1))
    }

    #[inline(always)]
    fn mate_in_one(&self) -> Option<Move> {
        self.cpu.enter(
            #[inline(always)]
            || self.position.mate_in_one(),
        )
    }

    /// The king's step that wins under the try rule. Being quiet, it would often be pruned.
    #[cold]
    fn try_in_one(&self) -> Option<Move> {
        let us = self.position.side_to_move();
        let step = Move::new(self.position.king(us)?, Square::S5a.relative_to(us), false);
        self.position.is_legal(step).then_some(step)
    }

    /// What is known about the position, and whether it is new to the table.
    ///
    /// After a position with no result in the table, nine in ten are new and must be evaluated.
    /// Doing that first gives the entry time to come from memory.
    #[inline(always)]
    fn look_up(&mut self) -> (Entry, bool) {
        let ahead = self.stack.before(self.ply, 1).evaluates_ahead && !self.position.in_check();
        let evaluation = ahead.then(|| self.evaluate());
        let found = self.probe();
        let entry = found.unwrap_or(Entry { evaluation, ..Entry::UNKNOWN });
        self.stack[self.ply].evaluates_ahead =
            (entry.bound == Bound::None) & self.worker.evaluator.gains_by_going_ahead();
        (entry, found.is_none())
    }

    /// The table's entry. One whose move is illegal here is another position's, score and all.
    #[inline(always)]
    fn probe(&self) -> Option<Entry> {
        let is_legal = |mv| {
            self.cpu.enter(
                #[inline(always)]
                move || self.position.is_legal(mv),
            )
        };
        self.table
            .probe(self.position.key(), self.ply)
            .filter(|entry| entry.mv.is_none_or(is_legal))
    }

    #[cold]
    fn poll(&mut self) {
        /// Well under a millisecond, even with a large network.
        const NODES_BETWEEN_POLLS: u64 = 128;
        /// The first iteration is let finish, so that there is a move worth playing, unless it
        /// takes this many nodes.
        const FIRST_ITERATION_NODES: u64 = 10_000;

        self.job.publish_nodes(self.thread, self.nodes);
        self.reports.periodic(&self.root);
        self.next_poll = self.nodes + NODES_BETWEEN_POLLS;
        self.aborted = if self.thread == 0 {
            (self.root.depth > 1 || self.nodes >= FIRST_ITERATION_NODES) && self.job.must_stop()
        } else {
            self.job.is_finished()
        };
    }
}
