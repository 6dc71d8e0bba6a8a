//! Random numbers that are the same in every release, so that a run can always be resumed.
//! `rand`'s own ranges and shuffles make no such promise.

use rand::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// What the numbers are for. Each use has its own sequence.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    OpeningOrder,
    Opening(u64),
    Game(u64),
}

pub(crate) struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub(crate) fn new(seed: u64, purpose: Purpose) -> Self {
        let stream = match purpose {
            Purpose::OpeningOrder => 0,
            Purpose::Opening(index) => 2 * index + 1,
            Purpose::Game(number) => 2 * number + 2,
        };
        // Scrambled first, so that neighbouring seeds share no sequence.
        let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(base ^ stream))
    }

    /// A number below `bound`, which must not be zero.
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    pub(crate) fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
