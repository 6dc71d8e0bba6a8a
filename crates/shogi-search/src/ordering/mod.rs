//! Move ordering: `picker` hands out a node's moves in stages, `candidates` scores those of one
//! stage, and `ranking` finds the best of them. `history` is what the scores are learnt from, and
//! `tactics` and `focus` what the position adds to them.

pub(crate) mod candidates;
mod drops;
mod focus;
pub(crate) mod history;
mod lanes;
pub(crate) mod picker;
mod ranking;
mod tactics;
