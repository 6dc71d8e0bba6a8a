//! `kifu analyse`.

mod analyst;
mod annotate;
mod evaluation;
mod page;
mod review;
mod summary;

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use anyhow::{Result, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressStyle};
use shogi_formats::Format;
use shogi_search::Limits;

use self::{analyst::Analyst, page::Page, review::Review, summary::Summary};
use crate::{engine, files, language::t, terminal::note};

/// Each position is searched with the whole game before it, so the work grows faster than the game.
const MAX_MOVES: usize = 5_000;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The record, or - for standard input.
    file: PathBuf,
    /// Write a page with the evaluation graph and a board to step through the game.
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write the record again, with evaluations as comments and better lines as variations.
    #[arg(long, value_name = "FILE")]
    kif: Option<PathBuf>,
    /// How many of each side's mistakes to print.
    #[arg(long, value_name = "N", default_value_t = 3)]
    top: usize,
    /// The nodes to search in each position.
    #[arg(long, value_name = "N", default_value_t = 300_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The time to search each position, in place of --nodes.
    #[arg(long, value_name = "MS", conflicts_with = "nodes", value_parser = value_parser!(u32).range(1..))]
    move_time: Option<u32>,
    #[command(flatten)]
    engine: engine::Arguments,
}

impl Arguments {
    fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.move_time = self.move_time.map(|millis| Duration::from_millis(millis.into()));
        limits.nodes = self.move_time.is_none().then_some(self.nodes);
        limits
    }

    fn effort(&self) -> String {
        match self.move_time {
            Some(millis) => format!("{millis} ms a position"),
            None => format!("{} nodes a position", indicatif::HumanCount(self.nodes)),
        }
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { file, html, kif, .. } = arguments;
    html.iter().chain(kif).try_for_each(|output| files::check_output(output, file))?;
    if let Some(html) = html {
        files::check_page(html)?;
        let clash = kif.as_ref().is_some_and(|kif| files::is_same_output(html, kif));
        ensure!(!clash, "--html and --kif name the same file");
    }
    let record = files::load(file)?;
    let game = record.game();
    let length = game.moves().len();
    ensure!(
        length <= MAX_MOVES,
        "{}: {length} moves are more than the {MAX_MOVES} that can be analysed",
        files::name(file)
    );

    let mut analyst = Analyst::new(arguments.engine.searcher()?, arguments.limits())?;
    let style =
        ProgressStyle::with_template("Analysing {wide_bar} {pos}/{len} positions, {eta} left")?;
    let bar = ProgressBar::new(length as u64 + 1).with_style(style);
    if bar.is_hidden() {
        note(&format!("analysing {length} moves at {}", arguments.effort()));
    }
    let review = Review::new(&record, analyst.study(game, || bar.inc(1)));
    bar.finish_and_clear();

    // The files are written even if nobody reads the summary to its end.
    let printed = write!(io::stdout(), "{}", Summary { review: &review, top: arguments.top });
    if let Some(path) = kif {
        files::save(path, &annotate::annotated(&review)?, Format::Kif)?;
        note(&t!("wrote", file = files::name(path)));
    }
    if let Some(path) = html {
        let page = Page { review: &review, effort: &arguments.effort() };
        files::write(path, page.to_string().as_bytes())?;
        note(&t!("wrote", file = files::name(path)));
    }
    Ok(printed?)
}
