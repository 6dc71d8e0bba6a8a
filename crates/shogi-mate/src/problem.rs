//! From a question to its answer: first any mate, then passes that shorten it.

use crate::{
    Answer, Convention, Goal, Limits, OtherLine,
    line::{self, Line},
    node::{Node, Step},
    prover::Prover,
    search::Question,
    stop_check::{Allowance, Interrupted},
    value::{Disproof, MAX_PLIES, NEVER, Verdict},
};

/// The nodes that [`Limits::in_proportion`] allows after even the quickest proof.
const LEAST_POLISH: u64 = 2_000_000;

/// A variation may well use up the hand by chance if it is shorter than this, or than half of the
/// longest.
const SHORTEST_SOLUTION: usize = 7;

pub(crate) struct Problem<'a, 'b> {
    prover: &'a mut Prover<'b>,
    limits: &'a Limits,
    root: Node,
    /// The first moves that are left out.
    barred: Vec<Step>,
    /// The best lines so far, each with another first move.
    lines: Vec<Line>,
}

impl<'a, 'b> Problem<'a, 'b> {
    pub(crate) fn new(prover: &'a mut Prover<'b>, root: Node, limits: &'a Limits) -> Self {
        let mut barred = Vec::new();
        if limits.moves.iter().any(|&mv| root.position.is_legal(mv)) {
            let moves = root.position.legal_moves().into_iter();
            barred.extend(moves.filter(|mv| !limits.moves.contains(mv)).map(Step::plain));
        }
        Self { prover, limits, root, barred, lines: Vec::new() }
    }

    pub(crate) fn solve(mut self) -> Answer {
        if !self.root.attacking && !self.root.position.in_check() {
            return Answer::NoMate;
        }
        match self.first_proof() {
            Ok(Verdict::Mate(proof)) => self.root.budget = proof.plies,
            // A finite bound only says that there is no mate as short as `MAX_PLIES`.
            Ok(Verdict::Escape(Disproof { plies: NEVER, .. })) => return Answer::NoMate,
            Ok(Verdict::Escape(_)) | Err(Interrupted) => return Answer::Unknown,
        }
        if self.limits.in_proportion {
            let nodes = self.prover.stop_check.nodes();
            self.prover.stop_check.end_by(nodes + nodes / 2 + LEAST_POLISH);
        }
        let _ = self.polish();
        let shortest = self.limits.goal == Goal::Shortest;
        self.lines.first().map_or(Answer::Unknown, |line| Answer::Mate {
            line: line.moves(),
            shortest: shortest && line.exact,
        })
    }

    /// Whether there is a mate does not depend on the convention, and is quicker to find out with
    /// no free captures. Lengths that count every defence are still upper bounds without them.
    fn first_proof(&mut self) -> Result<Verdict, Interrupted> {
        let mut node = self.root.without(&self.barred);
        node.convention = Convention::EveryDefence;
        let question = Question { barred: &self.barred, ..Question::about(node) };
        let verdict = self.prover.run(&question, Allowance::Limits)?.verdict;
        // Lower bounds are another matter, but there are none unless the budget ran out.
        if self.root.convention == Convention::Composers
            && self.prover.stop_check.progress.depth + 3 >= MAX_PLIES as u32
        {
            self.prover.table.clear();
        }
        Ok(verdict)
    }

    fn polish(&mut self) -> Result<(), Interrupted> {
        self.pass(0)?;
        if self.limits.goal == Goal::FirstProof {
            return Ok(());
        }
        for effort in line::efforts() {
            if self.prover.has_expired() {
                return Err(Interrupted);
            }
            if self.pass(effort)? {
                break;
            }
        }
        self.leave_out_futile_plies()
    }

    /// Improves each line and looks for any that is missing. Tells whether nothing is left to do.
    fn pass(&mut self, effort: u64) -> Result<bool, Interrupted> {
        let (mut barred, mut lines, mut is_complete) = (self.barred.clone(), Vec::new(), true);
        let choices = self.root.position.count_legal_moves() as usize - barred.len();
        while lines.len() < self.limits.lines.min(choices).max(1) {
            let mut root = self.root.without(&barred);
            if !lines.is_empty() {
                root.budget = Node::longest_budget(root.attacking);
                let allowance = Allowance::Nodes(effort.saturating_mul(8));
                let question = Question { barred: &barred, ..Question::about(root.clone()) };
                let verdict =
                    self.prover.run(&question, allowance).map(|conclusion| conclusion.verdict);
                is_complete &= verdict.is_ok();
                let Ok(Verdict::Mate(proof)) = verdict else { break };
                root.budget = proof.plies;
            }
            let mut line = self.prover.line(&root, &barred, effort)?;
            if !line::replays(&self.root, &line.moves()) {
                return Err(Interrupted);
            }
            is_complete &= line.exact;
            if effort > 0 && self.is_composition() {
                line = self.composers_line(&root, line, effort)?;
            }
            barred.extend(line.steps.first());
            lines.push(line);
        }
        lines.sort_by_key(|line| if self.root.attacking { line.plies } else { -line.plies });
        // A pass that was cut short may have stopped in a variation.
        let is_whole = is_complete || !self.prover.has_expired();
        if is_whole || self.lines.first().is_none_or(|best| lines[0].plies < best.plies) {
            self.publish(lines);
        }
        Ok(is_complete)
    }

    /// Whether one line is wanted, as a composer would give it. Composers leave out their own king.
    fn is_composition(&self) -> bool {
        self.root.convention == Convention::Composers
            && self.root.position.king(self.root.attacker()).is_none()
            && self.limits.lines <= 1
    }

    /// Classical problems allow a variation that is longer than the solution (hencho), if the
    /// attacker can end it with a piece in hand. This gives the solution if `longest` is one.
    fn composers_line(
        &mut self,
        root: &Node,
        longest: Line,
        effort: u64,
    ) -> Result<Line, Interrupted> {
        let line =
            match self.prover.exhausting_line(&root.within(longest.plies), &self.barred, effort) {
                Ok(line) => line,
                Err(error) if self.lines[0].passes_over_longer => return Err(error),
                Err(_) => return Ok(longest),
            };
        let length = line.steps.len();
        let is_solution = !line.spare
            && (longest.spare || length < longest.steps.len())
            && length >= SHORTEST_SOLUTION.max(longest.steps.len() / 2)
            && line::replays(&self.root, &line.moves());
        let passes_over_longer = length < line.plies as usize;
        let exact = longest.exact && length == longest.plies as usize;
        Ok(if is_solution { Line { exact, passes_over_longer, ..line } } else { longest })
    }

    /// Futile interpositions cost nothing, so the composers' quickest attack may need some in its
    /// line where another, just as quick, needs none. This looks for that other one.
    fn leave_out_futile_plies(&mut self) -> Result<(), Interrupted> {
        let [best] = &self.lines[..] else { return Ok(()) };
        if best.steps.len() <= best.plies as usize || !self.root.attacking {
            return Ok(());
        }
        let mut root = self.root.without(&self.barred);
        root.convention = Convention::EveryDefence;
        // The lengths in the table are counted the other way, and so would these be for a later call.
        self.prover.table.clear();
        let plain = self.exact_line(&root);
        self.prover.table.clear();
        if let Some(line) = plain? {
            self.publish(vec![line]);
        }
        Ok(())
    }

    fn exact_line(&mut self, root: &Node) -> Result<Option<Line>, Interrupted> {
        let barred = &self.barred;
        let question = Question { barred, ..Question::about(root.clone()) };
        let Verdict::Mate(_) = self.prover.run(&question, Allowance::Limits)?.verdict else {
            return Ok(None);
        };
        while !self.prover.has_expired() {
            let line = self.prover.line(root, barred, u64::MAX)?;
            if line.exact {
                return Ok(line::replays(root, &line.moves()).then_some(line));
            }
        }
        Err(Interrupted)
    }

    /// Makes `lines`, of which there is at least one, the best so far. Reports them if they are new.
    fn publish(&mut self, lines: Vec<Line>) {
        self.root.budget = lines[0].plies;
        let (line, plies) = (lines[0].moves(), lines[0].plies as u32);
        let other = |line: &Line| OtherLine { line: line.moves(), plies: line.plies as u32 };
        let others = lines[1..].iter().map(other).collect();
        let progress = &mut self.prover.stop_check.progress;
        progress.passes_over_longer = lines[0].passes_over_longer;
        if progress.line != line || progress.plies != plies || progress.other_lines != others {
            (progress.line, progress.plies, progress.other_lines) = (line, plies, others);
            self.prover.stop_check.report(self.prover.table);
        }
        self.lines = lines;
    }
}
