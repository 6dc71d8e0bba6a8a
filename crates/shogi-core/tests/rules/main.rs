//! The rules, against published counts, known faults and a slow referee.

mod endings;
mod moves;
mod notation;
mod random_games;
mod referee;
mod reference;

use proptest::test_runner::{Config, RngSeed};

fn position(sfen: &str) -> shogi_core::Position {
    sfen.parse().unwrap_or_else(|error| panic!("{sfen}: {error}"))
}

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
