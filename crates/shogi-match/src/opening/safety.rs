//! Random moves that lose no material, found without an engine.

use shogi_core::{Move, MoveClasses, PieceKind, Position};

use crate::dice::Dice;

/// Enough to see an exchange of bishops, or a raid by one, to its end.
const EXCHANGE_DEPTH: u32 = 6;

/// A random move on the board that takes nothing and leaves nothing to be won, if there is one.
pub fn safe_move(position: &Position, dice: &mut Dice) -> Option<Move> {
    draw(position, |_, _| 1, is_safe, dice)
}

/// A quiet move that `is_fit`, each with a chance in proportion to its `weight`.
pub(super) fn draw(
    position: &Position,
    weight: fn(&Position, Move) -> usize,
    is_fit: fn(&Position, Move) -> bool,
    dice: &mut Dice,
) -> Option<Move> {
    let mut moves = position.moves(MoveClasses::QUIETS).to_vec();
    // Sorted, so that the openings do not depend on the order in which moves are generated.
    moves.sort_unstable();
    let copies = |mv| std::iter::repeat_n(mv, weight(position, mv));
    let mut urn: Vec<Move> = moves.into_iter().flat_map(copies).collect();
    while !urn.is_empty() {
        let drawn = dice.pick(&urn);
        if is_fit(position, drawn) {
            return Some(drawn);
        }
        urn.retain(|&mv| mv != drawn);
    }
    None
}

/// Whether after `mv` the opponent can win nothing.
pub(super) fn is_safe(position: &Position, mv: Move) -> bool {
    let mut next = position.clone();
    next.make(mv);
    !can_gain(&mut next)
}

/// Whether after `mv` neither side, given the turn, could win anything.
pub(super) fn is_calm(position: &Position, mv: Move) -> bool {
    let mut next = position.clone();
    next.make(mv);
    if next.in_check() || can_gain(&mut next) {
        return false;
    }
    next.pass();
    !can_gain(&mut next)
}

fn can_gain(position: &mut Position) -> bool {
    gain(position, EXCHANGE_DEPTH, 0, 1) > 0
}

/// What the side to move wins by captures and promotions, within the window `alpha..beta`.
fn gain(position: &mut Position, depth: u32, alpha: i32, beta: i32) -> i32 {
    let mut best = 0;
    if depth == 0 {
        return best;
    }
    for mv in position.moves(MoveClasses::CAPTURES | MoveClasses::QUIETS).iter().copied() {
        let mover = position.moved_piece(mv).kind();
        let taken = position.piece_on(mv.to()).map(|piece| piece.kind());
        let won = taken.map_or(0, |kind| worth(kind) + worth(kind.unpromoted()))
            + mover.promoted().filter(|_| mv.promotes()).map_or(0, |to| worth(to) - worth(mover));
        let alpha = alpha.max(best);
        if alpha >= beta {
            break;
        }
        if won > alpha {
            let undo = position.make(mv);
            best = best.max(won - gain(position, depth - 1, won - beta, won - alpha));
            position.unmake(&undo);
        }
    }
    best
}

/// In pawns, roughly.
fn worth(kind: PieceKind) -> i32 {
    match kind {
        PieceKind::Pawn => 1,
        PieceKind::Lance | PieceKind::Knight => 4,
        PieceKind::Silver => 5,
        PieceKind::Bishop | PieceKind::Rook => 9,
        PieceKind::Horse | PieceKind::Dragon => 12,
        _ => 6,
    }
}

#[cfg(test)]
mod tests {
    use shogi_core::Game;

    use super::*;

    #[test]
    fn a_safe_move_loses_nothing_and_a_calm_one_threatens_nothing_either() {
        let judge = |moves: &str, mv: &str| {
            let game: Game = format!("startpos moves {moves}").parse().unwrap();
            [is_safe, is_calm].map(|test| test(game.position(), mv.parse().unwrap()))
        };
        assert_eq!(judge("7g7f 3c3d", "2g2f"), [true; 2], "an exchange of bishops is level");
        assert_eq!(judge("7g7f 3c3d", "7i6h"), [false; 2], "it leaves the bishop unguarded");
        assert_eq!(judge("2g2f 3c3d 2f2e 3a4b", "7g7f"), [true, false], "it attacks the bishop");
    }
}
