//! A solver for mate problems (tsume): can the side to move force mate by checking on every move?
//!
//! ```
//! use std::sync::atomic::AtomicBool;
//!
//! use shogi_mate::{Answer, Limits, Solver};
//!
//! let position = "3sks3/9/4S4/9/9/B8/9/9/9 b S2rb4g4n4l18p 1".parse()?;
//! let mut solver = Solver::new(16)?;
//! let answer = solver.solve(&position, &Limits::default(), &AtomicBool::new(false), |_| {});
//! let Answer::Mate { line, shortest } = answer else { panic!("this is a mate in three") };
//! assert_eq!(line.len(), 3);
//! assert!(shortest);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The method is depth-first proof-number search (df-pn). To read the code, start with `value`,
//! which says what can be known about a position, and go on to `search`, `line` and `problem`.

#[cfg(test)]
mod audit;
mod choice;
mod cooks;
mod crowd;
mod estimate;
mod fence;
mod fork;
mod frame;
mod killers;
mod line;
mod moves;
mod node;
mod path;
mod pieces;
mod problem;
mod prover;
mod query;
mod search;
mod solver;
mod stop_check;
mod table;
mod value;

pub use cooks::{Finding, FindingKind, NotASolution};
pub use query::{Answer, Convention, Goal, Limits, OtherLine, Progress, attacker};
pub use solver::Solver;
pub use table::OutOfMemory;
