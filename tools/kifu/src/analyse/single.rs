//! Reviewing one record.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use serde::Serialize;
use shogi_core::Color;
use shogi_formats::{Format, Reading, Record};

use super::{
    annotate,
    evaluation::Evaluation,
    figures::GameFigures,
    json,
    page::Report,
    request::{self, Arguments},
    review::Review,
    staff::Staff,
    summary::{self, GameSummary},
};
use crate::{files, language::t, terminal::note};

pub(super) fn run(file: &Path, arguments: &Arguments) -> Result<()> {
    ensure!(arguments.player.is_none(), t!("player-needs-several-records"));
    let html = arguments.html.clone().or_else(|| arguments.open.then(|| page_beside(file)));
    let kif = &arguments.kif;
    html.iter().chain(kif).try_for_each(|output| files::check_output(output, file))?;
    if let Some(html) = &html {
        files::check_page(html)?;
        let clash = kif.as_ref().is_some_and(|kif| files::is_same_output(html, kif));
        ensure!(!clash, t!("outputs-clash"));
    }
    let record = files::load(file)?;
    let length = request::length(&record, file)?;
    kif.iter().try_for_each(|kif| check_annotation(kif, &record))?;

    let threads = arguments.staff.engine.threads().unwrap_or(1);
    let Staff { method, mut analysts } = Staff::hire(&arguments.staff, 1, threads)?;
    let bar = request::progress_bar(length + 1)?;
    if bar.is_hidden() {
        note(&t!("analysing", moves = length, allowance = method.allowance.to_string()));
    }
    let analysis = analysts[0].study(&record.game(), || bar.inc(1));
    bar.finish_and_clear();
    let review = Review::new(&record, analysis?);
    // JSON is the same in every language, so it has no word for standard input.
    let is_piped = arguments.json && file == Path::new("-");
    let name = if is_piped { "-".to_owned() } else { files::name(file) };
    let figures = GameFigures::new(name, &review);

    // The files are written even if nobody reads the summary to its end.
    let printed = if arguments.json {
        summary::print_json(&method.engine, Json::new(&figures, &review))
    } else {
        let summary = GameSummary { review: &review, top: arguments.top };
        write!(io::stdout(), "{summary}").map_err(Into::into)
    };
    if let Some(path) = kif {
        files::save(path, &annotate::annotated(&review, &method.engine)?, Format::Kif)?;
        note(&t!("wrote", file = files::name(path)));
    }
    if let Some(path) = &html {
        let page = Report { review: &review, figures: &figures, method: &method };
        files::write(path, page.html().as_bytes())?;
        note(&t!("wrote", file = files::name(path)));
        if arguments.open {
            request::show(path);
        }
    }
    printed
}

/// Refuses to write over another game, unless that is an earlier run's output. It is what stands
/// after `--kif` when the flag is taken for a switch.
fn check_annotation(output: &Path, record: &Record) -> Result<()> {
    if let Some(Ok(Reading { record: old, .. })) = output.is_file().then(|| files::read(output)) {
        let is_same = old.game().to_string() == record.game().to_string();
        let is_expendable = is_same || annotate::is_annotated(&old);
        ensure!(is_expendable, t!("output-is-another-game", file = files::name(output)));
    }
    Ok(())
}

/// The extension is added to the record's own, so that no page of the user's has that name.
fn page_beside(file: &Path) -> PathBuf {
    let mut name = if file == Path::new("-") { "game".into() } else { file.as_os_str().to_owned() };
    name.push(".html");
    name.into()
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    figures: &'a GameFigures,
    /// The start, and then the position after each move.
    positions: Vec<PositionFigures<'a>>,
}

#[derive(Serialize)]
struct PositionFigures<'a> {
    evaluation: Evaluation,
    #[serde(serialize_with = "json::percent")]
    black_chance: f64,
    #[serde(serialize_with = "json::write_moves")]
    line: &'a [shogi_core::Move],
}

impl<'a> Json<'a> {
    fn new(figures: &'a GameFigures, review: &'a Review<'_>) -> Self {
        let position = |ply| PositionFigures {
            evaluation: review.opinion(ply).evaluation,
            black_chance: review.chance(ply, Color::Black),
            line: &review.opinion(ply).line,
        };
        Self { figures, positions: (0..=review.last()).map(position).collect() }
    }
}
