//! The engine's thread. It serves one request at a time, in the order of the commands.

mod book;
mod book_files;
mod configure;
mod inspect;
mod mate;
mod network;
mod report;
mod resources;
mod seed;
mod spare_memory;
mod state;
mod think;

use std::sync::{Arc, mpsc::Receiver};

use shogi_core::{Game, GameError};
use shogi_search::SkillLevel;

pub(crate) use self::state::Engine;
use crate::{
    bench,
    go::{Go, Goal},
    options,
    task::Task,
};

/// A command that waits its turn.
pub(crate) enum Request {
    Identify,
    SetOption { name: String, value: String },
    GetReady,
    NewGame,
    GameOver,
    SetPosition(Result<Game, GameError>),
    Go(Go, Arc<Task>),
    Bench(bench::Config, Arc<Task>),
    Diagram,
    Moves,
    Eval,
    Spsa,
    Say(String),
}

impl Engine {
    /// Works until there can be no more requests, or no one reads the output.
    pub(crate) fn run(mut self, requests: Receiver<Request>) {
        for request in requests {
            self.execute(request);
            if self.output.has_failed() {
                break;
            }
        }
    }

    fn execute(&mut self, request: Request) {
        match request {
            Request::Identify => self.identify(),
            Request::SetOption { name, value } => self.set_option(&name, &value),
            Request::GetReady => self.get_ready(),
            Request::NewGame | Request::GameOver => self.resources.change_game(),
            Request::SetPosition(game) => {
                self.game = game;
                self.game();
            }
            Request::Go(go, task) => match go.goal {
                Goal::BestMove => self.think(&go, &task),
                Goal::Mate(time) => self.solve(time, &go, &task),
                Goal::Perft(depth) => self.perft(depth, &task),
            },
            Request::Bench(config, task) => self.bench(&config, &task),
            Request::Diagram => self.show(inspect::diagram),
            Request::Moves => self.show(inspect::legal_moves),
            Request::Eval => self.eval(),
            Request::Spsa => self.spsa(),
            Request::Say(message) => self.output.say(message),
        }
    }

    fn identify(&self) {
        let version = env!("CARGO_PKG_VERSION");
        let options: Vec<_> = options::declarations().collect();
        self.output.send(format_args!(
            "id name Narigoma {version}\nid author the Narigoma developers\n{}\nusiok",
            options.join("\n")
        ));
    }

    /// Does all the slow work, before any clock runs.
    fn get_ready(&mut self) {
        self.read_options_file();
        let network = self.network.refresh(&self.settings.network, &self.output);
        self.book.refresh(&self.settings.book, &self.output);
        if let Err(shortage) = self.resources.get_ready(network, &self.settings, &self.output) {
            self.output.say(format_args!("cannot search: {shortage}"));
        }
        // A level that is left set from a game would silently spoil a GUI's timed analysis.
        let (level, full) = (self.settings.level, SkillLevel::FULL);
        if level != full {
            self.output.say(format_args!(
                "SkillLevel is {level}, so the engine plays below its strength; \
                 set it to {full} for analysis"
            ));
        }
        self.output.send("readyok");
    }
}
