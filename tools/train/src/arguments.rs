//! Flags that several commands share.

use anyhow::{Result, ensure};
use clap::value_parser;
use shogi_eval::native::Weights;
use shogi_search::MAX_DEPTH;

use crate::player::Effort;

const DEFAULT_WIDTH: usize = 128;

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
    pub(crate) fn effort(&self) -> Effort {
        self.nodes.map_or(Effort::Depth(self.depth), Effort::Nodes)
    }
}

#[derive(clap::Args)]
pub(crate) struct Learning {
    /// Hidden neurons; a narrower network is widened [default: as it is, or 128 for a new one].
    #[arg(long, value_parser = width)]
    width: Option<usize>,
    /// The learning rate at the start of a fit.
    #[arg(long, default_value_t = 0.002, value_parser = share)]
    pub(crate) rate: f32,
    /// How far a position's target looks ahead in its game: 0 is its score, and 1 the result.
    #[arg(long, default_value_t = 0.85, value_parser = share)]
    pub(crate) lambda: f32,
    /// The most samples to hold in memory, at 80 bytes each.
    #[arg(long, default_value = "50M", value_parser = count)]
    pub(crate) max_samples: u64,
}

impl Learning {
    /// The width for a model that has `current` neurons, which are none if it is new.
    pub(crate) fn width_for(&self, current: usize) -> Result<usize> {
        let width = self.width.unwrap_or(if current == 0 { DEFAULT_WIDTH } else { current });
        ensure!(width >= current, "--width {width} is less than the network's {current}");
        Ok(width)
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

fn width(text: &str) -> Result<usize, &'static str> {
    let weights = text.parse().ok().and_then(Weights::zeroed);
    weights.map(|weights| weights.width()).ok_or("not a multiple of 64 up to 2048")
}
