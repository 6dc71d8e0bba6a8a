//! The scores of one kind's drops, in loops without branches that the compiler turns into vector
//! instructions.

use shogi_core::{Bitboard, Square};

use super::{history::ROW, tactics::Prospects};
use crate::parameters as tuned;

const NO_DROP: i16 = i16::MIN;

/// The squares in one word of a bitboard.
const LANES: usize = u16::BITS as usize;

/// For each square on which the kind has yet to be dropped, an eighth of the score.
pub(crate) struct DropScores([i16; ROW]);

impl DropScores {
    /// `eighths` are the histories' part.
    #[inline(always)]
    pub(crate) fn new(mut eighths: [i16; ROW], targets: Bitboard, prospects: Prospects) -> Self {
        let Prospects { checks, dangers, strikes, penalty } = prospects;
        // The histories' limits and the parameters' ranges keep sums within 29,000 of zero.
        add(&mut eighths, checks, tuned::check_order_bonus() / 8);
        add(&mut eighths, strikes, tuned::strike_order_bonus() / 8);
        add(&mut eighths, dangers, -penalty / 8);
        for_each_square(&mut eighths, targets, |eighth, mask| eighth & mask | NO_DROP & !mask);
        Self(eighths)
    }

    /// Takes the best target, and returns it with its score. Of equals it is the last.
    #[inline(always)]
    pub(crate) fn take_best(&mut self) -> Option<(Square, i32)> {
        let mut best = NO_DROP;
        for &eighth in &self.0 {
            best = best.max(eighth);
        }
        let mut place = 0;
        for (index, &eighth) in self.0.iter().enumerate() {
            place = place.max(if eighth == best { index as u16 } else { 0 });
        }
        // With no target, all lanes are equal, and the last lies beyond the board.
        let square = Square::from_index(place.into())?;
        self.0[square.index()] = NO_DROP;
        Some((square, 8 * i32::from(best)))
    }
}

#[inline(always)]
fn add(eighths: &mut [i16; ROW], squares: Bitboard, amount: i32) {
    for_each_square(eighths, squares, |eighth, mask| eighth + (amount as i16 & mask));
}

/// `change` gets each value, and a mask that is all ones if its square is among `squares`.
#[inline(always)]
fn for_each_square(values: &mut [i16; ROW], squares: Bitboard, change: impl Fn(i16, i16) -> i16) {
    let words: [u16; 8] = std::array::from_fn(|word| (squares.bits() >> (LANES * word)) as u16);
    for (values, word) in values.as_chunks_mut::<LANES>().0.iter_mut().zip(words) {
        for (lane, value) in values.iter_mut().enumerate() {
            *value = change(*value, -i16::from(word & 1 << lane != 0));
        }
    }
}

#[cfg(test)]
mod tests {
    use Square::*;

    use super::*;

    #[test]
    fn targets_come_once_each_by_history_and_prospects() {
        let mut eighths = [-5; ROW];
        (eighths[S5e.index()], eighths[S1a.index()]) = (10_000, 20);
        let set = |squares: &[Square]| squares.iter().copied().collect();
        let prospects = Prospects {
            checks: set(&[S5e, S8a]),
            dangers: set(&[S2b]),
            strikes: set(&[S8a, S9i]),
            penalty: 800,
        };
        let mut scores = DropScores::new(eighths, set(&[S1a, S2b, S3c, S8a, S9i]), prospects);
        let [check, strike] =
            [tuned::check_order_bonus(), tuned::strike_order_bonus()].map(|bonus| bonus / 8 * 8);
        let taken: Vec<_> = std::iter::from_fn(|| scores.take_best()).collect();
        let expected =
            [(S8a, check + strike - 40), (S9i, strike - 40), (S1a, 160), (S3c, -40), (S2b, -840)];
        assert_eq!(taken, expected);
    }
}
