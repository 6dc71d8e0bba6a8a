//! The moves of a node, in queues.
//!
//! Moves that nearly always share their fate wait in a queue, and each is tried only when the one
//! before it has failed. That keeps them from multiplying the numbers, and the later ones are
//! mostly settled by what the first left in the table. Every legal move is in exactly one queue.
//!
//! A declined promotion waits behind the promotion. All interposing drops share one queue, from
//! the king outwards, since taking a far one leads back to the nearer ones.

use shogi_core::{
    Bitboard, HandKind, Move, MoveClasses, MoveList, Origin, PieceKind, Square, attacks,
};

use crate::node::{Node, Step};

/// The order of interpositions. The first gives the attacker least, so its proof serves the rest.
const DROP_ORDER: [HandKind; HandKind::COUNT] = [
    HandKind::Pawn,
    HandKind::Lance,
    HandKind::Knight,
    HandKind::Silver,
    HandKind::Gold,
    HandKind::Bishop,
    HandKind::Rook,
];

impl Node {
    /// Calls `visit` with the first step of each queue.
    #[inline(always)]
    pub(crate) fn first_steps(&self, mut visit: impl FnMut(Step)) {
        let mut moves = MoveList::new();
        let board_moves = MoveClasses::CAPTURES | MoveClasses::QUIETS;
        if self.attacking {
            self.position.generate_checks(board_moves | MoveClasses::DROPS, &mut moves);
        } else {
            self.position.generate(board_moves, &mut moves);
            moves.extend(self.nearest_drop(self.gap()));
        }
        for &mv in &moves {
            if self.interposition == Some(mv.to()) {
                visit(Step { mv, free: true });
            }
            visit(Step::plain(mv));
        }
    }

    /// The step that waits behind `step`.
    #[inline(always)]
    pub(crate) fn next_step(&self, step: Step) -> Option<Step> {
        let to = step.mv.to();
        let mv = match step.mv.origin() {
            Origin::Board(from) if step.mv.promotes() => self.declined_promotion(from, to),
            Origin::Hand(kind) if !self.attacking => {
                let tried = DROP_ORDER.iter().position(|&other| other == kind)?;
                match self.first_drop(to, &DROP_ORDER[tried + 1..]) {
                    None => {
                        self.nearest_drop(attacks::between(to, self.position.checkers().first()?))
                    }
                    same_square => same_square,
                }
            }
            _ => None,
        };
        Some(Step { mv: mv?, ..step })
    }

    /// The first drop on the square of `gap` that is nearest to the king and allows one.
    #[inline(always)]
    fn nearest_drop(&self, mut gap: Bitboard) -> Option<Move> {
        let king = self.position.king(self.position.side_to_move())?;
        loop {
            let to = gap.min_by_key(|to| to.index().abs_diff(king.index()))?;
            if let Some(mv) = self.first_drop(to, &DROP_ORDER) {
                return Some(mv);
            }
            gap -= Bitboard::of(to);
        }
    }

    #[inline(always)]
    fn first_drop(&self, to: Square, kinds: &[HandKind]) -> Option<Move> {
        for &kind in kinds {
            if self.position.is_legal(Move::drop(kind, to)) {
                return Some(Move::drop(kind, to));
            }
        }
        None
    }

    /// The move without its promotion, if only the ban on mate by a pawn drop can make that better.
    /// Such a move never checks unless its promotion does.
    #[inline(always)]
    fn declined_promotion(&self, from: Square, to: Square) -> Option<Move> {
        let (position, mv) = (&self.position, Move::new(from, to, false));
        let gains_nothing = match position.moved_piece(mv).kind() {
            PieceKind::Pawn | PieceKind::Bishop | PieceKind::Rook => true,
            PieceKind::Lance => to.relative_to(position.side_to_move()).rank() == 2,
            _ => false,
        };
        (gains_nothing && position.is_legal(mv) && (!self.attacking || position.gives_check(mv)))
            .then_some(mv)
    }
}
