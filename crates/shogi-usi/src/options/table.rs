//! Every option. Names and meanings are YaneuraOu's wherever it has the feature, so that settings
//! carry over.

use std::{num::NonZeroU8, time::Duration};

use shogi_core::{
    Color::{Black, White},
    EnteringKingRule,
};
use shogi_mate::Convention;
use shogi_search::{MAX_DEPTH, OpeningStyle, Score, SkillLevel};

use super::declaration::{Declaration, check, combo, file, folder, spin};

pub(crate) const MAX_THREADS: usize = 1024;
pub(crate) const DEFAULT_HASH_MEGABYTES: usize = 256;
pub(crate) const DEFAULT_EVAL_DIR: &str = "eval";
pub(crate) const DEFAULT_BOOK_DIR: &str = "book";
pub(crate) const DEFAULT_BOOK: &str = "standard_book.db";
pub(crate) const DEBUG_LOG_FILE: &str = "DebugLogFile";

// In each setter `s` is the settings and `v` a value that the option allows, so casts lose nothing.
#[rustfmt::skip]
pub(super) const OPTIONS: &[Declaration] = &[
    spin("Threads", 1, 1..=MAX_THREADS as i32, |s, v| s.threads = v as usize),
    spin("USI_Hash", DEFAULT_HASH_MEGABYTES as i32, 1..=1 << 25, |s, v| s.hash_megabytes = v as usize),
    check("USI_Ponder", false, |s, v| s.ponder = v),
    check("Stochastic_Ponder", false, |s, v| s.stochastic_ponder = v),
    spin("MultiPV", 1, 1..=600, |s, v| s.search.multi_pv = v as usize),

    // Playing against people.
    spin("SkillLevel", 20, 1..=20, |s, v| s.level = SkillLevel::new(v as u8).unwrap_or_default()),
    combo("OpeningStyle", "Any",
        || OpeningStyle::ALL.iter().map(|style| style.name()).collect(),
        |s, v| s.style = OpeningStyle::ALL[v]),

    // The network.
    folder("EvalDir", DEFAULT_EVAL_DIR, |s, v| s.network.folder = v),
    file("EvalFile", "", |s, v| s.network.file = v),
    spin("FV_SCALE", 0, 0..=128, |s, v| s.network.fv_scale = NonZeroU8::new(v as u8)),

    // The rules, and what their outcomes are worth.
    combo("EnteringKingRule", "CSARule27",
        || EnteringKingRule::ALL.map(EnteringKingRule::name).into(),
        |s, v| s.search.rules.entering_king = EnteringKingRule::ALL[v]),
    spin("MaxMovesToDraw", 0, 0..=100_000, |s, v| s.search.rules.move_limit = limit(v)),
    combo("MateOnLastMove", "Win", || vec!["Win", "Draw"], |s, v| s.search.rules.mate_at_limit_draws = v == 1),
    spin("DrawValueBlack", -2, -30_000..=30_000, |s, v| s.search.draw_scores[Black] = Score::from_centipawns(v)),
    spin("DrawValueWhite", -2, -30_000..=30_000, |s, v| s.search.draw_scores[White] = Score::from_centipawns(v)),
    spin("ResignValue", 99_999, 0..=99_999, |s, v| s.resign_centipawns = v),

    // Limits and time.
    spin("DepthLimit", 0, 0..=i32::MAX, |s, v| s.depth_limit = limit(v).map(|depth| depth.min(MAX_DEPTH))),
    spin("NodesLimit", 0, 0..=i32::MAX, |s, v| s.nodes_limit = limit(v).map(u64::from)),
    spin("NetworkDelay", 10, 0..=10_000, |s, v| s.search.network_delay = milliseconds(v)),
    spin("NetworkDelay2", 40, 0..=10_000, |s, v| s.search.forfeit_margin = milliseconds(v)),
    spin("MinimumThinkingTime", 1, 0..=100_000, |s, v| s.search.minimum_time = milliseconds(v)),
    spin("SlowMover", 100, 1..=1000, |s, v| s.search.time_percent = v as u32),
    check("RoundUpToFullSecond", false, |s, v| s.search.round_up_to_second = v),

    // Searching and reporting.
    spin("PvInterval", 300, 0..=100_000_000, |s, v| s.pv_interval = milliseconds(v)),
    check("OutputFailLHPV", true, |s, v| s.shows_bounds = v),
    check("GenerateAllLegalMoves", false, |s, v| s.search.all_promotions = v),
    check("MateSolver", true, |s, v| s.search.mate_solver = v),
    combo("MateConvention", "EveryDefence",
        || vec!["EveryDefence", "Composers"],
        |s, v| s.mate_convention = [Convention::EveryDefence, Convention::Composers][v]),
    check("MateExhaustive", false, |s, v| s.mate_exhaustive = v),

    // The opening book.
    check("USI_OwnBook", true, |s, v| s.book.enabled = v),
    folder("BookDir", DEFAULT_BOOK_DIR, |s, v| s.book.folder = v),
    file("BookFile", DEFAULT_BOOK, |s, v| s.book.file = v),
    spin("BookMoves", 200, 0..=10_000, |s, v| s.book.last_move = v as u32),
    spin("BookIgnoreRate", 0, 0..=100, |s, v| s.book.ignore_percent = v as u32),
    spin("BookEvalDiff", 30, 0..=99_999, |s, v| s.book.filters.score_gap = Some(v as u32)),
    spin("BookEvalBlackDiff", -1, -1..=99_999, |s, v| s.book.score_gaps[Black] = v.try_into().ok()),
    spin("BookEvalWhiteDiff", -1, -1..=99_999, |s, v| s.book.score_gaps[White] = v.try_into().ok()),
    spin("BookEvalBlackLimit", 0, -99_999..=99_999, |s, v| s.book.filters.least_score[Black] = Some(v)),
    spin("BookEvalWhiteLimit", -140, -99_999..=99_999, |s, v| s.book.filters.least_score[White] = Some(v)),
    spin("BookDepthLimit", 0, 0..=99_999, |s, v| s.book.filters.least_depth = v as u32),
    spin("BookDepthBlackLimit", -1, -1..=99_999, |s, v| s.book.least_depths[Black] = v.try_into().ok()),
    spin("BookDepthWhiteLimit", -1, -1..=99_999, |s, v| s.book.least_depths[White] = v.try_into().ok()),
    check("NarrowBook", false, |s, v| s.book.filters.drop_rare = v),
    check("ConsiderBookMoveCount", false, |s, v| s.book.weigh_by_count = v),
    check("BookOnTheFly", true, |s, v| s.book.on_the_fly = v),
    check("IgnoreBookPly", true, |s, v| s.book.matching.any_move_number = v),
    check("FlippedBook", true, |s, v| s.book.matching.rotated = v),
    spin("BookPvMoves", 8, 1..=246, |s, v| s.book.line_length = v as usize),

    // The input thread acts on this one.
    file(DEBUG_LOG_FILE, "", |_, _| {}),
];

/// Zero means no limit.
fn limit(value: i32) -> Option<u32> {
    u32::try_from(value).ok().filter(|&value| value > 0)
}

fn milliseconds(value: i32) -> Duration {
    Duration::from_millis(value.unsigned_abs().into())
}
