//! Quiescence search: playing out captures at the leaves, so that no position is judged in the
//! middle of an exchange.

use shogi_core::{Move, Piece, cpu::Cpu};

use super::{Search, node::Window};
use crate::{
    Score, exchange,
    ordering::candidates::Scene,
    ordering::picker::Picker,
    parameters as tuned,
    table::{Bound, Entry},
};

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
        let correction = self.worker.corrections.get(self.features());
        let (mut entry, is_new) = self.look_up();
        if !PV && entry.settles(window.beta) {
            return entry.score;
        }

        // Unless in check, the side to move may stand pat: decline to capture at all.
        let mut stand_pat = None;
        if !self.position.in_check() {
            let mut score = self.corrected_evaluation(&mut entry, correction);
            if entry.settles(score) && !entry.score.is_decisive() {
                score = entry.score;
            }
            if score >= window.beta && !PV {
                if is_new {
                    self.table.store(key, ply, entry);
                }
                return score.blended(1, window.beta);
            }
            stand_pat = Some(score);
        }

        if let Some(score) = self.immediate_win::<PV>(&entry) {
            return score;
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
        let usable = |mv: &Move| stand_pat.is_none() || self.position.piece_on(mv.to()).is_some();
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
            let is_lost = count > 0 && !may_prune;
            let Some(mv) = picker.next_or_last_resort(self.cpu, &scene, is_lost) else { break };
            count += 1;

            let is_plain = || Some(mv.to()) != last_landing && !self.position.gives_check(mv);
            let mut needed = -tuned::quiescence_exchange();
            let mut ceiling = best_score;
            if let Some(stand_pat) = stand_pat.filter(|_| is_plain()) {
                if count > tuned::captures_tried() {
                    continue;
                }
                // Futility: the capture must win enough to come near alpha. What is won on the board
                // is also gained in hand, so it counts twice.
                let base = stand_pat.value() + tuned::quiescence_futility();
                if base < alpha.value() {
                    let victim = self.position.piece_on(mv.to()).map(Piece::kind);
                    let gain = victim.map_or(0, exchange::capture_gain);
                    ceiling = Score::from_evaluation(base + gain).min(alpha);
                    needed = (alpha.value() - base) / 2;
                }
            }
            self.prefetch(mv);
            if may_prune && !exchange::wins_at_least(self.cpu, &self.position, mv, needed) {
                best_score = best_score.max(ceiling);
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
}
