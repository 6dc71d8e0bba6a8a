//! The generalised sequential probability ratio test, on pairs.

use std::str::FromStr;

use anyhow::{Context, Error, Result, bail, ensure};
use serde::Serialize;

use super::{PAIR_SCORES, Pentanomial, score_of};

/// Stands in for a count of zero, so that a distribution with any mean can be fitted.
const UNSEEN: f64 = 1e-3;
const MAX_ELO: f64 = 1000.0;

/// A test of whether the first engine is `elo0` or `elo1` ahead, in logistic Elo.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Sprt {
    pub(crate) elo0: f64,
    pub(crate) elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    beta: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub(crate) enum Hypothesis {
    H0,
    H1,
}

impl Sprt {
    /// Wald's bounds on the log-likelihood ratio.
    pub(crate) fn bounds(&self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(f64::ln)
    }

    /// The log-likelihood ratio of H1 to H0, each at the distribution of pairs that suits it best.
    pub(crate) fn llr(&self, pairs: Pentanomial) -> f64 {
        if pairs.pairs() == 0 {
            return 0.0;
        }
        let counts = pairs.0.map(|count| (count as f64).max(UNSEEN));
        log_likelihood(counts, score_of(self.elo1)) - log_likelihood(counts, score_of(self.elo0))
    }

    pub(crate) fn accepted(&self, pairs: Pentanomial) -> Option<Hypothesis> {
        let [lower, upper] = self.bounds();
        match self.llr(pairs) {
            llr if llr <= lower => Some(Hypothesis::H0),
            llr if llr >= upper => Some(Hypothesis::H1),
            _ => None,
        }
    }
}

/// The log-likelihood, up to a constant, of the likeliest distribution whose mean is `mean`.
///
/// By Lagrange, that distribution is the observed one divided by `1 + θ (score - mean)`, for the θ
/// at which its mean comes right. The error in the mean falls as θ rises, so bisection finds it.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let terms = || counts.iter().zip(PAIR_SCORES.map(|score| score - mean));
    let (mut low, mut high) = (-1.0 / (1.0 - mean), 1.0 / mean);
    for _ in 0..64 {
        let theta = f64::midpoint(low, high);
        let error: f64 = terms().map(|(count, gap)| count * gap / (1.0 + theta * gap)).sum();
        if error > 0.0 { low = theta } else { high = theta }
    }
    -terms().map(|(count, gap)| count * (low * gap).ln_1p()).sum::<f64>()
}

impl FromStr for Sprt {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |word: &str| word.trim().parse().with_context(|| format!("{word:?}"));
        let (elo0, elo1, alpha, beta) =
            match text.split(',').map(number).collect::<Result<Vec<f64>>>()?[..] {
                [elo0, elo1] => (elo0, elo1, 0.05, 0.05),
                [elo0, elo1, alpha, beta] => (elo0, elo1, alpha, beta),
                _ => bail!("write it as ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA"),
            };
        ensure!(
            -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO,
            "ELO0 must be below ELO1, and both within {MAX_ELO} of zero"
        );
        ensure!(
            [alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5),
            "ALPHA and BETA must be between 0 and 0.5"
        );
        Ok(Self { elo0, elo1, alpha, beta })
    }
}
