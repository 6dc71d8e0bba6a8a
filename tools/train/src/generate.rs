//! `train generate`: self-play on every thread, into one file.

use std::{
    fs::File,
    path::Path,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Instant,
};

use anyhow::{Context, Result};
use shogi_eval::Network;
use shogi_formats::training::GameWriter;
use shogi_match::Dice;

use crate::{console, contestant::SearchSize, self_play::SelfPlay};

/// A run of self-play on all the threads of the pool.
pub(crate) struct Generation<'a> {
    pub(crate) network: &'a Network,
    pub(crate) size: SearchSize,
    pub(crate) positions: u64,
    pub(crate) deadline: Option<Instant>,
    pub(crate) seed: u64,
}

impl Generation<'_> {
    /// Plays games into a new file, and returns how many positions were searched.
    pub(crate) fn run(&self, path: &Path) -> Result<u64> {
        let cannot_write = || format!("cannot write {}", path.display());
        let writer = File::create_new(path).and_then(GameWriter::new).with_context(cannot_write)?;
        let writer = Mutex::new(writer);
        let searched = AtomicU64::new(0);
        let progress = console::progress(self.positions, "positions");
        let is_due = || self.deadline.is_some_and(|deadline| Instant::now() >= deadline);

        let outcomes = rayon::broadcast(|thread| {
            let dice = Dice::new(self.seed, thread.index() as u64);
            let mut self_play = SelfPlay::new(self.network, self.size, dice)?;
            while searched.load(Relaxed) < self.positions && !is_due() {
                let game = self_play.next_game();
                writer.lock().expect("no writer panics").write(&game).with_context(cannot_write)?;
                let count = game.moves.iter().filter(|played| played.score.is_some()).count();
                searched.fetch_add(count as u64, Relaxed);
                progress.inc(count as u64);
            }
            Ok(())
        });
        outcomes.into_iter().collect::<Result<()>>()?;
        Ok(searched.into_inner())
    }
}
