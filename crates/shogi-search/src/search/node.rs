//! Principal variation search.
//!
//! A node returns its exact score if that lies inside the window, and otherwise a bound beyond it.
//! Only nodes on the principal variation (`PV`) have a real window. Everywhere else it is one unit
//! wide and the only question is "is this at least beta?", which can often be guessed.

use std::ops::Neg;

use shogi_core::{Move, cpu::Cpu};

use super::{
    Search,
    stack::Frame,
    terms::{logarithm, when},
};
use crate::{
    MAX_PLY, Score,
    correction::Features,
    ordering::history::Context,
    parameters as tuned,
    table::{Bound, Entry},
};

/// The scores that matter: we can already get `alpha`, and the opponent can hold us to `beta`.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: Score,
    pub(super) beta: Score,
}

impl Window {
    /// The window that only asks whether the score reaches `beta`.
    #[inline(always)]
    pub(super) fn below(beta: Score) -> Self {
        Self { alpha: beta - 1, beta }
    }
}

/// The same window as the opponent sees it.
impl Neg for Window {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self { alpha: -self.beta, beta: -self.alpha }
    }
}

/// What the stages of one node share.
pub(super) struct Node {
    pub(super) window: Window,
    pub(super) depth: i32,
    /// Whether a move is expected to reach beta.
    pub(super) expects_cutoff: bool,
    /// A move to leave out, when asking whether it is the only good one.
    pub(super) excluded: Option<Move>,
    /// The table's entry, whose move is legal.
    pub(super) entry: Entry,
    pub(super) table_move_captures: bool,
    /// Whether the position is, or has been, on a principal variation.
    pub(super) was_pv: bool,
    pub(super) features: Features,
    /// The corrected evaluation; none in check.
    pub(super) evaluation: Option<Score>,
    /// How far it was corrected: a sign of how little it can be trusted.
    pub(super) correction: i32,
    /// Whether it is better than at our last turn.
    pub(super) improving: bool,
    /// What to add to it for the way in which the node was reached. See [`outlook`].
    pub(super) outlook: i32,
}

impl<C: Cpu> Search<'_, C> {
    /// Searches the current position `depth` plies deep.
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        window: Window,
        depth: i32,
        expects_cutoff: bool,
    ) -> Score {
        if depth <= 0 {
            return self.quiesce::<PV>(window);
        }
        self.search_without::<PV>(None, window, depth, expects_cutoff)
    }

    /// The same, as if `excluded` were not a legal move.
    #[inline(always)]
    pub(super) fn search_without<const PV: bool>(
        &mut self,
        excluded: Option<Move>,
        window: Window,
        depth: i32,
        expects_cutoff: bool,
    ) -> Score {
        self.cpu.enter(
            #[inline(always)]
            move || self.node::<PV>(excluded, window, depth.min(MAX_PLY.into()), expects_cutoff),
        )
    }

    #[inline(always)]
    fn node<const PV: bool>(
        &mut self,
        excluded: Option<Move>,
        mut window: Window,
        depth: i32,
        expects_cutoff: bool,
    ) -> Score {
        let ply = self.ply;
        let is_root = PV && ply == 0;
        self.enter_node::<PV>();

        // 1. The line may be over, or too long to beat a mate that is already known.
        if !is_root {
            if let Some(score) = self.ended() {
                return score;
            }
            window.alpha = window.alpha.max(-Score::mate_at(ply));
            window.beta = window.beta.min(Score::mate_at(ply + 1));
            if window.alpha >= window.beta {
                return window.alpha;
            }
        }

        // The main line is worth at least any mate that the solver proves.
        let (alpha, mut mate) = (window.alpha, None);
        if PV && let Some(proved) = self.proved_mate() {
            if proved.0 >= window.beta {
                return self.settle_for(proved, alpha);
            }
            (window.alpha, mate) = (alpha.max(proved.0), Some(proved));
        }

        // 2. The table may have the answer. Its entry is still on its way from memory, so other
        //    look-ups go first.
        let features = self.features();
        let correction = self.worker.corrections.get(features);
        let (mut entry, is_new) = self.look_up();
        if is_root {
            entry.mv = self.root.favourite().or(entry.mv.filter(|&mv| self.root.allows(mv)));
        }
        let mut node = Node {
            window,
            depth,
            expects_cutoff,
            excluded,
            entry,
            table_move_captures: entry
                .mv
                .is_some_and(|mv| self.position.piece_on(mv.to()).is_some()),
            was_pv: PV || entry.was_pv,
            features,
            evaluation: None,
            correction,
            improving: false,
            outlook: 0,
        };
        if !PV && excluded.is_none() && table_answers(&node) {
            self.learn_from_table_cutoff(&node);
            return entry.score;
        }

        // 3. The evaluation says how things stand before any move.
        self.assess(&mut node, is_new);

        // 4. The node may be won at once, or so far from the window that no move needs a full
        //    search. The cheapest tests come first.
        if !PV && let Some(score) = self.prune_by_evaluation(&node) {
            return score;
        }
        if !is_root && let Some(score) = self.immediate_win::<PV>(&entry) {
            return score;
        }
        if !PV && let Some(score) = self.prune_by_shallow_search(&mut node) {
            return score;
        }

        // 5. With no move from the table the ordering is poor. Searching less deeply is cheaper,
        //    and leaves a move for next time.
        if entry.mv.is_none() && node.depth >= tuned::unguided_depth() {
            node.depth -= 1;
        }

        // 6. Search the moves, and remember the result.
        let (score, best_move) = self.search_moves::<PV>(&node);
        if PV && let Some(proved) = mate.filter(|proved| score <= proved.0 && !self.aborted) {
            return self.settle_for(proved, alpha);
        }
        if !self.aborted && excluded.is_none() && !(is_root && self.root_is_confined()) {
            self.remember::<PV>(&node, score, best_move);
        }
        score
    }

    /// What every node, of either search, does first.
    #[inline(always)]
    pub(super) fn enter_node<const PV: bool>(&mut self) {
        let frame = &mut self.stack[self.ply];
        frame.in_check = self.position.in_check();
        frame.facing = Context::facing(self.position.king(!self.position.side_to_move()));
        if PV {
            self.stack.clear_line(self.ply);
            self.root.selective_depth = self.root.selective_depth.max(self.ply.into());
        }
    }

    /// Evaluates the position, and compares it with the ones before it.
    #[inline(always)]
    fn assess(&mut self, node: &mut Node, is_new: bool) {
        let ply = self.ply;
        let last_turn = self.stack.before(ply, 2).evaluation;
        let parent = *self.stack.before(ply, 1);
        self.stack[ply.wrapping_add(2)].cutoffs = 0;
        let frame = &mut self.stack[ply];
        (frame.was_pv, frame.move_count, frame.history) = (node.was_pv, 0, 0);
        if frame.in_check {
            frame.evaluation = last_turn;
            return;
        }

        let evaluation = self.corrected_evaluation(&mut node.entry, node.correction);
        if is_new {
            self.table.store(self.position.key(), ply, Entry { was_pv: node.was_pv, ..node.entry });
        }
        self.stack[ply].evaluation = Some(evaluation);
        node.evaluation = Some(evaluation);

        node.improving = last_turn.is_none_or(|earlier| evaluation > earlier);
        node.outlook = outlook(node, &parent);

        let Some(before) = parent.evaluation.filter(|_| node.excluded.is_none()) else { return };
        let opponents_gain = -evaluation - before;
        self.learn_from_evaluation(&parent, opponents_gain);

        // Hindsight: the move that led here was reduced before its effect could be seen.
        if parent.reduction >= 3 && opponents_gain >= 0 {
            node.depth += 1;
        } else if parent.reduction >= 2
            && node.depth >= 2
            && opponents_gain < -tuned::hindsight_margin()
        {
            node.depth -= 1;
        }
    }

    #[inline(always)]
    fn remember<const PV: bool>(&mut self, node: &Node, score: Score, best_move: Option<Move>) {
        let bound = match best_move {
            _ if score >= node.window.beta => Bound::Lower,
            Some(_) if PV => Bound::Exact,
            _ => Bound::Upper,
        };
        // If nothing works here, the opponent's move was good, and may become its main line.
        let was_pv =
            node.was_pv || (bound == Bound::Upper && self.stack.before(self.ply, 1).was_pv);
        let entry = Entry { mv: best_move, score, bound, depth: node.depth, was_pv, ..node.entry };
        self.table.store(self.position.key(), self.ply, entry);

        // A capture's gain is no fault of the evaluation, and a bound shows an error only one way.
        let captures = best_move.is_some_and(|mv| self.position.piece_on(mv.to()).is_some());
        if let Some(evaluation) = node.evaluation
            && !captures
            && entry.settles(evaluation)
        {
            self.worker.corrections.learn(node.features, score - evaluation, node.depth);
        }
    }
}

/// A move that came late and has a poor history is nearly always refuted, whatever the evaluation
/// says after it. This tells as much about who will reach beta as the evaluation does.
#[inline(always)]
fn outlook(node: &Node, parent: &Frame) -> i32 {
    (tuned::outlook_per_lateness() * logarithm(parent.move_count)
        - tuned::outlook_per_history() * parent.history / 8)
        / 1024
        + when(node.expects_cutoff, tuned::outlook_cut_node())
        - when(node.entry.bound == Bound::Upper, tuned::outlook_failed_low())
}

/// Whether the table's entry is deep enough to stand in for the search.
#[inline(always)]
fn table_answers(node: &Node) -> bool {
    let fails_high = node.entry.score >= node.window.beta;
    // A shallow result that goes against expectation is cheap to check.
    node.entry.depth >= node.depth + i32::from(fails_high)
        && node.entry.settles(node.window.beta)
        && (fails_high == node.expects_cutoff || node.depth > 5)
}
