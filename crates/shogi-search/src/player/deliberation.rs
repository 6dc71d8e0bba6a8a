//! The searches that go into one move, and the limits that they share.

use std::time::Duration;

use shogi_core::{Game, Move, Position};

use super::opening::{Margin, Prepared};
use crate::{Control, Decision, Limits, Line, Options, Outcome, Progress, Searcher};

/// The most nodes for each of the two searches that check a prepared move. It sees far enough for
/// an opening's tactics, and leaves the clock for the middle game.
const CHECK_NODES: u64 = 150_000;

pub(super) struct Deliberation<'a> {
    pub(super) searcher: &'a mut Searcher,
    pub(super) game: &'a Game,
    /// For all the searches together.
    pub(super) limits: Limits,
    pub(super) options: &'a Options,
    pub(super) control: &'a Control,
    pub(super) nodes_spent: u64,
}

impl Deliberation<'_> {
    /// Searches for the `count` best moves with all that is left of the limits.
    pub(super) fn search(&mut self, count: usize, report: &mut dyn FnMut(&Progress)) -> Outcome {
        let nodes = self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes_spent));
        self.run(&Limits { nodes, ..self.limits.clone() }, count, report)
    }

    /// Plays the first of the `prepared` moves that is within its margin of the best move, if any
    /// is. This takes at most half of the nodes and of the time.
    pub(super) fn check(&mut self, prepared: &Prepared) -> Option<Outcome> {
        let favourite = *prepared.moves.first()?;
        let nodes = self.limits.nodes.map_or(CHECK_NODES, |nodes| CHECK_NODES.min(nodes / 4));
        let time = self.usual_time();
        let move_time = time.map(|time| time / 4);
        let mut limits = Limits { nodes: Some(nodes), move_time, ..self.limits.clone() };
        let scouted = self.run(&limits, 1, &mut |_| {});
        let best = scouted.progress.lines.first()?;
        if best.moves[0] == favourite || self.control.is_stopped() {
            return Some(scouted);
        }
        if is_obvious(best, self.game) {
            return None;
        }

        // Scores compare only at one depth, so the best move is searched again beside the others.
        limits.moves = [&prepared.moves[..], &best.moves[..1]].concat();
        limits.depth = Some(best.depth);
        limits.move_time = time.map(|time| time / 2);
        let compared = self.run(&limits, limits.moves.len(), &mut |_| {});
        let lines = &compared.progress.lines;
        let top = lines.first().filter(|top| 2 * top.depth >= best.depth)?;
        let is_sound = |line: &Line| {
            let Margin { sharp, quiet } = prepared.margin;
            let margin = if is_quiet(line, top, self.game.position()) { quiet } else { sharp };
            !line.score.is_loss() && top.score.centipawns() - line.score.centipawns() <= margin
        };
        let place = |&mv| lines.iter().position(|line| line.moves[0] == mv && is_sound(line));
        let place = prepared.moves.iter().find_map(place)?;
        Some(playing(compared, place))
    }

    /// Roughly what the clock allows for a move. The search itself keeps to it exactly.
    fn usual_time(&self) -> Option<Duration> {
        let by_clock = self
            .limits
            .clock
            .map(|clock| (clock.remaining / 50).saturating_add(clock.byoyomi.max(clock.increment)));
        by_clock.into_iter().chain(self.limits.move_time).min()
    }

    fn run(
        &mut self,
        limits: &Limits,
        multi_pv: usize,
        report: &mut dyn FnMut(&Progress),
    ) -> Outcome {
        let options = Options { multi_pv, ..self.options.clone() };
        let earlier = self.nodes_spent;
        let mut outcome =
            self.searcher.search(self.game, limits, &options, self.control, |progress| {
                let mut progress = Progress { nodes: earlier + progress.nodes, ..progress.clone() };
                progress.lines.truncate(self.options.multi_pv.max(1));
                report(&progress);
            });
        self.nodes_spent += outcome.progress.nodes;
        outcome.progress.nodes = self.nodes_spent;
        outcome
    }
}

/// Whether the best line starts with a move that no one would pass over: one that wins by force,
/// or takes back on the square where the opponent has just taken.
pub(super) fn is_obvious(best: &Line, game: &Game) -> bool {
    let to = best.moves[0].to();
    let recaptures = matches!(
        (game.moves(), game.positions()),
        ([.., last], [.., before, _]) if !last.is_pass() && last.to() == to && before.piece_on(to).is_some()
    );
    recaptures || best.score.is_decisive()
}

/// Whether nothing is at stake in playing `line` rather than `best`: the best move wins nothing, and
/// neither do the opponent's next two.
fn is_quiet(line: &Line, best: &Line, position: &Position) -> bool {
    let gains =
        |position: &Position, mv: Move| mv.promotes() || position.piece_on(mv.to()).is_some();
    let (us, mut later) = (position.side_to_move(), position.clone());
    !gains(position, best.moves[0])
        && line.moves.iter().take(4).all(|&mv| {
            let is_harmless = later.side_to_move() == us || !gains(&later, mv);
            later.make(mv);
            is_harmless
        })
}

/// `outcome`, with its line at `place` played and put first.
pub(super) fn playing(mut outcome: Outcome, place: usize) -> Outcome {
    if place > 0 {
        let lines = &mut outcome.progress.lines;
        lines[..=place].rotate_right(1);
        outcome.decision =
            Decision::Play { best: lines[0].moves[0], ponder: lines[0].moves.get(1).copied() };
    }
    outcome
}
