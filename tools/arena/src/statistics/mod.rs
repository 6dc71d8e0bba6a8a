//! What results say about strength.
//!
//! The two games of a pair share an opening, so they are not independent: a lopsided opening makes
//! each side win once. The unit of every statistic is therefore the pair.

mod sprt;

use std::ops::AddAssign;

use serde::Serialize;

pub(crate) use sprt::{Hypothesis, Sprt};

/// The standard deviations on each side of the mean that hold 95% of a normal distribution.
const Z_95: f64 = 1.959_963_984_540_054;

/// The share of the points that each kind of pair earns.
const PAIR_SCORES: [f64; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];

/// How many pairs earned 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Pentanomial(pub(crate) [u64; 5]);

/// A difference in logistic Elo. An infinite figure is `null` in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub(crate) elo: f64,
    /// The 95% interval. This and the next are unknown until two pairs differ.
    pub(crate) interval: Option<[f64; 2]>,
    /// The likelihood of superiority: the chance that the true difference is above zero.
    pub(crate) los: Option<f64>,
}

impl Pentanomial {
    pub(crate) fn record(&mut self, half_points: usize) {
        self.0[half_points] += 1;
    }

    pub(crate) fn pairs(self) -> u64 {
        self.0.iter().sum()
    }

    /// The same pairs from the opponent's side.
    pub(crate) fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// Nothing until there is a pair.
    pub(crate) fn estimate(self) -> Option<Estimate> {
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

impl AddAssign for Pentanomial {
    fn add_assign(&mut self, other: Self) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }
}

fn elo_of(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    400.0 * (score / (1.0 - score)).log10()
}

fn score_of(elo: f64) -> f64 {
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
