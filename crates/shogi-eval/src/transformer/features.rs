//! Which row of the transformer stands for which piece in which place.
//!
//! A feature set is a few small tables, not a type, so one copy of the update code serves them all.

use arrayvec::ArrayVec;
use shogi_core::{Change, Color, HandKind, Origin, Piece, PieceKind, Square};

use super::{
    king_zone::KingZone,
    piece_square::{PieceSquare, Transfer},
    placement::{Difference, Placement},
};

/// Where a player without a king is taken to have it, in that player's own view.
pub(crate) const HOME: Square = Square::S5i;

/// The most pieces that a position can have.
const MAX_PIECES: usize =
    Color::COUNT + HandKind::Pawn.limit() as usize + 6 * HandKind::Rook.limit() as usize;

/// Whose a piece is, to the player who is looking.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Own,
    Enemy,
}

/// How the square of a player's own king changes that player's features.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Frame {
    /// Added to the number of every row.
    pub(crate) first_row: u32,
    /// Whether left and right are exchanged.
    pub(crate) mirrored: bool,
}

/// Each square's index by player and by [`Frame::mirrored`].
pub(crate) static SEEN_SQUARES: [[[u8; Square::COUNT]; 2]; Color::COUNT] = {
    let mut seen = [[[0; Square::COUNT]; 2]; Color::COUNT];
    let mut index = 0;
    while index < Square::COUNT {
        let (black, white) = (Square::ALL[index], Square::ALL[index].rotated());
        (seen[0][0][index], seen[0][1][index]) = (black as u8, black.mirrored() as u8);
        (seen[1][0][index], seen[1][1][index]) = (white as u8, white.mirrored() as u8);
        index += 1;
    }
    seen
};

/// A numbering of features. White sees the board turned half a turn.
pub(crate) struct FeatureSet {
    /// By [`PieceSquare`], viewer and [`Frame::mirrored`]. A king that has no rows has row 0 everywhere,
    /// which replaces itself when it moves.
    rows: Box<[[[u16; 2]; Color::COUNT]; PieceSquare::COUNT]>,
    kings_have_rows: bool,
    absent: Option<u16>,
    king_zone: Option<KingZone>,
    /// For each square of the own king, its frame, and which of the different frames that is.
    frames: [Frame; Square::COUNT],
    frame_numbers: [u8; Square::COUNT],
}

impl FeatureSet {
    /// - `board` gives the first of a piece's 81 rows. Only kings may have none, and then both.
    /// - `hand` gives the row for the first piece held; the second has the next row, and so on.
    ///   Each piece beyond those of a set counts the last row again.
    /// - `absent` is the row that counts once for each piece, but a king, that is out of play.
    /// - `frame` is given the own king's square, as its owner sees it.
    pub(crate) fn new(
        board: impl Fn(Owner, PieceKind) -> Option<u16>,
        hand: impl Fn(Owner, HandKind) -> u16,
        absent: Option<u16>,
        frame: impl Fn(Square) -> Frame,
    ) -> Self {
        let owner = |piece: Piece, viewer| match piece.color() == viewer {
            true => Owner::Own,
            false => Owner::Enemy,
        };
        let mut rows = vec![[[0; 2]; Color::COUNT]; PieceSquare::COUNT];
        for (viewer, piece) in
            Color::ALL.into_iter().flat_map(|viewer| Piece::ALL.map(|piece| (viewer, piece)))
        {
            let (owner, kind) = (owner(piece, viewer), piece.kind());
            if let Some(first) = board(owner, kind) {
                for square in Square::ALL {
                    rows[PieceSquare::on_board(piece, square).index()][viewer] =
                        SEEN_SQUARES[viewer].each_ref().map(|seen| first + u16::from(seen[square]));
                }
            }
            if let Some(held) = kind.in_hand().filter(|_| !kind.is_promoted()) {
                for count in 1..=held.limit() {
                    let row = hand(owner, held) + u16::from(count.min(held.in_set()) - 1);
                    rows[PieceSquare::in_hand(piece.color(), kind, count).index()][viewer] =
                        [row; 2];
                }
            }
        }

        let frames = Square::ALL.map(frame);
        let mut different = Vec::new();
        let frame_numbers = frames.map(|frame| {
            different.iter().position(|&known| known == frame).unwrap_or_else(|| {
                different.push(frame);
                different.len() - 1
            }) as u8
        });
        Self {
            rows: rows.try_into().expect("there are rows for each piece-square"),
            kings_have_rows: board(Owner::Own, PieceKind::King).is_some(),
            absent,
            king_zone: None,
            frames,
            frame_numbers,
        }
    }

    /// Gives pieces near the own king a second row. Each of the king's squares is then a frame.
    pub(crate) fn with_king_zone(self, king_zone: KingZone) -> Self {
        Self {
            king_zone: Some(king_zone),
            frame_numbers: Square::ALL.map(|king| king as u8),
            ..self
        }
    }

    pub(crate) fn frame_count(&self) -> usize {
        self.frame_numbers.into_iter().max().map_or(0, |last| usize::from(last) + 1)
    }

    /// A number below [`Self::frame_count`]. While it stays the same, rows keep their meaning.
    #[inline(always)]
    pub(crate) fn frame_number(&self, king: Square) -> usize {
        self.frame_numbers[king].into()
    }

    /// The features as `viewer` sees them, who sees the own king on `king`.
    #[inline(always)]
    pub(crate) fn view(&self, viewer: Color, king: Square) -> View<'_> {
        View { features: self, viewer, king: king.relative_to(viewer), frame: self.frames[king] }
    }
}

/// A row that goes and the row that takes its place.
#[derive(Clone, Copy)]
pub(crate) struct Replacement {
    pub(crate) removed: usize,
    pub(crate) added: usize,
}

/// The rows that differ between two placements: at most two on each side for each piece.
#[derive(Default)]
pub(crate) struct RowChanges {
    pub(crate) removed: ArrayVec<u32, { 2 * MAX_PIECES }>,
    pub(crate) added: ArrayVec<u32, { 2 * MAX_PIECES }>,
}

/// A feature set as one player sees it, in one frame.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    features: &'a FeatureSet,
    viewer: Color,
    /// Where the viewer's king stands.
    king: Square,
    frame: Frame,
}

impl View<'_> {
    /// What `transfer` does to its piece's row.
    #[inline(always)]
    pub(crate) fn replacement(self, transfer: Transfer) -> Replacement {
        Replacement { removed: self.row(transfer.from), added: self.row(transfer.to) }
    }

    /// What a move does to the second rows of the piece that moves and of any that it captures, if
    /// the features have a [`KingZone`].
    #[inline(always)]
    pub(crate) fn moved_nearby(self, change: Change) -> Option<[Replacement; 2]> {
        let zero = self.features.king_zone.as_ref()?.zero_row;
        let (row, to) = (|piece, square| self.near(piece, square).unwrap_or(zero), change.mv.to());
        let removed = match change.mv.origin() {
            Origin::Board(from) => row(change.lifted, from),
            Origin::Hand(_) => zero,
        };
        let captured = change.captured.map_or(zero, |victim| row(victim, to));
        Some([
            Replacement { removed, added: row(change.placed, to) },
            Replacement { removed: captured, added: zero },
        ])
    }

    /// The rows that turn the features of `before` into those of `now`.
    #[inline(always)]
    pub(crate) fn changes(self, before: &Placement, now: &Placement) -> RowChanges {
        let mut changes = RowChanges::default();
        let RowChanges { removed, added } = &mut changes;
        for difference in before.differences(now) {
            match difference {
                Difference::Board(square, [before, now]) => {
                    let row = |piece: Option<Piece>| Some(self.on_board(piece?, square)? as u32);
                    removed.extend(row(before));
                    added.extend(row(now));
                    let near = |piece: Option<Piece>| Some(self.near(piece?, square)? as u32);
                    removed.extend(near(before));
                    added.extend(near(now));
                }
                Difference::Hand(holder, kind, [before, now]) => {
                    let row = |held| self.in_hand(holder, kind, held) as u32;
                    removed.extend((now + 1..before + 1).map(row));
                    added.extend((before + 1..now + 1).map(row));
                }
                Difference::Absent([before, now]) => {
                    if let Some(row) = self.features.absent {
                        let row = self.frame.first_row + u32::from(row);
                        removed.extend((now..before).map(|_| row));
                        added.extend((before..now).map(|_| row));
                    }
                }
            }
        }
        changes
    }

    #[inline(always)]
    fn row(self, piece_square: PieceSquare) -> usize {
        let row =
            self.features.rows[piece_square.index()][self.viewer][usize::from(self.frame.mirrored)];
        self.frame.first_row as usize + usize::from(row)
    }

    #[inline(always)]
    pub(crate) fn on_board(self, piece: Piece, square: Square) -> Option<usize> {
        (self.features.kings_have_rows || piece.kind() != PieceKind::King)
            .then(|| self.row(PieceSquare::on_board(piece, square)))
    }

    /// The second row of a piece that is near the own king.
    #[inline(always)]
    pub(crate) fn near(self, piece: Piece, square: Square) -> Option<usize> {
        let seen = &SEEN_SQUARES[self.viewer][usize::from(self.frame.mirrored)];
        self.features.king_zone.as_ref()?.row(self.viewer, seen[self.king], piece, seen[square])
    }

    /// The row for holding at least `count`, which is not zero.
    #[inline(always)]
    pub(crate) fn in_hand(self, holder: Color, kind: HandKind, count: u8) -> usize {
        self.row(PieceSquare::in_hand(holder, kind.on_board(), count))
    }
}
