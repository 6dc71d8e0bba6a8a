//! What is known about a move before it is made.

use shogi_core::{Move, Piece, PieceKind, cpu::Cpu};

use super::{
    Search,
    node::Node,
    terms::{logarithm, when},
};
use crate::{
    exchange,
    ordering::history::{Contexts, PieceTo},
    parameters as tuned,
};

/// One move, and what is known about it before it is made.
#[derive(Clone, Copy)]
pub(super) struct MoveInfo {
    pub(super) mv: Move,
    /// Its place in the order, from 1.
    pub(super) count: i32,
    pub(super) victim: Option<PieceKind>,
    pub(super) gives_check: bool,
    /// How well it has done elsewhere. For a quiet move in its turn, this is its whole score in the
    /// ordering, tactics included.
    pub(super) history: i32,
    /// What its lateness alone takes off its depth.
    pub(super) base_reduction: i32,
    /// What its nature gives back. It is zero until the move is known to be searched.
    pub(super) urgency: i32,
}

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn move_info(
        &self,
        node: &Node,
        depth: i32,
        mv: Move,
        count: i32,
        contexts: &Contexts,
        quiet_score: Option<i32>,
    ) -> MoveInfo {
        let (position, histories) = (&self.position, &self.worker.histories);
        let victim = position.piece_on(mv.to()).map(Piece::kind);
        let history = match (victim, quiet_score) {
            (Some(victim), _) => {
                histories.capture(PieceTo::of(position, mv), victim)
                    + 4 * exchange::capture_gain(victim)
            }
            (None, Some(score)) => score,
            (None, None) => histories.quiet(position, mv, contexts),
        };
        let lateness =
            logarithm(depth) * logarithm(count) / 1024 * tuned::reduction_per_log_product() / 1024;
        let stagnation = when(!node.improving, lateness * tuned::reduction_not_improving() / 16);
        let base_reduction = tuned::reduction_base() + lateness + stagnation;
        MoveInfo {
            mv,
            count,
            victim,
            gives_check: position.gives_check(mv),
            history,
            base_reduction,
            urgency: 0,
        }
    }

    /// The fight round a king decides the game, and takes the most plies to judge.
    #[inline(always)]
    pub(super) fn urgency(&self, info: &MoveInfo) -> i32 {
        let (position, mv) = (&self.position, info.mv);
        let us = position.side_to_move();
        let is_near_king = position.king(!us).is_some_and(|king| king.distance(mv.to()) <= 2);
        let is_safe_check = info.gives_check && exchange::wins_at_least(self.cpu, position, mv, 0);
        when(info.gives_check, tuned::reduction_check())
            + when(is_safe_check, tuned::reduction_safe_check())
            + when(is_near_king, tuned::reduction_near_king())
            + when(position.moved_piece(mv).kind() == PieceKind::King, tuned::reduction_king_move())
            + when(info.victim.is_some(), tuned::reduction_capture())
            + when(mv.is_drop(), tuned::reduction_drop())
            + when(position.in_check(), tuned::reduction_evasion())
            - when(mv.promotes(), tuned::reduction_promotion())
    }
}
