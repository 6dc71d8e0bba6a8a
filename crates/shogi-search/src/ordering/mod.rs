//! Move ordering: `picker` hands out a node's moves in stages, `candidates` scores those of one
//! stage, and `history` is what the scores are learnt from.

mod best_drop;
pub(crate) mod candidates;
pub(crate) mod history;
pub(crate) mod picker;
