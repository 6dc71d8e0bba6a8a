//! A first network, for a run that starts from nothing.
//!
//! Self-play needs players who at least like to take pieces, so it is taught a rough count of
//! material on the positions of random games.

use anyhow::Result;
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use shogi_core::{Color, HandKind, PieceKind, Position};
use shogi_eval::native::win_rate;

use crate::{
    data::Sample,
    model::Model,
    schedule::{BATCH, Schedule},
};

/// A guess at each kind's worth, which self-play soon corrects.
const WORTH: [i32; PieceKind::COUNT] = [1, 3, 3, 5, 8, 9, 6, 0, 6, 6, 6, 6, 10, 12];
const SCORE_PER_POINT: i32 = 30;
const MOVES_PER_GAME: usize = 200;

/// Shows `model` `count` random positions a few times each.
pub(crate) fn teach_material(model: &mut Model, count: usize, seed: u64) -> Result<()> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut samples = Vec::new();
    while samples.len() < count {
        add_random_game(&mut samples, &mut random);
    }
    let steps = (8 * count as u64).div_ceil(BATCH);
    let schedule = Schedule { steps, rate: 0.004, decay: 1.0, buffer: samples.len(), seed };
    schedule.resume(&samples, 0).run_to(steps, model, || ()).map(drop)
}

pub(crate) fn add_random_game(samples: &mut Vec<Sample>, random: &mut impl Rng) {
    let mut position = Position::start();
    for _ in 0..MOVES_PER_GAME {
        let Some(&mv) = position.legal_moves().choose(random) else { return };
        position.make(mv);
        let us = position.side_to_move();
        let lead = material(&position, us) - material(&position, !us);
        samples.push(Sample::new(&position, win_rate(SCORE_PER_POINT * lead)));
    }
}

fn material(position: &Position, color: Color) -> i32 {
    let ours = position.pieces().filter(|(_, piece)| piece.color() == color);
    let held =
        |kind: HandKind| i32::from(position.hand(color).count(kind)) * WORTH[kind.on_board()];
    ours.map(|(_, piece)| WORTH[piece.kind()]).chain(HandKind::ALL.map(held)).sum()
}
