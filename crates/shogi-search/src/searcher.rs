//! Lazy SMP: every thread searches the same position, and they help each other only through the
//! transposition table.

use std::{collections::TryReserveError, sync::Mutex};

use shogi_core::{Declaration, Game, Move, Position};
use shogi_eval::{Evaluator, Network};
use shogi_mate::Solver;

use crate::{
    Control, Decision, Limits, Options, Outcome, Progress,
    search::{Job, Means, Worker},
    table::Table,
    threads::{Threads, lock},
    units::Units,
    vote::elect,
};

/// The machine cannot give what was asked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ResourceError {
    /// An allocation failed.
    #[error("there is not enough memory")]
    Memory,
    /// A thread could not be started.
    #[error("a thread could not be started: {0}")]
    Thread(String),
}

impl From<TryReserveError> for ResourceError {
    fn from(_: TryReserveError) -> Self {
        Self::Memory
    }
}

/// Searches positions, and remembers what it learns from one search to the next.
///
/// With one thread and no time limit, the same calls always give the same results.
pub struct Searcher {
    network: Network,
    table: Table,
    /// Whichever thread is free to use it locks it.
    solver: Mutex<Solver>,
    threads: Threads,
    main: Worker,
    /// One for each helper thread, which alone locks it during a search.
    helpers: Vec<Mutex<Worker>>,
}

impl Searcher {
    /// A searcher with one thread and a table of 1 MB.
    ///
    /// # Panics
    /// If even the 17 MB that this takes cannot be allocated.
    pub fn new(network: &Network) -> Self {
        Self {
            network: network.clone(),
            table: smallest_table(),
            solver: smallest_solver(),
            threads: Threads::default(),
            main: Worker::new(network).expect("one thread's histories fit in memory"),
            helpers: Vec::new(),
        }
    }

    /// Changes the network, and forgets what was learnt with the old one.
    pub fn set_network(&mut self, network: &Network) {
        self.network = network.clone();
        self.on_each_thread(|worker| worker.evaluator = Evaluator::new(network));
        self.clear();
    }

    /// Sets the number of threads, counting the caller's. Each takes about 16 MB.
    ///
    /// Set them before the table: they share the work of making it.
    ///
    /// # Errors
    /// If they cannot all be started. One thread is then left.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        (self.threads, self.helpers) = Default::default();
        let threads =
            Threads::new(threads).map_err(|error| ResourceError::Thread(error.to_string()))?;
        // Each thread allocates its own, so that the memory is near it.
        let helpers = threads.for_helpers(|| Worker::new(&self.network).map(Mutex::new));
        self.helpers = helpers.into_iter().collect::<Result<_, _>>()?;
        self.threads = threads;
        Ok(())
    }

    /// Replaces the tables with empty ones of `megabytes` in all. The mate solver's gets a sixteenth,
    /// from 1 to 64 MB, and the transposition table the rest, or at least 1 MB.
    ///
    /// # Errors
    /// If it cannot be allocated. A table of 1 MB is then left.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        // The old table goes first, so that the two need not fit together.
        (self.table, self.solver) = (smallest_table(), smallest_solver());
        let for_solver = (megabytes / 16).clamp(1, 64);
        let solver = Solver::new(for_solver).map_err(|_| ResourceError::Memory)?;
        self.table = Table::new(megabytes.saturating_sub(for_solver).max(1), &self.threads)?;
        self.solver = Mutex::new(solver);
        Ok(())
    }

    /// Forgets everything, for a new game. This writes to the whole table, on all the threads.
    pub fn clear(&mut self) {
        self.table.clear(&self.threads);
        lock(&self.solver).clear();
        self.on_each_thread(Worker::clear);
    }

    /// Forgets all positions in no time, for a new game whose clock is already running. Unlike
    /// [`Self::clear`] it keeps the histories, so it does not make searches repeatable.
    pub fn forget_positions(&mut self) {
        self.table.invalidate();
        lock(&self.solver).clear();
    }

    /// Searches the current position of `game`, and calls `report` after each iteration, and
    /// inside them if [`Options::report_interval`] asks for that.
    ///
    /// The caller's thread does part of the work, and needs a stack of [`STACK_SIZE`](crate::STACK_SIZE) for the
    /// deepest searches. This returns when a limit is reached, when `control` says so, or when
    /// nothing is left to search, even while pondering.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        options: &Options,
        control: &Control,
        mut report: impl FnMut(&Progress),
    ) -> Outcome {
        self.search_reporting(game, limits, options, control, &mut report)
    }

    /// Not generic, so that the search is compiled once and in this crate.
    fn search_reporting(
        &mut self,
        game: &Game,
        limits: &Limits,
        options: &Options,
        control: &Control,
        report: &mut dyn FnMut(&Progress),
    ) -> Outcome {
        let position = game.position();
        if limits.moves.is_empty()
            && position.declaration(options.rules.entering_king) == Declaration::Win
        {
            return Outcome { decision: Decision::Declare, progress: Progress::default() };
        }
        self.table.start_search();
        let (threads, units) = (1 + self.helpers.len(), Units::of(&self.network));
        let means = Means { table: &self.table, solver: &self.solver, threads, units };
        let job = Job::new(game, limits, options, control, means);
        if job.root_moves.is_empty() {
            return Outcome { decision: Decision::Resign, progress: Progress::default() };
        }

        let opinions = Mutex::new(Vec::new());
        let help = |helper: usize| {
            let lines = lock(&self.helpers[helper]).run(&job, helper + 1, &mut |_| {});
            lock(&opinions).extend(lines.into_iter().next());
        };
        let mut lines = self.threads.run(help, || job.lead(|| self.main.run(&job, 0, report)));
        if lines.len() == 1 && limits.depth.is_none() {
            lines.append(&mut lock(&opinions));
            let elected = elect(&lines);
            lines = vec![lines.swap_remove(elected)];
        }

        let best = lines[0].moves[0];
        let ponder = lines[0].moves.get(1).copied().or_else(|| self.stored_reply(position, best));
        Outcome { decision: Decision::Play { best, ponder }, progress: job.progress(lines) }
    }

    fn stored_reply(&self, position: &Position, best: Move) -> Option<Move> {
        let mut next = position.clone();
        next.play(best).ok()?;
        self.table.probe(next.key(), 1)?.mv.filter(|&reply| next.is_legal(reply))
    }

    /// Has each thread do `work` on its own worker.
    fn on_each_thread(&mut self, work: impl Fn(&mut Worker) + Sync) {
        self.threads.run(|helper| work(&mut lock(&self.helpers[helper])), || work(&mut self.main));
    }
}

fn smallest_solver() -> Mutex<Solver> {
    Mutex::new(Solver::new(1).expect("a table of 1 MB fits in memory"))
}

fn smallest_table() -> Table {
    Table::new(1, &Threads::default()).expect("a table of 1 MB fits in memory")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Score,
        table::{Bound, Entry},
    };

    /// The score of the start position, if the table says that White is lost after each move, and
    /// that `reply` is its best try.
    fn score_after_planting(reply: &str) -> Score {
        let (mut searcher, game) = (Searcher::new(&Network::builtin()), Game::default());
        let (mv, score) = (reply.parse().ok(), Score::from_evaluation(-20_000));
        let entry = Entry { mv, score, bound: Bound::Exact, depth: 50, ..Entry::UNKNOWN };
        for first in game.position().legal_moves() {
            searcher.table.store(game.position().key_after(first), 1, entry);
        }
        let limits = Limits { depth: Some(1), ..Limits::default() };
        let outcome = searcher.search(&game, &limits, &Options::default(), &Control::new(), |_| {});
        outcome.progress.lines[0].score
    }

    #[test]
    fn an_entry_is_believed_only_if_its_move_is_legal() {
        assert!(score_after_planting("3c3d").value() > 5000);
        assert!(score_after_planting("5e5d").value().abs() < 1000);
    }
}
