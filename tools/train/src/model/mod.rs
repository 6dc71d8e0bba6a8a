//! The network in floating point, as it is trained.
//!
//! With one hidden layer, the output is a plain sum over the neurons. So the model is cut into
//! [`Slice`]s of 32 neurons, which meet only to add up their outputs. A slice's weights fit in a
//! core's cache; each thread takes whole slices, so results do not depend on the number of threads;
//! and a network is widened by adding slices.

mod checkpoint;
mod factors;
mod lanes;
mod revival;
mod slice;
#[cfg(test)]
mod tests;

use rand::Rng;
use rayon::prelude::*;
use shogi_core::{
    cpu::{Cpu, CpuLevel},
    dispatch,
};
use shogi_eval::native::{Weights, sigmoid};

pub(crate) use checkpoint::Checkpoint;
use lanes::Lanes;
use slice::{Activations, Slice};

use crate::data::{ActiveInputs, Sample};

/// Runs a block compiled for the best instructions that this CPU has.
macro_rules! vectorized {
    ($work:block) => {
        dispatch!(CpuLevel::active(), cpu => cpu.enter(#[inline(always)] || $work))
    };
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Model {
    slices: Vec<Slice>,
    /// How many positions it has been trained on, counting each once.
    pub(crate) positions: u64,
}

/// Room for the work on one batch, kept from each batch to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    inputs: Vec<[ActiveInputs; 2]>,
    /// For each slice, its activations and its share of the output for each sample.
    passes: Vec<(Vec<Activations>, Vec<f32>)>,
    /// For each sample, the derivative of its loss with respect to the output.
    slopes: Vec<f32>,
}

impl Model {
    pub(crate) fn import(network: &Weights) -> Self {
        let firsts = (0..network.width()).step_by(Lanes::COUNT);
        let slices = firsts.map(|first| Slice::import(network, first)).collect();
        Self { slices, positions: network.positions }
    }

    pub(crate) fn export(&self) -> Weights {
        let mut network = Weights::zeroed(self.width())
            .and_then(|network| network.with_threats(self.threat_width()))
            .expect("widths are checked on the way in");
        network.positions = self.positions;
        for (number, slice) in self.slices.iter().enumerate() {
            slice.export(&mut network, number * Lanes::COUNT);
        }
        network
    }

    pub(crate) fn width(&self) -> usize {
        self.slices.len() * Lanes::COUNT
    }

    /// How many neurons see threats. They come first.
    pub(crate) fn threat_width(&self) -> usize {
        self.slices.iter().filter(|slice| slice.sees_threats()).count() * Lanes::COUNT
    }

    /// Adds untrained neurons until there are `width`, and shows threats to `threat_width` of them.
    pub(crate) fn widen(&mut self, width: usize, threat_width: usize, random: &mut impl Rng) {
        while self.width() < width {
            self.slices.push(Slice::random(random));
        }
        self.slices.iter_mut().take(threat_width / Lanes::COUNT).for_each(Slice::show_threats);
    }

    /// The logit of each sample's win rate.
    pub(crate) fn logits(&self, samples: &[Sample]) -> Vec<f32> {
        let (mut logits, mut workspace) = (Vec::new(), Workspace::default());
        for batch in samples.chunks(4096) {
            self.forward(batch, &mut workspace);
            logits.extend((0..batch.len()).map(|number| workspace.output(number)));
        }
        logits
    }

    /// The sum of the squared errors of the win rates.
    fn loss(&self, batch: &[Sample], workspace: &mut Workspace) -> f64 {
        self.forward(batch, workspace);
        workspace.slopes.clear();
        let mut loss = 0.0;
        for (number, sample) in batch.iter().enumerate() {
            let win_rate = sigmoid(workspace.output(number));
            let error = win_rate - sample.target;
            loss += f64::from(error * error);
            workspace.slopes.push(2.0 * error * win_rate * (1.0 - win_rate));
        }
        loss
    }

    /// Takes one step down the [`Self::loss`] of `batch`, and returns what that was.
    pub(crate) fn learn(
        &mut self,
        batch: &[Sample],
        rate: f32,
        decay: f32,
        workspace: &mut Workspace,
    ) -> f64 {
        let loss = self.loss(batch, workspace);
        self.slices.par_iter_mut().enumerate().for_each(|(number, slice)| {
            vectorized!({
                workspace.backward(batch, number, slice);
                slice.finish_gradients();
                slice.descend(rate, decay);
            });
        });
        loss
    }

    fn forward(&self, batch: &[Sample], workspace: &mut Workspace) {
        const SAMPLES_PER_JOB: usize = 512;
        let Workspace { inputs, passes, .. } = workspace;
        inputs.resize(batch.len(), [ActiveInputs::EMPTY; 2]);
        let jobs = inputs.par_chunks_mut(SAMPLES_PER_JOB).zip(batch.par_chunks(SAMPLES_PER_JOB));
        jobs.for_each(|(inputs, samples)| {
            vectorized!({
                for (lists, sample) in inputs.iter_mut().zip(samples) {
                    sample.list_inputs(lists);
                }
            });
        });
        passes.resize_with(self.slices.len(), Default::default);
        self.slices.par_iter().zip(passes).for_each(|(slice, (activations, outputs))| {
            activations.clear();
            outputs.clear();
            vectorized!({
                for (lists, sample) in inputs.iter().zip(batch) {
                    let seen = slice.activate(lists, &sample.threats);
                    outputs.push(slice.shares(&seen).sum());
                    activations.push(seen);
                }
            });
        });
    }
}

impl Workspace {
    /// The network's output for a sample of the last batch: the logit of its win rate.
    fn output(&self, sample: usize) -> f32 {
        self.passes.iter().map(|(_, outputs)| outputs[sample]).sum()
    }

    /// Adds the gradients of `batch`, which was the last, to the slice with this `number`.
    #[inline(always)]
    fn backward(&self, batch: &[Sample], number: usize, slice: &mut Slice) {
        let samples = self.inputs.iter().zip(&self.passes[number].0).zip(&self.slopes);
        for (((inputs, activations), &slope), sample) in samples.zip(batch) {
            slice.backward(inputs, &sample.threats, activations, slope);
        }
    }
}
