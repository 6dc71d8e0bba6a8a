//! `train calibrate`: the scale on which a network's scores are win rates.
//!
//! It goes by `arena`'s games and not by `generate`'s, whose searches are short and whose random
//! moves and early ends distort the results.

use std::{
    fs::{self, File},
    io::Read,
    ops::RangeInclusive,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use shogi_core::Color;
use shogi_eval::native::{SCORE_PER_LOGIT, sigmoid};
use shogi_formats::{Analysis, MAX_RECORD_BYTES, Record};

use crate::{arguments::SCALES, console, files, measure::CENTIPAWNS_PER_LOGIT};

/// Where the bands of the report meet, in centipawns.
const BANDS: [f32; 6] = [0.0, 200.0, 500.0, 1000.0, 2000.0, f32::INFINITY];

#[derive(clap::Args)]
pub(crate) struct Calibrate {
    /// Folders that `arena match --out` wrote for the network against itself, with no adjudication.
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// That network, or `builtin`.
    #[arg(long, value_name = "FILE")]
    net: PathBuf,
    /// Write the network with the scale that fits. Without this, its own scale is reported on.
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

/// A search's view of the side that it found ahead, and the points that this side got.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Forecast {
    logit: f32,
    points: f32,
}

impl Calibrate {
    pub(crate) fn run(&self) -> Result<()> {
        let mut weights = files::load_weights(&self.net)?;
        let played_scale = weights.score_per_logit as f32 / SCORE_PER_LOGIT as f32;
        let (mut forecasts, mut games) = (Vec::new(), 0);
        for folder in &self.folders {
            for path in records_in(folder).with_context(|| folder.display().to_string())? {
                let record = read(&path).with_context(|| path.display().to_string())?;
                forecasts.extend(forecasts_of(&record, played_scale));
                games += 1;
            }
        }
        ensure!(!forecasts.is_empty(), "the games hold no score to go by");

        let mut scale = played_scale;
        if let Some(out) = &self.out {
            files::check_replaceable(out)?;
            scale = best_scale(&forecasts, SCALES)
                .context("no scale from 0.1 to 10 fits these games; play more")?;
            weights.score_per_logit = (scale * SCORE_PER_LOGIT as f32).round() as u32;
            files::replace(out, &weights.to_bytes())?;
        }
        console::result(format!("{games} games, scale {scale:.2}"));
        report_bands(&forecasts, scale);
        Ok(())
    }
}

fn report_bands(forecasts: &[Forecast], scale: f32) {
    for band in BANDS.windows(2) {
        let is_inside = |forecast: &&Forecast| {
            (band[0]..band[1]).contains(&(CENTIPAWNS_PER_LOGIT * scale * forecast.logit).round())
        };
        let inside: Vec<_> = forecasts.iter().filter(is_inside).collect();
        let percent = |of: &dyn Fn(&Forecast) -> f32| {
            100.0 * inside.iter().map(|&forecast| f64::from(of(forecast))).sum::<f64>()
                / inside.len() as f64
        };
        if !inside.is_empty() {
            console::result(format!(
                "from {} cp: {} positions, {:.1}% expected, {:.1}% won",
                band[0],
                inside.len(),
                percent(&|forecast| sigmoid(scale * forecast.logit)),
                percent(&|forecast| forecast.points),
            ));
        }
    }
}

/// `arena` saves each game in two formats, so only one of them is read.
fn records_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths: Vec<_> =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    paths.retain(|path| path.extension().is_some_and(|found| found == "csa") && path.is_file());
    ensure!(!paths.is_empty(), "it has no .csa file");
    paths.sort();
    Ok(paths)
}

fn read(path: &Path) -> Result<Record> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_RECORD_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let record = Record::read(&bytes)?.record;
    ensure!(record.termination().is_some(), "the game has no result");
    Ok(record)
}

/// Black's scores are in comments such as `* -35`. Mates need no scale.
fn forecasts_of(record: &Record, played_scale: f32) -> impl Iterator<Item = Forecast> {
    let winner = record.winner();
    let comments = record.line(Record::START).flat_map(|id| record[id].comments());
    let scores = comments.filter_map(|comment| comment.strip_prefix("* ")?.parse::<i32>().ok());
    scores.filter(|score| score.saturating_abs() < Analysis::MATE).map(move |score| {
        let leader = if score >= 0 { Color::Black } else { Color::White };
        Forecast {
            logit: score.abs() as f32 / CENTIPAWNS_PER_LOGIT / played_scale,
            points: winner.map_or(0.5, |winner| f32::from(u8::from(winner == leader))),
        }
    })
}

/// The factor on the logits that makes the results likeliest, if it lies in `range`.
fn best_scale(forecasts: &[Forecast], range: RangeInclusive<f32>) -> Option<f32> {
    let is_too_small = |scale: f32| {
        let pull = |&Forecast { logit, points }: &Forecast| {
            f64::from(logit * (points - sigmoid(scale * logit)))
        };
        // Where every leader has won, the pull fades to nothing and never turns.
        forecasts.iter().map(pull).sum::<f64>() >= 0.0
    };
    let (mut low, mut high) = range.into_inner();
    if !is_too_small(low) || is_too_small(high) {
        return None;
    }
    for _ in 0..16 {
        let middle = low.midpoint(high);
        if is_too_small(middle) { low = middle } else { high = middle }
    }
    Some(low)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_of_half_their_worth_are_doubled() {
        let forecasts =
            [0.1, 0.5, 2.0].map(|logit| Forecast { logit, points: sigmoid(2.0 * logit) });
        assert!((best_scale(&forecasts, SCALES).unwrap() - 2.0).abs() < 0.001);
    }

    #[test]
    fn no_scale_fits_if_the_leader_always_wins_or_always_loses() {
        for (logit, points) in [(0.5, 1.0), (5.0, 1.0), (0.5, 0.0)] {
            assert_eq!(best_scale(&[Forecast { logit, points }], SCALES), None);
        }
    }

    #[test]
    fn a_forecast_is_the_leaders_and_is_free_of_the_scale_that_was_played_with() {
        let csa =
            "PI\n+\n+7776FU\n'** 1200\n'*time 5\n-3334FU\n'** -600\n+2726FU\n'** 30000\n%TORYO\n";
        let record = Record::read(csa.as_bytes()).unwrap().record;
        let expected = [Forecast { logit: 1.0, points: 1.0 }, Forecast { logit: 0.5, points: 0.0 }];
        assert_eq!(forecasts_of(&record, 2.0).collect::<Vec<_>>(), expected);
    }
}
