//! Neurons that add nothing to the score. One that is off in every position gets no gradient, and
//! would cost the engine its time for ever.

use rand::Rng;
use shogi_eval::native::Weights;

use super::{Model, Workspace, lanes::Lanes};
use crate::data::Sample;

/// A neuron is dead if its share of the output varies by less than this: about one centipawn.
const LEAST_SPREAD: f32 = 0.0017;

impl Model {
    /// The standard deviation of each neuron's share of the output, over `samples`.
    fn spreads(&self, samples: &[Sample]) -> Vec<f32> {
        let mut workspace = Workspace::default();
        self.forward(samples, &mut workspace);
        let mut spreads = Vec::new();
        for (slice, (activations, _)) in self.slices.iter().zip(&workspace.passes) {
            let shares = || activations.iter().map(|seen| slice.shares(seen));
            let mean_of = |sum: Lanes| sum * (1.0 / samples.len() as f32);
            let mean = mean_of(shares().fold(Lanes::ZERO, |sum, share| sum + share));
            let square = |share: Lanes| share.zip(mean, |share, mean| (share - mean).powi(2));
            let variance = mean_of(shares().fold(Lanes::ZERO, |sum, share| sum + square(share)));
            spreads.extend(variance.0.map(f32::sqrt));
        }
        spreads
    }

    /// The numbers of the neurons that add nothing to the scores of `samples`.
    pub(crate) fn dead_neurons(&self, samples: &[Sample]) -> Vec<usize> {
        let spreads = self.spreads(samples).into_iter().enumerate();
        spreads.filter(|&(_, spread)| spread < LEAST_SPREAD).map(|(neuron, _)| neuron).collect()
    }

    /// The `count` neurons that add most to the scores of `samples`, if there are so many. Those that
    /// see threats stay ahead of the others; otherwise the best come first.
    pub(crate) fn strongest(&self, count: usize, samples: &[Sample]) -> Option<Self> {
        let spreads = self.spreads(samples);
        let mut order: Vec<_> = (0..self.width()).collect();
        order.sort_by(|&left, &right| spreads[right].total_cmp(&spreads[left]));
        order.sort_by_key(|&neuron| neuron >= self.threat_width());
        let order = order.get(..count)?;

        let old = self.export();
        let mut new = Weights::zeroed(count)?.with_threats(self.threat_width().min(count))?;
        let copy = |(new, old): (&mut [f32], &[f32])| {
            new.iter_mut().zip(order).for_each(|(weight, &neuron)| *weight = old[neuron]);
        };
        new.rows_mut().zip(old.rows()).for_each(copy);
        new.threat_rows_mut().zip(old.threat_rows()).for_each(copy);
        new.positions = self.positions;
        Some(Self::import(&new))
    }

    /// Starts `neurons` afresh.
    pub(crate) fn revive(&mut self, neurons: &[usize], random: &mut impl Rng) {
        for neuron in neurons {
            self.slices[neuron / Lanes::COUNT].restart(neuron % Lanes::COUNT, random);
        }
        self.slices.iter_mut().for_each(|slice| slice.fold());
    }
}
