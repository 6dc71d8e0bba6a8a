//! Fixed sets of squares that threats are counted in.

use once_cell::sync::Lazy;
use shogi_core::{Bitboard, Color, Square};

pub(super) struct Zones {
    /// By a king's square, those within two steps of it.
    pub(super) around: [Bitboard; Square::COUNT],
    /// By a king's square, one square of its file and of each beside it.
    pub(super) files: [Bitboard; Square::COUNT],
    /// By side, the rank on which it may drop no pawn.
    pub(super) last_rank: [Bitboard; Color::COUNT],
}

pub(super) static ZONES: Lazy<Zones> = Lazy::new(|| {
    let all =
        |test: &dyn Fn(Square) -> bool| Bitboard::ALL.filter(|&square| test(square)).collect();
    Zones {
        around: Square::ALL.map(|king| all(&|square| square.distance(king) <= 2)),
        files: Square::ALL.map(|king| {
            all(&|square| square.rank() == 1 && square.file().abs_diff(king.file()) <= 1)
        }),
        last_rank: Color::ALL.map(|color| all(&|square| square.relative_to(color).rank() == 1)),
    }
});
