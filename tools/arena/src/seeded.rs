//! The random numbers of a run. Each use has its own sequence, fixed for ever, so that a stored run
//! goes on as it began.

use shogi_match::Dice;

pub(crate) fn opening_order(seed: u64) -> Dice {
    Dice::new(seed, 0)
}

pub(crate) fn opening(seed: u64, index: u64) -> Dice {
    Dice::new(seed, 2 * index + 1)
}

pub(crate) fn game(seed: u64, number: u64) -> Dice {
    Dice::new(seed, 2 * number + 2)
}

pub(crate) fn pushes(seed: u64, pair: u64) -> Dice {
    Dice::new(seed, !pair)
}
