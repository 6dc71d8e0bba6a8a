//! Simultaneous perturbation stochastic approximation (Spall, 1992), with the gains of OpenBench.
//!
//! For each pair of games, every value is pushed up or down by a step, at random. The engine
//! "plus" plays with those values and "minus" with the opposite pushes, and then all values move a
//! little towards the winner's. Over many pairs the luck, and the effect of the other values,
//! average out, and what is left is each value's own slope.
//!
//! A stored run keeps only its results, and is resumed by doing these sums again. They are
//! therefore part of its format.

use std::collections::HashMap;

use shogi_match::Points;

use super::parameters::Parameter;
use crate::{play::SpinValues, seeded};

/// The powers of the pair's number by which moves and steps shrink.
const MOVE_DECAY: f64 = 0.602;
const STEP_DECAY: f64 = 0.101;
/// Moves shrink as if this share of the run had gone before it, so that the first are not wild.
const HEAD_START: f64 = 0.1;
/// About this many points of each value's path are kept for the plot.
const TRAIL_POINTS: u64 = 200;

pub(super) struct Spsa {
    pub(super) values: Vec<TunedValue>,
    pub(super) planned_pairs: u64,
    /// The pairs that are complete.
    pub(super) pairs: u64,
    seed: u64,
    /// What "plus" earned in the pairs that have one game so far.
    half_pairs: HashMap<u64, Points>,
}

pub(super) struct TunedValue {
    pub(super) parameter: Parameter,
    pub(super) value: f64,
    /// A number of pairs, and the value after them.
    pub(super) trail: Vec<(u64, f64)>,
    /// The sum of its moves' squares: the variance of a walk with such moves and no direction.
    variance: f64,
}

impl Spsa {
    pub(super) fn new(parameters: Vec<Parameter>, planned_pairs: u64, seed: u64) -> Self {
        let begin = |parameter: Parameter| {
            let value = parameter.start;
            TunedValue { parameter, value, trail: vec![(0, value)], variance: 0.0 }
        };
        let values = parameters.into_iter().map(begin).collect();
        Self { values, planned_pairs, pairs: 0, seed, half_pairs: HashMap::new() }
    }

    /// The values of "plus" and of "minus" in `pair`, which is counted from 0.
    pub(super) fn sides(&self, pair: u64) -> [SpinValues; 2] {
        [1.0, -1.0].map(|side| {
            let push = |(tuned, (sign, dither)): (&TunedValue, (f64, f64))| {
                let Parameter { name, min, max, step, .. } = &tuned.parameter;
                let pushed = tuned.value + side * sign * step * self.step_factor(pair);
                // Rounded at random, so that fractions count too.
                (name.clone(), ((pushed + dither).floor() as i64).clamp(*min, *max))
            };
            self.values.iter().zip(throws(self.seed, pair)).map(push).collect()
        })
    }

    /// Takes what "plus" earned in a game of `pair`.
    pub(super) fn add_game(&mut self, pair: u64, earned: Points) {
        let Some(earlier) = self.half_pairs.remove(&pair) else {
            self.half_pairs.insert(pair, earned);
            return;
        };
        let net_wins = f64::from(earlier as u8 + earned as u8) - 2.0;
        let pull = net_wins * self.move_factor(pair);
        self.pairs += 1;
        let is_plotted = self.pairs.is_multiple_of(self.planned_pairs.div_ceil(TRAIL_POINTS));
        for (tuned, (sign, _)) in self.values.iter_mut().zip(throws(self.seed, pair)) {
            let change = sign * pull * tuned.parameter.rate * tuned.parameter.step;
            tuned.value = tuned.parameter.clamp(tuned.value + change);
            tuned.variance += change * change;
            if is_plotted {
                tuned.trail.push((self.pairs, tuned.value));
            }
        }
    }

    /// How many times longer the steps of `pair` are than those of the last.
    fn step_factor(&self, pair: u64) -> f64 {
        (self.planned_pairs as f64 / (pair + 1) as f64).powf(STEP_DECAY)
    }

    /// The same for its moves. A result over a longer step shows a gentler slope.
    fn move_factor(&self, pair: u64) -> f64 {
        let age = |pairs: u64| HEAD_START * self.planned_pairs as f64 + pairs as f64;
        (age(self.planned_pairs) / age(pair + 1)).powf(MOVE_DECAY) / self.step_factor(pair)
    }
}

/// For each value in turn, the sign of its push in `pair`, and a fraction to round it with.
fn throws(seed: u64, pair: u64) -> impl Iterator<Item = (f64, f64)> {
    let mut dice = seeded::pushes(seed, pair);
    std::iter::repeat_with(move || (dice.pick(&[1.0, -1.0]), dice.below(1024) as f64 / 1024.0))
}

impl TunedValue {
    pub(super) fn rounded(&self) -> i64 {
        self.parameter.round(self.value)
    }

    /// How far it has moved, in standard deviations of what luck alone would have done.
    pub(super) fn drift(&self) -> f64 {
        let distance = self.value - self.parameter.start;
        if self.variance > 0.0 { distance / self.variance.sqrt() } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn one_value(start: f64, step: f64, pairs: u64) -> Spsa {
        let parameter = Parameter { name: "x".into(), start, min: 0, max: 100, step, rate: 0.1 };
        Spsa::new(vec![parameter], pairs, 1)
    }

    fn sent(spsa: &Spsa, pair: u64) -> [i64; 2] {
        spsa.sides(pair).map(|values| values[0].1)
    }

    /// In the first of 100 pairs the step is 10 × 100^0.101 = 15.92, and two wins move the value by
    /// 2 × 0.1 × 10² × (110 / 11)^0.602 / 15.92 = 5.024. In the last they move it by 2 × 0.1 × 10.
    #[test]
    fn a_worked_example() {
        for (pair, step, distance) in [(0, 15.92, 5.024), (99, 10.0, 2.0)] {
            let mut spsa = one_value(50.0, 10.0, 100);
            let [plus, minus] = sent(&spsa, pair);
            let gap = (plus - minus) as f64;
            assert!((gap.abs() - 2.0 * step).abs() < 1.0, "{plus} and {minus}");
            spsa.add_game(pair, Points::Win);
            assert_eq!(spsa.values[0].value, 50.0, "half a pair moves nothing");
            spsa.add_game(pair, Points::Win);
            assert!((spsa.values[0].value - 50.0 - gap.signum() * distance).abs() < 1e-3);
        }
    }

    #[test]
    fn the_sides_differ_and_are_fair_to_a_fraction() {
        let spsa = one_value(7.25, 0.5, 2000);
        let sent: Vec<[i64; 2]> = (0..2000).map(|pair| sent(&spsa, pair)).collect();
        assert!(sent.iter().all(|[plus, minus]| plus != minus));
        let mean = sent.as_flattened().iter().sum::<i64>() as f64 / 4000.0;
        assert!((mean - 7.25).abs() < 0.03, "{mean}");
    }

    #[test]
    fn values_stay_in_their_range() {
        let mut spsa = one_value(99.0, 30.0, 20);
        for pair in 0..20 {
            let [plus, minus] = sent(&spsa, pair);
            assert_eq!(plus.max(minus), 100);
            for _ in 0..2 {
                spsa.add_game(pair, if plus > minus { Points::Win } else { Points::Loss });
            }
        }
        assert_eq!(spsa.values[0].value, 100.0);
    }
}
