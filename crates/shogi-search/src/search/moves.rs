//! A node's move loop.

use std::ops::ControlFlow::{Break, Continue};

use arrayvec::ArrayVec;
use shogi_core::{Move, cpu::Cpu};

use super::{
    Search,
    node::{Node, Window},
    pruning::{late_move_count, quiet_ceiling},
};
use crate::{Score, ordering::candidates::Scene, ordering::picker::Picker, parameters as tuned};

/// The moves that were searched and not found best. Later ones are not worth blaming.
pub(super) type Rejected = ArrayVec<Move, 32>;

impl<C: Cpu> Search<'_, C> {
    /// The best score, and the best move if it beats alpha.
    #[inline(always)]
    pub(super) fn search_moves<const PV: bool>(&mut self, node: &Node) -> (Score, Option<Move>) {
        let ply = self.ply;
        let is_root = PV && ply == 0;
        let Window { mut alpha, beta } = node.window;
        let contexts = self.stack.contexts(ply);
        // A list of moves for the root may name a declined promotion.
        let is_confined = is_root && self.root_is_confined();
        let mut picker = Picker::new(node.entry.mv, is_confined || self.job.options.all_promotions);
        let mut rejected = Rejected::new();
        let (mut best_score, mut best_move) = (-Score::INFINITE, None);
        let mut depth = node.depth;
        let mut count = 0;

        if !PV && let Some(ceiling) = quiet_ceiling(node) {
            picker.skip_quiets_but_checks();
            best_score = ceiling;
        }

        loop {
            let scene = Scene {
                position: &self.position,
                histories: &self.worker.histories,
                contexts: &contexts,
            };
            let is_lost = count > 0 && best_score.is_loss();
            let Some(mv) = picker.next_or_last_resort(self.cpu, &scene, is_lost) else { break };
            if Some(mv) == node.excluded || (is_confined && !self.root.allows(mv)) {
                continue;
            }
            count += 1;
            self.prefetch(mv);

            let mut info = self.move_info(node, depth, mv, count, &contexts, picker.quiet_score());

            // Nothing is skipped until some move is known not to lose, so mates are real.
            let may_skip = !best_score.is_loss();
            if may_skip && !is_root {
                if count >= late_move_count(depth, node.improving) {
                    picker.skip_quiets();
                }
                if let Some(ceiling) = self.futility(node, depth, alpha, &info, &mut picker) {
                    best_score = best_score.max(ceiling);
                    continue;
                }
            } else if may_skip && is_root && !is_confined && self.is_giveaway(node, &info) {
                continue;
            }

            // Only a later move, with depth to spare, is reduced.
            if count > 1 && node.depth >= 2 {
                info.urgency = self.urgency(&info);
            }
            let extension = match self.extension::<PV>(node, &info) {
                Continue(extension) => extension,
                Break(score) => return (score, None),
            };
            let frame = &mut self.stack[ply];
            (frame.move_count, frame.history) = (count, info.history);
            if is_root {
                self.root.take_up(mv, count);
            }
            let nodes_before = self.nodes;
            let window = Window { alpha, beta };
            let score = self.after_move(
                mv,
                #[inline(always)]
                |search| {
                    search.search_child::<PV>(
                        node,
                        &info,
                        window,
                        depth - 1 + extension,
                        best_score,
                    )
                },
            );
            if self.aborted {
                return (score, None);
            }
            if PV && score > alpha {
                self.stack.set_line(ply, mv);
            }
            if is_root {
                // That the favourite fails high says less than the exact line which it has.
                if score > alpha && (score < beta || self.root.favourite() != Some(mv)) {
                    self.root.prefer(self.stack.line(0), score, beta);
                }
                self.root.count_nodes(mv, self.nodes - nodes_before);
            }

            best_score = best_score.max(score);
            if score <= alpha {
                let _ = rejected.try_push(mv);
                continue;
            }
            best_move = Some(mv);
            if score >= beta {
                self.stack[ply].cutoffs += 1;
                break;
            }
            alpha = score;
            // With one good move in hand, a better one is less likely.
            if (4..14).contains(&depth) && !score.is_decisive() {
                depth -= tuned::good_move_shortening();
            }
        }

        if best_score == -Score::INFINITE {
            // Having no legal move loses, in check or not.
            return (if node.excluded.is_some() { alpha } else { -Score::mate_at(ply) }, None);
        }
        match best_move {
            Some(best) => self.learn_from_best_move(node, best, &rejected, &contexts),
            None => self.learn_from_fail_low(node, best_score),
        }
        // A shallow fail high overstates its case.
        (if best_score >= beta { best_score.blended(depth, beta) } else { best_score }, best_move)
    }
}
