//! Analyses kept on disk, so that a folder's old games are not searched again.

use std::{fs, path::PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use shogi_core::Game;

use super::analysis::GameAnalysis;
use crate::files;

/// Raise it when an old file would be misread, or its analysis made in another way.
const VERSION: u32 = 1;

pub(super) struct Cache<'a> {
    pub(super) folder: PathBuf,
    /// The signature of the method. Another method's analyses are left alone.
    pub(super) signature: &'a str,
}

/// The name of a file is only a short digest, so the file says in full what it holds.
#[derive(Serialize, Deserialize)]
struct Entry<A> {
    version: u32,
    method: String,
    game: String,
    analysis: A,
}

impl Cache<'_> {
    /// Whatever is missing, damaged or of another version is simply made again.
    pub(super) fn load(&self, game: &Game) -> Option<GameAnalysis> {
        let entry: Entry<GameAnalysis> =
            serde_json::from_slice(&fs::read(self.path(game)).ok()?).ok()?;
        let is_wanted = entry.version == VERSION
            && entry.method == self.signature
            && entry.game == game.to_string();
        (is_wanted && entry.analysis.fits(game)).then_some(entry.analysis)
    }

    pub(super) fn store(&self, game: &Game, analysis: &GameAnalysis) -> Result<()> {
        let method = self.signature.to_owned();
        let entry = Entry { version: VERSION, method, game: game.to_string(), analysis };
        files::write(&self.path(game), &serde_json::to_vec(&entry)?)
    }

    fn path(&self, game: &Game) -> PathBuf {
        let [game, method] =
            [&game.to_string(), self.signature].map(|text| crc32fast::hash(text.as_bytes()));
        self.folder.join(format!("{game:08x}-{method:08x}.json"))
    }
}
