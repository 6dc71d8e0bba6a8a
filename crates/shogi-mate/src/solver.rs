//! From a question to its answer: first any mate, then ever shorter ones.

use std::{fmt, sync::atomic::AtomicBool};

use shogi_core::{Move, Position};

use crate::{
    Answer, Convention, Goal, Limits, OutOfMemory, Progress,
    line::{self, Attack, Rigour},
    node::Node,
    search::Search,
    stop_check::{Allowance, Interrupted, StopCheck},
    table::Table,
    value::{Disproof, MAX_PLIES, NEVER, Verdict},
};

/// A mate solver and its table. It runs on the caller's thread, and needs little stack.
pub struct Solver {
    table: Table,
}

impl Solver {
    /// A solver whose table takes at most `megabytes`, or one if that is zero. The memory is
    /// touched only as it is needed, so a large table is quick to make.
    ///
    /// # Errors
    /// If the system refuses the memory.
    pub fn new(megabytes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self { table: Table::new(megabytes)? })
    }

    /// Looks for a mate by the side to move, which must check on every move.
    ///
    /// It returns when it has reached its goal or a limit, or soon after `stop` is set, with the
    /// best that it has proved. `report` is called as the search goes, and once at its end.
    /// Nothing carries over from earlier calls, so a search that only nodes limit is repeatable.
    pub fn solve(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        mut report: impl FnMut(&Progress),
    ) -> Answer {
        self.answer(position, limits, stop, &mut report)
    }

    fn answer(
        &mut self,
        position: &Position,
        limits: &Limits,
        stop: &AtomicBool,
        report: &mut dyn FnMut(&Progress),
    ) -> Answer {
        self.table.clear();
        let mut problem = Problem {
            search: Search::new(&mut self.table, StopCheck::new(limits, stop, report)),
            root: Node::root(position, limits.convention, MAX_PLIES),
            convention: limits.convention,
            best: None,
        };
        let answer = problem.solve(limits.goal).unwrap_or_else(|Interrupted| {
            let best = problem.best.take();
            best.map_or(Answer::Unknown, |line| Answer::Mate { line, shortest: false })
        });
        problem.search.stop_check.report(problem.search.table);
        answer
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Solver").finish_non_exhaustive()
    }
}

struct Problem<'a> {
    search: Search<'a>,
    root: Node,
    convention: Convention,
    /// The line to give if the search is cut short.
    best: Option<Vec<Move>>,
}

impl Problem<'_> {
    fn solve(&mut self, goal: Goal) -> Result<Answer, Interrupted> {
        let conclusion = self.search.run(self.root.clone(), Allowance::Limits)?;
        let Some(attack) = Attack::of(conclusion) else {
            // A finite bound only says that there is no mate as short as `MAX_PLIES`.
            let never =
                matches!(conclusion.verdict, Verdict::Escape(Disproof { plies: NEVER, .. }));
            return Ok(if never { Answer::NoMate } else { Answer::Unknown });
        };
        let line = self.publish(attack, Rigour::Quick)?;
        if goal == Goal::FirstProof {
            return Ok(Answer::Mate { line, shortest: false });
        }
        let attack = self.shorten(attack)?;
        let mut line = self.publish(attack, Rigour::Exact)?;
        if line.len() > attack.plies as usize
            && let Ok(Some(plain)) = self.line_without_futile_plies(attack)
        {
            line = plain;
        }
        Ok(Answer::Mate { line, shortest: true })
    }

    /// Futile interpositions cost nothing, so the composers' quickest attack may need some in its
    /// line where another, just as quick, needs none. This looks for that other one.
    fn line_without_futile_plies(
        &mut self,
        quickest: Attack,
    ) -> Result<Option<Vec<Move>>, Interrupted> {
        // The lengths in the table were counted the other way.
        self.search.table.clear();
        self.convention = Convention::EveryDefence;
        self.root = Node::root(&self.root.position, self.convention, quickest.plies);
        let attack = self.search.attack(self.root.clone(), Allowance::Limits)?;
        attack.map(|attack| self.publish(attack, Rigour::Exact)).transpose()
    }

    /// The quickest attack, given any.
    fn shorten(&mut self, mut attack: Attack) -> Result<Attack, Interrupted> {
        while let Some(quicker) =
            self.search.attack(self.root.within(attack.plies - 2), Allowance::Limits)?
        {
            attack = quicker;
            self.publish(attack, Rigour::Quick)?;
        }
        Ok(attack)
    }

    /// Reads out the line of `attack`, checks it, and makes it the best so far.
    fn publish(&mut self, attack: Attack, rigour: Rigour) -> Result<Vec<Move>, Interrupted> {
        let line = self.search.line(&self.root, attack, rigour)?;
        if !line::replays(&self.root.position, &line, self.convention) {
            return Err(Interrupted);
        }
        self.search.stop_check.found(&line, self.search.table);
        self.best = Some(line.clone());
        Ok(line)
    }
}
