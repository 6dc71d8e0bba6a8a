//! One run of gradient descent: which samples each step sees, and at what rate it learns.

use std::{collections::VecDeque, ops::Range};

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::{
    model::{Model, Workspace},
    sample::Sample,
};

/// Samples in one step.
pub(crate) const BATCH: u64 = 4096;

/// The held-out loss is measured on at most this many batches, the newest.
const HELD_OUT_BATCHES: usize = 100;

/// A run whose rate falls in a straight line to nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub(crate) steps: u64,
    pub(crate) rate: f32,
    pub(crate) seed: u64,
}

impl Schedule {
    pub(crate) fn new(samples: u64, rate: f32, seed: u64) -> Self {
        Self { steps: samples.div_ceil(BATCH), rate, seed }
    }

    /// Takes some of the run's steps, and returns their mean loss. `samples` must not be empty.
    pub(crate) fn run(
        &self,
        steps: Range<u64>,
        model: &mut Model,
        samples: &VecDeque<Sample>,
        on_step: impl Fn(),
    ) -> f64 {
        let (mut batch, mut workspace) = (Vec::new(), Workspace::default());
        let mut order = Shuffle::new(samples.len() as u64, self.seed, steps.start * BATCH);
        let mut loss = 0.0;
        for step in steps.clone() {
            let indices: Vec<_> = order.by_ref().take(BATCH as usize).collect();
            batch.clear();
            batch.extend(indices.iter().map(|&index| samples[index]));
            let left = (self.steps - step) as f32 / self.steps as f32;
            loss += model.learn(&batch, self.rate * left, &mut workspace);
            on_step();
        }
        loss / ((steps.end - steps.start) * BATCH) as f64
    }
}

/// The mean loss on the newest of `samples`, if there are any.
pub(crate) fn held_out_loss(model: &Model, samples: &VecDeque<Sample>) -> Option<f64> {
    let newest: Vec<_> =
        samples.iter().rev().take(HELD_OUT_BATCHES * BATCH as usize).copied().collect();
    let mut workspace = Workspace::default();
    let losses = newest.chunks(BATCH as usize).map(|batch| model.loss(batch, &mut workspace));
    (!newest.is_empty()).then(|| losses.sum::<f64>() / newest.len() as f64)
}

pub(crate) fn describe_loss(loss: Option<f64>) -> String {
    loss.map_or("unknown".into(), |loss| format!("{loss:.6}"))
}

/// The numbers below `length` over and over, each once in every pass and in a new order each time.
///
/// A pass goes round them in long equal strides. That takes no memory, can start at any point, and
/// keeps the positions of one game, which are alike, far apart.
struct Shuffle {
    length: u64,
    seed: u64,
    pass: u64,
    taken: u64,
    stride: u64,
    next: u64,
}

impl Shuffle {
    /// The sequence without its first `skipped` numbers.
    fn new(length: u64, seed: u64, skipped: u64) -> Self {
        let (pass, taken) = (skipped / length, skipped % length);
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed.rotate_left(32) ^ pass);
        let stride = loop {
            let stride = random.random_range(1..=length);
            if spreads_evenly(stride, length) {
                break stride;
            }
        };
        let first = u128::from(random.random_range(0..length));
        let next = ((first + u128::from(taken) * u128::from(stride)) % u128::from(length)) as u64;
        Self { length, seed, pass, taken, stride, next }
    }
}

/// Whether strides of this size reach every number, and do not bunch on the way. They bunch when
/// `stride / length` is close to a simple fraction: a large quotient in Euclid's algorithm.
fn spreads_evenly(stride: u64, length: u64) -> bool {
    let (mut larger, mut smaller) = (length, stride);
    while smaller != 0 {
        if larger / smaller > 16 {
            return false;
        }
        (larger, smaller) = (smaller, larger % smaller);
    }
    larger == 1
}

impl Iterator for Shuffle {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        if self.taken == self.length {
            *self = Self::new(self.length, self.seed, (self.pass + 1) * self.length);
        }
        let number = self.next;
        self.next = (number + self.stride) % self.length;
        self.taken += 1;
        Some(number as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pass_visits_every_sample_once() {
        for length in (1..200).chain([4096, 30_030]) {
            let numbers: Vec<_> = Shuffle::new(length as u64, 7, 0).take(3 * length).collect();
            for pass in numbers.chunks(length) {
                let mut pass = pass.to_vec();
                pass.sort_unstable();
                assert!(pass.into_iter().eq(0..length), "{length} samples");
            }
        }
    }

    #[test]
    fn the_order_can_be_taken_up_anywhere() {
        let resumed = Shuffle::new(1000, 3, 1700).take(900);
        assert!(resumed.eq(Shuffle::new(1000, 3, 0).skip(1700).take(900)));
    }
}
