//! The input thread. It acts on what cannot wait, and queues the rest for the engine in order.

use std::{
    io::BufRead,
    mem,
    sync::{Arc, mpsc::Sender},
    time::Duration,
};

use shogi_core::Color;
use shogi_search::Clock;

use crate::{
    command::Command,
    engine::Request,
    go::{Go, Goal},
    lines::read_line,
    options::DEBUG_LOG_FILE,
    output::Output,
    paths,
    task::{Hold, Task},
};

/// A `quit` this soon after `bench` or `go perft` comes from a script, which wants the result.
const SCRIPT_DELAY: Duration = Duration::from_millis(100);

pub(crate) struct Input {
    requests: Sender<Request>,
    output: Arc<Output>,
    /// The side to move in the last position, whose clock `ponderhit` gives.
    mover: Color,
    pending: Vec<Pending>,
    gap: Gap,
}

/// The time between a `position` and its `go`. cshogi writes `go ponder` from a second thread, so
/// the command that is meant to end the pondering can overtake it and fall in here.
enum Gap {
    Closed,
    Open,
    Stop,
    PonderHit(Go),
}

struct Pending {
    task: Arc<Task>,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// A search with a limit.
    Limited,
    /// A search that may go on until it is stopped.
    Unlimited,
    /// `bench` or `go perft`.
    Measurement,
}

impl Input {
    pub(crate) fn new(requests: Sender<Request>, output: Arc<Output>) -> Self {
        Self { requests, output, mover: Color::Black, pending: Vec::new(), gap: Gap::Closed }
    }

    /// Reads until `quit` or the end of `input`. The engine ends when it has emptied its queue.
    pub(crate) fn run(mut self, mut input: impl BufRead) {
        while let Some(line) = read_line(&mut input) {
            self.output.log_input(&line);
            self.pending.retain(|pending| pending.task.is_live());
            match Command::parse(&line) {
                Some(Command::Quit) => break,
                Some(command) => self.dispatch(command),
                None => {}
            }
        }
        self.stop(|Pending { task, kind }| {
            *kind != Kind::Measurement || task.received().elapsed() > SCRIPT_DELAY
        });
    }

    fn dispatch(&mut self, command: Command) {
        let gap = mem::replace(&mut self.gap, Gap::Closed);
        self.gap = match (&gap, &command) {
            (_, Command::Position(_)) if self.pending.is_empty() => Gap::Open,
            (Gap::Open, Command::Stop | Command::GameOver) => Gap::Stop,
            (Gap::Open, Command::PonderHit(words)) => Gap::PonderHit(words.clone()),
            _ => Gap::Closed,
        };
        let request = match command {
            Command::Stop | Command::Quit => return self.stop(|_| true),
            Command::PonderHit(words) => return self.ponder_hit(&words),
            Command::IsReady if self.is_searching() => return self.output.send("readyok"),
            Command::IsReady => Request::GetReady,
            Command::Usi => Request::Identify,
            // The log begins here, and not in the queue, so that it misses none of the next lines.
            Command::SetOption { name, value } if name.eq_ignore_ascii_case(DEBUG_LOG_FILE) => {
                return self.output.log_to(paths::parse(&value).map(paths::beside_program));
            }
            Command::SetOption { name, value } => Request::SetOption { name, value },
            Command::NewGame => {
                self.stop_endless();
                Request::NewGame
            }
            Command::GameOver => {
                self.stop(|_| true);
                Request::GameOver
            }
            Command::Position(game) => {
                if let Ok(game) = &game {
                    self.mover = game.position().side_to_move();
                }
                Request::SetPosition(game)
            }
            Command::Go(go) => {
                let (hold, kind) = classify(&go);
                let task = self.begin(hold, kind);
                match gap {
                    Gap::Stop if go.ponder => task.stop(),
                    Gap::PonderHit(words) => self.ponder_hit(&words),
                    _ => {}
                }
                Request::Go(go, task)
            }
            Command::Bench(config) => {
                Request::Bench(config, self.begin(Hold::No, Kind::Measurement))
            }
            Command::Diagram => Request::Diagram,
            Command::Moves => Request::Moves,
            Command::Eval => Request::Eval,
            Command::Spsa => Request::Spsa,
            Command::Invalid(reason) => Request::Say(reason),
        };
        // The engine has gone only if the output is closed, and then the session is over anyway.
        self.requests.send(request).ok();
    }

    fn begin(&mut self, hold: Hold, kind: Kind) -> Arc<Task> {
        let task = Task::new(hold);
        self.stop_endless();
        self.pending.push(Pending { task: task.clone(), kind });
        task
    }

    fn is_searching(&self) -> bool {
        self.pending.iter().any(|pending| pending.kind != Kind::Measurement)
    }

    fn stop(&self, chosen: impl Fn(&Pending) -> bool) {
        for pending in self.pending.iter().filter(|pending| chosen(pending)) {
            pending.task.stop();
        }
    }

    /// Stops what would keep the next request waiting for ever.
    fn stop_endless(&self) {
        self.stop(|pending| pending.kind == Kind::Unlimited || pending.task.is_held());
    }

    fn ponder_hit(&self, words: &Go) {
        for Pending { task, kind } in &self.pending {
            // With no limit in either command, an empty clock makes the search move at once.
            let empty = (*kind == Kind::Unlimited).then(Clock::default);
            task.ponder_hit(words.clock(self.mover).or(empty));
        }
    }
}

fn classify(go: &Go) -> (Hold, Kind) {
    let limited_if = |limited| if limited { Kind::Limited } else { Kind::Unlimited };
    match go.goal {
        Goal::Perft(_) => (Hold::No, Kind::Measurement),
        Goal::Mate(time) => (Hold::No, limited_if(time.is_some())),
        Goal::BestMove if go.infinite => (Hold::UntilStop, Kind::Unlimited),
        Goal::BestMove if go.ponder => (Hold::UntilPonderHit, limited_if(go.has_limit())),
        Goal::BestMove => (Hold::No, limited_if(go.has_limit())),
    }
}
