//! Thirty-two hidden neurons, with everything that is needed to train them.

use rand::Rng;
use shogi_eval::native::{Input, Threat, Threats, Weights};

use super::{
    factors::{FIRST_FACTOR, FIRST_OUTPUT, LAYOUT},
    lanes::Lanes,
};
use crate::data::ActiveInputs;

// AdamW. Gradients are sums over a batch, not means.
const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
/// About the gradient of one sample, so that an input which is seldom seen moves less than others.
const EPSILON: f32 = 0.002;

// An input's own row has the least evidence behind it, and is where single games would be learnt by
// heart. So it learns more slowly than the shared rows, and they decay less.
const OWN_RATE: f32 = 0.4;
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
    /// Each row plus its factors, as of the last [`Self::fold`].
    folded: Vec<Lanes>,
}

/// What a slice made of one sample.
#[derive(Clone, Copy, Debug)]
pub(super) struct Activations([Lanes; 2]);

impl Slice {
    pub(super) fn zeroed(sees_threats: bool) -> Self {
        let rows = if sees_threats { LAYOUT.factors.len() } else { LAYOUT.first_threat };
        let zeros = vec![Lanes::ZERO; rows];
        Self {
            weights: zeros.clone(),
            means: zeros.clone(),
            squares: zeros.clone(),
            steps: 0,
            gradients: vec![NO_GRADIENT; rows],
            folded: zeros,
        }
    }

    pub(super) fn random(random: &mut impl Rng) -> Self {
        let mut slice = Self::zeroed(false);
        (0..Lanes::COUNT).for_each(|lane| slice.restart(lane, random));
        slice.fold();
        slice
    }

    /// Makes a neuron start in its sloping range, with outputs for the two views that nearly cancel.
    pub(super) fn restart(&mut self, lane: usize, random: &mut impl Rng) {
        let output = if random.random() { 0.1 } else { -0.1 };
        for row in 0..self.weights.len() {
            self.weights[row].0[lane] = match row {
                Input::BIAS => 0.25,
                FIRST_OUTPUT..FIRST_FACTOR => {
                    if row == FIRST_OUTPUT {
                        output
                    } else {
                        -output
                    }
                }
                _ if is_shared(row) => random.random_range(-0.015..0.015),
                _ => 0.0,
            };
            self.means[row].0[lane] = 0.0;
        }
    }

    #[inline(always)]
    pub(super) fn sees_threats(&self) -> bool {
        self.weights.len() > LAYOUT.first_threat
    }

    /// Adds rows for threats, which change no score until they are trained.
    pub(super) fn show_threats(&mut self) {
        for rows in [&mut self.weights, &mut self.means, &mut self.squares, &mut self.folded] {
            rows.resize(LAYOUT.factors.len(), Lanes::ZERO);
        }
        self.gradients.resize(LAYOUT.factors.len(), NO_GRADIENT);
    }

    /// The neurons of `network` from number `first` on.
    pub(super) fn import(network: &Weights, first: usize) -> Self {
        let mut slice = Self::zeroed(first < network.threat_width());
        let (plain, threats) = slice.weights.split_at_mut(LAYOUT.first_threat);
        let rows = plain.iter_mut().zip(network.rows());
        for (row, source) in rows.chain(threats.iter_mut().zip(network.threat_rows())) {
            row.0.copy_from_slice(&source[first..first + Lanes::COUNT]);
        }
        // Weight decay pulls a row towards its factors, so they must hold what is common.
        let mut members = vec![Vec::new(); slice.weights.len()];
        for (row, factors) in LAYOUT.factors.iter().enumerate().take(members.len()) {
            factors.iter().for_each(|&factor| members[factor].push(row));
        }
        for (factor, rows) in members.iter().enumerate().filter(|(_, rows)| !rows.is_empty()) {
            let sum = rows.iter().fold(Lanes::ZERO, |sum, &row| sum + slice.weights[row]);
            let mean = sum * (1.0 / rows.len() as f32);
            rows.iter().for_each(|&row| slice.weights[row] += mean * -1.0);
            slice.weights[factor] = mean;
        }
        slice.fold();
        slice
    }

    /// Writes these neurons into `network`, from number `first` on.
    pub(super) fn export(&self, network: &mut Weights, first: usize) {
        let copy = |(target, row): (&mut [f32], &Lanes)| {
            target[first..first + Lanes::COUNT].copy_from_slice(&row.0);
        };
        network.rows_mut().zip(&self.folded).for_each(copy);
        network.threat_rows_mut().zip(&self.folded[LAYOUT.first_threat..]).for_each(copy);
    }

    /// Brings the folded rows up to date with the weights.
    #[inline(always)]
    pub(super) fn fold(&mut self) {
        for (row, (folded, factors)) in self.folded.iter_mut().zip(&LAYOUT.factors).enumerate() {
            let mut sum = self.weights[row];
            for &factor in factors {
                sum += self.weights[factor];
            }
            *folded = sum;
        }
        // What is learnt must be what a file can hold.
        for row in self.folded.iter_mut().skip(LAYOUT.first_threat).take(2 * Threat::COUNT) {
            *row = row.map(|weight| weight.clamp(-Weights::MAX_THREAT, Weights::MAX_THREAT));
        }
    }

    #[inline(always)]
    pub(super) fn activate(&self, inputs: &[ActiveInputs; 2], threats: &Threats) -> Activations {
        let mut sums = [self.sum_view(&inputs[0]), self.sum_view(&inputs[1])];
        if self.sees_threats() {
            let (rows, _) = self.folded[LAYOUT.first_threat..].as_chunks::<2>();
            for &threat in threats.as_slice() {
                let [ours, theirs] = rows[usize::from(threat)];
                sums = [sums[0] + ours, sums[1] + theirs];
            }
        }
        Activations([sums[0].map(clip), sums[1].map(clip)])
    }

    #[inline(always)]
    fn sum_view(&self, inputs: &ActiveInputs) -> Lanes {
        // Two sums, so that each addition need not wait for the one before it.
        let (pairs, rest) = inputs.as_slice().as_chunks();
        let mut even = rest.first().map_or(Lanes::ZERO, |&input| self.folded[usize::from(input)]);
        let mut odd = Lanes::ZERO;
        for &[first, second] in pairs {
            even += self.folded[usize::from(first)];
            odd += self.folded[usize::from(second)];
        }
        even + odd
    }

    /// Each neuron's share of the network's output.
    #[inline(always)]
    pub(super) fn shares(&self, &Activations([ours, theirs]): &Activations) -> Lanes {
        ours * ours * self.weights[FIRST_OUTPUT] + theirs * theirs * self.weights[FIRST_OUTPUT + 1]
    }

    /// Adds one sample's gradients, given the `slope` of its loss with respect to the output.
    #[inline(always)]
    pub(super) fn backward(
        &mut self,
        inputs: &[ActiveInputs; 2],
        threats: &Threats,
        seen: &Activations,
        slope: f32,
    ) {
        let mut of_sums = [Lanes::ZERO; 2];
        let gradients = self.gradients.as_mut_slice();
        for (view, (inputs, &activation)) in inputs.iter().zip(&seen.0).enumerate() {
            gradients[FIRST_OUTPUT + view] += activation * activation * slope;
            let steepness = activation.map(|value| if value < 1.0 { 2.0 * value } else { 0.0 });
            let gradient = steepness * self.weights[FIRST_OUTPUT + view] * slope;
            for &input in inputs.as_slice() {
                gradients[usize::from(input)] += gradient;
            }
            of_sums[view] = gradient;
        }
        if self.sees_threats() {
            let (rows, _) = self.gradients[LAYOUT.first_threat..].as_chunks_mut::<2>();
            for &threat in threats.as_slice() {
                let [ours, theirs] = &mut rows[usize::from(threat)];
                *ours += of_sums[0];
                *theirs += of_sums[1];
            }
        }
    }

    /// The gradient of every row, once the samples of a batch have all been added.
    #[inline(always)]
    pub(super) fn finish_gradients(&mut self) -> &[Lanes] {
        for (row, factors) in LAYOUT.factors.iter().enumerate().take(self.gradients.len()) {
            let gradient = self.gradients[row];
            for &factor in factors {
                self.gradients[factor] += gradient;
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
        let strides = [stride * OWN_RATE, stride];
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for (row, ((weight, gradient), (mean, square))) in
            self.weights.iter_mut().zip(&mut self.gradients).zip(moments).enumerate()
        {
            *mean = *mean * MEAN_MEMORY + *gradient * (1.0 - MEAN_MEMORY);
            *square = *square * SQUARE_MEMORY + *gradient * *gradient * (1.0 - SQUARE_MEMORY);
            let direction = mean.zip(*square, |mean, square| mean / (square.sqrt() + EPSILON));
            let class = usize::from(row == Input::BIAS || is_shared(row));
            *weight = *weight * kept[class] + direction * -strides[class];
            *gradient = NO_GRADIENT;
        }
        for row in &mut self.weights[FIRST_OUTPUT..FIRST_FACTOR] {
            *row = row.map(|weight| weight.clamp(-Weights::MAX_OUTPUT, Weights::MAX_OUTPUT));
        }
        self.fold();
    }
}

#[inline(always)]
fn clip(sum: f32) -> f32 {
    sum.clamp(0.0, 1.0)
}

/// Whether `row` holds output weights or a factor, and not what is one input's own.
#[inline(always)]
fn is_shared(row: usize) -> bool {
    let first_threat = LAYOUT.first_threat;
    (FIRST_OUTPUT..first_threat).contains(&row) || row >= first_threat + 2 * Threat::COUNT
}
