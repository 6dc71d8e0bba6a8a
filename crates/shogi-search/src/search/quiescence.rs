//! Quiescence search: playing out captures at the leaves, so that no position is judged in the
//! middle of an exchange.

use shogi_core::{Move, cpu::Cpu};

use super::{Search, node::Window};
use crate::{
    Score,
    correction::Features,
    exchange, parameters as tuned,
    picker::{Picker, Scene},
    table::{Bound, Entry},
};

/// Later captures are tried only if they check or take back.
const CAPTURES_TRIED: i32 = 2;

impl<C: Cpu> Search<'_, C> {
    #[inline(always)]
    pub(super) fn quiesce<const PV: bool>(&mut self, window: Window) -> Score {
        self.cpu.enter(
            #[inline(always)]
            move || self.quiescence_node::<PV>(window),
        )
    }

    #[inline(always)]
    fn quiescence_node<const PV: bool>(&mut self, window: Window) -> Score {
        let (ply, key) = (self.ply, self.position.key());
        self.enter_node::<PV>();
        if let Some(score) = self.ended() {
            return score;
        }
        let found = self.table.probe(key, ply);
        let mut entry = found.unwrap_or(Entry::UNKNOWN);
        if !PV && entry.settles(window.beta) {
            return entry.score;
        }
        if (PV || found.is_none())
            && let Some(score) = self.immediate_win::<PV>()
        {
            return score;
        }

        // Unless in check, the side to move may stand pat: decline to capture at all.
        let mut stand_pat = None;
        if !self.position.in_check() {
            let raw = match entry.evaluation {
                Some(stored) => stored,
                None => self.evaluate(),
            };
            entry.evaluation = Some(raw);
            let correction = self.worker.corrections.get(Features::of(&self.position));
            let mut score = Score::from_evaluation(raw.value() + correction);
            if entry.settles(score) && !entry.score.is_decisive() {
                score = entry.score;
            }
            if score >= window.beta {
                if found.is_none() {
                    self.table.store(key, ply, entry);
                }
                return score.blended(1, window.beta);
            }
            stand_pat = Some(score);
        }

        let (score, mv) = self.search_captures::<PV>(window, stand_pat, entry.mv);
        if !self.aborted {
            let bound = if score >= window.beta { Bound::Lower } else { Bound::Upper };
            self.table.store(key, ply, Entry { mv, score, bound, depth: 0, ..entry });
        }
        score
    }

    /// Searches the captures, or all evasions if there is no `stand_pat`.
    #[inline(always)]
    fn search_captures<const PV: bool>(
        &mut self,
        Window { alpha, beta }: Window,
        stand_pat: Option<Score>,
        table_move: Option<Move>,
    ) -> (Score, Option<Move>) {
        let (mut best_score, mut best_move) =
            (stand_pat.unwrap_or(-Score::mate_at(self.ply)), None);
        let mut alpha = alpha.max(best_score);
        if alpha >= beta {
            return (best_score, None);
        }
        let usable = |&mv: &Move| {
            (stand_pat.is_none() || self.position.piece_on(mv.to()).is_some())
                && self.position.is_legal(mv)
        };
        let mut picker = Picker::new(table_move.filter(usable), self.job.options.all_promotions);
        picker.keep_captures_together();
        let contexts = self.stack.contexts(self.ply);
        let last_landing = self.stack.before(self.ply, 1).played.map(|change| change.mv.to());
        let mut count = 0;

        loop {
            // Quiet evasions are needed only until one shows that this is not mate.
            let may_prune = !best_score.is_loss();
            if may_prune {
                picker.skip_quiets();
            }
            let scene = Scene {
                position: &self.position,
                histories: &self.worker.histories,
                contexts: &contexts,
            };
            let Some(mv) = picker.next(self.cpu, &scene) else { break };
            count += 1;

            let is_plain = || Some(mv.to()) != last_landing && !self.position.gives_check(mv);
            if let Some(stand_pat) = stand_pat.filter(|_| is_plain()) {
                if count > CAPTURES_TRIED {
                    continue;
                }
                if let Some(ceiling) = self.capture_futility(mv, stand_pat, alpha) {
                    best_score = best_score.max(ceiling);
                    continue;
                }
            }
            let tolerated = -tuned::quiescence_exchange();
            if may_prune && !exchange::wins_at_least(self.cpu, &self.position, mv, tolerated) {
                continue;
            }

            let window = Window { alpha, beta };
            let score = self.after_move(
                mv,
                #[inline(always)]
                |search| -search.quiesce::<PV>(-window),
            );
            best_score = best_score.max(score);
            if self.aborted {
                break;
            }
            if score > alpha {
                (alpha, best_move) = (score, Some(mv));
                if PV {
                    self.stack.set_line(self.ply, mv);
                }
                if score >= beta {
                    return (score.blended(1, beta), best_move);
                }
            }
        }
        (best_score, best_move)
    }

    /// If the capture `mv` cannot win enough to reach alpha, the most that it is credited with.
    #[inline(always)]
    fn capture_futility(&self, mv: Move, stand_pat: Score, alpha: Score) -> Option<Score> {
        let victim = self.position.piece_on(mv.to())?.kind();
        let base = stand_pat.value() + tuned::quiescence_futility();
        let ceiling = Score::from_evaluation(base + exchange::capture_gain(victim));
        if ceiling <= alpha {
            return Some(ceiling);
        }
        // What is won on the board is also gained in hand, so it counts twice.
        let needed = (alpha.value() - base) / 2;
        (needed > 0 && !exchange::wins_at_least(self.cpu, &self.position, mv, needed))
            .then_some(alpha)
    }
}
