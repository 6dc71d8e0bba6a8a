//! The engine's thread. It does one job at a time, in the order of the commands.

mod book;
mod inspect;
mod mate;
mod network;
mod report;
mod resources;
mod room;
mod think;

use std::sync::{Arc, mpsc::Receiver};

use rand::{TryRngCore, rngs::OsRng};
use shogi_core::{Game, GameError};

use self::{book::OpeningBook, network::LoadedNetwork, resources::Resources};
use crate::{
    bench,
    go::{Go, Goal},
    options::{self, Settings},
    output::Output,
    task::Task,
};

/// A command that waits its turn.
pub(crate) enum Job {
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
    Say(String),
}

pub(crate) struct Engine {
    output: Arc<Output>,
    settings: Settings,
    /// A refused position replaces the one before it, which must never be searched in its place.
    game: Result<Game, GameError>,
    network: LoadedNetwork,
    book: OpeningBook,
    resources: Resources,
}

impl Engine {
    /// An engine that has loaded and allocated nothing.
    pub(crate) fn new(output: Arc<Output>) -> Self {
        Self {
            output,
            settings: Settings::new(),
            game: Ok(Game::default()),
            network: LoadedNetwork::default(),
            book: OpeningBook::default(),
            resources: Resources::default(),
        }
    }

    /// Works until there can be no more jobs, or no one reads the output.
    pub(crate) fn run(mut self, jobs: Receiver<Job>) {
        for job in jobs {
            self.execute(job);
            if self.output.has_failed() {
                break;
            }
        }
    }

    fn execute(&mut self, job: Job) {
        match job {
            Job::Identify => self.identify(),
            Job::SetOption { name, value } => {
                if let Err(complaint) = self.settings.set(&name, &value) {
                    self.output.say(complaint);
                }
            }
            Job::GetReady => self.get_ready(),
            Job::NewGame => self.resources.begin_game(),
            Job::GameOver => self.resources.end_game(),
            Job::SetPosition(game) => {
                self.game = game;
                self.game();
            }
            Job::Go(go, task) => match go.goal {
                Goal::BestMove => self.think(&go, &task),
                Goal::Mate(time) => self.solve(time, go.nodes, &task),
                Goal::Perft(depth) => self.perft(depth, &task),
            },
            Job::Bench(config, task) => self.bench(&config, &task),
            Job::Diagram => self.show(inspect::diagram),
            Job::Moves => self.show(inspect::legal_moves),
            Job::Eval => self.eval(),
            Job::Say(message) => self.output.say(message),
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
        let network = self.network.refresh(&self.settings.network, &self.output);
        self.book.refresh(&self.settings.book, &self.output);
        self.resources.get_ready(network, &self.settings, &self.output);
        self.output.send("readyok");
    }

    /// The game, or `None` after saying why there is none.
    fn game(&self) -> Option<&Game> {
        self.game
            .as_ref()
            .map_err(|error| self.output.say(format_args!("bad position: {error}")))
            .ok()
    }
}

/// A seed that differs from run to run, so that games do.
fn fresh_seed() -> u64 {
    OsRng.try_next_u64().unwrap_or_else(|_| std::process::id().into())
}
