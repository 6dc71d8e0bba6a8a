//! Answering `go mate` with exactly one `checkmate`.

use std::time::Duration;

use shogi_mate::{Answer, Limits, Progress};

use super::{
    report::{Pace, move_list},
    state::Engine,
    think::legal_search_moves,
};
use crate::{go::Go, options::Settings, output::Output, speed::nodes_per_second, task::Task};

impl Engine {
    pub(super) fn solve(&mut self, time: Option<Duration>, go: &Go, task: &Task) {
        self.game();
        let (settings, output) = (&self.settings, &*self.output);
        let mut longer_defence = None;
        let answer = match (&self.game, self.resources.solver(settings, output)) {
            (Ok(game), Some(solver)) => {
                let position = game.position();
                let attacker = shogi_mate::attacker(position);
                let mut limits = Limits::default();
                limits.time = time.map(|time| time_left(time, task, settings));
                limits.nodes = go.nodes;
                // Some GUIs throw the engine away on Stop, so only an unprompted answer is seen.
                limits.in_proportion = time.is_none() && !settings.mate_exhaustive;
                limits.convention = settings.mate_convention;
                limits.attacker = Some(attacker);
                limits.moves = legal_search_moves(go, position, output);
                limits.threads = settings.threads;
                limits.lines = settings.search.multi_pv;
                let sign = if attacker == position.side_to_move() { "" } else { "-" };
                let mut report = reporter(sign, task, settings, output);
                solver.solve(position, &limits, task.stopped(), |progress| {
                    longer_defence = progress.passes_over_longer.then_some(progress.plies);
                    report(progress);
                })
            }
            _ => Answer::Unknown,
        };
        task.finish();
        let verdict = match answer {
            // The protocol has no answer for this, and GUIs fail on a line of no moves.
            Answer::Mate { line, .. } if line.is_empty() => {
                output.say("the king is mated already, so there is no move to give");
                "nomate".to_owned()
            }
            Answer::Mate { line, shortest } => {
                if let Some(plies) = longer_defence {
                    output.say(format_args!(
                        "another defence may last {plies} plies, but leaves a piece in hand"
                    ));
                }
                if !shortest {
                    output.say("the mate is proved, but not that this line is the solution");
                }
                move_list(&line)
            }
            Answer::NoMate => "nomate".to_owned(),
            // The only answer that claims nothing.
            Answer::Unknown => "timeout".to_owned(),
        };
        output.send(format_args!("checkmate {verdict}"));
    }
}

fn time_left(time: Duration, task: &Task, settings: &Settings) -> Duration {
    let spent = task.received().elapsed() + settings.search.network_delay;
    time - spent.min(time / 2)
}

/// `sign` goes before the length of a mate.
fn reporter(
    sign: &str,
    task: &Task,
    settings: &Settings,
    output: &Output,
) -> impl FnMut(&Progress) {
    let mut pace = Pace::new(Some(settings.pv_interval));
    let mut shown = Progress::default();
    move |progress| {
        // A better line is always worth showing, and there are few of them.
        let is_new = progress.line != shown.line
            || progress.plies != shown.plies
            || progress.other_lines != shown.other_lines;
        if pace.is_due() || is_new {
            shown.clone_from(progress);
            output.send(info(progress, sign, settings.search.multi_pv > 1));
        }
        if output.has_failed() {
            task.stop();
        }
    }
}

fn info(progress: &Progress, sign: &str, is_ranked: bool) -> String {
    let Progress { line, other_lines, depth, nodes, elapsed, hashfull, .. } = progress;
    let (speed, time) = (nodes_per_second(*nodes, *elapsed), elapsed.as_millis());
    let work = format!("nodes {nodes} nps {speed} hashfull {hashfull} time {time}");
    if line.is_empty() {
        return format!("info depth {depth} {work}");
    }
    // A line that was read out in a hurry may be shorter than the mate that is proved.
    let best = (line, if progress.passes_over_longer { 0 } else { progress.plies });
    let all = [best].into_iter().chain(other_lines.iter().map(|other| (&other.line, other.plies)));
    let lines = (1_u32..).zip(all).map(|(rank, (line, bound))| {
        let rank = if is_ranked { format!(" multipv {rank}") } else { String::new() };
        let (plies, moves) = (line.len().max(bound as usize), move_list(line));
        format!("info depth {depth}{rank} score mate {sign}{plies} {work} pv {moves}")
    });
    lines.collect::<Vec<_>>().join("\n")
}
