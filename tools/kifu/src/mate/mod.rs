//! `kifu mate`.

mod check;

use std::{
    io::{self, Write},
    path::PathBuf,
    sync::atomic::AtomicBool,
    time::Duration,
};

use anyhow::{Context, Result, ensure};
use clap::value_parser;
use indicatif::{HumanCount, ProgressBar};
use shogi_core::{Handicap, Move, Position};
use shogi_formats::{Record, japanese};
use shogi_mate::{Answer, Convention, Limits, Progress, Solver};

use crate::{errors, files, language::t, terminal, words};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Problems, folders of problems, or - for standard input.
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Look for other ways to mate (cooks) and for spare pieces.
    #[arg(long)]
    check: bool,
    /// Solve the position after the file's moves, not its diagram. A whole game always is.
    #[arg(long)]
    last: bool,
    /// Count futile interpositions too, which composers leave out.
    #[arg(long)]
    every_defence: bool,
    /// The most time for each problem. --check may take as long again.
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// The number of threads.
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
    /// The size of the solver's table.
    #[arg(long, value_name = "MB", default_value_t = 256, value_parser = value_parser!(u32).range(1..))]
    hash: u32,
}

pub(crate) fn run(arguments: &Arguments) -> Result<()> {
    let mut solver = Solver::new(arguments.hash as usize).context("--hash")?;
    if let [path] = arguments.paths.as_slice()
        && !path.is_dir()
    {
        let answer = solve(&mut solver, &files::load(path)?, arguments);
        return Ok(writeln!(io::stdout(), "{answer}")?);
    }

    let mut paths = Vec::new();
    arguments.paths.iter().for_each(|path| files::collect(path, &mut paths));
    let (mut read, mut broken) = (0, 0);
    for path in &paths {
        let should_be_record = arguments.paths.contains(path) || files::should_be_read(path);
        match files::load(path) {
            Ok(record) => {
                let answer = solve(&mut solver, &record, arguments);
                writeln!(io::stdout(), "{}: {answer}", files::name(path))?;
                read += 1;
            }
            Err(error) if should_be_record => {
                terminal::report(&error);
                broken += 1;
            }
            Err(error) => terminal::note(&t!("mate-skipped", cause = errors::explain(&error))),
        }
    }
    ensure!(broken == 0, t!("mate-unreadable", broken = broken, all = read + broken));
    ensure!(read > 0, t!("mate-no-problems", name = files::name(&arguments.paths[0])));
    Ok(())
}

/// The position to solve, and the moves recorded after it. Those in a problem's file are its
/// solution, but those in a game's lead to the problem.
fn problem(record: &Record, last: bool) -> (Position, Vec<Move>) {
    let game = record.game();
    if last || Handicap::of(record.start()).is_some() {
        (game.position().clone(), Vec::new())
    } else {
        (record.start().clone(), game.moves().to_vec())
    }
}

fn solve(solver: &mut Solver, record: &Record, arguments: &Arguments) -> String {
    let (position, recorded) = problem(record, arguments.last);
    let attacker = shogi_mate::attacker(&position);
    let mut limits = Limits::default();
    limits.time = Some(Duration::from_secs(arguments.seconds.into()));
    limits.convention =
        if arguments.every_defence { Convention::EveryDefence } else { Convention::Composers };
    limits.threads = arguments.threads.into();
    limits.attacker = Some(attacker);
    // A shorter mate would come up as a cook in any case.
    limits.in_proportion = arguments.check;

    let (spinner, stop) = (ProgressBar::new_spinner(), AtomicBool::new(false));
    let show = |progress: &Progress| {
        let nodes = HumanCount(progress.nodes).to_string();
        spinner.set_message(match progress.line.len() {
            0 => t!("mate-searching", nodes = nodes),
            plies => t!("mate-shortening", nodes = nodes, plies = plies),
        });
        spinner.tick();
    };
    let written = |line: &[Move]| japanese::describe_line(&position, line, None).join(" ");
    let mut longer_defence = None;
    let answer = solver.solve(&position, &limits, &stop, |progress| {
        longer_defence = progress.passes_over_longer.then_some(progress.plies);
        show(progress);
    });
    let (verdict, solved) = match answer {
        Answer::Mate { line, .. } if line.is_empty() => (t!("mate-already"), line),
        Answer::Mate { line, shortest: true } => {
            (t!("mate-found", plies = line.len(), moves = written(&line)), line)
        }
        Answer::Mate { line, shortest: false } => {
            (t!("mate-found-unproved", plies = line.len(), moves = written(&line)), line)
        }
        Answer::NoMate => (t!("mate-none", side = words::side(attacker)), Vec::new()),
        Answer::Unknown => (t!("mate-unsolved", seconds = arguments.seconds), Vec::new()),
    };
    let mut lines = vec![verdict];
    lines.extend(longer_defence.map(|plies| t!("mate-longer-defence", plies = plies)));

    // Where defences are equal, only the file knows which one the composer meant.
    let solutions =
        [&recorded, &solved].into_iter().filter(|line| arguments.check && !line.is_empty());
    for solution in solutions {
        let Ok(findings) = solver.check(&position, solution, &limits, &stop, show) else {
            lines.extend((!solved.is_empty()).then(|| t!("mate-check-not-recorded")));
            continue;
        };
        if *solution != solved {
            let moves = written(solution);
            lines.push(t!("mate-check-recorded", plies = solution.len(), moves = moves));
        }
        lines.extend(check::report(&position, attacker, solution, &findings));
        break;
    }
    spinner.finish_and_clear();
    lines.join("\n  ")
}
