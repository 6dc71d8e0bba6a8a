//! Scores must equal YaneuraOu's for the same networks, on every CPU level.

use std::{env, fs, path::PathBuf};

use shogi_core::{Position, cpu::CpuLevel};
use shogi_eval::{Evaluator, Network};

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}

fn check_column(name: &str, shape: &str) {
    let reference = folder("NARIGOMA_REFERENCE").join("nnue");
    let networks = if name == "kp-2019" { reference.clone() } else { folder("NARIGOMA_NETS") };
    let network = Network::load(&networks.join(name), None).unwrap();
    assert_eq!(network.to_string(), format!("{shape}, from a file"));

    let table = fs::read_to_string(reference.join("evals.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split('\t').collect()).collect();
    let column = rows[0].iter().position(|&title| title == name).unwrap();
    assert_eq!(rows.len(), 301);
    for cpu in CpuLevel::available() {
        let mut evaluator = Evaluator::with_cpu(&network, cpu);
        for row in &rows[1..] {
            let position: Position = row[0].parse().unwrap();
            evaluator.reset(&position);
            assert_eq!(evaluator.evaluate(&position).to_string(), row[column], "{cpu}: {position}");
        }
    }
}

#[test]
#[ignore = "needs the reference data"]
fn kp() {
    check_column("kp-2019", "K-P 256x2-32-32, FV_SCALE 16");

    let network = Network::load(&folder("NARIGOMA_REFERENCE").join("nnue/kp-2019"), None).unwrap();
    assert!(network.sources()[0].ends_with("this is YaneuraOu's K-P of 2019"));
    assert_eq!(network.warnings(), [""; 0]);
}

#[test]
#[ignore = "needs the reference data"]
fn halfkp_256() {
    check_column("halfkp-256x2-32-32", "HalfKP 256x2-32-32, FV_SCALE 16");
}

#[test]
#[ignore = "needs the reference data"]
fn halfkp_768() {
    check_column("halfkp-768x2-16-64", "HalfKP 768x2-16-64, FV_SCALE 40");
}

#[test]
#[ignore = "needs the reference data"]
fn sfnn_ka2() {
    check_column("sfnn-ka2-2048-8-64-progress8", "SFNN ka2 2048-8-64 progress8, FV_SCALE 24");
}

#[test]
#[ignore = "needs the reference data"]
fn sfnn_halfka2() {
    check_column("sfnn-halfka2-1024-7-64-k3k3", "SFNN halfka2 1024-7-64 k3k3, FV_SCALE 40");
}

#[test]
#[ignore = "needs the reference data"]
fn sfnn_halfkahm2() {
    let shape = "SFNN halfkahm2 1024-15-64 progress8, FV_SCALE 28";
    check_column("sfnn-halfkahm2-1024-15-64-progress8", shape);
}
