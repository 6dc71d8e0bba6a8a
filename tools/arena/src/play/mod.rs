//! Playing games.

mod clock;
mod contestant;
mod outcome;
mod referee;
mod runner;

pub(crate) use contestant::{SpinValues, introduce};
pub(crate) use outcome::{PlayedGame, Reason, Thought};
pub(crate) use runner::GameRunner;
