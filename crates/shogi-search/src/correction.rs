//! Correction history: how far searches have lately differed from the evaluation in positions
//! that share some feature. The evaluation is moved by that much before the search relies on it.

use std::collections::TryReserveError;

use shogi_core::{Bitboard, Color, Movement, Position, Square};

use crate::{
    memory,
    ordering::history::{Context, HistoryScore},
    parameters as tuned,
};

const FEATURES: usize = 4;
const INDEX_BITS: u32 = 13;
const LIMIT: i32 = 1024;

/// Where a position's features are tallied.
#[derive(Clone, Copy)]
pub(crate) struct Features([u16; FEATURES]);

impl Features {
    /// The castles (kings, golds and silvers), the major pieces, the kings with the hands, and the
    /// last two moves.
    #[inline(always)]
    pub(crate) fn of(position: &Position, last_moves: [Context; 2]) -> Self {
        let black = position.occupied_by(Color::Black);
        let fold = |squares: Bitboard| squares.bits() as u64 ^ (squares.bits() >> 64) as u64;
        let hash = |squares: Bitboard| mix(fold(squares)) ^ fold(squares & black);
        let king = |color| position.king(color).map_or(Square::COUNT, Square::index) as u64;
        let kings = mix(king(Color::White) << 8 | king(Color::Black));
        let generals = position.moving_as(Movement::Gold) | position.moving_as(Movement::Silver);
        let majors = position.moving_as(Movement::Rook) | position.moving_as(Movement::Bishop);
        let index =
            |hash: u64| (mix(hash) >> (64 - INDEX_BITS)) as u16 ^ position.side_to_move() as u16;
        Self([
            index(hash(generals) ^ kings),
            index(hash(majors)),
            index(position.key().hands() ^ kings),
            index((last_moves[0].index() << 16 | last_moves[1].index()) as u64),
        ])
    }
}

/// Every bit has a say in the high ones.
#[inline(always)]
fn mix(bits: u64) -> u64 {
    bits.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// One thread's correction history.
pub(crate) struct Corrections(Box<[[HistoryScore<LIMIT>; FEATURES]; 1 << INDEX_BITS]>);

impl Corrections {
    pub(crate) fn new() -> Result<Self, TryReserveError> {
        memory::allocate_array(Default::default).map(Self)
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill_with(Default::default);
    }

    /// What to add to the evaluation.
    #[inline(always)]
    pub(crate) fn get(&self, Features(indices): Features) -> i32 {
        let tally = |feature: usize| self.0[usize::from(indices[feature])][feature].get();
        (tally(0) + tally(1) + tally(2) + tally(3)) * tuned::correction_weight() / 1024
    }

    /// Notes that a search to `depth` came out `error` above the corrected evaluation.
    #[inline(always)]
    pub(crate) fn learn(&mut self, Features(indices): Features, error: i32, depth: i32) {
        let bonus = (error * depth * tuned::correction_rate() / 256).clamp(-LIMIT / 4, LIMIT / 4);
        for (feature, index) in indices.into_iter().enumerate() {
            self.0[usize::from(index)][feature].add(bonus);
        }
    }
}
