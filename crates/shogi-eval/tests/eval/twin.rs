//! The same scores, from scratch and one number at a time, as the formats describe them.

use shogi_core::{Color, HandKind, PieceKind, Position, Square};

use crate::synthetic::{Inputs, Layer, Stacks, Synthetic};

/// The score at the `FV_SCALE` that is guessed for a network of no published size.
pub(crate) fn score(network: &Synthetic, position: &Position) -> i32 {
    let us = position.side_to_move();
    let views = [us, !us].map(|viewer| accumulator(network, position, viewer));
    let [first, second, output] = &network.stacks[stack(network, position)];
    let activate = |&sum: &i32| (sum >> 6).clamp(0, 127);

    let (hidden, shortcut): (Vec<_>, _) = if network.rule == Stacks::Classic {
        (dense(first, &views.concat()).iter().map(activate).collect(), 0)
    } else {
        let products = views.map(|view| {
            let (left, right) = view.split_at(view.len() / 2);
            left.iter().zip(right).map(|(a, b)| (a * b) >> 7).collect::<Vec<_>>()
        });
        let sums = dense(first, &products.concat());
        let (sums, shortcut) = sums.split_at(network.hidden);
        let squares = sums.iter().map(|&sum| (i64::from(sum).pow(2) >> 19).min(127) as i32);
        (squares.chain(sums.iter().map(activate)).collect(), shortcut.iter().sum())
    };
    let hidden: Vec<_> = dense(second, &hidden).iter().map(activate).collect();
    let scale = match network.inputs {
        Inputs::Kp | Inputs::HalfKp => 16,
        Inputs::Ka2 => 24,
        Inputs::HalfKaHm2 => 28,
        Inputs::HalfKa2 => 40,
    };
    ((dense(output, &hidden)[0] + shortcut) / scale).clamp(-31_753, 31_753)
}

pub(crate) fn stack(network: &Synthetic, position: &Position) -> usize {
    let us = position.side_to_move();
    let [ours, theirs] = [us, !us].map(|color| king(position, color) % 9);
    match network.rule {
        Stacks::Classic => 0,
        Stacks::KingRanks => 3 * (ours / 3) + theirs / 3,
        Stacks::ProgressOrEnteringKings if ours < 5 && theirs < 5 => 8,
        _ => {
            let rows = Color::ALL.map(|viewer| rows(Inputs::HalfKp, position, viewer)).concat();
            let sum: i32 = rows.iter().map(|&row| network.progress[row]).sum();
            let logit = f64::from(sum + network.progress_bias) / 65_536.0;
            (8.0 / (1.0 + (-logit).exp())).min(7.0) as usize
        }
    }
}

fn dense(layer: &Layer, inputs: &[i32]) -> Vec<i32> {
    let dot = |row: &[i8]| -> i32 { row.iter().zip(inputs).map(|(&w, x)| i32::from(w) * x).sum() };
    layer.rows.iter().zip(&layer.biases).map(|(row, bias)| bias + dot(row)).collect()
}

/// Clamped to activations.
fn accumulator(network: &Synthetic, position: &Position, viewer: Color) -> Vec<i32> {
    let mut sums = network.bias.clone();
    for row in rows(network.inputs, position, viewer) {
        for (sum, &weight) in sums.iter_mut().zip(&network.weights[row * network.bias.len()..]) {
            *sum = sum.wrapping_add(weight);
        }
    }
    sums.into_iter().map(|sum| sum.clamp(0, 127).into()).collect()
}

fn king(position: &Position, color: Color) -> usize {
    position.king(color).map_or(Square::S5i, |square| square.relative_to(color)).index()
}

fn rows(inputs: Inputs, position: &Position, viewer: Color) -> Vec<usize> {
    // In the order of `PieceKind` and of `HandKind`.
    const BOARD: [usize; 14] =
        [90, 252, 414, 576, 900, 1224, 738, 1548, 738, 738, 738, 738, 1062, 1386];
    const HAND: [[usize; 2]; 7] =
        [[1, 20], [39, 44], [49, 54], [59, 64], [79, 82], [85, 88], [69, 74]];

    let mirror = inputs == Inputs::HalfKaHm2 && king(position, viewer) >= 45;
    let seen = |square: usize| if mirror { (8 - square / 9) * 9 + square % 9 } else { square };
    let (mut numbers, mut kings) = (Vec::new(), Vec::new());
    for (square, piece) in position.pieces() {
        let square = seen(square.relative_to(viewer).index());
        let enemy = 81 * usize::from(piece.color() != viewer);
        match (piece.kind(), inputs) {
            (PieceKind::King, Inputs::HalfKp) => {}
            (PieceKind::King, Inputs::Kp) => kings.push(1548 + enemy + square),
            (PieceKind::King, Inputs::Ka2) => kings.extend([1548 + square, 1629 + enemy + square]),
            (PieceKind::King, _) => kings.push(1548 + square),
            (kind, _) => numbers.push(BOARD[kind] + enemy + square),
        }
    }
    for holder in Color::ALL {
        for kind in HandKind::ALL {
            let first = HAND[kind][usize::from(holder != viewer)];
            let held = 0..position.hand(holder).count(kind);
            numbers.extend(held.map(|index| first + usize::from(index.min(kind.in_set() - 1))));
        }
    }
    numbers.resize(numbers.len().max(38), 0);
    let stride = match inputs {
        Inputs::Kp | Inputs::Ka2 => 0,
        Inputs::HalfKp => 1548,
        Inputs::HalfKa2 | Inputs::HalfKaHm2 => 1629,
    };
    let first_row = stride * seen(king(position, viewer));
    numbers.into_iter().chain(kings).map(|number| first_row + number).collect()
}
