//! A position: what stands where, what is held, and whose turn it is.

mod control;
mod legality;
mod make;
mod setup;
mod threats;

pub use control::{Control, Coverage};
pub use legality::IllegalMove;
pub use make::{Change, Undo};
pub use setup::{Setup, SetupError};

use crate::{Bitboard, Color, Hand, Key, Move, Movement, Origin, Piece, PieceKind, Square};

/// A position that obeys the rules. Either king may be absent, as in mate problems, and there may
/// be more pieces than a set has, up to each kind's [limit](crate::HandKind::limit).
///
/// It is read from and written as SFEN:
///
/// ```
/// use shogi_core::Position;
///
/// let mut position = Position::start();
/// position.play("7g7f".parse()?)?;
/// let sfen = "lnsgkgsnl/1r5b1/ppppppppp/9/9/2P6/PP1PPPPPP/1B5R1/LNSGKGSNL w - 2";
/// assert_eq!(position.to_string(), sfen);
/// assert_eq!(position, sfen.parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(PartialEq, Eq)]
pub struct Position {
    by_color: [Bitboard; Color::COUNT],
    by_movement: [Bitboard; Movement::COUNT],
    derived: Derived,
    board: [Option<Piece>; Square::COUNT],
    hands: [Hand; Color::COUNT],
    kings: [Option<Square>; Color::COUNT],
    side_to_move: Color,
    move_number: u32,
}

/// Field by field, which takes a few vector instructions. The whole would go through `memcpy`.
impl Clone for Position {
    #[inline(always)]
    fn clone(&self) -> Self {
        Self { ..*self }
    }

    #[inline(always)]
    fn clone_from(&mut self, source: &Self) {
        let Self { by_color, by_movement, derived, board, hands, kings, side_to_move, move_number } =
            self;
        (*by_color, *by_movement, *derived) = (source.by_color, source.by_movement, source.derived);
        (*board, *hands, *kings) = (source.board, source.hands, source.kings);
        (*side_to_move, *move_number) = (source.side_to_move, source.move_number);
    }
}

/// Every square for a horse or a dragon, which also step as a king. A branch on the kind would
/// often be mispredicted.
static ALSO_STEPS: [Bitboard; PieceKind::COUNT] = {
    let mut masks = [Bitboard::EMPTY; PieceKind::COUNT];
    masks[PieceKind::Horse.index()] = Bitboard::ALL;
    masks[PieceKind::Dragon.index()] = Bitboard::ALL;
    masks
};

/// What follows from the pieces, and is cheaper to save and restore than to work out again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Derived {
    key: Key,
    checkers: Bitboard,
    /// For each king, the pieces of either side that alone shield it from an enemy slider.
    shields: [Bitboard; Color::COUNT],
}

impl Position {
    /// Whose turn it is.
    #[inline(always)]
    pub fn side_to_move(&self) -> Color {
        self.side_to_move
    }

    /// The number of the next move, counting both sides' moves from 1.
    #[inline(always)]
    pub fn move_number(&self) -> u32 {
        self.move_number
    }

    /// The piece on `square`.
    #[inline(always)]
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.board[square]
    }

    /// What `color` holds.
    #[inline(always)]
    pub fn hand(&self, color: Color) -> Hand {
        self.hands[color]
    }

    /// Where `color`'s king is, if it has one.
    #[inline(always)]
    pub fn king(&self, color: Color) -> Option<Square> {
        self.kings[color]
    }

    /// The squares that hold a piece.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.by_color[Color::Black] | self.by_color[Color::White]
    }

    /// The squares that hold a piece of `color`.
    #[inline(always)]
    pub fn occupied_by(&self, color: Color) -> Bitboard {
        self.by_color[color]
    }

    /// The pieces of both sides that have `movement`.
    #[inline(always)]
    pub fn moving_as(&self, movement: Movement) -> Bitboard {
        self.by_movement[movement]
    }

    /// Every piece on the board with its square, in square order.
    #[inline(always)]
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.pieces_on(self.occupied())
    }

    /// The pieces that stand on `squares`, in square order.
    #[inline(always)]
    pub(crate) fn pieces_on(&self, squares: Bitboard) -> impl Iterator<Item = (Square, Piece)> {
        squares.filter_map(|square| Some((square, self.board[square]?)))
    }

    /// The Zobrist key.
    #[inline(always)]
    pub fn key(&self) -> Key {
        self.derived.key
    }

    /// The pieces that check the side to move.
    #[inline(always)]
    pub fn checkers(&self) -> Bitboard {
        self.derived.checkers
    }

    /// Whether the side to move is in check.
    #[inline(always)]
    pub fn in_check(&self) -> bool {
        !self.derived.checkers.is_empty()
    }

    /// The pieces of either side that alone stand between `color`'s king and an enemy slider.
    /// `color`'s own are pinned, and the opponent's can give a discovered check.
    #[inline(always)]
    pub fn shields(&self, color: Color) -> Bitboard {
        self.derived.shields[color]
    }

    /// The piece that `mv` moves or drops, before any promotion.
    ///
    /// # Panics
    /// If `mv` starts on an empty square.
    #[inline(always)]
    pub fn moved_piece(&self, mv: Move) -> Piece {
        match mv.origin() {
            Origin::Board(from) => self.board[from].expect("a move starts on a piece"),
            Origin::Hand(kind) => Piece::new(self.side_to_move, kind.on_board()),
        }
    }

    /// Whether the two have the same board, hands and side to move, whatever their move numbers.
    pub fn repeats(&self, other: &Self) -> bool {
        self.key() == other.key()
            && self.side_to_move == other.side_to_move
            && self.hands == other.hands
            && self.board == other.board
    }

    /// Adds `piece` on `square` to the bitboards, or takes it off them.
    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        let bit = Bitboard::of(square);
        self.by_color[piece.color()] ^= bit;
        self.by_movement[piece.kind().movement()] ^= bit;
        self.by_movement[Movement::King] ^= bit & ALSO_STEPS[piece.kind()];
    }
}
