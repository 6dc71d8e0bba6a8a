//! `kifu mate`.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::atomic::AtomicBool,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{HumanCount, ProgressBar};
use shogi_core::{Handicap, Position};
use shogi_formats::{Record, japanese};
use shogi_mate::{Answer, Convention, Limits, Solver};

use crate::{files, note};

/// In a folder, a file with one of these that cannot be read is an error. Any other is skipped.
const RECORD_EXTENSIONS: [&str; 8] = ["kif", "kifu", "ki2", "ki2u", "csa", "bod", "sfen", "usi"];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Problems, folders of problems, or - for standard input.
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Solve the position after the file's moves, not its diagram. A whole game always is.
    #[arg(long)]
    last: bool,
    /// Count futile interpositions too, which composers leave out.
    #[arg(long)]
    every_defence: bool,
    /// The most time for each problem.
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// The size of the solver's table.
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    hash: u32,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let mut solver = Solver::new(arguments.hash as usize)?;
    if let [path] = arguments.paths.as_slice()
        && !path.is_dir()
    {
        let answer = solve(&mut solver, &files::load(path)?, arguments);
        return Ok(writeln!(io::stdout(), "{answer}")?);
    }

    let mut paths = Vec::new();
    arguments.paths.iter().try_for_each(|path| collect(path, &mut paths))?;
    let (mut read, mut broken) = (0, 0);
    for path in &paths {
        let should_be_record = arguments.paths.contains(path)
            || RECORD_EXTENSIONS.contains(&files::extension(path).as_str());
        match files::load(path) {
            Ok(record) => {
                let answer = solve(&mut solver, &record, arguments);
                writeln!(io::stdout(), "{}: {answer}", files::name(path))?;
                read += 1;
            }
            Err(error) if should_be_record => {
                note(&format!("error: {error:#}"));
                broken += 1;
            }
            Err(error) => note(&format!("skipped {error:#}")),
        }
    }
    ensure!(broken == 0, "{broken} of {} problems could not be read", read + broken);
    ensure!(read > 0, "{} holds no problems", files::name(&arguments.paths[0]));
    Ok(())
}

/// Adds `path`, or if it is a folder the files in and below it, in order of name.
fn collect(path: &Path, paths: &mut Vec<PathBuf>) -> Result<()> {
    if !path.is_dir() {
        paths.push(path.to_owned());
        return Ok(());
    }
    let entries = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.with_context(|| files::name(path))?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        // A link to a folder is not followed, as it may lead in a circle.
        let is_wanted = entry.file_type()?.is_dir() || entry.path().is_file();
        if is_wanted && !entry.file_name().as_encoded_bytes().starts_with(b".") {
            collect(&entry.path(), paths)?;
        }
    }
    Ok(())
}

/// The moves in a problem's file are its solution, but those in a game's lead to the problem.
fn problem(record: &Record, last: bool) -> Position {
    if last || Handicap::of(record.start()).is_some() {
        record.game().position().clone()
    } else {
        record.start().clone()
    }
}

fn solve(solver: &mut Solver, record: &Record, arguments: &Arguments) -> String {
    let position = problem(record, arguments.last);
    let mut limits = Limits::default();
    limits.time = Some(Duration::from_secs(arguments.seconds.into()));
    limits.convention =
        if arguments.every_defence { Convention::EveryDefence } else { Convention::Composers };

    let spinner = ProgressBar::new_spinner();
    let answer = solver.solve(&position, &limits, &AtomicBool::new(false), |progress| {
        let found = match progress.line.len() {
            0 => String::new(),
            plies => format!("; mate in {plies} found, looking for a shorter one"),
        };
        spinner.set_message(format!("{} positions{found}", HumanCount(progress.nodes)));
        spinner.tick();
    });
    spinner.finish_and_clear();

    match answer {
        Answer::Mate { line, shortest } => {
            let caveat = if shortest { "" } else { " (not proved the shortest)" };
            let moves = japanese::describe_line(&position, &line, None).join(" ");
            format!("mate in {}{caveat}: {moves}", line.len())
        }
        Answer::NoMate => format!("no mate for {}", position.side_to_move()),
        Answer::Unknown => format!("not solved in {} s; try more --seconds", arguments.seconds),
    }
}
