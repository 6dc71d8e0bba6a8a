//! `train calibrate`: the scale on which a network's scores are win rates.

use std::{
    fs::File,
    io::BufReader,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use shogi_eval::native::{SCORE_PER_LOGIT, sigmoid};
use shogi_formats::training::{GameReader, ScoredGame, TrainingError};

use crate::{console, contestant::PROVEN_SCORE, files};

/// Where the bands of the report meet, in centipawns.
const BANDS: [f32; 6] = [0.0, 200.0, 450.0, 800.0, 1400.0, f32::INFINITY];

#[derive(clap::Args)]
pub(crate) struct Calibrate {
    /// Games of the network against itself, at the length of search that its scores are to be true for.
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// That network.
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
        let (mut forecasts, mut games) = (Vec::new(), 0);
        for path in &self.games {
            games += read(path, &mut forecasts).with_context(|| path.display().to_string())?;
        }
        ensure!(!forecasts.is_empty(), "the games hold no score to go by");
        if let Some(out) = &self.out {
            files::check_replaceable(out)?;
            weights.score_per_logit = (best_factor(&forecasts) * SCORE_PER_LOGIT as f32) as u32;
            files::replace(out, &weights.to_bytes())?;
        }

        let factor = weights.score_per_logit as f32 / SCORE_PER_LOGIT as f32;
        console::result(format!("{games} games, scores times {factor:.2}"));
        for band in BANDS.windows(2) {
            let is_inside = |forecast: &&Forecast| {
                (band[0]..band[1]).contains(&(600.0 * factor * forecast.logit))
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
                    percent(&|forecast| sigmoid(factor * forecast.logit)),
                    percent(&|forecast| forecast.points),
                ));
            }
        }
        Ok(())
    }
}

/// Adds the forecasts of a file, and returns how many whole games it has.
fn read(path: &Path, forecasts: &mut Vec<Forecast>) -> Result<u64> {
    let mut games = 0;
    for game in GameReader::new(BufReader::new(File::open(path)?)) {
        match game {
            Err(TrainingError::Truncated { .. }) => break,
            game => forecasts.extend(forecasts_of(&game?)),
        }
        games += 1;
    }
    Ok(games)
}

/// Scores before a random move say little of the result, and mates need no scale.
fn forecasts_of(game: &ScoredGame) -> impl Iterator<Item = Forecast> {
    let first = game.start.side_to_move();
    let scores = game
        .moves
        .iter()
        .enumerate()
        .rev()
        .map_while(|(ply, played)| Some((ply, i32::from(played.score?))));
    scores.filter(|(_, score)| score.abs() < PROVEN_SCORE).map(move |(ply, score)| {
        let leader = if ply.is_multiple_of(2) == (score >= 0) { first } else { !first };
        Forecast {
            logit: score.abs() as f32 / SCORE_PER_LOGIT as f32,
            points: game.winner.map_or(0.5, |winner| f32::from(u8::from(winner == leader))),
        }
    })
}

/// The factor on the logits, from a quarter to four, that makes the results likeliest.
fn best_factor(forecasts: &[Forecast]) -> f32 {
    let (mut low, mut high) = (0.25, 4.0);
    for _ in 0..16 {
        let middle = (low + high) / 2.0;
        let pull = |&Forecast { logit, points }: &Forecast| {
            f64::from(logit * (points - sigmoid(middle * logit)))
        };
        if forecasts.iter().map(pull).sum::<f64>() > 0.0 { low = middle } else { high = middle }
    }
    low
}

#[cfg(test)]
mod tests {
    use shogi_core::{Color, Position};
    use shogi_formats::training::ScoredMove;

    use super::*;

    #[test]
    fn scores_of_half_their_worth_are_doubled() {
        let forecasts =
            [0.1, 0.5, 2.0].map(|logit| Forecast { logit, points: sigmoid(2.0 * logit) });
        assert!((best_factor(&forecasts) - 2.0).abs() < 0.001);
    }

    #[test]
    fn a_forecast_is_the_leaders_and_follows_the_last_random_move() {
        let moves = [
            ("7g7f", Some(9)),
            ("1c1d", None),
            ("2g2f", Some(-540)),
            ("9c9d", Some(-1080)),
            ("2f2e", Some(31_990)),
        ];
        let moves = moves.map(|(mv, score)| ScoredMove { mv: mv.parse().unwrap(), score }).to_vec();
        let game = ScoredGame { start: Position::start(), moves, winner: Some(Color::Black) };
        let expected = [Forecast { logit: 2.0, points: 1.0 }, Forecast { logit: 1.0, points: 0.0 }];
        assert!(forecasts_of(&game).eq(expected));
    }
}
