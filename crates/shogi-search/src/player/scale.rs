//! How large a network's scores are.

use std::convert::Infallible;

use shogi_core::Position;
use shogi_eval::{Evaluator, Network};

use crate::Score;

/// The spread for which the margins of levels and openings are written.
const STANDARD_SPREAD: i32 = 240;

/// Keeps a network that scores everything alike from dividing by zero.
const LEAST_SPREAD: i32 = 10;

/// The size of an evaluation's scores. "A pawn is 100" says little: for one position, one network
/// may give three times as many centipawns as another.
///
/// ```
/// use shogi_core::Position;
/// use shogi_search::Scale;
///
/// let scale = Scale::measure(|_: &Position| Ok::<_, ()>(-300))?;
/// assert_eq!(scale.spread(), 300);
/// # Ok::<(), ()>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scale {
    spread: i32,
}

impl Scale {
    /// The scale of whatever gives `centipawns`, which is asked about 96 quiet middle games.
    ///
    /// # Errors
    /// The first that `centipawns` returns.
    pub fn measure<E>(mut centipawns: impl FnMut(&Position) -> Result<i32, E>) -> Result<Self, E> {
        let sizes = positions().map(|position| Ok(i64::from(centipawns(&position)?).abs()));
        let mut sizes = sizes.collect::<Result<Vec<_>, E>>()?;
        sizes.sort_unstable();
        // The middle half is steadier than the median, and as deaf to a stray mate.
        let middle = &sizes[sizes.len() / 4..sizes.len() * 3 / 4];
        let mean = middle.iter().sum::<i64>() / middle.len() as i64;
        Ok(Self { spread: i32::try_from(mean).unwrap_or(i32::MAX).max(LEAST_SPREAD) })
    }

    /// How far from level, in centipawns, a typical middle game is scored.
    pub const fn spread(self) -> i32 {
        self.spread
    }

    /// The scale of the static scores of `network`.
    pub(super) fn of(network: &Network) -> Self {
        let mut evaluator = Evaluator::new(network);
        let Ok(scale) = Self::measure(|position| {
            evaluator.reset(position);
            Ok::<_, Infallible>(Score::from_evaluation(evaluator.evaluate(position)).centipawns())
        });
        scale
    }

    /// `score` in standard centipawns, which mean the same with any network.
    pub(super) fn standard(self, score: Score) -> i32 {
        score.centipawns() * STANDARD_SPREAD / self.spread
    }
}

pub(super) fn positions() -> impl Iterator<Item = Position> {
    let lines = include_str!("scale.sfen").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| line.parse().expect("each line is an SFEN"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn scores_three_times_as_large_are_the_same_in_standard_centipawns() {
        let standard = |factor: i32| {
            let made_up = |position: &Position| 30 * position.move_number() as i32 - 1500;
            let scale = Scale::measure(|position| Ok::<_, ()>(factor * made_up(position)));
            scale.unwrap().standard(Score::from_centipawns(factor * 500))
        };
        assert!(standard(1) > 100 && standard(1).abs_diff(standard(3)) <= 1);
    }
}
