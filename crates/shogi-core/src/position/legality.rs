//! Whether one given move is legal, and why not.

use super::Position;
use crate::{Bitboard, HandKind, Move, Movement, Origin, Piece, PieceKind, Square, attacks};

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum IllegalMove {
    #[error("there is no piece on its starting square")]
    NoPiece,
    #[error("the piece is the opponent's")]
    OpponentsPiece,
    #[error("the piece cannot reach that square")]
    Unreachable,
    #[error("the square is occupied")]
    Occupied,
    #[error("the piece cannot promote there")]
    CannotPromote,
    #[error("the piece could never move again")]
    DeadPiece,
    #[error("the piece is not in hand")]
    NotInHand,
    /// Nifu.
    #[error("the file already has a pawn")]
    TwoPawns,
    /// Uchifuzume.
    #[error("a pawn may not be dropped to give mate")]
    PawnDropMate,
    #[error("it leaves the king in check")]
    KingInCheck,
}

#[inline(always)]
fn require(holds: bool, otherwise: IllegalMove) -> Result<(), IllegalMove> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Position {
    /// Whether `mv` is legal. Any move may be asked about.
    #[inline(always)]
    pub fn is_legal(&self, mv: Move) -> bool {
        self.check_move(mv).is_ok()
    }

    /// Checks any move against the rules.
    ///
    /// # Errors
    /// The first rule that it breaks.
    #[inline(always)]
    pub fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        match mv.origin() {
            Origin::Board(from) => self.check_board_move(from, mv.to(), mv.promotes()),
            Origin::Hand(kind) => self.check_drop(kind, mv.to()),
        }
    }

    #[inline(always)]
    fn check_board_move(
        &self,
        from: Square,
        to: Square,
        promotes: bool,
    ) -> Result<(), IllegalMove> {
        let (us, occupied) = (self.side_to_move, self.occupied());
        let piece = self.board[from].ok_or(IllegalMove::NoPiece)?;
        require(piece.color() == us, IllegalMove::OpponentsPiece)?;
        require(attacks::of(piece, from, occupied).contains(to), IllegalMove::Unreachable)?;
        require(!self.occupied_by(us).contains(to), IllegalMove::Occupied)?;
        if promotes {
            let in_zone =
                Bitboard::promotion_zone(us).intersects(Bitboard::of(from) | Bitboard::of(to));
            require(in_zone && piece.promoted().is_some(), IllegalMove::CannotPromote)?;
        } else {
            require(
                !Bitboard::dead_squares(us, piece.kind()).contains(to),
                IllegalMove::DeadPiece,
            )?;
        }
        let safe = if piece.kind() == PieceKind::King {
            self.attackers(!us, to, occupied - Bitboard::of(from)).is_empty()
        } else {
            (self.check_answers() & self.pin_line(us, from)).contains(to)
        };
        require(safe, IllegalMove::KingInCheck)
    }

    #[inline(always)]
    fn check_drop(&self, kind: HandKind, to: Square) -> Result<(), IllegalMove> {
        let us = self.side_to_move;
        require(self.hand(us).has(kind), IllegalMove::NotInHand)?;
        require(self.board[to].is_none(), IllegalMove::Occupied)?;
        require(!Bitboard::dead_squares(us, kind.on_board()).contains(to), IllegalMove::DeadPiece)?;
        if kind == HandKind::Pawn {
            require(self.files_without_pawn().contains(to), IllegalMove::TwoPawns)?;
            require(self.pawn_drop_mate(Bitboard::of(to)).is_empty(), IllegalMove::PawnDropMate)?;
        }
        require(self.check_answers().contains(to), IllegalMove::KingInCheck)
    }

    /// The files on which the side to move has no unpromoted pawn.
    #[inline(always)]
    pub(crate) fn files_without_pawn(&self) -> Bitboard {
        (self.moving_as(Movement::Pawn) & self.occupied_by(self.side_to_move)).open_files()
    }

    /// The square among the empty `candidates` on which a dropped pawn would mate, if any.
    #[inline(always)]
    pub(crate) fn pawn_drop_mate(&self, candidates: Bitboard) -> Bitboard {
        let them = !self.side_to_move;
        let Some(king) = self.king(them) else { return Bitboard::EMPTY };
        let in_front = attacks::steps(Piece::new(them, PieceKind::Pawn), king) & candidates;
        match in_front.first() {
            Some(to) if self.dropped_pawn_mates(king, to) => in_front,
            _ => Bitboard::EMPTY,
        }
    }

    #[inline]
    fn dropped_pawn_mates(&self, king: Square, to: Square) -> bool {
        let us = self.side_to_move;
        if self.attackers(us, to, self.occupied()).is_empty() {
            return false;
        }
        let mut defenders = self.attackers(!us, to, self.occupied()) - Bitboard::of(king);
        if defenders.any(|from| self.pin_line(!us, from).contains(to)) {
            return false;
        }
        // The pawn can open a flight square by blocking its own side's slider, as P*2b does in
        // 6nk1/6l1p/7G1/9/4B4/9/9/9/K8 b P.
        let covered = self.coverage_around(us, king, self.occupied() | Bitboard::of(to)).once;
        (attacks::king(king) - self.occupied_by(!us) - covered).is_empty()
    }
}
