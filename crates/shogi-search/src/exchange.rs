//! Static exchange evaluation: who comes out ahead when both sides keep capturing on one square.
//!
//! It counts only the worth of pieces on the board, and ignores promotion.

use shogi_core::{Bitboard, Move, Origin, Piece, PieceKind, Position, attacks, cpu::Cpu};

/// More than all other pieces together, so that a king never takes a defended one.
const KING: i32 = 30_000;

/// A piece's worth on the board, where a pawn is 90.
#[inline(always)]
pub(crate) fn value(kind: PieceKind) -> i32 {
    const VALUES: [i32; PieceKind::COUNT] =
        [90, 300, 380, 500, 850, 1000, 560, KING, 480, 520, 530, 550, 1020, 1350];
    VALUES[kind]
}

/// How far taking `victim` moves the evaluation: the opponent loses it, and we gain it in hand.
#[inline(always)]
pub(crate) fn capture_gain(victim: PieceKind) -> i32 {
    value(victim) + value(victim.unpromoted())
}

/// Whether the exchange that the legal move `mv` starts wins at least `threshold`.
#[inline(always)]
pub(crate) fn wins_at_least(cpu: impl Cpu, position: &Position, mv: Move, threshold: i32) -> bool {
    let balance = position.piece_on(mv.to()).map_or(0, |victim| value(victim.kind())) - threshold;
    if balance < 0 {
        return false;
    }
    let mover = position.moved_piece(mv).kind();
    // A legal king move cannot be answered by a capture.
    if balance >= value(mover) || mover == PieceKind::King {
        return true;
    }
    cpu.enter(
        #[inline(always)]
        move || survives_recaptures(position, mv, value(mover) - balance),
    )
}

/// `lead` is how far past the threshold the opponent gets by taking back. Each side in turn takes
/// with its cheapest piece, and has won as soon as it could afford to lose that piece.
#[inline(always)]
fn survives_recaptures(position: &Position, mv: Move, mut lead: i32) -> bool {
    let (us, to) = (position.side_to_move(), mv.to());
    let mut occupied = match mv.origin() {
        Origin::Board(from) => position.occupied() - Bitboard::of(from),
        Origin::Hand(_) => position.occupied(),
    };
    let mut side = !us;
    loop {
        let mut attackers = position.attackers(side, to, occupied) & occupied;
        if let Some(king) = position.king(side) {
            attackers -= position.shields(side) - attacks::ray_through(king, to);
        }
        let (mut cheapest, mut taker) = (i32::MAX, None);
        for from in attackers {
            let worth = position.piece_on(from).map(Piece::kind).map_or(KING, value);
            if worth < cheapest {
                (cheapest, taker) = (worth, Some(from));
            }
        }
        let Some(from) = taker else { return side != us };
        // Reaching the threshold exactly is enough for us, so the opponent must pass it.
        lead = cheapest - lead;
        if lead < i32::from(side == us) {
            return side == us;
        }
        occupied -= Bitboard::of(from);
        side = !side;
    }
}

#[cfg(test)]
mod tests {
    use shogi_core::cpu::Portable;

    use super::*;

    fn assert_exchange(sfen: &str, mv: &str, expected: i32) {
        let (position, mv) = (sfen.parse().unwrap(), mv.parse().unwrap());
        assert!(wins_at_least(Portable, &position, mv, expected), "{sfen}");
        assert!(!wins_at_least(Portable, &position, mv, expected + 1), "{sfen}");
    }

    #[test]
    fn exchanges_come_to_their_worked_values() {
        let [pawn, silver, gold] = [PieceKind::Pawn, PieceKind::Silver, PieceKind::Gold].map(value);
        assert_exchange("k8/9/9/4p4/4S4/9/9/9/K8 b - 1", "5e5d", pawn);
        assert_exchange("k8/9/4g4/4p4/4S4/9/9/9/K8 b - 1", "5e5d", pawn - silver);
        // The lance behind the silver makes the recapture too dear.
        assert_exchange("k8/9/4g4/4p4/4S4/4L4/9/9/K8 b - 1", "5e5d", pawn);
        // The gold is pinned.
        assert_exchange("9/9/k3g3R/4p4/4S4/9/9/9/K8 b - 1", "5e5d", pawn);
        // A king takes only what is undefended.
        assert_exchange("4k4/9/9/9/9/9/9/9/K8 b G 1", "G*5b", -gold);
        assert_exchange("4k4/9/4P4/9/9/9/9/9/K8 b G 1", "G*5b", 0);
    }
}
