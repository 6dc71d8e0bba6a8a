//! The mate solver's part in the search.
//!
//! A mate by checks that alpha-beta would need twenty plies to see often takes the solver a few
//! thousand nodes. So each node of the principal variation asks it about the side to move, and a
//! mate that it proves is the least that the node is worth. The solver is paid with a share of the
//! nodes searched so far, so it costs a short search next to nothing, and it takes up its work where
//! it left off. A position with no mate is mostly settled at once, and its share goes unspent.

use shogi_core::{EnteringKingRule, Game, Move, cpu::Cpu};
use shogi_mate::Answer;

use super::{Search, proofs::Mate};
use crate::{
    MAX_PLY, Score,
    table::{Bound, Entry},
    threads::lock,
};

/// The solver gets one node in so many: for the root, for the opponent's answer, and for the rest
/// of the line.
const SHARES: [u64; 3] = [12, 32, 64];
/// The same when the game looks decided, and there is little but a mate left to look for.
const DECIDED_SHARES: [u64; 3] = [4, 16, 64];
const DECIDED_CENTIPAWNS: i32 = 800;

/// Fewer nodes than this are not worth a call, and more would hold the reports up.
const LEAST_NODES: u64 = 16;
const MOST_NODES: u64 = 2_000_000;
/// What a call costs beyond its nodes.
const CALL_NODES: u64 = 2;

/// For how many plies a threefold repetition keeps the solver out.
const REPETITION_PLIES: usize = 64;

/// Whether one more visit to a recent position would end the game. The solver knows no history,
/// but a mate visits no position twice, so short of this no repetition can spoil it.
fn may_repeat(game: &Game) -> bool {
    let positions = game.since_last_pass();
    positions.iter().rev().take(REPETITION_PLIES).any(|recent| {
        positions.iter().filter(|position| position.key() == recent.key()).count() >= 3
    })
}

impl<C: Cpu> Search<'_, C> {
    /// A mate from the current node and its score, if the solver has one or now finds one.
    #[inline(never)]
    pub(super) fn proved_mate(&mut self) -> Option<(Score, Mate)> {
        let (job, rules) = (self.job, self.job.options.rules);
        // Under the try rule a king can win in the middle of its flight.
        if !job.options.mate_solver || rules.entering_king == EnteringKingRule::Try {
            return None;
        }
        let key = self.position.key();
        let mut mate = lock(&job.mates.proved).get(&key).cloned();
        if mate.as_ref().is_none_or(|known| !known.is_shortest)
            && let Some(found) = self.ask_solver()
            && mate.as_ref().is_none_or(|known| found.plies < known.plies || found.is_shortest)
        {
            lock(&job.mates.proved).insert(key, found.clone());
            mate = Some(found);
        }
        let mate = mate?;

        let last_move = self.position.move_number().saturating_add(mate.plies - 1);
        let is_in_time =
            rules.move_limit.is_none_or(|limit| last_move <= limit) && rules.mate_wins(last_move);
        if !is_in_time
            || *job.mates.may_repeat.get_or_init(|| may_repeat(job.game))
            || (self.ply == 0 && !self.may_start_with(mate.moves[0]))
        {
            return None;
        }
        let ply = u8::try_from(u32::from(self.ply) + mate.plies).ok().filter(|&ply| ply <= MAX_PLY);
        let score = ply.map_or(Score::SUPERIOR, Score::mate_at);
        // The root must have it even if this iteration is never finished.
        if self.ply == 0 && self.root.moves[self.root.settled].score() < Some(score) {
            self.root.prefer(&mate.moves, score, Score::INFINITE);
        }
        Some((score, mate))
    }

    /// Unless moves were asked for, even one that is not on the root's list will do.
    fn may_start_with(&self, mv: Move) -> bool {
        if self.job.limits.moves.is_empty() { self.root.is_open(mv) } else { self.root.allows(mv) }
    }

    /// Gives the solver what is due to a node at this ply, unless another thread has it.
    fn ask_solver(&mut self) -> Option<Mate> {
        let job = self.job;
        let expected = self.root.moves[0].score().unwrap_or_default();
        let is_decided = expected.centipawns().abs() >= DECIDED_CENTIPAWNS;
        let account = usize::from(self.ply).min(2);
        let share = if is_decided { DECIDED_SHARES } else { SHARES }[account];
        let due = (self.nodes / share).saturating_sub(self.spending.0[account]);
        // There is one root, but other nodes must leave something for the next of their kind.
        let nodes = if self.ply == 0 { due } else { due / 2 };
        if nodes < LEAST_NODES {
            return None;
        }
        let mut solver = job.mates.solver.try_lock().ok()?;

        job.publish_nodes(self.thread, self.nodes);
        let mut limits = shogi_mate::Limits::default();
        limits.nodes = Some(nodes.min(MOST_NODES).min(job.nodes_left()));
        if self.ply == 0 {
            limits.moves.clone_from(&job.limits.moves);
        }
        let is_main = self.thread == 0;
        let should_stop = || if is_main { job.must_stop() } else { job.is_finished() };
        let (mut spent, mut plies) = (0, 0);
        let answer = solver.resume(&self.position, &limits, &should_stop, &mut |progress| {
            (spent, plies) = (progress.nodes + CALL_NODES, progress.plies);
        });
        self.spending.0[account] += spent;
        self.nodes += spent;
        let Answer::Mate { line, shortest } = answer else { return None };
        Some(Mate { moves: line, plies, is_shortest: shortest })
    }

    /// Makes `mate` the result of the current node, whose window starts at `alpha`.
    #[inline(never)]
    pub(super) fn settle_for(&mut self, (score, mate): (Score, Mate), alpha: Score) -> Score {
        self.stack.set_whole_line(self.ply, &mate.moves);
        if self.ply == 0 && score > alpha {
            self.root.prefer(&mate.moves, score, Score::INFINITE);
        }
        // Only the table can tell the nodes off the principal variation. No depth outdoes a proof.
        let (mv, bound, depth) = (Some(mate.moves[0]), Bound::Lower, MAX_PLY.into());
        let entry = Entry { mv, score, bound, depth, was_pv: true, evaluation: None };
        self.table.store(self.position.key(), self.ply, entry);
        score
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_third_visit_to_a_position_keeps_the_solver_out() {
        let shuffle = " 5i5h 5a5b 5h5i 5b5a";
        let game = |times| format!("startpos moves{} 7g7f", shuffle.repeat(times)).parse().unwrap();
        assert!(!may_repeat(&game(1)) && may_repeat(&game(2)));
    }
}
