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
    crowd::Seat,
    estimate::Estimator,
    fence::Fence,
    frame::{Conclusion, Frame},
    killers,
    node::{Id, Node, Step},
    path::Path,
    pieces::FULL_HAND,
    stop_check::Interrupted,
    table::{Known, Table, Writer},
    value::{Cycle, Disproof, MAX_PLIES, NEVER, PhiDelta, Proof, Verdict},
};

/// The budget bounds the depth, except that futile interpositions cost no plies.
const MAX_DEPTH: u16 = 2 * MAX_PLIES as u16;

/// Is there a mate within the budget of `node`?
pub(crate) struct Question<'a> {
    pub(crate) node: Node,
    /// Steps from `node` that are left out.
    pub(crate) barred: &'a [Step],
    /// The nodes that led to it, to which a mate may not return.
    pub(crate) ancestors: &'a [&'a Node],
}

impl Question<'_> {
    pub(crate) fn about(node: Node) -> Self {
        Self { node, barred: &[], ancestors: &[] }
    }
}

/// One thread's search.
pub(crate) struct Search<'a> {
    table: &'a Table,
    writer: Writer<'a>,
    pub(crate) fence: Fence,
    barred: Vec<Step>,
    path: Path,
    frames: Vec<Frame>,
    /// Whether the top frame has yet to be expanded.
    entering: bool,
    /// The open children of every frame, the deepest frame's last.
    children: Vec<Child>,
    candidates: Vec<Candidate>,
    pub(crate) nodes: u64,
    /// The most plies that it has been from a root.
    pub(crate) depth: u16,
}

/// A step that is about to be looked up.
#[derive(Clone, Copy)]
struct Candidate {
    step: Step,
    id: Id,
}

impl<'a> Search<'a> {
    pub(crate) fn new(table: &'a Table, thread: usize, fence: Fence) -> Self {
        Self {
            table,
            writer: table.writer(thread),
            fence,
            barred: Vec::new(),
            path: Path::new(),
            frames: Vec::new(),
            entering: false,
            children: Vec::new(),
            candidates: Vec::new(),
            nodes: 0,
            depth: 0,
        }
    }

    /// Drops any search that is under way, and takes up `question`.
    pub(crate) fn start(&mut self, question: &Question) {
        while self.path.len() > 0 {
            self.path.pop();
        }
        question.ancestors.iter().for_each(|ancestor| self.path.push(ancestor.id, ancestor.key()));
        question.barred.clone_into(&mut self.barred);
        self.children.clear();
        self.frames.clear();
        self.frames.push(Frame::new(question.node.clone(), PhiDelta::UNLIMITED, 0, self.nodes));
        self.frames[0].is_confined = !self.barred.is_empty();
        self.entering = true;
    }

    /// Goes on for at most `nodes`, or for one if the root is not expanded yet. It gives nothing if
    /// the question is still open then.
    pub(crate) fn advance(
        &mut self,
        nodes: u64,
        seat: Option<Seat>,
    ) -> Option<Result<Conclusion, Interrupted>> {
        let (mut frames, last_node) = (std::mem::take(&mut self.frames), self.nodes + nodes);
        let result = dispatch!(CpuLevel::active(), cpu => cpu.enter(
            #[inline(always)]
            || self.descend(&mut frames, last_node, seat)
        ));
        self.frames = frames;
        result
    }

    #[inline(always)]
    fn descend(
        &mut self,
        frames: &mut Vec<Frame>,
        last_node: u64,
        seat: Option<Seat>,
    ) -> Option<Result<Conclusion, Interrupted>> {
        loop {
            let (frame, ancestors) =
                frames.split_last_mut().expect("the root returns when it ends");
            let entering = std::mem::take(&mut self.entering);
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
                let work = self.leave(frame, seat);
                if frame.is_won() || !frame.is_confined {
                    self.writer.store_verdict(frame.node.id, conclusion.verdict, &self.path, work);
                }
                if let Some(step) = conclusion.step {
                    self.table.killers.set(&frame.node, step.mv);
                }
                let Some(parent) = ancestors.last_mut() else { return Some(Ok(conclusion)) };
                self.settle_child(parent, conclusion.verdict);
                frames.truncate(frames.len() - 1);
                continue;
            }

            // Around a cycle, numbers feed on themselves and pass every threshold though nothing
            // new is searched. Kishimoto's remedy is to go on down until something is.
            let mut choice = Choice::among(children, frame.node.attacking);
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
                let work = self.leave(frame, seat);
                self.writer.store_open(frame.node.id, numbers, self.path.len(), work);
                let child = &mut self.children[parent.current_child];
                child.cost = numbers.seen_by(parent.node.attacking);
                child.searched = true;
                frames.truncate(frames.len() - 1);
                continue;
            }

            // Otherwise the search goes down to its most promising child.
            if self.nodes >= last_node {
                return None;
            }
            if self.path.len() >= MAX_DEPTH {
                return Some(Err(Interrupted));
            }
            let children = &mut self.children[frame.first_child..];
            if let Some(seat) = seat.filter(|_| children.len() > 1) {
                let id = |child: &Child| frame.node.id_after(child.step);
                if seat.is_taken(id(&children[choice.index])) {
                    choice = choice.elsewhere(children, frame.node.attacking, frame.threshold.phi);
                }
                seat.enter(id(&children[choice.index]));
            }
            frame.current_child = frame.first_child + choice.index;
            let Child { step, searched, .. } = children[choice.index];
            let (node, threshold) = (frame.node.clone(), choice.threshold(frame.threshold));
            let mut next = Frame::new(node, threshold, self.children.len(), self.nodes);
            next.insistent = std::mem::take(&mut frame.insistent) && searched;
            next.is_revisit = searched;
            // Played in its place, as copying what has just been written stalls the processor.
            frames.push(next);
            frames.last_mut().expect("it was pushed").take(step);
            self.entering = true;
        }
    }

    /// Puts the frame's node on the path, and its open children on their stack.
    #[inline(always)]
    fn expand(&mut self, frame: &mut Frame) {
        let node = &frame.node;
        self.nodes += 1;
        self.depth = self.depth.max(self.path.len());
        self.path.push(node.id, node.key());
        frame.killer = self.table.killers.get(node);
        self.candidates.clear();
        node.first_steps(
            #[inline(always)]
            |step| {
                let id = node.id_after(step);
                self.table.prefetch(id.board);
                self.candidates.push(Candidate { step, id });
            },
        );
        // After an interposition, a free capture may be quicker still.
        if node.attacking
            && !frame.is_revisit
            && node.interposition.is_none()
            && let Some(mv) = node.position.mate_in_one()
            && !self.is_barred(frame, Step::plain(mv))
        {
            let step = Step::plain(mv);
            let mated = node.after(step);
            let proof = Proof { hand: Hand::EMPTY, plies: 0 }.closed(&mated);
            return frame.absorb(step, proof.sparing(&mated));
        }

        // Nearly every node needs it, and the table's lines arrive meanwhile.
        let mut estimator = None;
        if !self.candidates.is_empty() {
            estimator = Some(Estimator::new(node));
        }
        self.candidates.iter().for_each(|candidate| self.table.prefetch_entry(candidate.id.board));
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
        let (cost, searched) = loop {
            match self.look_up(&frame.node, candidate) {
                _ if self.is_barred(frame, candidate.step) => {}
                Known::Settled(verdict) => frame.absorb(candidate.step, verdict),
                _ if frame.is_won() => return,
                Known::Open { numbers, depth } => {
                    frame.insistent |= depth < self.path.len();
                    break (numbers.seen_by(frame.node.attacking), true);
                }
                Known::Unseen { floor } => {
                    let estimator = match estimator {
                        Some(estimator) => estimator,
                        None => estimator.insert(Estimator::new(&frame.node)),
                    };
                    let guess = estimator.numbers(&frame.node, candidate.step.mv).at_least(floor);
                    let mut cost = guess.seen_by(frame.node.attacking);
                    if frame.killer == Some(candidate.step.mv) {
                        cost.phi = cost.phi.div_ceil(killers::DISCOUNT);
                    }
                    break (cost, false);
                }
            }
            let Some(next) = Self::next_candidate(frame, candidate.step) else { return };
            candidate = next;
        };
        self.children.push(Child { step: candidate.step, searched, cost });
    }

    /// The step that is due now that `step` is settled.
    #[inline(always)]
    fn next_candidate(frame: &Frame, step: Step) -> Option<Candidate> {
        if frame.is_won() {
            return None;
        }
        let step = frame.node.next_step(step)?;
        Some(Candidate { step, id: frame.node.id_after(step) })
    }

    #[inline(always)]
    fn is_barred(&self, frame: &Frame, step: Step) -> bool {
        frame.is_confined && self.barred.contains(&step)
    }

    /// What is known about a child of `node` without searching it.
    #[inline(always)]
    fn look_up(&self, node: &Node, candidate: Candidate) -> Known {
        let escape = |plies, cycle| {
            Known::Settled(Verdict::Escape(Disproof { hand: FULL_HAND, plies, cycle }))
        };
        let Candidate { step, id } = candidate;
        let (budget, floor) = (node.budget - step.plies(), node.floor_after(step));
        if budget < floor {
            return escape(floor, None);
        }
        if let Some(hand) = self.fence.hands(id).find(|hand| hand.dominates(id.hand)) {
            return Known::Settled(Verdict::Escape(Disproof { hand, plies: NEVER, cycle: None }));
        }
        match (self.table.probe(id, budget, &self.path), self.path.repeated_by(id)) {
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
    fn leave(&mut self, frame: &Frame, seat: Option<Seat>) -> u32 {
        if let Some(seat) = seat {
            seat.leave(frame.node.id);
        }
        self.path.pop();
        self.children.truncate(frame.first_child);
        (self.nodes - frame.nodes_at_entry).try_into().unwrap_or(u32::MAX)
    }
}

#[cfg(test)]
mod tests {
    use shogi_core::Color;

    use super::*;
    use crate::Convention;

    #[test]
    fn a_refutation_by_repetition_holds_only_below_the_same_ancestor() {
        let position = "7nl/9/5S1kp/6R1s/9/7p1/9/9/9 b Gr2b3g2s3n3l16p 1".parse().unwrap();
        let node = Node::root(&position, Color::Black, Convention::EveryDefence).within(3);
        // The only mate in three leads to a position that the path is made to have met already.
        let ancestor = node.after(Step::plain("G*2b".parse().unwrap()));
        let table = Table::new(1).unwrap();
        let mut search = Search::new(&table, 0, Fence::default());
        search.start(&Question { ancestors: &[&ancestor], ..Question::about(node.clone()) });
        let verdict = search.advance(100_000, None).unwrap().unwrap().verdict;
        assert!(matches!(verdict, Verdict::Escape(Disproof { cycle: Some(_), .. })));

        let is_settled_below = |ancestor: &Node| {
            let mut path = Path::new();
            path.push(ancestor.id, ancestor.key());
            matches!(table.probe(node.id, node.budget, &path), Known::Settled(_))
        };
        assert!(is_settled_below(&ancestor));
        assert!(!is_settled_below(&ancestor.fenced()));
    }
}
