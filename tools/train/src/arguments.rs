//! Flags that several commands share.

use std::{ops::RangeInclusive, path::PathBuf};

use anyhow::{Result, ensure};
use clap::value_parser;
use rand::Rng;
use shogi_eval::native::Weights;
use shogi_search::MAX_DEPTH;

use crate::{
    contestant::SearchSize,
    model::Model,
    schedule::{BATCH, Schedule},
};

const DEFAULT_WIDTH: usize = 128;
const DEFAULT_THREAT_WIDTH: usize = 64;

/// Weight decay is this over the positions behind the model: the more evidence, the less caution.
const DECAY_POSITIONS: f32 = 20e6;
const MAX_DECAY: f32 = 20.0;

/// The factors that a network's scores may be given.
pub(crate) const SCALES: RangeInclusive<f32> = 0.1..=10.0;

/// A search of one or two plies sees little, so its targets must lean on what followed in the game.
const SHALLOW_LAMBDA: f32 = 0.85;
const DEFAULT_LAMBDA: f32 = 0.55;

/// A larger buffer would shuffle no better.
const MAX_BUFFER: u64 = 12_000_000;

#[derive(clap::Args)]
pub(crate) struct Search {
    /// Search each position of a game to this depth.
    #[arg(long, default_value_t = 2, value_parser = value_parser!(u32).range(1..=i64::from(MAX_DEPTH)))]
    depth: u32,
    /// Instead, deepen each search until it has used this many nodes.
    #[arg(long, conflicts_with = "depth", value_parser = count)]
    nodes: Option<u64>,
}

impl Search {
    pub(crate) fn size(&self) -> SearchSize {
        self.nodes.map_or(SearchSize::Depth(self.depth), SearchSize::Nodes)
    }
}

#[derive(clap::Args)]
pub(crate) struct Learning {
    /// Hidden neurons; a narrower network is widened [default: as it is, or 128 for a new one].
    #[arg(long, value_parser = width)]
    width: Option<usize>,
    /// How many neurons see threats [default: as it is, or 64 for a new network].
    #[arg(long, value_parser = width)]
    threat_width: Option<usize>,
    /// The learning rate at the start of a fit.
    #[arg(long, default_value_t = 0.002, value_parser = share)]
    pub(crate) rate: f32,
    /// How far a position's target looks ahead in its game: 0 is its score, and 1 the result
    /// [default: 0.55]. Games of depth 1 or 2 need 0.85, which `loop` takes by itself.
    #[arg(long, value_parser = share)]
    lambda: Option<f32>,
    /// The most samples to hold in memory, at 264 bytes each, and never more than 12M. The others
    /// wait on disk.
    #[arg(long, default_value = "4M", value_parser = count)]
    max_samples: u64,
    /// Also report the loss on this table: a heading, then lines of an SFEN, a tab and a score.
    #[arg(long, value_name = "FILE")]
    pub(crate) yardstick: Option<PathBuf>,
}

impl Learning {
    /// The lambda for games that were played with searches of this `size`, if that is known.
    pub(crate) fn lambda(&self, size: Option<SearchSize>) -> f32 {
        let is_shallow = matches!(size, Some(SearchSize::Depth(..=2)));
        self.lambda.unwrap_or(if is_shallow { SHALLOW_LAMBDA } else { DEFAULT_LAMBDA })
    }

    /// Widens `model`, which has no neurons if it is new, to the shape that was asked for.
    pub(crate) fn shape(&self, model: &mut Model, random: &mut impl Rng) -> Result<()> {
        let (had, had_threats) = (model.width(), model.threat_width());
        let width = self.width.unwrap_or(if had == 0 { DEFAULT_WIDTH } else { had });
        let threats =
            self.threat_width.unwrap_or(if had == 0 { DEFAULT_THREAT_WIDTH } else { had_threats });
        ensure!(width >= had, "--width {width} is less than the network's {had}");
        ensure!(
            threats >= had_threats,
            "--threat-width {threats} is less than the network's {had_threats}"
        );
        ensure!(threats <= width, "--threat-width {threats} is more than the width, {width}");
        model.widen(width, threats, random);
        Ok(())
    }

    /// A fit of `model` to this many `samples`.
    pub(crate) fn schedule(&self, model: &Model, samples: u64, seed: u64) -> Schedule {
        Schedule {
            steps: samples.div_ceil(BATCH),
            rate: self.rate,
            decay: (DECAY_POSITIONS / model.positions as f32).min(MAX_DECAY),
            buffer: self.max_samples.min(MAX_BUFFER) as usize,
            seed,
        }
    }
}

/// A number from 1 up, with `k` for thousands or `M` for millions.
pub(crate) fn count(text: &str) -> Result<u64, &'static str> {
    const MAX: u64 = 1_000_000_000_000;
    let with_suffix = |(suffix, unit)| Some((text.strip_suffix(suffix)?, unit));
    let (digits, unit) =
        [('k', 1000), ('M', 1_000_000)].into_iter().find_map(with_suffix).unwrap_or((text, 1));
    let count = digits.parse::<u64>().ok().and_then(|number| number.checked_mul(unit));
    count
        .filter(|count| (1..=MAX).contains(count))
        .ok_or("not a count from 1 to 1000000M, such as 500, 20k or 3M")
}

fn share(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("not a number from 0 to 1")
}

pub(crate) fn scale(text: &str) -> Result<f32, &'static str> {
    let scale = text.parse().ok();
    scale.filter(|scale| SCALES.contains(scale)).ok_or("not a number from 0.1 to 10")
}

pub(crate) fn width(text: &str) -> Result<usize, &'static str> {
    let weights = text.parse().ok().and_then(Weights::zeroed);
    weights.map(|weights| weights.width()).ok_or("not a multiple of 64 up to 2048")
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;

    #[derive(Parser)]
    struct Flags {
        #[command(flatten)]
        search: Search,
        #[command(flatten)]
        learning: Learning,
    }

    #[test]
    fn shallow_games_lean_further_on_their_results_unless_told_otherwise() {
        let lambdas = ["", "--depth 1", "--depth 3", "--nodes 1k", "--lambda 0.2"].map(|line| {
            let flags = Flags::parse_from(["train"].into_iter().chain(line.split_whitespace()));
            flags.learning.lambda(Some(flags.search.size()))
        });
        assert_eq!(lambdas, [0.85, 0.85, 0.55, 0.55, 0.2]);
    }
}
