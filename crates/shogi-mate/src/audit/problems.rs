//! Random problems.

use proptest::{collection::vec, prelude::*, sample::select};
use shogi_core::{Color, HandKind, Piece, PieceKind, Position, Setup, Square};

/// A king near the edge among a few pieces of each side, with a few more in each hand. Either side
/// may be the attacker, who sometimes has a king and may then be in check.
pub(super) fn problems(max_pieces: usize, max_held: usize) -> impl Strategy<Value = Position> {
    made_of(&PieceKind::ALL, &HandKind::ALL, 5, max_pieces, max_held)
}

/// Problems in a corner, with no rook, bishop or second king. There are few checks, so brute
/// force can follow them far.
pub(super) fn miniatures() -> impl Strategy<Value = Position> {
    use PieceKind::{Gold, Knight, Lance, Pawn, Silver};
    let held = &[HandKind::Pawn, HandKind::Lance, HandKind::Silver, HandKind::Gold];
    made_of(&[Pawn, Lance, Knight, Silver, Gold], held, 4, 7, 2)
}

/// The pieces stand within `reach` files and ranks of the corner.
fn made_of(
    kinds: &'static [PieceKind],
    held: &'static [HandKind],
    reach: u8,
    max_pieces: usize,
    max_held: usize,
) -> impl Strategy<Value = Position> {
    let square = |files: u8, ranks: u8| {
        (1..=files, 1..=ranks).prop_map(|(file, rank)| Square::new(file, rank).unwrap())
    };
    let color = select(&[Color::Black, Color::Black, Color::White][..]);
    let pieces = vec((color, select(kinds), square(reach, reach)), 2..=max_pieces);
    let hand = || vec(select(held), 0..=max_held);
    (square(3, 2), pieces, [hand(), hand()], any::<bool>()).prop_map(
        |(king, pieces, hands, rotated)| {
            let mut setup = Setup::empty();
            setup.board[king] = Some(Piece::WhiteKing);
            // Whatever would break a rule is left out.
            let mut add = |change: &dyn Fn(&mut Setup)| {
                let mut changed = setup.clone();
                change(&mut changed);
                if Position::try_from(changed.clone()).is_ok() {
                    setup = changed;
                }
            };
            for (color, kind, square) in pieces {
                add(&|setup| _ = setup.board[square].get_or_insert(Piece::new(color, kind)));
            }
            for (color, kinds) in Color::ALL.into_iter().zip(hands) {
                kinds.into_iter().for_each(|kind| add(&|setup| setup.hands[color][kind] += 1));
            }
            let position = Position::try_from(setup).unwrap();
            if rotated { position.rotated() } else { position }
        },
    )
}
