//! Zobrist keys.

use crate::{Color, HandKind, Piece, Square};

/// A position's hash, in two parts, because dominance compares hands over one board.
///
/// The values may change between releases: do not store them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    board: u64,
    hands: u64,
}

/// The `n`th output of the SplitMix64 generator.
const fn random(n: usize) -> u64 {
    let mut mixed = (n as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ mixed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ mixed >> 31
}

const ON_BOARD_COUNT: usize = Piece::COUNT * Square::COUNT;

static ON_BOARD: [[u64; Square::COUNT]; Piece::COUNT] = table!([0; Square::COUNT]; Piece::COUNT, |piece| {
    table!(0; Square::COUNT, |square| random(piece * Square::COUNT + square))
});
static IN_HAND: [[u64; HandKind::COUNT]; Color::COUNT] = table!([0; HandKind::COUNT]; Color::COUNT, |color| {
    table!(0; HandKind::COUNT, |kind| random(ON_BOARD_COUNT + color * HandKind::COUNT + kind))
});
const WHITE_TO_MOVE: u64 = random(ON_BOARD_COUNT + Color::COUNT * HandKind::COUNT);

impl Key {
    /// The hash of the board and the side to move, without the hands.
    #[inline(always)]
    pub const fn board(self) -> u64 {
        self.board
    }

    /// The hash of both hands.
    #[inline(always)]
    pub const fn hands(self) -> u64 {
        self.hands
    }

    /// The hash of the whole position.
    #[inline(always)]
    pub const fn full(self) -> u64 {
        self.board ^ self.hands
    }

    /// What `piece` on `square` contributes to [`Self::board`], for hashing part of a board.
    #[inline(always)]
    pub fn of_piece(piece: Piece, square: Square) -> u64 {
        ON_BOARD[piece][square]
    }

    #[inline(always)]
    pub(crate) fn toggle_piece(&mut self, piece: Piece, square: Square) {
        self.board ^= Self::of_piece(piece, square);
    }

    #[inline(always)]
    pub(crate) fn toggle_side(&mut self) {
        self.board ^= WHITE_TO_MOVE;
    }

    // Hand pieces are added, not XOR-ed, so that a second one does not cancel the first.
    #[inline(always)]
    pub(crate) fn add_to_hand(&mut self, color: Color, kind: HandKind) {
        self.hands = self.hands.wrapping_add(IN_HAND[color][kind]);
    }

    #[inline(always)]
    pub(crate) fn remove_from_hand(&mut self, color: Color, kind: HandKind) {
        self.hands = self.hands.wrapping_sub(IN_HAND[color][kind]);
    }
}
