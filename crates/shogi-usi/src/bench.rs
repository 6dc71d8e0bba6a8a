//! A fixed set of searches. With one thread its node count is the signature of the search: the
//! same on every machine, and changed by any change to play.

use std::{
    fmt, io, panic, thread,
    time::{Duration, Instant},
};

use shogi_core::Game;
use shogi_eval::Network;
use shogi_search::{Limits, MAX_DEPTH, ResourceError, STACK_SIZE, Searcher};

use crate::{
    options::{MAX_THREADS, Settings},
    speed::nodes_per_second,
    task::{Hold, Task},
};

/// The depth at which the bench takes a few seconds.
pub const DEFAULT_DEPTH: u32 = 14;

/// The start, the "matsuri" position that move generators are timed on, and positions from the
/// engine's games against itself.
const POSITIONS: &str = include_str!("bench.sfen");

/// What ends the search of each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Limit {
    Depth(u32),
    Nodes(u64),
    Milliseconds(u64),
}

/// How to search. The default gives the signature.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Config {
    pub limit: Limit,
    pub threads: usize,
    pub hash_megabytes: usize,
}

impl Default for Config {
    fn default() -> Self {
        Self { limit: Limit::Depth(DEFAULT_DEPTH), threads: 1, hash_megabytes: 16 }
    }
}

/// Why there is no result.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("the depth must be from 1 to {MAX_DEPTH}")]
    Depth,
    #[error("the number of threads must be from 1 to {MAX_THREADS}")]
    ThreadCount,
    #[error(transparent)]
    Resources(#[from] ResourceError),
    #[error("cannot start a thread: {0}")]
    Thread(io::Error),
    #[error("bench was stopped")]
    Stopped,
}

/// The work done. It is displayed as OpenBench reads it: `<n> nodes <m> nps`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Total {
    nodes: u64,
    elapsed: Duration,
}

impl fmt::Display for Total {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} nodes {} nps", self.nodes, nodes_per_second(self.nodes, self.elapsed))
    }
}

/// Searches every position from an empty table, and tells `report` about each.
///
/// # Errors
/// If `config` is out of range, or its threads or memory cannot be had.
pub fn run(
    network: &Network,
    config: &Config,
    report: impl FnMut(&str) + Send,
) -> Result<Total, Error> {
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_SIZE);
        let thread =
            builder.spawn_scoped(scope, || run_task(network, config, &Task::new(Hold::No), report));
        thread.map_err(Error::Thread)?.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

/// The same on this thread, which has the search's stack, until `task` is stopped.
pub(crate) fn run_task(
    network: &Network,
    config: &Config,
    task: &Task,
    mut report: impl FnMut(&str),
) -> Result<Total, Error> {
    let limits = config.limits()?;
    let mut searcher = config.searcher(network)?;
    let mut options = Settings::new().search;
    options.network_delay = Duration::ZERO;
    let mut total = Total::default();
    for (number, sfen) in (1..).zip(POSITIONS.lines()) {
        let game = Game::new(sfen.parse().expect("the bench positions are valid"));
        searcher.clear();
        let control = task.next_control().ok_or(Error::Stopped)?;
        let started = Instant::now();
        let nodes = searcher.search(&game, &limits, &options, &control, |_| {}).progress.nodes;
        total.elapsed += started.elapsed();
        total.nodes += nodes;
        // Not "<n> nodes", which a reader of the last line could take for it.
        report(&format!("position {number} of {}: {nodes}", POSITIONS.lines().count()));
    }
    if task.is_live() { Ok(total) } else { Err(Error::Stopped) }
}

impl Config {
    fn limits(&self) -> Result<Limits, Error> {
        let mut limits = Limits::default();
        match self.limit {
            Limit::Depth(depth @ 1..=MAX_DEPTH) => limits.depth = Some(depth),
            Limit::Depth(_) => return Err(Error::Depth),
            Limit::Nodes(nodes) => limits.nodes = Some(nodes),
            Limit::Milliseconds(time) => limits.move_time = Some(Duration::from_millis(time)),
        }
        Ok(limits)
    }

    fn searcher(&self, network: &Network) -> Result<Searcher, Error> {
        if !(1..=MAX_THREADS).contains(&self.threads) {
            return Err(Error::ThreadCount);
        }
        let mut searcher = Searcher::new(network);
        searcher.set_threads(self.threads)?;
        searcher.set_hash(self.hash_megabytes)?;
        Ok(searcher)
    }
}
