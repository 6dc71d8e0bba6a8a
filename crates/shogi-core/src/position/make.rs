//! Making moves and taking them back.

use super::{Derived, IllegalMove, Position};
use crate::{Bitboard, Key, Move, Origin, Piece, PieceKind, attacks};

/// What a move changed: all that an evaluation needs to update itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change {
    /// The move.
    pub mv: Move,
    /// The piece as it left its square or the hand.
    pub lifted: Piece,
    /// The piece as it landed, after any promotion.
    pub placed: Piece,
    /// The piece that stood on the destination.
    pub captured: Option<Piece>,
    /// How many of the dropped or captured kind the mover holds, counting that piece: so before a
    /// drop and after a capture. Zero for other moves.
    pub held: u8,
}

/// What [`Position::unmake`] needs to take a move back.
#[derive(Clone, Debug)]
pub struct Undo {
    derived: Derived,
    change: Change,
}

impl Undo {
    /// What the move changed.
    #[inline(always)]
    pub fn change(&self) -> Change {
        // Field by field: a wider load could not be forwarded from the stores that `make` just did.
        let Change { mv, lifted, placed, captured, held } = self.change;
        Change { mv, lifted, placed, captured, held }
    }
}

impl Position {
    /// Plays `mv` if it is legal.
    ///
    /// # Errors
    /// The rule that `mv` breaks. The position is then unchanged.
    pub fn play(&mut self, mv: Move) -> Result<Undo, IllegalMove> {
        self.check_move(mv)?;
        Ok(self.make(mv))
    }

    /// The position after a move of a game or a record, which may be [`Move::PASS`].
    ///
    /// # Errors
    /// The rule that `mv` breaks. A side in check cannot pass.
    pub fn after(&self, mv: Move) -> Result<Self, IllegalMove> {
        let mut next = self.clone();
        match mv {
            Move::PASS if self.in_check() => return Err(IllegalMove::KingInCheck),
            Move::PASS => next.pass(),
            _ => _ = next.play(mv)?,
        }
        Ok(next)
    }

    /// Plays `mv`, which must be legal. For a move from outside, use [`Self::play`].
    ///
    /// ```
    /// use shogi_core::Position;
    ///
    /// let mut position = Position::start();
    /// for mv in position.legal_moves() {
    ///     let undo = position.make(mv);
    ///     assert_eq!(position.legal_moves().len(), 30);
    ///     position.unmake(&undo);
    /// }
    /// assert_eq!(position, Position::start());
    /// ```
    ///
    /// # Panics
    /// An illegal move may panic, or leave a position that breaks the rules.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) -> Undo {
        let derived = self.derived;
        let (us, to) = (self.side_to_move, mv.to());
        let mut key = derived.key;
        let lifted = self.moved_piece(mv);
        let placed = lifted.promoted_if(mv.promotes());
        let captured = self.board[to];
        let mut held = 0;

        match mv.origin() {
            Origin::Hand(kind) => {
                held = self.hands[us].count(kind);
                self.hands[us].remove(kind);
                key.remove_from_hand(us, kind);
            }
            Origin::Board(from) => {
                self.board[from] = None;
                self.toggle(lifted, from);
                key.toggle_piece(lifted, from);
                if let Some(victim) = captured {
                    let kind = victim.kind().in_hand().expect("a king is never captured");
                    self.toggle(victim, to);
                    key.toggle_piece(victim, to);
                    self.hands[us].add(kind);
                    key.add_to_hand(us, kind);
                    held = self.hands[us].count(kind);
                }
                if lifted.kind() == PieceKind::King {
                    self.kings[us] = Some(to);
                }
            }
        }
        self.board[to] = Some(placed);
        self.toggle(placed, to);
        key.toggle_piece(placed, to);
        key.toggle_side();
        self.side_to_move = !us;
        self.move_number = self.move_number.wrapping_add(1);

        // Of the pieces that step, only the one that just moved can be giving check.
        let (mut checkers, their_shields) = self.lines_to_king(!us);
        if self.kings[!us].is_some_and(|king| attacks::steps(placed, to).contains(king)) {
            checkers |= Bitboard::of(to);
        }
        self.derived.key = key;
        self.derived.checkers = checkers;
        self.derived.shields[!us] = their_shields;
        self.derived.shields[us] = self.lines_to_king(us).1;

        Undo { derived, change: Change { mv, lifted, placed, captured, held } }
    }

    /// Takes back the last move made, given what [`Self::make`] returned for it.
    #[inline(always)]
    pub fn unmake(&mut self, undo: &Undo) {
        let Change { mv, lifted, placed, captured, .. } = undo.change;
        let (us, to) = (lifted.color(), mv.to());
        self.toggle(placed, to);
        self.board[to] = captured;
        match mv.origin() {
            Origin::Hand(kind) => self.hands[us].add(kind),
            Origin::Board(from) => {
                self.board[from] = Some(lifted);
                self.toggle(lifted, from);
                if let Some(victim) = captured {
                    self.toggle(victim, to);
                    self.hands[us]
                        .remove(victim.kind().in_hand().expect("a king is never captured"));
                }
                if lifted.kind() == PieceKind::King {
                    self.kings[us] = Some(from);
                }
            }
        }
        self.side_to_move = us;
        self.move_number = self.move_number.wrapping_sub(1);
        self.derived = undo.derived;
    }

    /// Gives the turn to the opponent, as a search's null move does; a second call gives it back.
    /// The move number stays as it is.
    ///
    /// # Panics
    /// If the side to move is in check.
    #[inline(always)]
    pub fn pass(&mut self) {
        assert!(!self.in_check(), "a side in check cannot pass");
        self.side_to_move = !self.side_to_move;
        self.derived.key.toggle_side();
    }

    /// The key that the position would have after `mv`, which must be legal.
    #[inline(always)]
    pub fn key_after(&self, mv: Move) -> Key {
        let (us, to) = (self.side_to_move, mv.to());
        let lifted = self.moved_piece(mv);
        let mut key = self.derived.key;
        match mv.origin() {
            Origin::Hand(kind) => key.remove_from_hand(us, kind),
            Origin::Board(from) => {
                key.toggle_piece(lifted, from);
                if let Some(victim) = self.board[to]
                    && let Some(kind) = victim.kind().in_hand()
                {
                    key.toggle_piece(victim, to);
                    key.add_to_hand(us, kind);
                }
            }
        }
        key.toggle_piece(lifted.promoted_if(mv.promotes()), to);
        key.toggle_side();
        key
    }
}
