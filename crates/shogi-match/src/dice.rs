//! Random numbers that never change.

use rand::{RngCore, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Random numbers that are the same in every release, so that a stored run can always be resumed.
/// `rand`'s own ranges and shuffles make no such promise.
#[derive(Clone, Debug)]
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    /// Each `stream` of a `seed` is a sequence of its own: one for a thread, say, or for a game.
    pub fn new(seed: u64, stream: u64) -> Self {
        // Scrambled first, so that neighbouring seeds share no sequence.
        let base = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro256PlusPlus::seed_from_u64(base ^ stream))
    }

    /// A number below `bound`.
    ///
    /// # Panics
    /// If `bound` is zero.
    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// True with this probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        const PARTS: usize = 1 << 30;
        (self.below(PARTS) as f64) < probability * PARTS as f64
    }

    /// One of `choices`.
    ///
    /// # Panics
    /// If there are none.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chance_comes_as_often_as_it_says() {
        let mut dice = Dice::new(1, 0);
        let mut count = |probability| (0..10_000).filter(|_| dice.chance(probability)).count();
        assert_eq!([count(0.0), count(1.0)], [0, 10_000]);
        assert!((1400..1600).contains(&count(0.15)));
    }
}
