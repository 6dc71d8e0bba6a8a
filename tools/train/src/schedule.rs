//! One run of gradient descent: which samples each step sees, and at what rate it learns.

use anyhow::Result;

use crate::{
    data::{Shuffled, Source},
    model::{Model, Workspace},
};

/// Samples in one step.
pub(crate) const BATCH: u64 = 4096;

/// A run whose rate falls in a straight line to nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub(crate) steps: u64,
    pub(crate) rate: f32,
    pub(crate) decay: f32,
    /// The most samples to hold in memory.
    pub(crate) buffer: usize,
    pub(crate) seed: u64,
}

/// A run under way.
pub(crate) struct Descent<'a> {
    schedule: Schedule,
    samples: Shuffled<'a>,
    step: u64,
}

impl Schedule {
    /// The run from `step` on. `source` must not be empty.
    pub(crate) fn resume(self, source: &dyn Source, step: u64) -> Descent<'_> {
        let samples = Shuffled::new(source, self.buffer, self.seed, step * BATCH);
        Descent { schedule: self, samples, step }
    }
}

impl Descent<'_> {
    /// Takes the steps before `end`, and returns their mean loss.
    pub(crate) fn run_to(
        &mut self,
        end: u64,
        model: &mut Model,
        on_step: impl Fn(),
    ) -> Result<f64> {
        /// Adam's first steps are as long as its last, with no evidence for their direction.
        const WARM_UP: f32 = 50.0;
        let Schedule { steps, rate, decay, .. } = self.schedule;
        let (mut batch, mut workspace) = (Vec::new(), Workspace::default());
        let (mut loss, count) = (0.0, (end - self.step) * BATCH);
        while self.step < end {
            self.samples.fill(&mut batch, BATCH as usize)?;
            let left = (steps - self.step) as f32 / steps as f32;
            let warmth = ((self.step + 1) as f32 / WARM_UP.min(steps as f32 / 10.0)).min(1.0);
            loss += model.learn(&batch, rate * left * warmth, decay, &mut workspace);
            self.step += 1;
            on_step();
        }
        Ok(loss / count as f64)
    }
}
