//! Weights that similar inputs share while they are trained.
//!
//! A promoted lance is seldom seen on 4f, but it is worth about what a promoted lance is anywhere,
//! and it works there as a gold does. So an input's weights are the sum of a row of its own and of
//! some shared rows, its factors. Only the sums reach the network's file.

use std::{collections::HashMap, sync::LazyLock};

use shogi_core::{Color, Piece, PieceKind, Square};
use shogi_eval::native::Input;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Factor {
    /// The piece, wherever it stands.
    Piece(Piece),
    /// The piece anywhere on a rank.
    Rank(Piece, u8),
    /// Any piece that moves as a gold, on a square.
    Gold(Color, Square),
    /// A piece to the left or the right of the king, with all that move as a gold taken as one.
    Beside { piece: Piece, files: u8, ranks: i8 },
    /// Any piece of one side at some place near the king.
    Occupied { color: Color, files: u8, ranks: i8 },
    /// A piece in hand, however many there are.
    Held(Piece),
}

/// Which shared rows each input uses.
pub(super) struct Factors {
    /// For each input, the numbers of its factors.
    pub(super) of_input: Vec<Vec<usize>>,
    pub(super) count: usize,
}

pub(super) static FACTORS: LazyLock<Factors> = LazyLock::new(|| {
    let mut numbers = HashMap::new();
    let mut number = |factor| {
        let next = numbers.len();
        *numbers.entry(factor).or_insert(next)
    };
    let of_input =
        Input::all().map(|input| factors(input).into_iter().map(&mut number).collect()).collect();
    Factors { of_input, count: numbers.len() }
});

fn factors(input: Input) -> Vec<Factor> {
    match input {
        Input::Placed { piece, square } => {
            let mut factors = vec![Factor::Piece(piece), Factor::Rank(piece, square.rank())];
            if by_movement(piece).kind() == PieceKind::Gold {
                factors.push(Factor::Gold(piece.color(), square));
            }
            factors
        }
        Input::Near { piece, files, ranks } => vec![
            Factor::Beside { piece: by_movement(piece), files: files.unsigned_abs(), ranks },
            Factor::Occupied { color: piece.color(), files: files.unsigned_abs(), ranks },
        ],
        Input::Held { color, kind, .. } => vec![Factor::Held(Piece::new(color, kind.on_board()))],
        _ => Vec::new(),
    }
}

/// A gold for any piece that moves as one, and otherwise `piece`.
fn by_movement(piece: Piece) -> Piece {
    use PieceKind::*;
    match piece.kind() {
        PromotedPawn | PromotedLance | PromotedKnight | PromotedSilver => {
            Piece::new(piece.color(), Gold)
        }
        _ => piece,
    }
}
