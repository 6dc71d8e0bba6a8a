//! Along random lines, on every CPU level, each shape gives the scores of its plain twin.

use std::collections::HashSet;

use rand::{Rng, SeedableRng};
use shogi_core::{Position, cpu::CpuLevel};
use shogi_eval::{Evaluator, Network};

use crate::{
    synthetic::{Inputs, Random, Spread, Stacks, Synthetic, compress},
    twin,
};

/// An even game, a handicap, the largest hand, entering kings, one king, no king, and the most
/// pieces that a position may have.
pub(crate) const STARTS: [&str; 8] = [
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    "2sgkgs2/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
    "4k4/9/9/9/9/9/9/9/4K4 b 2R2B4G4S4N4L18P 1",
    "9/1+R7/2K3+P2/9/9/9/1+p4k2/7+b1/9 w Gs 1",
    "3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1",
    "lnsg1gsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSG1GSNL b - 1",
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1R5R1/LNSGKGSNL b 4R3B3G3S18P3b3n3l 1",
    "lnsgkgsnl/rbrbgsnlb/ppppppppp/+p+p+p+p+p+p+p+p+p/r3s4/+P+P+P+P+P+P+P+P+P/PPPPPPPPP/RBRBGSNLB/LNSGKGSNL b RRBGNL 1",
];

/// Goes forwards and backwards through random moves, as a search does, and compares some of the
/// scores with `expected`. The result is the length of the longest line.
pub(crate) fn wander(
    evaluators: &mut [Evaluator],
    start: &str,
    steps: u64,
    mut expected: impl FnMut(&Position) -> i32,
) -> usize {
    let random = &mut Random::seed_from_u64(steps);
    let mut position: Position = start.parse().unwrap();
    evaluators.iter_mut().for_each(|evaluator| evaluator.reset(&position));
    let (mut undos, mut longest) = (Vec::new(), 0);
    for step in 0..steps {
        // The last third of the steps leads back towards the start.
        let backwards = random.random_bool(if step < steps / 3 * 2 { 0.2 } else { 0.9 });
        let moves = position.legal_moves();
        if !backwards && !moves.is_empty() {
            let undo = position.make(moves[random.random_range(0..moves.len())]);
            evaluators.iter_mut().for_each(|evaluator| evaluator.push(undo.change()));
            undos.push(undo);
            longest = longest.max(undos.len());
        } else if let Some(undo) = undos.pop() {
            position.unmake(&undo);
            evaluators.iter_mut().for_each(Evaluator::pop);
        }
        if random.random_bool(0.4) {
            let mut scored = position.clone();
            if !scored.in_check() && random.random_bool(0.1) {
                scored.pass();
            }
            let expected = expected(&scored);
            for (evaluator, cpu) in evaluators.iter_mut().zip(CpuLevel::available()) {
                assert_eq!(evaluator.evaluate(&scored), expected, "{cpu}, step {step}: {scored}");
            }
        }
    }
    longest
}

pub(crate) fn evaluators(network: &Network) -> Vec<Evaluator> {
    CpuLevel::available().into_iter().map(|cpu| Evaluator::with_cpu(network, cpu)).collect()
}

pub(crate) fn assert_scores_agree(synthetic: &Synthetic, network: &Network) {
    let mut evaluators = evaluators(network);
    let (mut scores, mut stacks) = (HashSet::new(), HashSet::new());
    for start in STARTS {
        wander(&mut evaluators, start, 150, |position| {
            let score = twin::score(synthetic, position);
            scores.insert(score);
            stacks.insert(twin::stack(synthetic, position));
            score
        });
    }
    assert!(scores.len() > 50, "{network} is too saturated to show a fault");
    assert!(stacks.len() > synthetic.stacks.len() / 2, "{network} used only stacks {stacks:?}");
    assert!(synthetic.rule != Stacks::ProgressOrEnteringKings || stacks.contains(&8));
}

fn check(inputs: Inputs, sizes: [usize; 3], rule: Stacks, spread: Spread, shape: &str) {
    let synthetic = Synthetic::new(inputs, sizes, rule, spread);
    let folder = tempfile::tempdir().unwrap();
    synthetic.write(folder.path());
    let network = Network::load(folder.path(), None).unwrap();
    assert!(network.to_string().starts_with(shape), "{network} is not {shape}");
    assert_scores_agree(&synthetic, &network);
}

#[test]
fn kp_with_each_size_of_layer() {
    for sizes @ [width, first, second] in [[256, 32, 32], [96, 16, 64], [160, 8, 96]] {
        let shape = format!("K-P {width}x2-{first}-{second}");
        check(Inputs::Kp, sizes, Stacks::Classic, Spread::Usual, &shape);
    }
}

#[test]
fn halfkp() {
    check(Inputs::HalfKp, [32, 32, 64], Stacks::Classic, Spread::Usual, "HalfKP 32x2-32-64");
}

#[test]
fn ka2_with_each_size_of_layer() {
    let all = [[256, 8, 64], [96, 7, 32], [160, 16, 96], [32, 15, 64], [64, 31, 32], [64, 32, 64]];
    for sizes @ [width, first, second] in all {
        let shape = format!("SFNN ka2 {width}-{first}-{second} progress8,");
        check(Inputs::Ka2, sizes, Stacks::Progress, Spread::Usual, &shape);
    }
}

#[test]
fn halfka2() {
    let shape = "SFNN halfka2 32-7-64 k3k3";
    check(Inputs::HalfKa2, [32, 7, 64], Stacks::KingRanks, Spread::Usual, shape);
}

#[test]
fn halfkahm2() {
    let (rule, shape) = (Stacks::ProgressOrEnteringKings, "SFNN halfkahm2 32-15-64 progress8ek");
    check(Inputs::HalfKaHm2, [32, 15, 64], rule, Spread::Usual, shape);
}

#[test]
fn the_largest_weights_give_exact_scores() {
    check(Inputs::Kp, [160, 32, 64], Stacks::Classic, Spread::Extreme, "K-P");
    check(Inputs::Ka2, [160, 15, 64], Stacks::KingRanks, Spread::Extreme, "SFNN");
}

#[test]
fn large_weights_may_begin_late_in_the_file() {
    let mut synthetic = Synthetic::new(Inputs::Kp, [64, 16, 32], Stacks::Classic, Spread::Usual);
    synthetic.weights[1548 * 64..].iter_mut().step_by(4).for_each(|weight| *weight += 130);
    assert_scores_agree(&synthetic, &Network::from_bytes(&synthetic.file(), None).unwrap());
}

#[test]
fn an_embedded_progress_table_has_a_bias() {
    let synthetic = Synthetic { progress_bias: 40_000, ..Synthetic::small_sfnn(Stacks::Progress) };
    let network = Network::from_bytes(&synthetic.file_with_progress(), None).unwrap();
    assert_scores_agree(&synthetic, &network);
}

#[test]
fn biases_and_weights_may_share_one_compressed_block() {
    let synthetic = Synthetic::small_sfnn(Stacks::KingRanks);
    let block = compress(&[&synthetic.bias[..], &synthetic.weights].concat());
    let network = Network::from_bytes(&synthetic.file_with(&block, &[]), None).unwrap();
    assert_scores_agree(&synthetic, &network);
}

#[test]
fn a_line_may_be_longer_than_any_search() {
    let synthetic = Synthetic::small_sfnn(Stacks::Progress);
    let network = Network::from_bytes(&synthetic.file_with_progress(), None).unwrap();
    let expected = |position: &Position| twin::score(&synthetic, position);
    assert!(wander(&mut evaluators(&network), STARTS[0], 900, expected) > 300);
}

#[test]
fn the_builtin_network_scores_a_line_as_it_scores_its_positions() {
    let network = Network::builtin();
    let mut fresh = Evaluator::new(&network);
    for start in STARTS {
        wander(&mut evaluators(&network), start, 150, |position| {
            fresh.reset(position);
            fresh.evaluate(position)
        });
    }
}
