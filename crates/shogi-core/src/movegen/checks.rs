//! Moves that give check.

use super::{MoveClasses, MoveList, MoveSink};
use crate::{
    Bitboard, Color, HandKind, Move, Movement, Origin, Piece, PieceKind, Position, Square, attacks,
};

/// Where the side to move would give check, worked out once for testing many moves.
#[derive(Clone, Debug, Default)]
pub struct CheckSquares {
    direct: [Bitboard; PieceKind::COUNT],
    /// The pieces that uncover a check by leaving their line.
    discoverers: Bitboard,
    king: Option<Square>,
}

impl CheckSquares {
    /// The check squares of the side to move in `position`.
    #[inline(always)]
    pub fn new(position: &Position) -> Self {
        let them = !position.side_to_move();
        let Some(king) = position.king(them) else { return Self::default() };
        let steps = |kind| attacks::steps(Piece::new(them, kind), king);
        let (gold, ring) = (steps(PieceKind::Gold), attacks::king(king));
        let bishop = attacks::bishop(king, position.occupied());
        let rook = attacks::rook(king, position.occupied());
        let mut direct = [gold; PieceKind::COUNT];
        direct[PieceKind::Pawn] = steps(PieceKind::Pawn);
        direct[PieceKind::Lance] = rook & attacks::lance_ray(them, king);
        direct[PieceKind::Knight] = steps(PieceKind::Knight);
        direct[PieceKind::Silver] = steps(PieceKind::Silver);
        direct[PieceKind::Bishop] = bishop;
        direct[PieceKind::Rook] = rook;
        direct[PieceKind::King] = Bitboard::EMPTY;
        direct[PieceKind::Horse] = bishop | ring;
        direct[PieceKind::Dragon] = rook | ring;
        Self { direct, discoverers: position.shields(them), king: Some(king) }
    }

    /// The squares from which a piece of `kind` attacks the enemy king.
    #[inline(always)]
    pub fn direct(&self, kind: PieceKind) -> Bitboard {
        self.direct[kind]
    }

    /// The squares on which a piece that leaves `from` and lands as `kind` gives check, by itself
    /// or by discovery.
    #[doc(hidden)]
    #[inline(always)]
    pub fn after_leaving(&self, from: Square, kind: PieceKind) -> Bitboard {
        match self.king {
            Some(king) if self.discoverers.contains(from) => {
                self.direct[kind] | !attacks::ray_through(king, from)
            }
            _ => self.direct[kind],
        }
    }
}

/// Passes on only the moves that give check.
struct ChecksOnly<'a, S> {
    squares: CheckSquares,
    sink: &'a mut S,
}

impl<S: MoveSink> MoveSink for ChecksOnly<'_, S> {
    #[inline(always)]
    fn board_moves(&mut self, piece: Piece, from: Square, targets: Bitboard, promotes: bool) {
        let checking = self.squares.after_leaving(from, piece.promoted_if(promotes).kind());
        self.sink.board_moves(piece, from, targets & checking, promotes);
    }

    #[inline(always)]
    fn drops(&mut self, color: Color, kind: HandKind, targets: Bitboard) {
        self.sink.drops(color, kind, targets & self.squares.direct(kind.on_board()));
    }
}

impl Position {
    /// Every legal move that gives check.
    pub fn checks(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.generate_checks(MoveClasses::all(), &mut moves);
        moves
    }

    /// Gives `sink` the legal moves of the given classes that give check.
    #[inline(always)]
    pub fn generate_checks(&self, classes: MoveClasses, sink: &mut impl MoveSink) {
        let us = self.side_to_move();
        let Some(king) = self.king(!us) else { return };
        // Any other piece would have to land beside the king, and is too far away.
        let near = attacks::near_attackers(king);
        let movers = near.steppers
            | self.shields(!us)
            | (near.lances & self.moving_as(Movement::Lance))
            | self.moving_as(Movement::Knight)
            | self.moving_as(Movement::Bishop)
            | self.moving_as(Movement::Rook);
        let sink = &mut ChecksOnly { squares: CheckSquares::new(self), sink };
        self.generate_for(us, movers & self.occupied_by(us), classes, sink);
    }

    /// Whether `mv`, which must be legal, gives check.
    #[inline(always)]
    pub fn gives_check(&self, mv: Move) -> bool {
        let them = !self.side_to_move();
        let Some(king) = self.king(them) else { return false };
        let (to, placed) = (mv.to(), self.moved_piece(mv).promoted_if(mv.promotes()));
        // Looking from the king, which seldom moves, reads what is already in the cache.
        let is_aimed = attacks::on_empty_board(Piece::new(them, placed.kind()), king).contains(to);
        if !is_aimed && !self.shields(them).intersects(self.occupied_by(!them)) {
            return false;
        }
        let (vacated, discovers) = match mv.origin() {
            Origin::Board(from) => (Bitboard::of(from), !self.pin_line(them, from).contains(to)),
            Origin::Hand(_) => (Bitboard::EMPTY, false),
        };
        discovers || (is_aimed && !attacks::between(king, to).intersects(self.occupied() - vacated))
    }
}
