//! The feature sets of YaneuraOu's networks, all made from its piece numbers ("BonaPiece").

use std::fmt;

use shogi_core::{HandKind, PieceKind, Square};

use crate::transformer::features::{FeatureSet, Frame, Owner};

/// The piece numbers below the kings'.
pub(super) const PIECE_NUMBERS: usize = 1548;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inputs {
    /// All pieces, wherever the kings are.
    Kp,
    /// The pieces but the kings, for each square of the own king.
    HalfKp,
    /// As K-P, but a king has two rows: one shared by both kings, and one of its own.
    Ka2,
    /// As HalfKP, with rows that both kings share.
    HalfKa2,
    /// The same, mirrored so that the own king is on files 1 to 5.
    HalfKaHm2,
}

impl Inputs {
    /// The rows in a file.
    pub(super) const fn rows(self) -> usize {
        match self {
            Self::Kp => PIECE_NUMBERS + 2 * Square::COUNT,
            Self::HalfKp => Square::COUNT * PIECE_NUMBERS,
            Self::Ka2 => PIECE_NUMBERS + 3 * Square::COUNT,
            Self::HalfKa2 => Square::COUNT * (PIECE_NUMBERS + Square::COUNT),
            Self::HalfKaHm2 => 45 * (PIECE_NUMBERS + Square::COUNT),
        }
    }

    /// The numbering of the rows. For `ka2` it is K-P's, since each king's two rows are added
    /// together on loading.
    pub(super) fn features(self) -> FeatureSet {
        let board = |owner, kind| {
            let enemy = if owner == Owner::Enemy { Square::COUNT as u16 } else { 0 };
            match (kind, self) {
                (PieceKind::King, Self::HalfKp) => None,
                (PieceKind::King, Self::HalfKa2 | Self::HalfKaHm2) => Some(PIECE_NUMBERS as u16),
                _ => Some(own_board_number(kind) + enemy),
            }
        };
        FeatureSet::new(board, hand_number, Some(0), |king| self.frame(king))
    }

    fn frame(self, king: Square) -> Frame {
        let mirrored = self == Self::HalfKaHm2 && king.file() > 5;
        let king = if mirrored { king.mirrored() } else { king };
        let rows_for_each_square = match self {
            Self::Kp | Self::Ka2 => 0,
            Self::HalfKp => PIECE_NUMBERS,
            Self::HalfKa2 | Self::HalfKaHm2 => PIECE_NUMBERS + Square::COUNT,
        };
        Frame { first_row: (king.index() * rows_for_each_square) as u32, mirrored }
    }
}

impl fmt::Display for Inputs {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Kp => "K-P",
            Self::HalfKp => "HalfKP",
            Self::Ka2 => "ka2",
            Self::HalfKa2 => "halfka2",
            Self::HalfKaHm2 => "halfkahm2",
        })
    }
}

/// After 90 numbers for the hands, each kind has 81 for its owner and 81 for the enemy.
fn own_board_number(kind: PieceKind) -> u16 {
    use PieceKind::*;
    let place = match kind {
        Pawn => 0,
        Lance => 1,
        Knight => 2,
        Silver => 3,
        Gold | PromotedPawn | PromotedLance | PromotedKnight | PromotedSilver => 4,
        Bishop => 5,
        Horse => 6,
        Rook => 7,
        Dragon => 8,
        King => 9,
    };
    90 + place * 2 * Square::COUNT as u16
}

/// Each kind has, for its owner and then for the enemy, a spare number and one for each piece.
fn hand_number(owner: Owner, kind: HandKind) -> u16 {
    use HandKind::*;
    let numbers = |kind: HandKind| u16::from(kind.in_set()) + 1;
    let order = [Pawn, Lance, Knight, Silver, Gold, Bishop, Rook];
    let earlier: u16 = order.into_iter().take_while(|&other| other != kind).map(numbers).sum();
    2 * earlier + if owner == Owner::Enemy { numbers(kind) } else { 0 } + 1
}
