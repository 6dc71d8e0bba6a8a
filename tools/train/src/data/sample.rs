//! A position to learn from, in the compact form that a few million are shuffled in.

use shogi_core::{Bitboard, Color, Hand, Piece, Position, Square};
use shogi_eval::native::{Input, Threats, View};

/// A position and the win rate that the network should give its side to move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sample {
    occupied: Bitboard,
    /// The pieces on the occupied squares, in square order.
    pieces: [Piece; 40],
    hands: [Hand; Color::COUNT],
    kings: [Option<Square>; Color::COUNT],
    side_to_move: Color,
    pub(crate) threats: Threats,
    pub(crate) target: f32,
}

const _: () = assert!(size_of::<Sample>() == 256);

/// The indices of the inputs that are true in one view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ActiveInputs {
    length: u16,
    /// One longer than any list, for [`Self::push`] to write in.
    indices: [u16; Input::MAX_ACTIVE + 1],
}

impl Sample {
    pub(crate) fn new(position: &Position, target: f32) -> Self {
        let mut pieces = [Piece::BlackPawn; 40];
        for (slot, (_, piece)) in pieces.iter_mut().zip(position.pieces()) {
            *slot = piece;
        }
        Self {
            occupied: position.occupied(),
            pieces,
            hands: Color::ALL.map(|color| position.hand(color)),
            kings: Color::ALL.map(|color| position.king(color)),
            side_to_move: position.side_to_move(),
            threats: Threats::of(position),
            target,
        }
    }

    /// Fills `lists` with the mover's inputs and the opponent's.
    #[inline(always)]
    pub(crate) fn list_inputs(&self, lists: &mut [ActiveInputs; 2]) {
        let colors = [self.side_to_move, !self.side_to_move];
        let views = colors.map(|color| View::new(color, self.kings[color]));
        for list in &mut *lists {
            list.length = 0;
            list.push(Some(Input::BIAS));
        }
        for (square, &piece) in self.occupied.zip(&self.pieces) {
            for (list, view) in lists.iter_mut().zip(views) {
                list.push(Some(view.placed(piece, square)));
                list.push(view.near(piece, square));
            }
        }
        for (list, view) in lists.iter_mut().zip(views) {
            for owner in Color::ALL {
                view.for_each_held(owner, self.hands[owner], |index| list.push(Some(index)));
            }
        }
    }
}

impl ActiveInputs {
    pub(crate) const EMPTY: Self = Self { length: 0, indices: [0; Input::MAX_ACTIVE + 1] };

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[u16] {
        &self.indices[..self.length.into()]
    }

    /// Writes whether or not there is an index, as a branch here could not be predicted.
    #[inline(always)]
    fn push(&mut self, index: Option<usize>) {
        self.indices[usize::from(self.length)] = index.unwrap_or(0) as u16;
        self.length += u16::from(index.is_some());
    }
}
