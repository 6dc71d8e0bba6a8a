//! Moves, and their USI notation.

use std::{fmt, num::NonZeroU16, str::FromStr};

use crate::{HandKind, PieceKind, Square};

/// Where the piece that moves comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Origin {
    /// A square of the board.
    Board(Square),
    /// The mover's hand.
    Hand(HandKind),
}

/// A move or a drop. It is well formed, but only a position can say whether it is legal.
///
/// ```
/// use shogi_core::{Move, Square};
///
/// let push = Move::new(Square::S7g, Square::S7f, false);
/// assert_eq!("7g7f".parse(), Ok(push));
/// assert_eq!(push.to_bits(), 0x1e3b);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(NonZeroU16);

const _: () = assert!(size_of::<Option<Move>>() == 2);

impl Move {
    const SQUARE: u16 = 0x7f;
    const ORIGIN_SHIFT: u32 = 7;
    const DROP: u16 = 1 << 14;
    const PROMOTION: u16 = 1 << 15;

    /// Handing over the turn, as GUIs allow when a position is studied. A [`Game`](crate::Game)
    /// may hold it, but it is legal in no position. It is coded as a move that goes nowhere, whose
    /// squares mean nothing.
    pub const PASS: Self = Self::new(Square::S5e, Square::S5e, true);

    /// A move on the board. One that goes nowhere is legal in no position.
    #[inline(always)]
    pub const fn new(from: Square, to: Square, promotes: bool) -> Self {
        let promotion = if promotes { Self::PROMOTION } else { 0 };
        Self::pack((from as u16) << Self::ORIGIN_SHIFT | to as u16 | promotion)
    }

    /// A drop from the hand.
    #[inline(always)]
    pub const fn drop(kind: HandKind, to: Square) -> Self {
        Self::pack(Self::DROP | (kind as u16 + 1) << Self::ORIGIN_SHIFT | to as u16)
    }

    #[inline(always)]
    const fn pack(bits: u16) -> Self {
        // Only 1a1a packs to zero. It becomes 1a1a+, which is just as illegal.
        Self(NonZeroU16::new(if bits == 0 { Self::PROMOTION } else { bits }).unwrap())
    }

    /// The 16-bit form that shogi's file formats share: the destination in bits 0-6, the origin or
    /// the dropped kind plus one in bits 7-13, a drop in bit 14 and a promotion in bit 15.
    #[inline(always)]
    pub const fn to_bits(self) -> u16 {
        self.0.get()
    }

    /// The move that [`Self::to_bits`] would give these bits for. Any value is safe to pass.
    #[inline(always)]
    pub const fn from_bits(bits: u16) -> Option<Self> {
        const HAND: u8 = u8::MAX - 1;
        const NOWHERE: u8 = u8::MAX;
        /// By all the bits above the destination's: the origin's square, `HAND` or `NOWHERE`.
        static ORIGINS: [u8; 512] = table!(NOWHERE; 512, |high| match high {
            // The 81 squares, without and with the promotion bit, which the cast drops.
            0x000..=0x050 | 0x100..=0x150 => high as u8,
            // The drop bit, and a kind from 1 to 7.
            0x081..=0x087 => HAND,
            _ => NOWHERE,
        });
        let (origin, to) =
            (ORIGINS[(bits >> Self::ORIGIN_SHIFT) as usize], (bits & Self::SQUARE) as u8);
        match NonZeroU16::new(bits) {
            Some(bits) if to < 81 && origin != NOWHERE && origin != to => Some(Self(bits)),
            _ => None,
        }
    }

    /// Where the piece comes from.
    #[inline(always)]
    pub const fn origin(self) -> Origin {
        let origin = (self.to_bits() >> Self::ORIGIN_SHIFT & Self::SQUARE) as usize;
        if self.is_drop() {
            Origin::Hand(HandKind::from_index(origin.wrapping_sub(1)).unwrap())
        } else {
            Origin::Board(Square::from_index(origin).unwrap())
        }
    }

    /// Where the piece lands.
    #[inline(always)]
    pub const fn to(self) -> Square {
        Square::from_index((self.to_bits() & Self::SQUARE) as usize).unwrap()
    }

    /// Whether the piece comes from the hand.
    #[inline(always)]
    pub const fn is_drop(self) -> bool {
        self.to_bits() & Self::DROP != 0
    }

    /// Whether this is [`Self::PASS`].
    #[inline(always)]
    pub const fn is_pass(self) -> bool {
        self.to_bits() == Self::PASS.to_bits()
    }

    /// Whether the piece promotes.
    #[inline(always)]
    pub const fn promotes(self) -> bool {
        self.to_bits() & Self::PROMOTION != 0
    }

    /// The same move after turning the board half a turn.
    #[must_use]
    pub fn rotated(self) -> Self {
        match self.origin() {
            Origin::Board(from) => Self::new(from.rotated(), self.to().rotated(), self.promotes()),
            Origin::Hand(kind) => Self::drop(kind, self.to().rotated()),
        }
    }
}

/// USI notation: `7g7f`, `8h2b+`, `P*5e`, `pass`.
impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.promotes() { "+" } else { "" };
        match self.origin() {
            _ if self.is_pass() => formatter.write_str("pass"),
            Origin::Board(from) => write!(formatter, "{from}{}{sign}", self.to()),
            Origin::Hand(kind) => write!(formatter, "{}*{}", kind.on_board().letter(), self.to()),
        }
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, formatter)
    }
}

/// The text is not a move in USI notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not a move such as 7g7f, 8h2b+ or P*5e")]
#[non_exhaustive]
pub struct ParseMoveError;

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        parse(text.as_bytes()).ok_or(ParseMoveError)
    }
}

fn parse(text: &[u8]) -> Option<Move> {
    match *text {
        [letter, b'*', file, rank] => {
            let kind = PieceKind::from_letter(letter)?.in_hand()?;
            Some(Move::drop(kind, Square::from_letters(file, rank)?))
        }
        [from_file, from_rank, file, rank] | [from_file, from_rank, file, rank, b'+'] => {
            let from = Square::from_letters(from_file, from_rank)?;
            let to = Square::from_letters(file, rank)?;
            (from != to).then(|| Move::new(from, to, text.len() == 5))
        }
        _ => None,
    }
}
