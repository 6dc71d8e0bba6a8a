//! Finding one kind's best drop, in loops without branches that the compiler turns into vector
//! instructions.

use shogi_core::{Bitboard, Square};

use super::history::ROW;
use crate::parameters as tuned;

const NO_DROP: i16 = i16::MIN;

/// A byte of a bitboard as eight lanes, each all ones or all zeros.
static MASKS: [[i16; 8]; 256] = {
    let (mut masks, mut index) = ([[0; 8]; 256], 0);
    while index < 256 * 8 {
        masks[index / 8][index % 8] = -(((index / 8) >> (index % 8) & 1) as i16);
        index += 1;
    }
    masks
};

/// The squares on which one kind has yet to be dropped, and those on which it would check.
#[derive(Clone, Copy, Default)]
pub(crate) struct DropTargets {
    pub(crate) targets: Bitboard,
    pub(crate) checks: Bitboard,
}

impl DropTargets {
    /// The best target and its score, given an eighth of each square's. Of equals it is the last.
    #[inline(always)]
    pub(crate) fn best(self, mut eighths: [i16; ROW]) -> Option<(Square, i32)> {
        let check_bonus = (tuned::check_order_bonus() / 8) as i16;
        let (targets, checks) = (lanes(self.targets), lanes(self.checks));
        for square in 0..ROW {
            // The histories' limits and the largest bonus keep this within 23,000 of zero.
            let eighth = eighths[square] + (check_bonus & checks[square]);
            eighths[square] = eighth & targets[square] | NO_DROP & !targets[square];
        }
        let mut best = NO_DROP;
        for &eighth in &eighths {
            best = best.max(eighth);
        }
        let mut square = 0;
        for (index, &eighth) in eighths.iter().enumerate() {
            square = square.max(if eighth == best { index as u16 } else { 0 });
        }
        // With no target, all lanes are equal, and the last lies beyond the board.
        Some((Square::from_index(square.into())?, 8 * i32::from(best)))
    }
}

/// A lane for each square: all ones if it is among `squares`.
#[inline(always)]
fn lanes(squares: Bitboard) -> [i16; ROW] {
    let mut lanes = [0; ROW];
    for (lanes, byte) in lanes.as_chunks_mut().0.iter_mut().zip(squares.bits().to_le_bytes()) {
        *lanes = MASKS[usize::from(byte)];
    }
    lanes
}

#[cfg(test)]
mod tests {
    use Square::*;

    use super::*;

    #[test]
    fn only_targets_count_and_a_check_earns_its_bonus() {
        let mut eighths = [-5; ROW];
        (eighths[S5e.index()], eighths[S1a.index()]) = (10_000, 20);
        let best = |targets: &[Square], checks: &[Square]| {
            let [targets, checks] = [targets, checks].map(|set| set.iter().copied().collect());
            DropTargets { targets, checks }.best(eighths)
        };
        assert_eq!(best(&[], &[S5e]), None);
        assert_eq!(best(&[S1a, S9i], &[S5e]), Some((S1a, 160)));
        assert_eq!(best(&[S2b, S9i], &[]), Some((S9i, -40)));
        let bonus = tuned::check_order_bonus() / 8 * 8;
        assert_eq!(best(&[S1b, S8a], &[S8a]), Some((S8a, bonus - 40)));
    }
}
