//! Reading the line of a proof out of the table.
//!
//! The table holds lengths but no moves, because a proof found for one hand may be in use for
//! another, where the defender has other moves. So each move is found by a search, which ends at
//! its root unless the table has dropped something.

use shogi_core::{Move, Position};

use crate::{
    Convention,
    frame::Conclusion,
    node::{Node, Step},
    search::Search,
    stop_check::{Allowance, Interrupted},
    value::{Plies, Verdict},
};

/// A check that is proved to mate within `plies`.
#[derive(Clone, Copy)]
pub(crate) struct Attack {
    step: Step,
    pub(crate) plies: Plies,
}

/// How much is proved about the moves of a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rigour {
    /// They are the best by the lengths in the table, which are upper bounds.
    Quick,
    /// Each defence is the longest, and each check after the first is the quickest.
    Exact,
}

/// A defence, and the best answer to it that is known.
struct Defence {
    mv: Move,
    answer: Attack,
}

impl Search<'_> {
    /// A check that mates within the budget of `node`, where the attacker is to move.
    pub(crate) fn attack(
        &mut self,
        node: Node,
        allowance: Allowance,
    ) -> Result<Option<Attack>, Interrupted> {
        if node.budget < if node.interposition.is_some() { -1 } else { 1 } {
            return Ok(None);
        }
        Ok(Attack::of(self.run(node, allowance)?))
    }

    /// The line that starts from `root` with `attack`.
    pub(crate) fn line(
        &mut self,
        root: &Node,
        mut attack: Attack,
        rigour: Rigour,
    ) -> Result<Vec<Move>, Interrupted> {
        let mut node = root.clone();
        let mut line = Vec::new();
        loop {
            line.push(attack.step.mv);
            // The line is one of real moves, in which even a free capture keeps its piece.
            node = node.after(Step::plain(attack.step.mv));
            node.budget = attack.plies - attack.step.plies();
            if node.budget == 0 {
                return Ok(line);
            }
            let Some(defence) = self.longest_defence(&node, rigour)? else { return Ok(line) };
            line.push(defence.mv);
            node = node.after(Step::plain(defence.mv));
            attack = defence.answer;
        }
    }

    /// The best defence at `node`, which is mate within its budget, or none if none counts.
    fn longest_defence(
        &mut self,
        node: &Node,
        rigour: Rigour,
    ) -> Result<Option<Defence>, Interrupted> {
        let mut defences = self.answered_defences(node, rigour)?;
        // Of equally long defences, one on the board is more natural than a drop.
        while let Some(longest) = defences.iter_mut().max_by_key(|defence| {
            (defence.answer.plies, !defence.answer.step.free, !defence.mv.is_drop())
        }) {
            if rigour == Rigour::Exact {
                let child = node.after(Step::plain(longest.mv)).within(longest.answer.plies - 2);
                if let Some(quicker) = self.attack(child, Allowance::Limits)? {
                    longest.answer = quicker;
                    continue;
                }
            }
            let Defence { mv, answer } = *longest;
            return Ok((answer.plies > 0).then_some(Defence { mv, answer }));
        }
        Ok(None)
    }

    /// Every defence at `node` with its answer. Past the limits, a quick line makes do with those
    /// whose answers are still in the table, or with just one.
    fn answered_defences(
        &mut self,
        node: &Node,
        rigour: Rigour,
    ) -> Result<Vec<Defence>, Interrupted> {
        let mut defences = Vec::new();
        let mut unanswered = None;
        for mv in node.position.legal_moves() {
            match self.attack(node.after(Step::plain(mv)), Allowance::Limits) {
                Ok(Some(answer)) => defences.push(Defence { mv, answer }),
                Err(Interrupted) if rigour == Rigour::Quick => unanswered = Some(mv),
                // Only a collision of hashes can leave a defence in a proof with no answer.
                Ok(None) | Err(Interrupted) => return Err(Interrupted),
            }
        }
        if let Some(mv) = unanswered
            && defences.iter().all(|defence| defence.answer.plies < 0)
        {
            let answer = self.attack(node.after(Step::plain(mv)), Allowance::Grace)?;
            defences.push(Defence { mv, answer: answer.ok_or(Interrupted)? });
        }
        Ok(defences)
    }
}

impl Attack {
    /// The winning check, if `conclusion` is that the attacker, who is to move, mates.
    pub(crate) fn of(conclusion: Conclusion) -> Option<Self> {
        let Verdict::Mate(proof) = conclusion.verdict else { return None };
        Some(Self { step: conclusion.step?, plies: proof.plies })
    }
}

/// Whether `line` is legal, checks on every move of the attacker's, and ends in mate. Under the
/// composers' convention drops may be left, which the search has shown to be futile.
pub(crate) fn replays(position: &Position, line: &[Move], convention: Convention) -> bool {
    let mut position = position.clone();
    let mut moves = line.iter().enumerate();
    line.len() % 2 == 1
        && moves
            .all(|(ply, &mv)| position.play(mv).is_ok() && (ply % 2 == 1 || position.in_check()))
        && position
            .legal_moves()
            .iter()
            .all(|mv| convention == Convention::Composers && mv.is_drop())
}
