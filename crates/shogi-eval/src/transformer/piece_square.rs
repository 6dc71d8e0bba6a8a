//! Where pieces are and go, numbered so that a move is decoded once for both players.

use shogi_core::{Change, Color, HandKind, Origin, Piece, PieceKind, Square};

/// A piece on a square or in a hand, as a number that is the same for every feature set and viewer.
#[derive(Clone, Copy)]
pub(crate) struct PieceSquare(usize);

impl PieceSquare {
    /// Each piece has the squares, and after them a number for holding one, two and so on.
    /// Rounding up to a power of two makes the remainder below cheap.
    const PER_PIECE: usize = 128;
    pub(crate) const COUNT: usize = Piece::COUNT * Self::PER_PIECE;

    #[inline(always)]
    fn new(piece: Piece, place: usize) -> Self {
        // The remainder changes nothing, but it spares every look-up a bounds check.
        Self(piece.index() * Self::PER_PIECE + place % Self::PER_PIECE)
    }

    #[inline(always)]
    pub(crate) fn on_board(piece: Piece, square: Square) -> Self {
        Self::new(piece, square.index())
    }

    /// For holding at least `count`, which is not zero, of an unpromoted `kind`.
    #[inline(always)]
    pub(crate) fn in_hand(holder: Color, kind: PieceKind, count: u8) -> Self {
        Self::new(Piece::new(holder, kind), Square::COUNT - 1 + usize::from(count))
    }

    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0
    }
}

const _: () = assert!(Square::COUNT + HandKind::Pawn.limit() as usize <= PieceSquare::PER_PIECE);

/// A piece's way from one [`PieceSquare`] to another.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    pub(crate) from: PieceSquare,
    pub(crate) to: PieceSquare,
}

impl Transfer {
    /// That of the piece that moves.
    #[inline(always)]
    pub(crate) fn of_mover(Change { mv, lifted, placed, held, .. }: Change) -> Self {
        let from = match mv.origin() {
            Origin::Board(from) => PieceSquare::on_board(lifted, from),
            Origin::Hand(_) => PieceSquare::in_hand(lifted.color(), lifted.kind(), held),
        };
        Self { from, to: PieceSquare::on_board(placed, mv.to()) }
    }

    /// That of the piece that is captured.
    #[inline(always)]
    pub(crate) fn of_victim(Change { mv, captured, held, .. }: Change) -> Option<Self> {
        let victim = captured?;
        let to = PieceSquare::in_hand(!victim.color(), victim.kind().unpromoted(), held);
        Some(Self { from: PieceSquare::on_board(victim, mv.to()), to })
    }
}
