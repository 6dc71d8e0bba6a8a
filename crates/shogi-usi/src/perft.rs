//! Counting the leaves of the move tree, on any number of threads.
//!
//! ```
//! let counts = shogi_usi::perft::count(&shogi_core::Position::start(), 3, 2)?;
//! assert_eq!(counts.to_string(), "Nodes searched: 25470");
//! # Ok::<(), shogi_usi::perft::Error>(())
//! ```

use std::{
    fmt,
    sync::atomic::{AtomicBool, Ordering},
};

use rayon::prelude::*;
use shogi_core::{Move, Position};

use crate::options::MAX_THREADS;

/// Even two bare kings would take days at this depth.
const MAX_DEPTH: u8 = 20;

/// A subtree this deep is counted in one piece: a few hundredths of a second at worst.
const UNSPLIT_DEPTH: u8 = 3;

/// Why there is no count.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Error {
    #[error("the perft depth must be from 0 to {MAX_DEPTH}")]
    Depth,
    #[error("the number of threads must be from 1 to {MAX_THREADS}")]
    ThreadCount,
    #[error("cannot start the threads: {0}")]
    Threads(String),
    #[error("perft was stopped")]
    Stopped,
}

/// The result. It is displayed as its total, which `{:#}` puts after the count below each move.
#[derive(Clone, Debug)]
pub struct Counts {
    by_move: Vec<(Move, u64)>,
    total: u64,
}

/// Counts the legal move sequences of length `depth`.
///
/// # Errors
/// If `depth` or `threads` is out of range, or the threads cannot be started.
pub fn count(position: &Position, depth: u8, threads: usize) -> Result<Counts, Error> {
    count_until(position, depth, threads, &AtomicBool::new(false))
}

pub(crate) fn count_until(
    position: &Position,
    depth: u8,
    threads: usize,
    stop: &AtomicBool,
) -> Result<Counts, Error> {
    if depth > MAX_DEPTH {
        return Err(Error::Depth);
    }
    if !(1..=MAX_THREADS).contains(&threads) {
        return Err(Error::ThreadCount);
    }
    if depth == 0 {
        return Ok(Counts { by_move: Vec::new(), total: 1 });
    }
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| Error::Threads(error.to_string()))?;
    let by_move = pool.install(|| divide(position, depth, stop)).ok_or(Error::Stopped)?;
    Ok(Counts { total: sum(&by_move), by_move })
}

/// The leaves below each move, unless the count is stopped.
fn divide(position: &Position, depth: u8, stop: &AtomicBool) -> Option<Vec<(Move, u64)>> {
    let leaves_below = |&mv: &Move| {
        if stop.load(Ordering::Relaxed) {
            return None;
        }
        let mut child = position.clone();
        child.make(mv);
        let leaves = match depth - 1 {
            rest @ ..=UNSPLIT_DEPTH => shogi_core::perft(&child, rest),
            rest => sum(&divide(&child, rest, stop)?),
        };
        Some((mv, leaves))
    };
    position.legal_moves().par_iter().map(leaves_below).collect()
}

fn sum(by_move: &[(Move, u64)]) -> u64 {
    by_move.iter().map(|(_, leaves)| leaves).sum()
}

impl fmt::Display for Counts {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if formatter.alternate() {
            for (mv, leaves) in &self.by_move {
                writeln!(formatter, "{mv}: {leaves}")?;
            }
        }
        write!(formatter, "Nodes searched: {}", self.total)
    }
}
