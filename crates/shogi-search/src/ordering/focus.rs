//! Where the fight is. The best quiet move tends to land near the enemy king or the last moves,
//! whatever its piece, and seldom where two enemy pieces bear.

use shogi_core::{Bitboard, Square};

use super::{
    history::{Context, Contexts},
    lanes::{LANES, ROW, Spreader, Words},
};
use crate::parameters as tuned;

/// From each square, the steps by which every other is nearer than four. The last row is for no square.
static NEARNESS: [[u8; ROW]; Square::COUNT + 1] = {
    let (mut nearness, mut pair) = ([[0; ROW]; Square::COUNT + 1], 0);
    while pair < Square::COUNT * Square::COUNT {
        let (from, to) = (pair / Square::COUNT, pair % Square::COUNT);
        nearness[from][to] = 4_u8.saturating_sub(Square::ALL[from].distance(Square::ALL[to]));
        pair += 1;
    }
    nearness
};

/// For each square, an eighth of what a quiet move earns by landing there.
pub(super) struct Focus(pub(super) [i16; ROW]);

impl Focus {
    pub(super) const NONE: Self = Self([0; ROW]);

    #[inline(always)]
    pub(super) fn of(contexts: &Contexts, crossfire: Bitboard) -> Self {
        let near =
            |context: Context| &NEARNESS[context.square().map_or(Square::COUNT, Square::index)];
        let (king, last, ours) = (near(contexts[0]), near(contexts[1]), near(contexts[2]));
        let eighth = |amount: i32| (amount / 8) as i16;
        let (near_king, near_last, near_ours) = (
            eighth(tuned::near_king_order_bonus()),
            eighth(tuned::near_last_move_order_bonus()),
            eighth(tuned::near_our_last_move_order_bonus()),
        );
        let penalty = eighth(tuned::crossfire_order_penalty());

        let crossfire = &Words::of(crossfire);
        let (mut eighths, spreader) = ([0; ROW], Spreader::new());
        for word in 0..ROW / LANES {
            for (lane, in_crossfire) in spreader.spread(crossfire, word).into_iter().enumerate() {
                let square = LANES * word + lane;
                eighths[square] = near_king * i16::from(king[square])
                    + near_last * i16::from(last[square])
                    + near_ours * i16::from(ours[square])
                    - (penalty & in_crossfire);
            }
        }
        Self(eighths)
    }

    #[inline(always)]
    pub(super) fn on(&self, square: Square) -> i32 {
        8 * i32::from(self.0[square.index()])
    }
}

#[cfg(test)]
mod tests {
    use Square::*;

    use super::*;

    #[test]
    fn a_square_earns_more_with_each_step_towards_the_king_and_less_in_a_crossfire() {
        let contexts = [Context::facing(Some(S5a)), Context::NONE, Context::NONE, Context::NONE];
        let focus = Focus::of(&contexts, Bitboard::of(S9i));
        let step = tuned::near_king_order_bonus() / 8 * 8;
        assert_eq!(
            [S4b, S7b, S5d, S5e, S1a].map(|to| focus.on(to)),
            [3 * step, 2 * step, step, 0, 0]
        );
        assert_eq!(focus.on(S9i), -tuned::crossfire_order_penalty() / 8 * 8);
    }
}
