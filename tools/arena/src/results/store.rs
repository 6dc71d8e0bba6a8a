//! The folder of a run.
//!
//! A game counts once its line is in `games.jsonl`, which is written after its records. Whenever
//! the run is cut off, then, a game has either counted and has both records, or is played again.

use std::{
    fs::{self, File, TryLockError},
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::Value;

use super::{GameResult, Summary, record};
use crate::{input, plan::Conditions, play::PlayedGame};

const RUN: &str = "run.json";
const JOURNAL: &str = "games.jsonl";
const SUMMARY: &str = "summary.json";
const RECORD_PREFIX: &str = "game-";

const RUN_FORMAT: &str = "narigoma-arena-run";
/// Of every file here; `run.json` states it for the journal too.
const VERSION: u64 = 1;
const MAX_RUN_MEGABYTES: u64 = 64;
const MAX_LINE_BYTES: u64 = 16 << 20;

/// The content of a JSON file, after the name and version of its format.
#[derive(Serialize)]
pub(super) struct Versioned<'a, T> {
    format: &'static str,
    version: u64,
    #[serde(flatten)]
    content: &'a T,
}

impl<'a, T: Serialize> Versioned<'a, T> {
    pub(super) fn new(format: &'static str, content: &'a T) -> Self {
        Self { format, version: VERSION, content }
    }

    pub(super) fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key is text") + "\n"
    }
}

pub(crate) struct Store {
    folder: PathBuf,
    /// Locked for as long as the run lasts.
    journal: File,
}

impl Store {
    /// Starts a run in `folder`, or continues the one there and gives its games to `replay`.
    pub(crate) fn open(
        folder: &Path,
        conditions: &Conditions,
        replay: impl FnMut(GameResult) -> Result<()>,
    ) -> Result<Self> {
        let place = folder.display();
        fs::create_dir_all(folder).with_context(|| format!("cannot create the folder {place}"))?;
        if let Some(missing) = [RUN, JOURNAL].into_iter().find(|name| !folder.join(name).exists()) {
            refuse_strangers(folder, missing)?;
        }
        let path = folder.join(JOURNAL);
        let journal =
            File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let journal = journal.with_context(|| format!("cannot open {}", path.display()))?;
        // Any other error is a file system without locks, which is no reason not to play.
        if let Err(TryLockError::WouldBlock) = journal.try_lock() {
            bail!("another arena is playing in {place}");
        }

        let mut store = Self { folder: folder.to_owned(), journal };
        let wanted = Versioned::new(RUN_FORMAT, conditions).to_json();
        if folder.join(RUN).exists() {
            check_same_run(&folder.join(RUN), &wanted)?;
        } else {
            store.write(RUN, wanted.as_bytes())?;
        }
        store.replay(replay)?;
        Ok(store)
    }

    fn replay(&mut self, mut replay: impl FnMut(GameResult) -> Result<()>) -> Result<()> {
        let path = self.folder.join(JOURNAL);
        let mut reader = BufReader::new(&self.journal);
        let (mut line, mut length) = (Vec::new(), 0);
        for number in 1_u64.. {
            let place = || format!("{}:{number}", path.display());
            line.clear();
            reader
                .by_ref()
                .take(MAX_LINE_BYTES)
                .read_until(b'\n', &mut line)
                .with_context(place)?;
            ensure!((line.len() as u64) < MAX_LINE_BYTES, "{}: the line is too long", place());
            if !line.ends_with(b"\n") {
                break;
            }
            if !line.trim_ascii().is_empty() {
                replay(serde_json::from_slice(&line).with_context(place)?).with_context(place)?;
            }
            length += line.len() as u64;
        }
        // A last line without its end was being written when the run was cut off.
        let cut = self.journal.set_len(length).and_then(|()| self.journal.seek(SeekFrom::End(0)));
        cut.map(drop).with_context(|| format!("cannot write {}", path.display()))
    }

    pub(crate) fn save_game(&mut self, played: &PlayedGame, result: &GameResult) -> Result<()> {
        for (extension, bytes) in record::files(played, result) {
            self.write(&format!("{RECORD_PREFIX}{:05}.{extension}", result.game), &bytes)?;
        }
        let line = serde_json::to_string(result)? + "\n";
        let written =
            self.journal.write_all(line.as_bytes()).and_then(|()| self.journal.sync_data());
        written.with_context(|| format!("cannot write {}", self.folder.join(JOURNAL).display()))
    }

    pub(crate) fn save_summary(&self, summary: &Summary) -> Result<()> {
        self.write(SUMMARY, summary.to_json().as_bytes())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        shogi_formats::replace_file(&path, bytes)
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

/// Refuses a folder with files that a new run would overwrite.
fn refuse_strangers(folder: &Path, missing: &str) -> Result<()> {
    let unreadable = || format!("cannot read {}", folder.display());
    for entry in fs::read_dir(folder).with_context(unreadable)? {
        let entry = entry.with_context(unreadable)?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_record =
            name.starts_with(RECORD_PREFIX) && (name.ends_with(".csa") || name.ends_with(".kif"));
        let is_result = [JOURNAL, SUMMARY].contains(&&*name)
            && entry.metadata().with_context(unreadable)?.len() > 0;
        ensure!(
            !is_record && !is_result,
            "{} holds {name} but no {missing}; choose another folder",
            folder.display()
        );
    }
    Ok(())
}

fn check_same_run(path: &Path, wanted: &str) -> Result<()> {
    let place = path.display();
    let saved = input::read_text(path, MAX_RUN_MEGABYTES)?;
    let saved: Value = serde_json::from_str(&saved).with_context(|| place.to_string())?;
    ensure!(saved["format"] == RUN_FORMAT, "{place} is not arena's; choose another folder");
    ensure!(saved["version"] == VERSION, "{place} is from a later arena");
    if let Some(difference) = difference("", &saved, &serde_json::from_str(wanted)?) {
        bail!("{place} is a run with other settings ({difference}); choose another folder");
    }
    Ok(())
}

/// The first place under `path` where the two differ, in words.
fn difference(path: &str, saved: &Value, wanted: &Value) -> Option<String> {
    let inside = |key: &dyn std::fmt::Display, saved, wanted| {
        difference(&format!("{path}{key} "), saved, wanted)
    };
    match (saved, wanted) {
        _ if saved == wanted => None,
        (Value::Object(old), Value::Object(new)) => {
            old.keys().chain(new.keys()).find_map(|key| inside(key, &saved[key], &wanted[key]))
        }
        (Value::Array(old), Value::Array(new)) if old.len() == new.len() => {
            (1_u32..).zip(old.iter().zip(new)).find_map(|(n, (old, new))| inside(&n, old, new))
        }
        (Value::Array(old), Value::Array(new)) => {
            Some(format!("{path}numbered {}, now {}", old.len(), new.len()))
        }
        _ => Some(format!("{path}was {saved}, now {wanted}")),
    }
}
