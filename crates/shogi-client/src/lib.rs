//! Runs any USI shogi engine as a child process, and talks to it.
//!
//! The engine is not trusted. Every wait has a deadline, writing never blocks, and memory stays
//! bounded whatever the engine prints.
//!
//! ```no_run
//! use std::{process::Command, time::Duration};
//! use shogi_client::{Client, Go};
//!
//! let patience = Duration::from_secs(10);
//! let mut engine = Client::spawn(Command::new("./usi"))?;
//! let identity = engine.handshake(patience)?;
//! engine.set_option("Threads", "2")?;
//! engine.new_game(patience)?;
//! let mut go = Go::default();
//! go.nodes = Some(10_000);
//! engine.go(&shogi_core::Game::default(), &go);
//! println!("{} plays {:?}", identity.name, engine.reply(patience)?.best);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod go;
mod message;
mod pipes;
mod process;

use std::{
    io,
    process::Command,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
        mpsc::RecvTimeoutError,
    },
    time::{Duration, Instant},
};

use shogi_core::Game;

pub use go::{Clocks, Go};
pub use message::{BestMove, Info, Score, Spin};

use message::Message;
use pipes::{Pipes, Received};
use process::Process;

/// How often a wait looks at the flag given to [`Client::cancel_on`].
const CANCEL_INTERVAL: Duration = Duration::from_millis(100);
/// How long an engine has to obey `quit`.
const QUIT_PATIENCE: Duration = Duration::from_secs(1);
/// Options past this many are not remembered. A tuning build has a few hundred.
const MAX_OPTIONS: usize = 10_000;

/// Why an engine did not do what was asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The engine closed its output. The text has its exit status and its last remark, if any.
    #[error("ended unexpectedly ({0})")]
    Ended(String),
    /// The answer did not come in time.
    #[error("sent no `{awaited}` within {} ms", patience.as_millis())]
    Timeout {
        /// The word that was waited for.
        awaited: &'static str,
        /// For how long.
        patience: Duration,
    },
    /// The flag given to [`Client::cancel_on`] was raised.
    #[error("was interrupted")]
    Cancelled,
    /// The option would not fit in one `setoption` line.
    #[error("cannot be sent the option {0:?}, which holds a control character")]
    BadOption(String),
}

/// What an engine says about itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Identity {
    /// From `id name`; empty if there was none.
    pub name: String,
    /// The names of the options that it declares.
    pub options: Vec<String>,
    /// Those of them that are whole numbers with a default and a range.
    pub spins: Vec<Spin>,
}

impl Identity {
    /// Whether the engine declares the option `name`, in any case.
    pub fn declares(&self, name: &str) -> bool {
        self.options.iter().any(|option| option.eq_ignore_ascii_case(name))
    }
}

/// The answer to a `go`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reply {
    /// What the engine decided.
    pub best: BestMove,
    /// The latest figures of its `info` lines.
    pub info: Info,
    /// The time from `go` or `ponderhit` until the answer was read from the pipe.
    pub elapsed: Duration,
}

/// How a game ended for the engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum GameOver {
    Win,
    Lose,
    Draw,
}

/// A running engine. Dropping it sends `quit`, and kills the engine if that is not obeyed.
#[derive(Debug)]
pub struct Client {
    process: Process,
    pipes: Pipes,
    cancel: Arc<AtomicBool>,
    /// When the engine was last asked for something; waits are counted from here.
    asked: Instant,
}

impl Client {
    /// Starts `command` with all three of its streams piped, out of reach of the terminal's Ctrl-C.
    ///
    /// # Errors
    /// The system's reason for not starting it.
    pub fn spawn(command: Command) -> io::Result<Self> {
        let (process, streams) = Process::spawn(command)?;
        let pipes = Pipes::attach(streams)?;
        Ok(Self { process, pipes, cancel: Arc::default(), asked: Instant::now() })
    }

    /// Makes every wait end with [`Error::Cancelled`] soon after `flag` is raised.
    pub fn cancel_on(&mut self, flag: Arc<AtomicBool>) {
        self.cancel = flag;
    }

    /// Sends `usi` and reads up to `usiok`.
    ///
    /// # Errors
    /// If the engine ends, or takes longer than `patience`.
    pub fn handshake(&mut self, patience: Duration) -> Result<Identity, Error> {
        self.ask("usi");
        let mut identity = Identity::default();
        loop {
            match self.receive("usiok", patience)?.message {
                Message::Name(name) => identity.name = name,
                Message::Option(name, spin) if identity.options.len() < MAX_OPTIONS => {
                    identity.options.push(name);
                    identity.spins.extend(spin);
                }
                Message::UsiOk => return Ok(identity),
                _ => {}
            }
        }
    }

    /// Sends `setoption`.
    ///
    /// # Errors
    /// If the name or the value holds a control character, such as a line break.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        if name.chars().chain(value.chars()).any(char::is_control) {
            return Err(Error::BadOption(name.to_owned()));
        }
        self.pipes.send(format!("setoption name {name} value {value}"));
        Ok(())
    }

    /// Sends `isready`, waits for `readyok`, and sends `usinewgame`. Returns the first lines that the
    /// engine said meanwhile, which is where it complains of options and files.
    ///
    /// # Errors
    /// If the engine ends, or takes longer than `patience`.
    pub fn new_game(&mut self, patience: Duration) -> Result<Vec<String>, Error> {
        self.ask("isready");
        loop {
            if let Message::ReadyOk(remarks) = self.receive("readyok", patience)?.message {
                self.pipes.send("usinewgame".to_owned());
                return Ok(remarks);
            }
        }
    }

    /// Starts a search of `game`'s current position. [`Self::reply`] waits for its answer.
    pub fn go(&mut self, game: &Game, go: &Go) {
        self.pipes.discard_received();
        self.ask(format!("position {game}\n{go}"));
    }

    /// Says that the move pondered on was played. The engine's time runs from now.
    pub fn ponder_hit(&mut self) {
        self.ask("ponderhit");
    }

    /// Asks for the answer at once. [`Self::reply`] must still collect it.
    pub fn stop(&mut self) {
        self.ask("stop");
    }

    /// Waits for `bestmove`, until `patience` has passed since the last `go`, `ponderhit` or `stop`.
    ///
    /// # Errors
    /// If the engine ends, or answers later than that.
    pub fn reply(&mut self, patience: Duration) -> Result<Reply, Error> {
        loop {
            let Received { message, at } = self.receive("bestmove", patience)?;
            if let Message::BestMove(best, info) = message {
                return Ok(Reply { best, info, elapsed: at.saturating_duration_since(self.asked) });
            }
        }
    }

    /// Sends `gameover`.
    pub fn game_over(&mut self, result: GameOver) {
        let word = match result {
            GameOver::Win => "win",
            GameOver::Lose => "lose",
            GameOver::Draw => "draw",
        };
        self.pipes.send(format!("gameover {word}"));
    }

    /// Ends the engine without asking it first.
    pub fn kill(mut self) {
        self.process.end(Duration::ZERO);
    }

    fn ask(&mut self, line: impl Into<String>) {
        self.asked = Instant::now();
        self.pipes.send(line.into());
    }

    /// The next message. One that arrived in time counts even if this thread wakes up late; one
    /// that arrived late is left for the next wait.
    fn receive(&mut self, awaited: &'static str, patience: Duration) -> Result<Received, Error> {
        let timeout = Error::Timeout { awaited, patience };
        while !self.cancel.load(Ordering::Relaxed) {
            let left = patience.saturating_sub(self.asked.elapsed());
            match self.pipes.receive(left.min(CANCEL_INTERVAL)) {
                Ok(received) if received.at.saturating_duration_since(self.asked) > patience => {
                    self.pipes.put_back(received);
                    return Err(timeout);
                }
                Ok(received) => return Ok(received),
                Err(RecvTimeoutError::Timeout) if left.is_zero() => return Err(timeout),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.post_mortem()),
            }
        }
        Err(Error::Cancelled)
    }

    fn post_mortem(&mut self) -> Error {
        let status = self.process.end(QUIT_PATIENCE);
        let status = status.map_or("it closed its output".to_owned(), |status| status.to_string());
        Error::Ended(match self.pipes.last_remark() {
            Some(remark) => format!("{status}; it last said {remark:?}"),
            None => status,
        })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.pipes.send("quit".to_owned());
        self.process.end(QUIT_PATIENCE);
    }
}
