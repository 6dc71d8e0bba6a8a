//! What results say about strength.
//!
//! The two games of a pair share an opening, so they are not independent: a lopsided opening makes
//! each side win once. The unit of every statistic is therefore the pair.

use std::fmt;

use serde::Serialize;
use shogi_core::Color;

/// The standard deviations on each side of the mean that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;

/// The share of the points that each kind of pair earns.
pub(crate) const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// What one game earns one side. As a number it counts half points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Points {
    Loss = 0,
    Draw = 1,
    Win = 2,
}

impl Points {
    /// What `color` earns from a game that has this `winner`.
    pub fn of(color: Color, winner: Option<Color>) -> Self {
        match winner {
            None => Self::Draw,
            Some(winner) if winner == color => Self::Win,
            Some(_) => Self::Loss,
        }
    }
}

/// How many pairs earned 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Pentanomial(pub [u64; 5]);

/// A difference in logistic Elo. An infinite figure is `null` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// The likeliest difference.
    pub elo: f64,
    /// The 95% interval. This and the next are unknown until two pairs differ.
    pub interval: Option<[f64; 2]>,
    /// The likelihood of superiority: the chance that the true difference is above zero.
    pub los: Option<f64>,
}

impl Pentanomial {
    /// Counts a pair.
    pub fn record(&mut self, [first, second]: [Points; 2]) {
        self.0[first as usize + second as usize] += 1;
    }

    /// How many pairs there are.
    pub fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    /// The difference in strength, once there is a pair.
    pub fn estimate(self) -> Option<Estimate> {
        let pairs = Some(self.pairs()).filter(|&pairs| pairs > 0)? as f64;
        let average = |of: &dyn Fn(f64) -> f64| {
            let terms = self.0.iter().zip(PAIR_SCORES).map(|(&n, score)| n as f64 * of(score));
            terms.sum::<f64>() / pairs
        };
        let mean = average(&|score| score);
        let variance = average(&|score| (score - mean).powi(2));
        let error = (variance > 0.0).then(|| (variance / pairs).sqrt());
        Some(Estimate {
            elo: elo_of(mean),
            interval: error.map(|error| [mean - Z_95 * error, mean + Z_95 * error].map(elo_of)),
            los: error.map(|error| normal_cdf((mean - 0.5) / error)),
        })
    }
}

impl fmt::Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:+.1}", self.elo)?;
        self.interval.map_or(Ok(()), |[low, high]| write!(out, " [{low:+.1}, {high:+.1}]"))
    }
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

pub(crate) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// By the series Φ(x) = ½ + φ(x) (x + x³/3 + x⁵/(3·5) + ...), whose terms never cancel.
fn normal_cdf(x: f64) -> f64 {
    // Beyond 8 the result is 0 or 1 to within rounding.
    let x = x.clamp(-8.0, 8.0);
    let (mut term, mut sum) = (x, x);
    for odd in (3..400).step_by(2) {
        term *= x * x / f64::from(odd);
        sum += term;
    }
    let density = (-x * x / 2.0).exp() / std::f64::consts::TAU.sqrt();
    (0.5 + density * sum).clamp(0.0, 1.0)
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) fn assert_near(actual: f64, expected: f64) {
        assert!((actual - expected).abs() < 1e-5, "{actual} is not {expected}");
    }

    /// 100 pairs score 53.75%. Their variance is 0.06421875, so the mean's standard error is
    /// 0.0253414, and the interval runs from 48.7832% to 58.7168%.
    #[test]
    fn a_worked_example() {
        let estimate = Pentanomial([5, 20, 40, 25, 10]).estimate().unwrap();
        assert_near(estimate.elo, 26.106_693);
        assert_near(estimate.interval.unwrap()[0], -8.457_048);
        assert_near(estimate.interval.unwrap()[1], 61.195_802);
        assert_near(estimate.los.unwrap(), 0.930_535);
    }

    #[test]
    fn three_points_in_four_are_191_elo_either_way() {
        assert_near(Pentanomial([0, 0, 1, 0, 1]).estimate().unwrap().elo, 190.848_502);
        assert_near(Pentanomial([1, 0, 1, 0, 0]).estimate().unwrap().elo, -190.848_502);
    }

    #[test]
    fn what_is_unknown_is_not_made_up() {
        assert_eq!(Pentanomial::default().estimate(), None);
        let all_alike = |elo| Some(Estimate { elo, interval: None, los: None });
        assert_eq!(Pentanomial([0, 0, 9, 0, 0]).estimate(), all_alike(0.0));
        assert_eq!(Pentanomial([0, 0, 0, 0, 9]).estimate(), all_alike(f64::INFINITY));
        let [low, high] = Pentanomial([0, 0, 1, 0, 8]).estimate().unwrap().interval.unwrap();
        assert!(low.is_finite() && high == f64::INFINITY);
    }

    #[test]
    fn the_normal_distribution_matches_its_tables() {
        for (x, expected) in [(0.0, 0.5), (1.0, 0.841_345), (-Z_95, 0.025), (50.0, 1.0)] {
            assert_near(normal_cdf(x), expected);
        }
    }
}
