//! One node on the search's stack, and the arithmetic that chooses among its children.

use shogi_core::Hand;

use crate::{
    node::{Node, Step},
    pieces::FULL_HAND,
    tune::t,
    value::{Cycle, Disproof, Effort, NEVER, Proof, Verdict},
};

/// The front of a queue of moves, whose fate is still open.
#[derive(Clone, Copy)]
pub(crate) struct Child {
    pub(crate) step: Step,
    /// As the parent's mover sees it.
    pub(crate) effort: Effort,
}

/// A verdict, and the step that won if the mover did.
#[derive(Clone, Copy)]
pub(crate) struct Conclusion {
    pub(crate) verdict: Verdict,
    pub(crate) step: Option<Step>,
}

pub(crate) struct Frame {
    pub(crate) node: Node,
    /// The search leaves the node when either effort reaches its threshold.
    pub(crate) threshold: Effort,
    /// Where the node's open children start on the stack of children.
    pub(crate) first_child: usize,
    /// Where on that stack the child being searched is.
    pub(crate) current_child: usize,
    pub(crate) nodes_at_entry: u64,
    /// Whether the numbers may be going round a cycle, so that only new nodes mean progress.
    pub(crate) insistent: bool,
    /// The best winning step so far.
    win: Option<Conclusion>,
    /// What all the steps that lost have in common.
    loss: Verdict,
}

impl Frame {
    #[inline(always)]
    pub(crate) fn new(node: Node, threshold: Effort, first_child: usize, nodes: u64) -> Self {
        let loss = if node.attacking {
            Verdict::Escape(Disproof { hand: FULL_HAND, plies: NEVER, cycle: None })
        } else {
            Verdict::Mate(Proof { hand: Hand::EMPTY, plies: 0 })
        };
        Self {
            node,
            threshold,
            first_child,
            current_child: first_child,
            nodes_at_entry: nodes,
            insistent: false,
            win: None,
            loss,
        }
    }

    #[inline(always)]
    pub(crate) fn is_won(&self) -> bool {
        self.win.is_some()
    }

    /// Takes in the verdict on the node after `step`.
    #[inline(always)]
    pub(crate) fn absorb(&mut self, step: Step, verdict: Verdict) {
        let verdict = match verdict {
            Verdict::Mate(proof) => Verdict::Mate(proof.before(&self.node, step)),
            Verdict::Escape(disproof) => Verdict::Escape(disproof.before(&self.node, step)),
        };
        match (&mut self.loss, verdict) {
            (Verdict::Mate(all), Verdict::Mate(one)) => {
                all.hand = all.hand.union(one.hand);
                all.plies = all.plies.max(one.plies);
            }
            (Verdict::Escape(all), Verdict::Escape(one)) => {
                all.hand = all.hand.intersection(one.hand);
                all.plies = all.plies.min(one.plies);
                all.cycle = Cycle::join(all.cycle, one.cycle);
            }
            _ if self.win.is_none_or(|win| is_better_win(verdict, win.verdict)) => {
                self.win = Some(Conclusion { verdict, step: Some(step) });
            }
            _ => {}
        }
    }

    /// The verdict on the node, which is at `depth` and is either won or out of open children.
    #[inline(always)]
    pub(crate) fn conclude(&self, depth: u16) -> Conclusion {
        let mut conclusion = self.win.unwrap_or_else(|| {
            let verdict = match self.loss {
                Verdict::Mate(proof) => Verdict::Mate(proof.closed(&self.node)),
                Verdict::Escape(disproof) => Verdict::Escape(disproof.closed(&self.node)),
            };
            Conclusion { verdict, step: None }
        });
        if let Verdict::Escape(disproof) = &mut conclusion.verdict {
            disproof.cycle = disproof.cycle.and_then(|cycle| cycle.above(depth));
        }
        conclusion
    }
}

/// A shorter mate is better, and so is an escape that holds on more paths, or else for longer.
#[inline(always)]
fn is_better_win(new: Verdict, old: Verdict) -> bool {
    let strength =
        |escape: Disproof| (escape.cycle.map_or(u16::MAX, |cycle| cycle.first), escape.plies);
    match (new, old) {
        (Verdict::Mate(new), Verdict::Mate(old)) => new.plies < old.plies,
        (Verdict::Escape(new), Verdict::Escape(old)) => strength(new) > strength(old),
        _ => false,
    }
}

/// The efforts of a node, and the child to search next.
pub(crate) struct Choice {
    pub(crate) effort: Effort,
    pub(crate) index: usize,
    /// The effort to win by the second best child.
    runner_up: u32,
    /// What the other children add to the effort to lose, at the least.
    others: u32,
}

impl Choice {
    /// Chooses among `children`, which is not empty.
    #[inline(always)]
    pub(crate) fn among(children: &[Child], attacking: bool) -> Self {
        let (cap, shift) = if attacking { (t(0), t(1)) } else { (t(2), t(3)) };
        let share = |lose: u32| u64::from(lose.min(cap) + (lose.saturating_sub(cap) >> shift));
        let (mut index, mut best, mut runner_up) = (0, u32::MAX, u32::MAX);
        let (mut shares, mut hardest) = (0, 0);
        for (at, child) in children.iter().enumerate() {
            let Effort { win, lose } = child.effort;
            if win < best {
                (index, best, runner_up) = (at, win, best);
            } else {
                runner_up = runner_up.min(win);
            }
            shares += share(lose);
            hardest = hardest.max(lose);
        }
        let saturate = |sum: u64| sum.min(Effort::MAX.into()) as u32;
        Self {
            effort: Effort {
                win: best.saturating_add(if attacking { t(11) } else { t(12) }).min(Effort::MAX),
                lose: saturate(shares - share(hardest) + u64::from(hardest)),
            },
            index,
            runner_up,
            others: saturate(shares - share(children[index].effort.lose)),
        }
    }

    /// The chosen child's threshold, as the child's mover sees it, given its parent's.
    #[inline(always)]
    pub(crate) fn threshold(&self, parent: Effort, attacking: bool) -> Effort {
        let (e, m) = if attacking { (t(4), t(5)) } else { (t(6), t(7)) };
        let overtaken = self
            .runner_up
            .saturating_add(
                (self.runner_up / 16).saturating_mul(e) + (self.runner_up % 16) * e / 16,
            )
            .saturating_add(m);
        let win = if parent.lose == u32::MAX { u32::MAX } else { parent.lose - self.others };
        Effort { win, lose: (parent.win - if attacking { t(11) } else { t(12) }).min(overtaken) }
    }
}
