//! Which level to play next, going by the games that have been saved.

use std::{cmp::Reverse, fs, path::Path};

use shogi_core::Color;
use shogi_formats::Record;
use shogi_search::SkillLevel;

use crate::{files, language::t};

/// The advice goes by this many games at one level.
const GAMES: usize = 5;
/// Only this many of a folder's newest records are read for them.
const FILES_READ: usize = 200;
/// A lead or a deficit of this many games moves the level by two.
const CLEAR_BALANCE: i8 = 3;

/// The engine's name in a record.
pub(super) fn opponent_name(level: SkillLevel) -> String {
    format!("Narigoma level {level}")
}

/// Advice after `game`, which `human` played against `level` and saved at `path`. The games beside
/// it count too, if they have the same players and start. So nothing else needs to be stored.
pub(super) fn advice(game: &Record, human: Color, level: SkillLevel, path: &Path) -> String {
    let human_in = |other: &Record| {
        let is_human = |&color: &Color| {
            other.player(color) == game.player(human) && other.player(!color) == game.player(!human)
        };
        let is_alike = other.start().repeats(game.start());
        Color::ALL.into_iter().find(is_human).filter(|_| is_alike)
    };
    let was_won = |other: Record| Some(human_in(&other)? == other.winner()?);
    let earlier = records_beside(path).filter_map(was_won);
    let results: Vec<_> = game
        .winner()
        .map(|winner| winner == human)
        .into_iter()
        .chain(earlier)
        .take(GAMES)
        .collect();

    let wins = results.iter().filter(|&&won| won).count();
    let (losses, next) = (results.len() - wins, next_level(level, &results));
    let so_far = t!("play-results", level = level.get(), wins = wins, losses = losses);
    if next == level {
        t!("play-same-level", results = so_far)
    } else {
        t!("play-next-level", results = so_far, next = next.get())
    }
}

fn next_level(level: SkillLevel, results: &[bool]) -> SkillLevel {
    let balance: i8 = results.iter().map(|&won| if won { 1 } else { -1 }).sum();
    let step = balance.signum() * if balance.abs() >= CLEAR_BALANCE { 2 } else { 1 };
    let number = level.get().saturating_add_signed(step);
    SkillLevel::new(number.clamp(SkillLevel::WEAKEST.get(), SkillLevel::FULL.get()))
        .unwrap_or(level)
}

/// The other records in the folder of `path`, the newest first. Those that cannot be read are none
/// of this game's business.
fn records_beside(path: &Path) -> impl Iterator<Item = Record> {
    let entries = fs::read_dir(files::folder_of(path)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = (entries.map(|entry| entry.path()))
        .filter(|other| {
            files::has_record_extension(other)
                && other.is_file()
                && other.file_name() != path.file_name()
        })
        .collect();
    paths.sort_by_cached_key(|path| Reverse(path.metadata().and_then(|data| data.modified()).ok()));
    paths.into_iter().take(FILES_READ).filter_map(|path| Some(files::read(&path).ok()?.record))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_level_follows_the_balance_and_stays_a_level() {
        let cases: [(u8, &[bool], u8); 7] = [
            (5, &[], 5),
            (5, &[true], 6),
            (5, &[true, false], 5),
            (5, &[false, false, true], 4),
            (5, &[true; 3], 7),
            (2, &[false; 5], 1),
            (20, &[true], 20),
        ];
        for (level, results, next) in cases {
            assert_eq!(
                next_level(SkillLevel::new(level).unwrap(), results).get(),
                next,
                "{results:?}"
            );
        }
    }
}
