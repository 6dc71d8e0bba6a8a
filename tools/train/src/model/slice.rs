//! Thirty-two hidden neurons, with everything that is needed to train them.

use rand::Rng;
use shogi_eval::native::{Input, Weights};

use super::{factors::FACTORS, lanes::Lanes};
use crate::sample::ActiveInputs;

// The rows of a slice: one for each input, the output weights of each view, then the factors.
const FIRST_OUTPUT: usize = Input::COUNT;
const FIRST_FACTOR: usize = FIRST_OUTPUT + 2;

// AdamW. Gradients are sums over a batch, not means.
const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
/// About the gradient of one sample, so that an input which is seldom seen moves less than others.
const EPSILON: f32 = 0.002;

/// How strongly the other rows decay, next to the inputs' own. These have the least evidence behind
/// them, and are where single games would be learnt by heart.
const SHARED_DECAY: f32 = 0.1;

/// Where each gradient starts. At zero, the moments of inputs that never come up would fade into
/// subnormal numbers, on which processors are many times slower.
const NO_GRADIENT: Lanes = Lanes([1e-15; Lanes::COUNT]);

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Slice {
    pub(super) weights: Vec<Lanes>,
    /// The running mean of each weight's gradient.
    pub(super) means: Vec<Lanes>,
    /// The running mean of its square.
    pub(super) squares: Vec<Lanes>,
    /// How many steps those means have seen.
    pub(super) steps: u64,
    gradients: Vec<Lanes>,
    /// Each input's own row plus its factors, as of the last [`Self::fold`].
    folded: Vec<Lanes>,
}

/// What a slice made of one sample.
#[derive(Clone, Copy, Debug)]
pub(super) struct Activations([Lanes; 2]);

impl Slice {
    pub(super) fn rows() -> usize {
        FIRST_FACTOR + FACTORS.count
    }

    pub(super) fn zeroed() -> Self {
        let zeros = vec![Lanes::ZERO; Self::rows()];
        Self {
            weights: zeros.clone(),
            means: zeros.clone(),
            squares: zeros,
            steps: 0,
            gradients: vec![NO_GRADIENT; Self::rows()],
            folded: vec![Lanes::ZERO; Input::COUNT],
        }
    }

    /// Neurons that start in their sloping range, with outputs too small to upset other slices.
    pub(super) fn random(random: &mut impl Rng) -> Self {
        let mut slice = Self::zeroed();
        let mut row =
            |limit: f32| Lanes(std::array::from_fn(|_| random.random_range(-limit..limit)));
        slice.weights[FIRST_OUTPUT..].fill_with(|| row(0.015));
        slice.weights[Input::BIAS] = Lanes([0.25; Lanes::COUNT]);
        slice.fold();
        slice
    }

    /// The neurons of `network` from number `first` on.
    pub(super) fn import(network: &Weights, first: usize) -> Self {
        let mut slice = Self::zeroed();
        for (row, source) in slice.weights.iter_mut().zip(network.rows()) {
            row.0.copy_from_slice(&source[first..first + Lanes::COUNT]);
        }
        // Weight decay pulls an input towards its factors, so they must hold what is common.
        let mut members = vec![Vec::new(); FACTORS.count];
        for (input, factors) in FACTORS.of_input.iter().enumerate() {
            factors.iter().for_each(|&factor| members[factor].push(input));
        }
        for (factor, inputs) in members.iter().enumerate() {
            let sum = inputs.iter().fold(Lanes::ZERO, |sum, &input| sum + slice.weights[input]);
            let mean = sum * (1.0 / inputs.len() as f32);
            inputs.iter().for_each(|&input| slice.weights[input] += mean * -1.0);
            slice.weights[FIRST_FACTOR + factor] = mean;
        }
        slice.fold();
        slice
    }

    /// Writes these neurons into `network`, from number `first` on.
    pub(super) fn export(&self, network: &mut Weights, first: usize) {
        let rows = self.folded.iter().chain(&self.weights[FIRST_OUTPUT..FIRST_FACTOR]);
        for (target, row) in network.rows_mut().zip(rows) {
            target[first..first + Lanes::COUNT].copy_from_slice(&row.0);
        }
    }

    /// Brings the folded rows up to date with the weights.
    #[inline(always)]
    pub(super) fn fold(&mut self) {
        for (input, factors) in FACTORS.of_input.iter().enumerate() {
            let mut sum = self.weights[input];
            for factor in factors {
                sum += self.weights[FIRST_FACTOR + factor];
            }
            self.folded[input] = sum;
        }
    }

    #[inline(always)]
    pub(super) fn activate(&self, inputs: &[ActiveInputs; 2]) -> Activations {
        Activations([self.activate_view(&inputs[0]), self.activate_view(&inputs[1])])
    }

    #[inline(always)]
    fn activate_view(&self, inputs: &ActiveInputs) -> Lanes {
        // Two sums, so that each addition need not wait for the one before it.
        let (pairs, rest) = inputs.as_slice().as_chunks();
        let mut even = rest.first().map_or(Lanes::ZERO, |&input| self.folded[usize::from(input)]);
        let mut odd = Lanes::ZERO;
        for &[first, second] in pairs {
            even += self.folded[usize::from(first)];
            odd += self.folded[usize::from(second)];
        }
        (even + odd).map(|sum| sum.clamp(0.0, 1.0))
    }

    /// This slice's share of the network's output.
    #[inline(always)]
    pub(super) fn output(&self, &Activations([ours, theirs]): &Activations) -> f32 {
        (ours * ours * self.weights[FIRST_OUTPUT]
            + theirs * theirs * self.weights[FIRST_OUTPUT + 1])
            .sum()
    }

    /// Adds one sample's gradients, given the `slope` of its loss with respect to the output.
    #[inline(always)]
    pub(super) fn backward(&mut self, inputs: &[ActiveInputs; 2], seen: &Activations, slope: f32) {
        let gradients = self.gradients.as_mut_slice();
        for (view, (inputs, &activation)) in inputs.iter().zip(&seen.0).enumerate() {
            gradients[FIRST_OUTPUT + view] += activation * activation * slope;
            let steepness = activation.map(|value| if value < 1.0 { 2.0 * value } else { 0.0 });
            let gradient = steepness * self.weights[FIRST_OUTPUT + view] * slope;
            for &input in inputs.as_slice() {
                gradients[usize::from(input)] += gradient;
            }
        }
    }

    /// The gradient of every row, once the samples of a batch have all been added.
    #[inline(always)]
    pub(super) fn finish_gradients(&mut self) -> &[Lanes] {
        for (input, factors) in FACTORS.of_input.iter().enumerate() {
            let gradient = self.gradients[input];
            for factor in factors {
                self.gradients[FIRST_FACTOR + factor] += gradient;
            }
        }
        &self.gradients
    }

    /// One step of AdamW along the finished gradients, which are then cleared.
    #[inline(always)]
    pub(super) fn descend(&mut self, rate: f32, decay: f32) {
        let kept = [decay, decay * SHARED_DECAY].map(|decay| 1.0 / (1.0 + rate * decay));
        self.steps += 1;
        let warmth = |memory: f32| 1.0 - memory.powi(self.steps.min(50_000) as i32);
        let stride = rate * warmth(SQUARE_MEMORY).sqrt() / warmth(MEAN_MEMORY);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for (row, ((weight, gradient), (mean, square))) in
            self.weights.iter_mut().zip(&mut self.gradients).zip(moments).enumerate()
        {
            *mean = *mean * MEAN_MEMORY + *gradient * (1.0 - MEAN_MEMORY);
            *square = *square * SQUARE_MEMORY + *gradient * *gradient * (1.0 - SQUARE_MEMORY);
            let direction = mean.zip(*square, |mean, square| mean / (square.sqrt() + EPSILON));
            *weight = *weight * kept[usize::from(row >= Input::BIAS)] + direction * -stride;
            *gradient = NO_GRADIENT;
        }
        for row in &mut self.weights[FIRST_OUTPUT..FIRST_FACTOR] {
            *row = row.map(|weight| weight.clamp(-Weights::MAX_OUTPUT, Weights::MAX_OUTPUT));
        }
        self.fold();
    }
}
