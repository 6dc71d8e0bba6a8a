//! A network file that a release wrote keeps its scores in every later one.

use shogi_core::Position;
use shogi_eval::Network;

use crate::scores::evaluators;

/// The first 64 neurons of the network that was built into 0.1.0.
const VERSION_1: &[u8] = include_bytes!("fixtures/version-1.nnue");

/// Positions, with the scores that 0.1.0 gave them.
const VERSION_1_SCORES: &str = include_str!("fixtures/version-1.tsv");

#[test]
fn a_file_of_version_1_keeps_its_scores() {
    let mut evaluators = evaluators(&Network::from_bytes(VERSION_1, None).unwrap());
    for line in VERSION_1_SCORES.lines() {
        let (sfen, score) = line.split_once('\t').unwrap();
        let position: Position = sfen.parse().unwrap();
        for evaluator in &mut evaluators {
            evaluator.reset(&position);
            assert_eq!(evaluator.evaluate(&position).to_string(), score, "{sfen}");
        }
    }
}
