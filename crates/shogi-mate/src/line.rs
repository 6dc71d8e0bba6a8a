//! Reading a line out of a proof, and shortening the proof along it.
//!
//! The table holds lengths but no moves, because a proof found for one hand may be in use for
//! another, where the defender has other moves. So each move is found by a search, which ends at
//! its root unless the table has dropped something.
//!
//! Those lengths are upper bounds. A first proof wanders, so the defence that looks longest may
//! only be the one that was answered worst. To prove the shortest mate outright is out of reach for
//! long problems, but to *find* a quicker check is mostly cheap. So a pass follows the defences that
//! look longest down to the mate, and on the way back asks at each turn of the attacker's, with a
//! few nodes, whether another check is quicker. Whenever one is, the line is taken up again from
//! where it may have changed. If every such question is answered with a proved no, the line is exact.

use std::collections::HashMap;

use shogi_core::{Move, Position};

use crate::{
    fork::{Attack, Fork, Next, Reply},
    node::{Id, Node, Step},
    prover::Prover,
    search::Question,
    stop_check::{Allowance, Interrupted},
    value::{Plies, Verdict},
};

/// The efforts of the passes. Each costs several times all those before it, so little is wasted.
pub(crate) fn efforts() -> impl Iterator<Item = u64> {
    std::iter::successors(Some(16_u64), |effort| Some(effort.saturating_mul(4)))
}

/// A way to mate from some node.
#[derive(Clone, Default)]
pub(crate) struct Line {
    pub(crate) steps: Vec<Step>,
    /// The mate takes no more than this against any defence. Futile plies are not counted.
    pub(crate) plies: Plies,
    /// Whether every check is proved to be the quickest and every defence the longest.
    pub(crate) exact: bool,
    /// Whether the attacker ends with a piece in hand.
    pub(crate) spare: bool,
    /// See [`Progress::passes_over_longer`](crate::Progress::passes_over_longer).
    pub(crate) passes_over_longer: bool,
}

/// Which defence a line shows.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Defence {
    Longest,
    /// The longest that leaves the attacker no piece, if possible however slowly it mates. If there
    /// is none, the line is `spare` and means nothing.
    Exhausting,
}

impl Line {
    pub(crate) fn moves(&self) -> Vec<Move> {
        self.steps.iter().map(|step| step.mv).collect()
    }
}

/// One pass over a proof. Its stack is on the heap, as the search's is.
struct Pass<'a, 'b> {
    prover: &'a mut Prover<'b>,
    /// The root's moves that are left out.
    barred: &'a [Step],
    /// The nodes for each question.
    effort: u64,
    forks: Vec<Fork>,
    /// The lines of the attacker's nodes that are done with, for when variations meet again.
    finished: HashMap<Id, Line>,
    /// Whether a length has fallen.
    shortened: bool,
    /// Whether some no has taken the lengths further up the line on trust.
    trusted: bool,
}

impl Prover<'_> {
    /// The line from `root`, which is known to be mate within its budget without the `barred` steps.
    /// Each search for a quicker check may take `effort` nodes.
    pub(crate) fn line(
        &mut self,
        root: &Node,
        barred: &[Step],
        effort: u64,
    ) -> Result<Line, Interrupted> {
        let mut line = Pass::run(self, root, barred, Defence::Longest, effort)?;
        // A line is one of real moves, in which even a free capture keeps its piece.
        let (mut node, mut ply) = (root.within(line.plies), 0);
        while let Some(&step) = line.steps.get(ply) {
            node = node.after(Step::plain(step.mv)).within(node.budget - step.plies());
            ply += 1;
            if step.free && node.budget > 0 {
                let rest = Pass::run(self, &node, &[], Defence::Longest, effort)?;
                line.steps.truncate(ply);
                line.steps.extend(rest.steps);
                line.exact &= rest.exact;
                node.budget = rest.plies;
            }
        }
        Ok(line)
    }

    /// The same for [`Defence::Exhausting`].
    pub(crate) fn exhausting_line(
        &mut self,
        root: &Node,
        barred: &[Step],
        effort: u64,
    ) -> Result<Line, Interrupted> {
        Pass::run(self, root, barred, Defence::Exhausting, effort)
    }
}

impl<'a, 'b> Pass<'a, 'b> {
    fn run(
        prover: &'a mut Prover<'b>,
        root: &Node,
        barred: &'a [Step],
        defence: Defence,
        effort: u64,
    ) -> Result<Line, Interrupted> {
        let mut pass = Self {
            prover,
            barred,
            effort,
            forks: Vec::new(),
            finished: HashMap::new(),
            shortened: false,
            trusted: false,
        };
        let fork = pass.fork(root.clone(), Plies::MIN)?;
        pass.forks.push(fork);
        loop {
            let hurried = effort == 0 || pass.prover.has_expired();
            let is_root = pass.forks.len() == 1;
            let next = match defence {
                Defence::Longest => pass.top().longest(is_root, hurried),
                Defence::Exhausting if hurried => return Err(Interrupted),
                Defence::Exhausting => pass.top().exhausting(),
            };
            let line = match next {
                Next::Follow(index) => {
                    pass.follow(index)?;
                    continue;
                }
                Next::Classify(index) => {
                    pass.classify(index);
                    continue;
                }
                Next::Finish(mut line) if is_root => {
                    // Trust is borne out by a pass in which no length falls. Otherwise the quickest
                    // of the nodes whose lengths are wrong would have been found out, since its
                    // mate cannot lead through any of the slower ones above it.
                    line.exact &= !(pass.trusted && pass.shortened);
                    return Ok(line);
                }
                Next::Finish(line) => Some(line),
                Next::Abandon => None,
            };
            pass.leave_fork(line);
        }
    }

    fn top(&mut self) -> &mut Fork {
        self.forks.last_mut().expect("the root's fork is never left")
    }

    fn reply(&mut self) -> &mut Reply {
        let fork = self.top();
        &mut fork.replies[fork.current]
    }

    /// The steps that are left out at the node of the top fork's reply.
    fn barred_now(&self) -> &'a [Step] {
        if matches!(&self.forks[..], [root] if root.node.attacking) { self.barred } else { &[] }
    }

    /// Every defence at `node` with its answer. Past the limits, it makes do with those whose
    /// answers are still in the table, or with just one.
    fn fork(&mut self, node: Node, floor: Plies) -> Result<Fork, Interrupted> {
        let barred = if self.forks.is_empty() { self.barred } else { &[] };
        let mut defences = Vec::new();
        if node.attacking {
            defences.push(None);
        } else if node.budget > 0 || self.forks.is_empty() {
            let moves = node.position.legal_moves().into_iter();
            defences.extend(moves.filter(|&mv| !barred.contains(&Step::plain(mv))).map(Some));
        }
        let (mut replies, mut unanswered) = (Vec::new(), None);
        for defence in defences {
            match self.answer(&node, defence, Allowance::Limits) {
                Ok(reply) => replies.push(reply),
                Err(_) if self.prover.has_expired() => unanswered = Some(defence),
                Err(error) => return Err(error),
            }
        }
        if let Some(defence) = unanswered
            && replies.iter().all(|reply| reply.plies() < 0)
        {
            replies.push(self.answer(&node, defence, Allowance::Grace)?);
        }
        Ok(Fork { node, replies, current: 0, floor, partial: unanswered.is_some() })
    }

    fn answer(
        &mut self,
        node: &Node,
        defence: Option<Move>,
        allowance: Allowance,
    ) -> Result<Reply, Interrupted> {
        let (node, barred) = match defence {
            Some(mv) => (node.after(Step::plain(mv)), &[][..]),
            None => (node.clone(), self.barred),
        };
        let question = Question { barred, ..Question::about(node.clone()) };
        // Only a collision of hashes can leave a defence in a proof with no answer.
        let attack = attack(self.prover, &question, allowance)?.map_err(|_| Interrupted)?;
        Ok(Reply { defence, node, attack, line: None, can_spare: None })
    }

    /// Goes down a reply of the top fork, and the check that answers it.
    fn follow(&mut self, index: usize) -> Result<(), Interrupted> {
        self.top().current = index;
        let (id, plies) = (self.reply().node.id, self.reply().plies());
        if let Some(line) = self.finished.get(&id).filter(|line| line.plies <= plies).cloned() {
            self.reply().line = Some(line);
            return Ok(());
        }
        let fork = self.top();
        let rivals = fork.replies.iter().enumerate().filter(|&(other, _)| other != index);
        let floor = rivals.map(|(_, rival)| rival.plies()).fold(fork.floor, Plies::max);
        let Reply { node, attack: Attack { step, .. }, .. } = &fork.replies[index];
        let (node, step) = (node.within(plies).after(*step), *step);
        let floor = floor.saturating_sub(step.plies() + 1);
        // Free captures cost no plies, so with discovered checks they can lead round in a circle.
        // The line may end here, as `Prover::line` takes it up afresh after the first of them.
        let fork = if step.free && self.forks.iter().any(|above| above.node.id == node.id) {
            Fork { node, replies: Vec::new(), current: 0, floor, partial: true }
        } else {
            self.fork(node, floor)?
        };
        self.forks.push(fork);
        Ok(())
    }

    /// Looks for a mate that leaves a piece in hand after a reply of the top fork.
    fn classify(&mut self, index: usize) {
        let question = Question::about(self.top().replies[index].node.sparing());
        let result = self.prover.run(&question, Allowance::Nodes(self.effort.saturating_mul(4)));
        let can_spare = result.is_ok_and(|it| matches!(it.verdict, Verdict::Mate(_)));
        self.top().replies[index].can_spare = Some(can_spare);
    }

    /// Carries what the top fork has gained up to the reply that led there. If that has its
    /// `line`, it remains to ask for a quicker check.
    fn leave_fork(&mut self, line: Option<Line>) {
        let fork = self.forks.pop().expect("the root's fork is never left");
        let (step, plies) = (self.reply().attack.step, fork.plies());
        if plies < fork.node.budget {
            self.shortened = true;
            let reply = self.reply();
            reply.attack.proof.plies = plies + step.plies();
            let node = reply.node.within(reply.attack.proof.plies);
            // These end at their roots, and leave the new lengths in the table.
            let _ = self.prover.run(&Question::about(fork.node.within(plies)), Allowance::Nodes(0));
            let barred = self.barred_now();
            let question = Question { barred, ..Question::about(node) };
            if let Ok(Ok(known)) = attack(self.prover, &question, Allowance::Nodes(0))
                && known.step == step
                && known.proof.plies == plies + step.plies()
            {
                self.reply().attack = known;
            }
        }
        let Some(mut line) = line else { return };
        match self.quicker_attack() {
            Ok(Some(quicker)) => {
                self.shortened |= quicker.proof.plies < self.reply().plies();
                self.reply().attack = quicker;
            }
            settled => {
                line.steps.insert(0, step);
                line.plies += step.plies();
                line.exact &= settled.is_ok();
                let id = self.reply().node.id;
                self.finished.insert(id, line.clone());
                self.reply().line = Some(line);
            }
        }
    }

    /// Another check than the current reply's that is quicker, or none if there is proved to be none.
    fn quicker_attack(&mut self) -> Result<Option<Attack>, Interrupted> {
        let Attack { step, proof } = self.reply().attack;
        // If the piece that was taken can be put to use, the interposition was not futile.
        let node = self.reply().node.within(if step.free { proof.plies } else { proof.plies - 2 });
        if node.budget < node.floor() {
            return Ok(None);
        }
        if self.effort == 0 || self.prover.has_expired() {
            return Err(Interrupted);
        }
        let mut barred = [self.barred_now(), &[step]].concat();
        if step.free {
            let checks = node.position.checks().into_iter();
            barred.extend(checks.map(|mv| Step { mv, free: true }));
        }
        let mut ancestors = Vec::new();
        for (fork, below) in self.forks.iter().zip(&self.forks[1..]) {
            ancestors.extend([&fork.replies[fork.current].node, &below.node]);
        }
        let question = Question { node, barred: &barred, ancestors: &ancestors };
        match attack(self.prover, &question, Allowance::Nodes(self.effort)) {
            Ok(Ok(quicker)) => Ok(Some(quicker)),
            Ok(Err(Refuted { on_this_path })) => {
                self.trusted |= on_this_path;
                Ok(None)
            }
            Err(Interrupted) => shortest_attack(self.prover, question, self.effort / 2).map(Some),
        }
    }
}

/// Asks `question` with ever larger budgets, within `effort` nodes in all. A search with a large
/// budget can wander for long past a mate that is much quicker.
fn shortest_attack(
    prover: &mut Prover,
    mut question: Question,
    effort: u64,
) -> Result<Attack, Interrupted> {
    let last_node = prover.stop_check.nodes().saturating_add(effort);
    for budget in (1..question.node.budget).step_by(2) {
        question.node.budget = budget;
        let left = last_node.checked_sub(prover.stop_check.nodes()).ok_or(Interrupted)?;
        if let Ok(attack) = attack(prover, &question, Allowance::Nodes(left))? {
            return Ok(attack);
        }
    }
    Err(Interrupted)
}

/// No check mates within the budget.
struct Refuted {
    on_this_path: bool,
}

/// The answer to a question about a node at which the attacker is to move.
fn attack(
    prover: &mut Prover,
    question: &Question,
    allowance: Allowance,
) -> Result<Result<Attack, Refuted>, Interrupted> {
    let conclusion = prover.run(question, allowance)?;
    Ok(match conclusion.verdict {
        Verdict::Mate(proof) => Ok(Attack { step: conclusion.step.ok_or(Interrupted)?, proof }),
        Verdict::Escape(disproof) => Err(Refuted { on_this_path: disproof.cycle.is_some() }),
    })
}

/// Whether `line` is legal, checks on every move of `root`'s attacker, and ends in mate. Under the
/// composers' convention interpositions may be left, which the search has shown to be futile.
pub(crate) fn replays(root: &Node, line: &[Move]) -> bool {
    let mut position = root.position.clone();
    let is_due =
        |position: &Position| position.side_to_move() == root.attacker() || position.in_check();
    let is_legal =
        is_due(&position) && line.iter().all(|&mv| position.play(mv).is_ok() && is_due(&position));
    let end = Node::root(&position, root.attacker(), root.convention);
    is_legal && !end.attacking && position.legal_moves().iter().all(|&mv| end.may_be_futile(mv))
}
