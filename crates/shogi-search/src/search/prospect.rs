//! Judging a move before it is made, and skipping it if it has no prospects.

use shogi_core::{Move, Piece, PieceKind, cpu::Cpu};

use super::{Search, node::Node};
use crate::{
    Score, exchange,
    history::{Arrival, Contexts},
    parameters as tuned,
};

/// Reductions are counted in fractions of a ply.
pub(super) const WHOLE_PLY: i32 = 1024;

/// One move, and what is known about it before it is made.
#[derive(Clone, Copy)]
pub(super) struct Prospect {
    pub(super) mv: Move,
    /// Its place in the order, from 1.
    pub(super) count: i32,
    pub(super) victim: Option<PieceKind>,
    pub(super) gives_check: bool,
    /// How well it has done elsewhere.
    pub(super) history: i32,
    /// What its lateness alone takes off its depth.
    pub(super) base_reduction: i32,
}

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn describe(
        &self,
        node: &Node,
        depth: i32,
        mv: Move,
        count: i32,
        contexts: &Contexts,
    ) -> Prospect {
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
        Prospect {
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
    pub(super) fn futility(
        &self,
        node: &Node,
        depth: i32,
        alpha: Score,
        prospect: &Prospect,
    ) -> Option<Score> {
        let Prospect { mv, history, .. } = *prospect;
        let short_of_alpha = |gain: i32| {
            let ceiling = Score::from_evaluation(node.evaluation?.value() + gain);
            (ceiling <= alpha).then_some(ceiling)
        };
        let reduced_depth = depth - 1 - prospect.base_reduction / WHOLE_PLY;

        let allowed_loss = if prospect.victim.is_some() || prospect.gives_check {
            if let Some(victim) =
                prospect.victim.filter(|_| !prospect.gives_check && reduced_depth < 7)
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

    /// Whether a root move puts a piece where it is simply taken, in a search too shallow to find
    /// the point of a sacrifice. Such moves are half the work of self-play.
    #[inline(always)]
    pub(super) fn is_giveaway(&self, node: &Node, prospect: &Prospect) -> bool {
        const SHALLOW: i32 = 2;
        self.root.depth <= SHALLOW
            && node.evaluation.is_some()
            && prospect.victim.is_none()
            && !prospect.gives_check
            && !exchange::wins_at_least(self.cpu, &self.position, prospect.mv, 0)
    }
}

/// The most that any quiet move other than a check is credited with, if that falls short of alpha.
/// They would all be scored only to be found futile.
#[inline(always)]
pub(super) fn quiet_ceiling(node: &Node) -> Option<Score> {
    let hope = tuned::futility_base() + tuned::futility_per_depth() * (node.depth + 1);
    let ceiling = Score::from_evaluation(node.evaluation?.value() + hope);
    (node.depth <= 4 && ceiling <= node.window.alpha).then_some(ceiling)
}

/// After this many moves, the remaining quiet ones are skipped.
#[inline(always)]
pub(super) fn late_move_count(depth: i32, improving: bool) -> i32 {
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
