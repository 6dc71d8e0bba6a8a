//! The arithmetic of proof numbers: what a node's children add up to, and which to search next.

use crate::{node::Step, value::PhiDelta};

/// The delta up to which a child counts in full, in the attacker's and the defender's sums.
const ATTACKER_FULL_SHARE: f32 = 16.0;
const DEFENDER_FULL_SHARE: f32 = 64.0;

/// The best child is searched until it is behind the runner-up by a quarter and by this much.
/// Switching at once would spend most of the time going up and down: Pawlewicz and Lew's 1 + ε.
const PATIENCE: u32 = 4;

/// The front of a queue of moves, whose fate is still open.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub(crate) step: Step,
    /// As the parent's mover sees it.
    pub(crate) cost: PhiDelta,
    /// Whether the cost comes from a search, and is not just a guess.
    pub(crate) searched: bool,
}

/// The cost of a node, and the child to search next.
pub(crate) struct Choice {
    pub(crate) cost: PhiDelta,
    pub(crate) index: usize,
    /// The second best child's phi.
    runner_up: u32,
    /// What the other children add to the chosen one's delta, at the least.
    others: u32,
}

impl Choice {
    /// Chooses among `children`, which is not empty.
    ///
    /// To win, one child is enough; to lose takes them all. But a plain sum counts a position once
    /// for every way to it, and so doubles each time that lines part and meet again. The guard
    /// against this double counting is that only the hardest child counts in full, and other large
    /// ones by their square roots. Unlike a search for the meeting points, it needs no links in the
    /// table, and it also covers lines that meet with different hands.
    #[inline(always)]
    pub(crate) fn among(children: &[Child], attacking: bool) -> Self {
        let full = if attacking { ATTACKER_FULL_SHARE } else { DEFENDER_FULL_SHARE };
        let share = |delta: u32| u64::from(delta.min((delta as f32 * full).sqrt() as u32));
        let (mut best, mut runner_up) = (u64::MAX, u64::MAX);
        let (mut shares, mut hardest) = (0, 0);
        for (at, child) in (0..).zip(children) {
            let PhiDelta { phi, delta } = child.cost;
            // With its place in the low half, the minimum says where it is, and needs no branch.
            let ranked = u64::from(phi) << 32 | at;
            (best, runner_up) = (best.min(ranked), runner_up.min(best.max(ranked)));
            shares += share(delta);
            hardest = hardest.max(delta);
        }
        let (index, best, runner_up) =
            (best as u32 as usize, (best >> 32) as u32, (runner_up >> 32) as u32);
        let delta = (shares - share(hardest) + u64::from(hardest)).min(PhiDelta::MAX.into()) as u32;
        let chosen = children[index].cost.delta;
        // The bound keeps the child's threshold above its delta, whatever rounding does.
        let others = (shares - share(chosen)).min((delta - chosen).into()) as u32;
        Self { cost: PhiDelta { phi: best, delta }, index, runner_up, others }
    }

    /// The choice of a thread that finds another below the chosen child: the runner-up, if the other
    /// would soon turn to that anyway, and its phi is within the node's threshold.
    #[inline(always)]
    pub(crate) fn elsewhere(self, children: &mut [Child], attacking: bool, phi: u32) -> Self {
        if self.runner_up >= overtaken(self.cost.phi).min(phi).min(PhiDelta::MAX) {
            return self;
        }
        children[self.index].cost.phi = u32::MAX;
        let other = Self::among(children, attacking);
        children[self.index].cost.phi = self.cost.phi;
        Self { runner_up: other.cost.phi, ..other }
    }

    /// The chosen child's threshold, as the child's mover sees it, given its parent's.
    #[inline(always)]
    pub(crate) fn threshold(&self, parent: PhiDelta) -> PhiDelta {
        let unlimited = parent.delta == PhiDelta::UNLIMITED.delta;
        let phi = if unlimited { parent.delta } else { parent.delta - self.others };
        PhiDelta { phi, delta: parent.phi.min(overtaken(self.runner_up)) }
    }
}

/// The phi at which a child is given up for one that has `rival`.
#[inline(always)]
fn overtaken(rival: u32) -> u32 {
    rival.saturating_add(rival / 4 + PATIENCE)
}
