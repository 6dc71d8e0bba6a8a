//! Depth-first proof-number search.
//!
//! The search stays below a node for as long as the child that is cheapest to win by lies there.
//! Its stack is on the heap, since a problem may be thousands of plies deep.

use shogi_core::{
    Hand,
    cpu::{Cpu, CpuLevel},
    dispatch,
};

use crate::{
    choice::{Child, Choice},
    estimate::Estimator,
    fence::Fence,
    frame::{Conclusion, Frame},
    node::{Id, Node, Step},
    path::Path,
    pieces::FULL_HAND,
    stop_check::{Allowance, Interrupted, StopCheck},
    table::{Known, Table},
    value::{Cycle, Disproof, MAX_PLIES, NEVER, Numbers, PhiDelta, Proof, Verdict},
};

/// The budget bounds the depth, except that futile interpositions cost no plies.
const MAX_DEPTH: u16 = 2 * MAX_PLIES as u16;

pub(crate) struct Search<'a> {
    pub(crate) table: &'a mut Table,
    pub(crate) stop_check: StopCheck<'a>,
    pub(crate) fence: Fence,
    path: Path,
    /// The open children of every frame, the deepest frame's last.
    children: Vec<Child>,
    candidates: Vec<Candidate>,
}

/// A step that is about to be looked up.
#[derive(Clone, Copy)]
struct Candidate {
    step: Step,
    id: Id,
    may_be_known: bool,
}

/// Is there a mate within the budget of `node`?
pub(crate) struct Question<'a> {
    pub(crate) node: Node,
    pub(crate) allowance: Allowance,
    /// Steps from `node` that are left out.
    pub(crate) barred: &'a [Step],
    /// The nodes that led to it, to which a mate may not return.
    pub(crate) ancestors: &'a [&'a Node],
}

impl Question<'_> {
    pub(crate) fn about(node: Node, allowance: Allowance) -> Self {
        Self { node, allowance, barred: &[], ancestors: &[] }
    }
}

impl<'a> Search<'a> {
    pub(crate) fn new(table: &'a mut Table, stop_check: StopCheck<'a>) -> Self {
        let (fence, path) = (Fence::default(), Path::new());
        Self { table, stop_check, fence, path, children: Vec::new(), candidates: Vec::new() }
    }

    /// Whether a limit has been reached.
    pub(crate) fn has_expired(&mut self) -> bool {
        self.stop_check.has_expired(self.table)
    }

    /// The root is expanded even when the allowance is spent, so whatever follows at once from the
    /// table is always found.
    pub(crate) fn run(&mut self, question: Question) -> Result<Conclusion, Interrupted> {
        question.ancestors.iter().for_each(|ancestor| self.path.push(ancestor.id, ancestor.key()));
        let result = dispatch!(CpuLevel::active(), cpu => cpu.enter(
            #[inline(always)]
            || self.descend(question)
        ));
        self.children.clear();
        while self.path.len() > 0 {
            self.path.pop();
        }
        result
    }

    #[inline(always)]
    fn descend(&mut self, question: Question) -> Result<Conclusion, Interrupted> {
        let start = self.stop_check.nodes();
        let mut frames = vec![Frame::new(question.node, PhiDelta::UNLIMITED, 0, start)];
        frames[0].barred = question.barred;
        // Whether the top frame is new, and has not just been returned to.
        let mut entering = true;
        loop {
            let (frame, ancestors) =
                frames.split_last_mut().expect("the root returns when it ends");
            if entering {
                self.expand(frame);
            }

            // A node that is won, or has no moves left, passes its verdict up.
            let children = &self.children[frame.first_child..];
            if frame.is_won() || children.is_empty() {
                let mut conclusion = frame.conclude(self.path.len() - 1);
                // With less in hand, the node might be fenced off.
                if let Verdict::Mate(proof) = &mut conclusion.verdict
                    && self.fence.hands(frame.node.id).next().is_some()
                {
                    proof.hand = frame.node.id.hand;
                }
                let work = self.leave(frame);
                if frame.is_won() || frame.barred.is_empty() {
                    self.table.store_verdict(frame.node.id, conclusion.verdict, &self.path, work);
                }
                let Some(parent) = ancestors.last_mut() else { return Ok(conclusion) };
                self.settle_child(parent, conclusion.verdict);
                frames.truncate(frames.len() - 1);
                entering = false;
                continue;
            }

            // Around a cycle, numbers feed on themselves and pass every threshold though nothing
            // new is searched. Kishimoto's remedy is to go on down until something is.
            let choice = Choice::among(children, frame.node.attacking);
            if entering && frame.insistent {
                frame.threshold.phi = frame.threshold.phi.max(choice.cost.phi + 1);
                frame.threshold.delta = frame.threshold.delta.max(choice.cost.delta + 1);
            }

            // A node that has become too costly passes its numbers up.
            if let Some(parent) = ancestors.last_mut()
                && (choice.cost.phi >= frame.threshold.phi
                    || choice.cost.delta >= frame.threshold.delta)
            {
                let numbers = choice.cost.numbers(frame.node.attacking);
                let work = self.leave(frame);
                self.table.store_open(frame.node.id, numbers, self.path.len(), work);
                let child = &mut self.children[parent.current_child];
                child.cost = numbers.seen_by(parent.node.attacking);
                child.searched = true;
                frames.truncate(frames.len() - 1);
                entering = false;
                continue;
            }

            // Otherwise the search goes down to its most promising child.
            self.stop_check.permit(question.allowance, start, self.table)?;
            if self.path.len() >= MAX_DEPTH {
                return Err(Interrupted);
            }
            frame.current_child = frame.first_child + choice.index;
            let Child { step, searched, .. } = children[choice.index];
            let (node, threshold) = (frame.node.after(step), choice.threshold(frame.threshold));
            let mut next =
                Frame::new(node, threshold, self.children.len(), self.stop_check.nodes());
            next.insistent = std::mem::take(&mut frame.insistent) && searched;
            frames.push(next);
            entering = true;
        }
    }

    /// Puts the frame's node on the path, and its open children on their stack.
    #[inline(always)]
    fn expand(&mut self, frame: &mut Frame) {
        let node = &frame.node;
        self.stop_check.count_node(self.path.len());
        self.path.push(node.id, node.key());
        // After an interposition, a free capture may be quicker still.
        if node.attacking
            && node.interposition.is_none()
            && let Some(mv) = node.position.mate_in_one()
            && !frame.barred.contains(&Step::plain(mv))
        {
            let step = Step::plain(mv);
            let mated = Proof { hand: Hand::EMPTY, plies: 0 }.closed(&node.after(step));
            return frame.absorb(step, Verdict::Mate(mated));
        }

        self.candidates.clear();
        node.first_steps(
            #[inline(always)]
            |step| {
                self.candidates.push(Candidate {
                    step,
                    id: node.id_after(step),
                    may_be_known: true,
                });
            },
        );
        for candidate in &mut self.candidates {
            candidate.may_be_known = self.table.may_hold(candidate.id.board);
        }
        let mut estimator = None;
        for index in 0..self.candidates.len() {
            self.open_queue(frame, self.candidates[index], &mut estimator);
        }
    }

    /// Goes through a queue from `candidate` on, until a step wins or is open.
    #[inline(always)]
    fn open_queue(
        &mut self,
        frame: &mut Frame,
        mut candidate: Candidate,
        estimator: &mut Option<Estimator>,
    ) {
        let (numbers, searched) = loop {
            match self.look_up(&frame.node, candidate) {
                _ if frame.barred.contains(&candidate.step) => {}
                Known::Settled(verdict) => frame.absorb(candidate.step, verdict),
                _ if frame.is_won() => return,
                Known::Open { numbers, depth } => {
                    frame.insistent |= depth < self.path.len();
                    break (numbers, true);
                }
                Known::Unseen { floor } => {
                    let estimator = match estimator {
                        Some(estimator) => estimator,
                        None => estimator.insert(Estimator::new(&frame.node)),
                    };
                    let guess = estimator.numbers(&frame.node, candidate.step.mv);
                    break (guess.at_least(floor), false);
                }
            }
            let Some(next) = Self::next_candidate(frame, candidate.step) else { return };
            candidate = next;
        };
        self.children.push(Child {
            step: candidate.step,
            searched,
            cost: numbers.seen_by(frame.node.attacking),
        });
    }

    /// The step that is due now that `step` is settled.
    #[inline(always)]
    fn next_candidate(frame: &Frame, step: Step) -> Option<Candidate> {
        if frame.is_won() {
            return None;
        }
        let step = frame.node.next_step(step)?;
        Some(Candidate { step, id: frame.node.id_after(step), may_be_known: true })
    }

    /// What is known about a child of `node` without searching it.
    #[inline(always)]
    fn look_up(&self, node: &Node, candidate: Candidate) -> Known {
        let escape = |plies, cycle| {
            Known::Settled(Verdict::Escape(Disproof { hand: FULL_HAND, plies, cycle }))
        };
        let Candidate { step, id, may_be_known } = candidate;
        let (budget, floor) = (node.budget - step.plies(), node.floor_after(step));
        if budget < floor {
            return escape(floor, None);
        }
        if let Some(hand) = self.fence.hands(id).find(|hand| hand.dominates(id.hand)) {
            return Known::Settled(Verdict::Escape(Disproof { hand, plies: NEVER, cycle: None }));
        }
        let known = if may_be_known {
            self.table.probe(id, budget, &self.path)
        } else {
            Known::Unseen { floor: Numbers::LEAST }
        };
        match (known, self.path.repeated_by(id)) {
            (known @ Known::Settled(_), _) | (known, None) => known,
            (_, Some(depth)) => escape(NEVER, Some(Cycle { first: depth, last: depth })),
        }
    }

    /// Gives `frame` the verdict on the child it was searching, and lets the next in that queue in.
    #[inline(always)]
    fn settle_child(&mut self, frame: &mut Frame, verdict: Verdict) {
        let step = self.children.remove(frame.current_child).step;
        frame.absorb(step, verdict);
        if let Some(next) = Self::next_candidate(frame, step) {
            self.open_queue(frame, next, &mut None);
        }
    }

    /// Undoes [`Self::expand`], and gives the nodes that have been visited since.
    #[inline(always)]
    fn leave(&mut self, frame: &Frame) -> u32 {
        self.path.pop();
        self.children.truncate(frame.first_child);
        (self.stop_check.nodes() - frame.nodes_at_entry).try_into().unwrap_or(u32::MAX)
    }
}

#[cfg(test)]
mod tests {
    use shogi_core::Color;

    use super::*;
    use crate::{Convention, Limits};

    #[test]
    fn a_refutation_by_repetition_holds_only_below_the_same_ancestor() {
        let position = "7nl/9/5S1kp/6R1s/9/7p1/9/9/9 b Gr2b3g2s3n3l16p 1".parse().unwrap();
        let node = Node::root(&position, Color::Black, Convention::EveryDefence).within(3);
        // The only mate in three leads to a position that the path is made to have met already.
        let ancestor = node.id_after(Step::plain("G*2b".parse().unwrap()));
        let (mut table, limits) = (Table::new(1).unwrap(), Limits::default());
        let (stop, mut report) = (|| false, |_: &_| {});
        let mut search = Search::new(&mut table, StopCheck::new(&limits, &stop, &mut report));
        search.path.push(ancestor, ancestor.board);
        let verdict = search.run(Question::about(node.clone(), Allowance::Limits)).unwrap().verdict;
        assert!(matches!(verdict, Verdict::Escape(Disproof { cycle: Some(_), .. })));

        let is_settled_below = |id: Id| {
            let mut path = Path::new();
            path.push(id, id.board);
            matches!(search.table.probe(node.id, node.budget, &path), Known::Settled(_))
        };
        assert!(is_settled_below(ancestor));
        assert!(!is_settled_below(Id { board: !ancestor.board, ..ancestor }));
    }
}
