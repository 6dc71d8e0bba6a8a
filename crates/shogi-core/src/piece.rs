//! Pieces, their kinds, and the ways they move.

use std::fmt;

use crate::Color;

indexed_enum! {
    /// A piece without its owner. Promotion adds 8 to the index.
    #[allow(missing_docs)]
    PieceKind {
        Pawn, Lance, Knight, Silver, Bishop, Rook, Gold, King,
        PromotedPawn, PromotedLance, PromotedKnight, PromotedSilver, Horse, Dragon,
    }
}

indexed_enum! {
    /// A way of moving. Attack tests ask about these, which are fewer than the kinds.
    Movement {
        /// Pawns.
        Pawn,
        /// Lances.
        Lance,
        /// Knights.
        Knight,
        /// Silvers.
        Silver,
        /// Bishops and horses.
        Bishop,
        /// Rooks and dragons.
        Rook,
        /// Golds and the four kinds that promote to move like them.
        Gold,
        /// Kings, and the single steps of horses and dragons.
        King,
    }
}

impl PieceKind {
    /// The kind after promotion, if this one can promote.
    #[inline(always)]
    pub const fn promoted(self) -> Option<Self> {
        Self::from_index(self.index() + 8)
    }

    /// The kind before promotion; an unpromoted kind is returned as it is.
    #[inline(always)]
    pub const fn unpromoted(self) -> Self {
        Self::from_index(self.index() & 7).unwrap()
    }

    /// Whether this is the promoted side of a piece.
    #[inline(always)]
    pub const fn is_promoted(self) -> bool {
        self.index() >= 8
    }

    /// How it moves. Horses and dragons also step as [`Movement::King`].
    #[inline(always)]
    pub(crate) const fn movement(self) -> Movement {
        use Movement::*;
        const MOVEMENTS: [Movement; PieceKind::COUNT] = [
            Pawn, Lance, Knight, Silver, Bishop, Rook, Gold, King, Gold, Gold, Gold, Gold, Bishop,
            Rook,
        ];
        MOVEMENTS[self.index()]
    }

    /// The unpromoted kind that an upper-case SFEN letter stands for.
    pub(crate) fn from_letter(letter: u8) -> Option<Self> {
        LETTERS.iter().position(|&known| known == letter).and_then(Self::from_index)
    }

    /// The upper-case SFEN letter of the unpromoted kind.
    pub(crate) fn letter(self) -> char {
        char::from(LETTERS[self.unpromoted().index()])
    }
}

const LETTERS: [u8; 8] = *b"PLNSBRGK";

/// The English name, in lower case.
impl fmt::Display for PieceKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const NAMES: [&str; 8] =
            ["pawn", "lance", "knight", "silver", "bishop", "rook", "gold", "king"];
        let name = NAMES[self.unpromoted().index()];
        match self {
            Self::Horse => formatter.write_str("horse"),
            Self::Dragon => formatter.write_str("dragon"),
            _ if self.is_promoted() => write!(formatter, "promoted {name}"),
            _ => formatter.write_str(name),
        }
    }
}

indexed_enum! {
    /// A kind of piece with its owner.
    #[allow(missing_docs)]
    Piece {
        BlackPawn, WhitePawn, BlackLance, WhiteLance, BlackKnight, WhiteKnight,
        BlackSilver, WhiteSilver, BlackBishop, WhiteBishop, BlackRook, WhiteRook,
        BlackGold, WhiteGold, BlackKing, WhiteKing,
        BlackPromotedPawn, WhitePromotedPawn, BlackPromotedLance, WhitePromotedLance,
        BlackPromotedKnight, WhitePromotedKnight, BlackPromotedSilver, WhitePromotedSilver,
        BlackHorse, WhiteHorse, BlackDragon, WhiteDragon,
    }
}

impl Piece {
    /// `color`'s piece of `kind`.
    #[inline(always)]
    pub const fn new(color: Color, kind: PieceKind) -> Self {
        Self::from_index(2 * kind.index() + color.index()).unwrap()
    }

    /// The owner.
    #[inline(always)]
    pub const fn color(self) -> Color {
        Color::from_index(self.index() & 1).unwrap()
    }

    /// The kind.
    #[inline(always)]
    pub const fn kind(self) -> PieceKind {
        PieceKind::from_index(self.index() >> 1).unwrap()
    }

    /// The piece after promotion, if it can promote.
    #[inline(always)]
    pub const fn promoted(self) -> Option<Self> {
        Self::from_index(self.index() + 16)
    }

    /// The piece after a move that does or does not promote.
    #[inline(always)]
    pub(crate) fn promoted_if(self, promotes: bool) -> Self {
        Self::from_index(self.index() + 16 * usize::from(promotes)).unwrap_or(self)
    }
}

/// As in SFEN: upper case for Black, and `+` before a promoted piece.
impl fmt::Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.kind().is_promoted() { "+" } else { "" };
        let letter = self.kind().letter();
        write!(formatter, "{sign}{}", [letter, letter.to_ascii_lowercase()][self.color()])
    }
}
