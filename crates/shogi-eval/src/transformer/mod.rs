//! The feature transformer: the first layer of every network, which is updated move by move.

pub(crate) mod accumulators;
pub(crate) mod features;
pub(crate) mod king_zone;
mod piece_square;
mod placement;
pub(crate) mod progress;
pub(crate) mod rows;
