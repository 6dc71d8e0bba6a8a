//! The folder of a run.
//!
//! A game counts once its line is in `games.jsonl`, which is written after its records. Whenever
//! the run is cut off, then, a game has either counted and has its records, or is played again.

use std::{
    collections::HashSet,
    fs::{self, File, TryLockError},
    io::{BufRead, BufReader, Read, Seek, SeekFrom, Write},
    num::NonZeroU64,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use shogi_core::Color;

use super::{game_result::GameResult, record, versioned};
use crate::{plan::RunPlan, play::PlayedGame, schedule::Schedule};

const RUN: &str = "run.json";
const JOURNAL: &str = "games.jsonl";
const SUMMARY: &str = "summary.json";
const RECORD_PREFIX: &str = "game-";

const MAX_LINE_BYTES: u64 = 16 << 20;

pub(crate) struct Store {
    folder: PathBuf,
    /// Locked for as long as the run lasts.
    journal: File,
}

impl Store {
    /// Starts the run that `settings` describe, or continues the one in its folder. The saved games
    /// go to `replay`, in the order in which they ended, and their numbers are returned.
    /// `outputs` are the files that the caller will [`write`](Self::write).
    pub(crate) fn open(
        plan: &RunPlan,
        schedule: &Schedule,
        settings: &str,
        outputs: &[&str],
        mut replay: impl FnMut(&GameResult),
    ) -> Result<(Self, HashSet<NonZeroU64>)> {
        let folder = &plan.out;
        let place = folder.display();
        fs::create_dir_all(folder).with_context(|| format!("cannot create the folder {place}"))?;
        if let Some(missing) = [RUN, JOURNAL].into_iter().find(|name| !folder.join(name).exists()) {
            refuse_strangers(folder, missing, outputs)?;
        }
        let path = folder.join(JOURNAL);
        let journal =
            File::options().read(true).write(true).create(true).truncate(false).open(&path);
        let journal = journal.with_context(|| format!("cannot open {}", path.display()))?;
        // Any other error is a file system without locks, which is no reason not to play.
        if let Err(TryLockError::WouldBlock) = journal.try_lock() {
            bail!("another arena is playing in {place}");
        }

        let store = Self { folder: folder.to_owned(), journal };
        if folder.join(RUN).exists() {
            versioned::check_same_run(&folder.join(RUN), settings)?;
        } else {
            store.write(RUN, settings.as_bytes())?;
        }
        let mut saved = HashSet::new();
        store.read_journal(|result| {
            ensure!(saved.insert(result.game), "game {} is there twice", result.game);
            store.check_belongs(&result, plan, schedule)?;
            replay(&result);
            Ok(())
        })?;
        Ok((store, saved))
    }

    /// Refuses a line whose number or players have been damaged.
    fn check_belongs(
        &self,
        result: &GameResult,
        plan: &RunPlan,
        schedule: &Schedule,
    ) -> Result<()> {
        let (number, fixture) = (result.game, schedule.fixture(result.game));
        // The run may have been longer once, but then the game left its records.
        let has_record = |kind| self.folder.join(record_name(number, kind)).exists();
        ensure!(
            schedule.contains(&fixture) || has_record("csa") || has_record("kif"),
            "game {number} has no record, and --games {} does not reach it",
            plan.games
        );
        let names @ [black, white] = plan.names(fixture.engines);
        let stated = Color::ALL.map(|color| result.name(color));
        ensure!(stated == names, "game {number} should be {black} - {white}");
        Ok(())
    }

    fn read_journal(&self, mut replay: impl FnMut(GameResult) -> Result<()>) -> Result<()> {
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
            // Were these not refused, the whole file would be taken for one unfinished line.
            let has_lone_return = line.trim_ascii().contains(&b'\r');
            ensure!(!has_lone_return, "{}: its lines end in CR, not in LF or CR LF", place());
            if !line.ends_with(b"\n") {
                break;
            }
            if !line.trim_ascii().is_empty() {
                replay(serde_json::from_slice(&line).with_context(place)?).with_context(place)?;
            }
            length += line.len() as u64;
        }
        // A last line without its end was being written when the run was cut off.
        let cut =
            self.journal.set_len(length).and_then(|()| (&self.journal).seek(SeekFrom::End(0)));
        cut.map(drop).with_context(|| format!("cannot write {}", path.display()))
    }

    pub(crate) fn save_records(&self, played: &PlayedGame, result: &GameResult) -> Result<()> {
        for (extension, bytes) in record::files(played, result) {
            self.write(&record_name(result.game, extension), &bytes)?;
        }
        Ok(())
    }

    /// Makes the game count.
    pub(crate) fn save_result(&mut self, result: &GameResult) -> Result<()> {
        let line = serde_json::to_string(result)? + "\n";
        let written =
            self.journal.write_all(line.as_bytes()).and_then(|()| self.journal.sync_data());
        written.with_context(|| format!("cannot write {}", self.folder.join(JOURNAL).display()))
    }

    pub(crate) fn save_summary(&self, json: &str) -> Result<()> {
        self.write(SUMMARY, json.as_bytes())
    }

    pub(crate) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.folder.join(name);
        shogi_formats::replace_file(&path, bytes)
            .with_context(|| format!("cannot write {}", path.display()))
    }
}

fn record_name(game: NonZeroU64, extension: &str) -> String {
    format!("{RECORD_PREFIX}{game:05}.{extension}")
}

/// Refuses a folder with files that a new run would overwrite.
fn refuse_strangers(folder: &Path, missing: &str, outputs: &[&str]) -> Result<()> {
    let unreadable = || format!("cannot read {}", folder.display());
    for entry in fs::read_dir(folder).with_context(unreadable)? {
        let entry = entry.with_context(unreadable)?;
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_record =
            name.starts_with(RECORD_PREFIX) && (name.ends_with(".csa") || name.ends_with(".kif"));
        let is_result = [JOURNAL, SUMMARY].iter().chain(outputs).any(|&ours| ours == name)
            && entry.metadata().with_context(unreadable)?.len() > 0;
        ensure!(
            !is_record && !is_result,
            "{} holds {name} but no {missing}; choose another folder",
            folder.display()
        );
    }
    Ok(())
}
