//! Counting the leaves of the move tree, to test and time move generation.

use crate::{
    MoveClasses, MoveList, Position,
    cpu::{Cpu, CpuLevel},
    dispatch,
};

/// The number of legal move sequences of length `depth`. Repetition does not end a sequence.
///
/// ```
/// use shogi_core::{Position, perft};
///
/// assert_eq!(perft(&Position::start(), 3), 25_470);
/// ```
pub fn perft(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_legal_moves().into(),
        _ => dispatch!(CpuLevel::active(), cpu => count(cpu, position, depth)),
    }
}

/// `depth` is at least two: the last ply is counted without being played.
fn count(cpu: impl Cpu, position: &Position, depth: u8) -> u64 {
    cpu.enter(
        #[inline(always)]
        || {
            let mut moves = MoveList::new();
            position.generate(MoveClasses::all(), &mut moves);
            let mut leaves = 0;
            for &mv in &moves {
                // A copy takes fewer instructions than `unmake`.
                let mut next = position.clone();
                next.make(mv);
                leaves += match depth {
                    2 => next.count_legal_moves().into(),
                    _ => count(cpu, &next, depth - 1),
                };
            }
            leaves
        },
    )
}
