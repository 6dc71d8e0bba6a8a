//! The solver as its callers see it.

use std::{
    fmt,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
};

use shogi_core::{Move, Position};

use crate::{
    Answer, Convention, Finding, Limits, NotASolution, OutOfMemory, Progress, cooks, node::Node,
    problem::Problem, prover::Prover, stop_check::StopCheck, table::Table,
};

/// A mate solver and its table. It runs on the caller's thread, with any helpers that
/// [`Limits::threads`] asks for, and needs little stack.
pub struct Solver {
    table: Table,
    /// How the lengths in the table are counted.
    convention: Convention,
    /// Whether the table may hold what was learnt behind a fence.
    is_fenced: bool,
}

impl Solver {
    /// A solver whose table takes at most `megabytes`, or one if that is zero. The memory is
    /// touched only as it is needed, so a large table is quick to make.
    ///
    /// # Errors
    /// If the system refuses the memory.
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self {
            table: Table::new(megabytes)?,
            convention: Convention::default(),
            is_fenced: false,
        })
    }

    /// Forgets everything, at once.
    pub fn clear(&mut self) {
        self.table.clear();
        self.is_fenced = false;
    }

    /// Looks for a mate in which the attacker checks on every move.
    ///
    /// It returns when it has reached its goal or a limit, or soon after `stop` is set, with the
    /// best that it has proved. `report` is called as the search goes, and once at its end.
    /// Nothing carries over from earlier calls, so a search on one thread that only nodes limit is
    /// repeatable.
    pub fn solve(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        mut report: impl FnMut(&Progress),
    ) -> Answer {
        self.clear();
        self.resume(position, limits, &|| stop.load(Relaxed), &mut report)
    }

    /// As [`Self::solve`], but it builds on all that earlier calls have learnt, about any position
    /// and for either side. It asks `should_stop` every few hundred nodes.
    pub fn resume(
        &mut self,
        position: &Position,
        limits: &Limits,
        should_stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(&Progress),
    ) -> Answer {
        self.with_prover(position, limits, should_stop, report, |prover, root| {
            Problem::new(prover, root, limits).solve()
        })
    }

    /// Goes along `solution` and tries every check at each turn of the attacker's. The findings are
    /// in the solution's order. A check that has none is proved not to mate, or is the solution's own
    /// and mates.
    ///
    /// Of `limits` it takes the time, nodes, threads, convention and attacker. It builds on
    /// earlier calls, so it is quickest straight after the problem has been solved.
    ///
    /// # Errors
    /// If `solution` is not a series of checks that ends in mate.
    pub fn check(
        &mut self,
        position: &Position,
        solution: &[Move],
        limits: &Limits,
        stop: &AtomicBool,
        mut report: impl FnMut(&Progress),
    ) -> Result<Vec<Finding>, NotASolution> {
        // What was learnt behind another solution's fence does not hold behind this one's.
        if std::mem::replace(&mut self.is_fenced, true) {
            self.table.clear();
        }
        self.with_prover(position, limits, &|| stop.load(Relaxed), &mut report, |prover, root| {
            cooks::find(prover, &root, solution)
        })
    }

    fn with_prover<T>(
        &mut self,
        position: &Position,
        limits: &Limits,
        should_stop: &dyn Fn() -> bool,
        report: &mut dyn FnMut(&Progress),
        work: impl FnOnce(&mut Prover, Node) -> T,
    ) -> T {
        if std::mem::replace(&mut self.convention, limits.convention) != limits.convention {
            self.table.clear();
        }
        let stop_check = StopCheck::new(limits, should_stop, report);
        let mut prover = Prover::new(&self.table, stop_check, limits.threads);
        let attacker = limits.attacker.unwrap_or(position.side_to_move());
        let result = work(&mut prover, Node::root(position, attacker, limits.convention));
        prover.stop_check.report(prover.table);
        result
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").finish_non_exhaustive()
    }
}
