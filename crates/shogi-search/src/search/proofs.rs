//! What a search keeps of the mate solver's work.

use std::{
    collections::HashMap,
    sync::{Mutex, OnceLock},
};

use shogi_core::{Key, Move};
use shogi_mate::Solver;

/// A mate for the side to move.
#[derive(Clone)]
pub(super) struct Mate {
    pub(super) moves: Vec<Move>,
    /// It takes no more than this against any defence.
    pub(super) plies: u32,
    pub(super) is_shortest: bool,
}

/// The solver and what it has proved, as the threads of one search share them.
pub(super) struct Mates<'a> {
    pub(super) solver: &'a Mutex<Solver>,
    pub(super) proved: Mutex<HashMap<Key, Mate>>,
    pub(super) may_repeat: OnceLock<bool>,
}

/// What one thread has spent of each share.
#[derive(Default)]
pub(super) struct Spending(pub(super) [u64; 3]);

impl<'a> Mates<'a> {
    pub(super) fn new(solver: &'a Mutex<Solver>) -> Self {
        Self { solver, proved: Mutex::default(), may_repeat: OnceLock::new() }
    }
}
