//! Reasons to skip a single move.

use shogi_core::cpu::Cpu;

use crate::{
    Score, exchange,
    ordering::picker::Picker,
    parameters as tuned,
    search::{
        Search,
        move_info::MoveInfo,
        node::Node,
        terms::{WHOLE_PLY, logarithm, when},
    },
};

impl<C: Cpu> Search<'_, C> {
    /// If the move is too unlikely to reach alpha to be searched at all, the most that it is
    /// credited with.
    #[inline(always)]
    pub(in crate::search) fn futility(
        &self,
        node: &Node,
        depth: i32,
        alpha: Score,
        info: &MoveInfo,
        picker: &mut Picker,
    ) -> Option<Score> {
        let MoveInfo { mv, history, .. } = *info;
        let short_of_alpha = |gain: i32| {
            let ceiling = Score::from_evaluation(node.evaluation?.value() + gain);
            (ceiling <= alpha).then_some(ceiling)
        };
        let reduced_depth = depth - 1 - info.base_reduction / WHOLE_PLY;

        let allowed_loss = if info.victim.is_some() || info.gives_check {
            if let Some(victim) = info.victim.filter(|_| !info.gives_check && reduced_depth < 7) {
                let margin = tuned::capture_futility_base()
                    + tuned::capture_futility_per_depth() * reduced_depth
                    + tuned::capture_futility_outlook() * node.outlook / 64;
                if let Some(ceiling) =
                    short_of_alpha(margin + exchange::capture_gain(victim) / 2 + history / 8)
                {
                    return Some(ceiling);
                }
            }
            let per_depth = if info.victim.is_some() {
                tuned::tactical_exchange_per_depth()
            } else {
                tuned::check_exchange_per_depth()
            };
            (per_depth * depth + history / 64).max(0)
        } else {
            let is_discredited = history < -tuned::history_pruning_per_depth() * (depth + 1);
            let reduced_depth = reduced_depth + history / tuned::history_per_pruning_depth();
            let ceiling =
                short_of_alpha(quiet_margin(node, depth, info)).filter(|_| reduced_depth < 11);
            if is_discredited || ceiling.is_some() {
                // Later quiet moves score less still. With depth to spare, a check among them may
                // yet be a sacrifice that mates.
                if depth <= tuned::futility_skip_depth() && picker.quiet_score().is_some() {
                    picker.skip_quiets();
                }
                return ceiling.or(Some(-Score::INFINITE));
            }
            tuned::quiet_exchange_per_depth_squared() * reduced_depth.max(0).pow(2)
        };
        let is_sound = picker.is_out_of_reach(mv)
            || exchange::wins_at_least(self.cpu, &self.position, mv, -allowed_loss);
        (!is_sound).then_some(-Score::INFINITE)
    }

    /// Whether a root move puts a piece where it is simply taken, in a search too shallow to find
    /// the point of a sacrifice. Such moves are half the work of self-play.
    #[inline(always)]
    pub(in crate::search) fn is_giveaway(&self, node: &Node, info: &MoveInfo) -> bool {
        const SHALLOW: i32 = 2;
        self.root.depth <= SHALLOW
            && node.evaluation.is_some()
            && info.victim.is_none()
            && !info.gives_check
            && !exchange::wins_at_least(self.cpu, &self.position, info.mv, 0)
    }
}

/// The most that a quiet move is credited with gaining. Its chance of reaching alpha falls with its
/// lateness, its history and the gap alike, so they are weighed together, not one by one.
#[inline(always)]
fn quiet_margin(node: &Node, depth: i32, info: &MoveInfo) -> i32 {
    let fractions = tuned::futility_per_log_depth() * logarithm(depth)
        - tuned::futility_per_lateness() * logarithm(info.count)
        + tuned::futility_per_history() * info.history / 8;
    tuned::futility_base()
        + tuned::futility_per_depth() * depth
        + fractions / 1024
        + when(node.improving, tuned::futility_improving())
        + tuned::futility_outlook() * node.outlook / 64
}

/// The most that any quiet move other than a check is credited with, if that falls short of alpha.
/// They would all be scored only to be found futile.
#[inline(always)]
pub(in crate::search) fn quiet_ceiling(node: &Node) -> Option<Score> {
    let hope = tuned::quiet_hope_base()
        + tuned::quiet_hope_per_depth() * node.depth
        + tuned::futility_outlook() * node.outlook / 64;
    let ceiling = Score::from_evaluation(node.evaluation?.value() + hope);
    (node.depth <= 4 && ceiling <= node.window.alpha).then_some(ceiling)
}

/// After this many moves, the remaining quiet ones are skipped.
#[inline(always)]
pub(in crate::search) fn late_move_count(depth: i32, improving: bool) -> i32 {
    let count = tuned::late_move_base() + tuned::late_move_per_depth_squared() * depth * depth / 4;
    if improving { count } else { count / 2 }
}
