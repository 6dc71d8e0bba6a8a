//! The generalised sequential probability ratio test, on pairs.

use std::str::FromStr;

use serde::Serialize;

use crate::elo::{PAIR_SCORES, Pentanomial, score_of};

/// Stands in for a count of zero, so that a distribution with any mean can be fitted.
const UNSEEN: f64 = 1e-3;
const MAX_ELO: f64 = 1000.0;

/// A test of whether the first engine is `elo0` or `elo1` ahead, in logistic Elo.
///
/// It is read from `ELO0,ELO1` or `ELO0,ELO1,ALPHA,BETA`. Both error rates are 0.05 unless given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Sprt {
    /// The lead under H0.
    pub elo0: f64,
    /// The lead under H1.
    pub elo1: f64,
    /// The chance of accepting H1 when H0 holds.
    alpha: f64,
    /// The chance of accepting H0 when H1 holds.
    beta: f64,
}

/// What an [`Sprt`] can decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hypothesis {
    /// The lead is `elo0`, or less.
    H0,
    /// The lead is `elo1`, or more.
    H1,
}

/// Why a text is not an [`Sprt`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ParseSprtError {
    #[error("{0:?} is not a number")]
    NotANumber(String),
    #[error("write it as ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA")]
    Count,
    #[error("ELO0 must be below ELO1, and both within {MAX_ELO} of zero")]
    Elo,
    #[error("ALPHA and BETA must be between 0 and 0.5")]
    ErrorRate,
}

impl Sprt {
    /// Wald's bounds on the log-likelihood ratio.
    pub fn bounds(&self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(f64::ln)
    }

    /// The log-likelihood ratio of H1 to H0, each at the distribution of pairs that suits it best.
    pub fn llr(&self, pairs: Pentanomial) -> f64 {
        if pairs.pairs() == 0 {
            return 0.0;
        }
        let counts = pairs.0.map(|count| (count as f64).max(UNSEEN));
        log_likelihood(counts, score_of(self.elo1)) - log_likelihood(counts, score_of(self.elo0))
    }

    /// What `pairs` decide, if they are enough.
    pub fn accepted(&self, pairs: Pentanomial) -> Option<Hypothesis> {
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
    type Err = ParseSprtError;

    fn from_str(text: &str) -> Result<Self, ParseSprtError> {
        use ParseSprtError::*;
        let number = |word: &str| word.trim().parse().map_err(|_| NotANumber(word.to_owned()));
        let (elo0, elo1, alpha, beta) =
            match text.split(',').map(number).collect::<Result<Vec<f64>, _>>()?[..] {
                [elo0, elo1] => (elo0, elo1, 0.05, 0.05),
                [elo0, elo1, alpha, beta] => (elo0, elo1, alpha, beta),
                _ => return Err(Count),
            };
        if !(-MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO) {
            return Err(Elo);
        }
        if ![alpha, beta].iter().all(|&rate| 0.0 < rate && rate < 0.5) {
            return Err(ErrorRate);
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{dice::Dice, elo::tests::assert_near};

    fn test(text: &str) -> Sprt {
        text.parse().unwrap()
    }

    /// The ratios were found another way: by Newton's method on the five probabilities themselves.
    #[test]
    fn worked_examples() {
        for (pairs, bounds, llr, accepted) in [
            ([5, 20, 40, 25, 10], "0,5", 0.374_955, None),
            ([120, 30, 400, 25, 100], "0,10", -2.666_154, None),
            ([10789, 19328, 33806, 19402, 10543], "-3,1", 2.131_068, None),
            ([223, 9863, 21279, 10037, 246], "0.5,2.5", -3.074_126, Some(Hypothesis::H0)),
        ] {
            assert_near(test(bounds).llr(Pentanomial(pairs)), llr);
            assert_eq!(test(bounds).accepted(Pentanomial(pairs)), accepted);
        }
    }

    #[test]
    fn the_bounds_are_walds() {
        let [lower, upper] = test("0,5,0.05,0.1").bounds();
        assert_near(lower, (0.1_f64 / 0.95).ln());
        assert_near(upper, 18_f64.ln());
    }

    /// A test that divides by the observed variance would stop at once here.
    #[test]
    fn a_few_identical_pairs_prove_nothing() {
        for pairs in [[0; 5], [0, 0, 0, 0, 5], [0, 0, 5, 0, 0], [5, 0, 0, 0, 0]] {
            assert_eq!(test("0,5").accepted(Pentanomial(pairs)), None);
        }
    }

    #[test]
    fn equal_engines_pass_about_as_often_as_alpha_allows() {
        let (sprt, mut dice) = (test("0,100"), Dice::new(1, 4));
        let mut passes = || {
            let mut pairs = Pentanomial::default();
            loop {
                pairs.0[dice.pick(&[0, 0, 1, 2, 2, 2, 2, 3, 4, 4])] += 1;
                if let Some(accepted) = sprt.accepted(pairs) {
                    return accepted == Hypothesis::H1;
                }
            }
        };
        let passed = (0..1000).filter(|_| passes()).count();
        assert!((25..=65).contains(&passed), "{passed} in 1000");
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "5", "5,0", "0,nan", "0,inf", "0,5,0.05", "0,5,0,0.1", "0,5,0.1,0.9"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
