//! Finding the games among a folder's files.

use std::{
    collections::{BTreeSet, HashMap, hash_map::Entry},
    hash::{BuildHasher, RandomState},
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use shogi_core::Color;
use shogi_formats::Record;

use super::{figures, profile::bare_name, request};
use crate::{errors, files, language::t, terminal};

/// People paste games into files like these too, but most of them are something else.
const POSSIBLE_EXTENSIONS: [&str; 3] = ["txt", "json", ""];
/// How many names a complaint about `--player` offers.
const NAMES_OFFERED: usize = 20;

#[derive(Default)]
pub(super) struct Shelf {
    pub(super) games: Vec<Listing>,
    /// The names of the records that could not be read...
    pub(super) unreadable: Vec<String>,
    /// ...and why not.
    pub(super) complaints: Vec<String>,
    players: BTreeSet<String>,
}

pub(super) struct Listing {
    pub(super) path: PathBuf,
    /// The same from the folder, so that it stays the same from wherever the folder is named.
    pub(super) relative: PathBuf,
    /// That as text.
    pub(super) name: String,
    pub(super) moves: usize,
}

impl Shelf {
    /// Reads every record in and below `paths`, and says what is wrong with any.
    pub(super) fn read(paths: &[PathBuf], root: &Path) -> Result<Self> {
        let mut found = Vec::new();
        for path in paths {
            if path == Path::new("-") {
                bail!(t!("input-needs-one-record"));
            }
            files::collect(path, &mut found);
        }
        let (mut shelf, mut seen, hasher) =
            (Self::default(), HashMap::<_, String>::new(), RandomState::new());
        for path in found {
            let should_be_record = paths.contains(&path) || files::should_be_read(&path);
            if !should_be_record && !POSSIBLE_EXTENSIONS.contains(&files::extension(&path).as_str())
            {
                continue;
            }
            let relative = path.strip_prefix(root).unwrap_or(&path).to_owned();
            let name = files::name(&relative);
            let read = files::load(&path)
                .and_then(|record| Ok((request::length(&record, &path)?, record)));
            match read {
                Ok((0, _)) => terminal::note(&t!("skipped-no-moves", file = name)),
                Ok((_, record)) if is_mate_problem(&record) => {
                    terminal::note(&t!("skipped-problem", file = name));
                }
                Ok((moves, record)) => match seen.entry(hasher.hash_one(identity(&record))) {
                    Entry::Occupied(first) => {
                        terminal::note(&t!("skipped-copy", file = name, other = first.get()));
                    }
                    Entry::Vacant(place) => {
                        place.insert(name.clone());
                        let names = Color::ALL.into_iter().filter_map(|color| record.player(color));
                        shelf.players.extend(names.map(|name| bare_name(name).to_owned()));
                        shelf.games.push(Listing { path, relative, name, moves });
                    }
                },
                Err(error) if should_be_record => {
                    terminal::report(&error);
                    shelf.unreadable.push(name);
                    shelf.complaints.push(errors::explain(&error));
                }
                Err(error) => terminal::note(&t!("skipped-other", cause = errors::explain(&error))),
            }
        }
        Ok(shelf)
    }

    /// The player whom `name` means: in full, or by a part that only one name has.
    pub(super) fn player(&self, name: &str) -> Result<&str> {
        ensure!(!self.players.is_empty(), t!("no-names"));
        let part = bare_name(name).to_lowercase();
        let alike: Vec<_> =
            self.players.iter().filter(|known| known.to_lowercase().contains(&part)).collect();
        match (self.players.get(bare_name(name)), &alike[..]) {
            (Some(known), _) | (None, &[known]) => Ok(known),
            (None, _) => {
                let offered =
                    self.players.iter().filter(|known| alike.is_empty() || alike.contains(known));
                let names: Vec<_> = offered.take(NAMES_OFFERED).map(String::as_str).collect();
                bail!(t!("no-such-player", name = name, names = names.join(", ")))
            }
        }
    }
}

/// Its solution would pass for a game, full of sacrifices.
fn is_mate_problem(record: &Record) -> bool {
    Color::ALL.into_iter().any(|color| record.start().king(color).is_none())
}

/// What two files of one game have in common, whatever their formats.
fn identity(record: &Record) -> impl std::hash::Hash {
    (record.game().to_string(), Color::ALL.map(|color| record.player(color)), figures::date(record))
}
