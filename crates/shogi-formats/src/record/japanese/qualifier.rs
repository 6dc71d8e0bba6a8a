//! The words that tell like pieces apart when several can reach a square.

use std::cmp::Ordering;

use shogi_core::{Bitboard, Color, Piece, PieceKind, Position, Square, attacks};

/// Which way a piece moves, as its owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    Forward,
    Sideways,
    Back,
}

/// Where a piece stands among its rivals, as its owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Flank {
    Left,
    Right,
    /// Directly behind the square that it moves to.
    Straight,
}

/// What follows the piece's name, such as `左上`. It may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Qualifier {
    pub(super) side: Option<Flank>,
    pub(super) motion: Option<Motion>,
}

/// The squares from which a `piece` reaches `to` past `blockers`. As in print, pinned pieces count.
pub(super) fn origins(
    position: &Position,
    piece: Piece,
    to: Square,
    blockers: Bitboard,
) -> Bitboard {
    let looking_back = Piece::new(!piece.color(), piece.kind());
    let in_reach = attacks::of(looking_back, to, blockers);
    in_reach.filter(|&from| position.piece_on(from) == Some(piece)).collect()
}

impl Motion {
    fn of(color: Color, from: Square, to: Square) -> Self {
        match to.relative_to(color).rank().cmp(&from.relative_to(color).rank()) {
            Ordering::Less => Self::Forward,
            Ordering::Equal => Self::Sideways,
            Ordering::Greater => Self::Back,
        }
    }
}

impl Qualifier {
    /// The first qualifier, in the order that the Japan Shogi Association prefers, that picks
    /// `from` alone out of `origins`.
    pub(super) fn choose(piece: Piece, origins: Bitboard, from: Square, to: Square) -> Self {
        let motion = Some(Motion::of(piece.color(), from, to));
        let is_ranging = matches!(piece.kind().unpromoted(), PieceKind::Bishop | PieceKind::Rook);
        let preferred = [
            (None, None),
            (None, motion),
            ((!is_ranging).then_some(Flank::Straight), None),
            (Some(Flank::Left), None),
            (Some(Flank::Right), None),
            (Some(Flank::Left), motion),
            (Some(Flank::Right), motion),
        ];
        let picks_it =
            |choice: &Self| choice.select(piece.color(), origins, to) == Bitboard::of(from);
        let mut choices = preferred.into_iter().map(|(side, motion)| Self { side, motion });
        choices.find(picks_it).unwrap_or_default()
    }

    /// Those of `origins` that fit this qualifier.
    pub(super) fn select(self, color: Color, origins: Bitboard, to: Square) -> Bitboard {
        let moves = |from: Square, motion: Motion| Motion::of(color, from, to) == motion;
        let moving: Bitboard =
            origins.filter(|&from| self.motion.is_none_or(|motion| moves(from, motion))).collect();
        // Files count from the right.
        let file = |square: Square| square.relative_to(color).file();
        let fits = |&from: &Square| match self.side {
            None => true,
            Some(Flank::Left) => Some(file(from)) == moving.map(file).max(),
            Some(Flank::Right) => Some(file(from)) == moving.map(file).min(),
            Some(Flank::Straight) => file(from) == file(to) && moves(from, Motion::Forward),
        };
        moving.filter(fits).collect()
    }

    pub(super) fn characters(self) -> impl Iterator<Item = char> {
        let side = self.side.map(|side| match side {
            Flank::Left => '左',
            Flank::Right => '右',
            Flank::Straight => '直',
        });
        let motion = self.motion.map(|motion| match motion {
            Motion::Forward => '上',
            Motion::Sideways => '寄',
            Motion::Back => '引',
        });
        side.into_iter().chain(motion)
    }
}
