//! The scores of one kind's drops, in loops without branches that the compiler turns into vector
//! instructions.

use shogi_core::{Bitboard, Square};

use super::{
    focus::Focus,
    history::{ContextScore, QuietScore, weighed},
    lanes::{LANES, ROW, Spreader, Words},
    tactics::Prospects,
};
use crate::parameters as tuned;

const NO_DROP: i16 = i16::MIN;

/// For each square on which the kind has yet to be dropped, an eighth of the score.
pub(crate) struct DropScores([i16; ROW]);

/// One kind's rows of the histories.
pub(crate) struct DropHistories<'a> {
    pub(crate) quiet: &'a [QuietScore; ROW],
    pub(crate) contextual: [&'a [ContextScore; ROW]; 4],
}

impl DropHistories<'_> {
    #[inline(always)]
    fn eighth(&self, square: usize) -> i16 {
        let [a, b, c, d] = self.contextual;
        weighed(self.quiet[square], [a[square], b[square], c[square], d[square]])
    }
}

impl DropScores {
    #[inline(always)]
    pub(super) fn new(
        histories: DropHistories,
        focus: &Focus,
        targets: Bitboard,
        prospects: Prospects,
    ) -> Self {
        let Prospects { checks, dangers, strikes, penalty } = prospects;
        let check_bonus = (tuned::check_order_bonus() / 8) as i16;
        let strike_bonus = (tuned::strike_order_bonus() / 8) as i16;
        let penalty = (penalty / 8) as i16;

        let (targets, checks) = (&Words::of(targets), &Words::of(checks));
        let (dangers, strikes) = (&Words::of(dangers), &Words::of(strikes));
        let (mut eighths, spreader) = ([0; ROW], Spreader::new());
        for word in 0..ROW / LANES {
            let spread = |squares| spreader.spread(squares, word);
            let (targets, checks) = (spread(targets), spread(checks));
            let (dangers, strikes) = (spread(dangers), spread(strikes));
            for lane in 0..LANES {
                let square = LANES * word + lane;
                // The histories' limits and the parameters' ranges keep sums within 30,000 of zero.
                let eighth = histories.eighth(square)
                    + focus.0[square]
                    + (check_bonus & checks[lane])
                    + (strike_bonus & strikes[lane])
                    - (penalty & dangers[lane]);
                eighths[square] = eighth & targets[lane] | NO_DROP & !targets[lane];
            }
        }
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

#[cfg(test)]
mod tests {
    use Square::*;

    use super::*;

    #[test]
    fn targets_come_once_each_by_history_and_prospects() {
        let mut quiet = [QuietScore::default(); ROW];
        let mut in_context = [ContextScore::default(); ROW];
        in_context.iter_mut().for_each(|score| score.add(-16));
        quiet[S5e.index()].add(8000);
        quiet[S1a.index()].add(96);
        let histories = DropHistories { quiet: &quiet, contextual: [&in_context; 4] };
        let set = |squares: &[Square]| squares.iter().copied().collect();
        let prospects = Prospects {
            checks: set(&[S5e, S8a]),
            dangers: set(&[S2b]),
            strikes: set(&[S8a, S9i]),
            penalty: 800,
        };
        let mut focus = Focus::NONE;
        focus.0[S3c.index()] = 2;
        let mut scores =
            DropScores::new(histories, &focus, set(&[S1a, S2b, S3c, S8a, S9i]), prospects);
        let [check, strike] =
            [tuned::check_order_bonus(), tuned::strike_order_bonus()].map(|bonus| bonus / 8 * 8);
        let taken: Vec<_> = std::iter::from_fn(|| scores.take_best()).collect();
        let expected =
            [(S8a, check + strike - 48), (S9i, strike - 48), (S1a, 144), (S3c, -32), (S2b, -848)];
        assert_eq!(taken, expected);
    }
}
