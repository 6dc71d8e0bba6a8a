//! The searches that go into one move, and the limits that they share.

use std::{thread, time::Duration};

use shogi_core::{Game, Move, Position};

use super::{
    level::Ability,
    opening::{Margin, Prepared},
    scale::Scale,
};
use crate::{Control, Decision, Limits, Line, Options, Outcome, Progress, Searcher, time::Budget};

/// The most nodes for each of the two searches that check a prepared move. It sees far enough for
/// an opening's tactics, and leaves the clock for the middle game.
const CHECK_NODES: u64 = 150_000;

/// How often a player that is only waiting looks whether it has been stopped.
const POLL: Duration = Duration::from_millis(5);

pub(super) struct Deliberation<'a> {
    pub(super) searcher: &'a mut Searcher,
    pub(super) scale: Scale,
    pub(super) game: &'a Game,
    /// The caller's, for all the searches together.
    pub(super) limits: &'a Limits,
    /// What holds a level back. Each look at the position has these bounds afresh.
    pub(super) ability: Option<Ability>,
    pub(super) options: &'a Options,
    pub(super) control: &'a Control,
    pub(super) nodes_spent: u64,
}

impl Deliberation<'_> {
    /// Searches for the `count` best moves with all that is left of the limits.
    pub(super) fn search(&mut self, count: usize, report: &mut dyn FnMut(&Progress)) -> Outcome {
        self.run(&self.left(self.ability), count, report)
    }

    /// Plays the first of the `prepared` moves that is within its margin of the best move, if any
    /// is. This takes at most half of the nodes and of the time.
    pub(super) fn check(&mut self, prepared: &Prepared) -> Option<Outcome> {
        let favourite = *prepared.moves.first()?;
        let left = self.left(self.ability);
        let nodes = left.nodes.map_or(CHECK_NODES, |nodes| CHECK_NODES.min(nodes / 4));
        let time = self.usual_time();
        let limits = Limits { nodes: Some(nodes), move_time: time.map(|time| time / 4), ..left };
        let scouted = self.run(&limits, 1, &mut |_| {});
        let best = scouted.progress.lines.first()?;
        if best.moves[0] == favourite || self.control.is_stopped() {
            return Some(scouted);
        }
        if is_obvious(best, self.game) {
            return None;
        }
        let limits = Limits { move_time: time.map(|time| time / 2), ..limits };
        let compared = self.compare(&prepared.moves, best, limits)?;
        let place = |&mv| self.place_if_sound(mv, &compared, prepared.margin);
        let place = prepared.moves.iter().find_map(place)?;
        Some(playing(compared, place))
    }

    /// A better move than that of `chosen`, if a deeper search finds it out by more than `margin`.
    pub(super) fn look_again(&mut self, chosen: &Line, margin: Margin) -> Option<Outcome> {
        let (mv, further) = (chosen.moves[0], self.ability.map(Ability::further));
        let scouted = self.run(&self.left(further), 1, &mut |_| {});
        let best = scouted.progress.lines.first()?;
        // A look that the limits have cut short knows no more than the first.
        if best.moves[0] == mv || best.depth <= chosen.depth {
            return None;
        }
        let compared = self.compare(&[mv], best, self.left(further))?;
        self.place_if_sound(mv, &compared, margin).is_none().then_some(compared)
    }

    /// Waits until the move has taken its least time, which levels and books would not need.
    pub(super) fn wait(&self) {
        let is_timed = self.limits.clock.is_some() || self.limits.move_time.is_some();
        if !is_timed || self.options.minimum_time < POLL {
            return;
        }
        while !self.control.is_stopped() {
            match self.time_to_wait() {
                Duration::ZERO => break,
                left => thread::sleep(left.min(POLL)),
            }
        }
    }

    fn time_to_wait(&self) -> Duration {
        // The time has not begun to run while pondering.
        let Some(start) = self.control.clock_start() else { return POLL };
        let move_number = self.game.position().move_number();
        let clock = start.clock.or(self.limits.clock);
        let planned = clock.map(|clock| {
            Budget::plan(clock, move_number, false, self.options).rounded(self.options)
        });
        let fixed = self.limits.move_time.map(|time| Budget::fixed(time, self.options));
        let budget = planned.into_iter().chain(fixed).reduce(Budget::within);
        budget.map_or(Duration::ZERO, |budget| budget.least.saturating_sub(start.at.elapsed()))
    }

    /// Scores compare only at one depth, so `best` is searched again beside `moves`.
    fn compare(&mut self, moves: &[Move], best: &Line, limits: Limits) -> Option<Outcome> {
        let moves = [moves, &best.moves[..1]].concat();
        let limits = Limits { moves, depth: Some(best.depth), ..limits };
        let compared = self.run(&limits, limits.moves.len(), &mut |_| {});
        (2 * compared.progress.lines.first()?.depth >= best.depth).then_some(compared)
    }

    /// The place of `mv` among the lines of `compared`, if it is within `margin` of the first.
    fn place_if_sound(&self, mv: Move, compared: &Outcome, margin: Margin) -> Option<usize> {
        let lines = &compared.progress.lines;
        let place = lines.iter().position(|line| line.moves[0] == mv)?;
        let (top, line) = (&lines[0], &lines[place]);
        let is_quiet = is_quiet(line, top, self.game.position());
        let loss = self.scale.standard(top.score) - self.scale.standard(line.score);
        let is_sound = loss <= if is_quiet { margin.quiet } else { margin.sharp };
        (is_sound && !line.score.is_loss()).then_some(place)
    }

    /// What is left of the caller's limits, within the bounds of `ability`.
    fn left(&self, ability: Option<Ability>) -> Limits {
        let nodes = self.limits.nodes.map(|nodes| nodes.saturating_sub(self.nodes_spent));
        let limits = Limits { nodes, ..self.limits.clone() };
        ability.map_or_else(|| limits.clone(), |ability| ability.bound(&limits))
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
