//! One node on the search's stack, and what its settled children add up to.

use shogi_core::{Hand, Move};

use crate::{
    node::{Node, Step},
    pieces::FULL_HAND,
    value::{Cycle, Disproof, NEVER, PhiDelta, Proof, Verdict},
};

/// A verdict, and the step that won if the mover did.
#[derive(Clone, Copy)]
pub(crate) struct Conclusion {
    pub(crate) verdict: Verdict,
    pub(crate) step: Option<Step>,
}

pub(crate) struct Frame {
    pub(crate) node: Node,
    /// Whether some steps are left out. If the others lose, that is no verdict on the node.
    pub(crate) is_confined: bool,
    /// Whether the node has been expanded before, and so has no mate in one.
    pub(crate) is_revisit: bool,
    pub(crate) killer: Option<Move>,
    /// The search leaves the node when phi or delta reaches its threshold.
    pub(crate) threshold: PhiDelta,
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
    pub(crate) fn new(node: Node, threshold: PhiDelta, first_child: usize, nodes: u64) -> Self {
        let loss = without_moves(node.attacking);
        Self {
            node,
            is_confined: false,
            is_revisit: false,
            killer: None,
            threshold,
            first_child,
            current_child: first_child,
            nodes_at_entry: nodes,
            insistent: false,
            win: None,
            loss,
        }
    }

    /// Makes a new frame that of the node after `step`.
    #[inline(always)]
    pub(crate) fn take(&mut self, step: Step) {
        self.node.take(step);
        self.loss = without_moves(self.node.attacking);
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
                Verdict::Mate(proof) => proof.closed(&self.node).sparing(&self.node),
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

/// The verdict on a node whose mover has nothing to try.
#[inline(always)]
fn without_moves(attacking: bool) -> Verdict {
    if attacking {
        Verdict::Escape(Disproof { hand: FULL_HAND, plies: NEVER, cycle: None })
    } else {
        Verdict::Mate(Proof { hand: Hand::EMPTY, plies: 0 })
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
