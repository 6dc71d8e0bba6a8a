//! Reasons to give up a whole node off the principal variation without searching all its moves.

use shogi_core::{Move, cpu::Cpu};

use crate::{
    Score, exchange,
    ordering::candidates::Scene,
    ordering::picker::Picker,
    parameters as tuned,
    search::{
        Search,
        node::{Node, Window},
        terms::WHOLE_PLY,
    },
    table::{Bound, Entry},
};

impl<C: Cpu> Search<'_, C> {
    /// The score to return, if the evaluation is far outside the window.
    #[inline(always)]
    pub(in crate::search) fn prune_by_evaluation(&mut self, node: &Node) -> Option<Score> {
        let Window { alpha, beta } = node.window;
        // When the question is how quick a mate is, an evaluation cannot answer it.
        let evaluation = node.evaluation.filter(|_| !beta.is_decisive())?;
        let estimate = estimate(evaluation, &node.entry, node.excluded);

        // Razoring: so far behind that only a capture could help.
        let hopeless = tuned::razor_base() + tuned::razor_per_depth_squared() * node.depth.pow(2);
        if estimate < alpha - hopeless && node.excluded.is_none() {
            return Some(self.quiesce::<false>(node.window));
        }
        is_far_ahead(node, estimate).then(|| beta.blended(2, estimate))
    }

    /// The score to return, if a much cheaper search already reaches beta.
    #[inline(always)]
    pub(in crate::search) fn prune_by_shallow_search(&mut self, node: &mut Node) -> Option<Score> {
        let beta = node.window.beta;
        if beta.is_decisive() || node.excluded.is_some() {
            return None;
        }
        if let Some(evaluation) = node.evaluation {
            if let Some(score) = self.null_move(node, evaluation) {
                return Some(score);
            }
            node.improving |= evaluation >= beta;
            if let Some(score) = self.probcut(node, evaluation) {
                return Some(score);
            }
        }

        // A somewhat shallower search has already gone far beyond beta.
        let (entry, raised_beta) = (node.entry, beta + tuned::table_probcut_margin());
        let convincing = entry.bound.is_lower() && entry.depth >= node.depth - 4;
        (convincing && entry.score >= raised_beta && !entry.score.is_decisive())
            .then_some(raised_beta)
    }

    /// If we still reach beta after passing, some move surely does: with drops, having to move is
    /// almost never a burden.
    #[inline(always)]
    fn null_move(&mut self, node: &Node, evaluation: Score) -> Option<Score> {
        let beta = node.window.beta;
        let margin = tuned::null_move_margin()
            - tuned::null_move_margin_per_depth() * node.depth
            - tuned::null_move_outlook() * node.outlook / 64;
        let follows_pass = self.stack.before(self.ply, 1).played.is_none();
        if !node.expects_cutoff || follows_pass || evaluation < beta + margin.max(0) {
            return None;
        }
        let depth = node.depth
            - tuned::null_move_reduction()
            - node.depth * tuned::null_move_reduction_per_depth() / WHOLE_PLY;
        let window = node.window;
        let score = self.after_null_move(
            #[inline(always)]
            |search| -search.search::<false>(-window, depth, false),
        );
        // A mate found after a pass is not proved.
        (score >= beta).then_some(if score.is_win() { beta } else { score })
    }

    /// If a good capture beats beta by a wide margin at a lower depth, it very likely beats beta.
    #[inline(always)]
    fn probcut(&mut self, node: &Node, evaluation: Score) -> Option<Score> {
        let margin =
            tuned::probcut_margin() - tuned::probcut_improving() * i32::from(node.improving);
        let raised_beta = node.window.beta + margin;
        let table_disagrees = node.entry.bound != Bound::None && node.entry.score < raised_beta;
        if node.depth < 3 || table_disagrees || raised_beta.is_decisive() {
            return None;
        }
        let (window, depth) = (-Window::below(raised_beta), (node.depth - 5).max(0));
        let contexts = self.stack.contexts(self.ply);
        let mut picker = Picker::new(
            node.entry.mv.filter(|_| node.table_move_captures),
            self.job.options.all_promotions,
        );
        picker.skip_quiets();
        picker.keep_captures_together();
        loop {
            let scene = Scene {
                position: &self.position,
                histories: &self.worker.histories,
                contexts: &contexts,
            };
            let mv = picker.next(self.cpu, &scene)?;

            // What is won on the board is also gained in hand, so it counts twice.
            if !exchange::wins_at_least(
                self.cpu,
                &self.position,
                mv,
                (raised_beta - evaluation) / 2,
            ) {
                continue;
            }
            self.prefetch(mv);
            let expects_cutoff = !node.expects_cutoff;
            let score = self.after_move(
                mv,
                #[inline(always)]
                |search| match -search.quiesce::<false>(window) {
                    score if score < raised_beta || depth == 0 => score,
                    _ => -search.search::<false>(window, depth, expects_cutoff),
                },
            );
            if self.aborted {
                return Some(score);
            }
            if score >= raised_beta {
                let (bound, was_pv) = (Bound::Lower, node.was_pv);
                let entry =
                    Entry { mv: Some(mv), score, bound, depth: depth + 1, was_pv, ..node.entry };
                self.table.store(self.position.key(), self.ply, entry);
                return Some(if score.is_decisive() { score } else { score - margin });
            }
        }
    }
}

/// Reverse futility: so far ahead that the opponent is unlikely to catch up in the depth left.
#[inline(always)]
fn is_far_ahead(node: &Node, estimate: Score) -> bool {
    let table_move = match node.entry.mv {
        None => 0,
        Some(_) if node.table_move_captures => -tuned::reverse_futility_table_capture(),
        // The lead needed finding.
        Some(_) => tuned::reverse_futility_table_quiet(),
    };
    let margin = tuned::reverse_futility_base()
        + tuned::reverse_futility_per_depth() * node.depth
        + tuned::reverse_futility_per_evaluation() * estimate.value().abs() / 256
        + tuned::reverse_futility_per_correction() * node.correction.abs() / 64
        + table_move
        - tuned::reverse_futility_improving() * i32::from(node.improving)
        - node.outlook;
    !node.was_pv
        && node.depth <= tuned::reverse_futility_depth()
        && estimate >= node.window.beta + margin.max(0)
        && !estimate.is_win()
}

/// An earlier search, however shallow, knows better than the evaluation, unless its score comes
/// from the move that is now left out.
#[inline(always)]
fn estimate(evaluation: Score, entry: &Entry, excluded: Option<Move>) -> Score {
    if excluded.is_none() && entry.settles(evaluation) { entry.score } else { evaluation }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_score_of_an_excluded_move_says_nothing_of_the_others() {
        let [evaluation, score] = [100, 900].map(Score::from_evaluation);
        let mv = "7g7f".parse().ok();
        let entry = Entry { mv, score, bound: Bound::Lower, ..Entry::UNKNOWN };
        assert_eq!(estimate(evaluation, &entry, None), score);
        assert_eq!(estimate(evaluation, &entry, mv), evaluation);
    }
}
