//! The border between any arrangement of pieces and a position that obeys the rules.

use super::{Derived, Position};
use crate::{Bitboard, Color, Hand, HandKind, Movement, Piece, PieceKind, Square};

/// An unchecked arrangement of pieces, as a board editor or a diagram gives it.
///
/// ```
/// use shogi_core::{Color, HandKind, Piece, Position, Setup, Square};
///
/// let mut setup = Setup::empty();
/// setup.board[Square::S5a] = Some(Piece::WhiteKing);
/// setup.hands[Color::Black][HandKind::Gold] = 2;
/// assert_eq!(Position::try_from(setup)?.to_string(), "4k4/9/9/9/9/9/9/9/9 b 2G 1");
/// # Ok::<(), shogi_core::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// The piece on each square.
    pub board: [Option<Piece>; Square::COUNT],
    /// How many of each kind each side holds.
    pub hands: [[u8; HandKind::COUNT]; Color::COUNT],
    /// Whose turn it is.
    pub side_to_move: Color,
    /// The number of the next move.
    pub move_number: u32,
}

/// Why an arrangement of pieces is not a possible position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum SetupError {
    #[error("there are more {}s than the limit of {}", .0.on_board(), .0.limit())]
    TooMany(HandKind),
    #[error("{0} has more than one king")]
    SeveralKings(Color),
    #[error("{color} has two pawns on file {file}")]
    TwoPawns { color: Color, file: u8 },
    #[error("the {} on {square} could never move", .piece.kind())]
    DeadPiece { piece: Piece, square: Square },
    #[error("{0} is in check but is not to move")]
    KingCapturable(Color),
}

impl Setup {
    /// An empty board and empty hands, with Black to make move 1.
    pub fn empty() -> Self {
        Self {
            board: [None; Square::COUNT],
            hands: [[0; HandKind::COUNT]; Color::COUNT],
            side_to_move: Color::Black,
            move_number: 1,
        }
    }

    /// How many pieces of `kind` are on the board, promoted or not, and in both hands.
    pub fn count(&self, kind: HandKind) -> usize {
        let of_kind = |piece: &&Piece| piece.kind().in_hand() == Some(kind);
        let held: usize = self.hands.iter().map(|hand| usize::from(hand[kind])).sum();
        self.board.iter().flatten().filter(of_kind).count() + held
    }
}

impl Position {
    /// The pieces of this position, to be edited.
    pub fn setup(&self) -> Setup {
        Setup {
            board: self.board,
            hands: self.hands.map(|hand| HandKind::ALL.map(|kind| hand.count(kind))),
            side_to_move: self.side_to_move,
            move_number: self.move_number,
        }
    }

    /// Whether there are more pieces of some kind than a set has, which some formats cannot hold.
    pub fn has_extra_pieces(&self) -> bool {
        let setup = self.setup();
        HandKind::ALL.into_iter().any(|kind| setup.count(kind) > usize::from(kind.in_set()))
    }

    /// The position with the board turned half a turn and the players exchanged.
    #[must_use]
    pub fn rotated(&self) -> Self {
        let mut setup = self.setup();
        setup.board.reverse();
        for piece in setup.board.iter_mut().flatten() {
            *piece = Piece::new(!piece.color(), piece.kind());
        }
        setup.hands.reverse();
        setup.side_to_move = !setup.side_to_move;
        Self::try_from(setup).expect("the rules are the same for both players")
    }

    fn place(&mut self, piece: Piece, square: Square) -> Result<(), SetupError> {
        let color = piece.color();
        if Bitboard::dead_squares(color, piece.kind()).contains(square) {
            return Err(SetupError::DeadPiece { piece, square });
        }
        let pawns = self.moving_as(Movement::Pawn) & self.occupied_by(color);
        if piece.kind() == PieceKind::Pawn && pawns.intersects(Bitboard::file_of(square)) {
            return Err(SetupError::TwoPawns { color, file: square.file() });
        }
        if piece.kind() == PieceKind::King && self.kings[color].replace(square).is_some() {
            return Err(SetupError::SeveralKings(color));
        }
        self.toggle(piece, square);
        self.derived.key.toggle_piece(piece, square);
        Ok(())
    }

    fn king_attackers(&self, color: Color) -> Bitboard {
        self.king(color)
            .map_or(Bitboard::EMPTY, |king| self.attackers(!color, king, self.occupied()))
    }
}

impl TryFrom<Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: Setup) -> Result<Self, SetupError> {
        let too_many = |&kind: &HandKind| setup.count(kind) > usize::from(kind.limit());
        if let Some(kind) = HandKind::ALL.into_iter().find(too_many) {
            return Err(SetupError::TooMany(kind));
        }
        let us = setup.side_to_move;
        let mut position = Self {
            by_color: Default::default(),
            by_movement: Default::default(),
            derived: Derived::default(),
            board: setup.board,
            hands: [Hand::EMPTY; Color::COUNT],
            kings: [None; Color::COUNT],
            side_to_move: us,
            move_number: setup.move_number,
        };
        for square in Square::ALL {
            if let Some(piece) = setup.board[square] {
                position.place(piece, square)?;
            }
        }
        for color in Color::ALL {
            for kind in HandKind::ALL {
                for _ in 0..setup.hands[color][kind] {
                    position.hands[color].add(kind);
                    position.derived.key.add_to_hand(color, kind);
                }
            }
        }
        if us == Color::White {
            position.derived.key.toggle_side();
        }
        if !position.king_attackers(!us).is_empty() {
            return Err(SetupError::KingCapturable(!us));
        }
        position.derived.checkers = position.king_attackers(us);
        position.derived.shields = Color::ALL.map(|color| position.lines_to_king(color).1);
        Ok(position)
    }
}
