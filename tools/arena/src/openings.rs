//! Where games start.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Serialize, Serializer};
use shogi_core::{Color, Ending, Game, Handicap, Rules};
use shogi_match::opening;

use crate::{fingerprint, input, seeded};

const MAX_FILE_MEGABYTES: u64 = 256;

pub(crate) enum Openings {
    Generated {
        handicap: Handicap,
        plies: u32,
        seed: u64,
    },
    /// Checked and shuffled, and kept as text, which is far smaller than a [`Game`].
    Listed {
        lines: Vec<String>,
        fingerprint: String,
    },
}

impl Openings {
    /// Reads one opening a line, skipping blank lines and those that start with `#`.
    pub(crate) fn load(path: &Path, rules: Rules, seed: u64) -> Result<Self> {
        let text = input::read_text(path, MAX_FILE_MEGABYTES)?;
        let mut lines = Vec::new();
        for (number, line) in input::entries(&text) {
            let place = || format!("{}:{number}", path.display());
            lines.push(check(line, rules).with_context(place)?);
        }
        ensure!(!lines.is_empty(), "{} holds no opening", path.display());
        let fingerprint = fingerprint::of(lines.join("\n").as_bytes())?;
        seeded::opening_order(seed).shuffle(&mut lines);
        Ok(Self::Listed { lines, fingerprint })
    }

    /// How many openings there are before the list starts again.
    pub(crate) fn count(&self) -> Option<u64> {
        match self {
            Self::Generated { .. } => None,
            Self::Listed { lines, .. } => Some(lines.len() as u64),
        }
    }

    pub(crate) fn get(&self, index: u64) -> Game {
        match self {
            &Self::Generated { handicap, plies, seed } => {
                opening::level(handicap.position(), plies, &mut seeded::opening(seed, index))
            }
            Self::Listed { lines, .. } => {
                let line = &lines[(index % lines.len() as u64) as usize];
                line.parse().expect("it was checked on loading")
            }
        }
    }
}

/// `line` as text that [`Game`] reads, if a game can be played from it.
fn check(line: &str, rules: Rules) -> Result<String> {
    let is_bare_sfen = line.split_whitespace().next().is_some_and(|word| word.contains('/'));
    let line = if is_bare_sfen { format!("sfen {line}") } else { line.to_owned() };
    let game: Game = line.parse()?;
    ensure!(!game.moves().iter().any(|mv| mv.is_pass()), "an opening cannot have a pass");
    for color in Color::ALL {
        ensure!(game.position().king(color).is_some(), "{color} has no king");
    }
    match game.ending(rules) {
        Some(Ending::MoveLimit) => bail!("the opening runs up to --max-moves"),
        Some(_) => bail!("the game is already over"),
        None => Ok(line),
    }
}

/// Says which openings these are, and not where the file was, so that it may be moved.
impl Serialize for Openings {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Generated { handicap, plies, .. } => {
                serde_json::json!({ "handicap": handicap.name(), "plies": plies })
            }
            Self::Listed { lines, fingerprint } => {
                serde_json::json!({ "count": lines.len(), "fingerprint": fingerprint })
            }
        }
        .serialize(serializer)
    }
}
