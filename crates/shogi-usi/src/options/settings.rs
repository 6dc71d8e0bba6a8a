//! The values of the options, in the form that the engine uses.

use std::{num::NonZeroU8, path::PathBuf, time::Duration};

use shogi_core::Color;
use shogi_formats::book::{Filters, Matching};
use shogi_mate::Convention;
use shogi_search::{OpeningStyle, SkillLevel};

/// [`Settings::new`] has the declared defaults. The derived `Default` is only its blank page.
#[derive(Default)]
pub(crate) struct Settings {
    pub(crate) threads: usize,
    pub(crate) hash_megabytes: usize,
    pub(crate) ponder: bool,
    pub(crate) stochastic_ponder: bool,
    pub(crate) search: shogi_search::Options,
    pub(crate) depth_limit: Option<u32>,
    pub(crate) nodes_limit: Option<u64>,
    pub(crate) resign_centipawns: i32,
    pub(crate) pv_interval: Duration,
    pub(crate) shows_bounds: bool,
    pub(crate) mate_convention: Convention,
    pub(crate) mate_exhaustive: bool,
    pub(crate) level: SkillLevel,
    pub(crate) style: OpeningStyle,
    pub(crate) network: NetworkSettings,
    pub(crate) book: BookSettings,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct NetworkSettings {
    pub(crate) folder: Option<PathBuf>,
    /// Wins over `folder`.
    pub(crate) file: Option<PathBuf>,
    pub(crate) fv_scale: Option<NonZeroU8>,
}

#[derive(Clone, Default, PartialEq)]
pub(crate) struct BookSettings {
    pub(crate) enabled: bool,
    pub(crate) folder: Option<PathBuf>,
    pub(crate) file: Option<PathBuf>,
    pub(crate) on_the_fly: bool,
    /// The number of the last move that may come from the book.
    pub(crate) last_move: u32,
    pub(crate) ignore_percent: u32,
    pub(crate) weigh_by_count: bool,
    pub(crate) line_length: usize,
    pub(crate) matching: Matching,
    /// For both colours, but for what the next two say of one.
    pub(super) filters: Filters,
    pub(super) score_gaps: [Option<u32>; Color::COUNT],
    pub(crate) least_depths: [Option<u32>; Color::COUNT],
}

impl BookSettings {
    /// The conditions on a move by `mover`.
    pub(crate) fn filters(&self, mover: Color) -> Filters {
        let mut filters = self.filters;
        filters.score_gap = self.score_gaps[mover].or(filters.score_gap);
        filters.least_depth = self.least_depths[mover].unwrap_or(filters.least_depth);
        filters
    }
}
