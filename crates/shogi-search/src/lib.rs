//! Choosing a move: an alpha-beta search on any number of threads.
//!
//! A [`Searcher`] holds what is worth keeping between moves. It takes a game and [`Limits`],
//! reports [`Progress`] through a callback, and returns an [`Outcome`].
//!
//! ```
//! use shogi_eval::Network;
//! use shogi_search::{Control, Decision, Limits, Options, Searcher};
//!
//! let game = "sfen 3sks3/9/4S4/9/9/8B/9/9/K8 b S2rb4g4n4l18p 1".parse()?;
//! let mut limits = Limits::default();
//! limits.depth = Some(8);
//!
//! let mut searcher = Searcher::new(&Network::builtin());
//! let outcome = searcher.search(&game, &limits, &Options::default(), &Control::new(), |_| {});
//! assert!(matches!(outcome.decision, Decision::Play { .. }));
//! assert_eq!(outcome.progress.lines[0].score.mate_plies(), Some(3));
//! # Ok::<(), shogi_core::GameError>(())
//! ```
//!
//! To read the search itself, start at `search/node.rs`.

mod control;
mod correction;
mod exchange;
mod limits;
mod memory;
mod ordering;
mod outcome;
mod parameters;
mod player;
mod repetition;
mod score;
mod search;
mod searcher;
mod table;
mod threads;
mod time;
mod units;
mod vote;

pub use control::Control;
pub use limits::{Clock, Limits, Options};
pub use outcome::{CurrentMove, Decision, Line, Outcome, Progress, ScoreKind};
#[cfg(feature = "tune")]
pub use parameters::{Tunable, set_tunable, tunables};
pub use player::*;
pub use score::Score;
pub use searcher::{ResourceError, Searcher};

/// The stack, in bytes, that a thread needs for the deepest search.
pub const STACK_SIZE: usize = 16 << 20;

/// The deepest iteration.
pub const MAX_DEPTH: u32 = 200;

/// A distance from the root, in moves of either side.
type Ply = u8;

/// No line is followed further than this.
const MAX_PLY: Ply = 240;
