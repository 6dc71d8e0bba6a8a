//! A node's move loop: which moves to skip, and how deeply to search the others.

use std::ops::ControlFlow::{self, Break, Continue};

use arrayvec::ArrayVec;
use shogi_core::{Move, Piece, PieceKind, cpu::Cpu};

use super::{
    Search,
    node::{Node, Window},
};
use crate::{
    Score,
    candidates::Scene,
    exchange,
    history::{Arrival, Contexts},
    parameters as tuned,
    picker::Picker,
};

/// Reductions are counted in fractions of a ply.
const WHOLE_PLY: i32 = 1024;

/// One move, and what is known about it before it is made.
#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    /// Its place in the order, from 1.
    count: i32,
    victim: Option<PieceKind>,
    gives_check: bool,
    /// How well it has done elsewhere.
    history: i32,
    /// What its lateness alone takes off its depth.
    base_reduction: i32,
}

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
        // The root may have been told to search a declined promotion.
        let mut picker = Picker::new(node.entry.mv, is_root || self.job.options.all_promotions);
        let mut rejected = Rejected::new();
        let (mut best_score, mut best_move) = (-Score::INFINITE, None);
        let mut depth = node.depth;
        let mut count = 0;

        loop {
            let scene = Scene {
                position: &self.position,
                histories: &self.worker.histories,
                contexts: &contexts,
            };
            let Some(mv) = picker.next(self.cpu, &scene) else { break };
            if Some(mv) == node.excluded || (is_root && !self.root.allows(mv)) {
                continue;
            }
            count += 1;

            let candidate = self.describe(node, depth, mv, count, &contexts);

            // Nothing is skipped until some move is known not to lose, so mates are real.
            if !is_root && !best_score.is_loss() {
                if count >= late_move_count(depth, node.improving) {
                    picker.skip_quiets();
                }
                if let Some(ceiling) = self.futility(node, depth, alpha, &candidate) {
                    best_score = best_score.max(ceiling);
                    continue;
                }
            }

            let extension = match self.extension::<PV>(node, &candidate) {
                Continue(extension) => extension,
                Break(score) => return (score, None),
            };
            let frame = &mut self.stack[ply];
            (frame.move_count, frame.history) = (count, candidate.history);
            let nodes_before = self.nodes;
            let window = Window { alpha, beta };
            let score = self.after_move(
                mv,
                #[inline(always)]
                |search| {
                    search.search_child::<PV>(
                        node,
                        &candidate,
                        window,
                        depth - 1 + extension,
                        best_score,
                    )
                },
            );
            if self.aborted {
                return (score, None);
            }
            if is_root {
                self.root.count_nodes(mv, self.nodes - nodes_before);
            }

            best_score = best_score.max(score);
            if score <= alpha {
                let _ = rejected.try_push(mv);
                continue;
            }
            best_move = Some(mv);
            if PV {
                self.stack.set_line(ply, mv);
            }
            if is_root {
                self.root.prefer(self.stack.line(0), score);
            }
            if score >= beta {
                self.stack[ply].cutoffs += 1;
                break;
            }
            alpha = score;
            // With one good move in hand, a better one is less likely.
            if (4..14).contains(&depth) && !score.is_decisive() {
                depth -= 1;
            }
        }

        if count == 0 {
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

    #[inline(always)]
    fn describe(
        &self,
        node: &Node,
        depth: i32,
        mv: Move,
        count: i32,
        contexts: &Contexts,
    ) -> Candidate {
        let (position, histories) = (&self.position, &self.worker.histories);
        let victim = position.piece_on(mv.to()).map(Piece::kind);
        let arrival = Arrival::of(position, mv);
        let history = match victim {
            Some(victim) => histories.capture(arrival, victim) + 4 * exchange::capture_gain(victim),
            None => {
                2 * histories.quiet(position.side_to_move(), mv)
                    + histories.in_context(contexts[0], arrival) / 2
                    + histories.in_context(contexts[1], arrival)
                    + histories.in_context(contexts[2], arrival)
            }
        };
        let lateness =
            logarithm(depth) * logarithm(count) / 1024 * tuned::reduction_per_log_product() / 1024;
        let stagnation =
            if node.improving { 0 } else { lateness * tuned::reduction_not_improving() / 16 };
        let base_reduction = tuned::reduction_base() + lateness + stagnation;
        Candidate {
            mv,
            count,
            victim,
            gives_check: position.gives_check(mv),
            history,
            base_reduction,
        }
    }

    /// If the move is too unlikely to reach alpha to be searched at all, the most that it is
    /// credited with.
    #[inline(always)]
    fn futility(
        &self,
        node: &Node,
        depth: i32,
        alpha: Score,
        candidate: &Candidate,
    ) -> Option<Score> {
        let Candidate { mv, history, .. } = *candidate;
        let short_of_alpha = |gain: i32| {
            let ceiling = Score::from_evaluation(node.evaluation?.value() + gain);
            (ceiling <= alpha).then_some(ceiling)
        };
        let reduced_depth = depth - 1 - candidate.base_reduction / WHOLE_PLY;

        let allowed_loss = if candidate.victim.is_some() || candidate.gives_check {
            if let Some(victim) =
                candidate.victim.filter(|_| !candidate.gives_check && reduced_depth < 7)
            {
                let margin = tuned::capture_futility_base()
                    + tuned::capture_futility_per_depth() * reduced_depth;
                if let Some(ceiling) =
                    short_of_alpha(margin + exchange::capture_gain(victim) / 2 + history / 8)
                {
                    return Some(ceiling);
                }
            }
            (tuned::tactical_exchange_per_depth() * depth + history / 64).max(0)
        } else {
            if history < -tuned::history_pruning_per_depth() * (depth + 1) {
                return Some(-Score::INFINITE);
            }
            let reduced_depth = reduced_depth + history / tuned::history_per_pruning_depth();
            let margin = tuned::futility_base() + tuned::futility_per_depth() * reduced_depth;
            if let Some(ceiling) = short_of_alpha(margin).filter(|_| reduced_depth < 11) {
                return Some(ceiling);
            }
            tuned::quiet_exchange_per_depth_squared() * reduced_depth.max(0).pow(2)
        };
        (!exchange::wins_at_least(self.cpu, &self.position, mv, -allowed_loss))
            .then_some(-Score::INFINITE)
    }

    /// The plies to add to the move's depth, or a score that ends the node.
    #[inline(always)]
    fn extension<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
    ) -> ControlFlow<Score, i32> {
        // A limit on the length of lines keeps extensions from feeding on each other.
        if self.ply == 0 || i32::from(self.ply) >= 2 * self.root.depth + 4 {
            return Continue(0);
        }
        let entry = node.entry;
        if Some(candidate.mv) == entry.mv
            && node.depth >= tuned::singular_depth() + i32::from(node.was_pv)
            && entry.bound.is_lower()
            && entry.depth >= node.depth - 3
            && !entry.score.is_decisive()
        {
            return self.singular_extension::<PV>(node, candidate.mv);
        }
        let sound_check = candidate.gives_check
            && node.depth >= tuned::check_extension_depth()
            && exchange::wins_at_least(self.cpu, &self.position, candidate.mv, 0);
        Continue(sound_check.into())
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
            let quiet_shortfall =
                if node.table_move_captures { shortfall - 200 } else { shortfall };
            let double = shortfall > tuned::double_extension_margin();
            let triple = quiet_shortfall > tuned::triple_extension_margin();
            Continue(1 + i32::from(double) + i32::from(triple))
        } else if others >= node.window.beta && !others.is_decisive() && !PV {
            // Multi-cut: a second move reaches beta too.
            Break(others)
        } else if node.entry.score >= node.window.beta || node.expects_cutoff {
            Continue(-2)
        } else {
            Continue(0)
        }
    }

    /// Searches the position after `candidate`, and returns its score for the side that moved.
    ///
    /// Only the first move is expected to be best. Each later one is first asked, with a narrow
    /// window and less depth, whether it beats alpha, and is searched properly only if it does.
    #[inline(always)]
    fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        candidate: &Candidate,
        window: Window,
        mut depth: i32,
        best_score: Score,
    ) -> Score {
        let parent = self.ply - 1;
        let narrow = -Window::below(window.alpha + 1);
        let is_first = candidate.count == 1;
        let mut score = Score::INFINITE;

        if !is_first && node.depth >= 2 {
            let reduction = self.reduction::<PV>(node, candidate) / WHOLE_PLY;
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
                self.learn_from_surprise(candidate.victim.is_none());
            }
        } else if !PV || !is_first {
            let unpromising = Some(candidate.mv) != node.entry.mv
                && self.reduction::<PV>(node, candidate) > 4 * WHOLE_PLY;
            score =
                -self.search::<false>(narrow, depth - i32::from(unpromising), !node.expects_cutoff);
        }

        if PV && score > window.alpha {
            // The table's line is followed to its end and not left to the quiescence search.
            let known_deeper =
                Some(candidate.mv) == node.entry.mv && node.entry.depth > 1 && self.root.depth > 8;
            score = -self.search::<true>(-window, depth.max(known_deeper.into()), false);
        }
        score
    }

    /// Late move reduction: how much less deeply to try a move that is not expected to be best.
    #[inline(always)]
    fn reduction<const PV: bool>(&self, node: &Node, candidate: &Candidate) -> i32 {
        let when = |condition: bool, amount: i32| if condition { amount } else { 0 };
        let entry = node.entry;
        let promising =
            i32::from(entry.settles(node.window.alpha + 1) && entry.score > node.window.alpha)
                + i32::from(entry.depth >= node.depth);
        candidate.base_reduction
            + tuned::reduction_offset()
            + when(node.expects_cutoff, tuned::reduction_cut_node())
            + when(node.expects_cutoff && entry.mv.is_none(), tuned::reduction_no_table_move())
            + when(node.table_move_captures, tuned::reduction_table_capture())
            + when(self.stack[self.ply].cutoffs > 2, tuned::reduction_many_cutoffs())
            - when(PV, tuned::reduction_pv())
            - when(
                node.was_pv,
                tuned::reduction_was_pv() + promising * tuned::reduction_table_promising(),
            )
            - when(candidate.gives_check, tuned::reduction_check())
            - candidate.history * tuned::reduction_history() / 1024
            - 4 * node.uncertainty
    }
}

/// After this many moves, the remaining quiet ones are skipped.
#[inline(always)]
fn late_move_count(depth: i32, improving: bool) -> i32 {
    let count = tuned::late_move_base() + tuned::late_move_per_depth_squared() * depth * depth / 4;
    if improving { count } else { count / 2 }
}

/// 1024 times the natural logarithm, level beyond 255. Integer arithmetic makes it the same on
/// every platform.
#[inline(always)]
fn logarithm(number: i32) -> i32 {
    const TABLE: [i16; 256] = {
        let (mut table, mut sum, mut next) = ([0; 256], 0, 2);
        while next < table.len() {
            // ln(n) - ln(n - 1) is very nearly 1 / (n - 1/2).
            sum += (2 << 20) / (2 * next - 1);
            table[next] = (sum >> 10) as i16 + 40;
            next += 1;
        }
        table
    };
    TABLE[number.clamp(0, 255) as usize].into()
}
