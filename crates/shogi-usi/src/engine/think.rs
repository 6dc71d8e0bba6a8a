//! Answering `go` with exactly one `bestmove`.

use shogi_core::{Game, Position};
use shogi_search::{Decision, Limits, OpeningStyle, Outcome, Progress};

use super::{
    Engine,
    report::{self, Pace},
};
use crate::{go::Go, options::Settings, output::Output, task::Task};

/// A decision, and the `info` lines that go directly before it.
pub(super) struct Answer {
    pub(super) info: Vec<String>,
    pub(super) decision: Decision,
}

impl Engine {
    pub(super) fn think(&mut self, go: &Go, task: &Task) {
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

    fn decide(&mut self, go: &Go, task: &Task) -> Answer {
        let Self { output, settings, game: Ok(game), .. } = self else {
            self.game();
            return Answer { info: Vec::new(), decision: Decision::Resign };
        };
        let wants_a_search = go.infinite || !go.search_moves.is_empty();
        // A book would lead away from the opening that was asked for.
        if !wants_a_search
            && settings.style == OpeningStyle::Any
            && let Some(answer) = self.book.answer(game, &settings.book, output)
        {
            return answer;
        }

        let limits = limits(go, game, settings, output);
        let network = self.network.get(&settings.network, output);
        let player = self.resources.player(network, settings, output);
        player.set_book(self.book.allows_builtin(game, &settings.book));
        let mut pace = Pace::new((!go.infinite).then_some(settings.pv_interval));
        let on_progress = |progress: &Progress| {
            if !progress.lines.is_empty() && pace.is_due() {
                output.send(report::lines(progress).join("\n"));
            }
            if output.has_failed() {
                task.stop();
            }
        };
        let (options, control) = (&settings.search, task.control());
        let outcome = if go.infinite {
            player.searcher().search(game, &limits, options, &control, on_progress)
        } else {
            player.choose(game, &limits, options, &control, on_progress)
        };

        let info = report::final_lines(&outcome.progress);
        let gives_up = !go.infinite && is_hopeless(&outcome, settings);
        Answer { info, decision: if gives_up { Decision::Resign } else { outcome.decision } }
    }
}

fn limits(go: &Go, game: &Game, settings: &Settings, output: &Output) -> Limits {
    let position = game.position();
    let mut limits = Limits::default();
    limits.depth = go.depth.into_iter().chain(settings.depth_limit).min();
    limits.nodes = go.nodes.into_iter().chain(settings.nodes_limit).min();
    limits.moves = legal_search_moves(go, position, output);
    if !go.infinite {
        limits.move_time = go.move_time;
        limits.clock = go.clock(position.side_to_move());
    }
    limits
}

fn legal_search_moves(go: &Go, position: &Position, output: &Output) -> Vec<shogi_core::Move> {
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
