//! Narigoma's own kind of network: its scores, its file, and the one that is built in.

use std::{collections::HashSet, num::NonZeroU8};

use rand::{Rng, SeedableRng};
use shogi_core::{Color, Handicap, Piece, Position, Square};
use shogi_eval::{
    Evaluator, MAX_EVALUATION, Network,
    native::{Input, Threats, Weights},
};

use crate::{
    scores::{STARTS, evaluators, wander},
    synthetic::Random,
};

/// Whole numbers of the file's units: up to `limit` for inputs, and any for outputs.
fn random_weights(width: usize, threat_width: usize, limit: i16) -> Weights {
    let random = &mut Random::seed_from_u64(1);
    let mut weights = Weights::zeroed(width).unwrap().with_threats(threat_width).unwrap();
    weights.score_per_logit = 700;
    for row in weights.threat_rows_mut() {
        let limit = limit.min(i8::MAX.into());
        row.fill_with(|| f32::from(random.random_range(-limit..=limit)) / 255.0);
    }
    for (number, row) in weights.rows_mut().enumerate() {
        let (limit, one) = if number < Input::COUNT { (limit, 255.0) } else { (127, 128.0) };
        row.fill_with(|| f32::from(random.random_range(-limit..=limit)) / one);
    }
    weights
}

/// How often `input` counts for `viewer`, straight from what its documentation says.
fn times(input: Input, position: &Position, viewer: Color) -> u8 {
    let king = position.king(viewer).map_or(Square::S5i, |king| king.relative_to(viewer));
    let mirror = |square: Square| if king.file() > 5 { square.mirrored() } else { square };
    let player = |seen: Color| if seen == Color::Black { viewer } else { !viewer };
    let stands = |piece: Piece, square| {
        let real = Piece::new(player(piece.color()), piece.kind());
        position.piece_on(mirror(square).relative_to(viewer)) == Some(real)
    };
    u8::from(match input {
        Input::Placed { piece, square } => stands(piece, square),
        Input::Near { piece, files, ranks } => {
            mirror(king).offset(files, ranks).is_some_and(|square| stands(piece, square))
        }
        Input::Held { color, kind, count } if count == kind.in_set() => {
            return position.hand(player(color)).count(kind).saturating_sub(count - 1);
        }
        Input::Held { color, kind, count } => position.hand(player(color)).count(kind) >= count,
        _ => input == Input::Bias,
    })
}

fn plain_score(weights: &Weights, inputs: &[Input], position: &Position) -> i32 {
    let us = position.side_to_move();
    let mut total = 0;
    let threat_rows: Vec<_> = weights.threat_rows().collect();
    for (viewer, outputs) in [us, !us].into_iter().zip(weights.rows().skip(Input::COUNT)) {
        let mut sums = vec![0; weights.width()];
        for &threat in Threats::of(position).as_slice() {
            let row = threat_rows.get(2 * usize::from(threat) + usize::from(viewer != us));
            let row = row.copied().unwrap_or_default();
            sums.iter_mut().zip(row).for_each(|(sum, w)| *sum += (w * 255.0).round() as i64);
        }
        for (&input, row) in inputs.iter().zip(weights.rows()) {
            for _ in 0..times(input, position, viewer) {
                sums.iter_mut().zip(row).for_each(|(sum, w)| *sum += (w * 255.0).round() as i64);
            }
        }
        let term = |(sum, output): (i64, &f32)| sum.clamp(0, 255).pow(2) * (output * 128.0) as i64;
        total += sums.into_iter().zip(outputs).map(term).sum::<i64>();
    }
    ((total * 700 / (255 * 255 * 128)) as i32).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

fn score(network: &Network, position: &Position) -> i32 {
    let mut evaluator = Evaluator::new(network);
    evaluator.reset(position);
    evaluator.evaluate(position)
}

#[test]
fn every_cpu_level_gives_the_plain_score() {
    let inputs: Vec<_> = Input::all().collect();
    for (width, threat_width, limit) in [(64, 0, 30), (64, 64, 30), (448, 128, 200)] {
        let weights = random_weights(width, threat_width, limit);
        let mut evaluators = evaluators(&Network::from_bytes(&weights.to_bytes(), None).unwrap());
        let mut scores = HashSet::new();
        for start in STARTS {
            wander(&mut evaluators, start, 200, |position| {
                let score = plain_score(&weights, &inputs, position);
                scores.insert(score);
                score
            });
        }
        assert!(scores.len() > 200, "width {width} is too saturated to show a fault");
    }
}

#[test]
fn the_largest_output_does_not_overflow() {
    let mut weights = Weights::zeroed(512).unwrap();
    weights.rows_mut().for_each(|row| row.fill(1.0));
    let network = Network::from_bytes(&weights.to_bytes(), None).unwrap();
    assert_eq!(score(&network, &Position::start()), MAX_EVALUATION);
}

#[test]
fn a_file_gives_back_its_weights() {
    let mut weights = random_weights(128, 64, 300);
    weights.positions = 1 << 40;
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, weights.to_bytes()).unwrap();
    assert!(Weights::load(file.path()).unwrap() == weights);

    let [plain, scaled] =
        [None, NonZeroU8::new(24)].map(|scale| Network::load(file.path(), scale).unwrap());
    assert_eq!(
        plain.to_string(),
        "Narigoma 128x2 (64 with threats) from 1099511627776 positions, from a file"
    );
    assert_eq!(score(&plain, &Position::start()), score(&scaled, &Position::start()));
}

#[test]
fn a_threat_weight_beyond_a_byte_is_stored_as_the_nearest_within_one() {
    let stored = |weight| {
        let mut weights = Weights::zeroed(64).unwrap().with_threats(64).unwrap();
        weights.threat_rows_mut().for_each(|row| row.fill(weight));
        weights.to_bytes()
    };
    assert!(stored(3.0) == stored(Weights::MAX_THREAT) && stored(3.0) != stored(0.49));
    assert!(stored(-3.0) == stored(-Weights::MAX_THREAT));
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    let bytes = Weights::zeroed(64).unwrap().to_bytes();
    let refusal = |bytes: &[u8]| Network::from_bytes(bytes, None).unwrap_err().to_string();
    let with = |offset: usize, byte| [&bytes[..offset], &[byte], &bytes[offset + 1..]].concat();
    for length in [4, 10, 20, 1000, bytes.len() - 1] {
        assert!(refusal(&bytes[..length]).starts_with("is cut short"), "{length} bytes");
    }
    assert!(refusal(&with(8, 3)).ends_with("format 3 needs a later release"));
    assert!(refusal(&with(12, 65)).ends_with("a width of 65"));
    assert!(refusal(&with(24, 128)).ends_with("a threat width of 128"));
    assert!(refusal(&with(30, 1)).ends_with("a scale of 66076"));
    assert!(refusal(&with(16, 1)).contains("checksum"));
    assert!(refusal(&with(5000, 1)).contains("checksum"));
    assert!(refusal(&[&bytes[..], &[0]].concat()).ends_with("more follows the checksum"));
}

#[test]
fn the_embedded_network_is_small_and_knows_a_handicap() {
    let bytes = Weights::builtin().to_bytes();
    assert!(bytes.len() < 4_000_000);
    let network = Network::from_bytes(&bytes, None).unwrap();
    let [even, rook, six_piece] = [Handicap::Even, Handicap::Rook, Handicap::SixPiece]
        .map(|handicap| score(&network, &handicap.position()));
    assert!(even.abs() < 200 && six_piece < rook && rook < -50, "{even}, {rook}, {six_piece}");
}
