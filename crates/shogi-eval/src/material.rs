//! A count of material, for when there is no network.

use shogi_core::{HandKind, PieceKind, Position};

const VALUES: [i32; PieceKind::COUNT] =
    [90, 300, 360, 500, 800, 1000, 560, 0, 560, 560, 560, 560, 1000, 1300];

/// How far the side to move is ahead.
pub(crate) fn balance(position: &Position) -> i32 {
    let us = position.side_to_move();
    let sign = |color| if color == us { 1 } else { -1 };
    let on_board = position.pieces().map(|(_, piece)| sign(piece.color()) * VALUES[piece.kind()]);
    let held = HandKind::ALL.map(|kind| {
        let lead =
            i32::from(position.hand(us).count(kind)) - i32::from(position.hand(!us).count(kind));
        lead * VALUES[kind.on_board()]
    });
    on_board.chain(held).sum()
}
