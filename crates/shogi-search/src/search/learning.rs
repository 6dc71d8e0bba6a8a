//! What a node's result teaches the histories.

use shogi_core::{Change, Move, cpu::Cpu};

use super::{Search, moves::Rejected, node::Node, stack::Frame};
use crate::{
    Score,
    ordering::history::{Contexts, PieceTo},
    parameters as tuned,
};

#[inline(always)]
fn bonus(depth: i32) -> i32 {
    (tuned::bonus_per_depth() * (2 * depth - 1) / 2).min(tuned::bonus_max())
}

#[inline(always)]
fn penalty(depth: i32) -> i32 {
    (tuned::penalty_per_depth() * (3 * depth - 1) / 3).min(tuned::penalty_max())
}

#[inline(always)]
fn piece_to(change: Change) -> PieceTo {
    PieceTo::new(change.placed, change.mv.is_drop(), change.mv.to())
}

impl<C: Cpu> Search<'_, C> {
    /// Rewards the best move and penalises those that were tried before it.
    pub(super) fn learn_from_best_move(
        &mut self,
        node: &Node,
        best: Move,
        rejected: &Rejected,
        contexts: &Contexts,
    ) {
        let confirmed = if Some(best) == node.entry.mv { tuned::table_move_bonus() } else { 0 };
        self.reward(best, bonus(node.depth) + confirmed, contexts);
        let best_is_quiet = self.position.piece_on(best.to()).is_none();
        for (tried, &mv) in (0..).zip(rejected) {
            // A quiet move is not to blame for being worse than a capture.
            if best_is_quiet || self.position.piece_on(mv.to()).is_some() {
                self.reward(mv, -penalty(node.depth) * 12 / (12 + tried), contexts);
            }
        }
        self.penalise_refuted_favourite(node.depth);
    }

    /// A cutoff from the table counts like one that was searched.
    #[inline(always)]
    pub(super) fn learn_from_table_cutoff(&mut self, node: &Node) {
        if let Some(mv) = node.entry.mv.filter(|_| node.entry.score >= node.window.beta) {
            if !node.table_move_captures {
                self.reward(mv, bonus(node.depth), &self.stack.contexts(self.ply));
            }
            self.penalise_refuted_favourite(node.depth);
        }
    }

    /// No move here was good enough, so the opponent's last one was. The less it was expected to
    /// be, the more it earns.
    pub(super) fn learn_from_fail_low(&mut self, node: &Node, score: Score) {
        let parent = *self.stack.before(self.ply, 1);
        let Some(change) = parent.played else { return };
        let histories = &mut self.worker.histories;
        if let Some(victim) = change.captured {
            histories.reward_capture(
                piece_to(change),
                victim.kind(),
                tuned::unanswered_capture_bonus(),
            );
            return;
        }
        let surprises = [
            parent.move_count > 8,
            node.evaluation.is_some_and(|evaluation| score < evaluation - tuned::surprise_margin()),
            !parent.in_check
                && parent.evaluation.is_some_and(|evaluation| {
                    -score > evaluation + tuned::parent_surprise_margin()
                }),
        ];
        let surprise = 8 * surprises.into_iter().map(i32::from).sum::<i32>();
        let quarters = (surprise + 3 * node.depth.min(8)
            - parent.history / tuned::history_per_surprise()
            - 11)
            .max(0);
        let reward = bonus(node.depth) * quarters / 4;
        histories.reward_quiet(change.placed.color(), change.mv, reward / 2);
        histories.reward_in_contexts(&self.stack.contexts(self.ply - 1), piece_to(change), reward);
    }

    /// The move that led here was reduced, and beat alpha all the same.
    #[inline(always)]
    pub(super) fn learn_from_surprise(&mut self, is_quiet: bool) {
        if is_quiet {
            self.reward_last_move(tuned::surprise_bonus());
        }
    }

    /// A quiet move that raises the evaluation is worth trying early, before any search says so.
    #[inline(always)]
    pub(super) fn learn_from_evaluation(&mut self, parent: &Frame, gain: i32) {
        if let Some(change) =
            parent.played.filter(|change| change.captured.is_none() && !parent.in_check)
        {
            // The evaluation favours the side to move, so an ordinary move seems to lose a little.
            let reward = (gain + tuned::tempo()).clamp(-150, 220) * tuned::evaluation_gain_bonus();
            self.worker.histories.reward_quiet(change.placed.color(), change.mv, reward);
        }
    }

    /// The opponent's last move came early in its order, and has now been refuted.
    #[inline(always)]
    fn penalise_refuted_favourite(&mut self, depth: i32) {
        let parent = self.stack.before(self.ply, 1);
        if parent.move_count <= 2 && parent.played.is_some_and(|change| change.captured.is_none()) {
            self.reward_last_move(-penalty(depth) * 2 / 3);
        }
    }

    fn reward_last_move(&mut self, amount: i32) {
        if let Some(change) = self.stack.before(self.ply, 1).played {
            let contexts = self.stack.contexts(self.ply - 1);
            self.worker.histories.reward_in_contexts(&contexts, piece_to(change), amount);
        }
    }

    /// Rewards a move from the current position.
    #[inline(never)]
    fn reward(&mut self, mv: Move, amount: i32, contexts: &Contexts) {
        let (histories, piece_to) = (&mut self.worker.histories, PieceTo::of(&self.position, mv));
        if let Some(victim) = self.position.piece_on(mv.to()) {
            histories.reward_capture(piece_to, victim.kind(), amount * 5 / 4);
        } else {
            histories.reward_quiet(self.position.side_to_move(), mv, amount);
            histories.reward_in_contexts(contexts, piece_to, amount);
        }
    }
}
