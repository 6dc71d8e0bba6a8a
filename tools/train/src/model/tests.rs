use std::collections::VecDeque;

use rand::{SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use shogi_core::Position;
use shogi_eval::{
    Evaluator,
    native::{Input, SCORE_PER_LOGIT},
};

use super::*;
use crate::{
    bootstrap, files,
    schedule::{Schedule, held_out_loss},
};

fn random_samples(count: usize, seed: u64) -> VecDeque<Sample> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut samples = VecDeque::new();
    while samples.len() < count {
        bootstrap::add_random_game(&mut samples, &mut random);
    }
    samples
}

fn new_model() -> Model {
    let mut model = Model::default();
    model.widen(64, &mut Xoshiro256PlusPlus::seed_from_u64(1));
    model
}

/// A model with large weights in every row, whose neurons are off, sloping and saturated by turns.
fn lively_model() -> Model {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut model = new_model();
    for slice in &mut model.slices {
        for (row, weights) in slice.weights.iter_mut().enumerate() {
            let is_output = (Input::COUNT..Input::COUNT + 2).contains(&row);
            let limit = if is_output { 0.9 } else { 0.04 };
            weights.0.iter_mut().for_each(|weight| *weight += random.random_range(-limit..limit));
        }
        slice.fold();
    }
    model
}

#[test]
fn gradients_match_finite_differences() {
    const NUDGE: f32 = 0.002;
    let batch: Vec<_> = random_samples(400, 3).into_iter().step_by(25).collect();
    let (mut model, mut workspace) = (lively_model(), Workspace::default());
    model.loss(&batch, &mut workspace);
    workspace.backward(1, &mut model.slices[1]);
    let gradients = model.slices[1].finish_gradients().to_vec();

    // Every 29th row reaches each kind of input and of factor.
    let rows = (0..Slice::rows()).step_by(29).chain(Input::COUNT - 1..Input::COUNT + 2);
    let (mut squared_error, mut squared_gradient, mut active) = (0.0, 0.0, 0);
    for row in rows {
        let lane = row % Lanes::COUNT;
        let mut loss_after = |nudge| {
            model.slices[1].weights[row].0[lane] += nudge;
            model.slices[1].fold();
            model.loss(&batch, &mut workspace)
        };
        let measured = (loss_after(NUDGE) - loss_after(-2.0 * NUDGE)) / f64::from(2.0 * NUDGE);
        loss_after(NUDGE);
        let computed = f64::from(gradients[row].0[lane]);
        let error = (measured - computed).abs();
        assert!(error < 2e-4 + 0.05 * computed.abs(), "row {row}: {computed}, not {measured}");
        squared_error += error * error;
        squared_gradient += computed * computed;
        active += usize::from(computed.abs() > 1e-3);
    }
    assert!(active >= 20, "only {active} gradients were large enough to test");
    assert!(squared_error < 1e-4 * squared_gradient);
}

#[test]
fn the_engine_agrees_with_the_trainer() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lively.nnue");
    let exact = lively_model();
    files::replace(&path, &exact.export().to_bytes()).unwrap();
    let rounded = Model::import(&files::load_weights(&path).unwrap());
    let mut evaluator = Evaluator::new(&files::load_network(&path).unwrap());

    let mut random = Xoshiro256PlusPlus::seed_from_u64(4);
    let mut workspace = Workspace::default();
    let mut largest = 0.0_f32;
    for start in
        [Position::start(), "7nl/7k1/5Npp1/9/9/9/9/9/9 b 2GS2r2b2g3s2n3l16p 1".parse().unwrap()]
    {
        let mut position = start;
        evaluator.reset(&position);
        for _ in 0..120 {
            let Some(&mv) = position.legal_moves().choose(&mut random) else { break };
            evaluator.push(position.make(mv).change());
            let engine = evaluator.evaluate(&position) as f32;
            for (model, tolerance) in [(&rounded, 1.1), (&exact, 120.0)] {
                model.forward(&[Sample::new(&position, 0.5)], &mut workspace);
                let trainer = workspace.output(0) * SCORE_PER_LOGIT as f32;
                assert!(
                    (engine - trainer).abs() < tolerance,
                    "{engine}, not {trainer}: {position}"
                );
            }
            largest = largest.max(engine.abs());
        }
    }
    assert!(largest > 1000.0, "scores up to {largest} are too small to tell");
}

#[test]
fn a_short_run_lowers_the_held_out_loss_alike_on_any_number_of_threads() {
    let (training, held_out) = (random_samples(20_000, 5), random_samples(2000, 6));
    let schedule = Schedule { steps: 12, rate: 0.01, seed: 1 };
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut model = new_model();
        pool.install(|| schedule.run(0..schedule.steps, &mut model, &training, || ()));
        model
    });
    assert!(one == three);
    let [before, after] = [new_model(), one].map(|model| held_out_loss(&model, &held_out).unwrap());
    assert!(after < before / 2.0, "from {before} to {after}");
}

#[test]
fn a_run_resumed_from_a_checkpoint_ends_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let samples = random_samples(1000, 7);
    let schedule = Schedule { steps: 2, rate: 0.01, seed: 1 };

    let mut state = Checkpoint { model: new_model(), job: 9, progress: 1 };
    schedule.run(0..1, &mut state.model, &samples, || ());
    state.save(&path).unwrap();
    let mut resumed = Checkpoint::load(&path).unwrap().unwrap();
    schedule.run(1..2, &mut resumed.model, &samples, || ());

    let mut unbroken = new_model();
    schedule.run(0..2, &mut unbroken, &samples, || ());
    assert!(resumed == Checkpoint { model: unbroken, job: 9, progress: 1 });
}

#[test]
fn a_damaged_checkpoint_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    Checkpoint { model: new_model(), job: 0, progress: 0 }.save(&path).unwrap();
    let bytes = std::fs::read(&path).unwrap();
    for length in [0, 8, 11, 40, bytes.len() - 1] {
        std::fs::write(&path, &bytes[..length]).unwrap();
        assert!(Checkpoint::load(&path).is_err(), "{length} bytes");
    }
}
