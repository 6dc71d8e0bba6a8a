//! Threat inputs: what each side attacks, and what that does to the other's king and pieces.
//!
//! A network could learn these facts from where the pieces stand, but only from billions of
//! positions. A move changes them all over the board, so they are not updated but found afresh for
//! each score. `side` says which squares a side attacks, `king` and `pieces` read the facts off the
//! two sides, and `threat` numbers them.

mod king;
mod list;
mod pieces;
mod side;
mod threat;

use shogi_core::Position;

pub(super) use list::ThreatRow;
use list::ThreatWriter;
pub use list::Threats;
use side::Side;
pub use threat::{Aspect, Digit, Threat};

impl Threats {
    /// The threats against both sides of `position`.
    #[inline(always)]
    pub fn of(position: &Position) -> Self {
        Self::fetching(position, &[])
    }

    /// The same. Their `rows` come from memory while the rest are looked for.
    #[inline(always)]
    pub(super) fn fetching(position: &Position, rows: &[ThreatRow]) -> Self {
        let us = position.side_to_move();
        let sides = [Side::new(position, us), Side::new(position, !us)];
        let mut threats = Self::NONE;
        for index in 0..2 {
            let (defender, attacker) = (&sides[index], &sides[1 - index]);
            let writer = &mut ThreatWriter::new(&mut threats, index == 0, rows);
            king::survey(position, defender, attacker, writer);
            pieces::survey(position, defender, attacker, writer);
        }
        threats
    }
}
