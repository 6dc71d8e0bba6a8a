//! Alpha-beta is fast when the best move comes first, and most nodes need only a
//! move or two, so moves are generated in stages and picked one at a time, never sorted.

use shogi_core::{Bitboard, Move, MoveClasses, MoveList, Origin, Position, cpu::Cpu};

use super::candidates::{Candidates, Scene};
use crate::{exchange, parameters as tuned};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    TableMove,
    GenerateCaptures,
    Captures,
    Quiets,
    /// They come as soon as a quiet move is not promising.
    DeferredCaptures,
}

/// Hands out a node's legal moves: the table's, captures that win enough for their history, the
/// promising quiet moves and drops, the other captures, and the rest.
pub(crate) struct Picker {
    stage: Stage,
    table_move: Option<Move>,
    all_promotions: bool,
    wants_quiets: bool,
    only_checks: bool,
    defers_captures: bool,
    candidates: Candidates,
    quiet_score: Option<i32>,
    deferred: MoveList,
    next_deferred: usize,
}

impl Picker {
    /// A picker of all moves. `table_move` must be legal.
    #[inline(always)]
    pub(crate) fn new(table_move: Option<Move>, all_promotions: bool) -> Self {
        Self {
            stage: Stage::TableMove,
            table_move,
            all_promotions,
            wants_quiets: true,
            only_checks: false,
            defers_captures: true,
            candidates: Candidates::new(),
            quiet_score: None,
            deferred: MoveList::new(),
            next_deferred: 0,
        }
    }

    /// Leaves out all quiet moves still to come, other than the table's.
    #[inline(always)]
    pub(crate) fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// Leaves out the quiet moves that give no check. It must come before the first of them.
    #[inline(always)]
    pub(crate) fn skip_quiets_but_checks(&mut self) {
        self.only_checks = true;
    }

    /// Hands out all captures before any quiet move, without judging their exchanges.
    #[inline(always)]
    pub(crate) fn keep_captures_together(&mut self) {
        self.defers_captures = false;
    }

    /// The score of the last move handed out, if it came in its turn among the quiet moves.
    #[inline(always)]
    pub(crate) fn quiet_score(&self) -> Option<i32> {
        self.quiet_score
    }

    /// Whether it is known that nothing could take the piece after `mv`. A slider might reach its
    /// new square through its old one.
    #[inline(always)]
    pub(crate) fn is_out_of_reach(&self, mv: Move) -> bool {
        let vacated = match mv.origin() {
            Origin::Board(from) => from,
            Origin::Hand(_) => mv.to(),
        };
        !self.candidates.attacked.intersects(Bitboard::of(mv.to()) | Bitboard::of(vacated))
    }

    /// The next move. If they run out and the node `is_lost`, the declined promotions follow: one
    /// may get round the ban on mate by a pawn drop, and without them a mate score could be false.
    #[inline(always)]
    pub(crate) fn next_or_last_resort(
        &mut self,
        cpu: impl Cpu,
        scene: &Scene,
        is_lost: bool,
    ) -> Option<Move> {
        match self.next(cpu, scene) {
            None if is_lost && !self.all_promotions => {
                self.queue_declined_promotions(scene.position)
            }
            next => next,
        }
    }

    /// Puts them where the deferred captures were, and takes the first.
    #[cold]
    fn queue_declined_promotions(&mut self, position: &Position) -> Option<Move> {
        self.all_promotions = true;
        let classes = MoveClasses::CAPTURES | MoveClasses::QUIETS;
        let usual = position.moves(classes);
        if !usual.iter().any(|mv| mv.promotes()) {
            return None;
        }
        self.deferred = position.moves(classes | MoveClasses::DECLINED_PROMOTIONS);
        self.deferred.retain(|mv| Some(*mv) != self.table_move && !usual.contains(mv));
        self.next_deferred = 1;
        self.deferred.first().copied()
    }

    #[inline(always)]
    pub(crate) fn next(&mut self, cpu: impl Cpu, scene: &Scene) -> Option<Move> {
        // Each stage falls through to the next, which predicts better than a jump on the stage.
        if self.stage == Stage::TableMove {
            self.stage = Stage::GenerateCaptures;
            if self.table_move.is_some() {
                return self.table_move;
            }
        }
        if self.stage == Stage::GenerateCaptures {
            self.candidates.add_captures(cpu, scene, self.all_promotions);
            self.stage = Stage::Captures;
        }
        if self.stage == Stage::Captures {
            while let Some((mv, score)) = self.candidates.take_capture() {
                if Some(mv) == self.table_move {
                    continue;
                }
                let allowed_loss =
                    (score - tuned::capture_par()) * tuned::capture_allowance() / 1024;
                if !self.defers_captures
                    || exchange::wins_at_least(cpu, scene.position, mv, -allowed_loss)
                {
                    return Some(mv);
                }
                self.deferred.push(mv);
            }
            self.stage = Stage::Quiets;
            if self.wants_quiets {
                self.candidates.add_quiets(cpu, scene, self.all_promotions, self.only_checks);
            }
        }
        loop {
            self.quiet_score = None;
            if self.stage == Stage::DeferredCaptures || !self.wants_quiets {
                if let Some(&mv) = self.deferred.get(self.next_deferred) {
                    self.next_deferred += 1;
                    return Some(mv);
                }
                if !self.wants_quiets {
                    return None;
                }
                self.stage = Stage::Quiets;
            }
            match self.candidates.take_quiet(cpu) {
                None => self.wants_quiets = false,
                Some((mv, _)) if Some(mv) == self.table_move => {}
                Some((mv, score)) => {
                    if score < tuned::promising_quiet() && self.next_deferred < self.deferred.len()
                    {
                        self.stage = Stage::DeferredCaptures;
                    }
                    self.quiet_score = Some(score);
                    return Some(mv);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::{SeedableRng, seq::IndexedRandom};
    use rand_xoshiro::Xoshiro256PlusPlus;
    use shogi_core::{Position, cpu::Portable};

    use super::*;
    use crate::ordering::history::{Context, Histories};

    #[test]
    fn every_legal_move_is_handed_out_once_even_while_the_histories_change() {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        let mut histories = Histories::new().unwrap();
        let matsuri = "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w GR5pnsg 1";
        let most = "R8/2K1S1SSk/4B4/9/9/9/9/9/1L1L1L3 b RBGSNLP3g3n17p 1";
        for mut position in [Position::start(), matsuri.parse().unwrap(), most.parse().unwrap()] {
            for _ in 0..100 {
                let mut legal = position.legal_moves();
                let Some(&table_move) = legal.choose(&mut random) else { break };
                let mut picker = Picker::new(Some(table_move), true);
                let (mut picked, contexts) = (MoveList::new(), &[Context::NONE; _]);
                while let Some(mv) = picker
                    .next(Portable, &Scene { position: &position, histories: &histories, contexts })
                {
                    picked.push(mv);
                    if picker.is_out_of_reach(mv) {
                        let after = position.after(mv).unwrap();
                        assert!(after.legal_moves().iter().all(|reply| reply.to() != mv.to()));
                    }
                    let rewarded = *legal.choose(&mut random).unwrap();
                    let bonus = *[-4000, 0, 4000].choose(&mut random).unwrap();
                    histories.reward_quiet(position.side_to_move(), rewarded, bonus);
                }
                assert_eq!(picked[0], table_move);
                picked.sort_unstable();
                legal.sort_unstable();
                assert_eq!(picked, legal, "{position}");
                position.make(table_move);
            }
        }
    }
}
