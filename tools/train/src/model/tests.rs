use std::num::NonZeroU64;

use rand::{SeedableRng, seq::IndexedRandom};
use rand_xoshiro::Xoshiro256PlusPlus;
use shogi_core::Position;
use shogi_eval::{
    Evaluator,
    native::{Input, SCORE_PER_LOGIT},
};

use super::factors::{FIRST_FACTOR, FIRST_OUTPUT, LAYOUT};
use super::*;
use crate::{bootstrap, files, schedule::Schedule};

fn random_samples(count: usize, seed: u64) -> Vec<Sample> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut samples = Vec::new();
    while samples.len() < count {
        bootstrap::add_random_game(&mut samples, &mut random);
    }
    samples
}

fn schedule(steps: u64) -> Schedule {
    Schedule { steps, rate: 0.004, decay: 1.0, buffer: 5000, seed: 1 }
}

fn new_model() -> Model {
    let mut model = Model::default();
    model.widen(128, 64, &mut Xoshiro256PlusPlus::seed_from_u64(1));
    model
}

/// A model with large weights in every row, whose neurons are off, sloping and saturated by turns.
fn lively_model() -> Model {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    let mut model = new_model();
    for slice in &mut model.slices {
        for (row, weights) in slice.weights.iter_mut().enumerate() {
            let limit = match row {
                FIRST_OUTPUT..FIRST_FACTOR => 0.8,
                _ if row < LAYOUT.first_threat => 0.04,
                _ => 0.02,
            };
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
    workspace.backward(&batch, 1, &mut model.slices[1]);
    let gradients = model.slices[1].finish_gradients().to_vec();

    // Every 29th row reaches each kind of input, of threat and of factor.
    let rows = (0..gradients.len()).step_by(29).chain(Input::BIAS..FIRST_FACTOR);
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
            for (model, tolerance) in [(&rounded, 1.1), (&exact, 200.0)] {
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
    let schedule = schedule(12);
    let [one, three] = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut model = new_model();
        pool.install(|| schedule.resume(&training, 0).run_to(12, &mut model, || ()).unwrap());
        model
    });
    assert!(one == three);
    let [before, after] =
        [new_model(), one].map(|model| model.loss(&held_out, &mut Workspace::default()));
    assert!(after < before / 2.0, "from {before} to {after}");
}

#[test]
fn a_run_resumed_from_a_checkpoint_ends_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let samples = random_samples(1000, 7);
    let schedule = schedule(2);

    let mut state = Checkpoint { model: new_model(), job: NonZeroU64::new(9), progress: 1 };
    schedule.resume(&samples, 0).run_to(1, &mut state.model, || ()).unwrap();
    state.save(&path).unwrap();
    let mut resumed = Checkpoint::load(&path).unwrap().unwrap();
    schedule.resume(&samples, 1).run_to(2, &mut resumed.model, || ()).unwrap();

    let mut unbroken = new_model();
    schedule.resume(&samples, 0).run_to(2, &mut unbroken, || ()).unwrap();
    assert!(resumed == Checkpoint { model: unbroken, job: NonZeroU64::new(9), progress: 1 });
}

#[test]
fn a_damaged_checkpoint_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    Checkpoint { model: new_model(), job: None, progress: 0 }.save(&path).unwrap();
    let bytes = std::fs::read(&path).unwrap();
    for length in [0, 8, 11, 40, bytes.len() - 1] {
        std::fs::write(&path, &bytes[..length]).unwrap();
        assert!(Checkpoint::load(&path).is_err(), "{length} bytes");
    }
}

#[test]
fn a_checkpoint_of_version_1_opens_whole() {
    /// Its slices had a row for each input and output, and for 1,072 factors.
    const ROWS: usize = 3717 + 2 + 1072;
    let value = |row: usize| (row % 100) as f32 / 1000.0;
    let mut bytes = b"NRGMCKPT".to_vec();
    bytes.extend([1_u64, 9, 5, 77, 64].map(u64::to_le_bytes).as_flattened());
    for steps in [3_u64, 4] {
        bytes.extend(steps.to_le_bytes());
        bytes.extend((0..3 * ROWS).flat_map(|row| value(row).to_le_bytes().repeat(32)));
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();

    let Checkpoint { model, job, progress } = Checkpoint::load(file.path()).unwrap().unwrap();
    assert_eq!((job, progress, model.positions), (None, 5, 77));
    assert_eq!((model.width(), model.threat_width(), model.slices[1].steps), (64, 0, 4));
    let Slice { weights, means, squares, .. } = &model.slices[1];
    assert!(
        weights
            .iter()
            .chain(means)
            .chain(squares)
            .map(|row| row.0[31])
            .eq((0..3 * ROWS).map(value))
    );
}

#[test]
fn dead_neurons_are_found_and_can_be_revived_or_dropped() {
    let samples = random_samples(1000, 8);
    let mut model = lively_model();
    let mut dead = model.dead_neurons(&samples);
    let victim = (64..128).find(|neuron| !dead.contains(neuron)).unwrap();
    model.slices[victim / 32].weights[Input::BIAS].0[victim % 32] = -100.0;
    model.slices[victim / 32].fold();
    dead.push(victim);
    dead.sort_unstable();
    assert_eq!(model.dead_neurons(&samples), dead);

    let reordered = model.strongest(128, &samples).unwrap();
    let logits = model.logits(&samples).into_iter().zip(reordered.logits(&samples));
    assert!(logits.map(|(before, after)| (before - after).abs()).all(|change| change < 0.001));
    assert!(reordered.dead_neurons(&samples).contains(&127));
    assert_eq!(model.strongest(64, &samples).unwrap().width(), 64);
    assert!(model.strongest(192, &samples).is_none());

    model.revive(&[victim], &mut Xoshiro256PlusPlus::seed_from_u64(1));
    assert!(!model.dead_neurons(&samples).contains(&victim));
}
