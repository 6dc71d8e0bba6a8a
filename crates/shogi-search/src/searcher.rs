//! Lazy SMP: every thread searches the same position, and they help each other only through the
//! transposition table.

use std::{
    collections::TryReserveError,
    sync::{Mutex, PoisonError},
};

use rayon::{ThreadPool, ThreadPoolBuilder};
use shogi_core::{Declaration, Game, Move, Position};
use shogi_eval::{Evaluator, Network};

use crate::{
    Control, Decision, Limits, Line, Options, Outcome, Progress, STACK_SIZE,
    search::{Job, Worker},
    table::Table,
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

/// The threads other than the caller's. They and their workers persist between searches.
struct Helpers {
    pool: ThreadPool,
    /// One for each thread of the pool, which alone locks it.
    workers: Vec<Mutex<Worker>>,
}

/// Searches positions, and remembers what it learns from one search to the next.
///
/// With one thread and no time limit, the same calls always give the same results.
pub struct Searcher {
    network: Network,
    table: Table,
    main: Worker,
    helpers: Option<Helpers>,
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
            main: Worker::new(network).expect("one thread's histories fit in memory"),
            helpers: None,
        }
    }

    /// Changes the network, and forgets what was learnt with the old one.
    pub fn set_network(&mut self, network: &Network) {
        self.network = network.clone();
        self.workers().for_each(|worker| worker.evaluator = Evaluator::new(network));
        self.clear();
    }

    /// Sets the number of threads, counting the caller's. Each takes about 16 MB.
    ///
    /// # Errors
    /// If they cannot all be started. One thread is then left.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), ResourceError> {
        self.helpers = None;
        if threads > 1 {
            let pool = ThreadPoolBuilder::new()
                .num_threads(threads - 1)
                .stack_size(STACK_SIZE)
                .thread_name(|index| format!("search-{}", index + 1))
                .build()
                .map_err(|error| ResourceError::Thread(error.to_string()))?;
            // Each thread allocates its own, so that the memory is near it.
            let workers = pool.broadcast(|_| Worker::new(&self.network).map(Mutex::new));
            self.helpers =
                Some(Helpers { workers: workers.into_iter().collect::<Result<_, _>>()?, pool });
        }
        Ok(())
    }

    /// Replaces the transposition table with an empty one of `megabytes`.
    ///
    /// # Errors
    /// If it cannot be allocated. A table of 1 MB is then left.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), ResourceError> {
        // The old table goes first, so that the two need not fit together.
        self.table = smallest_table();
        self.table = Table::new(megabytes)?;
        Ok(())
    }

    /// Forgets everything, for a new game.
    pub fn clear(&mut self) {
        self.table.clear();
        self.workers().for_each(Worker::clear);
    }

    /// Searches the current position of `game`, and calls `report` after each iteration.
    ///
    /// The caller's thread does part of the work, and needs a stack of [`STACK_SIZE`] for the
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
        let threads = 1 + self.helpers.as_ref().map_or(0, |helpers| helpers.workers.len());
        let job = Job::new(game, limits, options, control, &self.table, threads);
        if job.root_moves.is_empty() {
            return Outcome { decision: Decision::Resign, progress: Progress::default() };
        }

        let opinions = Mutex::new(Vec::new());
        let mut lines = match &self.helpers {
            None => self.main.run(&job, 0, report),
            // A broadcast gives each thread one job. Ordinary jobs could queue behind each other.
            Some(Helpers { pool, workers }) => pool.in_place_scope(|scope| {
                scope.spawn_broadcast(|_, thread| {
                    let mut worker =
                        workers[thread.index()].lock().unwrap_or_else(PoisonError::into_inner);
                    let best = worker.run(&job, thread.index() + 1, &mut |_| {}).into_iter().next();
                    opinions.lock().unwrap_or_else(PoisonError::into_inner).extend(best);
                });
                self.main.run(&job, 0, report)
            }),
        };
        if lines.len() == 1 && limits.depth.is_none() {
            lines.extend(opinions.into_inner().unwrap_or_else(PoisonError::into_inner));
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

    fn workers(&mut self) -> impl Iterator<Item = &mut Worker> {
        let helpers = self.helpers.iter_mut().flat_map(|helpers| &mut helpers.workers);
        let helpers =
            helpers.map(|worker| worker.get_mut().unwrap_or_else(PoisonError::into_inner));
        std::iter::once(&mut self.main).chain(helpers)
    }
}

fn smallest_table() -> Table {
    Table::new(1).expect("a table of 1 MB fits in memory")
}

/// Which thread's line to play. The quickest mate is certain; otherwise each thread votes for its
/// move, with more weight the deeper it got and the higher it scores.
fn elect(lines: &[Line]) -> usize {
    let lowest = lines.iter().map(|line| line.score).min().unwrap_or_default();
    let weight = |line: &Line| i64::from(line.score - lowest + 16) * i64::from(line.depth);
    let standing = |&index: &usize| {
        let line = &lines[index];
        let supporters = lines.iter().filter(|other| other.moves[0] == line.moves[0]);
        let mate = line.score.mate_plies().filter(|&plies| plies > 0).map(|_| line.score);
        (mate, supporters.map(weight).sum::<i64>(), line.depth, std::cmp::Reverse(index))
    };
    (0..lines.len()).max_by_key(standing).unwrap_or(0)
}
