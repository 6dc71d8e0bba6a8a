//! `kifu`: for people at a terminal.

mod analyse;
mod convert;
mod engine;
mod errors;
mod files;
mod help;
mod language;
mod mate;
mod play;
mod terminal;
mod words;

use std::{
    env,
    ffi::{OsStr, OsString},
    io::{self, IsTerminal},
    path::Path,
    process::ExitCode,
    thread,
};

use anyhow::{Result, anyhow};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::{
    language::{Language, t},
    terminal::note,
};

/// What clap exits with when the arguments are wrong.
const USAGE_FAILURE: u8 = 2;

/// Converts and analyses shogi records, solves mate problems, and plays.
///
/// A record may be in any usual format and encoding. Drop a record or a folder on this program,
/// or name it with no command, to review it and open the page.
#[derive(Parser)]
#[command(name = "kifu", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The language of what is said to people [default: the system's].
    #[arg(long, global = true, ignore_case = true, display_order = 100)]
    lang: Option<Language>,
}

#[derive(Subcommand)]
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
    let mut words: Vec<_> = env::args_os().collect();
    Language::choose(&words);
    let is_dropped = first_operand(&words).is_some_and(|word| is_a_path(word));
    let is_from_desktop = is_dropped || words.len() == 1;
    if is_dropped {
        words.splice(1..1, ["analyse".into(), "--open".into()]);
    }
    let status = run(&words);
    // Windows closes the console that it opened for the program, with whatever was said in it.
    if cfg!(windows) && is_from_desktop && status != ExitCode::SUCCESS && io::stdin().is_terminal()
    {
        note(&t!("press-enter"));
        io::stdin().read_line(&mut String::new()).ok();
    }
    status
}

/// The word that should be the command: the first, or the first after `--lang`.
fn first_operand(words: &[OsString]) -> Option<&OsString> {
    match words.get(1)?.to_str() {
        Some("--lang") => words.get(3),
        Some(word) if word.starts_with("--lang=") => words.get(2),
        _ => words.get(1),
    }
}

/// A command is a command even if a file has its name, and none has an extension.
fn is_a_path(word: &OsStr) -> bool {
    word != "help"
        && !word.to_str().is_some_and(Command::has_subcommand)
        && (Path::new(word).exists() || Path::new(word).extension().is_some())
        && !word.as_encoded_bytes().starts_with(b"--")
}

fn run(words: &[OsString]) -> ExitCode {
    let command = match parse(words) {
        Ok(arguments) => arguments.command,
        Err(error) => return refuse(&error),
    };
    let Err(error) = run_with_room_to_search(command) else {
        return ExitCode::SUCCESS;
    };
    // Whoever closed the output has gone, and needs no explanation.
    if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
        terminal::report(&error);
    }
    ExitCode::FAILURE
}

fn parse(words: &[OsString]) -> Result<Arguments, clap::Error> {
    let grammar = match Language::current() {
        Language::English => Arguments::command(),
        other => help::translate(Arguments::command(), other),
    };
    Arguments::from_arg_matches(&grammar.try_get_matches_from(words)?)
}

/// Shows the help, the version, or what is wrong with the arguments.
fn refuse(error: &clap::Error) -> ExitCode {
    let is_english = Language::current() == Language::English;
    match (!is_english).then(|| help::complaint(error)).flatten() {
        Some(complaint) => note(&t!("failure", text = complaint)),
        None => drop(error.print()),
    }
    if error.use_stderr() { ExitCode::from(USAGE_FAILURE) } else { ExitCode::SUCCESS }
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
    worker.join().map_err(|_| anyhow!(t!("crashed")))?
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_and_argument_has_help_in_japanese() {
        let mut kifu = help::translate(Arguments::command(), Language::Japanese);
        kifu.build();
        let commands = kifu.get_subcommands().filter(|command| command.get_name() != "help");
        for command in commands.chain([&kifu]) {
            let help = command.clone().render_long_help().to_string();
            assert!(help.contains("使い方") && !help.contains("help-"), "{help}");
        }
    }
}
