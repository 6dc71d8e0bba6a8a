//! Features for where pieces stand relative to the viewer's king, which a piece has on top of the
//! feature for its square.

use shogi_core::{Color, Piece, Square};

/// How many files and ranks from the king a piece can be and still have such a feature.
pub(crate) const REACH: i8 = 3;
const SPAN: usize = 2 * REACH as usize + 1;

/// The places within reach of a king.
pub(crate) const PLACES: usize = SPAN * SPAN;

const FAR: u8 = u8::MAX;

/// The number of a place that is within reach.
pub(crate) const fn place(files: i8, ranks: i8) -> usize {
    (files + REACH) as usize * SPAN + (ranks + REACH) as usize
}

/// By the king's square and the piece's, the piece's place or [`FAR`].
static PLACE_OF: [[u8; Square::COUNT]; Square::COUNT] = {
    let mut places = [[FAR; Square::COUNT]; Square::COUNT];
    let mut pair = 0;
    while pair < Square::COUNT * Square::COUNT {
        let (king, square) = (Square::ALL[pair / Square::COUNT], Square::ALL[pair % Square::COUNT]);
        let files = square.file() as i8 - king.file() as i8;
        let ranks = square.rank() as i8 - king.rank() as i8;
        if files.abs() <= REACH && ranks.abs() <= REACH {
            places[king.index()][square.index()] = place(files, ranks) as u8;
        }
        pair += 1;
    }
    places
};

/// The rows of those features.
pub(crate) struct KingZone {
    /// By viewer and piece, the row of place 0.
    first_rows: [[u16; Piece::COUNT]; Color::COUNT],
    /// A row of zeros. Adding it for a distant piece is quicker than a branch that is hard to predict.
    pub(crate) zero_row: usize,
}

impl KingZone {
    /// `first_row` is given each piece as it looks to Black.
    pub(crate) fn new(first_row: impl Fn(Piece) -> u16, zero_row: usize) -> Self {
        let exchanged = |piece: Piece| Piece::new(!piece.color(), piece.kind());
        let first_rows =
            [Piece::ALL, Piece::ALL.map(exchanged)].map(|pieces| pieces.map(&first_row));
        Self { first_rows, zero_row }
    }

    /// The row for `piece`, unless it is too far away. Both squares are as `viewer` sees them.
    #[inline(always)]
    pub(crate) fn row(&self, viewer: Color, king: u8, piece: Piece, square: u8) -> Option<usize> {
        let place = PLACE_OF[usize::from(king)][usize::from(square)];
        (place != FAR).then_some(usize::from(self.first_rows[viewer][piece]) + usize::from(place))
    }
}
