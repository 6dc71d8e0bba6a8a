//! Answering `go` with exactly one `bestmove`.

use std::time::Duration;

use shogi_core::{Game, Position};
use shogi_search::{Control, Decision, Limits, OpeningStyle, Options, Outcome, Progress};

use super::{
    report::{self, Answer, Reporter},
    resources::Timing,
    state::Engine,
};
use crate::{go::Go, options::Settings, output::Output, task::Task};

/// How often a long iteration shows that it is alive.
const REPORT_INTERVAL: Duration = Duration::from_secs(3);

impl Engine {
    pub(super) fn think(&mut self, go: &Go, task: &Task) {
        if go.ponder && self.settings.stochastic_ponder {
            self.ponder_for_the_opponent(go, task);
        }
        let Answer { mut info, decision } = self.decide(go, task);
        if task.is_held() && !info.is_empty() {
            self.output.send(info.join("\n"));
        }
        if self.output.has_failed() {
            task.stop();
        }
        task.finish();
        info.push(report::best_move(&decision, self.settings.ponder));
        self.output.send(info.join("\n"));
    }

    /// Searches the position before the expected move until the pondering ends. That leaves
    /// something in the table whichever move the opponent plays.
    fn ponder_for_the_opponent(&mut self, go: &Go, task: &Task) {
        let Ok(mut game) = self.game.clone() else { return };
        if game.take_back().is_none() {
            return;
        }
        let Some(control) = task.ponder_apart() else { return };
        let mut options = options(&self.settings);
        // The table is to serve our own search, so a draw keeps the worth that it has to us.
        let opponent = game.position().side_to_move();
        options.draw_scores[opponent] = -options.draw_scores[!opponent];
        let limits = counted_limits(go, &self.settings);
        self.search(&Question { game: &game, go, limits, options, control }, task);
        if self.output.has_failed() {
            task.stop();
        }
        task.await_release();
    }

    fn decide(&mut self, go: &Go, task: &Task) -> Answer {
        let Some(game) = self.game().cloned() else { return Answer::RESIGNATION };
        let Self { output, settings, .. } = self;
        let wants_a_search = go.infinite || !go.search_moves.is_empty();
        // A book would lead away from the opening that was asked for.
        if !wants_a_search
            && settings.style == OpeningStyle::Any
            && let Some(answer) = self.book.answer(&game, &settings.book, output)
        {
            return answer;
        }
        let (limits, options) = (limits(go, &game, settings, output), options(settings));
        self.search(&Question { game: &game, go, limits, options, control: task.control() }, task)
    }

    fn search(&mut self, question: &Question, task: &Task) -> Answer {
        let Question { game, go, limits, options, control } = question;
        let Self { output, settings, .. } = self;
        let network = self.network.get(&settings.network, output);
        let timing = if go.is_on_the_clock() { Timing::OnTheClock } else { Timing::OffTheClock };
        let player = match self.resources.player(network, settings, timing, output) {
            Ok(player) => player,
            Err(shortage) => {
                output.say(format_args!("cannot search: {shortage}"));
                return Answer::RESIGNATION;
            }
        };
        player.set_book(self.book.allows_builtin(game, &settings.book));

        let mut reporter = Reporter::new(settings, go.infinite);
        let on_progress = |progress: &Progress| {
            let lines = reporter.lines(progress);
            if !lines.is_empty() {
                output.send(lines.join("\n"));
            }
            if output.has_failed() {
                task.stop();
            }
        };
        let outcome = if go.infinite {
            player.searcher().search(game, limits, options, control, on_progress)
        } else {
            player.choose(game, limits, options, control, on_progress)
        };

        let info = reporter.final_lines(&outcome);
        let gives_up = !go.infinite && is_hopeless(&outcome, settings);
        Answer { info, decision: if gives_up { Decision::Resign } else { outcome.decision } }
    }
}

/// One search that is made for a `go`.
struct Question<'a> {
    game: &'a Game,
    go: &'a Go,
    limits: Limits,
    options: Options,
    control: Control,
}

fn options(settings: &Settings) -> Options {
    let mut options = settings.search.clone();
    options.report_interval = Some(REPORT_INTERVAL.max(settings.pv_interval));
    options
}

/// The limits of depth and nodes.
fn counted_limits(go: &Go, settings: &Settings) -> Limits {
    let mut limits = Limits::default();
    limits.depth = go.depth.into_iter().chain(settings.depth_limit).min();
    limits.nodes = go.nodes.into_iter().chain(settings.nodes_limit).min();
    limits
}

fn limits(go: &Go, game: &Game, settings: &Settings, output: &Output) -> Limits {
    let position = game.position();
    let mut limits = counted_limits(go, settings);
    limits.moves = legal_search_moves(go, position, output);
    if !go.infinite {
        limits.move_time = go.move_time;
        limits.clock = go.clock(position.side_to_move());
    }
    limits
}

pub(super) fn legal_search_moves(
    go: &Go,
    position: &Position,
    output: &Output,
) -> Vec<shogi_core::Move> {
    let (legal, illegal): (Vec<_>, Vec<_>) =
        go.search_moves.iter().partition(|&&mv| position.is_legal(mv));
    if !illegal.is_empty() {
        output.say(format_args!("searchmoves: skipping illegal {}", report::move_list(&illegal)));
    }
    legal
}

fn is_hopeless(outcome: &Outcome, settings: &Settings) -> bool {
    let best = outcome.progress.lines.first();
    best.is_some_and(|line| line.score.centipawns() < -settings.resign_centipawns)
}
