//! Turns stored games and positions into samples: which to keep, and what to aim for.

use std::{collections::VecDeque, fs::File, io::BufReader, path::Path};

use anyhow::{Context, Result, ensure};
use shogi_core::{Color, Move, Position};
use shogi_eval::native::win_rate;
use shogi_formats::training::{
    GameReader, PackedReader, ScoredGame, ScoredPosition, TrainingError,
};

use crate::{console, player::PROVEN_SCORE, sample::Sample};

/// One game in this many is held out, to measure the loss on positions that were never learnt.
const HOLD_OUT_ONE_IN: u64 = 64;

/// Packed records do not say which game they are from, so they are held out in runs of this many.
const PACKED_RUN: u64 = 256;

/// The share of a packed record's target that is the game's result; the rest is its score.
const PACKED_RESULT_SHARE: f32 = 0.15;

/// Samples, oldest first.
pub(crate) struct Dataset {
    pub(crate) training: VecDeque<Sample>,
    pub(crate) held_out: VecDeque<Sample>,
    lambda: f32,
    capacity: usize,
}

impl Dataset {
    /// An empty set that refuses to grow past `capacity` training samples.
    pub(crate) fn new(lambda: f32, capacity: usize) -> Self {
        Self { training: VecDeque::new(), held_out: VecDeque::new(), lambda, capacity }
    }

    /// Adds a file of games or of packed positions, and returns how many scored positions it has.
    pub(crate) fn load(&mut self, path: &Path) -> Result<u64> {
        let mut positions = 0;
        if let Err(error) = self.read(path, &mut positions) {
            match error.downcast_ref() {
                Some(TrainingError::Truncated { .. }) => {
                    console::note(format!("{}: {error}, and is left out", path.display()));
                }
                _ => return Err(error).with_context(|| path.display().to_string()),
            }
        }
        Ok(positions)
    }

    fn read(&mut self, path: &Path, positions: &mut u64) -> Result<()> {
        let mut input = BufReader::with_capacity(1 << 16, File::open(path)?);
        if GameReader::recognises(&mut input)? {
            for game in GameReader::new(input) {
                *positions += self.add_game(&game?);
                self.check_size()?;
            }
        } else {
            for record in PackedReader::new(input) {
                let record = match *positions {
                    0 => record.context("neither self-play games nor PackedSfenValue records")?,
                    _ => record?,
                };
                self.add_packed(
                    &record,
                    (*positions / PACKED_RUN + 1).is_multiple_of(HOLD_OUT_ONE_IN),
                );
                *positions += 1;
                self.check_size()?;
            }
        }
        Ok(())
    }

    fn check_size(&self) -> Result<()> {
        ensure!(
            self.training.len() <= self.capacity,
            "there are more than {} samples; raise --max-samples, or fit in turns with --net",
            self.capacity
        );
        Ok(())
    }

    /// Adds the quiet positions of `game`, and returns how many of its positions were searched.
    fn add_game(&mut self, game: &ScoredGame) -> u64 {
        let mut position = game.start.clone();
        let mut samples = Vec::with_capacity(game.moves.len());
        for (played, target) in game.moves.iter().zip(targets(game, self.lambda)) {
            if let (Some(score), Some(target)) = (played.score, target)
                && is_quiet(&position, Some(played.mv), score)
            {
                samples.push(Sample::new(&position, target));
            }
            position.make(played.mv);
        }
        // The game itself decides, so that it falls on the same side in every run.
        let digest = game.moves.iter().map(|played| u64::from(played.mv.to_bits())).sum::<u64>();
        self.side(digest.is_multiple_of(HOLD_OUT_ONE_IN)).extend(samples);
        game.moves.iter().filter(|played| played.score.is_some()).count() as u64
    }

    fn add_packed(&mut self, record: &ScoredPosition, held_out: bool) {
        if is_quiet(&record.position, record.best, record.score) {
            let result = result_for(record.position.side_to_move(), record.winner);
            let target = blend(win_rate(record.score.into()), result, PACKED_RESULT_SHARE);
            self.side(held_out).push_back(Sample::new(&record.position, target));
        }
    }

    fn side(&mut self, held_out: bool) -> &mut VecDeque<Sample> {
        if held_out { &mut self.held_out } else { &mut self.training }
    }

    /// Forgets all but the newest `count` training samples, and held-out ones in proportion.
    pub(crate) fn keep_newest(&mut self, count: usize) {
        self.training.drain(..self.training.len().saturating_sub(count));
        let held_out = count / HOLD_OUT_ONE_IN as usize;
        self.held_out.drain(..self.held_out.len().saturating_sub(held_out));
    }
}

/// Whether a static evaluation could be expected to find `score`: no check, capture or mate.
fn is_quiet(position: &Position, best: Option<Move>, score: i16) -> bool {
    !position.in_check()
        && best.is_none_or(|mv| position.piece_on(mv.to()).is_none())
        && i32::from(score).abs() < PROVEN_SCORE
}

/// The TD(lambda) target of each searched position, for its side to move: its own win rate, blended
/// with the next position's target, and so on up to the result. What follows a random move says
/// nothing about the position before it, so the chain starts afresh there.
fn targets(game: &ScoredGame, lambda: f32) -> Vec<Option<f32>> {
    let first = game.start.side_to_move();
    let next_to_move = if game.moves.len().is_multiple_of(2) { first } else { !first };
    let mut next = Some(result_for(next_to_move, game.winner));
    let mut targets = vec![None; game.moves.len()];
    for (target, played) in targets.iter_mut().zip(&game.moves).rev() {
        *target = played.score.map(|score| {
            let own = win_rate(score.into());
            next.map_or(own, |next| blend(own, 1.0 - next, lambda))
        });
        next = *target;
    }
    targets
}

fn result_for(color: Color, winner: Option<Color>) -> f32 {
    winner.map_or(0.5, |winner| if winner == color { 1.0 } else { 0.0 })
}

fn blend(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

#[cfg(test)]
mod tests {
    use shogi_formats::training::ScoredMove;

    use super::*;

    fn game(moves: &[(&str, Option<i16>)], winner: Option<Color>) -> ScoredGame {
        let moves = moves.iter().map(|&(mv, score)| ScoredMove { mv: mv.parse().unwrap(), score });
        ScoredGame { start: Position::start(), moves: moves.collect(), winner }
    }

    #[test]
    fn targets_run_back_from_the_result_and_restart_at_a_random_move() {
        let even = Some(0);
        let moves = [("7g7f", even), ("1c1d", None), ("2g2f", even), ("9c9d", even)];
        let found = targets(&game(&moves, Some(Color::Black)), 0.5);
        assert_eq!(found, [Some(0.5), None, Some(0.625), Some(0.25)]);
    }

    #[test]
    fn captures_checks_and_mate_scores_are_not_kept() {
        let even = Some(0);
        let moves = [
            ("7g7f", even),
            ("3c3d", Some(-31_990)),
            ("8h3c+", even),
            ("5a6b", even),
            ("3c2b", even),
        ];
        let mut dataset = Dataset::new(0.5, 100);
        assert_eq!(dataset.add_game(&game(&moves, None)), 5);
        assert_eq!(dataset.training.len() + dataset.held_out.len(), 2);
    }
}
