//! No network file may cause a panic, and each fault is named.

use rand::{Rng, SeedableRng};
use shogi_core::Position;
use shogi_eval::{Evaluator, Fault, MAX_EVALUATION, Network};

use crate::synthetic::{
    COMPRESSED, HEADER_BYTES, Inputs, Random, Spread, Stacks, Synthetic, compress,
};

fn message(bytes: &[u8]) -> String {
    Network::from_bytes(bytes, None).unwrap_err().to_string()
}

fn files() -> [Vec<u8>; 3] {
    [
        Synthetic::small_classic().file(),
        Synthetic::small_sfnn(Stacks::KingRanks).file(),
        Synthetic::small_sfnn(Stacks::Progress).file_with_progress(),
    ]
}

/// A K-P network with the hashes that its shape should have.
fn kp_256() -> Vec<u8> {
    let mut bytes =
        Synthetic::new(Inputs::Kp, [256, 32, 32], Stacks::Classic, Spread::Usual).file();
    let layers = HEADER_BYTES + 2 * 256 * 1711;
    for (offset, hash) in [(4, 0x5C64_64A9), (16, 0x3F57_15FF), (layers, 0x6333_7156)] {
        bytes[offset..][..4].copy_from_slice(&u32::to_le_bytes(hash));
    }
    bytes
}

#[test]
fn other_kinds_of_file_are_refused() {
    let error = Network::from_bytes(b"PK\x03\x04 an archive", None).unwrap_err();
    assert!(matches!(error.fault(), Fault::NotANetwork));
    assert_eq!(message(b""), "is cut short: it ends at byte 0, before the end of the header");
}

#[test]
fn wrong_hashes_only_warn() {
    let mut bytes = kp_256();
    let describe = |bytes: &[u8]| Network::from_bytes(bytes, None).unwrap().to_string();
    assert_eq!(describe(&bytes), "K-P 256x2-32-32, FV_SCALE 16, from memory");
    bytes[4] ^= 1;
    assert!(describe(&bytes).contains("256x2-32-32 (by its size; its hashes disagree)"));
}

#[test]
fn hashes_explain_a_wrong_size() {
    let mut bytes = kp_256();
    // The second length is that of a whole, smaller network.
    for length in [500_000, Synthetic::small_classic().file().len()] {
        let whole = "a K-P 256x2-32-32 network of 893756 bytes";
        let expected = format!("is cut short: it ends at byte {length}, before the end of {whole}");
        assert_eq!(message(&bytes[..length]), expected);
    }
    bytes.push(0);
    assert!(
        message(&bytes).ends_with("893757 bytes are too many for its header's K-P 256x2-32-32")
    );
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    let random = &mut Random::seed_from_u64(1);
    for (index, file) in files().iter().enumerate() {
        let anywhere = (0..100).map(|_| random.random_range(0..file.len()));
        for length in (0..120).chain(anywhere).chain(file.len() - 20..file.len()) {
            let message = message(&file[..length]);
            // With no hashes to go by, a classic file's size is all that is known of it.
            assert!(index == 0 || message.starts_with("is cut short"), "{length}: {message}");
        }
    }
}

#[test]
fn lengths_are_not_trusted() {
    for offset in [8, HEADER_BYTES + COMPRESSED.len()] {
        let mut bytes = Synthetic::small_sfnn(Stacks::KingRanks).file();
        bytes[offset..][..4].fill(0xff);
        assert!(message(&bytes).starts_with("is cut short"));
    }
}

#[test]
fn faults_in_a_compressed_transformer_are_placed() {
    let synthetic = Synthetic::small_sfnn(Stacks::KingRanks);
    let with = |bias: &[u8], weights: &[i16]| {
        message(&synthetic.file_with(&[bias, &compress(weights)].concat(), &[]))
    };
    let mut bias = compress(&[i16::MAX; 32]);
    assert!(with(&bias, &[1; 1000]).ends_with("no known SFNN transformer has its 1032 values"));

    let start = COMPRESSED.len() + 4;
    bias[start + 5] = 2;
    let expected = "is damaged at byte 44: a compressed value does not fit in 16 bits";
    assert_eq!(with(&bias, &synthetic.weights), expected);

    bias[start + 95] = 0x81;
    let expected = "is damaged at byte 136: a compressed block ends inside a value";
    assert_eq!(with(&bias, &synthetic.weights), expected);
}

#[test]
fn a_damaged_file_is_refused_or_plays() {
    let random = &mut Random::seed_from_u64(2);
    let (mut played, mut refused) = (0, 0);
    for file in files() {
        for round in 0..60 {
            let mut bytes = file.clone();
            let places = [0..120, 0..file.len(), file.len() - 3000..file.len()];
            let start = random.random_range(places[round % 3].clone());
            bytes.iter_mut().skip(start).take(1 + round).for_each(|byte| *byte = random.random());
            let Ok(network) = Network::from_bytes(&bytes, None) else {
                refused += 1;
                continue;
            };
            let mut evaluator = Evaluator::new(&network);
            evaluator.reset(&Position::start());
            assert!(evaluator.evaluate(&Position::start()).abs() <= MAX_EVALUATION);
            played += 1;
        }
    }
    assert!(played > 20 && refused > 20, "{played} played and {refused} were refused");
}
