//! How deeply to search a move: extensions for the one that matters, reductions for the rest.

use std::ops::ControlFlow::{self, Break, Continue};

use shogi_core::{Move, cpu::Cpu};

use super::{
    Search,
    move_info::MoveInfo,
    node::{Node, Window},
    terms::{WHOLE_PLY, when},
};
use crate::{Score, parameters as tuned};

impl<C: Cpu> Search<'_, C> {
    /// The plies to add to the move's depth, or a score that ends the node.
    #[inline(always)]
    pub(super) fn extension<const PV: bool>(
        &mut self,
        node: &Node,
        info: &MoveInfo,
    ) -> ControlFlow<Score, i32> {
        // A limit on the length of lines keeps extensions from feeding on each other.
        if self.ply == 0 || i32::from(self.ply) >= 2 * self.root.depth + 4 {
            return Continue(0);
        }
        let entry = node.entry;
        if Some(info.mv) == entry.mv
            && node.depth >= tuned::singular_depth() + i32::from(node.was_pv)
            && entry.bound.is_lower()
            && entry.depth >= node.depth - 3
            && !entry.score.is_decisive()
        {
            return self.singular_extension::<PV>(node, info.mv);
        }
        Continue(0)
    }

    /// If all other moves fall well short of the table's, everything hangs on that one.
    #[inline(always)]
    fn singular_extension<const PV: bool>(
        &mut self,
        node: &Node,
        mv: Move,
    ) -> ControlFlow<Score, i32> {
        let doubling = 1 + i32::from(node.was_pv && !PV);
        let bar =
            node.entry.score - doubling * node.depth * tuned::singular_margin_per_depth() / 16;
        let depth = (node.depth - 1) / 2;
        let others =
            self.search_without::<false>(Some(mv), Window::below(bar), depth, node.expects_cutoff);
        self.stack[self.ply].was_pv = node.was_pv;

        if others < bar {
            let shortfall = bar - others - i32::from(PV) * tuned::extension_pv_margin();
            // Captures get these too: at commit 2a2c4d1, holding them to one ply lost 38 Elo (16 to
            // 59; 1,000 games at 20,000 nodes a move, with a K-P network).
            let capture_margin = when(node.table_move_captures, tuned::extension_capture_margin());
            let double = shortfall > tuned::double_extension_margin();
            let triple = shortfall > tuned::triple_extension_margin() + capture_margin;
            Continue(1 + i32::from(double) + i32::from(triple))
        } else if others >= node.window.beta && !others.is_decisive() && !PV {
            // Multi-cut: a second move reaches beta too.
            Break(others)
        } else if node.entry.score >= node.window.beta || node.expects_cutoff {
            Continue(-tuned::singular_shortening())
        } else {
            Continue(0)
        }
    }

    /// Searches the position after the move, and returns its score for the side that moved.
    ///
    /// Only the first move is expected to be best. Each later one is first asked, with a narrow
    /// window and less depth, whether it beats alpha, and is searched properly only if it does.
    #[inline(always)]
    pub(super) fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        info: &MoveInfo,
        window: Window,
        mut depth: i32,
        best_score: Score,
    ) -> Score {
        let parent = self.ply - 1;
        let narrow = -Window::below(window.alpha + 1);
        let is_first = info.count == 1;
        let mut score = Score::INFINITE;

        if !is_first && node.depth >= 2 {
            let reduction = self.reduction::<PV>(node, info) / WHOLE_PLY;
            let reduced = (depth - reduction).min(depth + 1).max(1) + i32::from(PV);
            self.stack[parent].reduction = depth - reduced;
            score = -self.search::<false>(narrow, reduced, true);
            self.stack[parent].reduction = 0;
            if score > window.alpha {
                // The size of the surprise says how much confirming it is worth.
                depth += i32::from(
                    reduced < depth && score > best_score + tuned::deeper_margin() + 2 * depth,
                );
                depth -= i32::from(score < best_score + tuned::shallower_margin());
                if depth > reduced {
                    score = -self.search::<false>(narrow, depth, !node.expects_cutoff);
                }
                self.learn_from_surprise(info.victim.is_none());
            }
        } else if !PV || !is_first {
            let unpromising =
                Some(info.mv) != node.entry.mv && self.reduction::<PV>(node, info) > 4 * WHOLE_PLY;
            score =
                -self.search::<false>(narrow, depth - i32::from(unpromising), !node.expects_cutoff);
        }

        if PV && score > window.alpha {
            // The table's line is followed to its end and not left to the quiescence search.
            let known_deeper =
                Some(info.mv) == node.entry.mv && node.entry.depth > 1 && self.root.depth > 8;
            score = -self.search::<true>(-window, depth.max(known_deeper.into()), false);
        }
        score
    }

    /// Late move reduction: how much less deeply to try a move that is not expected to be best.
    #[inline(always)]
    fn reduction<const PV: bool>(&self, node: &Node, info: &MoveInfo) -> i32 {
        let entry = node.entry;
        let promising =
            i32::from(entry.settles(node.window.alpha + 1) && entry.score > node.window.alpha)
                + i32::from(entry.depth >= node.depth);
        info.base_reduction
            + tuned::reduction_offset()
            + tuned::reduction_per_move() * info.count.min(32)
            + when(node.expects_cutoff, tuned::reduction_cut_node())
            + when(node.expects_cutoff && entry.mv.is_none(), tuned::reduction_no_table_move())
            + when(node.table_move_captures, tuned::reduction_table_capture())
            + when(self.stack[self.ply].cutoffs > 2, tuned::reduction_many_cutoffs())
            - when(PV, tuned::reduction_pv())
            - when(
                node.was_pv,
                tuned::reduction_was_pv() + promising * tuned::reduction_table_promising(),
            )
            - info.urgency
            - info.history * tuned::reduction_history() / 1024
            - tuned::reduction_correction() * node.correction.abs()
    }
}
