//! `kifu`: for people at a terminal.

mod analyse;
mod convert;
mod engine;
mod files;
mod mate;
mod play;

use std::{
    io::{self, Write},
    process::ExitCode,
    thread,
};

use anyhow::{Result, anyhow};
use clap::Parser;

/// Converts and analyses shogi records, solves mate problems, and plays.
///
/// A record may be KIF, KI2, CSA, a BOD diagram, an SFEN or a USI line, in any usual encoding.
#[derive(Parser)]
#[command(name = "kifu", version)]
enum Command {
    /// Write a record in another format.
    Convert(convert::Arguments),
    /// Find each side's mistakes and missed mates.
    #[command(alias = "analyze")]
    Analyse(analyse::Arguments),
    /// Solve a mate problem, or a folder of them.
    Mate(mate::Arguments),
    /// Play a game against the engine.
    Play(play::Arguments),
}

fn main() -> ExitCode {
    let Err(error) = run_with_room_to_search(Command::parse()) else {
        return ExitCode::SUCCESS;
    };
    // Whoever closed the output has gone, and needs no explanation.
    if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
        note(&format!("error: {error:#}"));
    }
    ExitCode::FAILURE
}

/// The main thread's stack is too small for the deepest searches.
fn run_with_room_to_search(command: Command) -> Result<()> {
    let run = move || match command {
        Command::Convert(arguments) => convert::run(&arguments),
        Command::Analyse(arguments) => analyse::run(&arguments),
        Command::Mate(arguments) => mate::run(&arguments),
        Command::Play(arguments) => play::run(&arguments),
    };
    let worker = thread::Builder::new().stack_size(shogi_search::STACK_SIZE).spawn(run)?;
    worker.join().map_err(|_| anyhow!("the command crashed"))?
}

/// Unlike `eprintln!`, this does not panic if no one is listening.
fn note(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}
