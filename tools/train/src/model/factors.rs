//! Weights that similar inputs share while they are trained.
//!
//! A promoted lance is seldom seen on 4f, but it is worth about what a promoted lance is anywhere,
//! and it works there as a gold does. So an input's weights are the sum of a row of its own and of
//! some shared rows, its factors. Only the sums reach the network's file.

use std::{collections::HashMap, sync::LazyLock};

use shogi_core::{Color, Piece, PieceKind, Square};
use shogi_eval::native::{Aspect, Digit, Input, Threat};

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
    /// Any threat of one aspect against one side, in one view, whose digit number `place` has this
    /// `value` or, if it is a count, at least this.
    Digit { view: usize, against_mover: bool, aspect: Aspect, place: usize, value: u16 },
}

/// The rows of a slice. First come one for each input, the output weights of each view, and the
/// inputs' factors. A slice that sees threats goes on with two for each, one for each view, and
/// their factors.
pub(super) struct Layout {
    /// For each row, the rows of its factors.
    pub(super) factors: Vec<Vec<usize>>,
    pub(super) first_threat: usize,
}

pub(super) const FIRST_OUTPUT: usize = Input::COUNT;
pub(super) const FIRST_FACTOR: usize = FIRST_OUTPUT + 2;

pub(super) static LAYOUT: LazyLock<Layout> = LazyLock::new(|| {
    let mut factors = section(0, Input::all().map(input_factors).chain([Vec::new(), Vec::new()]));
    let first_threat = factors.len();
    let threats = Threat::all().flat_map(|threat| [0, 1].map(|view| threat_factors(&threat, view)));
    factors.extend(section(first_threat, threats));
    Layout { factors, first_threat }
});

/// Rows from `start` on that have these factors, followed by a row for each factor.
fn section(start: usize, rows: impl Iterator<Item = Vec<Factor>>) -> Vec<Vec<usize>> {
    let rows: Vec<_> = rows.collect();
    let mut numbers = HashMap::new();
    let mut row_of = |&factor: &Factor| {
        let next = start + rows.len() + numbers.len();
        *numbers.entry(factor).or_insert(next)
    };
    let mut section: Vec<Vec<_>> =
        rows.iter().map(|factors| factors.iter().map(&mut row_of).collect()).collect();
    section.resize(rows.len() + numbers.len(), Vec::new());
    section
}

fn threat_factors(threat: &Threat, view: usize) -> Vec<Factor> {
    let &Threat { against_mover, aspect, .. } = threat;
    let of_digit = |(place, &(digit, value)): (usize, &(Digit, u16))| {
        let values = if let Digit::Count(_) = digit { 1..=value } else { value..=value };
        values.map(move |value| Factor::Digit { view, against_mover, aspect, place, value })
    };
    threat.digits.iter().enumerate().flat_map(of_digit).collect()
}

fn input_factors(input: Input) -> Vec<Factor> {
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
