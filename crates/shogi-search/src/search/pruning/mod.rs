//! Pruning: leaving out what is unlikely to matter, be it whole `nodes` or single `moves`.

mod moves;
mod nodes;

pub(super) use moves::{late_move_count, quiet_ceiling};
