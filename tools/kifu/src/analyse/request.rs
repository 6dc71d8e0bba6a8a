//! What the user asks `analyse` for, and what its two ways of working share.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use shogi_formats::Record;

use super::staff;
use crate::{errors, files, language::t, terminal};

/// Each position is searched with the whole game before it, so the work grows faster than the game.
const MAX_MOVES: usize = 5_000;
pub(super) const DEFAULT_TOP: usize = 3;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A record, - for standard input, a folder of records, or several of these.
    #[arg(required = true, value_name = "FILE")]
    pub(super) paths: Vec<PathBuf>,
    /// Write a page with the graph and a board. For a folder: the folder to put the pages in
    /// [default: FOLDER/narigoma-review].
    #[arg(long, value_name = "PATH")]
    pub(super) html: Option<PathBuf>,
    /// Open the page in the browser. Without --html, one record's page is FILE.html.
    #[arg(long)]
    pub(super) open: bool,
    /// Write the record again, with evaluations as comments and better lines as variations.
    #[arg(long, value_name = "FILE")]
    pub(super) kif: Option<PathBuf>,
    /// Print the figures as JSON in place of the summary.
    #[arg(long)]
    pub(super) json: bool,
    /// For a folder: whose figures and puzzles come first [default: who played most].
    #[arg(long, value_name = "NAME")]
    pub(super) player: Option<String>,
    /// How many of each side's mistakes to print.
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TOP)]
    pub(super) top: usize,
    #[command(flatten)]
    pub(super) staff: staff::Arguments,
}

/// The number of moves in `record`, if it is not too long to analyse.
pub(super) fn length(record: &Record, path: &Path) -> Result<usize> {
    let moves = record.line(Record::START).filter_map(|id| record[id].played()).count();
    let too_long = || t!("too-long", file = files::name(path), moves = moves, most = MAX_MOVES);
    ensure!(moves <= MAX_MOVES, too_long());
    Ok(moves)
}

pub(super) fn progress_bar(positions: usize) -> Result<ProgressBar> {
    let (done, left) = ("{wide_bar} {pos}/{len}", "{eta}");
    let template = t!("progress", bar = done, left = left);
    // Japanese consoles draw the usual blocks twice as wide as others do.
    let style = ProgressStyle::with_template(&template)?.progress_chars("=> ");
    Ok(ProgressBar::new(positions as u64).with_style(style))
}

/// The page has been written and named, so a browser that does not start is no failure.
pub(super) fn show(page: &Path) {
    let open = || anyhow::Ok(opener::open_browser(std::path::absolute(page)?)?);
    if let Err(error) = open() {
        terminal::warn(&t!(
            "cannot-open",
            file = files::name(page),
            cause = errors::explain(&error)
        ));
    }
}
